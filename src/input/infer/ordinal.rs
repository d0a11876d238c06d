//! This module turns ordered words, such as low, medium and high, into the scores 1, 2 and 3.

use super::choices::{Choices, find_column, full_name};
use super::content::{Keyed, MOST_LEVELS};
use crate::input::cell::{is_number, label_key};
use crate::input::error::{InputError, Remedy, Warning};
use crate::input::names::{Name, polarity, positive_of};
use crate::input::table::Table;
use crate::text::words::{quoted, quoted_list};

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

/// Returns the words from lowest to highest, if they are on a usual scale, or numbered as in `grade 2`.
pub fn usual_order(words: &[String]) -> Option<Vec<String>> {
    let by = |rank: &dyn Fn(&str) -> Option<usize>| {
        let mut ranked = words.iter().map(|word| Some((rank(word)?, word))).collect::<Option<Vec<_>>>()?;
        ranked.sort_unstable();
        let are_apart = ranked.windows(2).all(|pair| pair[0].0 < pair[1].0);
        are_apart.then(|| Vec::from_iter(ranked.into_iter().map(|(_, word)| word.clone())))
    };
    let on_scale = |scale: &str, word: &str| {
        let name = Name::of(word);
        scale
            .split(' ')
            .position(|step| step.split('/').any(|it| it == name.as_str().trim_end_matches("_risk")))
    };
    let of_two = || {
        if let [a, b] = words {
            by(&|word| Some(usize::from(word == words[positive_of([a, b])?])))
        } else {
            None
        }
    };
    SCALES.iter().find_map(|scale| by(&|word| on_scale(scale, word))).or_else(of_two)
}

/// Words such as `grade 2` or `2 - mild` have their order in them. Ids do too, so they are no scores unless asked for.
fn numbered_order(words: &[String]) -> Option<Vec<String>> {
    let number =
        |word: &String| word.split(|c: char| !c.is_ascii_digit()).find_map(|it| it.parse::<u32>().ok());
    let mut ranked =
        words.iter().map(|word| Some((number(word)?, word.clone()))).collect::<Option<Vec<_>>>()?;
    ranked.sort_unstable();
    Some(ranked.into_iter().map(|(_, word)| word).collect())
}

/// Tells a level among numbers, such as `4a`, `500-1000` or `trace`, from a fault such as `timeout` or a typing error.
fn has_worded_level(cells: &Keyed) -> bool {
    let is_level = |word: &String| {
        word.contains(|c: char| c.is_ascii_digit())
            || polarity(word).is_some()
            || usual_order(std::slice::from_ref(word)).is_some()
    };
    let is_worded = |at: &usize| !is_number(&cells.keys[*at]) && is_level(&cells.keys[*at]);
    (0..cells.keys.len()).filter(is_worded).any(|at| cells.sizes()[at] > 1)
}

/// Returns a column's words in their order, and whether that order is known. A column of numbers has none.
pub fn words_of(table: &Table, at: usize, choices: &Choices) -> Option<(Vec<String>, bool)> {
    let column = &table.columns[at];
    let words = column.few_texts().map(|_| Keyed::of(column).keys)?;
    let chosen = choices.orders.iter().rfind(|(name, _)| find_column(table, name) == Some(at));
    if let Some((_, order)) = chosen {
        let mut order = Vec::from_iter(order.iter().map(|word| label_key(word)));
        let rest = Vec::from_iter(words.into_iter().filter(|word| !order.contains(word)));
        order.extend_from_slice(&rest);
        return Some((order, rest.is_empty()));
    }
    if !column.levels.is_empty() {
        return Some((column.levels.iter().map(|level| label_key(level)).collect(), true));
    }
    if words.is_empty() || words.len() > MOST_LEVELS {
        return None;
    }
    if 2 * words.iter().filter(|it| is_number(it)).count() >= words.len() {
        let has_levels = !choices.skip_bad_rows && has_worded_level(&Keyed::of(column));
        return has_levels.then(|| (numbered_order(&words).unwrap_or(words), false));
    }
    Some(usual_order(&words).or_else(|| numbered_order(&words)).map_or((words, false), |order| (order, true)))
}

/// Returns the scores of a column of words, with the warning that gives their order.
pub fn read(table: &Table, at: usize, choices: &Choices) -> Result<Option<(Vec<f64>, Warning)>, InputError> {
    let Some((words, is_known)) = words_of(table, at, choices) else { return Ok(None) };
    let column = &table.columns[at];
    if !is_known {
        let error = InputError::new(format!("The order of the words {} is not known.", quoted_list(&words)));
        let remedy = Remedy::Order { column: full_name(table, at), words };
        return Err(error
            .advice("Put them in order, lowest first.")
            .remedy(remedy)
            .in_column(&column.name)
            .within(&table.name));
    }
    let cells = Keyed::of(column);
    let ranks = Vec::from_iter(
        cells.keys.iter().map(|key| 1.0 + words.iter().take_while(|&it| it != key).count() as f64),
    );
    let steps = Vec::from_iter(words.iter().zip(1..).map(|(word, rank)| format!("{word} = {rank}")));
    let message = format!("The words of {} were read as scores: {}.", quoted(&column.name), steps.join(", "));
    let scores = (0..table.rows).map(|row| cells.at(row).map_or(f64::NAN, |key| ranks[key])).collect();
    Ok(Some((scores, Warning::new("words_ordered", message))))
}
