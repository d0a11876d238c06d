//! This module words the questions for a reading that lacks a label, a score, or a positive class.

use std::collections::BTreeMap;

use super::label::{possible, unfit};
use super::positive::which_is_positive;
use super::proposal::Evidence;
use crate::input::choices::{Choices, Role};
use crate::input::class_names::name_splits;
use crate::input::classes::{Class, Classes};
use crate::input::column::Column;
use crate::input::error::InputError;
use crate::input::kind::Kind;
use crate::input::lookup::column_list;
use crate::input::names::polarity;
use crate::input::profile::{MOST_LEVELS, Profile, sampled};
use crate::input::question::{Answer, Question};
use crate::input::reading::Source;
use crate::input::reason::Reason;
use crate::input::table::Table;
use crate::text::decimal;
use crate::text::words::{counted, quoted, quoted_list};

/// Returns the first thing that the reading lacks.
pub fn lack(tables: &[Table], files: &[Evidence]) -> Option<InputError> {
    let outputs = || files.iter().flat_map(|file| &file.known.outputs);
    let Evidence { classes, choices, .. } = *files.first()?;
    let is_for_all = |source: &Source| matches!(source, Source::Predicted | Source::ClassScores(_));
    if files.iter().all(|file| file.known.label.is_none()) {
        Some(no_label(tables, files))
    } else if outputs().next().is_none() && choices.only.is_empty() {
        Some(no_scores(tables, files))
    } else if classes.all.len() > 2
        && choices.positive.is_none()
        && !outputs().all(|output| is_for_all(&output.source))
    {
        Some(many_classes(files))
    } else {
        None
    }
}

pub fn labels_question(columns: &[&Profile]) -> Question {
    let answer = |column: &&Profile| {
        Answer::role(format!("{} is the label", column.column.name), &column.full_name(), Role::Label)
    };
    Question::new(columns.iter().map(answer)).about(columns.iter().map(|column| column.full_name()))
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
        _ => format!(
            "The label could be any of {}.",
            quoted_list(&Vec::from_iter(columns.iter().map(|column| &column.column.name)))
        ),
    };
    let question = labels_question(columns);
    // A lone sex or flag beside the scores suggests that the labels are in another file.
    let question = if columns.len() == 1 { question.or_another_file() } else { question };
    InputError::new(message)
        .advice("Which column holds the true class?")
        .asking(question)
        .within(&file.table.name)
}

fn no_label(tables: &[Table], files: &[Evidence]) -> InputError {
    let columns = || {
        files.iter().flat_map(|file| file.profiles.iter().filter(|column| !file.known.is_chosen(column.at)))
    };
    let named = columns().find(|column| column.name.is_label() && !column.could_be_classes());
    let opening = if files.iter().any(|file| file.has(Role::Prediction)) {
        "There are predictions, but there is"
    } else {
        "There is"
    };
    let message = format!("{opening} no label column with the true classes, among {}.", column_list(tables));
    // A column of a few classes may be the label, or give one with a cut, as a rating does.
    let ratings = Vec::from_iter(files.iter().flat_map(|&file| {
        let is_open = move |column: &&Profile| {
            matches!(file.known.reason(column.at), Reason::NoRole | Reason::Feature | Reason::Numbers)
        };
        file.profiles
            .iter()
            .filter(is_open)
            .filter(|column| column.could_be_classes() && (3..=MOST_LEVELS).contains(&column.distinct()))
    }));
    let mut question =
        labels_question(&ratings).or("--label COLUMN, or a condition such as --label 'rating>=4'");
    question.answers.splice(..0, files.iter().flat_map(|&file| agreements(file)));
    InputError::new(named.map_or(message.clone(), |column| format!("{message} {}", unfit_text(column))))
        .advice("Add a column named label, say which column it is, or open this file together with the file of labels.")
        .asking(question.or_another_file())
}

/// Two columns of words that agree in some rows give a label, as a probe's and a reference's subject do.
fn agreements(file: Evidence) -> Vec<Answer> {
    let is_words = |column: &&Profile| !column.is_empty && (!column.is_numeric || column.name.is_id());
    let (columns, rows) =
        (Vec::from_iter(file.profiles.iter().filter(is_words).take(10)), sampled(file.table.rows));
    let pairs = columns
        .iter()
        .enumerate()
        .flat_map(|(at, a)| columns[at + 1..].iter().map(move |b| (a.column, b.column)));
    let agree_in_part = |(a, b): &(&Column, &Column)| {
        let is_equal = |row: usize| a.text(row) == b.text(row) && !a.text(row).is_empty();
        rows.clone().any(is_equal) && !rows.clone().all(is_equal)
    };
    let answer = |(a, b): (&Column, &Column)| {
        Answer::role(
            format!("Positive where {} = {}", a.name, b.name),
            &format!("{}=={}", a.name, b.name),
            Role::Label,
        )
    };
    pairs.filter(agree_in_part).map(answer).collect()
}

