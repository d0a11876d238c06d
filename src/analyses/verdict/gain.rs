//! The gain is the challenger's measure less the baseline's, turned so that more is better.

use crate::analyses::prelude::*;
use crate::stats::tails::student_quantile;
use crate::text::numbers::significant;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TestName {
    CorrectedT,
    Delong,
    Obuchowski,
    Welch,
    Mcnemar,
    Bootstrap,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    Better,
    NoWorse,
    Worse,
    Undecided,
}

impl Ruling {
    pub fn of(interval: Option<Interval>, margin: Option<f64>) -> Self {
        match interval {
            Some([low, _]) if low > 0.0 => Self::Better,
            Some([low, _]) if margin.is_some_and(|margin| low > -margin) => Self::NoWorse,
            Some([_, high]) if high < 0.0 => Self::Worse,
            _ => Self::Undecided,
        }
    }

    pub fn text(self) -> &'static str {
        ["better", "no worse", "worse", "undecided"][self as usize]
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Uncertainty {
    pub interval: Interval,
    /// These are the gain's standard error and its degrees of freedom.
    pub error: f64,
    pub freedom: f64,
}

impl Uncertainty {
    /// No gain can be larger than `width`.
    pub fn new(gain: f64, error: f64, freedom: f64, level: f64, width: f64) -> Self {
        let half = student_quantile(level, freedom) * error;
        Self { interval: [(gain - half).max(-width), (gain + half).min(width)], error, freedom }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Gain {
    /// These are the baseline's value and the challenger's. A test over folds has their means.
    pub values: Value<[f64; 2]>,
    pub gain: Value,
    pub cases: f64,
    pub test: TestName,
    pub uncertainty: Value<Uncertainty>,
    /// A test over folds has each fold's gain here. If there are folds but they give no test, this is the reason.
    pub folds: Option<Value<Vec<f64>>>,
}

impl Gain {
    pub fn interval(&self) -> Option<Interval> {
        Some(self.uncertainty.ok()?.interval)
    }

    pub fn ruling(&self, margin: Option<f64>) -> Ruling {
        Ruling::of(self.interval(), margin)
    }

    pub fn fold_gains(&self) -> &[f64] {
        self.folds.as_ref().and_then(|folds| folds.as_deref().ok()).unwrap_or_default()
    }

    /// Returns about how many cases would give the nearest other verdict with 80% power, if the gain stayed as it is.
    pub fn cases_needed(&self, margin: Option<f64>, level: f64) -> Option<f64> {
        let (gain, Uncertainty { error, freedom, .. }) = (self.gain.ok()?, self.uncertainty.ok()?);
        let distance = gain.abs().max(gain + margin.unwrap_or(0.0));
        // The middle 60% of a distribution ends at its 80th percentile.
        let reach = error * (student_quantile(level, freedom) + student_quantile(0.6, freedom));
        let needed = self.cases * (reach / distance).powi(2);
        (self.ruling(margin) == Ruling::Undecided && needed > self.cases && needed < 1e12)
            .then(|| significant(needed, 2))
    }
}
