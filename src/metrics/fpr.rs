use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "{-} flagged",
    formula: "FP / (FP + TN)",
    depends_on_prevalence: false,
    ..Definition::new("FPR", "FPR", Compute::Proportion(|c| (c.fp, c.negatives(), NO_NEGATIVES)))
};
