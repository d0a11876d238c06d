//! A partition divides rows into groups: by a column's values, by ranges of numbers, or by periods of dates.

use std::rc::Rc;

use super::values::{Kind, Values, calendar_place};
use crate::input::cell::Cell;
use crate::input::dates::{self, PERIODS};
use crate::input::error::InputError;
use crate::input::names::Name;
use crate::stats::order::key_of;
use crate::text::numbers::{plain, significant};
use crate::text::words::{counted, quoted, shortened};

/// A row that is left out is in no group.
pub const NO_GROUP: u32 = u32::MAX;
/// More whole numbers, or days, than this are cut into ranges or periods.
const MOST_UNCUT: usize = 31;
const TIME_WORDS: &str = "year quarter month week day hour date period";
const CODE_WORDS: &str =
    "code zip postcode site centre center hospital store shop customer user group cluster segment region";

#[derive(Clone)]
pub struct Partition {
    /// The names are in order. The last may be `None`, for the rows with no value.
    pub names: Rc<[Option<String>]>,
    pub of_case: Vec<u32>,
    pub is_time: bool,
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
    /// Returns the distinct values in order, with any NaN last, or `None` if there are more than `most`.
    fn distinct(&self, value: impl Fn(usize) -> f64, most: usize) -> Option<Vec<f64>> {
        let mut found = Vec::new();
        for value in (0..self.cases.len()).filter(|&row| self.cases[row] > 0.0).map(value) {
            if let Err(at) = place(&found, value) {
                (found.len() < most).then(|| found.insert(at, value))?;
            }
        }
        Some(found)
    }

    fn partition(
        &self,
        value: impl Fn(usize) -> f64,
        name: impl Fn(f64) -> Option<String>,
    ) -> Result<Partition, InputError> {
        let distinct = self.distinct(&value, self.most_groups).ok_or_else(|| {
            InputError::new(format!(
                "There are more than {}, which is the limit.",
                counted(self.most_groups, self.noun)
            ))
            .advice("Choose a column with fewer values, cut it into ranges or periods, or filter the rows.")
        })?;
        let group = |row| {
            place(&distinct, value(row))
                .ok()
                .filter(|_| self.cases[row] > 0.0)
                .map_or(NO_GROUP, |at| at as u32)
        };
        let names = distinct.iter().map(|&value| if value.is_nan() { None } else { name(value) }).collect();
        Ok(Partition { names, of_case: (0..self.cases.len()).map(group).collect(), is_time: false })
    }

