use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    clinical: Some(("Test positivity rate", "positivity rate")),
    meaning: "predicted positive",
    formula: "(TP + FP) / (TP + FN + FP + TN)",
    better: None,
    ..Definition::proportion("Selection rate", "selection rate", |c| {
        (c.predicted_positives(), c.total(), NO_ROWS)
    })
};
