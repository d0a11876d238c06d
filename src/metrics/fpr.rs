use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    clinical: Some(("1 − specificity", "1 − specificity")),
    meaning: "{-} predicted positive",
    formula: "FP / (FP + TN)",
    depends_on_prevalence: false,
    better: Some(Optimum::Lowest),
    ..Definition::proportion("False positive rate (FPR)", "FPR", |c| (c.fp, c.negatives(), NO_NEGATIVES))
};
