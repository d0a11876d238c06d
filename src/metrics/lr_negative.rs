use super::prelude::*;
use super::specificity;

pub const DEFINITION: Definition = Definition {
    meaning: "factor by which a negative result changes the odds",
    formula: "(FN / (TP + FN)) / (TN / (FP + TN))",
    log_variance: Some(|c| 1.0 / c.fn_ - 1.0 / c.positives() + 1.0 / c.tn - 1.0 / c.negatives()),
    depends_on_prevalence: false,
    range: [0.0, f64::INFINITY],
    better: Some(Optimum::Lowest),
    ..Definition::formula("Negative likelihood ratio (LR−)", "LR−", |c, params| {
        let fnr = ratio(c.fn_, c.positives(), NO_POSITIVES)?;
        ratio(fnr, specificity::DEFINITION.of_counts(c, params)?, Undefined("there are no true negatives"))
    })
};
