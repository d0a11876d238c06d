//! The tests share these generators, fixtures and assertions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestError, TestRng, TestRunner};
#[cfg(not(target_arch = "wasm32"))]
pub use std::prelude::v1::test as check;
#[cfg(target_arch = "wasm32")]
pub use wasm_bindgen_test::wasm_bindgen_test as check;

use crate::Session;
use crate::analyses::Question;
use crate::analyses::analysis::decode;
use crate::analyses::comparison::difference::{Difference, DifferenceBand};
use crate::analyses::lab::Lab;
use crate::analyses::results::Answer;
use crate::charts::Chart;
use crate::charts::kit::motion::Moment;
use crate::charts::kit::scene::{ChartLayers, Scene};
use crate::input::build::Dataset;
use crate::input::choices::{Choices, Role};
use crate::input::error::InputError;
use crate::input::gather::gather;
use crate::input::infer::{self, Checks, Outcome};
use crate::input::parse::TextReader;
use crate::input::table::{Table, Usage};
use crate::learn::lab::Experiment;
use crate::metrics::params::MetricParams;
use crate::model::context::Context;
use crate::model::evaluation::Evaluation;
use crate::model::linked_thresholds::linked_thresholds;
use crate::model::origin::Origin;
use crate::model::rows::RowEvaluation;
use crate::model::settings::Settings;
use crate::resample::curves::BandSettings;
use crate::stats::Value;
use crate::stats::confusion::Cells;
use crate::stats::random::Random;
use crate::stats::sample::Sample;
use crate::stats::sweep::Sweep;
use crate::stats::tails::normal_quantile;

/// Checks a property with a fixed seed. A failing case is shrunk, except on wasm, where a panic aborts.
#[track_caller]
pub fn for_all<S: Strategy>(cases: u32, strategy: S, holds: impl Fn(S::Value)) {
    let config = Config { max_shrink_iters: 2000, ..Config::with_cases(cases) };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&strategy, |value| {
        catch_unwind(AssertUnwindSafe(|| holds(value))).map_err(|panic| {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            TestCaseError::fail(message.or(panic.downcast_ref().copied()).unwrap_or("a panic").to_string())
        })
    });
    if let Err(TestError::Fail(reason, smallest)) = &outcome {
        panic!("The smallest failing case is {smallest:?}\n{reason}");
    }
    outcome.unwrap();
}

#[track_caller]
pub fn assert_close(got: f64, wanted: f64) {
    assert!((got - wanted).abs() <= 1e-11 * wanted.abs().max(1.0), "{got} is not {wanted}");
}

#[derive(Clone, Debug)]
pub struct Rows {
    pub classes: Vec<u16>,
    pub scores: Vec<f64>,
    pub weights: Option<Vec<f64>>,
    pub lower: bool,
}

impl Rows {
    pub fn plain(classes: Vec<u16>, scores: Vec<f64>) -> Self {
        Self { classes, scores, weights: None, lower: false }
    }

    pub fn sample(&self) -> Sample<'_> {
        Sample {
            classes: &self.classes,
            positive: 1,
            scores: &self.scores,
            lower: self.lower,
            weights: self.weights.as_deref(),
        }
    }

    pub fn sweep(&self) -> Sweep {
        Sweep::new(&self.sample())
    }

    /// Repeats each row as often as its count says.
    pub fn expanded(&self) -> Self {
        let times = |row: usize| self.weights.as_ref().map_or(1, |counts| counts[row] as usize);
        let rows = || (0..self.scores.len()).flat_map(|row| std::iter::repeat_n(row, times(row)));
        let plain = Self::plain(
            rows().map(|row| self.classes[row]).collect(),
            rows().map(|row| self.scores[row]).collect(),
        );
        Self { lower: self.lower, ..plain }
    }

    pub fn evaluation(&self) -> Evaluation {
        let weight = |row: usize| self.weights.as_ref().map_or(1.0, |weights| weights[row]);
        let lines = (0..self.scores.len())
            .map(|row| format!("{},{:?},{}\n", self.classes[row], self.scores[row], weight(row)));
        let choices = Choices {
            lower: Vec::from_iter(self.lower.then(|| "score".into())),
            only: vec!["score".into()],
            ..Choices::default()
        };
        Evaluation::new(
            &read(&[("rows.csv", &format!("label,score,count\n{}", lines.collect::<String>()))], &choices)
                .unwrap(),
        )
    }
}

