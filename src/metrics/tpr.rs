use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "{+} found",
    formula: "TP / (TP + FN)",
    depends_on_prevalence: false,
    ..Definition::new("TPR, recall, sensitivity", "TPR", COMPUTE)
};

const COMPUTE: Compute = Compute::Proportion(|c| (c.tp, c.positives(), NO_POSITIVES));
