//! These tests compare two models.

use crate::stats::interval::paired_difference;
use crate::stats::random::stream;
use proptest::prelude::*;
use rand::RngExt;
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
        let Ok(regions) = regions::regions(&a, &b, 1) else {
            return assert!(roc::auc(&a).and(roc::auc(&b)).is_err());
        };
        assert_eq!((regions[0].from, regions[regions.len() - 1].to), (0.0, 1.0));
        assert!(regions.windows(2).all(|two| two[0].to == two[1].from && two[0].leader != two[1].leader));
        for (region, share) in
            regions.iter().flat_map(|region| [0.0013, 0.4771, 0.9983].map(|share| (region, share)))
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
        let curves = sweeps.iter().filter(|sweep| sweep.both_classes().is_ok());
        let points =
            Vec::from_iter(curves.flat_map(|curve| (0..=curve.last()).map(|step| roc::point(curve, step))));
        assert!(corners[1..corners.len() - 1].iter().all(|corner| points.contains(corner)));
        for two in corners.windows(2) {
            let (from, to) = (two[0], two[1]);
            let height = |(x, y): (f64, f64)| (y - from.1) * (to.0 - from.0) - (x - from.0) * (to.1 - from.1);
            assert!(points.iter().all(|&point| height(point) < 1e-9));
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
        ("label,a,b,weight\n1,0.9,0.2,1.5\n0,0.4,0.3,2\n0,0.1,0.5,1\n", None, "fewer than two cases"),
        ("label,a,b\n1,0.9,0.2\n1,0.3,0.7\n", None, "no negative rows"),
    ] {
        let rows = evaluate_rows(text);
        let settings = Settings::starting(&rows.evaluation);
        let context = Context { evaluation: &rows.evaluation, settings: &settings };
        let question = Comparison::questions(context, Scope::Screen).remove(0);
        let views = json!(question.view(&question.compute(&rows, &[]).unwrap(), context));
        let [view] = &views["pairs"].as_array().unwrap()[..] else { panic!() };
        assert!(view["sentence"].as_str().unwrap().contains(words), "{view}");
        assert_eq!(report(text, &[])["comparisons"][0].get("p"), Some(&json!(p)));
        assert!(difference_band(&rows, &settings).is_err());
    }
}

#[check]
fn each_marker_of_the_crossing_example_wins_somewhere() {
    let rows = evaluate_rows(BIOPSIES);
    let band = difference_band(&rows, &Settings::starting(&rows.evaluation)).unwrap();
    let extent = |model: usize| {
        let won = Vec::from_iter(band.regions.iter().filter(|region| region.leader == Some(model)));
        [won[0].from, won[won.len() - 1].to]
    };
    // The comparison is exact, to show that a seed gives the same draws natively and on wasm.
    assert_eq!([extent(0), extent(1)], [[0.01, 0.06], [0.4, 0.82]]);
}

#[check]
fn the_areas_of_one_pass_are_the_partial_aucs() {
    for_all(500, any_rows(), |rows| {
        let (sweep, fprs) = (rows.sweep(), [0.1, 0.25, 0.5, 0.5, 0.77, 1.0]);
        let Ok(_) = sweep.both_classes() else { return };
        for (fpr, area) in fprs.into_iter().zip(roc::areas_up_to(&sweep, fprs.into_iter())) {
            assert_close(area, roc::partial_auc(&sweep, [0.0, fpr]).unwrap().0);
        }
    });
}

#[check]
fn the_band_counts_ids_and_says_what_it_cannot_compare() {
    let text = |ids: usize| {
        let row = |at: usize| format!("\np{},{},{}.5,{}.5", at % ids, at % 2, at * 7 % 31, at * 11 % 37);
        format!("id,label,a,b{}", String::from_iter((0..400).map(row)))
    };
    let options = [("id", "id"), ("bootstrap", "50"), ("partial-fpr", "0.5")];
    assert!(open(&text(8)).report(&options).unwrap().json.contains("fewer than five clusters"));
    let report = open(&text(40)).report(&options).unwrap().text;
    assert!(
        report.contains("With 20 independent negative cases, the curves cannot be compared below FPR 0.15.")
    );
    assert!(report.contains("covers only the chosen range"));
}

