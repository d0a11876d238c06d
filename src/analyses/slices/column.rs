//! A column is cut into bins: its most common values, or ranges between its deciles. A condition is a set of bins.

use std::borrow::Cow;

use serde_json::Value as Json;

use crate::analyses::prelude::*;
use crate::analyses::verdict::sample::Source;
use crate::input::build::partition::names_codes;
use crate::input::build::values::{Kind, Values};
use crate::input::column::Column as Cells;
use crate::input::dates;
use crate::input::filter::{Filter, Operator};
use crate::input::names::Name;
use crate::input::scale::are_whole;
use crate::stats::order::{self, key_of, score_of};
use crate::stats::sample::picked;
use crate::text::numbers::significant;
use crate::text::words::{listed_with, shortened};

/// A set of bins travels as the bits of a float, which holds 53 of them. The last two bins are for no value and the rest.
pub const MOST_VALUES: usize = 50;
/// A column of numbers with at most so many values has a bin for each.
const MOST_UNCUT: usize = 12;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Shape {
    /// So many bins hold values. The next one is for no value, and the one after that is in no condition.
    pub bins: usize,
    pub is_ordered: bool,
}

pub struct Column<'a> {
    pub name: &'a str,
    values: Values,
    /// Each case has this row of the column's table, if that is a table of labels joined to the scores.
    label_rows: Option<&'a [Option<u32>]>,
    source: &'a Source<'a>,
}

pub struct Bins {
    pub shape: Shape,
    /// Each bin has its value, or the start of its range.
    starts: Vec<f64>,
    are_ranges: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Condition {
    column: String,
    /// An empty text stands for no value. A range has no values, but one or two ends, of which the second is excluded.
    values: Vec<String>,
    ends: [Option<String>; 2],
}

/// Lists the descriptive columns of the table of scores and of a joined table of labels, each as (table, column).
pub fn places(source: &Source, compared: &[usize]) -> Vec<(usize, usize)> {
    let (rows, model) = (source.rows, source.anchor());
    let (dataset, mut places) = (&rows.dataset, Vec::<(usize, usize)>::new());
    let cells = |(table, column): (usize, usize)| -> &Cells { &rows.tables[table].columns[column] };
    for table in [model.table, model.cases.origin] {
        for place in dataset.descriptive.get(table).into_iter().flatten().map(|&column| (table, column)) {
            // An age may be read as a model too, and still describes the cases of a plainer model.
            let is_model = compared.iter().map(|&model| &dataset.models[model]).any(|other| {
                (other.table, other.column) == place
                    && source.models.iter().any(|&own| dataset.models[own].kind <= other.kind)
            });
            let is_known = places.iter().any(|&known| cells(known).name == cells(place).name);
            places.extend((!is_model && !is_known && cells(place).unread_head().is_none()).then_some(place));
        }
    }
    places
}

impl<'a> Column<'a> {
    /// Returns `None` for a column that no filter could use either, such as one of ambiguous dates.
    pub fn new(source: &'a Source, (table, column): (usize, usize)) -> Option<Self> {
        let (own, model) = (&source.rows.tables[table], source.anchor());
        let values = Values::of(own, column, &source.rows.dataset.choices).ok()?;
        let label_rows = model.cases.label_rows.as_deref().filter(|_| table != model.table);
        Some(Self { name: &own.columns[column].name, values, label_rows, source })
    }

    /// Returns the value of every case.
    fn of_cases(&self) -> Cow<'_, [f64]> {
        let values = self.values.of_row.as_slice();
        match (self.label_rows, &self.source.anchor().cases.rows) {
            (Some(rows), _) => {
                rows.iter().map(|row| row.map_or(f64::NAN, |row| values[row as usize])).collect()
            }
            (None, Some(rows)) => picked(values, rows).into(),
            (None, None) => values.into(),
        }
    }

    /// Returns the sorted keys of these cases' values. Words are counted, which is faster than a sort.
    #[inline(never)]
    fn sorted(&self, cases: &[u32]) -> Vec<u64> {
        let all = self.of_cases();
        let values = cases.iter().map(|&case| all[case as usize]).filter(|value| !value.is_nan());
        let Kind::Text(texts) = &self.values.kind else {
            let keys = Vec::from_iter(values.map(|value| key_of(value, true)));
            return order::sorted(&keys);
        };
        let (mut sizes, mut keys) = (vec![0; texts.len()], Vec::with_capacity(cases.len()));
        values.for_each(|value| sizes[value as usize] += 1);
        sizes
            .iter()
            .enumerate()
            .for_each(|(at, size)| keys.resize(keys.len() + size, key_of(at as f64, true)));
        keys
    }

