use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "{+} missed",
    formula: "FN / (TP + FN)",
    depends_on_prevalence: false,
    ..Definition::new("False negative rate (FNR)", "FNR", COMPUTE)
};

const COMPUTE: Compute = Compute::Proportion(|c| (c.fn_, c.positives(), NO_POSITIVES));