/// The scores include many ties, both zeros, adjacent floats, infinities, the extremes and NaN.
pub fn awkward_score() -> impl Strategy<Value = f64> {
    let odd = vec![
        0.0,
        -0.0,
        0.3,
        0.1 + 0.2,
        f64::INFINITY,
        f64::NEG_INFINITY,
        f64::MAX,
        f64::MIN,
        5e-324,
        f64::NAN,
    ];
    prop_oneof![3 => (-4..5).prop_map(|tenths| f64::from(tenths) / 10.0), 3 => -2.0..2.0, 1 => prop::sample::select(odd)]
}

/// The rows have either whole counts or no weights.
pub fn any_rows() -> impl Strategy<Value = Rows> {
    let rows = prop::collection::vec((0..2u16, awkward_score(), 0..4u8), 1..40);
    (rows, any::<bool>(), any::<bool>()).prop_map(|(rows, has_counts, lower)| Rows {
        classes: rows.iter().map(|row| row.0).collect(),
        scores: rows.iter().map(|row| row.1).collect(),
        weights: has_counts.then(|| rows.iter().map(|row| row.2.into()).collect()),
        lower,
    })
}

/// The costs include gains, and the weights include zeros.
pub fn any_params() -> impl Strategy<Value = MetricParams> {
    let cells = |least: i32| {
        [least..5, 0..5, 0..5, least..5].prop_map(|counts| {
            let [tp, fn_, fp, tn] = counts.map(f64::from);
            Cells::new(tp, fn_, fp, tn)
        })
    };
    (cells(-2), cells(0), prop::sample::select(vec![None, Some(0.1), Some(0.5)])).prop_map(
        |(costs, weights, prevalence)| MetricParams { costs, weights, prevalence, ..MetricParams::default() },
    )
}

pub fn table(name: &str, bytes: &[u8]) -> Result<Table, InputError> {
    let mut reader = TextReader::new(name, Usage::default());
    reader.push(bytes)?;
    reader.finish()
}

pub fn tables(files: &[(&str, &str)]) -> Result<Vec<Table>, InputError> {
    Ok(gather(files.iter().map(|(name, text)| table(name, text.as_bytes())).collect::<Result<_, _>>()?))
}

/// Reads the files as a change on the open page does, with no question from the checks.
pub fn read(files: &[(&str, &str)], choices: &Choices) -> Result<Dataset, InputError> {
    infer::read(&tables(files)?.into(), choices, Checks::Skip).dataset
}

pub fn evaluate(text: &str) -> Evaluation {
    Evaluation::new(&read(&[("scores.csv", text)], &Choices::default()).unwrap())
}

pub fn evaluate_rows(text: &str) -> RowEvaluation {
    let Outcome { tables, dataset, .. } =
        infer::read(&tables(&[("scores.csv", text)]).unwrap().into(), &Choices::default(), Checks::Skip);
    RowEvaluation::new(tables, dataset.unwrap())
}

/// Writes a label column, and then a column of scores for each model.
pub fn csv(labels: &[impl std::fmt::Display], models: &[(&str, &[f64])]) -> String {
    let mut text = models.iter().fold("label".to_string(), |line, (name, _)| format!("{line},{name}"));
    for (row, label) in labels.iter().enumerate() {
        text += &models.iter().fold(format!("\n{label}"), |line, model| format!("{line},{:?}", model.1[row]));
    }
    text
}

