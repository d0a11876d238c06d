use super::definition::Definition;
use crate::stats::roc;

pub const DEFINITION: Definition = Definition {
    range: [-1.0, 1.0],
    ..Definition::new("Gini coefficient", "Gini", |tally| Ok(2.0 * roc::auc(tally)? - 1.0))
};
