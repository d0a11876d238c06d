//! Against scikit-learn's values, which scripts/make_fixtures.py records.

use std::collections::HashMap;

use serde::Deserialize;

use super::given::*;
use crate::stats::confusion::Cells;
use crate::stats::metric::{Metric, Stakes};
use crate::stats::sweep::Sweep;
use crate::stats::{pr, roc};

#[derive(Deserialize)]
struct Case {
    y: Vec<u8>,
    score: Vec<f64>,
    weight: Option<Vec<f64>>,
    auc: f64,
    average_precision: f64,
    roc: Vec<[f64; 3]>,
    points: Vec<HashMap<String, f64>>,
}

fn cases() -> Vec<(Case, Sweep)> {
    let with_sweep = |case: Case| {
        let sweep =
            Rows { weights: case.weight.clone(), ..Rows::plain(case.y.clone(), case.score.clone()) }.sweep();
        (case, sweep)
    };
    fixture(include_str!("../fixtures/sklearn.json")).into_iter().map(with_sweep).collect()
}

#[check]
fn curves_and_areas() {
    for (case, sweep) in cases() {
        assert_close(roc::auc(&sweep).unwrap(), case.auc);
        assert_close(pr::average_precision(&sweep).unwrap(), case.average_precision);
        assert_eq!(sweep.last(), case.roc.len());
        for (step, [threshold, fpr, tpr]) in (1..).zip(case.roc) {
            assert_eq!(sweep.threshold(step), Some(threshold));
            assert_close(roc::point(&sweep, step).0, fpr);
            assert_close(roc::point(&sweep, step).1, tpr);
        }
    }
}

#[check]
fn metrics_at_a_threshold() {
    for (case, sweep) in cases() {
        for point in case.points {
            let c = sweep.confusion(sweep.step_at(point["threshold"]));
            for (name, &wanted) in &point {
                let weighted = Stakes { weights: Cells::new(1.0, 1.0, 1.0, 0.0), ..Stakes::default() };
                let got = match name.as_str() {
                    "threshold" => continue,
                    "tp" => c.tp,
                    "fn" => c.fn_,
                    "fp" => c.fp,
                    "tn" => c.tn,
                    "jaccard" => Metric::WeightedAccuracy.of(&c, &weighted).unwrap(),
                    name => serde_json::from_value::<Metric>(name.into())
                        .unwrap()
                        .of(&c, &Stakes::default())
                        .unwrap(),
                };
                assert_close(got, wanted);
            }
        }
    }
}
