//! This module reads .sav and .zsav files through ambers, and applies their value labels and missing codes.

use std::io::Cursor;

use ambers::error::SpssError;
use ambers::{MissingSpec, Scanner, SpssMetadata, Value};
use arrow::array::types::{Date32Type, DurationMicrosecondType, Float64Type, TimestampMicrosecondType};
use arrow::array::{Array as ArrowArray, ArrowPrimitiveType, cast::AsArray};
use arrow::datatypes::DataType;

use super::array::{Array, Found};
use super::budget::{Budget, STRING_BYTES};
use super::column::{Column, Meaning, labelled_texts};
use crate::fault::{Fault, Result};
use crate::output::Warning;

const BATCH_ROWS: usize = 1024;

#[derive(Clone, Default)]
struct Variable {
    numbers: Vec<f64>,
    texts: Vec<String>,
}

impl From<SpssError> for Fault {
    fn from(error: SpssError) -> Self {
        match error {
            SpssError::Io(error) => error.into(),
            SpssError::TruncatedFile { .. } => Self::ends_early(),
            error => Self::Damaged(error.to_string()),
        }
    }
}

pub fn read(bytes: &[u8]) -> Result<Found> {
    check_layout(bytes)?;
    let mut scanner = Scanner::open(Cursor::new(bytes), BATCH_ROWS)?;
    let (schema, mut budget) = (scanner.schema(), Budget::default());
    let stated_rows = scanner.metadata().number_rows.and_then(|rows| u64::try_from(rows).ok());
    let row_bytes = 8 * schema.fields().len();
    Budget::default().spend(stated_rows.unwrap_or_default(), row_bytes)?;
    let mut variables = vec![Variable::default(); schema.fields().len()];
    while let Some(batch) = scanner.next_batch()? {
        budget.spend(batch.num_rows() as u64, row_bytes)?;
        for (variable, cells) in variables.iter_mut().zip(batch.columns()) {
            variable.extend(cells, &mut budget)?;
        }
    }
    if stated_rows.is_some_and(|rows| rows > scanner.rows_read() as u64) {
        return Err(Fault::ends_early());
    }
    let (metadata, mut found) = (scanner.metadata(), Found { format: "SPSS data", ..Found::default() });
    let mut columns = Vec::new();
    for (variable, field) in variables.into_iter().zip(schema.fields()) {
        columns.push(variable.column(field.name(), field.data_type(), metadata).named(field.name()));
    }
    found.warnings.extend(metadata.weight_variable.as_ref().and_then(|name| mark_weight(&mut columns, name)));
    found.arrays.extend(Array::frame("data", columns));
    Ok(found)
}

/// ambers trusts two things that are checked here: the byte order, and the sizes of the blocks of a .zsav file.
/// PSPP's "System File Format" describes them.
fn check_layout(bytes: &[u8]) -> Result<()> {
    const ENTRY_BYTES: usize = 24;
    if matches!(bytes.get(64..68), Some([0, 0, 0, 2 | 3])) {
        return Err(Fault::other_format("an SPSS file from a big-endian computer"));
    }
    if bytes.get(72) != Some(&2) {
        return Ok(());
    }
    // The file ends with a list of its blocks. An entry has two offsets, and the sizes before and after compression.
    let field = |bytes: &[u8]| bytes.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte));
    let last = &bytes[bytes.len() - ENTRY_BYTES..];
    let start = usize::try_from(field(&last[8..16]).saturating_add(field(&last[20..]))).ok();
    let list = start.and_then(|start| bytes.get(start..)?.split_at_checked(ENTRY_BYTES));
    let is_complete =
        |(head, entries): &(&[u8], &[u8])| ENTRY_BYTES as u64 * field(&head[20..]) == entries.len() as u64;
    let (_, entries) = list.filter(is_complete).ok_or_else(Fault::ends_early)?;
    Budget::default().spend(entries.chunks(ENTRY_BYTES).map(|entry| field(&entry[16..20])).sum(), 1).map(drop)
}

/// SPSS counts each row as often as the variable of WEIGHT BY says. The core knows such a column by its name.
fn mark_weight(columns: &mut [Column], name: &str) -> Option<Warning> {
    let weight =
        columns.iter().position(|column| column.name.eq_ignore_ascii_case(name) && column.holds_numbers())?;
    let role = if columns[weight].is_whole() { "count" } else { "sample_weight" };
    if columns.iter().any(|column| column.name.eq_ignore_ascii_case(role)) && !name.eq_ignore_ascii_case(role)
    {
        let message = format!("is weighted by \"{name}\" in SPSS. Give that column its role here too.");
        return Some(Warning { code: "weight_guessed", message });
    }
    columns[weight].name = role.into();
    let message = format!("is weighted by \"{name}\" in SPSS, which was read as the column \"{role}\".");
    Some(Warning { code: "weight_guessed", message })
}

impl Variable {
    fn extend(&mut self, cells: &dyn ArrowArray, budget: &mut Budget) -> Result<()> {
        fn numbers<T: ArrowPrimitiveType>(cells: &dyn ArrowArray, number: fn(T::Native) -> f64) -> Vec<f64> {
            cells.as_primitive::<T>().iter().map(|cell| cell.map_or(f64::NAN, number)).collect()
        }
        let seconds = |microseconds: i64| microseconds as f64 / 1e6;
        self.numbers.extend(match cells.data_type() {
            DataType::Float64 => numbers::<Float64Type>(cells, |number| number),
            DataType::Date32 => numbers::<Date32Type>(cells, |days| 86_400.0 * f64::from(days)),
            DataType::Timestamp(..) => numbers::<TimestampMicrosecondType>(cells, seconds),
            DataType::Duration(_) => numbers::<DurationMicrosecondType>(cells, seconds),
            _ => {
                for text in cells.as_string_view().iter().map(Option::unwrap_or_default) {
                    budget.spend(1, STRING_BYTES + text.len())?;
                    self.texts.push(text.into());
                }
                Vec::new()
            }
        });
        Ok(())
    }

    fn column(self, name: &str, kind: &DataType, metadata: &SpssMetadata) -> Column {
        let labels = metadata.value_labels(name).into_iter().flatten();
        let missing = metadata.variable_missing_values.get(name).map_or(&[][..], Vec::as_slice);
        match kind {
            DataType::Float64 => {
                let number = |(code, label): (&Value, &String)| match code {
                    Value::Numeric(code) => Some((*code, label.clone())),
                    Value::String(_) => None,
                };
                let is_missing = |code: f64| {
                    missing.iter().any(|missing| match *missing {
                        MissingSpec::Value(value) => code == value,
                        MissingSpec::Range { lo, hi } => (lo..=hi).contains(&code),
                        MissingSpec::StringValue(_) => false,
                    })
                };
                Column::of_codes(self.numbers, labels.filter_map(number).collect(), is_missing)
            }
            DataType::Date32 | DataType::Timestamp(..) => Column::new(self.numbers, Meaning::Time(1.0)),
            DataType::Duration(_) => Column::new(self.numbers, Meaning::Duration("s".into())),
            _ => {
                let labels = labels.map(|(code, label)| (code.to_string(), label.clone())).collect();
                let text = |missing: &MissingSpec| {
                    if let MissingSpec::StringValue(text) = missing { Some(text.clone()) } else { None }
                };
                let missing = Vec::from_iter(missing.iter().filter_map(text));
                Column::of_words(labelled_texts(self.texts, &labels, &missing))
            }
        }
    }
}
