//! A partition divides rows into groups: by a column's values, by ranges of numbers, or by periods of dates.

use std::rc::Rc;

use foldhash::HashMap;

use super::values::{Kind, Values, calendar_place};
use crate::input::cell::Cell;
use crate::input::dates::{self, PERIODS};
use crate::input::prelude::*;
use crate::input::scale::are_whole;
use crate::stats::blocks::in_blocks;
use crate::stats::order::key_of;
use crate::text::numbers::{plain, significant};
use crate::text::words::shortened;

/// A row that is left out is in no group.
pub const NO_GROUP: u32 = u32::MAX;
/// More whole numbers, or days, than this are cut into ranges or periods.
const MOST_UNCUT: usize = 31;
/// Among more days than this, a partial period makes no difference.
const MOST_DAYS: usize = 20_000;
const TIME_WORDS: &str = "year quarter month week day hour date period";
const CODE_WORDS: &str =
    "code zip postcode site centre center hospital store shop customer user group cluster segment region";

#[derive(Clone)]
pub struct Partition {
    /// The names are in order. The last may be `None`, for the rows with no value.
    pub names: Rc<[Option<String>]>,
    pub of_case: Vec<u32>,
    pub is_time: bool,
    /// Dates cover this range of each period, which runs from 0 to 1. Other values have no list.
    pub covered: Rc<[[f64; 2]]>,
}

/// These are the rows that a partition is made for.
pub struct Rows<'a> {
    /// A row stands for this many cases, which is zero if it is left out.
    pub cases: &'a [f64],
    pub most_groups: usize,
    /// The noun names a group in the refusal.
    pub noun: &'static str,
}

