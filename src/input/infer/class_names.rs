//! This module finds the class that a score column is named after.

use crate::input::cell::label_key;
use crate::input::column::Column;
use crate::input::names::Name;

/// Lists each split of a name into stem and class: `prob_yes`, `p1`, `p[1]`, `yes_prob`, `p1_rf`, `yes`.
pub fn name_splits(name: &str) -> Vec<(String, &str)> {
    let name = name.trim_end_matches([']', ')']);
    let mut name_splits = vec![(String::new(), name)];
    for (at, c) in name.char_indices().skip(1) {
        let before = name[..at].chars().next_back().unwrap_or(' ');
        let starts_word = !before.is_alphanumeric() || before.is_alphabetic() && !c.is_lowercase();
        if starts_word && before != '-' && (c.is_alphanumeric() || c == '-') {
            name_splits.push((name[..at].into(), &name[at..]));
            if let Some(end) = name[at..].find(['_', ' ']).map(|length| at + length) {
                name_splits.push((format!("{}*{}", &name[..at], &name[end..]), &name[at..end]));
            }
        }
        if c == '_' || c == ' ' {
            name_splits.push((format!("*{}", &name[at..]), &name[..at]));
        }
    }
    name_splits
}

/// Returns the key of the class that a column names, as `prob_fake` or `p0` does, if no other column has its stem.
///
/// A number is a class only after a word for a probability, because `score_0` may well be the first of some models.
pub fn named_class(name: &str, columns: &[Column], is_class: impl Fn(&str) -> bool) -> Option<String> {
    name_splits(name).into_iter().find_map(|(stem, ending)| {
        let (words, key) = (Name::of(&stem), label_key(ending));
        let is_probability = words.has_word("p pr prob probs proba probas probability logit logits");
        let is_output = is_probability || words.is_score() || words.is_prediction() || stem.is_empty();
        let is_sibling = |other: &Column| {
            other.name != name
                && !stem.is_empty()
                && name_splits(&other.name).iter().any(|it| it.0 == stem && is_class(&label_key(it.1)))
        };
        let is_named = is_class(&key) && if key.parse::<i32>().is_ok() { is_probability } else { is_output };
        (is_named && !columns.iter().any(is_sibling)).then_some(key)
    })
}

/// Returns what follows or precedes a word such as `prob` in a name, as `crack` does in `prob_crack`.
pub fn subjects(name: &str) -> impl Iterator<Item = &str> {
    let is_output = |stem: &Name| stem.is_score() || stem.is_prediction() || stem.as_str() == "p";
    name_splits(name)
        .into_iter()
        .filter(move |(stem, _)| is_output(&Name::of(stem)))
        .map(|(_, subject)| subject)
}
