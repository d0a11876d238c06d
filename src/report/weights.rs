//! Weighted accuracy's presets, and the slips that course notes make with it.

use serde::Serialize;

use crate::stats::confusion::{Cells, Confusion};
use crate::stats::metric::{Metric, MetricParams};
use crate::stats::{Undefined, Value, ratio};
use crate::text::numbers::{decimal, percent};

pub const PRESETS: [(&str, Cells<f64>); 5] = [
    ("Accuracy", Cells::new(1.0, 1.0, 1.0, 1.0)),
    ("Precision", Cells::new(1.0, 0.0, 1.0, 0.0)),
    ("Recall", Cells::new(1.0, 1.0, 0.0, 0.0)),
    ("F1", Cells::new(2.0, 1.0, 1.0, 0.0)),
    ("Jaccard", Cells::new(1.0, 1.0, 1.0, 0.0)),
];

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WeightsView {
    pub presets: Vec<(String, Cells<f64>)>,
    pub slips: Vec<Slip>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Slip {
    pub id: String,
    pub claim: String,
    pub gives: String,
    pub correction: String,
    pub right: String,
}

pub fn describe(c: &Confusion) -> WeightsView {
    let of = |metric: Metric| metric.of(c, &MetricParams::default());
    let weighted =
        |weights| Metric::WeightedAccuracy.of(c, &MetricParams { weights, ..MetricParams::default() });
    let over = |part: f64, whole: f64| ratio(part, whole, Undefined("it divides by zero"));
    let without_two = of(Metric::Precision).and_then(|p| of(Metric::Tpr).and_then(|r| over(p * r, p + r)));
    let slip = |id: &str, claim: &str, gives: Value, correction: &str, right: Metric| {
        let format = if right == Metric::F1 { decimal } else { percent };
        let [gives, right] = [gives, of(right)].map(|value| value.map_or("undefined".into(), format));
        Slip { id: id.into(), claim: claim.into(), gives, correction: correction.into(), right }
    };
    let slips = vec![
        slip(
            "jaccard",
            "F has the weights 1, 1, 1, 0",
            weighted(PRESETS[4].1),
            "2, 1, 1, 0; that is Jaccard",
            Metric::F1,
        ),
        slip(
            "short",
            "F = 2·TP / (TP + FN + FP)",
            over(2.0 * c.tp, c.tp + c.fn_ + c.fp),
            "2·TP / (2·TP + FN + FP)",
            Metric::F1,
        ),
        slip("half", "1/F = 1/P + 1/R", without_two, "2/F = 1/P + 1/R", Metric::F1),
        slip("fpr", "FPR = FP / (TP + TN)", over(c.fp, c.tp + c.tn), "FP / (FP + TN)", Metric::Fpr),
        slip(
            "swapped",
            "Precision weighs FN, not FP",
            weighted(PRESETS[2].1),
            "FP, not FN; that is recall",
            Metric::Precision,
        ),
    ];
    WeightsView { presets: PRESETS.map(|(name, weights)| (name.into(), weights)).into(), slips }
}
