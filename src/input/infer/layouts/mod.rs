//! Each file here recognises one layout of a table. A new layout is one file, with a line in the list below.

pub mod class_scores;
pub mod confidence;
mod counts;
mod other_labels;
mod predicted_classes;
mod predictions;
mod scores;
pub mod stacked_models;
pub mod weights;

use super::proposal::{Evidence, Proposal};

/// A recogniser sees the columns that those before it have left, so the most particular come first.
pub const LAYOUTS: &[fn(Evidence) -> Proposal] = &[
    other_labels::recognise,
    predictions::recognise,
    counts::recognise,
    weights::recognise,
    stacked_models::recognise,
    class_scores::recognise,
    confidence::recognise,
    scores::recognise,
    predicted_classes::recognise,
];
