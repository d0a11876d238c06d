//! A long table has a row for each case and class, with the score for that class.

use crate::input::column::Column;
use crate::input::names::Name;
use crate::input::profile::{Profile, profiles};
use crate::input::table::Table;

pub fn widen(table: &Table) -> Option<Table> {
    let has =
        |test: fn(&Name) -> bool| table.columns.iter().filter(|column| test(&Name::of(&column.name))).count();
    let columns = (table.columns.len() <= 6 && has(Name::is_id) == 1 && has(Name::is_like_label) > 1)
        .then(|| profiles(table))?;
    let id = columns.iter().find(|column| column.name.is_id())?;
    let [score] = Vec::from_iter(columns.iter().filter(|column| column.is_numeric && !column.is_whole))[..]
    else {
        return None;
    };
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
    let (class, rows) = columns
        .iter()
        .filter(|column| column.name.is_like_label())
        .find_map(|column| Some((column, rows_of(column)?)))?;
    let picked = |name: String, column: &Column, rows: &[usize]| {
        let mut picked = Column::new(name, Name::of(&column.name).is_id());
        rows.iter().for_each(|&row| picked.push(column.text(row).as_bytes()));
        picked
    };
    let is_of_case = |column: &&Profile| {
        (0..table.rows).all(|row| column.column.text(row) == column.column.text(rows[0][ids.code(row)]))
    };
    let mut wide = Table::new(&table.name, &table.format, table.unit);
    wide.columns.extend(
        columns
            .iter()
            .filter(is_of_case)
            .map(|column| picked(column.column.name.clone(), column.column, &rows[0])),
    );
    let of_class = |(key, rows): (&String, &Vec<usize>)| {
        picked(format!("{}[{key}]", score.column.name), score.column, rows)
    };
    wide.columns.extend(class.cells.keys.iter().zip(&rows).map(of_class));
    rows[0].iter().for_each(|&row| wide.end_row(table.line(row)));
    Some(wide)
}
