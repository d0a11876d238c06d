//! This module gives the classes to a model's columns where their names do not: by the user's order, by the file's own
//! predictions, or else by the order in which libraries write them.

use super::prelude::*;
use crate::input::class_names::name_splits;
use crate::input::lookup::chosen_order;
use crate::input::reading::Member;

/// A relative is a column whose name has a certain stem.
#[derive(Clone, Copy)]
pub struct Relative<'a> {
    pub column: &'a Profile<'a>,
    /// This is the rest of the column's name.
    pub ending: &'a str,
}

impl Relative<'_> {
    pub fn member(&self, class: Option<ClassIndex>) -> Member {
        Member { column: self.column.at, class, name: self.ending.into() }
    }
}

fn columns<'a>(relatives: &[Relative<'a>]) -> Vec<&'a Profile<'a>> {
    relatives.iter().map(|relative| relative.column).collect()
}

/// Returns the members, and whether their order is a guess. It returns `None` where the names give the classes.
pub fn members(file: Evidence, relatives: &[Relative]) -> Option<(Vec<Member>, bool)> {
    let classes = file.classes;
    let set = numbered(relatives).or_else(|| shares_of_other_names(file, relatives))?;
    let columns = columns(&set);
    let members = |order: Vec<_>| set.iter().zip(order).map(|(own, class)| own.member(class)).collect();
    // The label may be in another file.
    let joined =
        file.choices.orders.iter().rfind(|(name, _)| name.rsplit(':').next() == Some(&classes.label));
    let chosen = file.label().and_then(|label| chosen_order(file.table, label.at, file.choices));
    let chosen = chosen.or(joined.map(|(_, words)| &words[..]));
    if let Some(words) = chosen.filter(|words| words.len() == set.len()) {
        return Some((members(words.iter().map(|word| classes.index_of(word)).collect()), false));
    }
    // A column such as `Class_10` may spell out its class, and that goes before its place.
    let is_spelled = |column: &&Profile| {
        let mut keys = name_splits(&column.column.name).into_iter().map(|(_, ending)| label_key(ending));
        keys.any(|key| is_noun(&key) && classes.with_key(&key).is_some())
    };
    if set.len() != classes.all.len() || columns.iter().any(is_spelled) {
        return None;
    }
    let are_own_names = set.iter().all(|&Relative { ending, .. }| {
        classes.with_key(&label_key(ending)).is_some()
            || classes.aliases.iter().any(|(alias, _)| alias == ending)
    });
    let sorted = Vec::from_iter((0..classes.all.len() as ClassIndex).map(Some));
    match order_of_predictions(file, &columns) {
        Some(order) if order != sorted || !are_own_names => Some((members(order), false)),
        _ => (!are_own_names).then(|| (members(sorted), true)),
    }
}

fn numbered<'a>(relatives: &[Relative<'a>]) -> Option<Vec<Relative<'a>>> {
    let number = |relative: &Relative| relative.ending.parse::<usize>().ok();
    let mut set = Vec::from_iter(relatives.iter().copied().filter(|relative| number(relative).is_some()));
    set.sort_by_key(number);
    let counts_from = |first: usize| set.iter().zip(first..).all(|(own, place)| number(own) == Some(place));
    // Rival models are numbered from 1 as well, so only their sum shows that such columns are for the classes.
    let is_numbered = counts_from(0) || counts_from(1) && sum_to_one(&columns(&set));
    (set.len() > 1 && is_numbered).then_some(set)
}

/// Finds probabilities whose names are not the label's, such as `p_home` for H, or `prob_fake` for 1.
fn shares_of_other_names<'a>(file: Evidence, relatives: &[Relative<'a>]) -> Option<Vec<Relative<'a>>> {
    let mut shares = Vec::from_iter(relatives.iter().copied().filter(|relative| relative.column.is_share()));
    let is_unnamed = shares.len() == file.classes.all.len()
        && shares.iter().all(|share| file.classes.index_of(share.ending).is_none());
    // Words are often the initials of the columns' names. Numbered classes follow the order of the columns.
    if file.classes.all.iter().all(|class| class.key.parse::<f64>().is_err()) {
        shares.sort_by_key(|share| share.ending.to_lowercase());
    }
    let is_output = |Relative { column, ending }: &Relative| {
        column.name.is_output() || shares.len() > 2 && column.column.name != *ending
    };
    (is_unnamed && shares.iter().all(is_output) && sum_to_one(&columns(&shares))).then_some(shares)
}

/// Returns each column's class, if the file's own predictions name the class of the highest score.
fn order_of_predictions(file: Evidence, columns: &[&Profile]) -> Option<Vec<Option<ClassIndex>>> {
    let order_of = |predicted: &Profile| {
        let (mut order, cells) = (vec![None; columns.len()], &predicted.cells);
        let classes = Vec::from_iter(cells.keys.iter().map(|key| file.classes.index_of(key)));
        for row in sampled(file.table.rows) {
            let highest = columns.iter().map(|column| column.number(row)).fold(f64::NAN, f64::max);
            let mut best = (0..columns.len()).filter(|&at| columns[at].number(row) == highest);
            let predicted = cells.at(row).and_then(|key| classes[key]);
            if let (Some(best), None, Some(class)) = (best.next(), best.next(), predicted) {
                (*order[best].get_or_insert(class) == class).then_some(())?;
            }
        }
        let mut unseen =
            Vec::from_iter((0..columns.len() as ClassIndex).filter(|class| !order.contains(&Some(*class))));
        // Only one class that is never predicted can be placed by elimination.
        (unseen.len() <= 1 && order.iter().filter(|class| class.is_none()).count() == unseen.len())
            .then(|| order.into_iter().map(|class| class.or_else(|| unseen.pop())).collect())
    };
    file.with(Role::Prediction).filter(|_| file.table.rows >= ENOUGH_ROWS).find_map(order_of)
}

pub fn sum_to_one(columns: &[&Profile]) -> bool {
    let rows = sampled(columns.first().map_or(0, |column| column.table.rows));
    let sums = rows.map(|row| columns.iter().map(|column| column.number(row)).sum::<f64>());
    let mut sums = sums.filter(|sum| !sum.is_nan()).peekable();
    // Many models' probabilities can add up to about 100, but no percentage of theirs is above 1.
    let whole = if columns.iter().any(|column| column.scale().high > 1.0) { 100.0 } else { 1.0 };
    // Rounding to two decimals loses a little in each column.
    let slack = (0.011 * columns.len() as f64).min(0.25);
    columns.len() > 1
        && sums.peek().is_some()
        && sums.all(|sum| (sum / whole - 1.0).abs() <= slack)
        && columns.iter().all(|column| column.scale().low >= 0.0)
}
