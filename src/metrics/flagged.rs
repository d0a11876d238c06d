use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "flagged",
    formula: "(TP + FP) / (TP + FN + FP + TN)",
    ..Definition::new("Flagged share", "flagged share", COMPUTE)
};

const COMPUTE: Compute = Compute::Proportion(|c| (c.predicted_positives(), c.total(), NO_ROWS));
