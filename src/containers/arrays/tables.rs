//! This module arranges a file's arrays in tables, each of which is listed as a sheet.

use std::collections::HashSet;

use serde::Serialize;

use super::array::{Array, Found, Shape};
use super::column::{Column, Meaning, printable};
use super::matrices;
use crate::choose::{Sheets, Written};
use crate::fault::{Fault, Result};
use crate::output::{Output, Warning, listed};

const BATCH_ROWS: usize = 1 << 14;
const MOST_ARRAYS: usize = 2000;
/// A sample of the rows shows which columns are needed. A smaller or narrower table is written whole.
const SAMPLE_ROWS: usize = 2000;
const FEW_ROWS: usize = 20_000;
const FEW_COLUMNS: usize = 4;

pub struct Arrays {
    found: Found,
    /// A table lists its arrays by their indices.
    tables: Vec<Vec<usize>>,
}

/// The core's type of the same name describes these fields.
#[derive(Serialize)]
pub struct Field {
    name: String,
    is_index: bool,
    is_float32: bool,
    levels: Vec<String>,
}

impl Arrays {
    pub fn new(mut found: Found) -> Result<Self> {
        if found.arrays.len() > MOST_ARRAYS {
            return Err(Fault::past_limit("This file holds more than 2,000 arrays"));
        }
        matrices::sort_out(&mut found);
        if found.arrays.is_empty() {
            let only = (!found.left_out.is_empty()).then(|| format!(", only {}", listed(found.left_out)));
            let message =
                format!("This file holds no column of labels or scores{}.", only.unwrap_or_default());
            let advice = "Save the labels and the scores, with one row for each case.";
            return Err(Fault::refused(message, advice));
        }
        let tables = if are_two_lists(&found.arrays) { vec![vec![0, 1]] } else { by_length(&found.arrays) };
        Ok(Self { found, tables })
    }

    fn arrays(&self, table: usize) -> impl Iterator<Item = &Array> {
        self.tables[table].iter().map(|&index| &self.found.arrays[index])
    }

    fn rows(&self, table: usize) -> usize {
        self.arrays(table).map(Array::rows).max().unwrap_or_default()
    }

    fn warnings(&self, table: usize) -> Vec<Warning> {
        let mut warnings = self.found.warnings.clone();
        if !self.found.left_out.is_empty() {
            let message = format!("was read without {}.", listed(self.found.left_out.clone()));
            warnings.push(Warning { code: "arrays_left_out", message });
        }
        if self.tables[table].len() > 1 && self.arrays(table).any(|array| array.shape == Shape::Frame) {
            let names = listed(self.arrays(table).map(|array| format!("\"{}\"", array.name)));
            let message = format!("holds {names}, whose rows were matched by their position.");
            warnings.push(Warning { code: "matched_by_position", message });
        }
        warnings
    }
}

/// Two lists of scores have a class each. Labels beside scores of another length are a mistake instead.
fn are_two_lists(arrays: &[Array]) -> bool {
    let is_list = |array: &Array| {
        array.shape == Shape::Vector && array.columns[0].holds_numbers() && !array.columns[0].is_binary()
    };
    matches!(arrays, [a, b] if is_list(a) && is_list(b) && a.columns[0].is_whole() == b.columns[0].is_whole())
}

/// Arrays of one length make one table. Frames that share a column's name are alternatives, with a table each.
fn by_length(arrays: &[Array]) -> Vec<Vec<usize>> {
    let names_of = |array: &Array| -> HashSet<String> {
        let is_own =
            |column: &&Column| array.shape == Shape::Frame && !matches!(column.meaning, Meaning::RowNames(_));
        array.columns.iter().filter(is_own).map(|column| column.name.clone()).collect()
    };
    let names = Vec::from_iter(arrays.iter().map(names_of));
    let alike =
        |index: usize| (0..arrays.len()).filter(move |&other| arrays[other].rows() == arrays[index].rows());
    let has_rival =
        |index: usize| alike(index).any(|other| other != index && !names[other].is_disjoint(&names[index]));
    let has_rival = Vec::from_iter((0..arrays.len()).map(has_rival));
    let starts_table =
        |&index: &usize| has_rival[index] || alike(index).all(|other| other >= index && !has_rival[other]);
    let table = |index: usize| {
        [index].into_iter().chain(alike(index).filter(|&other| other != index && !has_rival[other])).collect()
    };
    (0..arrays.len()).filter(starts_table).map(table).collect()
}

