use super::prelude::*;
use crate::text::numbers::{plain, significant};

pub const DEFINITION: Definition = Definition {
    meaning: "mean cost of a case",
    formula: "(cTP·TP + cFN·FN + cFP·FP + cTN·TN) / (TP + FN + FP + TN)",
    symbols: |params| Cells::new("cTP", "cFN", "cFP", "cTN").zip(params.costs).into(),
    format: |cost| plain(significant(cost, 3)),
    shape: Shape::LinearRatio,
    optimum: Some(Optimum::Lowest),
    range: [f64::NEG_INFINITY, f64::INFINITY],
    better: Some(Optimum::Lowest),
    ..Definition::formula("Cost", "cost", |c, params| {
        let cost = &params.costs;
        ratio(cost.tp * c.tp + cost.fn_ * c.fn_ + cost.fp * c.fp + cost.tn * c.tn, c.total(), NO_ROWS)
    })
};
