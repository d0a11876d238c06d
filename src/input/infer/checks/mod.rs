//! Most files hold the evidence against a wrong reading. These checks run on every reading, whatever its layout.

mod candidate;
mod class_order;
mod codes;
mod direction;
mod files;
mod label_fit;
mod multipliers;
mod own_predictions;

use crate::input::error::InputError;
pub use candidate::Candidate;

/// A check returns a question, of which one answer keeps the reading. Doubts about the rows come before those about
/// the numbers that the rows give.
pub const CHECKS: &[fn(Candidate) -> Option<InputError>] = &[
    files::sheets,
    files::missing_shards,
    files::row_order,
    files::conflicting_labels,
    multipliers::repeated_cases,
    multipliers::counts,
    multipliers::weights,
    codes::check,
    own_predictions::check,
    class_order::logits_or_models,
    class_order::check,
    label_fit::check,
    direction::check,
];
