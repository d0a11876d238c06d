use super::prelude::*;
use super::{fpr, tpr};

pub const DEFINITION: Definition = Definition {
    meaning: "a flag multiplies the odds by",
    formula: "(TP / (TP + FN)) / (FP / (FP + TN))",
    depends_on_prevalence: false,
    ..Definition::new("LR+", "LR+", COMPUTE)
};

const COMPUTE: Compute = Compute::Formula(|c, params| {
    let (tpr, fpr) = (tpr::DEFINITION.of_counts(c, params)?, fpr::DEFINITION.of_counts(c, params)?);
    ratio(tpr, fpr, Undefined("there are no false alarms"))
});
