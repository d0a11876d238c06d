//! These tests cover groups, filters, splits, budgets, costs from a column, clusters, several labels and requirements.

use proptest::prelude::*;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::given::*;
use crate::Session;

const SCORE: [(&str, &str); 2] = [("score", "new score"), ("positive", "default")];

const ALL_SPLITS: (&str, &str) = ("all-splits", "");

/// Takes all the loans as independent rows, unless the options say otherwise.
fn loans(options: &[(&str, &str)]) -> Json {
    let independent = options.iter().all(|option| option.0 != "cluster").then_some(("independent", ""));
    report(LOANS, &[&SCORE, &[ALL_SPLITS][..], independent.as_slice(), options].concat())
}

fn refusal(text: &str, options: &[(&str, &str)]) -> String {
    open(text).report(options).unwrap_err().to_string()
}

fn names(report: &Json) -> Json {
    report["models"][0]["groups"].as_array().unwrap().iter().map(|group| group["name"].clone()).collect()
}

/// Writes a label, a score and one more column, whose values take turns.
fn with_column(name: &str, values: &[&str]) -> String {
    let line =
        |row: usize| format!("\n{},{},\"{}\"", case(row).label, case(row).score, values[row % values.len()]);
    format!("label,score,{name}{}", String::from_iter((0..CASES.max(values.len())).map(line)))
}

#[derive(Deserialize)]
struct Case {
    options: Vec<(String, String)>,
    model: Json,
}

#[check]
fn groups_and_clusters_agree_with_fairlearn_and_statsmodels() {
    for case in fixture::<Case>(include_str!("../fixtures/groups.json")) {
        let options = case.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        assert_like(
            &loans(&Vec::from_iter(options.chain([("threshold", "0.3")])))["models"][0],
            &case.model,
            1e-6,
        );
    }
}

#[check]
fn groups_are_sorted_and_named_as_their_values_suggest() {
    let of = |name: &str, cut: &str, values: &[&str]| {
        names(&report(&with_column(name, values), &[("group", &format!("{name}{cut}"))]))
    };
    assert_eq!(of("site", "", &["10", "9", "", "9.0"]), json!(["9", "10", null]));
    assert_eq!(of("site", "", &["b", "A", "B ", "NA", "None", ""]), json!(["A", "b", "NA", "None", null]));
    assert_eq!(of("zip", "", &["02134", "10001"]), json!(["02134", "10001"]));
    assert_eq!(of("month", "", &["Mar", "January", "feb"]), json!(["January", "feb", "Mar"]));
    assert_eq!(of("age", ":65,40", &["30", "40", "64", "65"]), json!(["<40", "40 to <65", "≥65"]));
    for dates in [
        ["2025-01-31 23:59", "2025-03-02T08:00"],
        ["31.01.2025", "2.3.2025"],
        ["1/31/25", "3/2/25"],
        ["31/01/2025", "02/03/2025"],
        ["31-Jan-2025", "02-Mar-2025"],
        ["Jan 31, 2025", "March 2, 2025"],
    ] {
        assert_eq!(of("seen", ":month", &dates), json!(["2025-01", "2025-03"]), "{dates:?}");
    }
    assert_eq!(names(&loans(&[("group", "age")])).as_array().unwrap().len(), 4);
    assert_eq!(names(&loans(&[("group", "region"), ("group", "split")]))[1], "coast, valid");
    assert!(
        refusal(&with_column("seen", &["01/02/2025", "03/04/2025"]), &[("group", "seen")])
            .contains("day or the month first")
    );
    assert!(refusal(LOANS, &[("group", "customer"), ALL_SPLITS]).contains("more than 1,000 groups"));
    assert!(
        refusal(LOANS, &[("group", "region"), ("reference", "west")])
            .contains("\"coast\", \"north\", \"south\"")
    );
}

#[check]
fn only_a_real_difference_between_groups_is_stated() {
    let text =
        |column| open(LOANS).report(&[SCORE[0], SCORE[1], ("group", column), ("threshold", "0.3")]).unwrap();
    let [region, amount] = ["region", "amount"].map(text);
    assert!(region.text.contains("FPR differs: ") && region.text.contains("for south against"));
    assert!(
        region.paragraph.contains("south differed significantly from the rest in "),
        "{}",
        region.paragraph
    );
    assert!(!amount.text.contains("differs") && amount.text.contains("cannot tell the groups apart"));
    assert!(
        amount
            .paragraph
            .contains("no group differed significantly in TPR, FPR, precision or selection rate.")
    );
}

