//! A sheet holds only its filled cells, so a stray cell far from the table costs nothing.

use std::collections::BTreeMap;

use calamine::{Data, ExcelDateTime};

#[derive(Default)]
pub struct Sheet {
    /// Rows and columns are counted from 0.
    pub rows: BTreeMap<u32, Vec<Cell>>,
}

pub struct Cell {
    pub column: u32,
    pub value: Value,
    pub origin: Origin,
}

#[derive(PartialEq)]
pub enum Value {
    Number(f64),
    Text(Box<str>),
    /// The cell is a formula that has no stored result.
    Uncalculated,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Typed,
    Formula,
    /// The formula reads a range of cells, as a total does.
    RangeFormula,
}

impl Origin {
    pub fn of_formula(formula: &str) -> Self {
        let has_range = match formula.strip_prefix("of:") {
            Some(open_formula) => open_formula.contains(':'),
            // A table's column is written in brackets.
            None => formula.contains([':', '[']),
        };
        if has_range { Self::RangeFormula } else { Self::Formula }
    }
}

impl Sheet {
    pub fn add(&mut self, (row, column): (u32, u32), data: Data, origin: Origin) {
        let text = |text: &str| Value::Text(text.replace(char::is_control, " ").trim().into());
        let value = match data {
            Data::Empty if origin != Origin::Typed => Value::Uncalculated,
            Data::Empty => return,
            Data::Int(number) => Value::Number(number as f64),
            Data::Float(number) if !number.is_nan() => Value::Number(number),
            Data::Float(_) | Data::Error(_) => text("#N/A"),
            Data::Bool(truth) => text(if truth { "true" } else { "false" }),
            Data::DateTime(time) => text(&time_text(time)),
            Data::String(words) | Data::DateTimeIso(words) | Data::DurationIso(words) => text(&words),
        };
        if origin != Origin::Typed || !matches!(&value, Value::Text(text) if text.is_empty()) {
            self.rows.entry(row).or_default().push(Cell { column, value, origin });
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.rows.values().flatten()
    }
}

fn time_text(time: ExcelDateTime) -> String {
    let days = time.as_f64();
    if time.is_duration() || days < 1.0 {
        let (sign, seconds) = (if days < 0.0 { "-" } else { "" }, (days.abs() * 86_400.0).round() as u64);
        return format!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    match time.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}
