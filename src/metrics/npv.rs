use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "not flagged are {-}",
    formula: "TN / (TN + FN)",
    ..Definition::new("NPV", "NPV", COMPUTE)
};

const COMPUTE: Compute = Compute::Proportion(|c| (c.tn, c.tn + c.fn_, Undefined("everything is flagged")));
