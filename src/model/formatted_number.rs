use serde::{Deserialize, Serialize};

use crate::stats::Value;

/// This is a number with its text. Where the number is undefined, the text says why.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FormattedNumber {
    pub value: Option<f64>,
    pub text: String,
}

impl FormattedNumber {
    pub fn new(value: Value, format: fn(f64) -> String) -> Self {
        Self { value: value.ok(), text: value.map_or_else(|why| format!("undefined: {}", why.0), format) }
    }

    /// Returns the text, or `fallback` where there is no room for a reason.
    pub fn text_or<'a>(&'a self, fallback: &'a str) -> &'a str {
        if self.value.is_some() { &self.text } else { fallback }
    }
}
