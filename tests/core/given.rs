//! What tests start from: random rows, and analyses of small files.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
#[cfg(not(target_arch = "wasm32"))]
pub use std::prelude::v1::test as check;
#[cfg(target_arch = "wasm32")]
pub use wasm_bindgen_test::wasm_bindgen_test as check;

use crate::input::error::InputError;
use crate::input::infer::choices::{Choices, ChosenRole, Role};
use crate::input::infer::{self, Dataset, gather::gather};
use crate::input::parse::TextReader;
use crate::input::table::{Table, Usage};
use crate::report::analysis::Analysis;
use crate::report::dossier::Dossier;
use crate::report::json::{Asked, Report};
use crate::report::options::Options;
use crate::report::study::Study;
use crate::stats::random::Random;
use crate::stats::sample::Sample;
use crate::stats::sweep::Sweep;
use crate::stats::tails::normal_quantile;

/// A property test with a fixed seed.
pub fn for_all<S: Strategy>(cases: u32, strategy: S, holds: impl Fn(S::Value)) {
    let seeded = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let outcome = TestRunner::new_with_rng(
        Config { max_shrink_iters: 0, ..Config::with_cases(cases) },
        seeded,
    )
    .run(&strategy, |value| {
        let shown = format!("{value:?}");
        let held = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| holds(value)));
        prop_assert!(held.is_ok(), "{}", shown);
        Ok(())
    });
    assert!(outcome.is_ok(), "{outcome:?}");
}

#[track_caller]
pub fn assert_close(got: f64, wanted: f64) {
    assert!((got - wanted).abs() <= 1e-11 * wanted.abs().max(1.0), "{got} is not {wanted}");
}

#[derive(Clone, Debug)]
pub struct Rows {
    pub classes: Vec<u8>,
    pub scores: Vec<f64>,
    pub weights: Option<Vec<f64>>,
    pub lower: bool,
}

impl Rows {
    pub fn plain(classes: Vec<u8>, scores: Vec<f64>) -> Self {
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

    /// Each row as many times as its count says.
    pub fn expanded(&self) -> Self {
        let times = |row: usize| self.weights.as_ref().map_or(1, |counts| counts[row] as usize);
        let rows = || (0..self.scores.len()).flat_map(|row| std::iter::repeat_n(row, times(row)));
        let plain = Self::plain(
            rows().map(|row| self.classes[row]).collect(),
            rows().map(|row| self.scores[row]).collect(),
        );
        Self { lower: self.lower, ..plain }
    }

    pub fn analysis(&self) -> Analysis {
        let weight = |row: usize| self.weights.as_ref().map_or(1.0, |weights| weights[row]);
        let lines = (0..self.scores.len())
            .map(|row| format!("{},{:?},{}\n", self.classes[row], self.scores[row], weight(row)));
        let choices = Choices {
            lower: Vec::from_iter(self.lower.then(|| "score".into())),
            only: vec!["score".into()],
            ..Choices::default()
        };
        Analysis::new(
            &read(&[("rows.csv", &format!("label,score,count\n{}", lines.collect::<String>()))], &choices)
                .unwrap(),
        )
    }
}

/// Many ties, both zeros, neighbours, infinities and the ends of the range.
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

/// With whole counts or with none.
pub fn any_rows() -> impl Strategy<Value = Rows> {
    let rows = prop::collection::vec((0..2u8, awkward_score(), 0..4u8), 1..40);
    (rows, any::<bool>(), any::<bool>()).prop_map(|(rows, has_counts, lower)| Rows {
        classes: rows.iter().map(|row| row.0).collect(),
        scores: rows.iter().map(|row| row.1).collect(),
        weights: has_counts.then(|| rows.iter().map(|row| row.2.into()).collect()),
        lower,
    })
}

pub fn table(name: &str, bytes: &[u8]) -> Result<Table, InputError> {
    let mut reader = TextReader::new(name, Usage::default(), None);
    reader.push(bytes)?;
    reader.finish()
}

pub fn tables(files: &[(&str, &str)]) -> Result<Vec<Table>, InputError> {
    Ok(gather(files.iter().map(|(name, text)| table(name, text.as_bytes())).collect::<Result<_, _>>()?))
}

pub fn read(files: &[(&str, &str)], choices: &Choices) -> Result<Dataset, InputError> {
    infer::dataset(&tables(files)?, choices)
}

pub fn analyse(text: &str) -> Analysis {
    Analysis::new(&read(&[("scores.csv", text)], &Choices::default()).unwrap())
}

pub fn study_of(files: &[(&str, &str)]) -> Study {
    let tables = tables(files).unwrap();
    let reading = infer::dataset(&tables, &Choices::default()).unwrap();
    Study::new(tables.into(), reading)
}

pub fn study(text: &str) -> Study {
    study_of(&[("scores.csv", text)])
}

/// A label column, then a column of scores for each name.
pub fn csv(labels: &[impl std::fmt::Display], models: &[(&str, &[f64])]) -> String {
    let mut text = models.iter().fold("label".to_string(), |line, (name, _)| format!("{line},{name}"));
    for (row, label) in labels.iter().enumerate() {
        text += &models.iter().fold(format!("\n{label}"), |line, it| format!("{line},{:?}", it.1[row]));
    }
    text
}

/// The JSON report, with the command's options.
pub fn report(study: &Study, options: serde_json::Value) -> serde_json::Value {
    let options: Options = serde_json::from_value(options).unwrap();
    let view = options.view(&study.analysis).unwrap();
    let mut dossier = Dossier::new(study, &view, Default::default());
    dossier.resample(&options);
    let asked = Asked { partial_auc: true, bootstrap: options.bootstrap.is_some(), validation: false };
    serde_json::to_value(Report::new(&dossier, asked)).unwrap()
}

/// Every number that is wanted is there, to a relative tolerance. Other fields may be there too.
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
            wanted.iter().for_each(|(key, it)| assert_like(&got[key], it, tolerance))
        }
        _ => assert_eq!(got, wanted),
    }
}

pub fn normal(random: &mut Random) -> f64 {
    rand::RngExt::sample(random, rand_distr::StandardNormal)
}

/// How far apart two normal classes of spread 1 lie, to give this AUC.
pub fn separation(auc: f64) -> f64 {
    std::f64::consts::SQRT_2 * normal_quantile(2.0 * auc - 1.0)
}

/// Two normal classes, the positive rows first.
pub fn binormal(random: &mut Random, [positives, negatives]: [usize; 2], auc: f64) -> Rows {
    let classes: Vec<u8> = (0..positives + negatives).map(|row| (row < positives).into()).collect();
    let gap = separation(auc);
    let scores = classes.iter().map(|&class| normal(random) + f64::from(class) * gap).collect();
    Rows::plain(classes, scores)
}

pub fn with_role(column: &str, role: Role) -> Choices {
    Choices { roles: vec![ChosenRole { column: column.into(), role }], ..Choices::default() }
}

pub const TWENTY: &str = include_str!("../../www/samples/twenty.csv");
pub const BIOPSIES: &str = include_str!("../../www/samples/biopsies.csv");

/// The cases of a file of reference values.
pub fn fixture<T: serde::de::DeserializeOwned>(json: &str) -> Vec<T> {
    let file: serde_json::Value = serde_json::from_str(json).unwrap();
    let cases: Vec<T> = serde_json::from_value(file["cases"].clone()).unwrap();
    assert!(!cases.is_empty());
    cases
}
