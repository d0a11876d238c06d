//! This module finds the class or the label that a score column is named after.

use super::cell::is_digit;
use super::names::Name;

/// Lists each split of a name into stem and class: `prob_yes`, `p1`, `p[1]`, `yes_prob`, `p1_rf`, `yes`.
pub fn name_splits(name: &str) -> Vec<(String, &str)> {
    let name = name.trim_end_matches([']', ')']);
    let mut name_splits = vec![(String::new(), name)];
    for (at, letter) in name.char_indices().skip(1) {
        let before = name[..at].chars().next_back().unwrap_or(' ');
        // A capital after a capital starts no word, so PSA is not the probability of SA.
        let starts_word = !before.is_alphanumeric()
            || before.is_alphabetic() && letter.is_numeric()
            || before.is_lowercase() && letter.is_uppercase();
        let is_decimal = before == '.' && name[..at - 1].ends_with(is_digit);
        if starts_word && before != '-' && !is_decimal && (letter.is_alphanumeric() || letter == '-') {
            name_splits.push((name[..at].into(), &name[at..]));
            if let Some(end) = name[at..].find(['_', ' ', ')']).map(|length| at + length) {
                name_splits.push((format!("{}*{}", &name[..at], &name[end..]), &name[at..end]));
            }
        }
        if letter == '_' || letter == ' ' {
            name_splits.push((format!("*{}", &name[at..]), &name[..at]));
        }
    }
    name_splits
}

/// Returns what follows or precedes a word such as `prob` in a name, as `crack` does in `prob_crack`.
pub fn subjects(name: &str) -> impl Iterator<Item = &str> {
    let is_output = |stem: Name| stem.is_score() || stem.is_prediction() || stem.as_str() == "p";
    let splits = name_splits(name).into_iter();
    splits.filter_map(move |(stem, subject)| is_output(Name::of(&stem)).then_some(subject))
}

/// Returns the label that a score's name holds, and the rest of that name, which tells the model.
///
/// The longest match wins, so that `prob_severe_toxic` is not a score of `toxic`.
pub fn label_of_score<'a>(score: &Name, labels: impl Iterator<Item = &'a Name>) -> Option<(usize, String)> {
    let mut words = Vec::from_iter(score.words());
    let found = labels.enumerate().filter_map(|(label, name)| {
        let subject = name.label_subject();
        Some((subject.len(), label, words.windows(subject.len()).position(|part| part == subject)?))
    });
    let (length, label, at) = found.max_by_key(|&(length, ..)| length)?;
    words.drain(at..at + length);
    Some((label, words.join("_")))
}
