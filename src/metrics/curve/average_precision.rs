use super::definition::Definition;
use crate::stats::pr::average_precision;
use crate::text::numbers::decimal;

pub const DEFINITION: Definition =
    Definition { name: "Average precision", compute: |tally| average_precision(tally, 1.0), format: decimal };
