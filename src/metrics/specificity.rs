use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "{-} predicted negative",
    formula: "TN / (TN + FP)",
    depends_on_prevalence: false,
    ..Definition::proportion("Specificity", "specificity", |c| (c.tn, c.negatives(), NO_NEGATIVES))
};
