//! These tests cover how the study's design is read, and the numbers that follow from it.

use proptest::prelude::prop;
use rand::seq::SliceRandom;
use serde_json::{Value as Json, json};

use super::given::*;
use crate::input::clusters::Clusters;
use crate::input::column::Column;
use crate::input::dates::{ISO, coverage, read};
use crate::stats::random::stream;
use crate::stats::{fisher, tails};

/// Writes 120 rows with a label and two scores, after some columns whose cells depend on the row.
fn file(header: &str, cells: impl Fn(usize) -> String) -> String {
    let mut random = stream(4, 0);
    let mut row = |row: usize| {
        let label = case(row % 40).label;
        let [a, b] = [1.5, 1.0].map(|shift| shift * f64::from(label) + normal(&mut random));
        format!("\n{},{label},{a:.3},{b:.3}", cells(row))
    };
    format!("{header},label,score_a,score_b{}", String::from_iter((0..120).map(&mut row)))
}

fn codes(report: &Json) -> Vec<&str> {
    report["warnings"].as_array().unwrap().iter().map(|warning| warning["code"].as_str().unwrap()).collect()
}

#[check]
fn a_repeating_id_is_the_cluster_by_its_name_and_its_values() {
    let cluster = |name: &str, values: usize| {
        report(&file(name, |row| (100 + row % values).to_string()), &[])["cluster"].take()
    };
    for name in ["Patient", "PatientID", "USUBJID", "subj_id", "customer", "user_no", "speaker", "MRN"] {
        assert_eq!((cluster(name, 12), cluster(name, 120)), (json!(name), Json::Null));
    }
    assert_eq!([cluster("lesion_id", 20), cluster("lesion_id", 19)], [json!("lesion_id"), Json::Null]);
    assert_eq!([cluster("hospital_id", 30), cluster("patient_age", 30)], [Json::Null, Json::Null]);
    let topics = file("subject", |row| ["maths", "history", "law"][row % 3].into());
    assert_eq!(report(&topics, &[])["cluster"], Json::Null);
    let nested = file("family_id,patient,image_id", |row| format!("f{},p{},i{row}", row % 20, row % 40));
    assert_eq!(report(&nested, &[])["cluster"], "patient");
}

#[check]
fn rows_without_an_id_are_clusters_of_their_own_wherever_they_stand() {
    let ids = ["a", "a", "", "", "b", "NA", "a", "NA", "NA", "b", "b"];
    let clusters = Clusters::of(&Column::new("id".into(), true).with_texts(ids));
    assert_eq!((&clusters.of_row[..], clusters.count()), (&[0, 0, 1, 2, 3, 4, 0, 5, 6, 3, 3][..], 7));
    let many = Clusters::of(
        &Column::new("id".into(), true).with_texts((0..30_000).map(|row| format!("p{}", row % 9000))),
    );
    assert!(many.of_row.iter().copied().eq((0..30_000).map(|row| row % 9000)));
}

#[check]
fn the_optimism_is_left_out_only_where_every_cell_is_large() {
    let corrected = |rows: usize| {
        let cells = [(1, 9, 4), (1, 2, 1), (0, 9, 1), (0, 2, 4), (0, 1, 1)];
        let lines = cells.map(|(label, score, share)| format!("\n{label},{score},{}", share * rows));
        let got = report(&format!("label,score,count{}", lines.concat()), &[("goal", "youden")]);
        !got["models"][0]["point"]["corrected"].is_null()
    };
    assert_eq!([corrected(24_000), corrected(26_000)], [true, false]);
}

