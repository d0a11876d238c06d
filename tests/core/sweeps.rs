//! These tests check the sweep and the metrics against slow oracles that visit every row or pair.

use proptest::prelude::*;

use super::given::*;
use crate::metrics::Metric;
use crate::metrics::params::MetricParams;
use crate::stats::confusion::Confusion;
use crate::stats::{pr, roc};

fn counted_by_row(rows: &Rows, threshold: f64) -> Confusion {
    let mut c = Confusion::default();
    for case in rows.sample().cases() {
        let is_flagged = if rows.lower { case.score <= threshold } else { case.score >= threshold };
        *match (case.positive, is_flagged) {
            (true, true) => &mut c.tp,
            (true, false) => &mut c.fn_,
            (false, true) => &mut c.fp,
            (false, false) => &mut c.tn,
        } += case.weight;
    }
    c
}

#[check]
fn the_matrix_at_any_threshold_equals_a_count_of_the_rows() {
    for_all(300, (any_rows(), awkward_score()), |(rows, other)| {
        let sweep = rows.sweep();
        for &threshold in rows.scores.iter().chain([&other]) {
            assert_eq!(sweep.confusion(sweep.step_at(threshold)), counted_by_row(&rows, threshold));
        }
        assert!(sweep.scores().windows(2).all(|pair| if rows.lower {
            pair[0] < pair[1]
        } else {
            pair[0] > pair[1]
        }));
    });
}

#[check]
fn auc_is_the_share_of_pairs_in_order_with_ties_as_halves() {
    for_all(300, any_rows(), |rows| {
        let (mut right, mut pairs) = (0.0, 0.0);
        for positive in rows.sample().cases().filter(|case| case.positive) {
            for negative in rows.sample().cases().filter(|case| !case.positive) {
                let credit = if positive.score == negative.score {
                    0.5
                } else {
                    f64::from((positive.score > negative.score) != rows.lower)
                };
                right += credit * positive.weight * negative.weight;
                pairs += positive.weight * negative.weight;
            }
        }
        assert_eq!(roc::auc(&rows.sweep()).ok(), (pairs > 0.0).then(|| right / pairs));
    });
}

#[check]
fn average_precision_is_the_mean_precision_at_each_positive() {
    for_all(300, any_rows(), |rows| {
        let rows = rows.expanded();
        let at_positives = rows
            .sample()
            .cases()
            .filter(|case| case.positive)
            .map(|case| counted_by_row(&rows, case.score))
            .collect::<Vec<_>>();
        match pr::average_precision(&rows.sweep(), 1.0) {
            Ok(got) => assert_close(
                got,
                at_positives.iter().map(|c| c.tp / c.predicted_positives()).sum::<f64>()
                    / at_positives.len() as f64,
            ),
            Err(_) => assert!(at_positives.is_empty()),
        }
    });
}

#[check]
fn counts_equal_the_expanded_rows() {
    for_all(200, any_rows(), |rows| {
        let (counted, expanded) = (rows.sweep(), rows.expanded().sweep());
        assert_eq!(counted.scores(), expanded.scores());
        assert!((0..=counted.last()).all(|step| counted.confusion(step) == expanded.confusion(step)));
    });
}

#[check]
fn every_metric_is_finite_or_undefined_and_ignores_scale() {
    for_all(400, any::<[u8; 4]>(), |cells| {
        let [tp, fn_, fp, tn] = cells.map(|cell| f64::from(cell % 4));
        let (small, large) =
            (Confusion::new(tp, fn_, fp, tn), Confusion::new(tp, fn_, fp, tn).map(|cell| cell * 7e9));
        for metric in Metric::ALL {
            match (metric.of(&small, &MetricParams::default()), metric.of(&large, &MetricParams::default())) {
                (Ok(small), Ok(large)) if *metric == Metric::PredictedPositives => {
                    assert_close(large, 7e9 * small)
                }
                (Ok(small), Ok(large)) => assert_close(large, small),
                (small, large) => assert_eq!(small, large),
            }
        }
    });
}

#[check]
fn an_undefined_metric_gives_its_reason() {
    let reason = |metric: Metric, c| metric.of(&c, &MetricParams::default()).unwrap_err().0;
    assert_eq!(
        reason(Metric::Precision, Confusion::new(0.0, 2.0, 0.0, 3.0)),
        "no case is predicted positive"
    );
    assert_eq!(reason(Metric::Mcc, Confusion::new(2.0, 0.0, 3.0, 0.0)), "every case is predicted positive");
    assert_eq!(reason(Metric::Fpr, Confusion::new(2.0, 1.0, 0.0, 0.0)), "there are no negative rows");
    assert_eq!(
        reason(Metric::LrPositive, Confusion::new(2.0, 1.0, 0.0, 3.0)),
        "there are no false positives"
    );
}

#[check]
fn more_pairs_than_32_bits_hold_do_not_overflow() {
    let classes: Vec<u16> = (0..140_000).map(|row| u16::from(row < 70_000)).collect();
    let scores = (0..140_000).map(|row| f64::from(!(66_000..136_000).contains(&row))).collect();
    assert_close(roc::auc(&Rows::plain(classes, scores).sweep()).unwrap(), 66.0 / 70.0);
}
