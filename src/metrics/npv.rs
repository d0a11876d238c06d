use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "negative predictions right",
    formula: "TN / (TN + FN)",
    ..Definition::proportion("Negative predictive value (NPV)", "NPV", |c| {
        (c.tn, c.tn + c.fn_, Undefined("every case is predicted positive"))
    })
};
