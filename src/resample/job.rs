use std::ops::Range;

/// A job holds all that a worker needs to run replicates, so that the worker needs no file.
pub trait ResampleJob {
    fn replicates(&self) -> u32;

    /// Estimates how many rows one replicate touches, which decides how many workers are worth starting.
    fn effort(&self) -> usize;

    /// Returns equally many values for each replicate.
    fn run(&self, replicates: Range<u32>) -> Vec<f64>;
}

/// An analysis that does not resample has the empty job.
impl ResampleJob for () {
    fn replicates(&self) -> u32 {
        0
    }

    fn effort(&self) -> usize {
        0
    }

    fn run(&self, _: Range<u32>) -> Vec<f64> {
        Vec::new()
    }
}
