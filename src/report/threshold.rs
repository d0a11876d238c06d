use serde::{Deserialize, Serialize};

use crate::input::cell::{Cell, DecimalMark};
use crate::stats::goal::Goal;
use crate::stats::metric::MetricParams;
use crate::stats::sweep::Sweep;
use crate::text::numbers::{plain, significant};

/// Scores are held as text, since JSON has no infinity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Threshold {
    Nobody,
    /// One of the model's scores, in full.
    Observed(String),
    Typed(String),
}

pub const NOBODY: &str = "flag nobody";

impl Threshold {
    pub fn at(sweep: &Sweep, step: usize) -> Self {
        sweep.threshold(step).map_or(Self::Nobody, |score| Self::Observed(plain(score)))
    }

    /// For probabilities.
    pub fn usual() -> Self {
        Self::Typed("0.5".into())
    }

    pub fn starting(sweep: &Sweep) -> Self {
        if sweep.range().is_none_or(|(low, high)| low >= 0.0 && high <= 1.0) {
            return Self::usual();
        }
        Self::at(
            sweep,
            Goal::default()
                .choose(sweep, &MetricParams::default(), false)
                .map_or(sweep.last().div_ceil(2), |choice| choice.step),
        )
    }

    /// `None` when the text is no threshold.
    pub fn typed(text: &str) -> Option<Self> {
        let text = text.trim();
        if NOBODY.ends_with(&text.to_lowercase()) && text.len() > 5 {
            return Some(Self::Nobody);
        }
        matches!(Cell::read_either(text), Cell::Number(_)).then(|| Self::Typed(text.into()))
    }

    pub fn value(&self, sweep: &Sweep) -> Option<f64> {
        let (Self::Observed(text) | Self::Typed(text)) = self else { return None };
        let read = |mark| Cell::read(text, mark).value();
        match (read(DecimalMark::Point), read(DecimalMark::Comma), sweep.range()) {
            // "1,250" is a thousand or so only where the scores are.
            (Some(thousands), Some(decimal), Some((low, high))) if text.contains(',') => {
                Some(if (low..=high).contains(&thousands) { thousands } else { decimal })
            }
            (point, comma, _) => point.or(comma),
        }
    }

    pub fn step(&self, sweep: &Sweep) -> usize {
        self.value(sweep).map_or(0, |value| sweep.step_at(value))
    }

    pub fn shown(&self, sweep: &Sweep) -> String {
        match self {
            Self::Typed(text) => text.clone(),
            _ => shown_at(sweep, self.step(sweep)),
        }
    }
}

/// Three significant digits, or as many more as it takes to flag the same rows.
pub fn shown_at(sweep: &Sweep, step: usize) -> String {
    let Some(score) = sweep.threshold(step) else { return NOBODY.into() };
    let roundings = (3..17).filter(|_| score.is_finite()).flat_map(|digits| {
        let nearest = significant(score, digits);
        // The nearest may leave out the score itself; one unit towards the unflagged rows does not.
        let unit = 10f64.powf(score.abs().log10().floor() - digits as f64 + 1.0);
        [nearest, significant(if sweep.lower() { nearest + unit } else { nearest - unit }, digits)]
    });
    plain(
        roundings
            .into_iter()
            .find(|&value| value.is_finite() && sweep.step_at(value) == step)
            .unwrap_or(score),
    )
}
