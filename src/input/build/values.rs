//! This module reads any column as numbers that keep its order, so that filters and groups treat all columns alike.

use std::rc::Rc;

use chrono::{Month, Weekday};

use super::numeric::decimal_mark;
use crate::input::cell::{self, Cell, DecimalMark};
use crate::input::dates;
use crate::input::prelude::*;
use crate::input::profile::is_mostly;
use crate::input::unicode::nfc;
use crate::stats::blocks::collected;

pub enum Kind {
    Number(DecimalMark),
    /// A value is a day's number. The column is written in this format.
    Date(&'static str),
    /// A value is a place in this sorted list, which keeps each text's first spelling.
    Text(Vec<String>),
}

pub struct Values {
    pub kind: Kind,
    /// A missing value is NaN.
    pub of_row: Rc<Vec<f64>>,
}

/// "None" is often a real category, as in a column of treatments.
pub fn is_missing(text: &str) -> bool {
    cell::is_missing(text) && !text.eq_ignore_ascii_case("none")
}

impl Values {
    pub fn of(table: &Table, at: usize, choices: &Choices) -> Result<Self> {
        let column = &table.columns[at];
        // A code such as 007 would lose its zeros as a number.
        let is_code = |text: &str| text.len() > 2 && text.starts_with('0') && text.chars().all(is_digit);
        // A level such as 3a is not a stray word, and must keep its own group.
        let is_level = |text: &str| is_code(text) || text.contains(is_digit) && !is_number(text);
        if column.holds_plain_numbers()
            || is_mostly(column, is_number) && !column.stored_texts().any(is_level)
        {
            let mark = decimal_mark(table, column, choices)?;
            return Ok(Self { kind: Kind::Number(mark), of_row: column.numbers(mark).values });
        }
        let distinct = column.distinct();
        let may_be_dates = is_mostly(column, |text| text.contains(is_digit));
        let is_no_date = |text: &str| cell::is_missing(text) || may_be_dates && !text.contains(is_digit);
        let mut readings = dates::readings(&distinct.texts, is_no_date).into_iter();
        let (kind, of_code) = match readings.next() {
            Some((format, days)) => {
                let differs =
                    |other: Vec<f64>| (0..days.len()).find(|&at| (days[at] - other[at]).abs() > 0.0);
                if let Some(at) = readings.find_map(|(_, other)| differs(other)) {
                    let example = quoted(&distinct.texts[at]);
                    let message = format!("Dates such as {example} could have the day or the month first.");
                    let error = InputError::new(message).advice("Write them as YYYY-MM-DD.");
                    return Err(error.in_column(&column.name).within(&table.name));
                }
                (Kind::Date(format), days)
            }
            None => ranked(&distinct.texts),
        };
        Ok(Self { kind, of_row: collected(table.rows, |row| of_code[distinct.code(row)]).into() })
    }

    /// Returns the value that a typed text stands for.
    pub fn find(&self, text: &str) -> Option<f64> {
        match &self.kind {
            Kind::Number(mark) => {
                let with_point = Cell::read(text, DecimalMark::Point).value().filter(|_| !text.contains(','));
                with_point.or(Cell::read(text, *mark).value()).or(Cell::read_either(text).value())
            }
            Kind::Date(format) => {
                let (day, has_time) = dates::read(text, dates::ISO).or(dates::read(text, format))?;
                (!has_time).then_some(day)
            }
            Kind::Text(texts) => {
                let wanted = nfc(text).to_lowercase();
                texts.iter().position(|text| text.to_lowercase() == wanted).map(|at| at as f64)
            }
        }
    }
}

/// Returns the place of a month in the year, or of a day in the week.
pub fn calendar_place(text: &str) -> Option<u32> {
    let weekday = || text.parse::<Weekday>().ok().map(|day| day.number_from_monday());
    text.parse::<Month>().ok().map(|month| month.number_from_month()).or_else(weekday)
}

/// Sorts the texts and merges those that differ only in letter case. Among words, "NA" may be a name.
fn ranked(texts: &[String]) -> (Kind, Vec<f64>) {
    let present = || texts.iter().enumerate().filter(|(_, text)| !text.is_empty());
    let is_calendar = present().all(|(_, text)| calendar_place(text).is_some());
    let key = |text: &str| {
        if is_calendar { (calendar_place(text), String::new()) } else { (None, text.to_lowercase()) }
    };
    let mut keyed = Vec::from_iter(present().map(|(code, text)| (key(text), code)));
    keyed.sort_unstable();
    let (mut names, mut of_code) = (Vec::new(), vec![f64::NAN; texts.len()]);
    for same in keyed.chunk_by(|a, b| a.0 == b.0) {
        same.iter().for_each(|&(_, code)| of_code[code] = names.len() as f64);
        names.push(texts[same[0].1].clone());
    }
    (Kind::Text(names), of_code)
}
