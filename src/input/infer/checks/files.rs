//! These checks ask whether the files belong together, and are all there.

use super::candidate::Candidate;
use crate::input::build::models::Model;
use crate::input::choices::Risk;
use crate::input::infer::conflicts::{Conflicts, label_answers};
use crate::input::infer::prelude::*;
use crate::input::profile::is_sorted;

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
    let message = format!("The sheets {} each hold labels and scores.", quoted_list(&table.rival_sheets));
    let question = Question::new(table.rival_sheets.iter().map(answer));
    Some(InputError::ask(message, "Which one do you want?", question).within(&table.name))
}

pub fn missing_shards(Candidate { dataset, .. }: Candidate) -> Option<InputError> {
    let warning = dataset.warnings.iter().find(|warning| warning.code == WarningCode::ShardsMissing)?;
    let question = accepting("Use only these shards", Risk::MissingShards).or_another_file();
    let error =
        InputError::ask(&warning.message, "Add the others, or go on with a part of the rows.", question);
    (!dataset.choices.accepted.contains(&Risk::MissingShards)).then_some(error)
}

/// Scores that were sorted for a ranking have lost the order of their labels.
pub fn row_order(Candidate { files, dataset }: Candidate) -> Option<InputError> {
    let is_by_position =
        |model: &&Model| model.cases.origin != model.table && files[model.table].known.key.is_empty();
    let model = dataset.models.iter().filter(is_by_position).find(|model| {
        files[model.table].profiles[model.column].is_measured() && is_sorted(model.scores.iter().copied())
    })?;
    let (scores, labels) =
        (&files[model.table].profiles[model.column], &files[model.cases.origin].table.name);
    let message = format!(
        "The scores in {} are sorted, and there are no IDs to match them with the labels in {labels}.",
        scores.table.name
    );
    let question = accepting("The rows are in the same order", Risk::RowOrder).about([scores.full_name()]);
    let advice = "Add an ID to both files, unless the labels were sorted with the scores.";
    (!dataset.choices.accepted.contains(&Risk::RowOrder)).then(|| InputError::ask(message, advice, question))
}

pub fn conflicting_labels(Candidate { files, dataset }: Candidate) -> Option<InputError> {
    let mut labelled = files.iter().filter_map(|&file| Some((file, file.label()?)));
    let (first, label) = labelled.next().filter(|_| dataset.paired != Some(false))?;
    let is_stated =
        |label: &Profile| dataset.choices.roles.iter().any(|chosen| chosen.column == label.full_name());
    let (_, other) = labelled.find(|&(file, other)| {
        !(is_stated(label) && is_stated(other))
            && Conflicts::between([first, file], [label, other])
                .is_some_and(|found| found.differing > 0 && found.are_few)
    })?;
    let mut question = label_answers([label, other]);
    let unpaired = Choices { paired: Some(false), ..Choices::default() };
    question.answers.push(Answer::new("Each file keeps its own", unpaired));
    let (own, other) = (&label.table.name, &other.table.name);
    let message = format!("{own} and {other} hold the same cases, but a few of their labels differ.");
    Some(InputError::ask(message, "Which labels are true?", question))
}
