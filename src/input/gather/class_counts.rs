//! A textbook's table has a row for each rating, and a column of counts for each class.

use super::class_lists::class_names;
use crate::input::column::Column;
use crate::input::names::{is_noun, positive_of};
use crate::input::profile::{Profile, looks_unique, profiles};
use crate::input::table::Table;

pub fn unfold(tables: Vec<Table>) -> Vec<Table> {
    let [table] = &tables[..] else { return tables };
    unfolded(table).map_or(tables, |table| vec![table])
}

fn unfolded(table: &Table) -> Option<Table> {
    let mut columns = (table.columns.len() <= 4 && table.rows <= 1000).then(|| profiles(table))?;
    columns.retain(|column| column.name.as_str() != "total");
    let [ratings, a, b] = &columns[..] else { return None };
    let classes = class_names([&a.column.name, &b.column.name])?;
    let are_counts = |column: &Profile| column.is_whole && column.scale().low >= 0.0 && column.is_numeric;
    let are_levels =
        !ratings.name.is_label() && ratings.column.name != "column 1" && ratings.could_be_levels();
    let are_classes =
        positive_of([&classes[0], &classes[1]]).is_some() && classes.iter().all(|class| is_noun(class));
    let is_table =
        are_classes && are_levels && looks_unique(&[ratings.column]) && are_counts(a) && are_counts(b);
    if !is_table || table.ragged_count > 0 {
        return None;
    }
    let mut long = table.clone();
    long.truncate(0);
    long.columns =
        ["label", &ratings.column.name, "count"].map(|name| Column::new(name.into(), false)).into();
    for (counts, class) in [a, b].into_iter().zip(classes) {
        for row in 0..table.rows {
            let cells = [class.as_str().into(), ratings.column.text(row), counts.column.text(row)];
            long.columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell.as_bytes()));
            long.end_row(table.line(row));
        }
    }
    Some(long)
}
