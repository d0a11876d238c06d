use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    clinical: Some(("Test positivity rate", "positivity rate")),
    meaning: "predicted positive",
    formula: "(TP + FP) / (TP + FN + FP + TN)",
    ..Definition::new("Selection rate", "selection rate", COMPUTE)
};

const COMPUTE: Compute = Compute::Proportion(|c| (c.predicted_positives(), c.total(), NO_ROWS));
