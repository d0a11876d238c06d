//! This module words the questions for a reading that lacks a label, a score, or a positive class.

use std::collections::BTreeMap;

use super::label::{possible, unfit};
use super::positive::which_is_positive;
use super::prelude::*;
use crate::input::class_names::name_splits;
use crate::input::classes::Class;
use crate::input::lookup::column_list;
use crate::input::profile::MOST_LEVELS;
use crate::text::decimal;

/// Returns the first thing that the reading lacks.
pub fn lack(tables: &[Table], files: &[Evidence]) -> Option<InputError> {
    let outputs = || files.iter().flat_map(|file| &file.known.outputs);
    let Evidence { classes, choices, .. } = *files.first()?;
    let is_for_all = |source: &Source| matches!(source, Source::Predicted | Source::ClassScores(_));
    if files.iter().all(|file| file.known.label.is_none()) {
        return Some(no_label(tables, files));
    }
    if outputs().next().is_none() && choices.only.is_empty() {
        return Some(no_scores(tables, files));
    }
    let needs_positive = classes.all.len() > 2 && !outputs().all(|output| is_for_all(&output.source));
    (needs_positive && choices.positive.is_none()).then(|| many_classes(files))
}

pub fn labels_question(columns: &[&Profile]) -> Question {
    which_column(columns, Role::Label, |column| format!("{} is the label", column.column.name))
}

fn unfit_text(column: &Profile) -> String {
    match column.is_empty {
        true => format!("{} has no values.", column.quoted()),
        false => format!(
            "{} is named like a label, but holds measurements or more than 1,000 classes, which is the limit.",
            column.quoted()
        ),
    }
}

pub fn which_label(file: Evidence, columns: &[&Profile]) -> InputError {
    let message = match (unfit(file), columns) {
        (Some(unfit), _) => unfit_text(unfit),
        (None, [only]) => {
            format!("Only {} has two values, but it does not look like an outcome.", only.quoted())
        }
        _ => format!("The label could be any of {}.", quoted_names(columns)),
    };
    // A lone sex or flag beside the scores suggests that the labels are in another file.
    let question = Question { lacks_file: columns.len() == 1, ..labels_question(columns) };
    InputError::ask(message, "Which column holds the true class?", question).within(&file.table.name)
}

/// Returns the columns of all the files that pass a test, which also gets the reason for the column's role.
fn columns_where<'a>(files: &[Evidence<'a>], passes: fn(&Profile, Reason) -> bool) -> Vec<&'a Profile<'a>> {
    let of_file = |&file: &Evidence<'a>| {
        file.profiles.iter().filter(move |column| passes(column, file.known.reason(column.at)))
    };
    files.iter().flat_map(of_file).collect()
}

fn no_label(tables: &[Table], files: &[Evidence]) -> InputError {
    let named = columns_where(files, |column, reason| {
        reason != Reason::Chosen && column.name.is_label() && !column.could_be_classes
    });
    let has_predictions = files.iter().any(|file| file.has(Role::Prediction));
    let opening = if has_predictions { "There are predictions, but there is" } else { "There is" };
    let mut message =
        format!("{opening} no label column with the true classes, among {}.", column_list(tables));
    message.extend(named.first().map(|column| format!(" {}", unfit_text(column))));
    // A column of a few classes may be the label, or give one with a cut, as a rating does.
    let ratings = columns_where(files, |column, reason| {
        matches!(reason, Reason::NoRole | Reason::Feature | Reason::Numbers)
            && column.could_be_classes
            && (3..=MOST_LEVELS).contains(&column.distinct())
    });
    let mut question =
        labels_question(&ratings).or("--label COLUMN, or a condition such as --label 'rating>=4'");
    question.answers.splice(..0, files.iter().flat_map(|&file| agreements(file)));
    InputError::new(message)
        .advice("Add a column named label, say which column it is, or open this file together with the file of labels.")
        .asking(question.or_another_file())
}

/// Two columns of words that agree in some rows give a label, as a probe's and a reference's subject do.
fn agreements(file: Evidence) -> Vec<Answer> {
    let is_words = |column: &&Profile| !column.is_empty && (!column.is_numeric || column.name.is_id());
    let columns = Vec::from_iter(file.profiles.iter().filter(is_words).take(10).map(|words| words.column));
    let pairs =
        columns.iter().enumerate().flat_map(|(at, &a)| columns[at + 1..].iter().map(move |&b| (a, b)));
    let agree_in_part = |(a, b): &(&Column, &Column)| {
        let is_equal = |row: usize| a.text(row) == b.text(row) && !a.text(row).is_empty();
        sampled(file.table.rows).any(is_equal) && !sampled(file.table.rows).all(is_equal)
    };
    let answer =
        |(a, b)| Answer::role(format!("Positive where {a} = {b}"), &format!("{a}=={b}"), Role::Label);
    pairs.filter(agree_in_part).map(|(a, b)| (&a.name, &b.name)).map(answer).collect()
}