fn no_scores(tables: &[Table], files: &[Evidence]) -> InputError {
    let labels = Vec::from_iter(files.iter().filter_map(|file| file.label()));
    if labels.len() > 1 {
        let names = Vec::from_iter(labels.iter().map(|label| label.full_name()));
        let answers = names.iter().map(|name| Answer::role(name, name, Role::Label));
        return InputError::new(format!(
            "There are no scores, and the label could be any of {}.",
            quoted_list(&names)
        ))
        .advice("Which holds the true class? The others are then predictions.")
        .asking(Question::new(answers).about(names.clone()).or_another_file());
    }
    let possible = files.iter().flat_map(|file| {
        file.profiles.iter().filter(|column| match file.known.reason(column.at) {
            Reason::NoRole => (2..=MOST_LEVELS).contains(&column.distinct()),
            reason => {
                matches!(
                    reason,
                    Reason::NamedCount | Reason::FreeWeight | Reason::StratumWeight | Reason::Hyperparameter
                ) && column.is_measured()
            }
        })
    });
    let possible = Vec::from_iter(possible);
    let answer = |column: &&Profile| {
        Answer::role(format!("{} is the score", column.column.name), &column.full_name(), Role::Score)
    };
    let question =
        Question::new(possible.iter().map(answer)).about(possible.iter().map(|column| column.full_name()));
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
    let values = format!(
        "{} has {} values: {}",
        quoted(&classes.label),
        classes.all.len(),
        quoted_list(&classes.names())
    );
    let message = format!(
        "The label column {values}. The rarest, {name}, is in {rows}, first at {place}.{}",
        unscored_classes(files)
    );
    let (strays, mut answers) = (strays(&by_size), Vec::new());
    if !strays.is_empty() {
        answers.push(Answer::new(
            format!("Leave out {}", strays.join(", ")),
            Choices { missing: strays, ..Choices::default() },
        ));
    }
    let guessed =
        files.iter().filter(|file| file.label().is_some_and(|label| !file.known.is_chosen(label.at)));
    let others = Vec::from_iter(guessed.flat_map(|&file| other_labels(file)));
    let labels = Vec::from_iter(files.iter().filter_map(|file| file.label()));
    answers.extend(labels_question(&others).answers);
    answers.extend(if let [label] = labels[..] { cuts(label, classes) } else { Vec::new() });
    answers.extend(which_is_positive(classes).answers);
    let question =
        Question::new(answers).about(labels.iter().chain(&others).map(|column| column.full_name()));
    InputError::new(message)
        .advice("Which rows are positive? All the others then count as negative.")
        .asking(question)
}

/// Returns the columns of two values that could be the label in place of the present one.
pub fn other_labels(file: Evidence<'_>) -> Vec<&Profile<'_>> {
    let is_open = |column: &&Profile| {
        matches!(
            file.known.reason(column.at),
            Reason::Numbers | Reason::Feature | Reason::OtherLabel | Reason::ScoreOfNoClass
        )
    };
    let columns = possible(file).chain(file.profiles.iter().filter(is_open));
    columns
        .filter(|column| {
            column.is_two_valued() && !column.name.is_covariate() && column.kind() < Kind::PredictedClass
        })
        .collect()
}

/// Returns the classes that may mean that the class is unknown: rare ones, or those beside a known pair.
fn strays(by_size: &[&Class]) -> Vec<String> {
    let (rare, common) = by_size.split_at(by_size.len() - 2);
    let unknown = Vec::from_iter(
        by_size
            .iter()
            .copied()
            .filter(|class| polarity(&class.key).is_none() && decimal::parse(&class.key).is_none()),
    );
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
    let answer = |class: &Class| {
        Answer::role(
            format!("{} ≥ {} is positive", label.column.name, class.name),
            &format!("{}>={}", label.full_name(), class.name),
            Role::Label,
        )
    };
    inner.map(answer).collect()
}

/// Names the classes that are missing from a nearly whole set of columns, since a name may be misspelt.
fn unscored_classes(files: &[Evidence]) -> String {
    let (classes, mut scored) = (files[0].classes, BTreeMap::<String, Vec<usize>>::new());
    for (stem, ending) in
        files.iter().flat_map(|file| file.with(Role::Score)).flat_map(|score| name_splits(&score.column.name))
    {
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
