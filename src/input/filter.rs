//! A filter is a condition on one column, such as `region=south|east` or `amount>=15`.

use serde::{Deserialize, Serialize};

use crate::text::words::shortened;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Filter {
    pub column: String,
    pub operator: Operator,
    /// A bar separates several values for `=` and `!=`, unless a backslash comes before it.
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Operator {
    Is,
    IsNot,
    AtMost,
    AtLeast,
    Below,
    Above,
}

/// Each operator has its typed and its printed sign. A sign comes before any shorter one that it starts with.
pub const OPERATORS: [(Operator, &str, &str); 6] = [
    (Operator::Is, "=", "="),
    (Operator::IsNot, "!=", "≠"),
    (Operator::AtMost, "<=", "≤"),
    (Operator::AtLeast, ">=", "≥"),
    (Operator::Below, "<", "<"),
    (Operator::Above, ">", ">"),
];

impl Operator {
    pub fn is_equality(self) -> bool {
        matches!(self, Self::Is | Self::IsNot)
    }

    /// A missing number (NaN) passes only `!=`.
    pub fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Is => left == right,
            Self::IsNot => left != right,
            Self::AtMost => left <= right,
            Self::AtLeast => left >= right,
            Self::Below => left < right,
            Self::Above => left > right,
        }
    }
}

impl Filter {
    pub fn parse(text: &str) -> Option<Self> {
        let places =
            OPERATORS.iter().filter_map(|&(operator, sign, _)| Some((text.find(sign)?, operator, sign)));
        let (at, operator, sign) = places.min_by_key(|place| place.0)?;
        let (column, value) = (text[..at].trim(), &text[at + sign.len()..]);
        // Programmers write == for "is".
        let value = value.strip_prefix('=').filter(|_| operator == Operator::Is).unwrap_or(value).trim();
        (!column.is_empty()).then(|| Self { column: column.into(), operator, value: value.into() })
    }

    pub fn typed(&self) -> String {
        format!("{}{}{}", self.column, OPERATORS[self.operator as usize].1, self.value)
    }

    /// Keeps the rows that have any of these values.
    pub fn among<'a>(column: &str, values: impl IntoIterator<Item = &'a String>) -> Self {
        let value = Vec::from_iter(values.into_iter().map(|value| value.replace('|', "\\|"))).join("|");
        Self { column: column.into(), operator: Operator::Is, value }
    }

    pub fn values(&self) -> Vec<String> {
        let mut values: Vec<String> = Vec::new();
        for piece in self.value.split('|') {
            match values.last_mut().filter(|last| last.ends_with('\\')) {
                Some(last) => last.replace_range(last.len() - 1.., &format!("|{piece}")),
                None => values.push(piece.into()),
            }
        }
        values.iter().map(|value| value.trim().into()).collect()
    }

    /// Tells whether this filter keeps only values of its column that the other one does not name.
    pub fn excludes(&self, other: &Self) -> bool {
        let is_own = |value: &String| self.values().iter().any(|own| own.eq_ignore_ascii_case(value));
        [self.operator, other.operator] == [Operator::Is; 2] && !other.values().iter().any(is_own)
    }

    /// Returns a text such as "region = south or east".
    pub fn text(&self) -> String {
        let values =
            self.values().into_iter().map(|value| if value.is_empty() { "empty".into() } else { value });
        let conjunction = if self.operator == Operator::IsNot { " nor " } else { " or " };
        let values = shortened(&Vec::from_iter(values).join(conjunction), 80);
        format!("{} {} {values}", shortened(&self.column, 40), OPERATORS[self.operator as usize].2)
    }
}
