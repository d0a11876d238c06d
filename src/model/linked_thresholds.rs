//! Some thresholds follow a goal or another model, so they are computed again after each change.

use super::context::Context;
use super::evaluation::Evaluation;
use super::origin::Origin;
use super::settings::{Settings, ThresholdLink};
use super::threshold::Threshold;
use crate::text::numbers::plain;

pub fn linked_thresholds(evaluation: &Evaluation, settings: &Settings) -> Settings {
    let (mut linked, visible) = (settings.clone(), Context { evaluation, settings }.visible_indices());
    // A default follows the rows, also in a hidden model and while a goal replaces it.
    for (model, summary) in linked.models.iter_mut().zip(&evaluation.summary.models) {
        let replaced = model.replaced.as_mut().map(|replaced| (&mut replaced.threshold, replaced.origin));
        let both = [(&mut model.threshold, model.origin)].into_iter().chain(replaced);
        for (threshold, _) in both.filter(|&(_, origin)| origin == Origin::Default) {
            threshold.clone_from(&summary.default_threshold.threshold);
        }
    }
    for &index in &visible {
        let model = &mut linked.models[index];
        if settings.link.is_some() && index != settings.selected {
            model.follow(Origin::Linked);
        } else if model.origin == Origin::Linked {
            model.origin = Origin::Manual;
        } else if model.origin == Origin::Goal
            && let Some(threshold) = meeting_goal(Context { evaluation, settings }, index)
        {
            model.threshold = threshold;
        }
    }
    // The selected model may itself follow the goal, so the links come second.
    for index in visible {
        if let Some(link) = settings.link.filter(|_| linked.models[index].origin == Origin::Linked) {
            linked.models[index].threshold = matching(Context { evaluation, settings: &linked }, index, link);
        }
    }
    linked
}

/// Gives this threshold to every model whose own is not prespecified.
pub fn with_threshold(evaluation: &Evaluation, mut settings: Settings, threshold: f64) -> Settings {
    for model in settings.models.iter_mut().filter(|model| model.origin != Origin::Prespecified) {
        (model.threshold, model.origin, model.replaced) = (typed(Some(threshold)), Origin::Manual, None);
    }
    linked_thresholds(evaluation, &Settings { link: None, ..settings })
}

/// A score of other rows or of another model is no step of this sweep, so it is kept as a plain number.
fn typed(score: Option<f64>) -> Threshold {
    score.map_or(Threshold::None, |score| Threshold::Typed(plain(score)))
}

fn meeting_goal(context: Context, model: usize) -> Option<Threshold> {
    let (sweep, step) = (context.choosing(model).sweep, context.choice(model).ok()?.step);
    Some(match context.breakdown(model).chosen_on {
        Some(_) => typed(sweep.threshold(step)),
        None => Threshold::at(sweep, step.min(sweep.last())),
    })
}

fn matching(context: Context, model: usize, link: ThresholdLink) -> Threshold {
    let (sweep, selected) = (&context.evaluation.sweeps[model], context.selected());
    let (lead, (positives, negatives)) = (selected.confusion, sweep.totals());
    let step = match link {
        ThresholdLink::Score => return typed(selected.threshold.value(selected.sweep)),
        // An equal FPR means the highest TPR without a higher FPR, and an equal TPR means the reverse.
        ThresholdLink::Fpr => {
            let ceiling = lead.fp * negatives * (1.0 + 1e-12);
            sweep.first_step(|step| sweep.tp_fp(step).1 * lead.negatives() > ceiling) - 1
        }
        ThresholdLink::Tpr => {
            let floor = lead.tp * positives * (1.0 - 1e-12);
            sweep.first_step(|step| sweep.tp_fp(step).0 * lead.positives() >= floor)
        }
        ThresholdLink::Flagged => {
            let gap = |step: usize| sweep.share(step) - lead.predicted_positives() / lead.total();
            let after = sweep.first_step(|step| gap(step) >= 0.0).min(sweep.last());
            after - usize::from(after > 0 && -gap(after - 1) < gap(after))
        }
    };
    Threshold::at(sweep, step.min(sweep.last()))
}
