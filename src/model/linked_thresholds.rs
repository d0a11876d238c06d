use super::context::Context;
use super::evaluation::Evaluation;
use super::settings::{Settings, ThresholdLink};
use super::threshold::Threshold;
use crate::text::numbers::plain;

/// Recomputes thresholds that are tied to a goal or to another model. An unmet goal leaves a threshold alone.
pub fn linked_thresholds(evaluation: &Evaluation, settings: &Settings) -> Settings {
    let (context, mut linked) = (Context { evaluation, settings }, settings.clone());
    let Some(link) = settings.link else { return linked };
    for model in context.visible_indices() {
        let own = &mut linked.models[model];
        if !own.is_prespecified
            && (link == ThresholdLink::Goal || model != settings.selected)
            && let Some(threshold) = threshold_for(context, model, link)
        {
            own.before_link.get_or_insert(std::mem::replace(&mut own.threshold, threshold));
        }
    }
    linked
}

fn threshold_for(context: Context, model: usize, link: ThresholdLink) -> Option<Threshold> {
    let (sweep, selected) = (&context.evaluation.sweeps[model], context.selected());
    let (lead, (positives, negatives)) = (selected.confusion, sweep.totals());
    let typed = |score: Option<f64>| score.map_or(Threshold::Nobody, |score| Threshold::Typed(plain(score)));
    let step = match link {
        // A score of other rows is no step of this sweep, so it stands as if it were typed.
        ThresholdLink::Goal if context.breakdown(model).chosen_on.is_some() => {
            let score = context.choosing(model).sweep.threshold(context.choice(model).ok()?.step);
            return Some(typed(score));
        }
        ThresholdLink::Goal => context.choice(model).ok()?.step,
        ThresholdLink::Score => {
            return Some(typed(selected.threshold.value(selected.sweep)));
        }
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
    Some(Threshold::at(sweep, step.min(sweep.last())))
}
