use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "accuracy with a weight for each cell",
    formula: "(wTP·TP + wTN·TN) / (wTP·TP + wFN·FN + wFP·FP + wTN·TN)",
    symbols: |params| Cells::new("wTP", "wFN", "wFP", "wTN").zip(params.weights).into(),
    format: percent,
    is_percentage: true,
    shape: Shape::LinearRatio,
    optimum: Some(Optimum::Highest),
    ..Definition::formula("Weighted accuracy", "weighted accuracy", |c, params| {
        let w = &params.weights;
        let correct = w.tp * c.tp + w.tn * c.tn;
        ratio(correct, correct + w.fn_ * c.fn_ + w.fp * c.fp, Undefined("no row is in a cell with weight"))
    })
};
