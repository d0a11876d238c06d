use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    clinical: Some(("Positive predictive value (PPV)", "PPV")),
    meaning: "positive predictions right",
    formula: "TP / (TP + FP)",
    ..Definition::proportion("Precision", "precision", |c| {
        (c.tp, c.predicted_positives(), Undefined("no case is predicted positive"))
    })
};
