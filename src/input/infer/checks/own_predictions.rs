//! A model's score should reproduce the file's own predictions. One that is unrelated to them may be a confidence.

use super::Candidate;
use crate::input::choices::Role;
use crate::input::error::InputError;
use crate::input::infer::fit::Fit;
use crate::input::infer::layouts::confidence::confidence_or_score;
use crate::input::kind::Kind;
use crate::input::reading::Source;
use crate::stats::sample::LEFT_OUT;

pub fn check(candidate: Candidate) -> Option<InputError> {
    let dataset = candidate.dataset;
    let model = dataset
        .models
        .iter()
        .find(|model| model.kind >= Kind::NamedOutput && model.own_threshold.is_none())?;
    let (file, output) = candidate.source(model);
    let (score, [predicted]) =
        (&file.profiles[model.column], &Vec::from_iter(file.with(Role::Prediction))[..])
    else {
        return None;
    };
    let is_open =
        matches!(output.source, Source::Score { class: None, .. }) && !file.known.is_chosen(score.at);
    if !is_open || dataset.classes.all.len() != 2 || predicted.distinct() != 2 || score.scale().low < 0.0 {
        return None;
    }
    // The signed score must fit the labels far better than the plain one, and the plain one must ignore the predictions.
    let (cases, signs) = (
        &model.cases,
        predicted.cells.keys.iter().map(|key| dataset.classes.index_of(key) == Some(model.positive)),
    );
    let signs = Vec::from_iter(signs.map(|is_positive| if is_positive { 1.0 } else { -1.0 }));
    let signed = |case: usize| {
        model.scores[case] * predicted.cells.at(cases.row(case)).map_or(f64::NAN, |key| signs[key])
    };
    let is_positive =
        |case: usize| (cases.classes[case] != LEFT_OUT).then(|| cases.classes[case] == model.positive);
    let fit = |score: &dyn Fn(usize) -> f64| Fit::of_rows(model.scores.len(), is_positive, score);
    let (plain, signed, to_predictions) =
        (fit(&|case| model.scores[case])?, fit(&signed)?, Fit::of_columns(predicted, score)?);
    let is_doubtful = signed.is_related()
        && signed.auc > 0.1 + plain.auc.max(1.0 - plain.auc)
        && (0.25..0.75).contains(&to_predictions.auc);
    is_doubtful.then(|| {
        confidence_or_score(
            format!("{} does not rise with the predicted class in {}.", score.quoted(), predicted.quoted()),
            score,
        )
    })
}
