//! A column keeps every cell as a number, and says what those numbers mean.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use chrono::{DateTime, NaiveTime};

#[derive(Clone, PartialEq)]
pub struct Column {
    pub name: String,
    /// A missing cell is NaN.
    pub values: Rc<Vec<f64>>,
    pub meaning: Meaning,
}

#[derive(Clone, PartialEq)]
pub enum Meaning {
    Number,
    Float32,
    /// A value is an index into the words.
    Words(Rc<Vec<String>>),
    /// The same holds for levels, which are in order, lowest first.
    Levels(Rc<Vec<String>>),
    /// The words are the row names of a data frame.
    RowNames(Rc<Vec<String>>),
    /// A value counts the units since 1970, and the number is the seconds in one unit.
    Time(f64),
    /// A value counts this unit. It is written as text, so that it is not taken for a score.
    Duration(String),
}

impl Column {
    pub fn new(values: Vec<f64>, meaning: Meaning) -> Self {
        Self { name: String::new(), values: values.into(), meaning }
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn of_words(words: Vec<String>) -> Self {
        Self::new((0..words.len()).map(|index| index as f64).collect(), Meaning::Words(words.into()))
    }

    pub fn of_truths(values: Vec<f64>) -> Self {
        Self::new(values, Meaning::Words(vec!["false".into(), "true".into()].into()))
    }

    /// Integers that a double cannot hold become words, so that IDs stay exact.
    pub fn of_integers(integers: impl Iterator<Item = Option<i128>> + Clone) -> Self {
        if integers.clone().flatten().all(|integer| integer.abs() < 1 << 53) {
            let value = |integer: Option<i128>| integer.map_or(f64::NAN, |integer| integer as i64 as f64);
            return Self::new(integers.map(value).collect(), Meaning::Number);
        }
        let word = |integer: Option<i128>| integer.map(|known| known.to_string()).unwrap_or_default();
        Self::of_words(integers.map(word).collect())
    }

    /// Codes become their labels only if each has one of its own. A scale with a few labelled values stays numbers.
    pub fn of_codes(
        mut codes: Vec<f64>,
        mut labels: Vec<(f64, String)>,
        is_missing: impl Fn(f64) -> bool,
    ) -> Self {
        codes.iter_mut().filter(|code| is_missing(**code)).for_each(|code| *code = f64::NAN);
        labels.retain(|(code, label)| !(code.is_nan() || is_missing(*code) || label.trim().is_empty()));
        labels.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Adding zero makes one key of 0 and -0.
        let key = |code: f64| (code + 0.0).to_bits();
        let ranks: HashMap<u64, f64> =
            labels.iter().zip(0..).map(|((code, _), rank)| (key(*code), rank.into())).collect();
        let rank = |code: &f64| if code.is_nan() { Some(*code) } else { ranks.get(&key(*code)).copied() };
        let distinct: HashSet<String> = labels.iter().map(|(_, label)| label.trim().to_lowercase()).collect();
        let ranks = codes.iter().map(rank).collect::<Option<_>>().filter(|_| distinct.len() == labels.len());
        let Some(ranks) = ranks else { return Self::new(codes, Meaning::Number) };
        Self::new(ranks, Meaning::Levels(Rc::new(labels.into_iter().map(|(_, label)| label).collect())))
    }

    pub fn holds_numbers(&self) -> bool {
        matches!(self.meaning, Meaning::Number | Meaning::Float32)
    }

    pub fn all(&self, test: impl Fn(f64) -> bool) -> bool {
        self.values.iter().all(|&value| value.is_nan() || test(value))
    }

    pub fn is_whole(&self) -> bool {
        self.all(|value| value.fract() == 0.0)
    }

    pub fn is_binary(&self) -> bool {
        self.all(|value| value == 0.0 || value == 1.0)
    }

    /// Returns the number of classes, if the column repeats a few words or whole numbers, as labels do.
    pub fn classes(&self) -> Option<usize> {
        let (most, mut seen) = ((self.values.len() / 2).clamp(2, 1000), HashSet::new());
        for &value in self.values.iter().filter(|value| !value.is_nan()) {
            seen.insert(self.word(value).ok_or(value.to_bits()));
            if seen.len() > most || value.fract() != 0.0 {
                return None;
            }
        }
        Some(seen.len()).filter(|&classes| classes > 1)
    }

    fn word(&self, value: f64) -> Option<&str> {
        let (Meaning::Words(words) | Meaning::Levels(words) | Meaning::RowNames(words)) = &self.meaning
        else {
            return None;
        };
        Some(words.get(value as usize).map_or("", String::as_str))
    }

    /// Appends a cell in the form that src/input/parse/typed.rs reads. A row past the end is empty.
    pub fn write(&self, row: usize, numbers: &mut Vec<f64>, texts: &mut String) {
        let value = self.values.get(row).copied().unwrap_or(f64::NAN);
        match &self.meaning {
            _ if value.is_nan() => {}
            Meaning::Number | Meaning::Float32 => return numbers.push(value),
            Meaning::Time(unit) => texts.push_str(&time_text(value * unit)),
            Meaning::Duration(unit) => texts.push_str(&format!("{value} {unit}")),
            _ => texts.extend(printable(self.word(value).unwrap_or_default())),
        }
        numbers.push(f64::NAN);
        texts.push('\0');
    }
}

/// Texts become their labels under the same rule as codes.
pub fn labelled_texts(
    mut texts: Vec<String>,
    labels: &HashMap<String, String>,
    missing: &[String],
) -> Vec<String> {
    texts.iter_mut().filter(|text| missing.contains(text)).for_each(String::clear);
    let are_distinct = labels.values().collect::<HashSet<_>>().len() == labels.len();
    if are_distinct && texts.iter().all(|text| text.is_empty() || labels.contains_key(text)) {
        texts.iter_mut().filter(|text| !text.is_empty()).for_each(|text| *text = labels[text].clone());
    }
    texts
}

pub fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|letter| if letter.is_control() { ' ' } else { letter })
}

fn time_text(seconds: f64) -> String {
    match DateTime::from_timestamp_millis((1e3 * seconds).round() as i64).map(|time| time.naive_utc()) {
        Some(time) if time.time() == NaiveTime::MIN => time.date().to_string(),
        Some(time) => time.to_string(),
        None => String::new(),
    }
}
