//! Arithmetic on labels and scores. docs/definitions.md defines each number.

pub mod bootstrap;
pub mod classes;
pub mod confusion;
pub mod delong;
pub mod goal;
pub mod interval;
pub mod metric;
pub mod order;
pub mod pr;
pub mod random;
pub mod ranked_rows;
pub mod regions;
pub mod roc;
pub mod sample;
mod search;
pub mod split;
pub mod sweep;
pub mod tails;
pub mod tally;

/// Why a number does not exist. It stands where other tools give NaN or 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Undefined(pub &'static str);

pub type Value<T = f64> = Result<T, Undefined>;

pub const NO_POSITIVES: Undefined = Undefined("there are no positive rows");
pub const NO_NEGATIVES: Undefined = Undefined("there are no negative rows");

pub fn ratio(part: f64, whole: f64, reason: Undefined) -> Value {
    if whole == 0.0 { Err(reason) } else { Ok(part / whole) }
}
