//! These tests move, type and show thresholds.

use super::given::*;
use crate::model::context::Context;
use crate::model::score_axis::{Scale, ScoreAxis};
use crate::model::settings::Settings;
use crate::model::threshold::{Threshold, shown_at};
use crate::text::numbers::{count, decimal, percent};
use crate::views::operating_point::operating_point;
use crate::views::slider::{Move, moved};

#[check]
fn a_shown_or_stored_threshold_flags_the_same_rows() {
    for_all(300, any_rows(), |rows| {
        let sweep = rows.sweep();
        for step in 0..=sweep.last() {
            assert_eq!(Threshold::typed(&shown_at(&sweep, step)).unwrap().step(&sweep), step);
            assert_eq!(Threshold::at(&sweep, step).value(&sweep), sweep.threshold(step));
        }
    });
}

#[check]
fn a_threshold_is_shown_with_no_more_digits_than_it_needs() {
    let sweep = Rows::plain(vec![1; 5], vec![1234.5678, 0.28765, 0.123456, 0.123411, 3.21987e-9]).sweep();
    let shown: Vec<String> = (0..=5).map(|step| shown_at(&sweep, step)).collect();
    assert_eq!(shown, ["none", "1230", "0.287", "0.12345", "0.123", "3.21e-9"]);
}

#[check]
fn the_axis_is_in_order_and_finds_each_step_again() {
    for_all(200, any_rows(), |rows| {
        let sweep = rows.sweep();
        for axis in [Scale::Score, Scale::Rank].map(|scale| ScoreAxis::new(&sweep, scale)) {
            let positions: Vec<f64> = (0..=sweep.last()).map(|step| axis.of_step(step)).collect();
            assert!(positions.iter().all(|position| (0.0..=1.0).contains(position)));
            assert!(positions.windows(2).all(|pair| if rows.lower {
                pair[0] <= pair[1]
            } else {
                pair[0] >= pair[1]
            }));
            assert!(positions.iter().all(|&position| axis.of_step(axis.nearest(position)) == position));
        }
    });
}

#[check]
fn keys_step_by_score_by_share_and_to_the_ends() {
    let evaluation = &evaluate(TWENTY);
    let mut settings = Settings::starting(evaluation);
    let mut after = |how: Move| {
        settings.models[0] = moved(Context { evaluation, settings: &settings }, &how).unwrap();
        operating_point(Context { evaluation, settings: &settings }, 0).threshold
    };
    assert_eq!(after(Move::Scores(1)), "0.55");
    assert_eq!(after(Move::Scores(1)), "0.6");
    assert_eq!(after(Move::Share(0.05)), "0.65");
    assert_eq!(after(Move::Share(-0.15)), "0.55");
    assert_eq!(after(Move::Share(2.0)), "none");
    assert_eq!(after(Move::Scores(-1)), "0.95");
    assert_eq!(after(Move::Share(-2.0)), "0.05");
    assert_eq!(after(Move::Scores(-1)), "0.05");
    assert_eq!(after(Move::Typed(" 0,420 ".into())), "0,420");
    let context = Context { evaluation, settings: &settings };
    assert_eq!(operating_point(context, 0).sentence, "Predicted positive: 7 of 8 sick and 4 of 12 healthy.");
    assert!(
        ["", "abc", "NaN", "<3"].iter().all(|text| moved(context, &Move::Typed((*text).into())).is_none())
    );
}

#[check]
fn only_the_whole_word_none_predicts_no_case_positive() {
    for text in ["none", " None "] {
        assert_eq!(Threshold::typed(text), Some(Threshold::None));
        let point = &report(TWENTY, &[("threshold", text)])["models"][0]["point"];
        assert_like(
            point,
            &serde_json::json!({ "threshold": null, "tp": 0, "fp": 0, "fn": 8, "tn": 12 }),
            0.0,
        );
    }
    for text in ["non", "flag none", "0.5 none", "nonetheless"] {
        assert_eq!(Threshold::typed(text), None, "{text}");
        let error = open(TWENTY).report(&[("threshold", text)]).unwrap_err().to_string();
        assert!(error.starts_with("--threshold must be a number") && error.contains(text), "{error}");
    }
}

#[check]
fn the_start_is_a_half_for_probabilities_and_otherwise_youdens_point() {
    assert_eq!(
        evaluate(TWENTY).summary.models[0].default_threshold.threshold,
        Threshold::Typed("0.5".into())
    );
    let tied = evaluate("y,s\n1,6.5\n0,5.5\n1,4.5\n0,3.5\n1,2.5\n0,1.5\n");
    assert_eq!(tied.summary.models[0].default_threshold.threshold, Threshold::Observed("6.5".into()));
}

#[check]
fn rounding_never_passes_a_number_off_as_none_or_all() {
    assert_eq!(
        [0.0, 0.00001234, 0.5, 0.999, 0.99996, 1.0].map(percent),
        ["0.0%", "0.0012%", "50.0%", "99.9%", "99.996%", "100.0%"]
    );
    assert_eq!([0.73694, 0.99996, -1e-17].map(decimal), ["0.737", "0.99996", "0.000"]);
    assert_eq!([6.6e9, 17.75, 0.1 + 0.2, 0.0].map(count), ["6,600,000,000", "17.75", "0.3", "0"]);
}
