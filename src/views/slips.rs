//! Course notes often get F1 and weighted accuracy wrong. This view shows what each slip gives.

use serde::Serialize;

use crate::metrics::Metric::{self, F1, Fpr, Precision, Tpr};
use crate::metrics::params::MetricParams;
use crate::stats::confusion::{Cells, Confusion};
use crate::stats::{Undefined, Value, ratio};

pub const WEIGHT_PRESETS: [(&str, Cells<f64>); 5] = [
    ("Accuracy", Cells::new(1.0, 1.0, 1.0, 1.0)),
    ("Precision", Cells::new(1.0, 0.0, 1.0, 0.0)),
    ("Recall", Cells::new(1.0, 1.0, 0.0, 0.0)),
    ("F1", Cells::new(2.0, 1.0, 1.0, 0.0)),
    ("Jaccard", Cells::new(1.0, 1.0, 1.0, 0.0)),
];

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Slip {
    pub id: &'static str,
    pub claim: &'static str,
    pub gives: String,
    pub correction: &'static str,
    pub right: String,
}

pub struct SlipValue {
    pub id: &'static str,
    pub claim: &'static str,
    pub gives: Value,
    correction: &'static str,
    pub meant: Metric,
}

pub fn slip_values(c: &Confusion) -> [SlipValue; 5] {
    let of = |metric: Metric| metric.of(c, &MetricParams::default());
    let weighted = |weights| Metric::WeightedAccuracy.of(c, &MetricParams { weights, ..Default::default() });
    let (jaccard, recall) = (weighted(WEIGHT_PRESETS[4].1), weighted(WEIGHT_PRESETS[2].1));
    let over = |part: f64, whole: f64| ratio(part, whole, Undefined("it divides by zero"));
    let too_short = over(2.0 * c.tp, c.tp + c.fn_ + c.fp);
    let without_two = of(Precision).and_then(|p| of(Tpr).and_then(|r| over(p * r, p + r)));
    [
        ("jaccard", "F1 has the weights 1, 1, 1, 0", jaccard, "2, 1, 1, 0; that is Jaccard", F1),
        ("short", "F1 = 2·TP / (TP + FN + FP)", too_short, "2·TP / (2·TP + FN + FP)", F1),
        ("half", "1/F1 = 1/P + 1/R", without_two, "2/F1 = 1/P + 1/R", F1),
        ("fpr", "FPR = FP / (TP + TN)", over(c.fp, c.tp + c.tn), "FP / (FP + TN)", Fpr),
        ("swapped", "Precision weighs FN, not FP", recall, "FP, not FN; that is recall", Precision),
    ]
    .map(|(id, claim, gives, correction, meant)| SlipValue { id, claim, gives, correction, meant })
}

pub fn slips(c: &Confusion) -> Vec<Slip> {
    let slips = slip_values(c).map(|SlipValue { id, claim, gives, correction, meant }| {
        let values = [gives, meant.of(c, &MetricParams::default())];
        let [gives, right] = values.map(|value| value.map_or("undefined".into(), meant.format));
        Slip { id, claim, gives, correction, right }
    });
    slips.into()
}
