//! This module finds the values that the user has called missing, but that no label or score has.

use super::numeric::missing_numbers;
use crate::input::cell::DecimalMark;
use crate::input::prelude::*;
use crate::input::reading::Reading;
use crate::text::words::is_near_miss;

/// Returns the columns that `--missing` applies to, each with its table and its place there.
fn columns<'a>(tables: &'a [Table], reading: &'a Reading) -> impl Iterator<Item = (&'a Table, usize)> {
    tables.iter().zip(&reading.files).flat_map(|(table, file)| {
        (0..table.columns.len()).filter(|&at| file.role(at) != Role::Unused).map(move |at| (table, at))
    })
}

pub fn is_absent(tables: &[Table], reading: &Reading, value: &str) -> bool {
    let (key, own) = (label_key(value), Choices { missing: vec![value.into()], ..Choices::default() });
    !columns(tables, reading).any(|(table, at)| {
        let column = &table.columns[at];
        let has_number = |code: &f64| {
            [DecimalMark::Point, DecimalMark::Comma]
                .iter()
                .any(|&mark| column.numbers(mark).values.contains(code))
        };
        column.stored_texts().any(|text| label_key(text) == key)
            || missing_numbers(table, at, &own).iter().any(has_number)
    })
}

pub fn near_miss<'a>(tables: &'a [Table], reading: &'a Reading, value: &str) -> Option<&'a str> {
    let mut texts = columns(tables, reading).flat_map(|(table, at)| table.columns[at].stored_texts());
    texts.find(|text| is_near_miss(value, text)).filter(|_| is_absent(tables, reading, value))
}

pub fn warnings(tables: &[Table], reading: &Reading, choices: &Choices) -> Vec<Warning> {
    let absent = choices.missing.iter().filter(|value| is_absent(tables, reading, value));
    let message =
        |value: &String| format!("No label or score is {}, which was given as missing.", quoted(value));
    absent.map(|value| Warning::new(WarningCode::ValueNotFound, message(value))).collect()
}
