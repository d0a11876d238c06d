//! Two lists of scores are two classes, which are named by the part in which the lists' names differ.

use super::shards::constant_column;
use crate::input::names::{distinct_words, is_noun, positive_of, stem};
use crate::input::prelude::*;
use crate::input::profile::{is_running, profiles, sampled};

/// Of more than two files, only those whose names are a known pair are joined, and each pair is then a model.
pub fn join_files(mut tables: Vec<Table>) -> Vec<Table> {
    let (are_two, mut first) = (tables.len() == 2, 0);
    while let Some((a, rest)) = tables.get_mut(first..).and_then(<[Table]>::split_first_mut) {
        if let Some(place) = rest.iter_mut().position(|b| label_as_lists(a, b, are_two)) {
            let second = tables.remove(first + 1 + place);
            tables[first].append(second);
        }
        first += 1;
    }
    tables
}

/// Returns the words in which two names differ. A name that lacks only the other's negation keeps the denied word.
pub fn class_names(names: [&str; 2]) -> Option<[String; 2]> {
    let names = names.map(Name::of);
    if names.iter().all(Name::is_curve) {
        return None;
    }
    let mut words = distinct_words(names.each_ref().map(Name::as_str));
    if let Some(plain) = words.iter().position(String::is_empty) {
        let mut denied = names[1 - plain].words().skip_while(|word| *word != words[1 - plain]);
        words[plain] = denied.nth(1)?.into();
        words[1 - plain] = format!("{} {}", words[1 - plain], words[plain]);
    }
    Some(words)
}

fn are_known_pair([a, b]: &[String; 2]) -> bool {
    // Files and columns are numbered from 0 for many reasons.
    a.parse::<i32>().is_err() && positive_of([a, b]).is_some()
}

/// Returns the columns that vary, if none of them could be the label.
fn varying(table: &Table) -> Option<Vec<Profile<'_>>> {
    let mut columns = profiles(table);
    let is_list = table.columns.len() == 1;
    let could_be_label = |column: &Profile| {
        column.name.is_label() && column.could_be_classes || column.positive_key().is_some()
    };
    let has_label = columns.iter().any(could_be_label);
    columns.retain(|column| {
        is_list || column.distinct() > 1 && (column.name.is_id() || !is_running(column.column))
    });
    (!has_label).then_some(columns)
}

/// Returns the class of a file whose label is the same in every row.
fn only_class(table: &Table) -> Option<String> {
    let label = table.names().position(|name| Name::of(name).is_like_label())?;
    let mut keys = Profile::new(table, label).keys;
    keys.pop().filter(|_| keys.is_empty())
}

/// Gives two files their labels if each holds one class, and returns whether they do.
fn label_as_lists(a: &mut Table, b: &mut Table, are_alone: bool) -> bool {
    let differ_in_class = || only_class(a).zip(only_class(b)).is_some_and(|(own, other)| own != other);
    if are_alone && a.has_same_header(b) && differ_in_class() {
        return true;
    }
    let Some((classes, score)) = classes_of_files(a, b, are_alone) else { return false };
    let lacks_name =
        |&at: &usize| a.columns[at].name != b.columns[at].name || a.columns[at].name.starts_with("column ");
    if let Some(at) = score.filter(lacks_name) {
        let file = Name::of(stem(&a.name));
        let shared = Vec::from_iter(file.words().filter(|word| !classes[0].contains(word))).join("_");
        a.columns[at].name =
            if are_alone || shared.is_empty() { "score".into() } else { format!("{shared} score") };
    }
    for (table, class) in [a, b].into_iter().zip(classes) {
        table.columns.push(constant_column("label", &class, table.rows));
        table.is_class_lists = true;
    }
    true
}

/// Returns the two classes, and the column of scores if there is only one.
fn classes_of_files(a: &Table, b: &Table, are_alone: bool) -> Option<([String; 2], Option<usize>)> {
    let classes = class_names([stem(&a.name), stem(&b.name)])?;
    let is_known = are_known_pair(&classes);
    let is_near = a.columns.len() == b.columns.len() && (is_known || are_alone && a.columns.len() < 10);
    let lists = is_near.then(|| varying(a).zip(varying(b)))??;
    // Whole numbers may be the labels and the predictions of the same cases.
    let is_list = |list: &Profile| list.is_numeric && (is_known || !list.is_whole || a.rows != b.rows);
    match (&lists.0[..], &lists.1[..]) {
        ([own], [other]) if is_list(own) && is_list(other) && own.at == other.at => {
            Some((classes, Some(own.at)))
        }
        _ => (is_known && a.has_same_header(b)).then_some((classes, None)),
    }
}

/// Statistics programs keep cases and controls side by side, with blanks below the shorter list.
pub fn join_columns(table: &Table) -> Option<Table> {
    let mut columns = (table.columns.len() < 10).then(|| varying(table))??;
    // A text such as a prompt may go with each pair of scores.
    columns.retain(|column| column.is_numeric || column.name.is_id() || column.distinct() <= table.rows / 2);
    let [a, b] = &columns[..] else { return None };
    let classes = class_names([&a.column.name, &b.column.name])?;
    let is_shorter = |list: &Profile| list.column.text(table.rows - 1).is_empty();
    // Two full columns may as well be two models without their labels, or the probabilities of two classes.
    let are_shares = sampled(table.rows).all(|row| (a.number(row) + b.number(row) - 1.0).abs() < 0.02);
    let is_known = are_known_pair(&classes) && classes.iter().all(|class| is_noun(class));
    let are_lists = is_shorter(a) != is_shorter(b) || (is_known || !a.is_whole && !b.is_whole) && !are_shares;
    let is_list = |list: &Profile| list.is_measured() && (is_known || !list.name.is_like_label());
    if !(are_lists && is_list(a) && is_list(b)) {
        return None;
    }
    let mut long = table.emptied();
    let [mut labels, mut scores] = ["label", "score"].map(|name| Column::new(name.into(), false));
    for (list, class) in [a, b].into_iter().zip(classes) {
        for row in (0..table.rows).filter(|&row| !list.column.text(row).is_empty()) {
            labels.push(class.as_bytes());
            scores.push(list.column.text(row).as_bytes());
            long.end_row(table.line(row));
        }
    }
    long.columns = vec![labels, scores];
    long.warnings.clone_from(&table.warnings);
    long.is_class_lists = true;
    Some(long)
}
