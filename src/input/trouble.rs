//! Errors that stop a reading, and warnings that stand beside its result.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Warning {
    pub code: String,
    pub message: String,
    /// The name of the one model that it is about.
    pub model: Option<String>,
}

impl Warning {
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
    /// Such as `scores.csv, line 5, column "p"`; empty when no one place is at fault.
    pub place: String,
    pub message: String,
    pub advice: String,
    pub remedy: Option<Box<Remedy>>,
}

/// A choice that settles the matter. The page offers it as buttons; the command names the option.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "choose", content = "from", rename_all = "snake_case")]
pub enum Remedy {
    SkipBadRows,
    Label(Vec<String>),
    Positive(Vec<String>),
    Id(Vec<String>),
    Decimal,
}

impl InputError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { place: String::new(), message: message.into(), advice: String::new(), remedy: None }
    }

    /// Puts a wider place before the one that the error has.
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

    pub fn remedy(self, remedy: Remedy) -> Self {
        Self { remedy: Some(Box::new(remedy)), ..self }
    }
}

/// Users' text, cut to `most` characters and without the control characters that a terminal would obey.
pub fn shortened(text: &str, most: usize) -> String {
    let mut short: String = text.chars().take(most).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(most).is_some() {
        short.push('…');
    }
    short
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, 60))
}

/// The first few of these, quoted.
pub fn listed<T: AsRef<str>>(texts: &[T]) -> String {
    const MOST: usize = 12;
    let list = texts.iter().take(MOST).map(|text| quoted(text.as_ref())).collect::<Vec<_>>().join(", ");
    if texts.len() > MOST { format!("{list} and {} more", texts.len() - MOST) } else { list }
}

/// "1 row", "1,200 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(&count.to_string()), if count == 1 { "" } else { "s" })
}

/// Digits with a comma between thousands.
pub fn grouped(digits: &str) -> String {
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}
