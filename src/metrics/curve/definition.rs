use crate::metrics::definition::Optimum;
use crate::stats::Value;
use crate::stats::tally::Tally;
use crate::text::numbers::decimal;

pub struct Definition {
    pub name: &'static str,
    /// The short name is the one that stands in a sentence.
    pub short_name: &'static str,
    pub compute: fn(&Tally) -> Value,
    pub format: fn(f64) -> String,
    pub is_percentage: bool,
    /// These are the lowest and the highest possible value.
    pub range: [f64; 2],
    pub better: Optimum,
}

impl Definition {
    pub const fn new(name: &'static str, short_name: &'static str, compute: fn(&Tally) -> Value) -> Self {
        Self {
            name,
            short_name,
            compute,
            format: decimal,
            is_percentage: false,
            range: [0.0, 1.0],
            better: Optimum::Highest,
        }
    }
}
