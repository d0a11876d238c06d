//! This module finds the order of words such as low, medium and high, which makes them scores.

use super::prelude::*;
use crate::input::lookup::chosen_order;
use crate::input::profile::MOST_LEVELS;

/// Each scale rises from left to right, and a slash joins synonyms.
const SCALES: [&str; 5] = [
    "no/none minimal very_low low low_intermediate/low_medium medium/mid/moderate/intermediate/average \
     high_intermediate/medium_high high very_high critical/extreme",
    "none/absent/normal trace/minimal mild/slight moderate severe/marked very_severe critical",
    "very_unlikely unlikely possible/uncertain/equivocal probable/likely very_likely definite/certain",
    "negative/normal/benign probably_normal/probably_benign borderline/equivocal/indeterminate/questionable \
     probably_abnormal/suspicious positive/abnormal/malignant",
    "never rarely sometimes often always",
];

/// Returns the words from lowest to highest, if the file gives their order or they are on a usual scale.
pub fn usual_order(column: &Profile) -> Option<Vec<String>> {
    let words = Some(&column.keys).filter(|keys| !keys.is_empty())?;
    let by = |rank: &dyn Fn(&str) -> Option<usize>| {
        let mut ranked = words.iter().map(|word| Some((rank(word)?, word))).collect::<Option<Vec<_>>>()?;
        ranked.sort_unstable();
        let are_apart = ranked.windows(2).all(|pair| pair[0].0 < pair[1].0);
        are_apart.then(|| Vec::from_iter(ranked.into_iter().map(|(_, word)| word.clone())))
    };
    let of_pair = || by(&|word| Some(usize::from(word == words[column.positive_key()?])));
    let stated = by(&|word| column.column.levels.iter().position(|level| label_key(level) == word));
    stated.or_else(|| SCALES.iter().find_map(|scale| by(&|word| place_on(scale, word)))).or_else(of_pair)
}

fn place_on(scale: &str, word: &str) -> Option<usize> {
    let name = Name::of(word);
    let word = name.as_str().trim_end_matches("_risk");
    scale.split(' ').position(|step| step.split('/').any(|level| level == word))
}

/// Words such as `grade 2` or `2 - mild` have their order in them. IDs do too, so they are not scores unless asked for.
fn numbered_order(words: &[String]) -> Option<Vec<String>> {
    let number =
        |word: &String| word.split(|letter| !is_digit(letter)).find_map(|part| part.parse::<u32>().ok());
    let mut ranked =
        words.iter().map(|word| Some((number(word)?, word.clone()))).collect::<Option<Vec<_>>>()?;
    ranked.sort_unstable();
    Some(ranked.into_iter().map(|(_, word)| word).collect())
}

/// Tells a level among numbers, such as `4a`, `500-1000` or `trace`, from a fault such as `timeout` or a typing error.
fn has_worded_level(cells: &Keyed) -> bool {
    let is_level = |word: &String| {
        word.contains(is_digit)
            || polarity(word).is_some()
            || SCALES.iter().any(|scale| place_on(scale, word).is_some())
    };
    let is_worded = |at: &usize| !is_number(&cells.keys[*at]) && is_level(&cells.keys[*at]);
    (0..cells.keys.len()).filter(is_worded).any(|at| cells.sizes()[at] > 1)
}

/// Returns a column's words in their order, and whether that order is known. A column of numbers has none.
pub fn words_of(column: &Profile, choices: &Choices) -> Option<(Vec<String>, bool)> {
    column.column.few_texts()?;
    let words = Vec::from_iter(column.cells.keys.iter().filter(|word| !choices.is_missing(word)).cloned());
    if let Some(order) = chosen_order(column.table, column.at, choices) {
        let order = Vec::from_iter(order.iter().map(|word| label_key(word)));
        let rest = Vec::from_iter(words.into_iter().filter(|word| !order.contains(word)));
        return Some(([order, rest.clone()].concat(), rest.is_empty()));
    }
    if words.is_empty() || words.len() > MOST_LEVELS {
        return None;
    }
    if column.is_numeric || 2 * words.iter().filter(|word| is_number(word)).count() >= words.len() {
        let has_levels = !choices.skip_bad_rows
            && words.iter().any(|word| !is_number(word))
            && has_worded_level(&column.cells);
        return has_levels.then(|| (numbered_order(&words).unwrap_or(words), false));
    }
    Some(usual_order(column).or_else(|| numbered_order(&words)).map_or((words, false), |order| (order, true)))
}
