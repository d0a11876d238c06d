//! This module finds the columns whose cells are vectors of class scores, such as `[0.64, 0.36]`.

use super::cell::{self, Cell};
use super::column::Column;
use super::limits;
use super::names::Name;
use super::scale::are_whole;

/// This many lists are enough to tell class scores from tokens.
pub const SAMPLED: usize = 1000;
const SHORT_VECTOR: usize = 100;

/// Returns the number of classes, if the column's first lists hold a score for each class.
pub fn classes(name: &str, lists: &[Vec<f64>]) -> Option<usize> {
    let fitting = |width: usize| lists.iter().filter(move |list| list.len() == width);
    // A few lists of another length are faults, which are reported by their line.
    let is_usual = |&width: &usize| lists.len() - fitting(width).count() <= (lists.len() + 6) / 10;
    let width = lists.iter().take(10).map(Vec::len).find(is_usual)?;
    let is_whole = fitting(width).all(|list| are_whole(list));
    let are_scores = width == 1 || !is_whole || are_votes(&fitting(width).collect::<Vec<_>>());
    let name = Name::of(name);
    // A long vector is more often an embedding than logits, so its name or its sum must say otherwise.
    let is_distribution = |list: &Vec<f64>| (list.iter().sum::<f64>() - 1.0).abs() < 0.05;
    let may_be_embedding = width > SHORT_VECTOR && !name.is_score() && !name.is_prediction();
    let is_embedding = name.is_features() || may_be_embedding && !fitting(width).all(is_distribution);
    (are_scores && width <= limits::VECTOR_ENTRIES && !is_embedding).then_some(width)
}

/// One-hot vectors, votes and rounded percentages have one sum. So has an attention mask, but its rows are equal.
fn are_votes(lists: &[&Vec<f64>]) -> bool {
    let sums = || lists.iter().map(|list| list.iter().sum::<f64>()).filter(|sum| !sum.is_nan());
    let Some(first) = sums().next() else { return false };
    let has_one_sum = sums().all(|sum| sum == first) || sums().all(|sum| (sum - 100.0).abs() <= 2.0);
    has_one_sum && (first == 1.0 || lists.iter().any(|list| *list != lists[0]))
}

pub fn entry_columns(name: &str, width: usize) -> Vec<Column> {
    (0..width).map(|at| Column::new(format!("{name}[{at}]"), false)).collect()
}

/// Expands a column of score vectors into `name[0]`, `name[1]` and so on.
pub fn spread(column: Column) -> Vec<Column> {
    let first = column.stored_texts().find(|text| !cell::is_missing(text)).and_then(cell::vector);
    if first.is_none() || column.holds_plain_numbers() {
        return vec![column];
    }
    let values = |entries: Vec<&str>| {
        entries.into_iter().map(|entry| Cell::read_either(entry).value().unwrap_or(f64::NAN)).collect()
    };
    let lists = column.texts().filter_map(|text| cell::vector(&text).map(values));
    let lists: Vec<Vec<f64>> = lists.filter(|list: &Vec<f64>| !list.is_empty()).take(SAMPLED).collect();
    let Some(width @ 2..) = classes(&column.name, &lists) else { return vec![column] };
    let mut spread = entry_columns(&column.name, width);
    for text in column.texts() {
        // A cell of another shape is copied whole, so that an error can show its original text.
        let entries = cell::vector(&text)
            .filter(|entries| entries.len() == width)
            .unwrap_or_else(|| vec![&text; width]);
        spread.iter_mut().zip(entries).for_each(|(column, entry)| column.push(entry.as_bytes()));
    }
    spread
}