    /// `cut` is empty for the usual cut. It may also be `each`, a period's name, or numbers between commas.
    pub fn divide(&self, column: &str, values: &Values, cut: &str) -> Result<Partition, InputError> {
        let (value, name) = (|row: usize| values.of_row[row], Name::of(column));
        let is_named_time = name.has_word(TIME_WORDS);
        let wrong_cut = |wanted: &str| {
            InputError::new(format!("This column cannot be cut by {}.", quoted(cut))).advice(wanted)
        };
        let (partition, is_time) = match &values.kind {
            Kind::Text(_) if !["", "each"].contains(&cut) => {
                return Err(wrong_cut("Only numbers and dates can be cut."));
            }
            Kind::Text(texts) => {
                let is_dated = |it: &String| {
                    calendar_place(it).is_some() || it.starts_with(|c: char| c.is_ascii_digit())
                };
                (
                    self.partition(value, |at| Some(shortened(&texts[at as usize], 200))),
                    is_named_time && texts.iter().all(is_dated),
                )
            }
            Kind::Date(_) => {
                let fits =
                    |&period: &&str| self.distinct(|row| start_of(value(row), period), MOST_UNCUT).is_some();
                let period = match cut {
                    "" => PERIODS.into_iter().find(fits).unwrap_or("year"),
                    "each" => "day",
                    _ => PERIODS
                        .into_iter()
                        .find(|&it| it == cut)
                        .ok_or_else(|| wrong_cut("Cut dates by day, week, month, quarter or year."))?,
                };
                (
                    self.partition(|row| start_of(value(row), period), |day| Some(dates::name(day, period))),
                    true,
                )
            }
            Kind::Number(_) => {
                let is_whole = values.of_row.iter().all(|it| it.fract() == 0.0 || it.is_nan());
                let is_code = is_whole && (is_named_time || name.is_id() || name.has_word(CODE_WORDS));
                let mut cuts = match cut {
                    "" if !is_code
                        && self.distinct(value, if is_whole { MOST_UNCUT } else { 12 }).is_none() =>
                    {
                        self.quartiles(values)
                    }
                    "" | "each" => Vec::new(),
                    _ => {
                        let cuts =
                            cut.split(',').map(|it| Cell::read_either(it).value()).collect::<Option<_>>();
                        cuts.ok_or_else(|| wrong_cut("Cut numbers at a list of values, such as 40,65."))?
                    }
                };
                cuts.sort_by(f64::total_cmp);
                cuts.dedup();
                let range_of = |value: f64| {
                    if value.is_nan() { value } else { cuts.partition_point(|&cut| cut <= value) as f64 }
                };
                let partition = match cuts.is_empty() {
                    true => self.partition(value, |it| Some(plain(it))),
                    false => {
                        self.partition(|row| range_of(value(row)), |at| Some(range_name(&cuts, at as usize)))
                    }
                };
                (partition, is_named_time)
            }
        };
        Ok(Partition { is_time, ..partition? })
    }

    /// The quartiles are rounded to two digits of their distance, so that the ranges have short names.
    fn quartiles(&self, values: &Values) -> Vec<f64> {
        let mut sorted = Vec::from_iter(
            values
                .of_row
                .iter()
                .zip(self.cases)
                .map(|(&it, &cases)| (it, cases))
                .filter(|it| it.0.is_finite() && it.1 > 0.0),
        );
        sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let total = sorted.iter_mut().fold(0.0, |sum, it| {
            it.1 += sum;
            it.1
        });
        let quantile =
            |share: f64| sorted.get(sorted.partition_point(|it| it.1 <= share * total)).map(|it| it.0);
        let cuts = Vec::from_iter([0.25, 0.5, 0.75].into_iter().filter_map(quantile));
        let unit =
            10f64.powf((cuts.last().unwrap_or(&0.0) - cuts.first().unwrap_or(&0.0)).log10().floor() - 1.0);
        cuts.into_iter()
            .map(|cut| if unit > 0.0 { significant((cut / unit).round() * unit, 12) } else { cut })
            .collect()
    }

    /// Crosses the partitions of several columns, each of which comes with its column's name.
    pub fn cross(&self, mut parts: Vec<(String, Partition)>) -> Result<Option<Partition>, InputError> {
        if parts.len() < 2 {
            return Ok(parts.pop().map(|it| it.1));
        }
        let named = parts.into_iter().map(|(column, part)| {
            let names = part.names.iter().map(|it| Some(it.clone().unwrap_or(format!("no {column}"))));
            Ok(Partition { names: names.collect(), ..part })
        });
        let cross = |a: Result<Partition, InputError>, b: Result<Partition, InputError>| {
            let (a, b) = (a?, b?);
            let width = b.names.len();
            let name = |both: f64| {
                Some(format!(
                    "{}, {}",
                    a.names[both as usize / width].as_ref()?,
                    b.names[both as usize % width].as_ref()?
                ))
            };
            self.partition(|row| f64::from(a.of_case[row]) * width as f64 + f64::from(b.of_case[row]), name)
        };
        named.reduce(cross).transpose()
    }
}

fn place(sorted: &[f64], value: f64) -> Result<usize, usize> {
    let key = |value: f64| if value.is_nan() { u64::MAX } else { key_of(value, true) };
    sorted.binary_search_by_key(&key(value), |&it| key(it))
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
