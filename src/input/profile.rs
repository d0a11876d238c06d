//! A profile holds the facts about one column. Each fact is computed at most once, and only when it is needed.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::hash::Hash;
use std::rc::Rc;

use super::cell::{self, Cell, DecimalMark, is_digit};
use super::class_names::{name_splits, subjects};
use super::column::Column;
use super::keyed::Keyed;
use super::kind::Kind;
use super::limits;
use super::lookup::full_name;
use super::names::{Name, base_name, meaning, positive_of, stem};
use super::scale::{Scale, are_whole};
use super::table::Table;
use crate::text::decimal;
use crate::text::words::{quoted, quoted_list};

/// A sample of this many cells is enough to tell numbers from words.
const SAMPLED: usize = 1000;
/// A rating scale has at most this many levels.
pub const MOST_LEVELS: usize = 20;
/// In fewer rows than these, a pattern in the values may well be chance.
pub const ENOUGH_ROWS: usize = 20;

pub struct Profile<'a> {
    pub table: &'a Table,
    /// This is the column's index in its table.
    pub at: usize,
    pub column: &'a Column,
    pub name: Name,
    /// The keys are the distinct values, read as labels and sorted. There are none if they are too many.
    pub keys: Vec<String>,
    has_many_values: bool,
    /// There are few values, mostly words or integers. A stray value is later reported as a class.
    pub could_be_classes: bool,
    pub is_numeric: bool,
    pub is_whole: bool,
    pub is_empty: bool,
    /// Every cell counts as missing here if the values are too many.
    pub cells: Keyed<'a>,
    numbers: OnceCell<Numbers>,
    scale: OnceCell<Scale>,
    kind: OnceCell<Kind>,
}

/// A column of few values is not expanded, since a table may have many such columns and millions of rows.
enum Numbers {
    ByCode(Vec<f64>),
    ByRow(Rc<Vec<f64>>),
}

pub fn profiles(table: &Table) -> Vec<Profile<'_>> {
    (0..table.columns.len()).map(|at| Profile::new(table, at)).collect()
}

pub fn full_names(columns: &[&Profile]) -> Vec<String> {
    columns.iter().map(|column| column.full_name()).collect()
}

pub fn quoted_names(columns: &[&Profile]) -> String {
    quoted_list(&Vec::from_iter(columns.iter().map(|column| &column.column.name)))
}

impl<'a> Profile<'a> {
    pub fn new(table: &'a Table, at: usize) -> Self {
        let column = &table.columns[at];
        let filled = || column.stored_texts().filter(|text| !cell::is_missing_label(text)).take(SAMPLED);
        let values: Vec<f64> = filled().filter_map(|text| Cell::read_either(text).value()).collect();
        let is_plain = column.holds_plain_numbers();
        let is_whole =
            if is_plain { are_whole(&column.numbers(DecimalMark::Point).values) } else { are_whole(&values) };
        let has_many_values = column.few_texts().is_none() && !(is_whole && could_be_many_classes(column));
        let cells = if has_many_values { Keyed::default() } else { Keyed::of(column) };
        let mut keys = cells.keys.clone();
        keys.sort_unstable();
        let is_fraction = |key: &&String| decimal::parse(key).is_some_and(|value| value.fract() != 0.0);
        let could_be_classes = 2 * keys.iter().filter(is_fraction).count() < keys.len();
        let is_mixed = !values.is_empty() && values.len() < filled().count();
        // A file of one unnamed column, such as y_true.txt, says in its own name what it holds.
        let is_bare = table.columns.len() == 1 && column.name == "column 1";
        Self {
            table,
            at,
            column,
            name: Name::of(if is_bare { stem(base_name(&table.name)) } else { &column.name }),
            is_numeric: is_plain || !values.is_empty() && (!is_mixed || is_mostly(column, cell::is_number)),
            is_empty: !is_plain && filled().next().is_none(),
            keys,
            has_many_values,
            could_be_classes,
            is_whole,
            cells,
            numbers: OnceCell::new(),
            scale: OnceCell::new(),
            kind: OnceCell::new(),
        }
    }

    pub fn full_name(&self) -> String {
        full_name(self.table, self.at)
    }

    pub fn quoted(&self) -> String {
        quoted(&self.column.name)
    }

    fn numbers(&self) -> &Numbers {
        let value = |text: &String| Cell::read_either(text).value().unwrap_or(f64::NAN);
        self.numbers.get_or_init(|| match self.column.few_texts().filter(|texts| !texts.is_empty()) {
            Some(texts) => Numbers::ByCode(texts.iter().map(value).collect()),
            None => Numbers::ByRow(rough_numbers(self.column)),
        })
    }

    /// Returns a row's number with either decimal mark, or NaN.
    #[inline]
    pub fn number(&self, row: usize) -> f64 {
        match self.numbers() {
            Numbers::ByCode(values) => values[self.cells.code(row)],
            Numbers::ByRow(values) => values[row],
        }
    }

