//! A goal in words, and the threshold that it gives each model.

use serde::Serialize;

use super::analysis::Analysis;
use super::metrics::{formatter, short_name};
use super::threshold::shown_at;
use super::view::View;
use crate::stats::confusion::Cells;
use crate::stats::goal::{self, Aim, Choice, Goal, Unmet};
use crate::stats::metric::{Metric, MetricParams};
use crate::stats::sweep::Sweep;
use crate::text::numbers::{self, count, level, plain};

const COST_PRESETS: [(&str, Cells<f64>); 3] = [
    ("Equal errors", Cells::new(0.0, 1.0, 1.0, 0.0)),
    ("Secure door", Cells::new(0.0, 1.0, 20.0, 0.0)),
    ("Shop discount", Cells::new(0.0, 10.0, 1.0, 0.0)),
];
/// "Nearly as good" gives up at most this share of what the best threshold gains over flagging all or none.
const NEAR: f64 = 0.05;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Decision {
    pub answers: Vec<Answer>,
    /// For a bound on TPR or FPR that is not assured: what assuring it would give the selected model.
    pub assured: Option<String>,
    pub charted: Metric,
    pub near: Option<String>,
    pub cost_presets: Vec<(String, Cells<f64>)>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Answer {
    pub model: usize,
    pub is_met: bool,
    pub text: String,
}

/// Such as "TPR at least 90%".
pub fn goal_text(goal: &Goal, stakes: &MetricParams) -> String {
    let (name, costs) = (short_name(goal.aim.metric()), stakes.costs);
    let mut text = match goal.aim {
        Aim::MinTpr | Aim::MinPrecision => format!("{name} at least {}", level(goal.bound)),
        Aim::MaxFpr | Aim::MaxFlagged => format!("{name} at most {}", level(goal.bound)),
        Aim::Cost => {
            let [tp, fn_, fp, tn] = [costs.tp, costs.fn_, costs.fp, costs.tn].map(plain);
            let right = if costs.tp == 0.0 && costs.tn == 0.0 {
                String::new()
            } else {
                format!(", a find {tp}, a clearance {tn}")
            };
            format!("the lowest cost, if a miss costs {fn_}{right} and a false alarm {fp}")
        }
        _ => format!("the highest {name}"),
    };
    text.extend(goal.confidence().map(|confidence| format!(" with {} confidence", level(confidence))));
    text.extend(
        stakes
            .prevalence
            .filter(|_| goal.aim.metric().follows_prevalence())
            .map(|it| format!(", at a prevalence of {}", level(it))),
    );
    text
}

pub fn answer(analysis: &Analysis, view: &View, model: usize) -> Answer {
    let (sweep, goal, choice) = (&analysis.sweeps[model], &view.goal, view.choice(analysis, model));
    let aim = goal_text(goal, &view.stakes);
    let text = match choice {
        Ok(Choice { step, is_tie }) => {
            let shown = |metric: Metric| {
                metric.of(&sweep.confusion(step), &view.stakes).map_or("undefined".into(), formatter(metric))
            };
            let rule =
                if step == 0 { "Flag nobody".into() } else { format!("Use {}", shown_at(sweep, step)) };
            let mut values = format!("TPR {} at FPR {}", shown(Metric::Tpr), shown(Metric::Fpr));
            if !matches!(goal.aim, Aim::MinTpr | Aim::MaxFpr) {
                values += &format!(", {} {}", short_name(goal.aim.metric()), shown(goal.aim.metric()));
            }
            let tie = if is_tie { " Other thresholds tie with it; this one flags fewest." } else { "" };
            match goal.confidence() {
                Some(_) => format!("{rule}: it keeps {aim}. In this sample: {values}."),
                None => format!("{rule}: in this sample it gives {aim} ({values}).{tie}"),
            }
        }
        Err(Unmet::TooFew { rows, needed }) if needed.is_finite() => {
            let summary = &analysis.summary;
            let class = if goal.aim == Aim::MinTpr { &summary.positive_noun } else { &summary.negative_noun };
            let (needed, more, rows) = (count(needed), count(needed - rows), count(rows));
            format!(
                "Too few rows: {aim} takes at least {needed} {class} rows, which is {more} more than these {rows}."
            )
        }
        Err(Unmet::TooFew { .. }) => format!("No number of rows can show {aim}."),
        Err(Unmet::OutOfReach) => format!("No threshold gives {aim}."),
        Err(Unmet::Undefined(reason)) => {
            format!("No threshold can be chosen for {aim}, because {}.", reason.0)
        }
    };
    Answer { model, is_met: choice.is_ok(), text }
}

/// The best step for a metric, and the outermost steps that are nearly as good.
pub struct Best {
    pub step: usize,
    pub near: [usize; 2],
    floor: f64,
}

/// None for a metric that is best at an end, whatever the model.
pub fn best(sweep: &Sweep, metric: Metric, stakes: &MetricParams) -> Option<Best> {
    use Metric::*;
    let aims = [Youden, BalancedAccuracy, F1, FBeta, Accuracy, WeightedAccuracy, Cost];
    let step = goal::best(sweep, *aims.iter().find(|&&it| it == metric)?, stakes).ok()?.step;
    let sign = if metric == Cost { -1.0 } else { 1.0 };
    let value = |step: usize| Some(sign * metric.of(&sweep.confusion(step), stakes).ok()?);
    let highest = value(step)?;
    // Against the better end: flagging all can be so dear that anything else would seem near.
    let baseline = [0, sweep.last()].into_iter().filter_map(value).fold(f64::NEG_INFINITY, f64::max);
    let floor = highest - NEAR * (highest - baseline).max(0.0) - 1e-12 * highest.abs();
    Some(Best { step, near: goal::search(sweep, metric, stakes).reaching(floor)?, floor: sign * floor })
}

pub fn describe(analysis: &Analysis, view: &View) -> Decision {
    let (sweep, metric) = (&analysis.sweeps[view.selected], view.charted());
    let assuring = View { goal: Goal { assure: Some(view.level), ..view.goal }, ..view.clone() };
    let is_on_offer = view.goal.confidence().is_none() && assuring.goal.confidence().is_some();
    let near = best(sweep, metric, &view.stakes).map(|best| {
        let mut ends = best.near.map(|step| shown_at(sweep, step));
        if ends[0] == ends[1] {
            return format!("Best at {}, and no other threshold comes close.", ends[0]);
        }
        ends.rotate_left(usize::from(!sweep.lower()));
        format!(
            "Best at {}. Shaded: {} to {}, the outermost thresholds that keep {} of its gain over flagging all or none ({} {} or better).",
            shown_at(sweep, best.step),
            ends[0],
            ends[1],
            numbers::level(1.0 - NEAR),
            short_name(metric),
            formatter(metric)(best.floor)
        )
    });
    Decision {
        answers: view.shown(analysis).map(|model| answer(analysis, view, model.index)).collect(),
        assured: is_on_offer.then(|| answer(analysis, &assuring, view.selected).text),
        charted: metric,
        near,
        cost_presets: COST_PRESETS.map(|(name, costs)| (name.into(), costs)).into(),
    }
}
