//! How a table is written down changes no number, and every answer to a question leads to a result.

use proptest::prelude::*;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

use super::given::*;
use crate::Session;
use crate::api::flags::Flag;
use crate::input::infer::Checks;
use crate::stats::logistic::expit;
use crate::stats::random::stream;

type Column = (&'static str, Vec<String>);

const ROWS: usize = 120;

/// Returns the columns with these names. All of them describe the same cases.
fn columns(names: &[&'static str], seed: u32) -> Vec<Column> {
    let mut random = stream(seed, 0);
    let draws = Vec::from_iter((0..ROWS).map(|_| [(); 5].map(|()| normal(&mut random))));
    let cell = |name: &str, at: usize| {
        let ([_, error, _, noise, other], case) = (draws[at], at % (ROWS / 2));
        let is_positive = draws[case][0] > 0.2;
        let logit = error + if is_positive { 1.0 } else { -1.0 };
        let (p, tree) = ((expit(logit) * 1e4).round() / 1e4, ["ash", "elm", "oak"][case % 3]);
        let of_tree = |class: &str| {
            2.0 * f64::from(class == tree) + draws[at][1 + usize::from(class.as_bytes()[0]) % 3]
        };
        match name {
            "label" | "y_true" | "churned" => u8::from(is_positive).to_string(),
            "outcome" => ["healthy", "sick"][usize::from(is_positive)].into(),
            "truth" => tree.into(),
            "grade" => (1 + 2 * u8::from(is_positive) + u8::from(noise > 0.0)).to_string(),
            "prob" | "p1" | "prob_sick" => p.to_string(),
            "p0" | "prob_healthy" => format!("{:.4}", 1.0 - p),
            "pred" => u8::from(p >= 0.4).to_string(),
            "confidence" => format!("{:.4}", if p >= 0.4 { p } else { 1.0 - p }),
            "logit_0" => format!("{noise:.3}"),
            "logit_1" => format!("{:.3}", noise + logit),
            "marker" => format!("{:.2}", 30.0 + 4.0 * logit + noise),
            "distance" => format!("{:.2}", 9.0 - logit),
            "coded" => {
                if at.is_multiple_of(10) {
                    "-1".into()
                } else {
                    p.to_string()
                }
            }
            "broken" => {
                if at == 7 {
                    "timeout".into()
                } else {
                    p.to_string()
                }
            }
            "z_ash" | "z_elm" | "z_oak" => format!("{:.3}", of_tree(&name[2..])),
            "id" => format!("case{case}"),
            "model" | "method" => ["forest", "linear"][at / (ROWS / 2)].into(),
            "sample_weight" => (1 + case % 4).to_string(),
            "weight" => format!("{:.2}", other.exp()),
            "count" | "age" => format!("{:.0}", 50.0 + 9.0 * other),
            "smoker" => u8::from(other > 0.0).to_string(),
            "ward" => ["north", "south", "east"][(other.abs() * 100.0) as usize % 3].into(),
            "visited" => format!("2025-03-{:02}", 1 + (other.abs() * 100.0) as usize % 28),
            _ => format!("note {}", (other.abs() * 1e6) as usize),
        }
    };
    names.iter().map(|&name| (name, (0..ROWS).map(|at| cell(name, at)).collect())).collect()
}

fn written(columns: &[Column], rows: &[usize], delimiter: &str) -> String {
    let line = |cell: &dyn Fn(&Column) -> &str| Vec::from_iter(columns.iter().map(cell)).join(delimiter);
    rows.iter()
        .fold(line(&|column| column.0), |text, &row| format!("{text}\n{}", line(&|column| &column.1[row])))
}

/// Returns each model's main numbers under its name.
fn numbers(text: &str) -> Value {
    let json = open(text).report(&[]).unwrap_or_else(|error| panic!("{error}\n{text:.300}")).json;
    let report: Value = serde_json::from_str(&json).unwrap();
    let of_model = |model: &Value| {
        let (point, classes) = (&model["point"], &model["classes"]);
        let numbers = json!([
            model["auc"],
            model["auc_ci"],
            model["average_precision"],
            point["tp"],
            point["fp"],
            point["tn"],
            classes["accuracy"],
            classes["macro_auc"]
        ]);
        (model["name"].as_str().unwrap().to_lowercase(), numbers)
    };
    Value::from_iter(report["models"].as_array().unwrap().iter().map(of_model))
}

#[check]
fn order_delimiter_letter_case_and_an_irrelevant_column_change_no_number() {
    let layouts: Vec<&[&str]> = vec![
        &["label", "prob"],
        &["outcome", "marker"],
        &["y_true", "pred", "prob"],
        &["y_true", "pred", "confidence"],
        &["label", "p0", "p1"],
        &["outcome", "prob_sick", "prob_healthy"],
        &["label", "logit_0", "logit_1"],
        &["truth", "z_ash", "z_elm", "z_oak"],
        &["id", "model", "label", "prob"],
        &["label", "prob", "sample_weight"],
    ];
    let irrelevant = prop::sample::select(vec!["age", "smoker", "ward", "visited", "remark"]);
    let delimiter = prop::sample::select(vec![",", ";", "\t", "|"]);
    for_all(
        150,
        (prop::sample::select(layouts), irrelevant, delimiter, any::<bool>(), 0..1000u32),
        |(names, irrelevant, delimiter, is_upper, seed)| {
            let (mut rows, mut more) =
                (Vec::from_iter(0..ROWS), columns(&[names, &[irrelevant]].concat(), seed));
            let wanted = numbers(&written(&columns(names, seed), &rows, ","));
            rows.shuffle(&mut stream(seed, 1));
            more.shuffle(&mut stream(seed, 2));
            let text = written(&more, &rows, delimiter);
            assert_like(&numbers(&if is_upper { text.to_uppercase() } else { text }), &wanted, 1e-9);
        },
    );
}

/// Gives each answer as options, and follows the first answer of any later question.
fn assert_answerable(session: &mut Session, flags: &[Flag], depth: usize) -> usize {
    let Err(error) = session.run(&[], flags, Checks::Run) else { return 0 };
    let answers = error.question.as_ref().map_or(&[][..], |question| &question.answers);
    let is_open_ended =
        error.question.as_ref().is_some_and(|question| question.other.is_some() && !question.lacks_file);
    assert!(depth == 0 || depth < 8 && (is_open_ended || !answers.is_empty()), "{flags:?} lead to: {error}");
    for answer in answers.iter().take(if depth == 0 { usize::MAX } else { 1 }) {
        assert_answerable(session, &[flags, &answer.flags].concat(), depth + 1);
    }
    answers.len()
}

#[check]
fn every_answer_to_a_question_leads_to_a_result() {
    let pool = vec![
        "label",
        "outcome",
        "churned",
        "truth",
        "grade",
        "smoker",
        "prob",
        "p0",
        "pred",
        "confidence",
        "logit_0",
        "logit_1",
        "marker",
        "distance",
        "coded",
        "broken",
        "id",
        "model",
        "method",
        "weight",
        "count",
        "ward",
    ];
    let answers = std::cell::Cell::new(0);
    for_all(300, (prop::sample::subsequence(pool, 2..6), 0..1000u32), |(names, seed)| {
        let text = written(&columns(&names, seed), &Vec::from_iter(0..ROWS), ",");
        answers.set(answers.get() + assert_answerable(&mut open(&text), &[], 0));
    });
    assert!(answers.get() > 200, "only {} answers were tried", answers.get());
}
