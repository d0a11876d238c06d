//! This view puts a goal into words, with the threshold that it gives each model.

use serde::Serialize;

use crate::metrics::Metric;
use crate::metrics::goal::{self, Aim, Choice, Goal, Unmet};
use crate::metrics::params::MetricParams;
use crate::model::context::Context;
use crate::model::settings::Settings;
use crate::model::threshold::shown_at;
use crate::stats::Undefined;
use crate::stats::confusion::Cells;
use crate::stats::sweep::Sweep;
use crate::text::numbers::{count, level, plain};

pub const COST_PRESETS: [(&str, Cells<f64>); 3] = [
    ("Equal errors", Cells::new(0.0, 1.0, 1.0, 0.0)),
    ("Secure door", Cells::new(0.0, 1.0, 20.0, 0.0)),
    ("Shop discount", Cells::new(0.0, 10.0, 1.0, 0.0)),
];
/// A near-optimal threshold gives up at most this share of the best one's gain over predicting one class.
const NEAR: f64 = 0.05;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Decision {
    pub recommendations: Vec<Recommendation>,
    /// This says what assuring the goal would give the selected model, where it could be assured and is not.
    pub assured: Option<String>,
    pub charted: Metric,
    pub near: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Recommendation {
    pub model: usize,
    pub is_met: bool,
    pub text: String,
}

/// Returns a text such as "TPR at least 90%".
pub fn goal_text(goal: &Goal, &Settings { ref params, terms, .. }: &Settings) -> String {
    let mut text = goal.aim.text(terms);
    if goal.aim.has_bound() {
        text += &format!(" {}", level(goal.bound));
    }
    if goal.aim == Aim::Cost {
        let [tp, fn_, fp, tn] = params.costs.into_array().map(plain);
        let are_free = params.costs.tp == 0.0 && params.costs.tn == 0.0;
        let right =
            if are_free { String::new() } else { format!(", a true positive {tp}, a true negative {tn}") };
        text += &format!(", if a false negative costs {fn_}{right} and a false positive {fp}");
    }
    text.extend(goal.confidence().map(|confidence| format!(" with {} confidence", level(confidence))));
    let assumed = goal.aim.metric().assumed_prevalence(params);
    text.extend(assumed.map(|prevalence| format!(", at a prevalence of {}", level(prevalence))));
    text
}

pub fn recommendation(context: Context, model: usize) -> Recommendation {
    let Settings { goal, params, terms, .. } = context.settings;
    let sweep = &context.evaluation.sweeps[model];
    let (choice, aim) = (context.choice(model), goal_text(goal, context.settings));
    let text = match choice {
        Ok(Choice { step, is_tie }) => {
            let shown = |metric: Metric| metric.text(&sweep.confusion(step), params);
            let rule = if step == 0 {
                "Predict no case positive".into()
            } else {
                format!("Use {}", shown_at(sweep, step))
            };
            let mut values =
                format!("{} {} at {} {}", terms.tpr(), shown(Metric::Tpr), terms.fpr(), shown(Metric::Fpr));
            if !matches!(goal.aim, Aim::MinTpr | Aim::MaxFpr) {
                values += &format!(", {} {}", terms.short(goal.aim.metric()), shown(goal.aim.metric()));
            }
            let tie = if is_tie {
                " Other thresholds tie with it; this one predicts the fewest positives."
            } else {
                ""
            };
            match goal.confidence() {
                Some(_) => format!("{rule}: it keeps {aim}. In this sample: {values}."),
                None => format!("{rule}: in this sample it gives {aim} ({values}).{tie}"),
            }
        }
        Err(Unmet::TooFew { rows, needed }) if needed.is_finite() => {
            let summary = &context.evaluation.summary;
            let class = if goal.aim == Aim::MinTpr { &summary.positive_noun } else { &summary.negative_noun };
            let (needed, more, rows) = (count(needed), count(needed - rows), count(rows));
            let shortfall = format!("{needed} {class} rows, which is {more} more than these {rows}");
            format!("Too few rows: {aim} needs at least {shortfall}.")
        }
        Err(Unmet::TooFew { .. }) => format!("No number of rows can show {aim}."),
        Err(Unmet::OutOfReach) => format!("No threshold gives {aim}."),
        Err(Unmet::Undefined(Undefined(why))) => {
            format!("No threshold can be chosen for {aim}, because {why}.")
        }
    };
    Recommendation { model, is_met: choice.is_ok(), text }
}

/// This holds the best step for a metric, and the outermost steps that are near-optimal.
pub struct Best {
    pub step: usize,
    pub near: [usize; 2],
    floor: f64,
}

/// Returns `None` for a metric that has no optimum.
pub fn best(sweep: &Sweep, metric: Metric, params: &MetricParams) -> Option<Best> {
    let step = metric.optimum.and_then(|_| goal::best(sweep, metric, params).ok())?.step;
    let sign = metric.sign();
    let value = |step: usize| Some(sign * metric.of(&sweep.confusion(step), params).ok()?);
    let highest = value(step)?;
    // The baseline is the better end, since the worse one can be so costly that any threshold would seem near.
    let baseline = [0, sweep.last()].into_iter().filter_map(value).fold(f64::NEG_INFINITY, f64::max);
    let floor = highest - NEAR * (highest - baseline).max(0.0) - 1e-12 * highest.abs();
    Some(Best { step, near: goal::search(sweep, metric, params).reaching(floor)?, floor: sign * floor })
}

pub fn decision(context: Context) -> Decision {
    let Context { evaluation, settings } = context;
    let (sweep, metric) = (context.selected().sweep, settings.charted());
    let goal = Goal { assure: Some(settings.level), ..settings.goal };
    let assuring = Context { evaluation, settings: &Settings { goal, ..settings.clone() } };
    let can_be_assured =
        settings.goal.aim.can_be_assured() && context.selected().summary.independence.is_ok();
    let is_on_offer = settings.goal.assure.is_none() && can_be_assured;
    let near = best(sweep, metric, &settings.params).map(|best| {
        let [low, high] = sweep.in_score_order(best.near).map(|step| shown_at(sweep, step));
        if low == high {
            return format!(
                "The best {} is at {low}, and no other threshold comes close.",
                settings.terms.short(metric)
            );
        }
        let (at, floor) = (shown_at(sweep, best.step), (metric.format)(best.floor));
        let gain = format!("{} of its gain over predicting one class for all", level(1.0 - NEAR));
        let shaded = format!("{low} to {high}, the outermost thresholds that keep {gain}");
        format!("The best {} is at {at}. Shaded: {shaded} ({floor} or better).", settings.terms.short(metric))
    });
    Decision {
        recommendations: context.visible().map(|model| recommendation(context, model.index)).collect(),
        assured: is_on_offer.then(|| recommendation(assuring, settings.selected).text),
        charted: metric,
        near,
    }
}
