use super::prelude::*;
use super::specificity;

pub const DEFINITION: Definition = Definition {
    meaning: "no flag multiplies the odds by",
    formula: "(FN / (TP + FN)) / (TN / (FP + TN))",
    depends_on_prevalence: false,
    ..Definition::new("LR−", "LR−", COMPUTE)
};

const COMPUTE: Compute = Compute::Formula(|c, params| {
    let fnr = ratio(c.fn_, c.positives(), NO_POSITIVES)?;
    ratio(fnr, specificity::DEFINITION.of_counts(c, params)?, Undefined("no negative row is cleared"))
});
