//! A model's score should reproduce the file's own predictions. One that instead tells when they are right is likely
//! to be a confidence.

use super::candidate::Candidate;
use crate::input::build::models::Model;
use crate::input::infer::layouts::confidence::{confidence_or_score, possible_predictions};
use crate::input::infer::prelude::*;

pub fn check(candidate @ Candidate { dataset, .. }: Candidate) -> Option<InputError> {
    (dataset.classes.all.len() == 2).then_some(())?;
    let is_in_doubt = |model: &&Model| model.kind >= Kind::Probability && model.own_threshold.is_none();
    dataset.models.iter().filter(is_in_doubt).take(3).find_map(|model| {
        let (file, output) = candidate.source(model);
        let score = &file.profiles[model.column];
        if !matches!(output.source, Source::Score { class: None, .. }) || file.is_chosen(score) {
            return None;
        }
        let named = Vec::from_iter(file.with(Role::Prediction));
        let predictions = if named.is_empty() { possible_predictions(file) } else { named };
        let is_another_models = |predicted: &Profile| {
            let mut others = file.known.outputs.iter().map(|output| &file.profiles[output.column]);
            let is_other =
                |other: &Profile| other.is_numeric && other.at != score.at && other.at != predicted.at;
            others.any(|other| is_other(other) && other.separates(predicted))
        };
        let mut predictions = predictions.into_iter().filter(|predicted| {
            predicted.distinct() == 2
                && score.scale().low >= 0.0
                && (score.name.is_confidence() || !is_another_models(predicted))
        });
        let predicted =
            predictions.find(|predicted| is_confidence(candidate, model, score, predicted) == Some(true))?;
        let message =
            format!("{} does not rise with the predicted class in {}.", score.quoted(), predicted.quoted());
        Some(confidence_or_score(message, score))
    })
}

fn is_confidence(candidate: Candidate, model: &Model, score: &Profile, predicted: &Profile) -> Option<bool> {
    let classes =
        Vec::from_iter(predicted.cells.keys.iter().map(|key| candidate.dataset.classes.index_of(key)));
    let truth = |case: usize| model.cases.class(case);
    let answer = |case: usize| classes[predicted.cells.at(model.cases.row(case))?];
    let (cases, is_positive) = (model.scores.len(), |case| Some(truth(case)? == model.positive));
    let predicts = Fit::of_rows(cases, is_positive, |case| {
        answer(case).map_or(f64::NAN, |class| f64::from(class == model.positive))
    })?;
    (predicts.is_above_chance() && (0.25..0.75).contains(&Fit::of_columns(predicted, score)?.auc))
        .then_some(())?;
    let to_label = Fit::of_rows(cases, is_positive, |case| model.scores[case])?;
    let to_correctness =
        Fit::of_rows(cases, |case| Some(truth(case)? == answer(case)?), |case| model.scores[case])?;
    // A column that is named as a confidence needs less evidence.
    let is_telling = to_correctness.p < 0.05 && to_correctness.auc - 0.5 > (to_label.auc - 0.5).abs();
    Some(is_telling || score.name.is_confidence() && !to_label.is_related())
}
