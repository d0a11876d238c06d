//! The question bank has seeded variants of each kind of question. www/io/writers/quiz writes it as a file.

mod kinds;
pub mod question;
mod sample;

use std::collections::HashSet;

use serde::Serialize;

use crate::input::error::InputError;
use crate::stats::random::{Random, stream};
use question::QuizQuestion;

pub const MOST_VARIANTS: u32 = 100;
/// Each kind has this many of a seed's random streams.
const STREAMS: u32 = 1 << 20;

pub struct Kind {
    id: &'static str,
    title: &'static str,
    /// The function returns `None` if its numbers would not tell a right answer from a common mistake.
    draw: fn(&mut Random) -> Option<QuizQuestion>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct QuizGroup {
    pub id: &'static str,
    pub title: &'static str,
    pub variants: Vec<QuizQuestion>,
}

/// No two variants have the same text, and a larger bank begins with those of a smaller one.
pub fn bank(variants: u32, seed: u32) -> Result<Vec<QuizGroup>, InputError> {
    if !(1..=MOST_VARIANTS).contains(&variants) {
        return Err(InputError::new(format!("A bank has 1 to {MOST_VARIANTS} variants of each question.")));
    }
    let group = |(kind, at): (&Kind, u32)| {
        let mut seen = HashSet::new();
        let drawn = (0..STREAMS).filter_map(|index| (kind.draw)(&mut stream(seed, at * STREAMS + index)));
        let distinct = drawn.filter(|question| seen.insert(question.text.clone()));
        QuizGroup { id: kind.id, title: kind.title, variants: distinct.take(variants as usize).collect() }
    };
    Ok(kinds::KINDS.iter().zip(0..).map(group).collect())
}
