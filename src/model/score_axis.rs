//! The slider and the score chart share this axis. Positions run from 0 to 1, left to right.

use serde::{Deserialize, Serialize};

use super::threshold::Threshold;
use crate::stats::sweep::Sweep;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    Score,
    /// Scores are spaced by rank, and each class gets half of the axis, so that a rare class has room.
    Rank,
}

/// The margin at each end leaves room for infinite scores and for step 0.
const MARGIN: f64 = 0.03;

pub struct ScoreAxis<'a> {
    sweep: &'a Sweep,
    pub scale: Scale,
    pub low: f64,
    pub high: f64,
}

impl<'a> ScoreAxis<'a> {
    pub fn new(sweep: &'a Sweep, scale: Scale) -> Self {
        let finite = || sweep.scores().iter().copied().filter(|score| score.is_finite());
        let (first, last) = (finite().next().unwrap_or(0.0), finite().next_back().unwrap_or(1.0));
        let (low, high) = match (first.min(last), first.max(last)) {
            (low, high) if low >= 0.0 && high <= 1.0 && (high - low > 0.6 || low == high) => (0.0, 1.0),
            (low, high) if low == high => {
                ((low - low.abs() / 2.0).max(f64::MIN), (low + low.abs() / 2.0).min(f64::MAX))
            }
            range => range,
        };
        Self { sweep, scale, low, high }
    }

    pub fn of_score(&self, score: f64) -> f64 {
        // Halving keeps the widest range finite, but would lose the narrowest.
        let half = if (self.high - self.low).is_finite() { 1.0 } else { 0.5 };
        let share = (score * half - self.low * half) / (self.high * half - self.low * half);
        (MARGIN + share * (1.0 - 2.0 * MARGIN)).clamp(MARGIN / 2.0, 1.0 - MARGIN / 2.0)
    }

    pub fn of_step(&self, step: usize) -> f64 {
        let Some(score) = self.sweep.threshold(step) else {
            return if self.sweep.lower() { 0.0 } else { 1.0 };
        };
        if self.scale == Scale::Score {
            return self.of_score(score);
        }
        let [before, after] = [step - 1, step].map(|step| self.sweep.balanced_share(step));
        let from_strict_end = MARGIN + (1.0 - 2.0 * MARGIN) * (before + after) / 2.0;
        if self.sweep.lower() { from_strict_end } else { 1.0 - from_strict_end }
    }

    pub fn of_threshold(&self, threshold: &Threshold) -> f64 {
        self.of_value(threshold.value(self.sweep))
    }

    /// The value need not be a score of this sweep. Without one, no case is predicted positive.
    pub fn of_value(&self, value: Option<f64>) -> f64 {
        match value {
            Some(value) if self.scale == Scale::Score => self.of_score(value),
            _ => self.of_step(value.map_or(0, |value| self.sweep.step_at(value))),
        }
    }

    /// Returns the first step that lies at or beyond a position, counting from the strictest threshold.
    pub fn reaching(&self, position: f64) -> usize {
        let is_reached = |at: f64| if self.sweep.lower() { at >= position } else { at <= position };
        self.sweep.first_step(|step| is_reached(self.of_step(step)))
    }

    pub fn nearest(&self, position: f64) -> usize {
        let after = self.reaching(position).min(self.sweep.last());
        let distance = |step: usize| (self.of_step(step) - position).abs();
        if after > 0 && distance(after - 1) < distance(after) { after - 1 } else { after }
    }
}
