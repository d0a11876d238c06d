use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "{+} missed",
    formula: "FN / (TP + FN)",
    depends_on_prevalence: false,
    better: Some(Optimum::Lowest),
    ..Definition::proportion("False negative rate (FNR)", "FNR", |c| (c.fn_, c.positives(), NO_POSITIVES))
};
