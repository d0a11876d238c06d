use serde::{Deserialize, Serialize};

use crate::input::cell::{Cell, DecimalMark};
use crate::stats::sweep::Sweep;
use crate::text::numbers::{plain, significant};

/// Scores are held as text, since JSON has no infinity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Threshold {
    /// No case is predicted positive.
    None,
    /// The text is one of the model's scores, in full.
    Observed(String),
    Typed(String),
}

/// This stands in place of a number where no case is predicted positive.
pub const NO_THRESHOLD: &str = "none";

impl Threshold {
    pub fn at(sweep: &Sweep, step: usize) -> Self {
        sweep.threshold(step).map_or(Self::None, |score| Self::Observed(plain(score)))
    }

    /// Returns `None` when the text is not a threshold.
    pub fn typed(text: &str) -> Option<Self> {
        let text = text.trim();
        if text.eq_ignore_ascii_case(NO_THRESHOLD) {
            return Some(Self::None);
        }
        matches!(Cell::read_either(text), Cell::Number(_)).then(|| Self::Typed(text.into()))
    }

    pub fn text(&self) -> &str {
        if let Self::Observed(text) | Self::Typed(text) = self { text } else { NO_THRESHOLD }
    }

    pub fn is_readable(&self) -> bool {
        Self::typed(self.text()).is_some()
    }

    pub fn value(&self, sweep: &Sweep) -> Option<f64> {
        let (Self::Observed(text) | Self::Typed(text)) = self else { return None };
        let read = |mark| Cell::read(text, mark).value();
        match (read(DecimalMark::Point), read(DecimalMark::Comma), sweep.range()) {
            // The comma in "1,250" separates thousands if the scores are about that large.
            (Some(thousands), Some(decimal), Some((low, high))) if text.contains(',') => {
                let size = low.abs().max(high.abs());
                let is_large = thousands.abs() <= 10.0 * size || text.ends_with(",000") && size > 1.0;
                Some(if is_large { thousands } else { decimal })
            }
            (point, comma, _) => point.or(comma),
        }
    }

    /// Rewrites a text such as "1,250", so that the user sees which number it was taken for.
    pub fn unambiguous(self, sweep: &Sweep) -> Self {
        let has_two_readings =
            self.text().contains(',') && Cell::read(self.text(), DecimalMark::Point) != Cell::Text;
        self.value(sweep).filter(|_| has_two_readings).map_or(self, |value| Self::Typed(plain(value)))
    }

    pub fn step(&self, sweep: &Sweep) -> usize {
        self.value(sweep).map_or(0, |value| sweep.step_at(value))
    }

    pub fn shown(&self, sweep: &Sweep) -> String {
        match (self, self.value(sweep)) {
            (Self::Typed(text), _) => text.clone(),
            // After a filter, the score may no longer be one of the sweep's.
            (_, score) => score.map_or(NO_THRESHOLD.into(), |score| rounded(sweep, score)),
        }
    }
}

pub fn shown_at(sweep: &Sweep, step: usize) -> String {
    sweep.threshold(step).map_or(NO_THRESHOLD.into(), |score| rounded(sweep, score))
}

/// Rounds to three significant digits, or to as many more as it takes to give the same confusion matrix.
fn rounded(sweep: &Sweep, score: f64) -> String {
    let step = sweep.step_at(score);
    let mut roundings = (3..17).filter(|_| score.is_finite()).flat_map(|digits| {
        let nearest = significant(score, digits);
        // The nearest rounding may exclude the score itself, and the next one in the lenient direction does not.
        let unit = 10f64.powf(score.abs().log10().floor() - digits as f64 + 1.0);
        [nearest, significant(if sweep.lower() { nearest + unit } else { nearest - unit }, digits)]
    });
    plain(roundings.find(|&value| value.is_finite() && sweep.step_at(value) == step).unwrap_or(score))
}
