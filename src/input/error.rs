//! An error stops the input from loading. It says where the fault is, and what the user can do.

use std::fmt;

use serde::Serialize;

use super::question::Question;
use crate::text::words::quoted;

pub type Result<T, E = InputError> = std::result::Result<T, E>;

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

    /// Asks a question. The message says what is in doubt, and the advice asks the user.
    pub fn ask(message: impl Into<String>, advice: impl Into<String>, question: Question) -> Self {
        Self::new(message).advice(advice).asking(question)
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
