//! The expected values come from scikit-learn, and scripts/make_fixtures.py records them.

use std::collections::HashMap;

use serde::Deserialize;

use super::given::*;
use crate::learn::learner::Learner;
use crate::learn::plane::{Pattern, Plane};
use crate::metrics::Metric;
use crate::metrics::curve::CurveMetric;
use crate::metrics::params::MetricParams;
use crate::stats::confusion::Cells;
use crate::stats::sweep::Sweep;
use crate::stats::{pr, roc};

#[derive(Deserialize)]
struct Case {
    y: Vec<u16>,
    score: Vec<f64>,
    weight: Option<Vec<f64>>,
    auc: f64,
    average_precision: f64,
    partial_auc: Vec<[f64; 2]>,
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
        assert_close(pr::average_precision(&sweep, 1.0).unwrap(), case.average_precision);
        for [fpr, standardised] in case.partial_auc {
            assert_close(roc::partial_auc(&sweep, [0.0, fpr]).unwrap().1, standardised);
        }
        assert_eq!(sweep.last(), case.roc.len());
        for (step, [threshold, fpr, tpr]) in (1..).zip(case.roc) {
            assert_eq!(sweep.threshold(step), Some(threshold));
            assert_close(roc::point(&sweep, step).0, fpr);
            assert_close(roc::point(&sweep, step).1, tpr);
        }
    }
}

#[check]
fn the_equal_error_rate_lies_on_the_roc_polyline() {
    for (case, sweep) in cases() {
        let points = [[0.0, 0.0]].into_iter().chain(case.roc.iter().map(|&[_, fpr, tpr]| [fpr, tpr]));
        let points = Vec::from_iter(points);
        // Bisection along scikit-learn's curve shares no step with the formula under test.
        let at = |place: f64| {
            let (from, to) = (points[place.floor() as usize], points[place.ceil() as usize]);
            [0, 1].map(|axis| from[axis] + place.fract() * (to[axis] - from[axis]))
        };
        let (mut low, mut high) = (0.0, case.roc.len() as f64);
        for _ in 0..80 {
            let middle = (low + high) / 2.0;
            if at(middle)[0] < 1.0 - at(middle)[1] { low = middle } else { high = middle }
        }
        assert_close((CurveMetric::Eer.compute)(&sweep).unwrap(), at(low)[0]);
    }
    for (rows, eer) in [
        ("1,.9\n0,.1", Some(0.0)),
        ("1,.1\n0,.9", Some(1.0)),
        ("1,.5\n0,.5", Some(0.5)),
        ("1,.9\n1,.1", None),
    ] {
        assert_eq!(report(&format!("label,score\n{rows}"), &[])["models"][0]["eer"].as_f64(), eer);
    }
}

#[check]
fn metrics_at_a_threshold() {
    for (case, sweep) in cases() {
        for point in case.points {
            let c = sweep.confusion(sweep.step_at(point["threshold"]));
            for (name, &wanted) in &point {
                let weighted =
                    MetricParams { weights: Cells::new(1.0, 1.0, 1.0, 0.0), ..MetricParams::default() };
                let got = match name.as_str() {
                    "threshold" => continue,
                    "tp" => c.tp,
                    "fn" => c.fn_,
                    "fp" => c.fp,
                    "tn" => c.tn,
                    "jaccard" => Metric::WeightedAccuracy.of(&c, &weighted).unwrap(),
                    name => serde_json::from_value::<Metric>(name.into())
                        .unwrap()
                        .of(&c, &MetricParams::default())
                        .unwrap(),
                };
                assert_close(got, wanted);
            }
        }
    }
}

#[check]
fn more_than_two_classes() {
    #[derive(Deserialize)]
    struct Case {
        y: Vec<usize>,
        scores: Vec<Vec<f64>>,
        expected: serde_json::Value,
    }
    // The names are not in alphabetical order, so the columns must be matched by name.
    let names = ["owl", "cat", "yak", "ant", "emu", "dog", "bee"];
    for Case { y, scores, expected } in fixture(include_str!("../fixtures/sklearn_classes.json")) {
        let columns: Vec<Vec<f64>> =
            (0..scores[0].len()).map(|class| scores.iter().map(|row| row[class]).collect()).collect();
        let models: Vec<_> = names.into_iter().zip(columns.iter().map(Vec::as_slice)).collect();
        let labels: Vec<&str> = y.iter().map(|&class| names[class]).collect();
        let got = report(&csv(&labels, &models), &[]);
        assert_like(&got["models"][0]["classes"], &expected, 1e-12);
    }
}

