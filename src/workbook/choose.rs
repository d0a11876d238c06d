//! This module picks the sheet that holds the cases. A cover or a summary often comes before it.

use std::collections::{HashMap, HashSet};

use crate::book::Book;
use crate::fault::Fault;
use crate::sheet::{Sheet, Value};

/// All sheets with this many rows count as equally long, so the first of them is picked.
const SURVEYED_ROWS: usize = 200;

pub fn sheet(book: &mut Book, names: &[String], asked: Option<String>) -> Result<String, Fault> {
    match (asked, names) {
        (_, []) => {
            Err(Fault::refused("This workbook has no visible sheet of cells.", "Unhide the sheet of scores."))
        }
        (Some(asked), _) if names.contains(&asked) => Ok(asked),
        (Some(asked), _) => {
            let listed: Vec<String> = names.iter().map(|name| format!("\"{name}\"")).collect();
            Err(Fault::refused(
                format!("There is no sheet \"{asked}\"."),
                format!("The sheets are {}.", listed.join(",")),
            ))
        }
        (None, [only]) => Ok(only.clone()),
        (None, _) => {
            let mut surveys = Vec::new();
            for name in names {
                let sheet = book.sheet(name, SURVEYED_ROWS, |_| {})?;
                let wide_rows = sheet.rows.values().filter(|cells| cells.len() > 1).count();
                surveys.push(((wide_rows > 1, has_classes(&sheet)), sheet.rows.len()));
            }
            let (kind, rows) = surveys.iter().copied().max().unwrap_or_default();
            let first = surveys.iter().position(|survey| survey.0 == kind && 2 * survey.1 >= rows);
            Ok(names[first.unwrap_or(0)].clone())
        }
    }
}

/// Returns whether some column repeats a few words or whole numbers, as a column of labels does.
fn has_classes(sheet: &Sheet) -> bool {
    let mut columns: HashMap<u32, (usize, HashSet<String>)> = HashMap::new();
    for cell in sheet.cells() {
        let class = match &cell.value {
            Value::Number(number) if number.fract() == 0.0 => (*number as i64).to_string(),
            Value::Text(text) => text.to_string(),
            _ => continue,
        };
        let (filled, classes) = columns.entry(cell.column).or_default();
        *filled += 1;
        classes.insert(class);
    }
    // The column's name is one of its distinct values.
    columns.values().any(|(filled, classes)| classes.len() > 2 && 2 * (classes.len() - 1) < *filled)
}
