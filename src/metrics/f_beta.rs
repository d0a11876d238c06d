use super::prelude::*;
use crate::stats::Value;
use crate::stats::confusion::Confusion;

pub const DEFINITION: Definition = Definition {
    meaning: "recall counts β times as much",
    formula: "(1 + β²)·TP / ((1 + β²)·TP + β²·FN + FP)",
    symbols: |params| vec![("β", params.beta)],
    shape: Shape::LinearRatio,
    optimum: Some(Optimum::Highest),
    ..Definition::formula("F-beta", "F-beta", |c, params| f_score(c, params.beta))
};

pub fn f_score(c: &Confusion, beta: f64) -> Value {
    let numerator = (1.0 + beta * beta) * c.tp;
    ratio(numerator, numerator + beta * beta * c.fn_ + c.fp, Undefined("no row is positive or flagged"))
}
