//! This module removes the rows of sums or means that a spreadsheet has at its foot.

use crate::input::cell::Cell;
use crate::input::prelude::*;
use crate::input::profile::rough_numbers;

const SUMS: &str =
    "total totals sum gesamt summe ergebnis somme totale totaal suma итого 合计 合計 总计 합계";
const STATISTICS: &str = "mean average avg median sd std stdev min max count n mittelwert moyenne 平均";
const MOST_ROWS: usize = 8;
const SHEET_ROWS: usize = 100_000;

pub fn remove(table: &mut Table) {
    let mut foot = table.rows.saturating_sub(MOST_ROWS).max(2)..table.rows;
    // One row must show that the foot has begun. Those after it need only be headed by a statistic.
    let is_headed = |row: usize| is_headed(table, row, SUMS) || is_headed(table, row, STATISTICS);
    let starts_foot = |&row: &usize| (row + 1..table.rows).all(is_headed) && is_total(table, row);
    let Some(first) = foot.find(starts_foot) else { return };
    let places = Vec::from_iter((first..table.rows).map(|row| table.place(row)));
    table.totals.extend(places);
    table.truncate(first);
}

/// Returns whether a row has one of these words in a column where no row above has it.
fn is_headed(table: &Table, row: usize, words: &str) -> bool {
    table.columns.iter().any(|column| {
        let (text, name) = (column.text(row), Name::of(&column.text(row)));
        let is_bare = name.words().count() <= 2 && !text.contains(is_digit);
        is_bare && name.has_word(words) && (0..row).all(|above| column.text(above) != text)
    })
}

fn is_total(table: &Table, row: usize) -> bool {
    let is_headed_by_sum = is_headed(table, row, SUMS);
    let is_headed_by_mean = is_headed(table, row, STATISTICS);
    let written = |column: &Column| Cell::read_either(&column.text(row)).value();
    let agrees = |column: &Column| {
        let (values, written) = (rough_numbers(column), written(column).unwrap_or(f64::NAN));
        let above = Vec::from_iter(values[..row].iter().filter(|value| !value.is_nan()));
        let sum: f64 = above.iter().copied().sum();
        // A sum that some row also reaches could be an ordinary value.
        let stands_out = above.len() > 5 && above.iter().all(|value| value.abs() < sum.abs());
        let is_near = |wanted: f64, slack: f64| (written - wanted).abs() <= slack * wanted.abs();
        stands_out && is_near(sum, 1e-3) || is_headed_by_mean && is_near(sum / above.len() as f64, 0.02)
    };
    let mut numeric = table.columns.iter().filter(|column| written(column).is_some()).peekable();
    // Without a heading, only the last row of a file that a person could have edited is compared with the sums.
    let is_worth_summing = is_headed_by_mean || row + 1 == table.rows && table.rows <= SHEET_ROWS;
    // A name that only starts with the word, such as "Total hip", needs a sum or a gap in its row too.
    let ends_with_sum = |column: &Column| {
        Name::of(&column.text(row)).words().last().is_some_and(|last| Name::of(last).has_word(SUMS))
    };
    let is_gap = |column: &Column| column.text(row).is_empty() && !column.text(row - 1).is_empty();
    is_headed_by_sum
        && table.columns.iter().any(|column| ends_with_sum(column) || is_gap(column) || agrees(column))
        || is_worth_summing && numeric.peek().is_some() && numeric.all(agrees)
}
