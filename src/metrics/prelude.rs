//! The file of a metric starts with `use super::prelude::*`.

pub use super::definition::{Definition, NO_ROWS, Optimum};
pub use crate::stats::confusion::Cells;
pub use crate::stats::search::Shape;
pub use crate::stats::{NO_NEGATIVES, NO_POSITIVES, Undefined, ratio};
pub use crate::text::numbers::percent;
