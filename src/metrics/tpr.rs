use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    clinical: Some(("Sensitivity", "sensitivity")),
    meaning: "{+} found",
    formula: "TP / (TP + FN)",
    depends_on_prevalence: false,
    ..Definition::proportion("True positive rate (TPR), recall", "TPR", |c| {
        (c.tp, c.positives(), NO_POSITIVES)
    })
};