#[check]
fn repeats_are_counted_after_the_filters_and_can_be_declined() {
    let visits = file("patient,visit", |row| format!("p{},v{}", row % 40, row / 40));
    assert_eq!(
        open(&visits).report(&[]).map(|report| report.json.contains(r#""cluster":"patient""#)).ok(),
        Some(true)
    );
    let first = report(&visits, &[("where", "visit=v0")]);
    assert!(first["cluster"].is_null() && !codes(&first).contains(&"repeated_ids"));
    let (declined, ignored) = (
        report(&visits, &[("independent", "")]),
        report(&visits, &[("ignore", "patient"), ("ignore", "visit")]),
    );
    assert_eq!((&declined["models"], codes(&declined)[0]), (&ignored["models"], "repeated_ids"));
}

#[check]
fn repeats_without_an_id_count_as_one_sample() {
    let once = file("fold", |row| format!("Fold{}.Rep1", row % 4));
    let thrice = once.clone()
        + &String::from_iter(
            ["Rep2", "Rep3"].map(|name| once[once.find('\n').unwrap()..].replace("Rep1", name)),
        );
    let options = [("threshold", "0.5"), ("bootstrap", "20")];
    let (once, thrice) = (report(&once, &options), report(&thrice, &options));
    assert_eq!(
        (&thrice["repeats"], &thrice["comparisons"][0]["folds"]["count"]),
        (&json!("fold"), &json!(12))
    );
    for path in ["/models/0/auc_ci", "/models/0/point/tpr_ci", "/comparisons/0/p"] {
        assert_like(thrice.pointer(path).unwrap(), once.pointer(path).unwrap(), 1e-6);
    }
    assert!(codes(&thrice).contains(&"not_resampled"));
}

#[check]
fn the_held_out_part_is_found_under_its_usual_names() {
    for (name, values, filter) in [
        ("split", ["Train", "VALID", "Test"], json!("where split = Test")),
        (
            "cohort",
            ["development", "development", "external validation"],
            json!("where cohort = external validation"),
        ),
        ("set", ["train", "dev", "unused"], json!("where set = dev")),
        ("is_train", ["True", "True", "False"], json!("where is_train = False")),
        ("fold", ["train", "train", "test"], json!("where fold = test")),
        ("split", ["valid", "test", "tset"], json!("where split = test")),
        ("phase", ["train", "test", "trian"], json!("where phase = test")),
        ("split", ["train", "test", "test."], json!("where split = test")),
        ("split", ["ｔｒａｉｎ", "test", "test"], json!("where split = test")),
        ("arm", ["test", "control", "control"], Json::Null),
        ("test", ["1", "0", "0"], Json::Null),
    ] {
        assert_eq!(report(&file(name, |row| values[row % 3].into()), &[])["filter"], filter, "{name}");
    }
    let unlabelled = "split,label,score\ntrain,1,.9\ntrain,0,.1\nvalid,1,.7\nvalid,0,.4\ntest,,.5";
    assert_eq!(report(unlabelled, &[])["filter"], "where split = valid");
}

#[check]
fn a_threshold_that_must_be_fitted_is_fitted_on_the_other_rows() {
    let text = file("split,patient", |row| format!("{},p{}", ["train", "valid", "test"][row % 3], row / 2));
    let (got, others) = (report(&text, &[]), report(&text, &[("where", "split!=test")]));
    let (point, wanted) = (&got["models"][0]["point"], &others["models"][0]["point"]);
    assert_eq!((&point["threshold"], &point["corrected"]), (&wanted["threshold"], &Json::Null));
    assert!(wanted["corrected"]["youden"].as_f64() < wanted["youden"].as_f64());
    assert_eq!((&got["cluster"], codes(&got)[0]), (&Json::Null, "clusters_shared"));
}

#[check]
fn the_test_over_folds_follows_its_formula() {
    let check = |text: &str, ratio: f64| {
        let got = report(text, &[]);
        let [a, b] = [0, 1].map(|model| {
            serde_json::from_value::<Vec<f64>>(got["models"][model]["folds"]["auc"].clone()).unwrap()
        });
        let (differences, folds) = (Vec::from_iter(a.iter().zip(&b).map(|(a, b)| a - b)), a.len() as f64);
        let mean = differences.iter().sum::<f64>() / folds;
        let variance = differences.iter().map(|own| (own - mean).powi(2)).sum::<f64>() / (folds - 1.0);
        let p = tails::student(mean / ((1.0 / folds + ratio) * variance).sqrt(), folds - 1.0);
        assert_like(&got["comparisons"][0]["folds"], &json!({ "difference": mean, "p": p }), 1e-9);
    };
    check(&file("fold", |row| (row / 24).to_string()), 1.0 / 4.0);
    check(&file("repeat,fold,idx", |row| format!("{},{},{}", row / 40, row % 40 / 10, row % 40)), 1.0 / 3.0);
    // Each of eight resamples tests 15 of the 40 cases.
    check(&file("Resample,rowIndex", |row| format!("Resample{},{}", row / 15, row % 40)), 15.0 / 25.0);
    let one_out = open(&file("fold", |row| format!("f{row}"))).report(&[]).unwrap();
    assert!(
        one_out.json.contains(r#""folds":null"#)
            && one_out.text.contains("The folds are pooled, because a fold has only one class")
    );
}

#[check]
fn held_out_estimates_do_not_depend_on_the_order_of_the_rows() {
    let options = [
        ("goal", "youden"),
        ("validate", "subsample"),
        ("repeats", "10"),
        ("bootstrap", "10"),
        ("weight", "w"),
    ];
    for text in [file("w", |_| "1".into()), file("patient,w", |row| format!("p{},{}", row % 40, 1 + row % 3))]
    {
        let mut lines = Vec::from_iter(text.lines());
        lines[1..].shuffle(&mut stream(1, 1));
        let [wanted, got] = [&text, &lines.join("\n")].map(|text| report(text, &options));
        assert_like(
            &json!([got["models"], got["comparisons"]]),
            &json!([wanted["models"], wanted["comparisons"]]),
            1e-9,
        );
    }
}

#[check]
fn models_are_ranked_on_the_rows_that_they_share() {
    // The third model skips the two cases that the others get wrong, and is the worst on the rest.
    let text =
        "label,a,b,c\n1,.9,.9,.9\n1,.8,.8,.3\n1,.7,.35,.7\n0,.4,.4,.4\n0,.2,.2,.35\n1,.1,.1,\n0,.95,.95,";
    let report = open(text).report(&[]).unwrap();
    assert!(
        report.text.contains("a has the highest AUC on the 5 cases that all scored, 1.000"),
        "{}",
        report.text
    );
    assert!(report.text.contains("7 for a, 7 for b and 5 for c"));
}

#[check]
fn a_macro_mean_is_over_the_same_classes_for_every_model() {
    let got = report("label,pred_a,pred_b\nx,x,x\nx,y,y\ny,y,y\nz,z,", &[]);
    let [a, b] = [0, 1].map(|model| &got["models"][model]["classes"]["macro_recall"]);
    assert_eq!((a, b), (&json!(0.75), &json!(0.75)));
}

#[check]
fn no_all_clear_rests_on_a_minority_of_the_rows() {
    let text = format!("label,prob\n1,.7\n0,.6\n1,.4\n0,.3{}", "\n1,1\n0,0".repeat(3));
    assert!(open(&text).report(&[("calibration", "")]).unwrap().text.contains("could not be fully tested"));
}

#[check]
fn fishers_test_sums_the_tables_that_are_no_more_likely() {
    let choose = |n: u32, k: u32| (0..k).map(|at| f64::from(n - at) / f64::from(at + 1)).product::<f64>();
    for_all(
        300,
        (1..25u32, 1..60u32, 0.0..=1.0, 0.0..=1.0),
        |(whole, other, share, other_share): (_, _, f64, f64)| {
            let [part, other_part] =
                [share * f64::from(whole), other_share * f64::from(other)].map(|part| part.round() as u32);
            let parts = part + other_part;
            let mass =
                |own: u32| choose(whole, own) * choose(other, parts - own) / choose(whole + other, parts);
            let all = (parts.saturating_sub(other)..=parts.min(whole)).map(mass);
            let wanted: f64 = all.filter(|&own| own <= mass(part) * (1.0 + 1e-9)).sum();
            let got = fisher::p_value((part.into(), whole.into()), (other_part.into(), other.into()));
            assert_like(&json!(got), &json!(wanted), 1e-9);
        },
    );
}

#[check]
fn the_design_effect_is_that_of_the_units_sums_at_every_threshold() {
    let rows = prop::collection::vec((0..2u8, 1..9u8, 0..60u8), 200..260);
    for_all(20, (rows, 2..9u8), |(rows, cut)| {
        let text =
            rows.iter().fold("label,p,owner".to_string(), |text, (a, b, c)| format!("{text}\n{a},{b},c{c}"));
        let got = report(&text, &[("cluster", "owner"), ("threshold", &cut.to_string())]);
        let right = |row: &(u8, u8, u8)| f64::from((row.0 == 1) == (row.1 >= cut));
        let (all, accuracy) = (rows.len() as f64, rows.iter().map(right).sum::<f64>() / rows.len() as f64);
        let own = |cluster: u8| rows.iter().filter(move |row| row.2 == cluster);
        let squares: f64 =
            (0..60).map(|cluster| own(cluster).map(|row| right(row) - accuracy).sum::<f64>().powi(2)).sum();
        let clusters = (0..60).filter(|&cluster| own(cluster).next().is_some()).count() as f64;
        let effective =
            all / ((squares / (all * accuracy * (1.0 - accuracy))).max(1.0) * clusters / (clusters - 1.0));
        let wanted = crate::stats::interval::wilson(accuracy * effective, effective, 0.95);
        assert_like(&got["models"][0]["point"]["accuracy_ci"], &json!(wanted), 1e-6);
    });
}

#[check]
fn the_tpr_at_an_fpr_is_that_of_the_goal_or_names_the_negatives_it_needs() {
    let (got, goal) =
        (report(BIOPSIES, &[("at-fpr", "0.05,0.001")]), report(BIOPSIES, &[("goal", "max-fpr=0.05")]));
    let point = &goal["models"][0]["point"];
    let wanted = json!([
        { "fpr": 0.05, "threshold": point["threshold"], "tpr": point["tpr"] },
        { "threshold": null, "tpr": null, "tpr_ci": null, "negatives_needed": 1000 },
    ]);
    assert_like(&got["models"][0]["at_fpr"], &wanted, 0.0);
}

/// Writes one positive alert for each day from 1 January, in falling order of score.
fn alerts(days: usize, header: &str, cells: impl Fn(usize) -> String) -> String {
    let first = read("2025-01-01", ISO).unwrap().0;
    let row = |day: usize| {
        let (date, score) = (crate::input::dates::name(first + day as f64, "day"), 1000 - day * 37 % days);
        format!("\n1,{score},{date},{0}\n0,1,{date},{0}", cells(day))
    };
    format!("label,score,date,{header}{}", String::from_iter((0..days).map(row)))
}

#[check]
fn a_budget_counts_rows_and_fractions_of_periods() {
    let point =
        |text: &str, options: &[(&str, &str)]| report(text, options)["models"][0]["point"]["tp"].take();
    let (text, per_month) = (alerts(60, "amount", |_| "50".into()), ("per", "date:month"));
    // The first of March is a thirty-first of a month.
    assert_eq!(point(&text, &[("goal", "max-count=10"), per_month, ("score", "score")]), 20.0);
    assert_eq!(point(&text, &[("goal", "max-count=10"), ("weight", "amount")]), 500.0);
    assert_eq!(point(&text, &[("goal", "max-count=10"), per_month, ("weight", "amount")]), 1000.0);
    let days = |texts: &[&str]| Vec::from_iter(texts.iter().map(|text| read(text, ISO).unwrap().0));
    assert_eq!(coverage(&days(&["2025-01-01", "2025-02-01"]), "month"), [[0.0, 1.0]; 2]);
    assert_eq!(
        coverage(&days(&["2025-01-31", "2025-02-28", "2025-03-31", "2025-04-30"]), "quarter"),
        [[0.0, 1.0], [0.0, 1.0 / 3.0]]
    );
    assert_eq!(
        coverage(&days(&["2025-01-06", "2025-01-10", "2025-01-13", "2025-01-17"]), "week"),
        [[0.0, 1.0]; 2]
    );
}

#[check]
fn parts_that_share_periods_share_the_budget() {
    let text = alerts(59, "split", |day| ["train", "train", "valid", "test"][day % 4].into());
    let got = report(&text, &[("goal", "max-count=12"), ("per", "date:month"), ("choose-on", "split=valid")]);
    // A quarter of the rows choose, so they have a quarter of two months' budget.
    assert_eq!(got["models"][0]["chosen_on"]["point"]["tp"], 6.0);
    assert_like(&got["models"][0]["budget"]["share"], &json!(0.25), 0.06);
}

#[check]
fn a_comparison_under_a_budget_states_both_counts() {
    let text = "label,a,b\n1,.9,.9\n1,.8,.5\n1,.7,.5\n0,.2,.5\n0,.1,.1";
    let report = open(text).report(&[("goal", "max-count=3")]).unwrap();
    assert!(
        report.paragraph.contains("With 3 predicted positives for a and 1 for b, b differed from a by -66.7"),
        "{}",
        report.paragraph
    );
}
