//! These tests hold calibration, diagnostic accuracy and study sizes to independent values.

use proptest::prelude::*;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::given::*;
use crate::analyses::calibration::fit::LogOdds;
use crate::analyses::sample_size::power::Test;
use crate::stats::logistic::{expit, logit};
use crate::stats::probabilities::observations;
use crate::stats::random::stream;

#[derive(Deserialize)]
struct Case {
    labels: Vec<u16>,
    scores: Vec<f64>,
    model: Json,
    /// Each point has a probability, and the spline's log odds and standard error there.
    spline: Vec<[f64; 3]>,
}

#[check]
fn calibration_and_accuracy_agree_with_statsmodels_scipy_and_scikit_learn() {
    for case in fixture::<Case>(include_str!("../fixtures/risk.json")) {
        let options = [("calibration", ""), ("recalibrate", ""), ("interval", "exact"), ("threshold", "0.3")];
        let got = report(&csv(&case.labels, &[("p", &case.scores)]), &options);
        assert_like(&got["models"][0], &case.model, 1e-6);
        let log_odds = LogOdds::new(observations(&Rows::plain(case.labels, case.scores).sweep()));
        let spline = log_odds.spline().unwrap();
        for [probability, fitted, error] in case.spline {
            assert_like(&json!(spline(logit(probability))), &json!([fitted, error]), 1e-5);
        }
    }
}

#[derive(Deserialize)]
struct Plan {
    aucs: [f64; 2],
    correlation: f64,
    ratio: f64,
    level: f64,
    power: f64,
    /// Each list has the value against chance, and that for the difference.
    positives: [f64; 2],
    power_of_50: [f64; 2],
}

#[check]
fn study_sizes_agree_with_proc_and_r() {
    for case in fixture::<Plan>(include_str!("../fixtures/power.json")) {
        let tests = [
            Test::against_chance(case.aucs[0], case.ratio),
            Test::difference(case.aucs, case.correlation, case.ratio),
        ];
        assert_like(
            &json!(tests.each_ref().map(|test| test.positives(case.level, case.power))),
            &json!(case.positives),
            1e-7,
        );
        assert_like(
            &json!(tests.each_ref().map(|test| test.power(case.level, 50.0))),
            &json!(case.power_of_50),
            1e-7,
        );
    }
}

#[check]
fn a_study_of_the_planned_size_has_about_the_planned_width() {
    let plan =
        report(TWENTY, &[("sample-size", "auc=0.8,ratio=2,width=0.1")])["models"][0]["sample_size"].take();
    let sizes =
        ["positives", "negatives"].map(|class| plan["width"][class].as_f64().unwrap().ceil() as usize);
    let aucs = (0..1000)
        .map(|sample| crate::stats::roc::auc(&binormal(&mut stream(2, sample), sizes, 0.8).sweep()).unwrap());
    let [low, high] = crate::stats::interval::Spread::new(aucs).middle(0.95).unwrap();
    // The variance formula allows for rating scales, so it is a little cautious for continuous scores.
    assert!((0.08..0.1).contains(&(high - low)), "{}", high - low);
}

#[check]
fn a_table_of_counts_has_the_calibration_and_the_zones_of_its_rows() {
    let rows = prop::collection::vec((0..2u8, 0..=10u8, 1..5usize), 4..20);
    for_all(100, rows, |mut rows| {
        rows.extend([(1, 2, 1), (0, 3, 1), (1, 7, 1), (0, 8, 1)]);
        let (mut counted, mut expanded) = ("label,p,count\n".to_string(), "label,p\n".to_string());
        for (label, tenths, count) in rows {
            counted += &format!("{label},{},{count}\n", f64::from(tenths) / 10.0);
            expanded += &format!("{label},{}\n", f64::from(tenths) / 10.0).repeat(count);
        }
        let options = [("count", "count"), ("calibration", ""), ("rule-out", "0.9"), ("rule-in", "0.8")];
        let got = report(&counted, &options)["models"][0].take();
        assert_like(&got, &report(&expanded, &options[1..])["models"][0], 1e-9);
        let total = |class: &str| {
            got["zones"][class].as_array().unwrap().iter().map(|count| count.as_f64().unwrap()).sum::<f64>()
        };
        assert_eq!(
            [total("positives"), total("negatives")],
            ["positives", "negatives"].map(|field| got[field].as_f64().unwrap())
        );
    });
}