#[check]
fn a_count_table_gives_the_numbers_of_its_rows() {
    let rows = prop::collection::vec((0..2u8, 1..6u8, 0..20u8, 0..5u8, 1..4usize), 12..40);
    for_all(40, rows, |rows| {
        let line = |&(label, score, level, cluster, _): &(u8, u8, u8, u8, usize)| {
            format!("\n{label},0.{score},{level}.5,c{cluster}")
        };
        let counted = String::from_iter(rows.iter().map(|row| format!("{},{}", line(row), row.4)));
        let expanded = String::from_iter(rows.iter().map(|row| line(row).repeat(row.4)));
        let options = [
            ("score", "p"),
            ("positive", "1"),
            ("group", "level"),
            ("cluster", "site"),
            ("costs", "fn=level"),
            ("goal", "cost"),
        ];
        let got = report(&format!("label,p,level,site,count{counted}"), &options);
        assert_like(
            &got["models"],
            &report(&format!("label,p,level,site{expanded}"), &options)["models"],
            1e-7,
        );
    });
}

#[check]
fn a_filter_gives_the_numbers_of_the_file_without_its_other_rows() {
    type Test = fn(&[&str]) -> bool;
    let filters: [(&str, Test); 5] = [
        ("region=SOUTH|coast", |row| row[3] != "north"),
        ("region!=south", |row| row[3] != "south"),
        ("age < 40", |row| row[4] < "40"),
        ("date>=2025-07-01", |row| row[5] >= "2025-07"),
        ("split==test", |row| row[8] == "test"),
    ];
    for (filter, keeps) in filters {
        let lines = LOANS
            .lines()
            .enumerate()
            .filter(|(at, line)| *at == 0 || keeps(&Vec::from_iter(line.split(','))));
        let wanted = report(
            &Vec::from_iter(lines.map(|line| line.1)).join("\n"),
            &[SCORE[0], SCORE[1], ALL_SPLITS, ("independent", "")],
        );
        assert_eq!(loans(&[("where", filter)])["models"], wanted["models"], "{filter}");
    }
    let filtered = open(LOANS).report(&[SCORE[0], ("where", "age>=40")]).unwrap();
    assert!(
        [filtered.text, filtered.paragraph, filtered.json].iter().all(|output| output.contains("age ≥ 40"))
    );
    assert!(refusal(LOANS, &[("where", "region=west")]).contains("\"north\""));
    assert!(refusal(LOANS, &[("where", "region>3")]).contains("holds words"));
}

#[check]
fn a_filter_comes_before_the_classes_and_hides_the_faults_of_its_rows() {
    let text = "label,score,site/1,.9,a/0,.2,a/-1,.5,a/1,oops,b/,.3,b";
    assert_outcome(&[("a.csv", text)], &[("where", "label!=-1"), ("where", "site=a")], "1: score 1.000");
    assert_outcome(
        &[("a.csv", "label,score,site/1,.9,a/0,.2,a")],
        &[("where", "site!=x")],
        "1: score 1.000; value_not_found",
    );
    let joined =
        [("truth.csv", "id,label,site/1,1,a/2,0,a/3,0,b/4,1,b"), ("scores.csv", "id,score/3,.95/2,.1/1,.9")];
    assert_outcome(&joined, &[("where", "site=a")], "1: score 1.000");
}

