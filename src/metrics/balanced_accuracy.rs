use super::prelude::*;
use super::{specificity, tpr};

pub const DEFINITION: Definition = Definition {
    meaning: "mean of sensitivity and specificity",
    formula: "(TP / (TP + FN) + TN / (TN + FP)) / 2",
    depends_on_prevalence: false,
    format: percent,
    is_percentage: true,
    shape: Shape::LinearRatio,
    optimum: Some(Optimum::Highest),
    ..Definition::formula("Balanced accuracy", "balanced accuracy", |c, params| {
        Ok((tpr::DEFINITION.of_counts(c, params)? + specificity::DEFINITION.of_counts(c, params)?) / 2.0)
    })
};