#[check]
fn scores_that_no_regression_fits_get_reasons_and_no_claim() {
    for text in [
        "label,p\n1,.9\n1,.8\n0,.2\n0,.1\n",
        "label,p\n1,.5\n0,.5\n0,.5\n",
        "label,p\n1,1\n0,0\n0,1\n1,1\n0,0\n",
        "label,p\n1,.7\n1,.2\n",
    ] {
        let report = open(text).report(&[("score", "p"), ("calibration", ""), ("recalibrate", "")]).unwrap();
        assert!(
            report.json.contains(r#""slope":null"#) && !report.text.contains("no miscalibration"),
            "{}",
            report.text
        );
    }
}

#[check]
fn recalibration_is_judged_on_other_rows() {
    // Isotonic regression always improves on its own rows, but cannot on new ones if the scores are right already.
    let briers = |shift: f64, rows: usize| {
        let mut random = stream(5, 0);
        let log_odds = Vec::from_iter((0..rows).map(|_| 1.5 * normal(&mut random)));
        let labels = Vec::from_iter(
            log_odds.iter().map(|&odds| u8::from(rand::RngExt::random::<f64>(&mut random) < expit(odds))),
        );
        let scores = Vec::from_iter(log_odds.iter().map(|odds| expit(odds + shift)));
        let got =
            report(&csv(&labels, &[("p", &scores)]), &[("recalibrate", "")])["models"][0]["recalibration"]
                .take();
        ["original", "logistic", "isotonic"].map(|map| got["held_out_brier"][map].as_f64().unwrap())
    };
    let ([right, _, overfitted], [wrong, logistic, isotonic]) = (briers(0.0, 200), briers(-1.5, 2000));
    assert!(overfitted > right && logistic.max(isotonic) < wrong - 0.03);
}

#[check]
fn the_bootstrap_intervals_of_the_other_areas_match_their_sampling_spread() {
    let areas = |sample: u32, options: &[(&str, &str)]| {
        let rows = binormal(&mut stream(9, sample), [150, 300], 0.8);
        report(&csv(&rows.classes, &[("a", &rows.scores)]), options)["models"][0].take()
    };
    let samples = Vec::from_iter((1..300).map(|sample| areas(sample, &[("partial-fpr", "0.3")])));
    let got = areas(0, &[("partial-fpr", "0.3"), ("bootstrap", "500")]);
    for (pointer, field) in
        [("/average_precision", "average_precision_ci"), ("/partial_auc/standardized", "partial_auc_ci")]
    {
        let value = |model: &Json| model.pointer(pointer).unwrap().as_f64().unwrap();
        let [low, high] =
            crate::stats::interval::Spread::new(samples.iter().map(value)).middle(0.95).unwrap();
        let [from, to] = [0, 1].map(|end| got["bootstrap"][field][end].as_f64().unwrap());
        assert!(
            (from..to).contains(&value(&got)) && ((to - from) / (high - low) - 1.0).abs() < 0.25,
            "{field}"
        );
    }
}

#[check]
fn predictive_values_at_an_assumed_prevalence_have_mercaldos_intervals() {
    let text = "label,score,count\n1,0.9,40\n1,0.1,10\n0,0.9,15\n0,0.1,135\n";
    let report = open(text).report(&[("count", "count"), ("prevalence", "0.02")]).unwrap();
    let point = &serde_json::from_str::<serde_json::Value>(&report.json).unwrap()["models"][0]["point"];
    // These are the standard logit intervals of Mercaldo, Lau and Zhou (2007).
    let (sensitivity, specificity, odds) = (0.8_f64, 0.9_f64, 0.02 / 0.98);
    let of_ppv = (odds * sensitivity / (1.0 - specificity), 0.2 / (0.8 * 50.0) + 0.9 / (0.1 * 150.0));
    let of_npv = (specificity / (odds * (1.0 - sensitivity)), 0.8 / (0.2 * 50.0) + 0.1 / (0.9 * 150.0));
    for (field, (odds, variance)) in [("precision_ci", of_ppv), ("npv_ci", of_npv)] {
        for (end, side) in [-1.0, 1.0].into_iter().enumerate() {
            let odds = odds * f64::exp(side * 1.959_963_984_540_054 * f64::sqrt(variance));
            assert!((point[field][end].as_f64().unwrap() - odds / (1.0 + odds)).abs() < 1e-9, "{field}");
        }
    }
}

#[check]
fn treating_all_has_the_interval_of_the_prevalence() {
    let text = "label,score,count\n1,0.9,40\n1,0.1,10\n0,0.9,15\n0,0.1,135\n";
    let report = open(text).report(&[("count", "count"), ("threshold", "0.2")]).unwrap();
    let point = &serde_json::from_str::<serde_json::Value>(&report.json).unwrap()["models"][0]["point"];
    // This is Wilson's interval for 50 of 200, from SciPy.
    for (end, share) in [0.1950817, 0.3143410].into_iter().enumerate() {
        assert!(
            (point["net_benefit_all_ci"][end].as_f64().unwrap() - (share - (1.0 - share) / 4.0)).abs() < 1e-6
        );
    }
}
