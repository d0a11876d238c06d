//! This module reads the text of one cell as a number, a label or a missing value.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::unicode::nfc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Missing,
    Number(f64),
    /// A censored value, such as `<0.01`, is past a detection limit. It ranks just beyond that limit.
    Censored(f64),
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    Point,
    Comma,
}

impl Cell {
    pub fn read(text: &str, mark: DecimalMark) -> Self {
        // Whole numbers are kept as text, since they may be IDs, so millions of them can come this way.
        if (1..16).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit()) {
            let value = text.bytes().fold(0, |value, digit| 10 * value + i64::from(digit - b'0'));
            return Self::Number(value as f64);
        }
        let text = unwrapped(text);
        if is_missing(text) {
            return Self::Missing;
        }
        let beyond = |signs: &[&str], nudge: fn(f64) -> f64| {
            let limit = signs.iter().find_map(|sign| text.strip_prefix(sign))?;
            Some(Self::Censored(nudge(number(limit.trim(), mark)?)))
        };
        (number(text, mark).map(Self::Number))
            .or_else(|| beyond(&["<=", ">=", "≤", "≥"], |limit| limit))
            .or_else(|| beyond(&["<"], f64::next_down))
            .or_else(|| beyond(&[">"], f64::next_up))
            .unwrap_or(Self::Text)
    }

    /// Tries both decimal marks, for use before the column's mark is known.
    pub fn read_either(text: &str) -> Self {
        match Self::read(text, DecimalMark::Point) {
            Self::Text => Self::read(text, DecimalMark::Comma),
            cell => cell,
        }
    }

    pub fn value(self) -> Option<f64> {
        match self {
            Self::Number(value) | Self::Censored(value) => Some(value),
            Self::Missing | Self::Text => None,
        }
    }
}

pub fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

pub fn is_number(text: &str) -> bool {
    Cell::read_either(text).value().is_some()
}

pub fn is_missing(text: &str) -> bool {
    let text = text.trim();
    if text.bytes().next().is_none_or(|first| first.is_ascii_digit()) || text.len() > 16 {
        return text.is_empty();
    }
    // Spreadsheet errors differ by language but share one pattern: #DIV/0!, #WERT!, #¿NOMBRE?
    if text.starts_with('#') {
        return text.ends_with(['!', '?'])
            || ["#nv", "#n/a", "#n/d", "#n/b", "#nd", "#н/д"].contains(&&*text.to_lowercase());
    }
    const WORDS: [&str; 13] =
        ["na", "n/a", "nan", "-nan", "+nan", "null", "none", "<na>", "\\n", ".", "?", "nat", "missing"];
    WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Returns the value inside `tensor([0.93], device='cpu')`, `np.float64(0.3)`, `[0.93]` or Excel's `="0.93"`.
fn unwrapped(text: &str) -> &str {
    const CALLS: [&str; 6] = ["tensor(", "tf.Tensor(", "array(", "Array(", "Decimal(", "np."];
    let mut text = text.trim();
    if CALLS.iter().any(|call| text.starts_with(call))
        && let Some((_, arguments)) = text.strip_suffix(')').and_then(|call| call.split_once('('))
    {
        let is_list = arguments.starts_with('[');
        let end = if is_list { arguments.rfind(']').map(|at| at + 1) } else { arguments.find(',') };
        text = arguments[..end.unwrap_or(arguments.len())].trim_matches('\'');
    }
    while let Some(inner) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
        && !inner.contains([',', ' '])
    {
        text = inner;
    }
    text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

pub fn vector(text: &str) -> Option<Vec<&str>> {
    let inner = unwrapped(text).strip_prefix('[')?.strip_suffix(']')?;
    let entries: Vec<&str> = inner.split([',', ' ', '\n']).filter(|entry| !entry.is_empty()).collect();
    entries.iter().all(|entry| Cell::read_either(entry) != Cell::Text).then_some(entries)
}

/// East Asian keyboards type the full-width forms of letters and digits, which follow the order of ASCII.
pub fn narrowed(text: &str) -> Cow<'_, str> {
    let narrow = |wide: char| ('！'..='～').contains(&wide).then(|| (u32::from(wide) - 0xfee0) as u8);
    let has_wide = text.chars().any(|letter| narrow(letter).is_some());
    let letters = text.chars().map(|letter| narrow(letter).map_or(letter, char::from));
    if has_wide { letters.collect() } else { text.into() }
}

fn number(text: &str, mark: DecimalMark) -> Option<f64> {
    if (mark == DecimalMark::Point || !text.contains('.'))
        && let Some(value) = crate::text::decimal::parse(text)
    {
        return Some(value);
    }
    if let Cow::Owned(narrow) = narrowed(text) {
        return number(&narrow, mark);
    }
    let (text, percent) = text.strip_suffix('%').map_or((text, false), |rest| (rest.trim_end(), true));
    let (sign, text) = match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (-1.0, rest),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    if text == "∞" || text.eq_ignore_ascii_case("inf") {
        return Some(sign * f64::INFINITY);
    }
    if !text.starts_with(|first| is_digit(first) || first == '.' || first == ',') {
        return None;
    }
    let (digits, exponent) = match text.split_once(['e', 'E']) {
        Some((digits, exponent)) => (digits, exponent.replace('−', "-").parse::<i16>().ok()?),
        None => (text, 0),
    };
    let decimal = if mark == DecimalMark::Point { '.' } else { ',' };
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    // Changing the exponent makes 93% exactly equal to 0.93. Dividing by 100 could add a rounding error.
    let exponent = i32::from(exponent) - if percent { 2 } else { 0 };
    let plain = format!("{}.{fraction}e{exponent}", ungrouped(whole)?);
    crate::text::decimal::parse(plain).map(|value| sign * value)
}

/// Removes the thousands separators from `1,234,567` or `1 234`. Returns `None` if they are misplaced.
fn ungrouped(whole: &str) -> Option<String> {
    let groups: Vec<&str> = whole.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let (first, rest) = groups.split_first()?;
    let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
    (rest.is_empty() || leads && rest.iter().all(|group| group.len() == 3)).then(|| groups.concat())
}

/// Removes what tools add around a label: Weka's `2:no` becomes `no`, and `tensor(1)` becomes `1`.
pub fn label_name(text: &str) -> &str {
    let text = unwrapped(text);
    let text = text.strip_prefix("b'").and_then(|rest| rest.strip_suffix('\'')).unwrap_or(text);
    let is_index = |index: &str| index.parse::<u16>().is_ok_and(|index| index > 0);
    match text.split_once(':') {
        Some((index, name)) if is_index(index) && !name.is_empty() => name.trim(),
        _ => text,
    }
}

pub fn is_missing_label(text: &str) -> bool {
    Cell::read_either(label_name(text)) == Cell::Missing
}

/// Returns a key for comparing labels. It ignores letter case, outer spaces, a full stop and how a number is written.
pub fn label_key(text: &str) -> String {
    let name = label_name(text);
    // Class numbers never reach the thousands, so "1,000" means 1.
    match Cell::read(&name.replace(',', "."), DecimalMark::Point) {
        Cell::Number(value) => (value + 0.0).to_string(),
        _ => nfc(narrowed(name).trim_end_matches('.')).to_lowercase(),
    }
}
