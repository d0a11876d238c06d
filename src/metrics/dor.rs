use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "LR+ over LR−",
    formula: "(TP·TN) / (FP·FN)",
    depends_on_prevalence: false,
    log_variance: Some(|c| c.into_array().into_iter().map(f64::recip).sum()),
    range: [0.0, f64::INFINITY],
    ..Definition::formula("Diagnostic odds ratio (DOR)", "DOR", |c, _| {
        ratio(c.tp * c.tn, c.fp * c.fn_, Undefined("there are no false positives or no false negatives"))
    })
};
