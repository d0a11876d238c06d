use crate::stats::Value;
use crate::stats::tally::Tally;

pub struct Definition {
    pub name: &'static str,
    pub compute: fn(&Tally) -> Value,
    pub format: fn(f64) -> String,
}
