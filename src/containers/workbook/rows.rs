//! This module writes a sheet's filled rows and columns for src/input/parse/sheet.rs, with merged cells filled in.

use std::collections::BTreeSet;

use calamine::Dimensions;
use serde::Serialize;

use super::sheet::{Sheet, Value};
use crate::fault::Result;
use crate::output::Output;

/// The core searches the first batch for the header.
const BATCH_ROWS: usize = 400;
/// Titles may hold formulas too, so more are listed for each column than the lines that can precede a header.
const LISTED_FORMULAS: usize = 64;

/// The core's `SheetLayout` describes these fields.
#[derive(Serialize)]
pub struct Layout {
    width: usize,
    last_column: u32,
    merged_rows: Vec<u32>,
    notes: Vec<u32>,
    totals: Vec<u32>,
    uncalculated: Vec<(u32, usize, String)>,
}

impl Layout {
    pub fn new(sheet: &Sheet, merges: &[Dimensions], totals: Vec<u32>) -> Self {
        let columns = filled_columns(sheet);
        let (mut uncalculated, mut listed) = (Vec::new(), vec![0; columns.len()]);
        for (row, cells) in &sheet.rows {
            for cell in cells.iter().filter(|cell| cell.value == Value::Uncalculated) {
                let index = index_of(&columns, cell.column);
                listed[index] += 1;
                if listed[index] <= LISTED_FORMULAS {
                    uncalculated.push((row + 1, index, format!("{}{}", letters(cell.column), row + 1)));
                }
            }
        }
        let (mut merged_rows, mut notes) = (Vec::new(), Vec::new());
        for merge in merges {
            let first = index_of(&columns, merge.start.1);
            if !is_alone(sheet, merge) {
                merged_rows.push(merge.start.0 + 1);
            } else if columns.get(first + 1).is_some_and(|&next| next <= merge.end.1) {
                notes.push(merge.start.0 + 1);
            }
        }
        notes.sort_unstable();
        let last_column = columns.last().map_or(0, |last| last + 1);
        Self { width: columns.len(), last_column, merged_rows, notes, totals, uncalculated }
    }
}

fn filled_columns(sheet: &Sheet) -> Vec<u32> {
    let mut columns = BTreeSet::new();
    columns.extend(sheet.cells().map(|cell| cell.column));
    columns.into_iter().collect()
}

fn index_of(columns: &[u32], column: u32) -> usize {
    columns.partition_point(|&other| other < column)
}

fn letters(column: u32) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// A merged cell that is alone in its row is a title or a note, and is not copied across the columns.
fn is_alone(sheet: &Sheet, merge: &Dimensions) -> bool {
    sheet.rows.get(&merge.start.0).is_some_and(|cells| cells.len() == 1 && cells[0].column == merge.start.1)
}

pub fn write(sheet: &Sheet, mut merges: Vec<Dimensions>, output: &dyn Output) -> Result<()> {
    let columns = filled_columns(sheet);
    merges.sort_by_key(|merge| std::cmp::Reverse(merge.start));
    let (mut open_merges, mut values) = (Vec::new(), vec![None; columns.len()]);
    let (mut lines, mut numbers, mut texts) = (Vec::new(), Vec::new(), String::new());
    for (done, (&row, cells)) in (1..).zip(&sheet.rows) {
        values.fill(None);
        cells.iter().for_each(|cell| values[index_of(&columns, cell.column)] = Some(&cell.value));
        while let Some(merge) = merges.pop_if(|merge| merge.start.0 <= row) {
            let first = cells.iter().find(|cell| (row, cell.column) == merge.start);
            let last = if is_alone(sheet, &merge) { merge.start.1 } else { merge.end.1.max(merge.start.1) };
            let across = index_of(&columns, merge.start.1)..index_of(&columns, last.saturating_add(1));
            open_merges.extend(first.map(|first| (merge.end.0, across, &first.value)));
        }
        open_merges.retain(|(last_row, ..)| *last_row >= row);
        open_merges.iter().for_each(|(_, across, value)| values[across.clone()].fill(Some(*value)));
        lines.push(row + 1);
        for value in &values {
            match value {
                Some(Value::Number(number)) => {
                    numbers.push(*number);
                    continue;
                }
                Some(Value::Text(text)) => texts.push_str(text),
                Some(Value::Uncalculated) | None => {}
            }
            numbers.push(f64::NAN);
            texts.push('\0');
        }
        if lines.len() == BATCH_ROWS || done == sheet.rows.len() {
            output.rows(&lines, &numbers, &texts)?;
            output.progress(0.8 + 0.2 * done as f64 / sheet.rows.len() as f64);
            lines.clear();
            numbers.clear();
            texts.clear();
        }
    }
    Ok(())
}
