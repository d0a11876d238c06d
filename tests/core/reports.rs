//! These tests use only the public API.

use super::given::*;

#[check]
fn the_report_has_f_beta_and_the_selection_rate() {
    // At the threshold of 0.5, these rows give 3 TP, 2 FN, 1 FP and 4 TN.
    let scores = [0.9, 0.8, 0.5, 0.4, 0.2, 0.7, 0.45, 0.3, 0.15, 0.1];
    let text = csv(&[1, 1, 1, 1, 1, 0, 0, 0, 0, 0], &[("score", &scores)]);
    let (precision, recall) = (3.0 / 4.0, 3.0 / 5.0);
    let f_score = |beta: f64| (1.0 + beta * beta) * precision * recall / (beta * beta * precision + recall);
    let [usual, with_three] =
        [&[][..], &[("beta", "3")]].map(|options| report(&text, options)["models"][0]["point"].take());
    for (point, beta) in [(&usual, 2.0), (&with_three, 3.0)] {
        assert_close(point["f_beta"].as_f64().unwrap(), f_score(beta));
        assert_close(point["flagged"].as_f64().unwrap(), 4.0 / 10.0);
    }
    assert_ne!(usual["f_beta"], with_three["f_beta"]);
}

#[check]
fn a_difference_that_cannot_be_bootstrapped_gives_a_warning() {
    // Each model has five positives and can be bootstrapped alone, but the two share only four.
    let text = "label,a,b\n1,.9,\n1,,.9\n1,.8,.4\n1,.7,.8\n1,.6,.7\n1,.3,.6\n\
        0,.5,.1\n0,.4,.5\n0,.2,.65\n0,.1,.3\n0,.65,.2\n";
    let message =
        "\"a\" and \"b\" have no band on their difference, because a class has fewer than five rows.";
    let options = [("bootstrap", "50")];
    let got = report(text, &options);
    let warnings =
        got["warnings"].as_array().unwrap().iter().filter(|warning| warning["code"] == "not_resampled");
    assert_eq!(Vec::from_iter(warnings.map(|warning| &warning["message"])), [message]);
    assert!(got["comparisons"][0]["better"].is_null());
    assert!(!open(text).report(&[]).unwrap().json.contains("not_resampled"));
}

#[check]
fn an_error_is_a_standard_error() {
    let error: Box<dyn std::error::Error + Send + Sync> =
        open(TWENTY).report(&[("colour", "red")]).unwrap_err().into();
    assert!(error.is::<crate::Error>());
    assert!(error.to_string().starts_with("Unknown option --colour."));
}
