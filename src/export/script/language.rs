//! R and Python share these ways to write a value.

use crate::text::numbers::plain;

/// Only printable ASCII is written as it is, so no text can leave its string, in any locale.
pub fn string(text: &str) -> String {
    let letter = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        ' '..='~' => c.into(),
        _ => format!("\\U{:08x}", u32::from(c).max(1)),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(letter)))
}

/// The words are the language's own for infinity and for a missing number.
pub fn number(value: f64, [infinity, missing]: [&str; 2]) -> String {
    if value.is_nan() { missing.into() } else { plain(value).replace("Infinity", infinity) }
}

pub fn wrapped(values: impl Iterator<Item = String>) -> String {
    Vec::from_iter(Vec::from_iter(values).chunks(12).map(|line| line.join(", "))).join(",\n    ")
}
