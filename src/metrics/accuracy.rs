use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "predicted correctly",
    formula: "(TP + TN) / (TP + FN + FP + TN)",
    optimum: Some(Optimum::Highest),
    ..Definition::proportion("Accuracy", "accuracy", |c| (c.tp + c.tn, c.total(), NO_ROWS))
};
