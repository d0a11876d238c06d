use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "negative predictions right",
    formula: "TN / (TN + FN)",
    ..Definition::new("Negative predictive value (NPV)", "NPV", COMPUTE)
};

const COMPUTE: Compute =
    Compute::Proportion(|c| (c.tn, c.tn + c.fn_, Undefined("every case is predicted positive")));
