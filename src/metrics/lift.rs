use super::precision;
use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "precision over prevalence",
    formula: "(TP / (TP + FP)) / ((TP + FN) / (TP + FN + FP + TN))",
    range: [0.0, f64::INFINITY],
    ..Definition::formula("Lift", "lift", |c, params| {
        ratio(precision::DEFINITION.of_counts(c, params)? * c.total(), c.positives(), NO_POSITIVES)
    })
};