#[check]
fn a_threshold_is_chosen_on_one_split_or_file_and_reported_on_the_other() {
    let chosen = &loans(&[("goal", "f1"), ("where", "split=valid")])["models"][0];
    let threshold = chosen["point"]["threshold"].to_string();
    let wanted = &loans(&[("threshold", &threshold), ("where", "split=test")])["models"][0];
    let part = |split: &str| {
        Vec::from_iter(LOANS.lines().filter(|line| line.ends_with(split) || line.ends_with("split")))
            .join("\n")
    };
    let files =
        Session::open(&[("valid.csv", part("valid").as_bytes()), ("test.csv", part("test").as_bytes())])
            .unwrap();
    let of_files = report_of(
        files,
        &[SCORE[0], SCORE[1], ("goal", "f1"), ("choose-on", "file=valid.csv"), ("independent", "")],
    );
    for got in [loans(&[("goal", "f1"), ("choose-on", "split=valid")]), of_files] {
        assert_eq!(got["models"].as_array().unwrap().len(), 1);
        assert_like(&got["warnings"], &json!([{ "code": "repeated_ids" }]), 0.0);
        let got = &got["models"][0];
        let mut point = wanted["point"].clone();
        point["origin"] = "goal".into();
        assert_eq!((&got["point"], &got["auc"]), (&point, &wanted["auc"]));
        assert_like(&chosen["point"], &got["chosen_on"]["point"], 0.0);
    }
    assert_eq!(loans(&[("ignore", "customer")])["warnings"][0]["code"], "splits_pooled");
    assert!(refusal(LOANS, &[("goal", "f1"), ("choose-on", "split=dev")]).contains("\"valid\""));
}

#[check]
fn budgets_and_costs_from_a_column_agree_with_a_search_of_every_threshold() {
    let rows = prop::collection::vec((0..2u8, 1..9u8, 0..30u8, 0..3u8), 6..40);
    for_all(100, (rows, 0..8u8), |(rows, budget)| {
        let text = rows
            .iter()
            .fold("label,p,amount,day".to_string(), |text, (a, b, c, d)| format!("{text}\n{a},{b},{c},{d}"));
        let run = |options: &[(&str, &str)]| {
            report(&text, &[&[("score", "p"), ("positive", "1")], options].concat())["models"][0].take()
        };
        let cost = |cut: u8| {
            let misses =
                rows.iter().filter(|row| row.0 == 1 && row.1 < cut).map(|row| f64::from(row.2)).sum::<f64>();
            (misses + 7.0 * rows.iter().filter(|row| row.0 == 0 && row.1 >= cut).count() as f64)
                / rows.len() as f64
        };
        let got = run(&[("goal", "cost"), ("costs", "fn=amount,fp=7")]);
        assert_close(got["point"]["cost"].as_f64().unwrap(), (1..=9).map(cost).fold(f64::INFINITY, f64::min));
        let got = run(&[("goal", &format!("max-count={budget}")), ("per", "day")]);
        let alerts = |cut: u8, day: u8| rows.iter().filter(|row| row.1 >= cut && row.3 == day).count();
        let days = Vec::from_iter((0..3).filter(|&day| alerts(0, day) > 0));
        let allowed = (1..=9).filter(|&cut| {
            days.iter().map(|&day| alerts(cut, day)).sum::<usize>() <= days.len() * usize::from(budget)
        });
        let most =
            allowed.map(|cut| rows.iter().filter(|row| row.0 == 1 && row.1 >= cut).count()).max().unwrap();
        let cut = got["point"]["threshold"].as_f64().unwrap_or(9.0) as u8;
        let exceeding = days.iter().filter(|&&day| alerts(cut, day) > budget.into()).count();
        assert_like(
            &got,
            &json!({ "point": { "tp": most }, "budget": { "periods": days.len(), "exceeding": exceeding } }),
            0.0,
        );
    });
    assert!(
        refusal("label,p,amount\n1,.9,\n0,.1,", &[("costs", "fn=amount")])
            .contains("line 2, column \"amount\"")
    );
}

#[check]
fn copies_of_each_row_in_one_cluster_leave_the_intervals_as_they_are() {
    let copies = |times: usize| {
        let line = |(at, line): (usize, &str)| format!("\n{line},c{at}").repeat(times);
        let text =
            format!("label,a,b,owner{}", String::from_iter(BIOPSIES.lines().skip(1).enumerate().map(line)));
        report(&text, &[("cluster", "owner"), ("bootstrap", "40"), ("goal", "youden")])
    };
    let (once, thrice) = (copies(1), copies(3));
    for path in [
        "/models/0/auc_ci",
        "/models/0/auc_p",
        "/models/0/bootstrap/auc_ci",
        "/models/0/point/tpr_ci",
        "/models/0/point/lr_positive_ci",
        "/comparisons/0/p",
        "/comparisons/0/mcnemar/p",
    ] {
        assert!(!once.pointer(path).unwrap().is_null(), "{path}");
        assert_like(thrice.pointer(path).unwrap(), once.pointer(path).unwrap(), 1e-6);
    }
}

