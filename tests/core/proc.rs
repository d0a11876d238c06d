//! The expected values come from pROC and base R, and scripts/make_fixtures.R records them.

use serde::Deserialize;
use serde_json::{Value, json};

use super::given::*;
use crate::Session;
use crate::stats::tails;

#[derive(Deserialize)]
struct Case {
    y: Vec<u16>,
    scores: [Vec<f64>; 3],
    #[serde(flatten)]
    wanted: Value,
}

fn cases() -> Vec<Case> {
    fixture(include_str!("../fixtures/proc.json"))
}

#[check]
fn intervals_and_paired_tests() {
    for Case { y, scores: [a, b, c], wanted } in cases() {
        let level = wanted["level"].to_string();
        let options = [("level", &*level), ("threshold", "0.5"), ("partial-fpr", "0.1:0.4")];
        let got = report(&csv(&y, &[("a", &a), ("b", &b), ("c", &c)]), &options);
        let (first, mcnemar) = (&got["models"][0], &got["comparisons"][0]["mcnemar"]);
        let of_each =
            |list: &str, field: &str| Value::from_iter((0..3).map(|at| got[list][at][field].clone()));
        for (name, got) in [
            ("auc_ci", of_each("models", "auc_ci")),
            ("difference_ci", of_each("comparisons", "difference_ci")),
            ("p", of_each("comparisons", "p")),
            ("p_holm", of_each("comparisons", "p_holm")),
            ("only", json!([mcnemar["only_a"], mcnemar["only_b"]])),
            ("mcnemar_p", mcnemar["p"].clone()),
            ("tpr_ci", first["point"]["tpr_ci"].clone()),
            ("partial_auc", json!([first["partial_auc"]["raw"], first["partial_auc"]["standardized"]])),
        ] {
            assert_like(&got, &wanted[name], 1e-9);
        }
    }
}

#[check]
fn unpaired_test() {
    for Case { y, scores: [a, b, _], wanted } in cases() {
        let files = [("a.csv", &*csv(&y[..y.len() / 2], &[("a", &a)])), ("b.csv", &csv(&y, &[("b", &b)]))];
        let got = report_of(Session::open(&files.map(|(name, text)| (name, text.as_bytes()))).unwrap(), &[]);
        let wanted = json!({ "paired": false, "p": wanted["unpaired_p"], "mcnemar": null });
        assert_like(&got["comparisons"][0], &wanted, 1e-9);
    }
}

#[check]
fn far_tails_keep_their_digits() {
    #[derive(Deserialize)]
    struct Tail {
        kind: String,
        given: Vec<f64>,
        p: f64,
    }
    for Tail { kind, given, p } in fixture(include_str!("../fixtures/distributions.json")) {
        let got = match kind.as_str() {
            "normal" => tails::normal(given[0]),
            "student" => tails::student(given[0], given[1]),
            _ => tails::binomial(given[0], given[1], given[2]),
        };
        assert_like(&got.into(), &p.into(), 1e-9);
    }
}
