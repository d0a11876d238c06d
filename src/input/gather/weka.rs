//! This module names the columns of Weka's class distribution, which has one heading for all the classes.

use crate::input::table::Table;

pub fn name_distribution(table: &mut Table) {
    let place = |name: &str| table.columns.iter().position(|column| column.name == name);
    let (Some(first), Some(actual), Some(predicted)) =
        (place("distribution"), place("actual"), place("predicted"))
    else {
        return;
    };
    // A class is written with its place in the distribution, as in `2:yes`.
    let classes = [actual, predicted].into_iter().flat_map(|at| table.columns[at].stored_texts());
    let classes = classes.filter_map(|text| text.split_once(':')).filter(|(_, class)| *class != "?");
    let names = Vec::from_iter(classes.filter_map(|(number, class)| {
        Some((
            first + usize::from(number.parse::<u16>().ok()?.checked_sub(1)?),
            format!("distribution_{class}"),
        ))
    }));
    for (at, name) in names {
        if let Some(column) = table.columns.get_mut(at) {
            column.name = name;
        }
    }
}
