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

/// An analysis may choose between two jobs that give the same kind of replicates.
#[derive(serde::Serialize, serde::Deserialize)]
pub enum Either<A, B> {
    First(A),
    Second(B),
}

impl<A: ResampleJob, B: ResampleJob> Either<A, B> {
    fn chosen(&self) -> &dyn ResampleJob {
        match self {
            Self::First(job) => job,
            Self::Second(job) => job,
        }
    }
}

impl<A: ResampleJob, B: ResampleJob> ResampleJob for Either<A, B> {
    fn replicates(&self) -> u32 {
        self.chosen().replicates()
    }

    fn effort(&self) -> usize {
        self.chosen().effort()
    }

    fn run(&self, replicates: Range<u32>) -> Vec<f64> {
        self.chosen().run(replicates)
    }
}
