//! A column of predicted classes is a model of its own, unless one of the scores is likely to be the same model's.

use crate::input::infer::prelude::*;
use crate::input::reading::Output;

pub fn recognise(file: Evidence) -> Proposal {
    let (outputs, mut proposal) = (&file.known.outputs, Proposal::default());
    let explains = |output: &Output, predicted: &Profile| match output.source {
        // The probability of the true class is above a half just where the prediction is right.
        Source::Confidence { predicted: own, .. } if file.known.role(own) == Role::Label => {
            let (label, score) = (&file.profiles[own], &file.profiles[output.column]);
            let class = |column: &Profile, row| {
                column.cells.at(row).and_then(|key| file.classes.index_of(&column.cells.keys[key]))
            };
            sampled(file.table.rows).all(|row| {
                let is_right = class(label, row) == class(predicted, row);
                !(is_right && score.number(row) < 0.5 || !is_right && score.number(row) > 0.5)
            })
        }
        Source::Confidence { predicted: own, .. } => {
            file.profiles[own].cells.translation(&predicted.cells).is_some()
        }
        Source::ClassScores(_) if predicted.distinct() > 2 => true,
        _ => predicted.distinct() <= 2 && file.profiles[output.column].separates(predicted),
    };
    // A score may have been cut at a different threshold in each fold, and then it only nearly gives its predictions.
    // Among many columns, some feature is sure to go with the predictions, so the fit must then be close.
    let unrelated = if outputs.len() > 3 { 0.05..0.95 } else { 0.3..0.7 };
    let nearly_explains = |output: &Output, predicted: &Profile| {
        let fit =
            (predicted.distinct() == 2).then(|| Fit::of_columns(predicted, &file.profiles[output.column]));
        output.kind >= Kind::Probability && fit.flatten().is_none_or(|fit| !unrelated.contains(&fit.auc))
    };
    let is_idle =
        |output: &&Output| !file.with(Role::Prediction).any(|predicted| explains(output, predicted));
    let idle = Vec::from_iter(outputs.iter().filter(is_idle));
    let is_explained = |predicted: &Profile| {
        outputs.iter().any(|output| explains(output, predicted))
            || idle.iter().any(|output| nearly_explains(output, predicted))
    };
    // The label column of a file with its own model was meant as the truth.
    let is_rival_label = |predicted: &Profile| {
        file.known.reason(predicted.at) == Reason::Overruled
            && outputs.iter().any(|output| output.kind >= Kind::Probability)
    };
    for predicted in file.with(Role::Prediction) {
        let (known, is_telling) = file.classes.count_known(&predicted.keys);
        let is_asked =
            file.is_wanted(predicted) && !(file.is_chosen(predicted) && file.has(Role::Confidence));
        let is_own_model = outputs.is_empty() && (known > 0 || file.joined_output.is_none())
            || is_telling && !is_explained(predicted) && !is_rival_label(predicted);
        if is_asked || is_own_model {
            proposal.add_output(predicted, Source::Predicted, Kind::PredictedClass);
        }
    }
    proposal
}
