use super::prelude::*;
use super::{fpr, npv, precision, tpr};

pub const DEFINITION: Definition = Definition {
    meaning: "correlation of prediction and truth",
    formula: "(TP·TN − FP·FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN))",
    range: [-1.0, 1.0],
    ..Definition::formula("Matthews correlation (MCC)", "MCC", |c, params| {
        // Each of these rates is undefined when one margin of the matrix is zero, and gives the reason.
        for rate in [tpr::DEFINITION, fpr::DEFINITION, precision::DEFINITION, npv::DEFINITION] {
            rate.of_counts(c, params)?;
        }
        let scale =
            (c.positives() * c.negatives()).sqrt() * (c.predicted_positives() * (c.tn + c.fn_)).sqrt();
        Ok(((c.tp * c.tn - c.fp * c.fn_) / scale).clamp(-1.0, 1.0))
    })
};
