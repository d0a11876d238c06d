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

/// Returns the range of each period that some ascending days cover. Only the first and the last can be partial.
pub fn coverage(days: &[f64], period: &str) -> Vec<[f64; 2]> {
    let periods = days.chunk_by(|&a, &b| start(a, period) == start(b, period)).count();
    let mut covered = vec![[0.0, 1.0]; periods];
    // A single date in each period only names that period.
    let [first, .., last] = *days else { return covered };
    if days.len() == periods {
        return covered;
    }
    // The dates may be those of working days, of one day in each week, or of one day in each month.
    let day_of_month = |day: f64| if date(day + 1.0).day() == 1 { 31 } else { date(day).day() };
    let is_monthly = days.iter().all(|&day| day_of_month(day) == day_of_month(first));
    let mut has_weekday = [last - first < 7.0; 7];
    days.iter().for_each(|&day| has_weekday[date(day).weekday() as usize] = true);
    let could_occur = |&day: &f64| match is_monthly {
        true => day_of_month(day) == day_of_month(first),
        false => has_weekday[date(day).weekday() as usize],
    };
    let share_before = |day: f64, end: f64| {
        let from = start(day, period);
        let all =
            (0..366).map(|later| from + f64::from(later)).take_while(|&other| start(other, period) == from);
        let possible = Vec::from_iter(all.filter(could_occur));
        possible.iter().filter(|&&other| other < end).count() as f64 / possible.len() as f64
    };
    covered[0][0] = share_before(first, first);
    covered[periods - 1][1] = share_before(last, last + 1.0);
    covered
}
