//! A sample is the invented data of a question. Its numbers and pictures come from the explorer's own code.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::question::{QuizBlock, row};
use crate::charts::Chart;
use crate::charts::kit::pen::Frame;
use crate::charts::kit::scene::Scene;
use crate::export::figures;
use crate::input::build::Dataset;
use crate::model::context::Context;
use crate::model::evaluation::Evaluation;
use crate::model::settings::Settings;
use crate::model::threshold::Threshold;
use crate::stats::confusion::Confusion;
use crate::stats::random::Random;
use crate::views::marking::{Key, key};

/// A case has its score, and whether it is positive.
pub type Case = (f64, bool);

pub struct Sample {
    evaluation: Evaluation,
    settings: Settings,
}

impl Sample {
    pub fn new(dataset: &Dataset, threshold: Option<f64>) -> Self {
        let evaluation = Evaluation::new(dataset);
        let mut settings = Settings::starting(&evaluation);
        for model in &mut settings.models {
            model.threshold = threshold.map_or(Threshold::None, |score| Threshold::Typed(score.to_string()));
        }
        (settings.manuscript.omits_strip, settings.manuscript.omits_captions) = (true, true);
        Self { evaluation, settings }
    }

    pub fn of_cases(cases: &[Case], threshold: f64) -> Self {
        Self::new(&Dataset::of_cases(cases), Some(threshold))
    }

    pub fn of_matrix(matrix: Confusion) -> Self {
        let cases =
            matrix.into_array().into_iter().zip([(1.0, true), (0.0, true), (1.0, false), (0.0, false)]);
        Self::of_cases(&Vec::from_iter(cases.flat_map(|(count, case)| vec![case; count as usize])), 0.5)
    }

    pub fn context(&self) -> Context<'_> {
        Context { evaluation: &self.evaluation, settings: &self.settings }
    }

    pub fn key(&self, name: &str) -> Option<Key> {
        key(self.context(), name)
    }

    pub fn picture(&self, chart: &str, [width, height]: [f64; 2], alt: String) -> Option<QuizBlock> {
        let moment = &Default::default();
        let scene =
            Scene { context: self.context(), layers: Default::default(), answers: &[], index: 0, moment };
        let frame = Frame { width, height, font: 13.0, ratio: 1.0, dark: false };
        Some(QuizBlock::Picture { svg: figures::svg(Chart::named(chart)?, scene, frame), alt })
    }
}

/// Draws cases in no order. Exactly one positive is tied with a negative, and the positives tend to score higher.
pub fn draw_cases(random: &mut Random, count: usize) -> Option<Vec<Case>> {
    let mut cases = crate::learn::practice::tied_cases(random, count);
    cases.shuffle(random);
    let positives = cases.iter().filter(|case| case.1).count();
    let auc = Sample::of_cases(&cases, 0.0).key("auc")?.value;
    (positives.min(count - positives) >= 4 && (0.6..0.9).contains(&auc)).then_some(cases)
}

pub fn cases_table(cases: &[Case]) -> QuizBlock {
    let line = |(&(score, is_positive), number): (&Case, usize)| {
        row(
            &number.to_string(),
            [format!("{score:.2}").as_str(), if is_positive { "positive" } else { "negative" }],
        )
    };
    let heading = row("Case", ["Score", "True class"]);
    QuizBlock::Table([heading].into_iter().chain(cases.iter().zip(1..).map(line)).collect())
}

/// Draws the counts of a classifier that is useful, and whose two errors differ.
pub fn draw_matrix(random: &mut Random) -> Option<Confusion> {
    let [tp, fn_, fp, tn] =
        [20..90, 4..40, 4..60, 90..300].map(|range| f64::from(random.random_range(range)));
    (tp > fn_ && (fn_ - fp).abs() > 4.0).then_some(Confusion::new(tp, fn_, fp, tn))
}

pub fn matrix_table(c: Confusion) -> QuizBlock {
    QuizBlock::Table(vec![
        row("True class", ["Predicted positive", "Predicted negative"]),
        row("Positive", [c.tp, c.fn_]),
        row("Negative", [c.fp, c.tn]),
    ])
}

/// Returns the moves of the ROC curve in words, such as "up, diagonal, right".
pub fn moves(cases: &[Case]) -> String {
    let word = |(_, positives, negatives): (f64, usize, usize)| match (positives, negatives) {
        (_, 0) => "up",
        (0, _) => "right",
        _ => "diagonal",
    };
    Vec::from_iter(crate::learn::practice::moves_of(cases).into_iter().map(word)).join(", ")
}

/// Draws the whole ROC curve on the grid of pairs.
pub fn grid_picture(cases: &[Case], side: f64) -> Option<QuizBlock> {
    let alt = format!("A ROC curve on a grid. From the lower left corner, its moves are: {}.", moves(cases));
    Sample::of_cases(cases, -1.0).picture("pairs", [side, side], alt)
}
