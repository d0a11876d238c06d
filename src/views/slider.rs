//! The slider, the keys, the charts and the text field all move the selected model's threshold in these ways.

use serde::Deserialize;

use super::held::Held;
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::origin::Origin;
use crate::model::score_axis::ScoreAxis;
use crate::model::settings::ModelSettings;
use crate::model::threshold::{Threshold, shown_at};
use crate::stats::sweep::Sweep;
use crate::text::numbers::{plain, significant};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Move {
    /// The threshold moves right by this many distinct scores.
    Scores(i32),
    /// The threshold moves right by this share of the rows.
    Share(f64),
    /// The threshold moves to this position on the score axis, from 0 to 1.
    Position(f64),
    /// The rate at which the models are held moves to this position on its own slider, from 0 to 1.
    Held(f64),
    Step(usize),
    /// A pointer is imprecise, so a round number nearby is taken where the scores are dense.
    Near(usize),
    Typed(String),
}

/// Returns the selected model after a move, or `None` when typed text is not a threshold.
pub fn moved(context: Context, how: &Move) -> Option<ModelSettings> {
    let model = context.settings.models[context.settings.selected].clone();
    if model.origin == Origin::Prespecified {
        return Some(model);
    }
    // A click on the current step must not end a goal.
    let is_in_place = matches!(*how, Move::Step(step) | Move::Near(step) if step == context.selected().step);
    let threshold = threshold_after(context, how)?;
    let is_unchanged = threshold == model.threshold && !matches!(how, Move::Typed(_));
    let stays = is_in_place && model.origin == Origin::Goal || is_unchanged;
    let moved = ModelSettings { threshold, origin: Origin::Manual, replaced: None, ..model.clone() };
    Some(if stays { model } else { moved })
}

fn threshold_after(context: Context, how: &Move) -> Option<Threshold> {
    let ModelAtThreshold { sweep, step, .. } = context.selected();
    let axis = ScoreAxis::new(sweep, context.settings.scale);
    let rightward = if sweep.lower() { 1 } else { -1 };
    let moved = match *how {
        Move::Typed(ref text) => return Threshold::typed(text).map(|typed| typed.unambiguous(sweep)),
        Move::Step(step) => step,
        Move::Held(position) => {
            let held = Held::of(context);
            let beyond = sweep.first_step(|step| held.position(sweep, step) > position);
            beyond.saturating_sub(1)
        }
        Move::Near(step) => return Some(rounded(sweep, &axis, step)),
        Move::Position(position) => return Some(rounded(sweep, &axis, axis.nearest(position))),
        Move::Scores(scores) => step.saturating_add_signed(rightward * scores as isize),
        Move::Share(share) => {
            let target = sweep.share(step) + rightward as f64 * share;
            if target > sweep.share(step) {
                sweep.first_step(|step| sweep.share(step) >= target - 1e-12)
            } else {
                sweep.first_step(|step| sweep.share(step) > target + 1e-12).saturating_sub(1)
            }
        }
    };
    Some(Threshold::at(sweep, moved.min(sweep.last())))
}

/// Returns a threshold such as 61 for a score of 60.99995, if the two lie within a pixel of each other.
fn rounded(sweep: &Sweep, axis: &ScoreAxis, step: usize) -> Threshold {
    let exact = Threshold::at(sweep, step.min(sweep.last()));
    let Some(score) = exact.value(sweep).filter(|_| step < sweep.last() && shown_at(sweep, step).len() > 5)
    else {
        return exact;
    };
    let is_near = |round: &Threshold| (axis.of_threshold(round) - axis.of_step(step)).abs() < 0.001;
    (2..6).map(|digits| Threshold::Typed(plain(significant(score, digits)))).find(is_near).unwrap_or(exact)
}

/// Tells whether the threshold is as near to a lesson's goal as a drag can be expected to bring it.
pub fn is_near(context: Context, goal: &Threshold) -> bool {
    let ModelAtThreshold { sweep, step, threshold, confusion: c, .. } = context.selected();
    let (axis, wanted) = (ScoreAxis::new(sweep, context.settings.scale), sweep.confusion(goal.step(sweep)));
    let position = axis.of_threshold(goal);
    let looks_near =
        step == axis.nearest(position) || (axis.of_threshold(threshold) - position).abs() <= 0.05;
    // With few cases, one more case can make the answer untrue. So the rates must be near as well.
    let acts_near =
        (c.tp - wanted.tp).abs() <= 0.08 * c.positives() && (c.fp - wanted.fp).abs() <= 0.08 * c.negatives();
    c == wanted || looks_near && acts_near
}

/// Returns the sensitivity and the specificity at a position on the score axis, rounded down to 0.1%.
pub fn rates_at(context: Context, position: f64) -> [f64; 2] {
    let sweep = context.selected().sweep;
    let c = sweep.confusion(ScoreAxis::new(sweep, context.settings.scale).nearest(position));
    [c.tp / c.positives(), c.tn / c.negatives()]
        .map(|rate| ((1000.0 * rate + 1e-9).floor() / 1000.0).max(0.0))
}
