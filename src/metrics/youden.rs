use super::prelude::*;
use super::{fpr, tpr};

pub const DEFINITION: Definition = Definition {
    meaning: "sensitivity plus specificity, minus 1",
    formula: "TP / (TP + FN) − FP / (FP + TN)",
    depends_on_prevalence: false,
    shape: Shape::LinearRatio,
    optimum: Some(Optimum::Highest),
    range: [-1.0, 1.0],
    ..Definition::formula("Youden's J", "Youden's J", |c, params| {
        Ok(tpr::DEFINITION.of_counts(c, params)? - fpr::DEFINITION.of_counts(c, params)?)
    })
};
