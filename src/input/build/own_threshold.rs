//! A file's own predicted classes show which threshold its maker used.

use crate::stats::sample::{ClassIndex, LEFT_OUT};

#[derive(Clone)]
pub struct OwnThreshold {
    /// The predictions are in the column of this name.
    pub column: String,
    /// Lower scores are the ones that are predicted positive.
    pub lower: bool,
    /// The predictions change between this score, which is predicted negative, and the next.
    pub last_negative: f64,
    pub first_positive: f64,
}

impl OwnThreshold {
    /// `rows` gives each case's score and predicted class. Rounding may give the two classes one score in common.
    pub fn find(
        column: &str,
        positive: ClassIndex,
        mut rows: impl Iterator<Item = (f64, ClassIndex)>,
    ) -> Option<Self> {
        let mut ranges = [(f64::INFINITY, f64::NEG_INFINITY); 2];
        rows.try_for_each(|(score, class)| {
            if class != LEFT_OUT {
                let (low, high) = &mut ranges[usize::from(class == positive)];
                (*low, *high) = (low.min(score), high.max(score));
            }
            (ranges[0].0 >= ranges[1].1 || ranges[1].0 >= ranges[0].1).then_some(())
        })?;
        let [negatives, positives] = ranges;
        let lower = positives.0 < negatives.1;
        let (last_negative, first_positive) =
            if lower { (negatives.0, positives.1) } else { (negatives.1, positives.0) };
        let has_both = ranges.iter().all(|(low, high)| low <= high);
        has_both.then(|| Self { column: column.into(), lower, last_negative, first_positive })
    }

    /// Returns whether a threshold gives the predictions, as far as any can.
    pub fn admits(&self, threshold: f64) -> bool {
        let sign = if self.lower { -1.0 } else { 1.0 };
        threshold == self.first_positive
            || sign * self.last_negative < sign * threshold && sign * threshold < sign * self.first_positive
    }
}
