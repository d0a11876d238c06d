//! This module defines errors, which stop the input from loading, and warnings, which do not.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::text::words::quoted;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Warning {
    pub code: String,
    pub message: String,
    pub model: Option<String>,
}

/// A doubt about what was read comes first, since it puts every number in doubt. Mere notes come last.
const BY_URGENCY: [&str; 3] = [
    "labels_disagree label_overruled shards_missing cases_repeated one_class splits_pooled value_not_found",
    "label_guessed reading_guessed sheet_guessed positive_guessed below_chance matched_by_position class_order_guessed header_guessed count_guessed \
     weight_guessed count_empty shards_joined models_pooled pairing_unknown",
    "hidden_rows arrays_left_out rows_skipped rows_dropped totals_dropped repeated_ids",
];

impl Warning {
    pub fn urgency(&self) -> usize {
        BY_URGENCY.iter().take_while(|codes| codes.split(' ').all(|code| code != self.code)).count()
    }

    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.into(), message: message.into(), model: None }
    }

    pub fn about(self, model: &str) -> Self {
        Self { model: Some(model.into()), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct InputError {
    /// The place looks like `scores.csv, line 5, column "p"`. It is empty if the error has no single place.
    pub place: String,
    pub message: String,
    pub advice: String,
    /// The user can end the error by answering this question.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "ReadingQuestion | null"))]
    pub question: Option<Box<Question>>,
}

/// Skips duplicates, which arise because a label file is read once for each file joined to it.
pub fn extend_distinct<T: PartialEq>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for entry in more {
        if !list.contains(&entry) {
            list.push(entry);
        }
    }
}

impl InputError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { place: String::new(), message: message.into(), advice: String::new(), question: None }
    }

    /// Adds a wider location, such as the file name, to the start of the error's place.
    pub fn within(mut self, place: &str) -> Self {
        self.place = if self.place.is_empty() { place.into() } else { format!("{place}, {}", self.place) };
        self
    }

    pub fn at_line(self, line: u32) -> Self {
        self.within(&format!("line {line}"))
    }

    pub fn in_column(self, name: &str) -> Self {
        self.within(&format!("column {}", quoted(name)))
    }

    pub fn advice(self, advice: impl Into<String>) -> Self {
        Self { advice: advice.into(), ..self }
    }

    pub fn asking(self, question: Question) -> Self {
        Self { question: Some(Box::new(question)), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let place = if self.place.is_empty() { String::new() } else { format!("{}: ", self.place) };
        formatter.write_str(format!("{place}{} {}", self.message, self.advice).trim_end())
    }
}

impl std::error::Error for InputError {}
