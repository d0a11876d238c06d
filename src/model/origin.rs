//! Each threshold has an origin. The action that sets a threshold sets its origin too, so that it is never
//! inferred from the number.

use serde::{Deserialize, Serialize};

use super::threshold::Threshold;
use crate::input::build::models::Model;
use crate::metrics::goal::Goal;
use crate::metrics::params::MetricParams;
use crate::stats::sweep::Sweep;
use crate::text::numbers::plain;
use crate::text::words::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// The threshold is the model's [`DefaultThreshold`].
    Default,
    /// The user typed or dragged the threshold.
    Manual,
    /// The user says that the threshold was fixed before the data were seen. Nothing moves such a threshold.
    Prespecified,
    /// The threshold follows the goal in the settings.
    Goal,
    /// The threshold follows that of the selected model, by the link in the settings.
    Linked,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DefaultThreshold {
    pub threshold: Threshold,
    pub rule: DefaultRule,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum DefaultRule {
    /// The threshold reproduces the predicted classes in this column.
    Predictions(String),
    Logits,
    Probabilities,
    Youden,
    /// Youden's J is highest there in the rows that choose the threshold, or in the parts that are not reported.
    YoudenElsewhere,
    /// Youden's J needs both classes, so scores of one class start in their middle.
    Middle,
}

fn youden_step(sweep: &Sweep) -> Option<usize> {
    Some(Goal::default().choose(sweep, &MetricParams::default(), Ok(())).ok()?.step)
}

/// A threshold that was fitted on other rows leaves the reported ones held out.
fn fitted_elsewhere(model: &Model) -> Option<Threshold> {
    let sweep = Sweep::new(&model.chosen_on.as_ref().or(model.other_parts.as_ref())?.sample());
    Some(
        sweep.threshold(youden_step(&sweep)?).map_or(Threshold::None, |score| Threshold::Typed(plain(score))),
    )
}

impl DefaultThreshold {
    pub fn of(model: &Model, sweep: &Sweep) -> Self {
        let are_shares = sweep.range().is_none_or(|(low, high)| low >= 0.0 && high <= 1.0);
        if let Some(own) = model.own_threshold.as_ref().filter(|own| own.lower == model.lower) {
            let round =
                if are_shares { &[0.5][..] } else { &[0.0, 50.0] }.iter().find(|&&round| own.admits(round));
            let threshold = match round {
                Some(&round) => Threshold::Typed(plain(round)),
                None => Threshold::Observed(plain(own.first_positive)),
            };
            return Self { threshold, rule: DefaultRule::Predictions(own.column.clone()) };
        }
        let (threshold, rule) = if model.is_signed {
            (Threshold::Typed("0".into()), DefaultRule::Logits)
        } else if are_shares {
            (Threshold::Typed("0.5".into()), DefaultRule::Probabilities)
        } else if let Some(threshold) = fitted_elsewhere(model) {
            (threshold, DefaultRule::YoudenElsewhere)
        } else if let Some(step) = youden_step(sweep) {
            (Threshold::at(sweep, step), DefaultRule::Youden)
        } else {
            (Threshold::at(sweep, sweep.last().div_ceil(2)), DefaultRule::Middle)
        };
        Self { threshold, rule }
    }
}

impl DefaultRule {
    pub fn text(&self) -> String {
        match self {
            Self::Predictions(column) => format!("it reproduces {}", quoted(column)),
            Self::Logits => "the default for logits and margins".into(),
            Self::Probabilities => "the default for scores from 0 to 1".into(),
            Self::Youden => "the highest Youden's J in these rows".into(),
            Self::YoudenElsewhere => "the highest Youden's J in the other rows".into(),
            Self::Middle => "the middle score".into(),
        }
    }
}