#[check]
fn equal_weights_give_the_intervals_of_plain_rows() {
    let weighted = |weight: &str| {
        let line = |(at, line)| format!("{line},{}\n", if at == 0 { "weight" } else { weight });
        report(&String::from_iter(BIOPSIES.lines().enumerate().map(line)), &OPTIONS)
    };
    const OPTIONS: [(&str, &str); 3] = [("bootstrap", "50"), ("threshold", "0.3"), ("calibration", "")];
    let (plain, of_ones, scaled) = (report(BIOPSIES, &OPTIONS), weighted("1"), weighted("2.5"));
    assert_eq!((&of_ones["models"], &of_ones["comparisons"]), (&plain["models"], &plain["comparisons"]));
    let same = |path: &str, other: &str| {
        assert_like(scaled.pointer(path).unwrap(), plain.pointer(other).unwrap(), 1e-6)
    };
    for path in ["/models/0/point/tpr_ci", "/models/0/point/precision_ci", "/models/0/point/dor_ci"] {
        same(path, path);
    }
    // Weights take the larger of Newcombe's variance and the robust one.
    let ends_of = |interval: &Json| [0, 1].map(|end| interval[end].as_f64().unwrap());
    let ([low, high], [plain_low, plain_high]) =
        (ends_of(&scaled["models"][0]["auc_ci"]), ends_of(&plain["models"][0]["auc_ci_score"]));
    let [delong_low, delong_high] = ends_of(&plain["models"][0]["auc_ci"]);
    let wider = f64::max(plain_high - plain_low, delong_high - delong_low);
    assert!(low <= plain_low && high >= plain_high && ((high - low) / wider - 1.0).abs() < 0.01);
    let ends = |report: &Json| ends_of(&report["comparisons"][0]["difference_ci"]);
    let ([low, high], [plain_low, plain_high]) = (ends(&scaled), ends(&plain));
    assert!(((high - low) / (plain_high - plain_low) - 1.0).abs() < 0.01);
}

#[check]
fn several_labels_are_paired_by_name() {
    // By hand: toxic orders 3 of 4 pairs, severe toxic 3 of 3, and the pooled labels 12 of 15.
    let one = "id,toxic,severe_toxic,prob_severe_toxic,prob_toxic\na,1,yes,.6,.9\nb,0,no,.3,.7\nc,1,no,.1,.4\nd,0,no,.5,.2";
    let wanted = json!({ "names": ["toxic", "severe_toxic"], "auc": [0.75, 1.0], "macro_auc": 0.875, "micro_auc": 0.8 });
    assert_like(&report(one, &[("multi-label", "")])["models"][0]["labels"], &wanted, 1e-12);
    let truth = "id,toxic,severe_toxic\na,1,1\nb,0,0\nc,1,0\nd,0,0";
    let scores = "id,severe_toxic,toxic\nd,.5,.2\nc,.1,.4\nb,.3,.7\na,.6,.9";
    let two = Session::open(&[("truth.csv", truth.as_bytes()), ("scores.csv", scores.as_bytes())]).unwrap();
    assert_like(&report_of(two, &[("multi-label", "")])["models"][0]["labels"], &wanted, 1e-12);
    assert_eq!(report(one, &[("multi-label", ""), ("label", "toxic")])["models"][0]["auc"], 0.75);
    assert!(refusal(one, &[]).contains("several labels"));
    assert!(refusal(TWENTY, &[("multi-label", "")]).contains("Fewer than two labels"));
}

#[check]
fn a_requirement_is_met_only_by_a_number_within_its_bound() {
    let met = |text: &str, more: &[(&str, &str)]| {
        report(TWENTY, &[&[("require", text)], more].concat())["requirements"][0]["met"].take()
    };
    for (text, wanted) in
        [("tpr>=0.75", true), ("recall > 75%", false), ("auc_ci.0>=0.5", true), ("fp<4", false)]
    {
        assert_eq!(met(text, &[]), wanted, "{text}");
    }
    assert_eq!(met("precision<=1", &[("threshold", "2")]), false);
    assert_eq!(met("fpr<=1", &[("goal", "min-tpr=0.99"), ("assure", "0.99")]), false);
    assert!(refusal(TWENTY, &[("require", "auk>=0.5")]).contains("auc, "));
}
