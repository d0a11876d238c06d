//! The models can be held at the same FPR, TPR or selection rate, which then has a slider of its own.

use serde::Serialize;

use crate::metrics::Metric;
use crate::model::context::{Context, FprGrid};
use crate::model::settings::ThresholdLink;
use crate::stats::sweep::Sweep;
use crate::text::numbers::count;

pub struct Held {
    rate: Metric,
    /// The slider of the FPR lies along the ROC chart's axis.
    axis: FprGrid,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct HeldView {
    position: f64,
    /// A move holds the models by this link.
    link: ThresholdLink,
    name: &'static str,
    text: String,
}

fn link(context: Context) -> ThresholdLink {
    context.settings.link.filter(|&link| link != ThresholdLink::Score).unwrap_or(ThresholdLink::Fpr)
}

impl Held {
    pub fn of(context: Context) -> Self {
        let whole = FprGrid { range: [0.0, 1.0], log: false };
        match link(context) {
            ThresholdLink::Tpr => Self { rate: Metric::Tpr, axis: whole },
            ThresholdLink::Flagged => Self { rate: Metric::Flagged, axis: whole },
            _ => Self { rate: Metric::Fpr, axis: context.fpr_grid() },
        }
    }

    /// The position lies outside 0 to 1 where the axis does not show the step.
    pub fn position(&self, sweep: &Sweep, step: usize) -> f64 {
        let rate = self.rate.of_counts(&sweep.confusion(step), &Default::default()).unwrap_or(0.0);
        let FprGrid { range: [from, to], log } = self.axis;
        if log { (rate / from).ln() / (to / from).ln() } else { (rate - from) / (to - from) }
    }
}

pub fn describe(context: Context) -> HeldView {
    let (held, model) = (Held::of(context), context.selected());
    HeldView {
        position: held.position(model.sweep, model.step).clamp(0.0, 1.0),
        link: link(context),
        name: context.settings.terms.name(held.rate),
        text: if held.rate == Metric::Flagged { count(model.alerts()) } else { model.text(held.rate) },
    }
}