#[check]
fn learners() {
    #[derive(Deserialize)]
    struct Case {
        y: Vec<u16>,
        train: Vec<Vec<f64>>,
        asked: Vec<Vec<f64>>,
        scores: HashMap<String, Vec<f64>>,
    }
    for case in fixture::<Case>(include_str!("../fixtures/sklearn_learners.json")) {
        let case_y = &case.y;
        let [train, asked] =
            [&case.train, &case.asked].map(|rows| Vec::from_iter(rows.iter().map(Vec::as_slice)));
        for (name, learner, tolerance) in [
            ("logistic", Learner::Logistic, 1e-5),
            ("nearest", Learner::Neighbours(1), 1e-12),
            ("five_nearest", Learner::Neighbours(5), 1e-12),
            ("tree", Learner::Tree(3), 1e-9),
            ("polynomial", Learner::Polynomial(3, 10.0), 1e-3),
            ("perceptron", Learner::Perceptron(7), 1e-9),
            ("network", Learner::Network(4, 80), 1e-9),
            ("svm", Learner::Svm(2.0, 0.3), 1e-5),
            ("svm_of_three_rows", Learner::Svm(2.0, 0.3), 1e-5),
        ] {
            if name == "polynomial" && train[0].len() != 2 {
                continue;
            }
            let of_class = |class| (0..train.len()).filter(move |&row| case_y[row] == class);
            let rows: Vec<usize> = if name == "svm_of_three_rows" {
                of_class(0).take(2).chain(of_class(1).take(1)).collect()
            } else {
                (0..train.len()).collect()
            };
            let (train, is_positive): (Vec<_>, Vec<_>) =
                rows.iter().map(|&row| (train[row], case.y[row] == 1)).unzip();
            let (got, wanted) = (learner.scores(&train, &is_positive, &asked).unwrap(), &case.scores[name]);
            assert_eq!(got.len(), wanted.len());
            assert!(
                got.iter().zip(wanted).all(|(a, b)| (a - b).abs() < tolerance),
                "{name}: {got:?} {wanted:?}"
            );
        }
    }
}

#[check]
fn the_support_vector_machine_at_every_setting_of_its_sliders() {
    #[derive(Deserialize)]
    struct Case {
        pattern: Pattern,
        c: f64,
        gamma: f64,
        /// These are TP, FN, FP and TN of the test points.
        confusion: [f64; 4],
        auc: f64,
        /// These are the scores of the first test points.
        scores: Vec<f64>,
    }
    let cases = fixture::<Case>(include_str!("../fixtures/sklearn_svm.json"));
    assert_eq!(cases.len(), 252);
    for Case { pattern, c, gamma, confusion, auc, scores } in cases {
        let points = Plane::simulated(pattern, 1).points;
        let [(train, is_positive), (test, classes)] = [false, true].map(|is_test| {
            <(Vec<_>, Vec<_>)>::from_iter(
                points.iter().filter(|point| point.3 == is_test).map(|point| ([point.0, point.1], point.2)),
            )
        });
        let [train, test] = [&train, &test].map(|rows| Vec::from_iter(rows.iter().map(|row| &row[..])));
        let found = Learner::Svm(c, gamma).scores(&train, &is_positive, &test).unwrap();
        let setting = format!("{pattern:?}, C = {c}, gamma = {gamma}");
        assert!(found.iter().zip(&scores).all(|(a, b)| (a - b).abs() < 2e-4 * c.min(1.0)), "{setting}");
        let evaluation = Rows::plain(classes.into_iter().map(u16::from).collect(), found).evaluation();
        let sweep = &evaluation.sweeps[0];
        assert_eq!(sweep.confusion(sweep.step_at(0.5)).into_array(), confusion, "{setting}");
        assert!((evaluation.summary.models[0].auc.value.unwrap() - auc).abs() < 0.001, "{setting}");
    }
}
