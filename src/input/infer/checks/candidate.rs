//! A candidate is a reading that has been built, and waits for the checks.

use crate::input::build::Dataset;
use crate::input::build::models::Model;
use crate::input::infer::proposal::Evidence;
use crate::input::reading::Output;

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub files: &'a [Evidence<'a>],
    pub dataset: &'a Dataset,
}

impl<'a> Candidate<'a> {
    /// Returns a model's file, and the output that it comes from.
    pub fn source(self, model: &Model) -> (Evidence<'a>, &'a Output) {
        let file = self.files[model.table];
        (file, &file.known.outputs[model.output])
    }
}