impl Rows<'_> {
    /// Returns the distinct values in order, with any NaN last, and each row's place among them. It fails if there
    /// are more than `most`.
    fn numbered(&self, value: impl Fn(usize) -> f64, most: usize) -> Option<(Vec<f64>, Vec<u32>)> {
        let (mut numbers, mut found, mut of_row) = (HashMap::default(), Vec::new(), Vec::new());
        let key = |value: f64| if value.is_nan() { u64::MAX } else { key_of(value, true) };
        in_blocks(self.cases.len(), true, |may_fit, block| {
            let number = |row: usize| {
                let Some(value) = (self.cases[row] > 0.0).then(|| value(row)) else { return NO_GROUP };
                numbers.get(&key(value)).copied().unwrap_or_else(|| {
                    found.push(value);
                    *numbers.entry(key(value)).or_insert(found.len() as u32 - 1)
                })
            };
            if may_fit {
                of_row.extend(block.map(number));
            }
            found.len() <= most
        })
        .then_some(())?;
        let mut sorted = found.clone();
        sorted.sort_by_key(|&value| key(value));
        let place = |&value: &f64| sorted.partition_point(|&other| key(other) < key(value)) as u32;
        let places = Vec::from_iter(found.iter().map(place));
        of_row
            .iter_mut()
            .for_each(|number| *number = places.get(*number as usize).copied().unwrap_or(NO_GROUP));
        Some((sorted, of_row))
    }

    fn distinct(&self, value: impl Fn(usize) -> f64, most: usize) -> Option<Vec<f64>> {
        self.numbered(value, most).map(|(distinct, _)| distinct)
    }

    fn partition(&self, value: impl Fn(usize) -> f64, name: impl Fn(f64) -> String) -> Result<Partition> {
        let (distinct, of_case) = self.numbered(value, self.most_groups).ok_or_else(|| {
            let most = counted(self.most_groups, self.noun);
            let advice =
                "Choose a column with fewer values, cut it into ranges or periods, or filter the rows.";
            InputError::new(format!("There are more than {most}, which is the limit.")).advice(advice)
        })?;
        let names = distinct.iter().map(|&value| (!value.is_nan()).then(|| name(value))).collect();
        Ok(Partition { names, of_case, is_time: false, covered: [].into() })
    }

    /// `cut` is empty for the usual cut. It may also be `each`, a period's name, or numbers between commas.
    pub fn divide(&self, column: &str, values: &Values, cut: &str) -> Result<Partition> {
        let (value, name) = (|row: usize| values.of_row[row], Name::of(column));
        let mut is_time = name.has_word(TIME_WORDS);
        let wrong_cut = |advice: &str| {
            InputError::new(format!("This column cannot be cut by {}.", quoted(cut))).advice(advice)
        };
        let partition = match &values.kind {
            Kind::Text(_) if !["", "each"].contains(&cut) => {
                Err(wrong_cut("Only numbers and dates can be cut."))
            }
            Kind::Text(texts) => {
                is_time &=
                    texts.iter().all(|text| calendar_place(text).is_some() || text.starts_with(is_digit));
                self.partition(value, |at| shortened(&texts[at as usize], 200))
            }
            Kind::Date(_) => {
                let fits = |period| self.distinct(|row| start_of(value(row), period), MOST_UNCUT).is_some();
                let period = match cut {
                    "" => PERIODS.into_iter().find(|&period| fits(period)).unwrap_or("year"),
                    "each" => "day",
                    _ if PERIODS.contains(&cut) => cut,
                    _ => return Err(wrong_cut("Cut dates by day, week, month, quarter or year.")),
                };
                is_time = true;
                let mut days = self.distinct(value, MOST_DAYS).unwrap_or_default();
                days.retain(|day| !day.is_nan());
                let partition =
                    self.partition(|row| start_of(value(row), period), |day| dates::name(day, period))?;
                Ok(Partition { covered: dates::coverage(&days, period).into(), ..partition })
            }
            Kind::Number(_) => {
                let is_whole = are_whole(&values.of_row);
                let is_code = is_whole && (is_time || names_codes(&name));
                let has_many_values =
                    || self.distinct(value, if is_whole { MOST_UNCUT } else { 12 }).is_none();
                let cuts = match cut {
                    "" if !is_code && has_many_values() => Some(self.quartiles(values)),
                    "" | "each" => Some(Vec::new()),
                    _ => cut.split(',').map(|text| Cell::read_either(text).value()).collect(),
                };
                let cuts =
                    cuts.ok_or_else(|| wrong_cut("Cut numbers at a list of values, such as 40,65."))?;
                if cuts.is_empty() { self.partition(value, plain) } else { self.ranges(values, cuts) }
            }
        };
        Ok(Partition { is_time, ..partition? })
    }

    fn ranges(&self, values: &Values, mut cuts: Vec<f64>) -> Result<Partition> {
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        let range_of = |value: f64| {
            if value.is_nan() { value } else { cuts.partition_point(|&cut| cut <= value) as f64 }
        };
        self.partition(|row| range_of(values.of_row[row]), |at| range_name(&cuts, at as usize))
    }

    /// The quartiles are rounded to two digits of their distance, so that the ranges have short names.
    fn quartiles(&self, values: &Values) -> Vec<f64> {
        let rows = values.of_row.iter().copied().zip(self.cases.iter().copied());
        let mut sorted = Vec::from_iter(rows.filter(|&(value, cases)| value.is_finite() && cases > 0.0));
        sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let total = sorted.iter_mut().fold(0.0, |sum, (_, cases)| {
            *cases += sum;
            *cases
        });
        let quantile = |share: f64| sorted.get(sorted.partition_point(|&(_, cases)| cases <= share * total));
        let cuts =
            Vec::from_iter([0.25, 0.5, 0.75].into_iter().filter_map(quantile).map(|&(value, _)| value));
        let distance = cuts.last().unwrap_or(&0.0) - cuts.first().unwrap_or(&0.0);
        let unit = 10f64.powf(distance.log10().floor() - 1.0);
        let rounded = |cut: f64| if unit > 0.0 { significant((cut / unit).round() * unit, 12) } else { cut };
        cuts.into_iter().map(rounded).collect()
    }

    /// Crosses the partitions of several columns, each of which comes with its column's name.
    pub fn cross(&self, parts: Vec<(String, Partition)>) -> Result<Option<Partition>> {
        let cross = |(a_column, a): (String, Partition), (b_column, b): (String, Partition)| {
            let width = b.names.len();
            let name = |both: f64| {
                let a_name = a.names[both as usize / width].clone().unwrap_or(format!("no {a_column}"));
                let b_name = b.names[both as usize % width].clone().unwrap_or(format!("no {b_column}"));
                format!("{a_name}, {b_name}")
            };
            let both = |row: usize| f64::from(a.of_case[row]) * width as f64 + f64::from(b.of_case[row]);
            self.partition(both, name).map(|crossed| (String::new(), crossed))
        };
        let mut parts = parts.into_iter();
        parts.next().map(|first| Ok(parts.try_fold(first, cross)?.1)).transpose()
    }
}

/// Tells whether the whole numbers in such a column are codes, which have no order.
pub fn names_codes(name: &Name) -> bool {
    name.is_id() || name.has_word(CODE_WORDS)
}

fn start_of(day: f64, period: &str) -> f64 {
    if day.is_nan() { day } else { dates::start(day, period) }
}

fn range_name(cuts: &[f64], range: usize) -> String {
    match (range.checked_sub(1).map(|at| plain(cuts[at])), cuts.get(range).copied().map(plain)) {
        (Some(from), Some(to)) => format!("{from} to <{to}"),
        (Some(from), None) => format!("≥{from}"),
        (None, to) => format!("<{}", to.unwrap_or_default()),
    }
}
