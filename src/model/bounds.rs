//! These bounds hold for the command's options, for the page's fields and for stored settings alike.

use serde::{Deserialize, Serialize};

use crate::input::cell::{Cell, DecimalMark};
use crate::metrics::goal::{Aim, Goal};
use crate::metrics::params::MetricParams;
use crate::text::numbers::plain;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Bounds {
    pub min: f64,
    pub max: f64,
    pub is_whole: bool,
    /// An open range excludes its two ends.
    pub is_open: bool,
}

pub const RATE: Bounds = Bounds::closed(0.0, 1.0);
pub const SHARE: Bounds = Bounds { is_open: true, ..RATE };
pub const BETA: Bounds = Bounds::closed(0.0, 100.0);
pub const WEIGHT: Bounds = Bounds::closed(0.0, 1e9);
pub const COST: Bounds = Bounds::closed(-1e9, 1e9);
pub const BUDGET: Bounds = Bounds { is_whole: true, ..Bounds::closed(0.0, 1e15) };
pub const RESAMPLES: Bounds = Bounds::whole(2, 100_000);
pub const SEED: Bounds = Bounds::whole(0, u32::MAX);

pub fn of_aim(aim: Aim) -> Bounds {
    if aim == Aim::MaxCount { BUDGET } else { RATE }
}

pub fn is_goal(goal: &Goal) -> bool {
    goal.assure.is_none_or(|confidence| SHARE.contain(confidence))
        && (!goal.aim.has_bound() || of_aim(goal.aim).contain(goal.bound))
}

pub fn are_params(params: &MetricParams) -> bool {
    BETA.contain(params.beta)
        && params.prevalence.is_none_or(|share| SHARE.contain(share))
        && params.weights.into_array().into_iter().all(|weight| WEIGHT.contain(weight))
        && params.costs.into_array().into_iter().all(|cost| COST.contain(cost))
}

pub fn is_fpr_range([from, to]: [f64; 2]) -> bool {
    from >= 0.0 && to - from >= 1e-9 && to <= 1.0
}

impl Bounds {
    pub const fn closed(min: f64, max: f64) -> Self {
        Self { min, max, is_whole: false, is_open: false }
    }

    pub const fn whole(min: u32, max: u32) -> Self {
        Self { is_whole: true, ..Self::closed(min as f64, max as f64) }
    }

    pub fn contain(&self, value: impl Into<f64>) -> bool {
        let value = value.into();
        (self.min..=self.max).contains(&value)
            && !(self.is_open && [self.min, self.max].contains(&value))
            && (!self.is_whole || value.fract() == 0.0)
    }

    /// Reads a number within the bounds, or else says what is wanted.
    pub fn parse(&self, text: &str) -> Result<f64, String> {
        let readings = [DecimalMark::Point, DecimalMark::Comma].map(|mark| match Cell::read(text, mark) {
            Cell::Number(value) => Some(value),
            _ => None,
        });
        // A whole number has no decimals, so a mark before three digits can only separate thousands.
        let largest = readings.into_iter().flatten().reduce(f64::max);
        let readings = if self.is_whole { [largest, None] } else { readings };
        let readings = readings.map(|value| value.filter(|&value| self.contain(value)));
        let (min, max) = (plain(self.min), plain(self.max));
        // Nobody writes "1,000" for one, but "1,500" and "10.000" mean different numbers in different countries.
        let is_round = text.trim().ends_with("000");
        match readings {
            [Some(a), Some(b)] if a != b && text.contains(',') != is_round => {
                Err(format!("either {} or {}", plain(a), plain(b)))
            }
            [Some(value), _] | [_, Some(value)] => Ok(value),
            _ if self.is_open => Err(format!("a number between {min} and {max}")),
            _ => Err(format!("a {}number from {min} to {max}", if self.is_whole { "whole " } else { "" })),
        }
    }
}
