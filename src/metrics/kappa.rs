use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    meaning: "agreement with the truth, beyond chance",
    formula: "2(TP·TN − FP·FN) / ((TP + FP)(FP + TN) + (TP + FN)(FN + TN))",
    shape: Shape::LinearRatio,
    optimum: Some(Optimum::Highest),
    range: [-1.0, 1.0],
    ..Definition::formula("Cohen's kappa", "kappa", |c, _| {
        let by_chance = c.predicted_positives() * c.negatives() + c.positives() * (c.fn_ + c.tn);
        let reason = Undefined("only one class occurs or is predicted");
        ratio(2.0 * (c.tp * c.tn - c.fp * c.fn_), by_chance, reason)
    })
};
