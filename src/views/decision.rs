//! This view puts a goal into words, with the threshold that it gives each model.

use serde::Serialize;

use super::budget::overrun;
use crate::metrics::Metric;
use crate::metrics::goal::{self, Aim, Choice, Goal, Unmet};
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::origin::Origin;
use crate::model::procedure::ThresholdMethod;
use crate::model::settings::Settings;
use crate::model::threshold::shown_at;
use crate::stats::Undefined;
use crate::stats::confusion::Cells;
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
pub fn goal_text(goal: &Goal, context: Context) -> String {
    let (Settings { params, terms, .. }, conditions) = (context.settings, context.conditions());
    let mut text = goal.aim.text(*terms);
    if goal.aim == Aim::MaxCount {
        text = format!("at most {} predicted positives", count(goal.bound));
        text.extend(context.selected().summary.has_weights.then_some(" (rows, not weights)"));
        text.extend(conditions.period.as_ref().map(|period| format!(" per {period} on average")));
    } else if goal.aim.has_bound() {
        text += &format!(" {}", level(goal.bound));
    }
    if goal.aim == Aim::Cost {
        let cost = |(column, cost): (Option<String>, f64)| {
            column.map_or(plain(cost), |column| format!("its {column}"))
        };
        let [tp, fn_, fp, tn] = conditions.costs.clone().zip(params.costs).map(cost);
        let are_free = tp == "0" && tn == "0";
        let right =
            if are_free { String::new() } else { format!(", a true positive {tp}, a true negative {tn}") };
        text += &format!(", if a false negative costs {fn_}{right} and a false positive {fp}");
    }
    text.extend(goal.confidence().map(|confidence| format!(" with {} confidence", level(confidence))));
    let assumed = goal.aim.metric().assumed_prevalence(params);
    text.extend(assumed.map(|prevalence| format!(", at a prevalence of {}", level(prevalence))));
    text
}

/// Returns a text such as "chosen on these rows, for the highest F1".
pub fn origin_text(method: ThresholdMethod, context: Context) -> String {
    let note = method.note(context).unwrap_or("set manually".into());
    match method {
        ThresholdMethod::Goal { goal, .. } => format!("{note}, for {}", goal_text(&goal, context)),
        _ => note,
    }
}

/// Returns a text such as "TPR 90% at FPR 12%, F1 0.8".
fn values(context: Context, model: &ModelAtThreshold) -> String {
    let (terms, aim) = (context.settings.terms, context.settings.goal.aim);
    let values =
        format!("{} {} at {} {}", terms.tpr(), model.text(Metric::Tpr), terms.fpr(), model.text(Metric::Fpr));
    let value = if aim == Aim::MaxCount { count(model.alerts()) } else { model.text(aim.metric()) };
    let own = format!(", {} {value}", terms.short(aim.metric()));
    if matches!(aim, Aim::MinTpr | Aim::MaxFpr) { values } else { values + &own }
}

/// Says how the goal's step turns out on the rows that did not choose it, and in each period.
pub fn confirmation(context: Context, model: usize, step: usize) -> Vec<String> {
    let (chosen, whole) = (context.choosing(model).at_step(step), context.model(model));
    let threshold = chosen.sweep.threshold(step);
    let reported = whole.at_step(threshold.map_or(0, |value| whole.sweep.step_at(value)));
    let on_others = context.conditions().chosen_on.as_ref().map(|filter| {
        let [own, others] = [chosen, reported]
            .map(|rows| format!("{} gave {}", context.cases(rows.confusion.total()), values(context, &rows)));
        format!("Where {filter}, {own}. The held-out {others}.")
    });
    on_others
        .into_iter()
        .chain(overrun(context, &whole, threshold).map(|overrun| overrun.sentence()))
        .collect()
}

pub fn recommendation(context: Context, model: usize) -> Recommendation {
    let (goal, choosing) = (&context.settings.goal, context.choosing(model));
    let (choice, aim) = (context.choice(model), goal_text(goal, context));
    let text = match choice {
        Ok(Choice { step, is_tie }) => {
            let values = values(context, &choosing.at_step(step));
            if context.settings.models[model].origin == Origin::Prespecified {
                let (own, found) = (context.model(model).threshold_text(), shown_at(choosing.sweep, step));
                let text = format!(
                    "The pinned threshold {own} overrules the goal, which would give {found} ({values})."
                );
                return Recommendation { model, is_met: true, text };
            }
            let text = match (choosing.sweep.threshold(step), &context.conditions().chosen_on) {
                (None, _) => "Predict no case positive".into(),
                // A rounded threshold could treat the other rows differently.
                (Some(score), Some(_)) => format!("Use {}", plain(score)),
                _ => format!("Use {}", shown_at(choosing.sweep, step)),
            };
            let text = match (goal.confidence(), &context.conditions().chosen_on) {
                (_, Some(_)) => format!("{text}, for {aim}."),
                (Some(_), _) => format!("{text}: it keeps {aim}. In this sample: {values}."),
                (None, _) => format!("{text}: in this sample it gives {aim} ({values})."),
            };
            let tie = is_tie
                .then(|| "Other thresholds tie with it; this one predicts the fewest positives.".into());
            Vec::from_iter([text].into_iter().chain(tie).chain(confirmation(context, model, step))).join(" ")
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
pub fn best(context: Context, metric: Metric) -> Option<Best> {
    let (ModelAtThreshold { sweep, adjustments, .. }, params) =
        (context.choosing(context.settings.selected), &context.settings.params);
    if let Some(costs) = adjustments.costs.as_ref().filter(|_| metric == Metric::Cost) {
        let (near, floor) = costs.cheapest(sweep, params, NEAR)?;
        return Some(Best { step: costs.cheapest(sweep, params, 0.0)?.0[0], near, floor });
    }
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
    let (sweep, metric) = (context.choosing(settings.selected).sweep, settings.charted());
    let goal = Goal { assure: Some(settings.level), ..settings.goal };
    let assuring = Context { evaluation, settings: &Settings { goal, ..settings.clone() } };
    let can_be_assured =
        settings.goal.aim.can_be_assured() && context.selected().summary.independence.is_ok();
    let is_free = settings.models[settings.selected].origin != Origin::Prespecified;
    let is_unassured = settings.goal.assure.is_none() && can_be_assured && is_free;
    let name = settings.terms.short(metric);
    let opening = match (&context.conditions().chosen_on, context.conditions().design.held_out()) {
        (Some(filter), _) => format!("Where {filter}, the"),
        (None, Some(_)) => {
            "A threshold that is picked here is no longer held out. In the held-out rows, the".into()
        }
        (None, None) => "The".into(),
    };
    let near = best(context, metric).map(|best| {
        let [low, high] = sweep.in_score_order(best.near).map(|step| shown_at(sweep, step));
        if low == high {
            return format!("{opening} best {name} is at {low}, and no other threshold comes close.");
        }
        let (at, floor) = (shown_at(sweep, best.step), (metric.format)(best.floor));
        let gain = format!("{} of its gain over predicting one class for all", level(1.0 - NEAR));
        let shaded = format!("{low} to {high}, the outermost thresholds that keep {gain}");
        format!("{opening} best {name} is at {at}. Shaded: {shaded} ({floor} or better).")
    });
    Decision {
        recommendations: context.visible().map(|model| recommendation(context, model.index)).collect(),
        assured: is_unassured.then(|| recommendation(assuring, settings.selected).text),
        charted: metric,
        near,
    }
}
