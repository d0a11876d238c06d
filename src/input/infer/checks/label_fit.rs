//! An inferred label is in doubt if the lead model does not fit it, but fits another column of two values.

use super::candidate::Candidate;
use crate::input::infer::prelude::*;
use crate::input::infer::refusals::{labels_question, other_labels};

pub fn check(Candidate { files, dataset }: Candidate) -> Option<InputError> {
    files.iter().any(|&file| !other_labels(file).is_empty()).then_some(())?;
    let lead = dataset.lead()?;
    let (model, file) = (&dataset.models[lead], files[dataset.models[lead].cases.origin]);
    let label = file.label().filter(|label| !file.is_chosen(label) && !label.name.is_true_label())?;
    let others = other_labels(file);
    if others.is_empty() || model.kind < Kind::Probability || model.table != model.cases.origin {
        return None;
    }
    let own = Fit::of_model(&dataset.ranked_models()[lead]).filter(|fit| !fit.is_related())?;
    let fits_better = |other: &&Profile| {
        let is_first = |case| other.cells.at(model.cases.row(case)).map(|key| key == 0);
        let fit = Fit::of_rows(model.scores.len(), is_first, |case| model.scores[case]);
        other.at != model.column
            && fit.is_some_and(|fit| fit.is_related() && (fit.auc - 0.5).abs() > (own.auc - 0.5).abs() + 0.15)
    };
    let mut labels = Vec::from_iter(others.into_iter().filter(fits_better));
    let rival = labels.first()?.quoted();
    labels.push(label);
    let (name, label) = (quoted(&model.name), label.quoted());
    let message =
        format!("{name} hardly tells the classes of {label} apart, but it does tell those of {rival}.");
    let question = labels_question(&labels);
    Some(InputError::ask(message, "Which column holds the true class?", question).within(&file.table.name))
}
