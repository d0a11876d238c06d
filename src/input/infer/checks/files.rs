//! These checks ask whether the files belong together, and are all there.

use super::candidate::Candidate;
use crate::input::choices::{Choices, Risk};
use crate::input::error::InputError;
use crate::input::infer::conflicts::{Conflicts, label_answers};
use crate::input::profile::{Profile, is_sorted};
use crate::input::question::{Answer, Question};
use crate::input::warning::WarningCode;
use crate::text::words::quoted_list;

fn accepting(text: &str, risk: Risk) -> Question {
    Question::new([Answer::new(text, Choices { accepted: vec![risk], ..Choices::default() })])
}

pub fn sheets(candidate: Candidate) -> Option<InputError> {
    let table = candidate.files.iter().map(|file| file.table).find(|table| table.rival_sheets.len() > 1)?;
    let answer = |sheet: &String| Answer {
        text: sheet.clone(),
        sheet: Some((table.name.clone(), sheet.clone())),
        ..Answer::default()
    };
    let error = InputError::new(format!(
        "The sheets {} each hold labels and scores.",
        quoted_list(&table.rival_sheets)
    ));
    Some(
        error
            .advice("Which one do you want?")
            .asking(Question::new(table.rival_sheets.iter().map(answer)))
            .within(&table.name),
    )
}

pub fn missing_shards(Candidate { dataset, .. }: Candidate) -> Option<InputError> {
    let warning = dataset.warnings.iter().find(|warning| warning.code == WarningCode::ShardsMissing)?;
    let question = accepting("Use only these shards", Risk::MissingShards).or_another_file();
    let error = InputError::new(&warning.message)
        .advice("Add the others, or go on with a part of the rows.")
        .asking(question);
    (!dataset.choices.accepted.contains(&Risk::MissingShards)).then_some(error)
}

/// Scores that were sorted for a ranking have lost the order of their labels.
pub fn row_order(Candidate { files, dataset }: Candidate) -> Option<InputError> {
    let mut by_position = dataset
        .models
        .iter()
        .filter(|model| model.cases.origin != model.table && files[model.table].known.key.is_empty());
    let model = by_position.find(|model| {
        files[model.table].profiles[model.column].is_measured() && is_sorted(model.scores.iter().copied())
    })?;
    let (scores, labels) =
        (&files[model.table].profiles[model.column], &files[model.cases.origin].table.name);
    let message = format!(
        "The scores in {} are sorted, and there are no IDs to match them with the labels in {labels}.",
        scores.table.name
    );
    let question = accepting("The rows are in the same order", Risk::RowOrder).about([scores.full_name()]);
    let error = InputError::new(message)
        .advice("Add an ID to both files, unless the labels were sorted with the scores.")
        .asking(question);
    (!dataset.choices.accepted.contains(&Risk::RowOrder)).then_some(error)
}

pub fn conflicting_labels(Candidate { files, dataset }: Candidate) -> Option<InputError> {
    let mut labelled = files
        .iter()
        .filter(|_| dataset.paired != Some(false))
        .filter_map(|&file| Some((file, file.label()?)));
    let (first, label) = labelled.next()?;
    let is_stated =
        |label: &Profile| dataset.choices.roles.iter().any(|chosen| chosen.column == label.full_name());
    let (_, other) = labelled.find(|&(file, other)| {
        !(is_stated(label) && is_stated(other))
            && Conflicts::between([first, file], [label, other])
                .is_some_and(|found| found.differing > 0 && found.are_few)
    })?;
    let mut question = label_answers([label, other]);
    question
        .answers
        .push(Answer::new("Each file keeps its own", Choices { paired: Some(false), ..Choices::default() }));
    let message = format!(
        "{} and {} hold the same cases, but a few of their labels differ.",
        label.table.name, other.table.name
    );
    Some(InputError::new(message).advice("Which labels are true?").asking(question))
}