pub fn open(text: &str) -> Session {
    Session::open(&[("scores.csv", text.as_bytes())]).unwrap()
}

/// Returns the JSON report for these options. Random rows are often worse than chance, so the checks ask nothing.
pub fn report_of(mut session: Session, options: &[(&str, &str)]) -> serde_json::Value {
    let flags = Vec::from_iter(options.iter().map(|&(name, value)| (name.into(), Some(value.into()))));
    serde_json::from_str(&session.run(&[], &flags, Checks::Skip).unwrap().report.json).unwrap()
}

pub fn report(text: &str, options: &[(&str, &str)]) -> serde_json::Value {
    report_of(open(text), options)
}

static START: Moment = Moment { time: 0.0, pointed: None, sketch: Vec::new(), marks: None };

pub fn scene<'a>(evaluation: &'a Evaluation, settings: &'a Settings, answers: &'a [Answer]) -> Scene<'a> {
    Scene {
        context: Context { evaluation, settings },
        layers: ChartLayers::default(),
        answers,
        index: 0,
        moment: &START,
    }
}

/// Bootstraps the difference between the curves of the first two models.
pub fn difference_band(rows: &RowEvaluation, settings: &Settings) -> Value<DifferenceBand> {
    let band = BandSettings::of(Context { evaluation: &rows.evaluation, settings });
    Answer::new(Question::Difference(Difference { pair: [0, 1], band }), rows, None).output().map(decode)
}

/// Builds a lab question from JSON, as the page does.
pub fn lab_question(experiment: Experiment, seed: u32) -> Question {
    let lab: Lab =
        serde_json::from_value(serde_json::json!({ "experiment": experiment, "seed": seed })).unwrap();
    Question::Lab(lab)
}

/// Checks each wanted value to a relative tolerance, and ignores any other fields.
#[track_caller]
pub fn assert_like(got: &serde_json::Value, wanted: &serde_json::Value, tolerance: f64) {
    use serde_json::Value::{Array, Number, Object};
    match (got, wanted) {
        (Number(got), Number(wanted)) => {
            let (got, wanted) = (got.as_f64().unwrap(), wanted.as_f64().unwrap());
            assert!((got - wanted).abs() <= tolerance * wanted.abs(), "{got:e} is not {wanted:e}");
        }
        (Array(got), Array(wanted)) if got.len() == wanted.len() => {
            got.iter().zip(wanted).for_each(|(got, wanted)| assert_like(got, wanted, tolerance))
        }
        (Object(_), Object(wanted)) => {
            wanted.iter().for_each(|(key, value)| assert_like(&got[key], value, tolerance))
        }
        _ => assert_eq!(got, wanted),
    }
}

pub fn normal(random: &mut Random) -> f64 {
    rand::RngExt::sample(random, rand_distr::StandardNormal)
}

/// Returns the distance between two normal classes of unit variance that gives this AUC.
pub fn separation(auc: f64) -> f64 {
    std::f64::consts::SQRT_2 * normal_quantile(2.0 * auc - 1.0)
}

/// Draws two normal classes. The positive rows come first.
pub fn binormal(random: &mut Random, [positives, negatives]: [usize; 2], auc: f64) -> Rows {
    let classes: Vec<u16> = (0..positives + negatives).map(|row| (row < positives).into()).collect();
    let gap = separation(auc);
    let scores = classes.iter().map(|&class| normal(random) + f64::from(class) * gap).collect();
    Rows::plain(classes, scores)
}

pub fn with_role(column: &str, role: Role) -> Choices {
    Choices::of_role(column, role)
}

/// Returns the texts of the answers to an error's question.
pub fn answers(error: &InputError) -> Vec<&str> {
    error.question.iter().flat_map(|question| &question.answers).map(|answer| answer.text.as_str()).collect()
}

pub const TWENTY: &str = include_str!("../../www/samples/twenty.csv");
pub const LOANS: &str = include_str!("../../www/samples/loans.csv");
pub const ROLLOUT: &str = include_str!("../../www/samples/rollout.csv");
pub const BIOPSIES: &str = include_str!("../../www/samples/biopsies.csv");

