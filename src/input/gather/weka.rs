//! This module names the columns of Weka's class distribution, which has one heading for all the classes.

use crate::input::table::Table;

pub fn name_distribution(table: &mut Table) {
    let places = ["distribution", "actual", "predicted"].map(|name| table.position(name));
    let [Some(first), Some(actual), Some(predicted)] = places else { return };
    // A class is written with its place in the distribution, as in `2:yes`.
    let classes = [actual, predicted].into_iter().flat_map(|at| table.columns[at].stored_texts());
    let classes = classes.filter_map(|text| text.split_once(':')).filter(|(_, class)| *class != "?");
    let names = Vec::from_iter(classes.filter_map(|(number, class)| {
        let at = first + usize::from(number.parse::<u16>().ok()?.checked_sub(1)?);
        Some((at, format!("distribution_{class}")))
    }));
    for (at, name) in names {
        if let Some(column) = table.columns.get_mut(at) {
            column.name = name;
        }
    }
}
