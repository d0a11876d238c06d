//! An array inside a JSON row is a vector of numbers, or a list of records that each hold a class and its score.

use super::json_tokens::Token;
use crate::input::cell::is_number;
use crate::input::names::Name;
use crate::input::unicode::text_of;

#[derive(Default)]
pub struct RowArray {
    /// This many brackets are open around the array.
    pub depth: usize,
    /// Each value comes with its key, which is empty outside an object.
    values: Vec<(String, Vec<u8>)>,
    key: String,
}

impl RowArray {
    pub fn new(depth: usize) -> Self {
        Self { depth, ..Self::default() }
    }

    pub fn take(&mut self, token: Token, text: &[u8]) {
        match token {
            Token::Key => self.key = text_of(text).into(),
            Token::Scalar => self.values.push((std::mem::take(&mut self.key), text.into())),
            _ => {}
        }
    }

    /// Returns the cells, each with the ending of its column's name.
    pub fn cells(self) -> Vec<(String, Vec<u8>)> {
        if self.values.iter().any(|(key, _)| !key.is_empty()) {
            let scores = self.values.chunks(2).map(class_and_score).collect::<Option<_>>();
            return scores.unwrap_or_else(|| vec![(String::new(), "[…]".into())]);
        }
        // An evaluation log may follow each log-likelihood with a flag.
        let is_flag =
            |value: &[u8]| value.eq_ignore_ascii_case(b"true") || value.eq_ignore_ascii_case(b"false");
        let is_flagged = |pair: &[(_, Vec<u8>)]| matches!(pair, [(_, number), (_, flag)] if is_flag(flag) && !is_flag(number));
        let values = self.values.iter().step_by(if self.values.chunks(2).all(is_flagged) { 2 } else { 1 });
        let entries =
            Vec::from_iter(values.map(|(_, value)| if value.is_empty() { &b"null"[..] } else { value }));
        vec![(String::new(), [&b"["[..], &entries.join(&b','), b"]"].concat())]
    }
}

/// Reads a record such as `{"label": "spam", "score": 0.9}`. Libraries sort these by score, so their place says nothing.
fn class_and_score(record: &[(String, Vec<u8>)]) -> Option<(String, Vec<u8>)> {
    let [a, b] = record else { return None };
    let is_score = |(key, value): &(String, Vec<u8>)| Name::of(key).is_score() && is_number(&text_of(value));
    let (class, score) =
        [(a, b), (b, a)].into_iter().find(|&(class, score)| is_score(score) && !is_score(class))?;
    Name::of(&class.0)
        .has_word("label class name category")
        .then(|| (format!("[{}]", text_of(&class.1)), score.1.clone()))
}
