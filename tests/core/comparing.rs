//! These tests compare two models.

use proptest::prelude::*;
use serde_json::json;

use super::given::*;
use crate::analyses::analysis::{Analysis, Scope};
use crate::analyses::comparison::Comparison;
use crate::model::context::Context;
use crate::model::settings::Settings;
use crate::stats::{regions, roc};

#[check]
fn the_leader_of_a_region_is_on_top_all_through_it() {
    for_all(1000, (any_rows(), any_rows()), |(a, b)| {
        let (a, b) = (a.sweep(), b.sweep());
        let Ok(regions) = regions::regions(&a, &b) else {
            return assert!(roc::auc(&a).and(roc::auc(&b)).is_err());
        };
        assert_eq!((regions[0].from, regions[regions.len() - 1].to), (0.0, 1.0));
        assert!(regions.windows(2).all(|two| two[0].to == two[1].from && two[0].leader != two[1].leader));
        for (region, share) in regions.iter().flat_map(|it| [0.0013, 0.4771, 0.9983].map(|share| (it, share)))
        {
            let fpr = region.from + share * (region.to - region.from);
            let gap = roc::tpr_at(&a, fpr) - roc::tpr_at(&b, fpr);
            assert_eq!(region.leader, (gap.abs() > 1e-12).then_some(usize::from(gap < 0.0)));
        }
    });
}

#[check]
fn the_hull_is_convex_and_no_point_is_above_it() {
    for_all(500, (any_rows(), any_rows()), |(a, b)| {
        let sweeps = [a.sweep(), b.sweep()];
        let corners = regions::hull(&sweeps.each_ref(), 1e-12);
        let curves = sweeps.iter().enumerate().filter(|(_, sweep)| sweep.both_classes().is_ok());
        let points = Vec::from_iter(
            curves.flat_map(|(at, it)| (0..=it.last()).map(move |step| (at, roc::point(it, step)))),
        );
        assert!(
            corners
                .iter()
                .all(|corner| corner.curve.is_none_or(|curve| points.contains(&(curve, corner.at))))
        );
        for two in corners.windows(2) {
            let (from, to) = (two[0].at, two[1].at);
            let height = |(x, y): (f64, f64)| (y - from.1) * (to.0 - from.0) - (x - from.0) * (to.1 - from.1);
            assert!(points.iter().all(|&(_, point)| height(point) < 1e-9));
        }
    });
}

#[check]
fn a_count_column_gives_the_report_of_the_expanded_file() {
    let rows = prop::collection::vec((0..2u8, 0..6u8, 0..6u8, 0..4usize), 2..15);
    for_all(100, rows, |mut rows| {
        rows.extend([(1, 2, 1, 2), (0, 3, 4, 3)]);
        let (mut counted, mut expanded) = ("label,a,b,count\n".to_string(), "label,a,b\n".to_string());
        for (label, a, b, count) in rows {
            counted += &format!("{label},{a}.5,{b}.5,{count}\n");
            expanded += &format!("{label},{a}.5,{b}.5\n").repeat(count);
        }
        let options = [("count", "count"), ("goal", "f1"), ("partial-fpr", "1")];
        assert_like(&report(&counted, &options), &report(&expanded, &options[1..]), 1e-10);
    });
}

#[check]
fn only_rows_that_both_models_scored_are_compared() {
    let shared = "label,a,b\n1,0.9,0.4\n1,0.6,0.8\n1,0.3,0.2\n0,0.5,0.6\n0,0.1,0.3\n0,0.2,0.1\n";
    let [got, wanted] = [&format!("{shared}1,0.15,\n0,,0.95\n"), shared].map(|text| {
        let mut pair = report(text, &[])["comparisons"][0].take();
        pair["regions"].take();
        pair
    });
    assert_like(&got, &wanted, 1e-12);
    assert_like(&got, &json!({ "rows": 6, "auc_a": 8.0 / 9.0, "auc_b": 6.0 / 9.0 }), 1e-12);
}

#[check]
fn ids_that_repeat_are_paired_within_their_fold() {
    let (first, second) = ("M,1,r1,1,.9\nM,2,r1,0,.1\n", "M,1,r2,1,.2\nM,2,r2,0,.8\n");
    let [a, b] =
        [("a", [first, second]), ("b", [second, first])].map(|(name, rows)| rows.concat().replace('M', name));
    let got = report(&format!("model,id,fold,label,score\n{a}{b}"), &[]);
    assert_like(&got["comparisons"][0], &json!({ "p": 1, "mcnemar": { "only_a": 0, "only_b": 0 } }), 0.0);
}

#[check]
fn degenerate_rows_give_a_reason_and_no_false_certainty() {
    for (text, p, words) in [
        ("label,a,b\n1,0.9,0.3\n0,0.2,0.4\n0,0.1,0.2\n", None, "fewer than two rows"),
        ("label,a,b\n1,0.9,0.1\n1,0.8,0.2\n0,0.2,0.8\n0,0.1,0.9\n", None, "no variation"),
        ("label,a,b\n1,0.9,9.5\n1,0.3,3.5\n0,0.4,4.5\n0,0.1,1.5\n", Some(1.0), "rank these rows alike"),
        ("label,a,b,weight\n1,0.9,0.2,1.5\n1,0.3,0.7,1\n0,0.4,0.3,2\n0,0.1,0.5,1\n", None, "have weights"),
        ("label,a,b\n1,0.9,0.2\n1,0.3,0.7\n", None, "no negative rows"),
    ] {
        let rows = evaluate_rows(text);
        let settings = Settings::starting(&rows.evaluation);
        let context = Context { evaluation: &rows.evaluation, settings: &settings };
        let question = Comparison::questions(context, Scope::Screen).remove(0);
        let views = json!(question.view(&question.compute(&rows, &[]).unwrap(), context));
        let [view] = &views.as_array().unwrap()[..] else { panic!() };
        assert!(view["sentence"].as_str().unwrap().contains(words), "{view}");
        assert_eq!(report(text, &[])["comparisons"][0].get("p"), Some(&json!(p)));
        assert!(difference_band(&rows, &settings).is_err());
    }
}

#[check]
fn each_marker_of_the_opening_example_wins_somewhere() {
    let rows = evaluate_rows(BIOPSIES);
    let band = difference_band(&rows, &Settings::starting(&rows.evaluation)).unwrap();
    let extent = |model: usize| {
        let won = Vec::from_iter(band.regions.iter().filter(|it| it.leader == Some(model)));
        [won[0].from, won[won.len() - 1].to]
    };
    // The comparison is exact, to show that a seed gives the same draws natively and on wasm.
    assert_eq!([extent(0), extent(1)], [[0.01, 0.05], [0.41, 0.8]]);
}
