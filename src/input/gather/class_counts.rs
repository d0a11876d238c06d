//! A textbook's table has a row for each rating, with a count for each class, or with the events among a total.

use super::class_lists::class_names;
use crate::input::names::{is_noun, positive_of};
use crate::input::prelude::*;
use crate::input::profile::{looks_unique, profiles};
use crate::text::numbers::plain;

/// A longer table whose names say nothing more likely has a row for each case.
const MOST_BANDS: usize = 50;

pub fn unfold(table: &Table) -> Option<Table> {
    let mut columns = (table.columns.len() <= 4 && table.rows <= 1000).then(|| profiles(table))?;
    columns.retain(|column| table.columns.len() == 3 || column.name.as_str() != "total");
    let [ratings, a, b] = &columns[..] else { return None };
    let are_counts = |column: &Profile| column.is_numeric && column.is_whole && column.scale().low >= 0.0;
    let are_levels =
        !ratings.name.is_label() && ratings.column.name != "column 1" && ratings.could_be_levels();
    (are_levels && looks_unique(&[ratings.column]) && are_counts(a) && are_counts(b)).then_some(())?;
    let is_plain =
        |column: &Profile| column.is_measured() && !column.name.is_like_label() && !column.name.is_output();
    let is_total = |[total, events]: &[&Profile; 2]| {
        (total.name.is_count() || total.name.as_str() == "total")
            && is_plain(events)
            && (0..table.rows).all(|row| events.number(row) <= total.number(row))
    };
    let mut long = table.clone();
    long.truncate(0);
    long.columns =
        ["label", &ratings.column.name, "count"].map(|name| Column::new(name.into(), false)).into();
    let mut add = |class: &str, count: &dyn Fn(usize) -> String| {
        for row in 0..table.rows {
            let cells = [class.into(), ratings.column.text(row), count(row).into()];
            long.columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell.as_bytes()));
            long.end_row(table.line(row));
        }
    };
    if let Some([total, events]) = [[a, b], [b, a]].into_iter().find(is_total) {
        add(events.name.as_str(), &|row| events.column.text(row).into());
        add(&format!("not {}", events.name.as_str()), &|row| plain(total.number(row) - events.number(row)));
        return Some(long);
    }
    let classes = class_names([&a.column.name, &b.column.name])
        .filter(|classes| classes.iter().all(|class| is_noun(class)))?;
    let are_bands = || table.rows <= MOST_BANDS && ratings.is_numeric && is_plain(a) && is_plain(b);
    (positive_of([&classes[0], &classes[1]]).is_some() || are_bands()).then_some(())?;
    add(&classes[0], &|row| a.column.text(row).into());
    add(&classes[1], &|row| b.column.text(row).into());
    long.is_class_lists = true;
    Some(long)
}