impl Sheets for Arrays {
    fn names(&self) -> Vec<String> {
        let name = |table: usize| {
            let frame = self.arrays(table).find(|array| array.shape == Shape::Frame);
            let names = Vec::from_iter(self.arrays(table).take(3).map(|array| array.name.as_str()));
            frame.map_or_else(|| names.join("+"), |frame| frame.name.clone())
        };
        (0..self.tables.len()).map(name).collect()
    }

    fn write(&mut self, table: usize, most_rows: usize, output: &dyn Output) -> Result<Written> {
        let mut columns: Vec<&Column> = Vec::new();
        for array in self.arrays(table) {
            // A workspace often holds a copy of a frame's column.
            let new = Vec::from_iter(array.columns.iter().filter(|column| !columns.contains(column)));
            columns.extend(new);
        }
        let rows = self.rows(table).min(most_rows);
        let fields = Vec::from_iter(columns.iter().map(|column| field(column)));
        output.begin_fields(self.found.format, &fields, rows)?;
        let mut unread = Vec::new();
        if rows > FEW_ROWS && columns.len() > FEW_COLUMNS {
            for (index, column) in columns.iter().enumerate() {
                write_column(index, column, SAMPLE_ROWS, output)?;
            }
            unread = output.end_sample()?;
        }
        let is_read = |&(index, _): &(usize, _)| !unread.contains(&(index as u32));
        for (index, column) in columns.iter().enumerate().filter(is_read) {
            write_column(index, column, rows, output)?;
            output.progress(index as f64 / columns.len() as f64);
        }
        Ok(Written { rows: rows + 1, warnings: self.warnings(table) })
    }

    /// A short array beside a long one may be the names of the classes. Long ones were meant to be one table.
    fn refusal(&self) -> Option<Fault> {
        let longest = self.found.arrays.iter().map(Array::rows).max()?;
        self.found.arrays.iter().find(|array| (longest.div_ceil(10)..longest).contains(&array.rows()))?;
        let lengths =
            self.found.arrays.iter().map(|array| format!("\"{}\" has {} rows", array.name, array.rows()));
        Some(Fault::refused(
            format!("No arrays of one length hold both labels and scores: {}.", listed(lengths)),
            "Save a label and a score for each case, or only two lists of scores, one for each class.",
        ))
    }

    fn has_named_sheets(&self) -> bool {
        false
    }
}

fn field(column: &Column) -> Field {
    let clean = |text: &String| printable(text.trim()).collect();
    let levels = if let Meaning::Levels(levels) = &column.meaning { &levels[..] } else { &[] };
    Field {
        name: clean(&column.name),
        is_index: matches!(column.meaning, Meaning::RowNames(_)),
        is_float32: column.meaning == Meaning::Float32,
        levels: levels.iter().map(clean).collect(),
    }
}

fn write_column(index: usize, column: &Column, rows: usize, output: &dyn Output) -> Result<()> {
    let (mut numbers, mut texts) = (Vec::new(), String::new());
    for row in 0..rows {
        column.write(row, &mut numbers, &mut texts);
        if numbers.len() == BATCH_ROWS || texts.len() > 1 << 22 || row + 1 == rows {
            output.field(index, &numbers, &texts)?;
            numbers.clear();
            texts.clear();
        }
    }
    Ok(())
}
