use super::definition::Definition;
use crate::stats::pr::average_precision;

pub const DEFINITION: Definition =
    Definition::new("Average precision", "average precision", |tally| average_precision(tally, 1.0));
