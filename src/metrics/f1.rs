use super::f_beta::f_score;
use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "harmonic mean of precision and recall",
    formula: "2·TP / (2·TP + FP + FN)",
    shape: Shape::LinearRatio,
    optimum: Some(Optimum::Highest),
    ..Definition::formula("F1", "F1", |c, _| f_score(c, 1.0))
};
