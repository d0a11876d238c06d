//! This module finds the formulas that are not data: totals, and results that were never calculated.

use std::collections::HashMap;

use super::sheet::{Cell, Origin, Sheet, Value};

/// Some libraries store one placeholder as the result of every formula: XlsxWriter 0, and xlwt an empty text.
pub fn discard_placeholder(sheet: &mut Sheet, placeholder: &Value) {
    if sheet.cells().all(|cell| cell.origin == Origin::Typed || cell.value == *placeholder) {
        let formulas = sheet.rows.values_mut().flatten().filter(|cell| cell.origin != Origin::Typed);
        formulas.for_each(|cell| cell.value = Value::Uncalculated);
    }
}

/// Removes the rows whose only numbers summarise a column of the table, and returns their row numbers.
pub fn take_totals(sheet: &mut Sheet) -> Vec<u32> {
    if sheet.cells().all(|cell| cell.origin == Origin::Typed) {
        return Vec::new();
    }
    let mut plain_cells: HashMap<u32, usize> = HashMap::new();
    for cell in sheet.cells().filter(|cell| cell.origin != Origin::RangeFormula) {
        *plain_cells.entry(cell.column).or_default() += 1;
    }
    let rows = sheet.rows.len();
    let is_total = |cell: &Cell| {
        cell.origin == Origin::RangeFormula
            && plain_cells.get(&cell.column).is_some_and(|plain| 2 * plain > rows)
    };
    let says_total =
        |cell: &Cell| matches!(&cell.value, Value::Text(text) if text.eq_ignore_ascii_case("total"));
    let mut totals = Vec::new();
    sheet.rows.retain(|row, cells| {
        let numbers = || cells.iter().filter(|cell| !matches!(cell.value, Value::Text(_)));
        let is_named = cells.iter().any(says_total);
        let is_totals = numbers().any(|cell| is_total(cell) || is_named)
            && numbers().all(|cell| {
                cell.origin == Origin::RangeFormula || is_named && cell.origin == Origin::Formula
            });
        totals.extend(is_totals.then_some(row + 1));
        !is_totals
    });
    totals
}
