use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "alerts",
    formula: "TP + FP",
    format: crate::text::numbers::count,
    depends_on_prevalence: false,
    shape: Shape::LinearRatio,
    range: [0.0, f64::INFINITY],
    better: None,
    ..Definition::formula("Predicted positives", "predicted positives", |c, _| Ok(c.predicted_positives()))
};
