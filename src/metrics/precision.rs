use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "flagged are {+}",
    formula: "TP / (TP + FP)",
    ..Definition::new("Precision, PPV", "precision", COMPUTE)
};

const COMPUTE: Compute =
    Compute::Proportion(|c| (c.tp, c.predicted_positives(), Undefined("nothing is flagged")));
