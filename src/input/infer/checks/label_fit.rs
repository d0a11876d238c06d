//! A guessed label is in doubt if the lead model does not fit it, but fits another column of two values.

use super::candidate::Candidate;
use crate::input::error::InputError;
use crate::input::infer::fit::Fit;
use crate::input::infer::refusals::{labels_question, other_labels};
use crate::input::kind::Kind;
use crate::input::profile::Profile;
use crate::text::words::quoted;

pub fn check(Candidate { files, dataset }: Candidate) -> Option<InputError> {
    files.iter().any(|&file| !other_labels(file).is_empty()).then_some(())?;
    let lead = dataset.lead()?;
    let (model, file) = (&dataset.models[lead], files[dataset.models[lead].cases.origin]);
    let label =
        file.label().filter(|label| !file.known.is_chosen(label.at) && !label.name.is_true_label())?;
    let others = other_labels(file);
    if others.is_empty() || model.kind < Kind::Probability || model.table != model.cases.origin {
        return None;
    }
    let own = Fit::of_model(&dataset.ranked_models()[lead]).filter(|fit| !fit.is_related())?;
    let fits_better = |other: &&Profile| {
        let fit = Fit::of_rows(
            model.scores.len(),
            |case| other.cells.at(model.cases.row(case)).map(|key| key == 0),
            |case| model.scores[case],
        );
        other.at != model.column
            && fit.is_some_and(|fit| fit.is_related() && (fit.auc - 0.5).abs() > (own.auc - 0.5).abs() + 0.15)
    };
    let mut labels = Vec::from_iter(others.into_iter().filter(fits_better));
    let rival = labels.first()?.quoted();
    labels.push(label);
    let error = InputError::new(format!(
        "{} hardly tells the classes of {} apart, but it does tell those of {rival}.",
        quoted(&model.name),
        label.quoted()
    ));
    Some(
        error
            .advice("Which column holds the true class?")
            .asking(labels_question(&labels))
            .within(&file.table.name),
    )
}
