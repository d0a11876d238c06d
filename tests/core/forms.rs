//! These helpers write the same rows in different forms, so that a test can compare each with the plain form.

use serde_json::Value;

use super::given::{assert_close, normal};
use crate::Session;
use crate::stats::logistic::expit;
use crate::stats::random::stream;

pub const ROWS: usize = 90;

#[derive(Clone, Copy)]
pub struct Row {
    pub at: usize,
    pub label: u8,
    pub logit: f64,
    pub p: f64,
    pub noise: f64,
}

pub fn file(header: &str, cells: impl Fn(Row) -> String) -> String {
    let mut random = stream(7, 0);
    let row = |at: usize| {
        let label = u8::from(normal(&mut random) > 0.3);
        let logit = ((normal(&mut random) + 1.6 * f64::from(label) - 0.8) * 1e3).round() / 1e3;
        Row { at, label, logit, p: (expit(logit) * 1e4).round() / 1e4, noise: normal(&mut random) }
    };
    (0..ROWS).map(row).fold(header.into(), |text, row| format!("{text}\n{}", cells(row)))
}

pub fn run(files: &[(&str, &str)], options: &[(&str, &str)]) -> Result<Value, String> {
    let files = Vec::from_iter(files.iter().map(|&(name, text)| (name, text.as_bytes())));
    let report = Session::open(&files).unwrap().report(options).map_err(|error| error.to_string())?;
    Ok(serde_json::from_str(&report.json).unwrap())
}

#[track_caller]
pub fn model(text: &str, options: &[(&str, &str)]) -> Value {
    let mut report = run(&[("f.csv", text)], options).unwrap();
    assert_eq!(report["models"].as_array().unwrap().len(), 1);
    report["models"][0].take()
}

#[track_caller]
pub fn assert_asks(files: &[(&str, &str)], parts: &[&str]) {
    let question = run(files, &[]).expect_err("a question");
    assert!(parts.iter().all(|part| question.contains(part)), "{question}");
}

#[track_caller]
pub fn assert_same(got: &Value, wanted: &Value) {
    assert_close(got["auc"].as_f64().unwrap(), wanted["auc"].as_f64().unwrap());
    assert_eq!(
        ["tp", "fp", "fn", "tn"].map(|cell| &got["point"][cell]),
        ["tp", "fp", "fn", "tn"].map(|cell| &wanted["point"][cell])
    );
}

pub fn plain(threshold: &str) -> Value {
    model(&file("y,p", |row| format!("{},{}", row.label, row.p)), &[("threshold", threshold)])
}

/// The columns are for pine, oak and ash, in that order.
pub fn trees(header: &str, as_logits: bool, with_predictions: bool) -> String {
    let names = ["pine", "oak", "ash"];
    file(header, |row| {
        let logits =
            [0, 1, 2].map(|class| 2.0 * f64::from(class == row.at % 3) + [row.noise, row.logit, 0.0][class]);
        let sum: f64 = logits.iter().map(|logit| logit.exp()).sum();
        let scores = logits.map(|logit| if as_logits { logit - 5.0 * row.p } else { logit.exp() / sum });
        let best = (0..3).max_by(|&a, &b| logits[a].total_cmp(&logits[b])).unwrap();
        let predicted = if with_predictions { format!(",{}", names[best]) } else { String::new() };
        format!("{},{},{},{}{predicted}", names[row.at % 3], scores[0], scores[1], scores[2])
    })
}
