//! A question is plain data, which the page previews and each format writes in its own way.

use rand::seq::SliceRandom;
use serde::Serialize;

use crate::stats::confusion::Cells;
use crate::stats::random::Random;

/// A share that was rounded to two places is within this tolerance.
const SHARE_TOLERANCE: f64 = 0.006;
pub const MOST_MISTAKES: usize = 6;

/// This sentence ends each question that asks for a share.
pub const AS_DECIMAL: &str = "Give a decimal with three places, such as 0.125.";

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct QuizQuestion {
    pub text: Vec<QuizBlock>,
    pub answer: QuizAnswer,
    /// Every student gets this worked solution after an attempt.
    pub solution: String,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum QuizBlock {
    Paragraph(String),
    /// The first row and the first column are headings.
    Table(Vec<Vec<String>>),
    /// The alternative text has all that is needed to answer without seeing the picture.
    Picture {
        svg: String,
        alt: String,
    },
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum QuizAnswer {
    Number(QuizNumber),
    Matrix(Cells<QuizNumber>),
    Choices(Vec<QuizChoice>),
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct QuizNumber {
    pub value: f64,
    pub tolerance: f64,
    /// Each mistake has the number that it gives, and its cause.
    pub mistakes: Vec<(f64, String)>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct QuizChoice {
    pub content: QuizBlock,
    pub is_right: bool,
    pub feedback: String,
}

impl QuizNumber {
    pub fn share(value: f64, mistakes: impl IntoIterator<Item = (f64, impl Into<String>)>) -> Self {
        Self::new(value, SHARE_TOLERANCE, mistakes)
    }

    pub fn count(value: f64, mistakes: impl IntoIterator<Item = (f64, impl Into<String>)>) -> Self {
        Self::new(value, 0.0, mistakes)
    }

    /// A mistake is kept only if no typed number could be taken both for it and for an earlier answer.
    fn new(value: f64, tolerance: f64, all: impl IntoIterator<Item = (f64, impl Into<String>)>) -> Self {
        let rounded = |number: f64| (number * 1e4).round() / 1e4;
        let (value, mut mistakes) = (rounded(value), Vec::new());
        for (wrong, cause) in all.into_iter().map(|(wrong, cause)| (rounded(wrong), cause)) {
            let mut earlier = mistakes.iter().map(|&(earlier, _)| earlier).chain([value]);
            if earlier.all(|earlier: f64| (earlier - wrong).abs() > 2.0 * tolerance + 1e-9) {
                mistakes.push((wrong, cause.into()));
            }
        }
        mistakes.truncate(MOST_MISTAKES);
        Self { value, tolerance, mistakes }
    }
}

impl QuizQuestion {
    /// Returns `None` unless at least `distinct` of the mistakes give numbers of their own.
    pub fn numerical(
        text: Vec<QuizBlock>,
        number: QuizNumber,
        distinct: usize,
        solution: String,
    ) -> Option<Self> {
        (number.mistakes.len() >= distinct).then_some(Self {
            text,
            answer: QuizAnswer::Number(number),
            solution,
        })
    }

    /// The first choice is the right one, and each has its feedback. Returns `None` if two look the same.
    pub fn multiple_choice(
        random: &mut Random,
        text: Vec<QuizBlock>,
        choices: Vec<(QuizBlock, &str)>,
        solution: String,
    ) -> Option<Self> {
        if (1..choices.len()).any(|at| choices[..at].iter().any(|earlier| earlier.0 == choices[at].0)) {
            return None;
        }
        let choice = |(at, (content, feedback)): (usize, (QuizBlock, &str))| QuizChoice {
            content,
            is_right: at == 0,
            feedback: feedback.into(),
        };
        let mut choices = Vec::from_iter(choices.into_iter().enumerate().map(choice));
        // Canvas keeps the order of the file unless the lecturer changes a setting.
        choices.shuffle(random);
        Some(Self { text, answer: QuizAnswer::Choices(choices), solution })
    }
}

pub fn paragraph(text: impl Into<String>) -> QuizBlock {
    QuizBlock::Paragraph(text.into())
}

pub fn row(heading: &str, cells: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    std::iter::once(heading.into()).chain(cells.into_iter().map(|cell| cell.to_string())).collect()
}
