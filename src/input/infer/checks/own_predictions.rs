//! A model's score should reproduce the file's own predictions. One that is unrelated to them may be a confidence.

use super::candidate::Candidate;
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
    // A confidence is as high for one predicted class as for the other, and is higher where the prediction is right.
    let classes = Vec::from_iter(predicted.cells.keys.iter().map(|key| dataset.classes.index_of(key)));
    let is_right = |case: usize| {
        let (truth, predicted) =
            (model.cases.classes[case], classes[predicted.cells.at(model.cases.row(case))?]?);
        (truth != LEFT_OUT).then_some(truth == predicted)
    };
    let to_correctness = Fit::of_rows(model.scores.len(), is_right, |case| model.scores[case])?;
    let is_doubtful = to_correctness.auc > 0.5
        && to_correctness.p < 0.05
        && (0.25..0.75).contains(&Fit::of_columns(predicted, score)?.auc);
    is_doubtful.then(|| {
        confidence_or_score(
            format!("{} does not rise with the predicted class in {}.", score.quoted(), predicted.quoted()),
            score,
        )
    })
}