/// Reads the cases from a file of reference values.
pub fn fixture<T: serde::de::DeserializeOwned>(json: &str) -> Vec<T> {
    let file: serde_json::Value = serde_json::from_str(json).unwrap();
    let cases: Vec<T> = serde_json::from_value(file["cases"].clone()).unwrap();
    assert!(!cases.is_empty());
    cases
}

/// Returns a text such as "yes: a 0.750, *b 0.250; a_warning", in which a star marks a lead that is not the first
/// model, or else the refusal. A `/` in a file's text stands for a line break.
pub fn outcome(files: &[(&str, &str)], options: &[(&str, &str)]) -> String {
    let texts = Vec::from_iter(files.iter().map(|(_, text)| text.replace('/', "\n")));
    let files = Vec::from_iter(files.iter().zip(&texts).map(|((name, _), text)| (*name, text.as_bytes())));
    let report: serde_json::Value = match Session::open(&files).unwrap().report(options) {
        Ok(report) => serde_json::from_str(&report.json).unwrap(),
        Err(error) => return format!("refused: {error}"),
    };
    let model = |(at, model): (usize, &serde_json::Value)| {
        let star = if at > 0 && model["name"] == report["selected"] { "*" } else { "" };
        let value = model["auc"].as_f64().or(model["classes"]["accuracy"].as_f64()).unwrap_or(f64::NAN);
        format!("{star}{} {value:.3}", model["name"].as_str().unwrap())
    };
    let models = Vec::from_iter(report["models"].as_array().unwrap().iter().enumerate().map(model));
    let warnings =
        report["warnings"].as_array().unwrap().iter().map(|warning| warning["code"].as_str().unwrap());
    let warnings = warnings.filter(|&code| code != "interval_too_narrow").map(|code| format!("; {code}"));
    let positive = report["positive"].as_str().unwrap_or("classes");
    format!("{positive}: {}{}", models.join(", "), String::from_iter(warnings))
}

#[track_caller]
pub fn assert_outcome(files: &[(&str, &str)], options: &[(&str, &str)], wanted: &str) {
    let got = outcome(files, options);
    let holds = wanted
        .strip_prefix("refused: ")
        .map_or(got == wanted, |part| got.starts_with("refused") && got.contains(part));
    assert!(holds, "{files:?}\n   got {got}\nwanted {wanted}");
}

/// Writes a header and then `rows` lines, with a `/` before each.
pub fn lines(header: &str, rows: usize, line: impl Fn(usize) -> String) -> String {
    (0..rows).fold(header.to_string(), |text, row| format!("{text}/{}", line(row)))
}

/// A case has a score, the class that a threshold of 0.5 predicts from it, and the confidence in that class.
pub struct Case {
    pub label: u8,
    pub score: f64,
    pub predicted: u8,
    pub confidence: f64,
}

/// These many cases are enough for their values to be evidence.
pub const CASES: usize = 24;

/// The cases are in no regular order. Their scores have an AUC of 0.75, and so have their predicted classes.
pub fn case(row: usize) -> Case {
    let kinds = [(1, 0.9, 0.9), (0, 0.7, 0.7), (1, 0.6, 0.6), (0, 0.2, 0.8)];
    let (label, score, confidence) = kinds[usize::from(b"012300213312102233010231"[row % CASES] - b'0')];
    Case { label, score, predicted: u8::from(score > 0.5), confidence }
}

pub fn chart(id: &str) -> Chart {
    Chart::named(id).unwrap()
}

/// Returns the starting settings, with every model following the goal.
pub fn following_goal(evaluation: &Evaluation) -> Settings {
    let mut settings = Settings::starting(evaluation);
    settings.models.iter_mut().for_each(|model| model.follow(Origin::Goal));
    linked_thresholds(evaluation, &settings)
}
