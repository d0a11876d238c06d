//! This module summarises a column's values, so that its role can be inferred.

use std::collections::HashSet;

use crate::input::cell::{self, Cell, DecimalMark};
use crate::input::column::{Column, Distinct};
use crate::input::limits;
use crate::input::names::{Name, meaning};
use crate::text::decimal;

/// A sample of this many cells is enough to tell numbers from words.
const SAMPLED: usize = 1000;
/// A rating scale has at most this many levels.
pub const MOST_LEVELS: usize = 20;

pub struct Content {
    /// The keys are the distinct values, read as labels and sorted. There are none if they are too many.
    pub keys: Vec<String>,
    has_many_values: bool,
    pub is_numeric: bool,
    pub is_whole: bool,
    pub is_empty: bool,
}

impl Content {
    pub fn of(column: &Column) -> Self {
        let filled = || column.stored_texts().filter(|text| !cell::is_missing_label(text)).take(SAMPLED);
        let values: Vec<f64> = filled().filter_map(|text| Cell::read_either(text).value()).collect();
        let is_plain = column.holds_plain_numbers();
        let are_whole = |values: &[f64]| values.iter().all(|value| value.fract() == 0.0 || value.is_nan());
        let is_whole =
            if is_plain { are_whole(&column.numbers(DecimalMark::Point).values) } else { are_whole(&values) };
        let has_many_values = column.few_texts().is_none() && !(is_whole && could_be_many_classes(column));
        let mut keys = if has_many_values { Vec::new() } else { Keyed::of(column).keys };
        keys.sort_unstable();
        let is_numeric = is_plain || !values.is_empty() && 2 * values.len() >= filled().count();
        Self { keys, has_many_values, is_numeric, is_whole, is_empty: !is_plain && filled().next().is_none() }
    }

    pub fn distinct(&self) -> usize {
        if self.has_many_values { usize::MAX } else { self.keys.len() }
    }

    /// Returns whether there are few values, mostly words or integers. A stray value is reported as a class.
    pub fn could_be_classes(&self) -> bool {
        let is_fraction = |key: &&String| decimal::parse(key).is_some_and(|value| value.fract() != 0.0);
        2 * self.keys.iter().filter(is_fraction).count() < self.keys.len()
    }

    pub fn is_two_valued(&self) -> bool {
        self.distinct() == 2 && self.could_be_classes()
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.keys.binary_search_by(|it| it.as_str().cmp(key)).is_ok()
    }

    /// Returns whether the values are for the most part these classes, in the same words or in others.
    pub fn has_classes(&self, classes: &[String]) -> bool {
        let most = self.keys.len().max(classes.len());
        2 * self.keys.len().min(classes.len()) > most && self.could_be_classes() && {
            let classes = HashSet::<_>::from_iter(classes.iter().map(|key| meaning(key)));
            2 * self.keys.iter().filter(|key| classes.contains(meaning(key))).count() > most
        }
    }

    /// Returns whether a column's name and values suit the score of a count table, more than a numbering of cases.
    pub fn could_be_levels(&self, name: &Name) -> bool {
        !name.is_id()
            && !name.is_index()
            && (self.distinct() <= MOST_LEVELS || !self.is_whole || name.is_score())
    }

    /// Returns whether every value is one of these prefixes plus a number, as in `Fold1` or `Fold02.Rep1`.
    pub fn reads_as(&self, starts: &[&str]) -> bool {
        let is_number =
            |rest: &str| rest.trim_start_matches([' ', '_', '-']).starts_with(|c: char| c.is_ascii_digit());
        let is_numbered =
            |key: &String| starts.iter().filter_map(|start| key.strip_prefix(start)).any(is_number);
        !self.keys.is_empty() && self.keys.iter().all(is_numbered)
    }
}

/// Hundreds of values can be classes only if they repeat. The search stops at the limit, so it is quick for ids.
fn could_be_many_classes(column: &Column) -> bool {
    let (mut seen, most) = (HashSet::new(), limits::CLASSES.min(column.len() / 2));
    (0..column.len()).all(|row| !seen.insert(column.text(row)) || seen.len() <= most + 1)
}

