//! This module computes a simultaneous (sup-t) confidence band for the difference between two ROC curves.
//!
//! The plain bootstrap band is too wide where both curves are rough, and too narrow where one of them rests on a
//! few cases. docs/methods.md explains the four corrections here, and gives their simulated error rates.

use super::interval::Spread;
use super::roc::areas_up_to;
use super::tally::Tally;

/// An FPR is compared only if it allows at least this many false positives.
const FEWEST_FALSE_POSITIVES: f64 = 3.0;

/// These are the numbers of independent cases in each class. Of two samples, the smaller numbers count.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct ClassSizes {
    pub positives: f64,
    pub negatives: f64,
}

impl ClassSizes {
    pub fn smaller(self) -> f64 {
        self.positives.min(self.negatives)
    }

    /// Returns the standard error of an FPR, or its distance from an end if that is less.
    pub fn reach(self, fpr: f64) -> f64 {
        (fpr * (1.0 - fpr) / self.negatives).sqrt().min(fpr).min(1.0 - fpr)
    }

    pub fn lowest_fpr(self) -> f64 {
        FEWEST_FALSE_POSITIVES / self.negatives
    }
}

/// Returns the mean TPR within one standard error of each FPR. The FPRs must ascend.
pub fn smoothed_tprs(tally: &Tally, fprs: &[f64], sizes: ClassSizes) -> Vec<f64> {
    let reach = |fpr: f64| sizes.reach(fpr);
    let [below, above] =
        [-1.0, 1.0].map(|side| areas_up_to(tally, fprs.iter().map(|&fpr| fpr + side * reach(fpr))));
    (0..fprs.len()).map(|at| (above[at] - below[at]) / (2.0 * reach(fprs[at]))).collect()
}

/// Returns the band's half-width at each FPR, or `None` where there are too few negatives.
pub fn half_widths(
    fprs: &[f64],
    observed: &[f64],
    replicates: &[&[f64]],
    sizes: ClassSizes,
    level: f64,
) -> Vec<Option<f64>> {
    let error = |at: usize| {
        let deviation = Spread::new(replicates.iter().map(|values| values[at])).deviation().ok()?;
        // A TPR of 100% is the same in every resample, but is still uncertain by about one case in each curve.
        let error = (deviation.powi(2) + 2.0 / sizes.positives.powi(2)).sqrt();
        (fprs[at] >= sizes.lowest_fpr() * (1.0 - 1e-9)).then_some(error)
    };
    let errors = Vec::from_iter((0..fprs.len()).map(error));
    let largest = replicates.iter().map(|values| {
        let studentised = |at: usize| Some((values[at] - observed[at]).abs() / errors[at]?);
        (0..fprs.len()).filter_map(studentised).fold(0.0, f64::max)
    });
    let expansion = sizes.smaller() / (sizes.smaller() - 1.0);
    let factor = Spread::new(largest).quantile(level).ok();
    errors.into_iter().map(|error| Some(expansion * factor? * error?)).collect()
}
