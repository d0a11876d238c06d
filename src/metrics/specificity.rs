use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "{-} predicted negative",
    formula: "TN / (TN + FP)",
    depends_on_prevalence: false,
    ..Definition::new("Specificity", "specificity", COMPUTE)
};

const COMPUTE: Compute = Compute::Proportion(|c| (c.tn, c.negatives(), NO_NEGATIVES));