    pub fn scale(&self) -> &Scale {
        self.scale.get_or_init(|| {
            let values: &[f64] = match self.numbers() {
                Numbers::ByCode(values) => values,
                Numbers::ByRow(values) => values,
            };
            let is_repeated =
                |value| (0..self.column.len()).filter(|&row| self.number(row) == value).nth(1).is_some();
            Scale::of(values, is_repeated)
        })
    }

    pub fn distinct(&self) -> usize {
        if self.has_many_values { usize::MAX } else { self.keys.len() }
    }

    pub fn is_two_valued(&self) -> bool {
        self.distinct() == 2 && self.could_be_classes
    }

    /// Returns whether the column holds numbers that are more than a flag or a constant.
    pub fn is_measured(&self) -> bool {
        self.is_numeric && self.distinct() > 1 && !self.is_two_valued()
    }

    /// Returns whether the column holds fractions from 0 to 1.
    pub fn is_share(&self) -> bool {
        !self.is_whole && self.scale().is_within(0.0, 1.0)
    }

    /// Returns the index of the positive key, if the two keys are a known pair.
    pub fn positive_key(&self) -> Option<usize> {
        let [a, b] = &self.keys[..] else { return None };
        positive_of([a, b])
    }

    /// Returns whether two columns say the same, even in other words.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let positive = |column: &Self| {
            let key = &column.keys[column.positive_key()?];
            column.cells.keys.iter().position(|own| own == key)
        };
        let keeps_sides = |keys: Vec<usize>| {
            positive(self).zip(positive(other)).is_none_or(|(own, theirs)| keys[own] == theirs)
        };
        !self.keys.is_empty() && self.cells.translation(&other.cells).is_some_and(keeps_sides)
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.keys.binary_search_by(|own| own.as_str().cmp(key)).is_ok()
    }

    /// Returns whether the values are for the most part these classes, in the same words or in others.
    pub fn has_classes(&self, classes: &[String]) -> bool {
        let most = self.keys.len().max(classes.len());
        2 * self.keys.len().min(classes.len()) > most && self.could_be_classes && {
            let classes = HashSet::<_>::from_iter(classes.iter().map(|key| meaning(key)));
            2 * self.keys.iter().filter(|key| classes.contains(meaning(key))).count() > most
        }
    }

    /// Returns whether the name and the values suit the score of a count table, more than a numbering of cases.
    pub fn could_be_levels(&self) -> bool {
        !self.name.is_id()
            && !self.name.is_index()
            && (self.distinct() <= MOST_LEVELS || !self.is_whole || self.name.is_score())
    }

    /// Returns whether every value is one of these prefixes plus a number, as in `Fold1` or `Fold02.Rep1`.
    pub fn reads_as(&self, starts: &[&str]) -> bool {
        let is_number = |rest: &str| rest.trim_start_matches([' ', '_', '-']).starts_with(is_digit);
        let is_numbered =
            |key: &String| starts.iter().filter_map(|start| key.strip_prefix(start)).any(is_number);
        !self.keys.is_empty() && self.keys.iter().all(is_numbered)
    }

    /// A spreadsheet's own percentages are stored as shares, so the header alone does not show the scale.
    pub fn is_in_percent(&self) -> bool {
        // In "top 5% risk", the sign belongs to the number before it.
        let is_unit = |(at, _)| !self.column.name[..at].ends_with(is_digit);
        let says_percent =
            self.column.name.match_indices('%').any(is_unit) || self.name.has_word("percent percentage");
        says_percent
            && (self.name.is_probability() || self.name.is_prediction())
            && self.scale().is_within(0.0, 100.0)
            && self.scale().high > 1.0
    }

    /// Returns how plainly the column is a model's output.
    pub fn kind(&self) -> Kind {
        *self.kind.get_or_init(|| self.judge_kind())
    }

    fn judge_kind(&self) -> Kind {
        let is_flag = self.is_whole && self.distinct() <= 2;
        let are_shares =
            self.is_numeric && !is_flag && (self.scale().is_within(0.0, 1.0) || self.is_in_percent());
        let is_named = if are_shares {
            self.name.is_output() || subjects(&self.column.name).next().is_some()
        } else {
            let spells_output = |stem: Name| stem.is_score() || stem.is_prediction();
            self.name.spells_output()
                || ["p", "pd"].contains(&self.name.as_str())
                || name_splits(&self.column.name).iter().any(|(stem, _)| spells_output(Name::of(stem)))
        };
        match () {
            _ if is_named && are_shares => Kind::NamedProbability,
            _ if is_named && !is_flag => Kind::NamedOutput,
            _ if is_named => Kind::PredictedClass,
            _ if self.name.is_covariate() || is_flag => Kind::Covariate,
            _ if are_shares && self.scale().high > 0.5 => Kind::Probability,
            _ => Kind::Feature,
        }
    }

    /// Returns whether a threshold on these numbers gives the first two values of another column.
    pub fn separates(&self, classes: &Self) -> bool {
        let (classes, mut ranges) = (&classes.cells, [(f64::INFINITY, f64::NEG_INFINITY); 2]);
        (0..self.column.len()).all(|row| {
            if let Some((low, high)) = classes.at(row).and_then(|class| ranges.get_mut(class)) {
                (*low, *high) = (low.min(self.number(row)), high.max(self.number(row)));
            }
            // Rounding can give the two classes one value in common.
            ranges[0].0 >= ranges[1].1 || ranges[1].0 >= ranges[0].1
        })
    }

    /// Returns whether a threshold on a score gives this column, in too many rows for that to be chance.
    pub fn is_reproduced_by(&self, score: &Self) -> bool {
        // A rare class may have only a row or two, and then they must be just those that pass the usual threshold.
        let passing = || (0..self.column.len()).filter(|&row| score.number(row) >= 0.5).count();
        let is_telling = |fewer: usize, rows: usize| {
            fewer >= 3 && rows >= ENOUGH_ROWS || rows >= 5 * ENOUGH_ROWS && fewer == passing()
        };
        self.distinct() == 2
            && score.is_measured()
            && score.separates(self)
            && matches!(self.cells.sizes()[..], [a, b] if is_telling(a.min(b), a + b))
    }

    /// Each score takes a pass over some rows, so only the first of many are tried.
    pub fn is_reproduced_by_any<'b>(&self, scores: impl Iterator<Item = &'b Profile<'b>>) -> bool {
        self.distinct() == 2 && scores.take(50).any(|score| self.is_reproduced_by(score))
    }
}

