//! The scores never choose their own direction, but a lead model that is clearly worse than chance raises a question.

use super::candidate::Candidate;
use crate::input::build::Dataset;
use crate::input::build::models::Model;
use crate::input::build::ranked_model::RankedModel;
use crate::input::infer::prelude::*;
use crate::stats::sample::Sample;
use crate::text::numbers::decimal;

pub fn check(candidate @ Candidate { files, dataset }: Candidate) -> Option<InputError> {
    let (index, ranked_models) = (dataset.lead()?, dataset.ranked_models());
    let below_chance = |(model, ranked): (&Model, &RankedModel)| {
        let auc = ranked.auc.ok().filter(|&auc| auc < 0.5 && !model.is_direction_stated)?;
        // The test needs a number of cases, which weights do not give.
        let fit = match model.has_weights() {
            true => Fit::of_sample(&Sample { weights: None, ..model.sample() }),
            false => Fit::of_model(ranked),
        };
        fit.is_some_and(Fit::is_below_chance).then_some(auc)
    };
    let index = most_reversed(dataset).unwrap_or(index);
    let lead = &dataset.models[index];
    let auc = below_chance((lead, &ranked_models[index]))?;
    // One answer serves all the models that are as plainly reversed.
    let reversed =
        dataset.models.iter().zip(ranked_models.iter()).filter(|&pair| below_chance(pair).is_some());
    let alike = Vec::from_iter(reversed.map(|(model, _)| model).filter(|model| model.lower == lead.lower));
    let keys =
        Vec::from_iter(alike.iter().map(|model| model.direction_key(dataset.classes.name(model.positive))));
    let direction = |lower: bool| match lower {
        true => Choices { lower: keys.clone(), ..Choices::default() },
        false => Choices { higher: keys.clone(), ..Choices::default() },
    };
    let (classes, side) = (&dataset.classes, if lead.lower { "Higher" } else { "Lower" });
    let positive = classes.name(lead.positive);
    let mut answers = vec![Answer::new(format!("{side} scores mean {positive}"), direction(!lead.lower))];
    // A score that is tied to a class would be as bad for the other one.
    if classes.all.len() == 2
        && dataset.choices.positive.is_none()
        && matches!(candidate.source(lead).1.source, Source::Score { class: None, .. } | Source::Words { .. })
    {
        let other = classes.name(1 - lead.positive);
        answers.push(Answer::new(format!("{other} is the positive class"), Choices::of_positive(other)));
    }
    answers.push(Answer::new("It really is that bad", direction(lead.lower)));
    let columns = alike.iter().map(|model| files[model.table].profiles[model.column].full_name());
    let message = format!(
        "With {} as the positive class, {} has an AUC of {}, which is clearly worse than chance (0.5).",
        quoted(positive),
        quoted(&lead.name),
        decimal(auc)
    );
    Some(InputError::ask(message, "Which is right?", Question::new(answers).about(columns)))
}

/// Of many markers the highest AUC leads, which would hide a wrong guess of the positive class. So where most of
/// the informative markers point the other way, the clearest of them is checked in place of the lead.
fn most_reversed(dataset: &Dataset) -> Option<usize> {
    let is_guessed = dataset.warnings.iter().any(|warning| warning.code == WarningCode::PositiveGuessed);
    let is_unstated_marker = |model: &Model| model.kind < Kind::NamedOutput && !model.is_direction_stated;
    (is_guessed && dataset.models.iter().all(is_unstated_marker)).then_some(())?;
    let fits = Vec::from_iter(dataset.ranked_models().iter().map(Fit::of_model).enumerate());
    let telling =
        fits.iter().filter_map(|&(index, fit)| Some((index, fit.filter(|fit| fit.is_related())?.auc)));
    let (reversed, rising): (Vec<_>, Vec<_>) = telling.partition(|&(_, auc)| auc < 0.5);
    let clearest = reversed.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
    (reversed.len() > 2 * rising.len().max(1)).then_some(clearest.0)
}
