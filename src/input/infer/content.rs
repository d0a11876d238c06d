//! This module summarises a column's values, so that its role can be inferred.

use crate::input::cell::{self, Cell, DecimalMark};
use crate::input::column::Column;
use crate::input::limits;
use crate::text::decimal;

/// A sample of this many cells is enough to tell numbers from words.
const SAMPLED: usize = 1000;

pub struct Content {
    /// The keys are the distinct values, read as labels. They are `None` if there are too many.
    pub keys: Option<Vec<String>>,
    pub is_numeric: bool,
    pub is_whole: bool,
    pub is_empty: bool,
}

impl Content {
    pub fn of(column: &Column) -> Self {
        let filled =
            || column.stored_texts().filter(|text| Cell::read_either(text) != Cell::Missing).take(SAMPLED);
        let values: Vec<f64> = filled().filter_map(|text| Cell::read_either(text).value()).collect();
        let keys = column.few_texts().map(|_| {
            let mut keys: Vec<String> = filled().map(cell::label_key).collect();
            keys.sort_unstable();
            keys.dedup();
            keys
        });
        let is_plain = column.holds_plain_numbers();
        let is_whole = if is_plain {
            column
                .numbers(DecimalMark::Point)
                .values
                .iter()
                .all(|value| value.fract() == 0.0 || value.is_nan())
        } else {
            filled().all(|text| Cell::read_either(text).value().is_none_or(|value| value.fract() == 0.0))
        };
        let is_numeric = is_plain || !values.is_empty() && 2 * values.len() >= filled().count();
        Self { keys, is_numeric, is_whole, is_empty: !is_plain && filled().next().is_none() }
    }

    pub fn distinct(&self) -> usize {
        self.keys.as_ref().map_or(usize::MAX, Vec::len)
    }

    /// Returns whether there are few values, mostly words or integers. A stray value is reported as a class.
    pub fn could_be_classes(&self) -> bool {
        let is_fraction = |key: &&String| decimal::parse(key).is_some_and(|value| value.fract() != 0.0);
        let keys = self.keys.as_deref().unwrap_or_default();
        (1..=limits::CLASSES).contains(&keys.len())
            && 2 * keys.iter().filter(is_fraction).count() < keys.len()
    }

    pub fn is_two_valued(&self) -> bool {
        self.distinct() == 2 && self.could_be_classes()
    }

    /// Returns whether every value is one of these prefixes plus a number, as in `Fold1` or `Fold02.Rep1`.
    pub fn reads_as(&self, starts: &[&str]) -> bool {
        let is_numbered = |key: &String| {
            let mut rests = starts.iter().filter_map(|start| key.strip_prefix(start));
            rests.any(|rest| {
                rest.trim_start_matches([' ', '_', '-']).starts_with(|c: char| c.is_ascii_digit())
            })
        };
        self.keys.as_ref().is_some_and(|keys| !keys.is_empty() && keys.iter().all(is_numbered))
    }
}

pub fn is_running(column: &Column) -> bool {
    let is = |row: usize, value: usize| decimal::parse(&*column.text(row)) == Some(value as f64);
    column.len() > 2 && (0..2).any(|first| (0..column.len().min(SAMPLED)).all(|row| is(row, first + row)))
}

pub fn are_copies(a: &Column, b: &Column) -> bool {
    let (a_cells, b_cells) = (a.distinct(), b.distinct());
    let keys = |texts: &[String]| texts.iter().map(|text| cell::label_key(text)).collect::<Vec<_>>();
    let (a_keys, b_keys) = (keys(&a_cells.texts), keys(&b_cells.texts));
    (0..a.len()).all(|row| a_keys[a_cells.code(row)] == b_keys[b_cells.code(row)])
}
