use super::definition::Definition;
use crate::metrics::definition::Optimum;
use crate::stats::tally::Tally;
use crate::stats::{Value, roc};
use crate::text::numbers::percent;

pub const DEFINITION: Definition = Definition {
    format: percent,
    is_percentage: true,
    better: Optimum::Lowest,
    ..Definition::new("Equal error rate", "equal error rate", compute)
};

/// Returns the FPR at which the ROC polyline meets FPR = 1 - TPR. That point may lie between two thresholds.
fn compute(tally: &Tally) -> Value {
    tally.both_classes()?;
    let excess = |(fpr, tpr): (f64, f64)| fpr + tpr - 1.0;
    let step = tally.first_step(|step| excess(roc::point(tally, step)) >= 0.0);
    let (before, after) = (roc::point(tally, step - 1), roc::point(tally, step));
    Ok(before.0 + (after.0 - before.0) * excess(before) / (excess(before) - excess(after)))
}