/// Returns some thousands of evenly spaced rows, which are enough to show a pattern.
pub fn sampled(rows: usize) -> impl Iterator<Item = usize> + Clone {
    // An odd step does not fall in with two classes that alternate.
    (0..rows).step_by((rows / (4 * SAMPLED)) | 1)
}

/// Returns whether at least half of the cells pass a test, not counting the missing ones.
pub fn is_mostly(column: &Column, passes: impl Fn(&str) -> bool) -> bool {
    let cells = sampled(column.len()).map(|row| column.text(row)).filter(|text| !cell::is_missing(text));
    cells.map(|text| if passes(&text) { 1 } else { -1 }).sum::<i32>() >= 0
}

/// Hundreds of values can be classes only if they repeat. The search stops at the limit, so it is quick for IDs.
fn could_be_many_classes(column: &Column) -> bool {
    let (mut seen, most) = (HashSet::new(), limits::CLASSES.min(column.len() / 2));
    column.texts().all(|text| !seen.insert(text) || seen.len() <= most + 1)
}

/// Returns whether a column counts its rows from 0 or from 1.
pub fn is_running(column: &Column) -> bool {
    let is = |row: usize, value: usize| decimal::parse(&*column.text(row)) == Some(value as f64);
    column.len() > 2 && (0..2).any(|first| (0..column.len().min(SAMPLED)).all(|row| is(row, first + row)))
}

/// Returns whether labels are neither sorted nor in a cycle. Only then does an equal order show the same cases.
pub fn is_shuffled<T: Eq + Hash>(labels: &[T]) -> bool {
    // The first and the last run may have been cut short.
    let mut runs = Vec::from_iter(labels.chunk_by(|a, b| a == b).skip(1).take(SAMPLED));
    runs.pop();
    let classes = HashSet::<_>::from_iter(runs.iter().map(|run| &run[0])).len();
    let is_period = |period: usize| runs.iter().zip(&runs[period..]).all(|(a, b)| a == b);
    runs.len() > classes + 2 && !(1..=(2 * classes).min(runs.len() / 2)).any(is_period)
}

/// Returns whether numbers only rise or only fall, in too many rows for that to be chance.
pub fn is_sorted(values: impl Iterator<Item = f64> + Clone) -> bool {
    let values = values.filter(|value| !value.is_nan());
    values.clone().nth(9).is_some() && values.clone().is_sorted() != values.is_sorted_by(|a, b| a >= b)
}

/// Returns whether a column holds codes such as `K617` or `a.jpg`, and neither numbers nor sentences.
pub fn holds_codes(column: &Column) -> bool {
    column.texts().take(SAMPLED).all(|text| !text.contains(' ') && !cell::is_number(&text))
}

/// Returns whether no two of the first rows have the same cells in all of these columns.
pub fn looks_unique(columns: &[&Column]) -> bool {
    let (mut seen, rows) =
        (HashSet::new(), columns.first().map_or(0, |column| column.len().min(20 * SAMPLED)));
    (0..rows).all(|row| seen.insert(Vec::from_iter(columns.iter().map(|column| column.text(row)))))
}

/// Returns a column's numbers with either decimal mark, before its role and its mark are known.
pub fn rough_numbers(column: &Column) -> Rc<Vec<f64>> {
    let numbers = column.numbers(DecimalMark::Point);
    let is_mostly_text = 2 * numbers.text_rows.len() > column.len();
    if is_mostly_text { column.numbers(DecimalMark::Comma).values } else { numbers.values }
}
