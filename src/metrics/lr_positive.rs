use super::prelude::*;
use super::{fpr, tpr};

pub const DEFINITION: Definition = Definition {
    meaning: "factor by which a positive result changes the odds",
    formula: "(TP / (TP + FN)) / (FP / (FP + TN))",
    log_variance: Some(|c| 1.0 / c.tp - 1.0 / c.positives() + 1.0 / c.fp - 1.0 / c.negatives()),
    depends_on_prevalence: false,
    range: [0.0, f64::INFINITY],
    ..Definition::formula("Positive likelihood ratio (LR+)", "LR+", |c, params| {
        let (tpr, fpr) = (tpr::DEFINITION.of_counts(c, params)?, fpr::DEFINITION.of_counts(c, params)?);
        ratio(tpr, fpr, Undefined("there are no false positives"))
    })
};