/// This form of a column reads its cells as labels, so that `Yes` and `yes` are one value.
pub struct Keyed<'a> {
    /// The keys are in order of first appearance.
    pub keys: Vec<String>,
    cells: Distinct<'a>,
    of_code: Vec<Option<usize>>,
    rows: usize,
}

impl<'a> Keyed<'a> {
    pub fn of(column: &'a Column) -> Self {
        let (cells, mut keys, mut places) = (column.distinct(), Vec::new(), std::collections::HashMap::new());
        let mut place = |text: &String| {
            *places.entry(cell::label_key(text)).or_insert_with_key(|key| {
                keys.push(key.clone());
                keys.len() - 1
            })
        };
        let of_code =
            cells.texts.iter().map(|text| (!cell::is_missing_label(text)).then(|| place(text))).collect();
        Self { keys, cells, of_code, rows: column.len() }
    }

    /// Returns the index of a row's key, or `None` if the cell is missing.
    #[inline]
    pub fn at(&self, row: usize) -> Option<usize> {
        self.of_code[self.cells.code(row)]
    }

    /// Returns the number of rows with each key.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.keys.len()];
        (0..self.rows).filter_map(|row| self.at(row)).for_each(|key| sizes[key] += 1);
        sizes
    }

    /// Returns the other column's key for each of these keys, if the two columns divide the rows in the same way.
    pub fn translation(&self, other: &Self) -> Option<Vec<usize>> {
        let mut found = vec![None; self.keys.len()];
        let agree = (0..self.rows).all(|row| match (self.at(row), other.at(row)) {
            (Some(own), Some(theirs)) => *found[own].get_or_insert(theirs) == theirs,
            (own, theirs) => own == theirs,
        });
        (agree && self.keys.len() == other.keys.len()).then(|| found.into_iter().flatten().collect())
    }
}

pub fn is_running(column: &Column) -> bool {
    let is = |row: usize, value: usize| decimal::parse(&*column.text(row)) == Some(value as f64);
    column.len() > 2 && (0..2).any(|first| (0..column.len().min(SAMPLED)).all(|row| is(row, first + row)))
}

/// Returns whether labels are neither sorted nor in a cycle. Only then does an equal order show the same cases.
pub fn is_shuffled<T: Eq + std::hash::Hash>(labels: &[T]) -> bool {
    // The first and the last run may have been cut short.
    let mut runs = Vec::from_iter(labels.chunk_by(|a, b| a == b).skip(1).take(SAMPLED));
    runs.pop();
    let classes = HashSet::<_>::from_iter(runs.iter().map(|run| &run[0])).len();
    let is_period = |period: usize| runs.iter().zip(&runs[period..]).all(|(a, b)| a == b);
    runs.len() > classes + 2 && !(1..=(2 * classes).min(runs.len() / 2)).any(is_period)
}

/// Returns whether a column holds codes such as `K617` or `a.jpg`, and neither numbers nor sentences.
pub fn holds_codes(column: &Column) -> bool {
    (0..column.len().min(SAMPLED))
        .map(|row| column.text(row))
        .all(|it| !it.contains(' ') && !cell::is_number(&it))
}

/// Returns whether no two of the first rows have the same cells in all of these columns.
pub fn looks_unique(columns: &[&Column]) -> bool {
    let (mut seen, rows) = (HashSet::new(), columns.first().map_or(0, |it| it.len().min(20 * SAMPLED)));
    (0..rows).all(|row| seen.insert(Vec::from_iter(columns.iter().map(|column| column.text(row)))))
}

/// Returns a column's numbers with either decimal mark, before its role and its mark are known.
pub fn rough_numbers(column: &Column) -> std::rc::Rc<Vec<f64>> {
    let numbers = column.numbers(DecimalMark::Point);
    if 2 * numbers.text_rows.len() > column.len() {
        column.numbers(DecimalMark::Comma).values
    } else {
        numbers.values
    }
}
