//! Most files hold the evidence against a wrong reading. These checks run on every reading, whatever its layout.

mod class_order;
mod codes;
mod direction;
mod files;
mod label_fit;
mod multipliers;
mod own_predictions;

use super::proposal::Evidence;
use crate::input::build::Dataset;
use crate::input::build::models::Model;
use crate::input::error::InputError;
use crate::input::reading::Output;

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub files: &'a [Evidence<'a>],
    pub dataset: &'a Dataset,
}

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

impl<'a> Candidate<'a> {
    /// Returns a model's file, and the output that it comes from.
    fn source(self, model: &Model) -> (Evidence<'a>, &'a Output) {
        let file = self.files[model.table];
        (file, &file.known.outputs[model.output])
    }
}