    #[inline(never)]
    pub fn bins(&self, cases: &[u32]) -> Bins {
        let sorted = self.sorted(cases);
        let runs = || sorted.chunk_by(u64::eq).map(|run| (score_of(run[0], true), run.len()));
        let is_ordered = match self.values.kind {
            Kind::Text(_) => false,
            Kind::Number(_) => !(names_codes(&Name::of(self.name)) && are_whole(&self.values.of_row)),
            Kind::Date(_) => true,
        };
        let are_ranges = is_ordered && runs().nth(MOST_UNCUT).is_some();
        let mut starts = if are_ranges {
            deciles(&sorted, matches!(self.values.kind, Kind::Date(_)))
        } else {
            let mut common =
                Vec::from_iter(runs().filter(|&(_, rows)| {
                    is_ordered || rows > 1 || self.source.anchor().cases.weights.is_some()
                }));
            common.sort_by_key(|&(_, rows)| std::cmp::Reverse(rows));
            common.into_iter().take(MOST_VALUES).map(|(value, _)| value).collect()
        };
        starts.sort_by(f64::total_cmp);
        starts.dedup();
        Bins { shape: Shape { bins: starts.len(), is_ordered }, starts, are_ranges }
    }

    /// Returns the bin of every case.
    #[inline(never)]
    pub fn codes(&self, Bins { starts, are_ranges, .. }: &Bins) -> Vec<u8> {
        let (values, none) = (self.of_cases(), starts.len() as u8);
        let code = |value: f64| {
            // Counting the few starts has no branch to mispredict.
            let bin =
                starts.iter().fold(0u8, |after, &start| after + u8::from(start <= value)).wrapping_sub(1);
            if starts.get(usize::from(bin)).is_some_and(|&start| *are_ranges || start == value) {
                bin
            } else {
                none + 1
            }
        };
        let words = if let Kind::Text(texts) = &self.values.kind { texts.len() } else { 0 };
        let of_words = Vec::from_iter((0..words).map(|at| code(at as f64)));
        let own = |&value: &f64| match words {
            _ if value.is_nan() => none,
            0 => code(value),
            _ => of_words[value as usize],
        };
        values.iter().map(own).collect()
    }

    pub fn condition(&self, Bins { shape, starts, are_ranges }: &Bins, set: u64) -> Condition {
        let text = |&value: &f64| match &self.values.kind {
            Kind::Text(texts) => texts[value as usize].clone(),
            Kind::Date(_) => dates::name(value, "day"),
            Kind::Number(_) => plain(value),
        };
        let (bins, column) =
            (Vec::from_iter((0..=shape.bins).filter(|bin| set >> bin & 1 == 1)), self.name.into());
        let (first, last) = (bins[0], bins[bins.len() - 1]);
        if shape.is_ordered && last < shape.bins && (*are_ranges || first < last) {
            let ends =
                [starts.get(first).filter(|_| first > 0), starts.get(last + 1)].map(|end| end.map(text));
            return Condition { column, values: Vec::new(), ends };
        }
        Condition {
            column,
            values: bins.iter().map(|&bin| starts.get(bin).map_or(String::new(), text)).collect(),
            ends: [None, None],
        }
    }
}

/// Each decile is rounded as far as leaves its rank nearly the same, so that the ranges have short names.
fn deciles(sorted: &[u64], are_days: bool) -> Vec<f64> {
    let rank = |value: f64| sorted.partition_point(|&key| key < key_of(value, true));
    let decile = |tenths: usize| {
        let exact = score_of(sorted[tenths * sorted.len() / 10], true);
        let roundings =
            (1..8).filter(|_| !are_days && exact.is_finite()).map(|digits| significant(exact, digits));
        roundings
            .into_iter()
            .find(|&value| 200 * rank(value).abs_diff(rank(exact)) <= sorted.len())
            .unwrap_or(exact)
    };
    let cuts = (1..10).map(decile).filter(|&cut| cut.is_finite() && rank(cut) > 0);
    // A column that is mostly at its lowest value is cut just above that too.
    let second = sorted.get(sorted.partition_point(|&key| key == sorted[0])).map(|&key| score_of(key, true));
    let second = second.filter(|&cut| cut.is_finite() && 10 * rank(cut) >= sorted.len());
    [f64::NEG_INFINITY].into_iter().chain(second).chain(cuts).collect()
}

impl Condition {
    pub fn filters(&self) -> Vec<Filter> {
        let filter = |(end, operator): (&Option<String>, Operator)| {
            Some(Filter { column: self.column.clone(), operator, value: end.clone()? })
        };
        let ends = self.ends.iter().zip([Operator::AtLeast, Operator::Below]).filter_map(filter);
        ends.chain((!self.values.is_empty()).then(|| Filter::among(&self.column, &self.values))).collect()
    }

    /// Returns a text such as "region is north or east".
    pub fn text(&self) -> String {
        let values = self
            .values
            .iter()
            .map(|value| if value.is_empty() { "empty".into() } else { shortened(value, 40) });
        let column = shortened(&self.column, 40);
        match &self.ends {
            [Some(from), Some(to)] => format!("{from} ≤ {column} < {to}"),
            [Some(from), None] => format!("{column} ≥ {from}"),
            [None, Some(to)] => format!("{column} < {to}"),
            [None, None] => format!("{column} is {}", shortened(&listed_with(values.collect(), "or"), 120)),
        }
    }

    pub fn json(&self) -> Json {
        let [from, to] = self
            .ends
            .each_ref()
            .map(|end| end.as_ref().map(|text| text.parse::<f64>().map_or_else(|_| json!(text), Json::from)));
        match self.values.is_empty() {
            true => json!({ "column": self.column, "from": from, "to": to }),
            false => json!({ "column": self.column, "values": self.values }),
        }
    }
}
