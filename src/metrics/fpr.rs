use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    clinical: Some(("1 − specificity", "1 − specificity")),
    meaning: "{-} predicted positive",
    formula: "FP / (FP + TN)",
    depends_on_prevalence: false,
    ..Definition::new(
        "False positive rate (FPR)",
        "FPR",
        Compute::Proportion(|c| (c.fp, c.negatives(), NO_NEGATIVES)),
    )
};
