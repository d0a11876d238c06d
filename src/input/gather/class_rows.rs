//! A long table has a row for each case and class, with the score for that class.

use crate::input::prelude::*;
use crate::input::profile::profiles;

pub fn widen(table: &Table) -> Option<Table> {
    let count = |test: fn(&Name) -> bool| table.names().map(Name::of).filter(test).count();
    let may_be_long = table.columns.len() <= 6 && count(Name::is_id) == 1 && count(Name::is_like_label) > 1;
    let columns = may_be_long.then(|| profiles(table))?;
    let id = columns.iter().find(|column| column.name.is_id())?;
    let fractions = Vec::from_iter(columns.iter().filter(|column| column.is_numeric && !column.is_whole));
    let [score] = fractions[..] else { return None };
    let ids = id.column.distinct();
    let cases = ids.texts.len();
    // The column of classes has each of its values exactly once for each case.
    let rows_of = |class: &Profile| {
        let mut rows = (class.distinct() > 1 && class.distinct().checked_mul(cases) == Some(table.rows))
            .then(|| vec![vec![None; cases]; class.distinct()])?;
        (0..table.rows).try_for_each(|row| {
            rows[class.cells.at(row)?][ids.code(row)].replace(row).is_none().then_some(())
        })?;
        Some(Vec::from_iter(rows.into_iter().map(|rows| Vec::from_iter(rows.into_iter().flatten()))))
    };
    let mut named = columns.iter().filter(|column| column.name.is_like_label());
    let (class, rows) = named.find_map(|column| Some((column, rows_of(column)?)))?;
    let picked = |name: String, Profile { column, .. }: &Profile, rows: &[usize]| {
        Column::new(name, Name::of(&column.name).is_id()).with_texts(rows.iter().map(|&row| column.text(row)))
    };
    let is_of_case = |column: &&Profile| {
        (0..table.rows).all(|row| column.column.text(row) == column.column.text(rows[0][ids.code(row)]))
    };
    let mut wide = table.emptied();
    for column in columns.iter().filter(is_of_case) {
        wide.columns.push(picked(column.column.name.clone(), column, &rows[0]));
    }
    for (key, rows) in class.cells.keys.iter().zip(&rows) {
        wide.columns.push(picked(format!("{}[{key}]", score.column.name), score, rows));
    }
    rows[0].iter().for_each(|&row| wide.end_row(table.line(row)));
    Some(wide)
}