fn no_scores(tables: &[Table], files: &[Evidence]) -> InputError {
    let labels = Vec::from_iter(files.iter().filter_map(|file| file.label()));
    if labels.len() > 1 {
        let names = quoted_list(&full_names(&labels));
        return InputError::new(format!("There are no scores, and the label could be any of {names}."))
            .advice("Which holds the true class? The others are then predictions.")
            .asking(which_column(&labels, Role::Label, |label| label.full_name()).or_another_file());
    }
    let possible = columns_where(files, |column, reason| match reason {
        Reason::NoRole => (2..=MOST_LEVELS).contains(&column.distinct()),
        Reason::NamedCount | Reason::FreeWeight | Reason::StratumWeight | Reason::Hyperparameter => {
            column.is_measured()
        }
        _ => false,
    });
    let question =
        which_column(&possible, Role::Score, |column| format!("{} is the score", column.column.name));
    InputError::new(format!("There is no column of scores among {}.", column_list(tables)))
        .advice("Add a column of numbers, or open this file together with the file of scores.")
        .asking(question.or_another_file())
}

/// Asks about a label with more than two classes, when a model has no output for each of them.
fn many_classes(files: &[Evidence]) -> InputError {
    let classes = files[0].classes;
    let mut by_size = Vec::from_iter(&classes.all);
    by_size.sort_by_key(|class| class.rows);
    let (name, rows, place) =
        (quoted(&by_size[0].name), counted(by_size[0].rows, "row"), &by_size[0].first_place);
    let (label, names) = (quoted(&classes.label), classes.names());
    let values = format!("The label column {label} has {} values: {}.", names.len(), quoted_list(&names));
    let message =
        format!("{values} The rarest, {name}, is in {rows}, first at {place}.{}", unscored_classes(files));
    let (missing, mut answers) = (strays(&by_size), Vec::new());
    if !missing.is_empty() {
        let text = format!("Leave out {}", missing.join(", "));
        answers.push(Answer::new(text, Choices { missing, ..Choices::default() }));
    }
    let inferred = files.iter().filter(|file| file.label().is_some_and(|label| !file.is_chosen(label)));
    let others = Vec::from_iter(inferred.flat_map(|&file| other_labels(file)));
    let labels = Vec::from_iter(files.iter().filter_map(|file| file.label()));
    answers.extend(labels_question(&others).answers);
    answers.extend(if let [label] = labels[..] { cuts(label, classes) } else { Vec::new() });
    answers.extend(which_is_positive(classes).answers);
    let question = Question::new(answers).about(full_names(&[labels, others].concat()));
    InputError::ask(message, "Which rows are positive? All the others then count as negative.", question)
}

/// Returns the columns of two values that could be the label in place of the present one.
pub fn other_labels(file: Evidence<'_>) -> Vec<&Profile<'_>> {
    let reasons = [Reason::Numbers, Reason::Feature, Reason::OtherLabel, Reason::ScoreOfNoClass];
    let open = file.profiles.iter().filter(|column| reasons.contains(&file.known.reason(column.at)));
    let is_flag = |column: &&Profile| column.is_two_valued() && !column.name.is_covariate();
    possible(file).chain(open).filter(is_flag).filter(|flag| flag.kind() < Kind::PredictedClass).collect()
}

/// Returns the classes that may mean that the class is unknown: rare ones, or those beside a known pair.
fn strays(by_size: &[&Class]) -> Vec<String> {
    let (rare, common) = by_size.split_at(by_size.len() - 2);
    let is_unknown = |class: &&Class| polarity(&class.key).is_none() && decimal::parse(&class.key).is_none();
    let unknown = Vec::from_iter(by_size.iter().copied().filter(is_unknown));
    let strays = match () {
        _ if unknown.len() == rare.len() => &unknown,
        _ if rare.iter().map(|class| class.rows).sum::<usize>() < common[0].rows => rare,
        _ => &[],
    };
    strays.iter().filter(|_| rare.len() <= 4).map(|class| class.name.clone()).collect()
}

/// A rating becomes a label with a cut. The cut at its highest value is the same as making that value positive.
fn cuts(label: &Profile, classes: &Classes) -> Vec<Answer> {
    let inner =
        classes.all[1..classes.all.len() - 1].iter().filter(|_| label.is_numeric && classes.all.len() <= 10);
    let answer = |Class { name, .. }: &Class| {
        let condition = format!("{}>={name}", label.full_name());
        Answer::role(format!("{} ≥ {name} is positive", label.column.name), &condition, Role::Label)
    };
    inner.map(answer).collect()
}

/// Names the classes that are missing from a nearly whole set of columns, since a name may be misspelt.
fn unscored_classes(files: &[Evidence]) -> String {
    let (classes, mut scored) = (files[0].classes, BTreeMap::<String, Vec<usize>>::new());
    let scores = files.iter().flat_map(|file| file.with(Role::Score));
    for (stem, ending) in scores.flat_map(|score| name_splits(&score.column.name)) {
        scored.entry(stem).or_default().extend(classes.index_of(ending).map(usize::from));
    }
    let scored = scored.into_values().max_by_key(Vec::len).unwrap_or_default();
    let lacking = (0..classes.all.len()).filter(|class| !scored.contains(class));
    let lacking = Vec::from_iter(lacking.map(|class| &classes.all[class].name));
    match (1..scored.len()).contains(&lacking.len()) {
        true => format!(" No column of scores is named after {}.", quoted_list(&lacking)),
        false => String::new(),
    }
}
