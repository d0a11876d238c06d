//! This module reads dates as numbers of days, and gathers them into periods. A time of day is ignored.

use chrono::{Datelike, NaiveDate};

/// The first format is ISO 8601's. A year of two digits is tried only where four do not fit.
const FORMATS: [&str; 16] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d-%m-%Y",
    "%m-%d-%Y",
    "%d-%B-%Y",
    "%d %B %Y",
    "%d%B%Y",
    "%B %d, %Y",
    "%d.%m.%y",
    "%d/%m/%y",
    "%m/%d/%y",
    "%d-%B-%y",
];
pub const ISO: &str = FORMATS[0];
pub const PERIODS: [&str; 5] = ["day", "week", "month", "quarter", "year"];

/// Returns the day's number, and whether a time of day follows it.
pub fn read(text: &str, format: &str) -> Option<(f64, bool)> {
    let (date, rest) = NaiveDate::parse_and_remainder(text, format).ok()?;
    let has_time = rest.starts_with([' ', 'T', ',']) && rest.contains(':');
    (date.year() >= 1000 && (rest.is_empty() || has_time)).then(|| (date.num_days_from_ce().into(), has_time))
}

/// Returns each format that reads all the texts, with the days that it gives. A missing text gives NaN.
pub fn readings(texts: &[String], is_missing: impl Fn(&str) -> bool) -> Vec<(&'static str, Vec<f64>)> {
    let reading = |format| {
        let day = |text: &String| if is_missing(text) { Some(f64::NAN) } else { Some(read(text, format)?.0) };
        Some((format, texts.iter().map(day).collect::<Option<_>>()?))
    };
    FORMATS.into_iter().filter_map(reading).collect()
}

fn date(day: f64) -> NaiveDate {
    NaiveDate::from_num_days_from_ce_opt(day as i32).unwrap_or_default()
}

/// Returns the first day of the period that holds a day. A week starts on Monday.
pub fn start(day: f64, period: &str) -> f64 {
    let date = date(day);
    let of_month = |month0| {
        NaiveDate::from_ymd_opt(date.year(), month0 + 1, 1).unwrap_or(date).num_days_from_ce().into()
    };
    match period {
        "week" => day - f64::from(date.weekday().num_days_from_monday()),
        "month" => of_month(date.month0()),
        "quarter" => of_month(date.month0() / 3 * 3),
        "year" => of_month(0),
        _ => day,
    }
}

pub fn name(day: f64, period: &str) -> String {
    let date = date(day);
    match period {
        "week" => format!("{}-W{:02}", date.iso_week().year(), date.iso_week().week()),
        "month" => format!("{}-{:02}", date.year(), date.month()),
        "quarter" => format!("{}-Q{}", date.year(), date.quarter()),
        "year" => date.year().to_string(),
        _ => date.to_string(),
    }
}