#[check]
fn mcnemars_test_compares_each_class_apart() {
    // The sensitivities are 90% and 60%, and the specificities 60% and 90%.
    let lines = "label,a,b,count\n1,.9,.9,60\n1,.9,.1,30\n1,.1,.1,10\n0,.1,.1,60\n0,.9,.1,30\n0,.9,.9,10\n";
    let p = 2.0 * 0.5f64.powi(30);
    let wanted = json!({
        "p": 1,
        "sensitivity": { "only_a": 30, "only_b": 0, "p": p, "difference": 0.3 },
        "specificity": { "only_a": 0, "only_b": 30, "p": p, "difference": -0.3 },
    });
    assert_like(&report(lines, &[("count", "count")])["comparisons"][0]["mcnemar"], &wanted, 1e-9);
}

#[check]
fn the_paired_interval_has_its_level_and_newcombes_values() {
    // Newcombe (1998), Statistics in Medicine 17:2635, gives these intervals for method 10.
    for (table, wanted) in
        [([36.0, 12.0, 2.0, 0.0], [0.0569, 0.3404]), ([20.0, 12.0, 2.0, 16.0], [0.0562, 0.3292])]
    {
        assert_like(&json!(paired_difference(table, 0.95)), &json!(wanted), 1e-3);
    }
    let covers = |&sample: &u32| {
        let (mut random, mut table) = (stream(3, sample), [0.0; 4]);
        (0..60).for_each(|_| table[[0, 0, 0, 0, 0, 1, 1, 2, 3, 3][random.random_range(0..10)]] += 1.0);
        let [low, high] = paired_difference(table, 0.95);
        (low..=high).contains(&0.1)
    };
    assert!((1880..1940).contains(&(0..2000).filter(covers).count()));
}

#[check]
fn with_three_models_the_headline_names_the_best() {
    let mut random = stream(1, 0);
    let [a, b, c, d] = [0.61, 0.66, 0.96, 0.955].map(|auc| binormal(&mut random, [60, 60], auc));
    let text = csv(&a.classes, &[("a", &a.scores), ("b", &b.scores), ("c", &c.scores), ("d", &d.scores)]);
    let report = open(&text).report(&[]).unwrap();
    let [best, close] =
        if roc::auc(&c.sweep()).ok() > roc::auc(&d.sweep()).ok() { ["c", "d"] } else { ["d", "c"] };
    for (text, has) in [(report.text, "has"), (report.paragraph, "had")] {
        assert!(text.contains(&format!("Of 4 models, {best} {has} the highest AUC")), "{text}");
        assert!(text.contains("significantly higher than for a and b ("));
        assert!(text.contains(&format!("cannot tell it from {close}.")));
    }
}

#[check]
fn the_text_of_many_models_starts_with_their_ranking_and_describes_the_best() {
    let rows = Vec::from_iter(
        (0..8).map(|at| binormal(&mut stream(at, 0), [900, 900], 0.55 + 0.05 * f64::from(at))),
    );
    let names = Vec::from_iter((0..8).map(|at| format!("m{at}")));
    let models =
        Vec::from_iter(names.iter().zip(&rows).map(|(name, rows)| (name.as_str(), &rows.scores[..])));
    let mut session = open(&csv(&rows[0].classes, &models));
    let report = session.report(&[("all-metrics", "")]).unwrap();
    let ranked = report.text.lines().skip(4).take(8).map(|line| line.split_whitespace().next().unwrap());
    assert!(ranked.eq(names.iter().rev()), "{}", report.text);
    assert_eq!(report.text.matches(" against m").count(), 3);
    assert!(report.text.contains("3 of the 8 models are described in full."));
    let json: serde_json::Value = serde_json::from_str(&report.json).unwrap();
    assert_eq!(json["comparisons"].as_array().unwrap().len(), 28);
    let named =
        Vec::from_iter(names.iter().map(|name| ("score", name.as_str())).chain([("all-metrics", "")]));
    assert_eq!(session.report(&named).unwrap().text.matches(" against m").count(), 28);
}
