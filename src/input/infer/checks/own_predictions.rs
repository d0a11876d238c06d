//! A model's score should reproduce the file's own predictions. One that instead tells when they are right is likely
//! to be a confidence.

use super::candidate::Candidate;
use crate::input::build::models::Model;
use crate::input::choices::Role;
use crate::input::error::InputError;
use crate::input::infer::fit::Fit;
use crate::input::infer::layouts::confidence::{answers, confidence_or_score};
use crate::input::kind::Kind;
use crate::input::profile::Profile;
use crate::input::reading::Source;
use crate::stats::sample::LEFT_OUT;

pub fn check(candidate @ Candidate { dataset, .. }: Candidate) -> Option<InputError> {
    let models = dataset
        .models
        .iter()
        .filter(|model| model.kind >= Kind::Probability && model.own_threshold.is_none());
    models.filter(|_| dataset.classes.all.len() == 2).take(3).find_map(|model| {
        let (file, output) = candidate.source(model);
        let score = &file.profiles[model.column];
        let is_plain =
            matches!(output.source, Source::Score { class: None, .. }) && !file.known.is_chosen(score.at);
        if !is_plain {
            return None;
        }
        let predictions =
            if file.has(Role::Prediction) { file.with(Role::Prediction).collect() } else { answers(file) };
        let is_another_models = |predicted: &Profile| {
            file.known.outputs.iter().any(|other| {
                other.column != score.at
                    && file.profiles[other.column].is_numeric
                    && other.column != predicted.at
                    && file.profiles[other.column].separates(predicted)
            })
        };
        let mut predictions = predictions.into_iter().filter(|predicted| {
            predicted.distinct() == 2
                && score.scale().low >= 0.0
                && (score.name.is_confidence() || !is_another_models(predicted))
        });
        let predicted =
            predictions.find(|predicted| is_confidence(candidate, model, score, predicted) == Some(true))?;
        Some(confidence_or_score(
            format!("{} does not rise with the predicted class in {}.", score.quoted(), predicted.quoted()),
            score,
        ))
    })
}

fn is_confidence(candidate: Candidate, model: &Model, score: &Profile, predicted: &Profile) -> Option<bool> {
    let classes =
        Vec::from_iter(predicted.cells.keys.iter().map(|key| candidate.dataset.classes.index_of(key)));
    let truth = |case: usize| Some(model.cases.classes[case]).filter(|&class| class != LEFT_OUT);
    let answer = |case: usize| classes[predicted.cells.at(model.cases.row(case))?];
    let (cases, is_positive) = (model.scores.len(), |case| Some(truth(case)? == model.positive));
    let predicts = Fit::of_rows(cases, is_positive, |case| {
        answer(case).map_or(f64::NAN, |class| f64::from(class == model.positive))
    })?;
    (predicts.auc > 0.5
        && predicts.p < 0.05
        && (0.25..0.75).contains(&Fit::of_columns(predicted, score)?.auc))
    .then_some(())?;
    let to_label = Fit::of_rows(cases, is_positive, |case| model.scores[case])?;
    let to_correctness =
        Fit::of_rows(cases, |case| Some(truth(case)? == answer(case)?), |case| model.scores[case])?;
    // A column that is named as a confidence needs less evidence.
    let is_telling = to_correctness.p < 0.05 && to_correctness.auc - 0.5 > (to_label.auc - 0.5).abs();
    Some(is_telling || score.name.is_confidence() && !to_label.is_related())
}
