use super::definition::Definition;
use crate::stats::Value;
use crate::stats::search::{Search, Shape};
use crate::stats::tally::Tally;

pub const DEFINITION: Definition = Definition::new("Kolmogorov–Smirnov (KS)", "KS", compute);

/// Returns the largest gap between the TPR and the FPR, in either direction.
fn compute(tally: &Tally) -> Value {
    let (positives, negatives) = tally.both_classes()?;
    let widest = [1.0, -1.0].into_iter().fold(0.0, |widest, sign| {
        let gap = |tp: f64, fp: f64| Some(sign * (tp * negatives - fp * positives));
        Search::new(tally, Shape::LinearRatio, gap).highest_above(widest).map_or(widest, |(gap, _)| gap)
    });
    Ok(widest / (positives * negatives))
}
