//! This module counts the cases to which two files give different labels.

use std::borrow::Cow;
use std::collections::HashMap;

use super::prelude::*;
use crate::input::build::cases::id_of;
use crate::input::names::meaning;
use crate::input::profile::{is_running, is_shuffled};

pub struct Conflicts {
    pub differing: usize,
    /// The cases are matched by IDs that are more than row numbers.
    pub has_ids: bool,
    /// The labels agree so much better than chance that the files must hold the same cases.
    pub are_few: bool,
}

impl Conflicts {
    /// Returns `None` if the files cannot hold the same cases. Of a long file, only a sample is compared.
    pub fn between(files: [Evidence; 2], labels: [&Profile; 2]) -> Option<Self> {
        let ([a, b], [key, other_key]) = (files.map(|file| file.table), files.map(|file| &file.known.key));
        let can_match = key.len() == other_key.len() && (!key.is_empty() || a.rows == b.rows);
        if !can_match || !labels[0].has_classes(&labels[1].keys) {
            return None;
        }
        let id = |side: usize, row: usize| match &files[side].known.key[..] {
            [] => Cow::from(row.to_string()),
            key => id_of(files[side].table, key, row),
        };
        let [own, theirs] =
            labels.map(|label| Vec::from_iter(label.cells.keys.iter().map(|key| meaning(key))));
        let known = sampled(a.rows).filter_map(|row| Some((id(0, row), labels[0].cells.at(row)?)));
        let known = HashMap::<_, _>::from_iter(known);
        let rows = (0..b.rows).step_by(if key.is_empty() { sampled(b.rows).nth(1).unwrap_or(1) } else { 1 });
        let pair = |row: usize| Some((own[*known.get(&id(1, row))?], theirs[labels[1].cells.at(row)?]));
        let pairs = Vec::from_iter(rows.filter_map(pair));
        // An ID that repeats may well have several labels.
        let has_repeats = pairs.len() > known.len();
        let differing = pairs.iter().filter(|(own, other)| own != other && !has_repeats).count();
        let share =
            |class: &&str| pairs.iter().filter(|pair| pair.0 == *class).count() as f64 / pairs.len() as f64;
        let by_chance =
            pairs.len() as f64 * (1.0 - own.iter().map(|class| share(class).powi(2)).sum::<f64>());
        let has_ids = files.iter().any(|file| file.with(Role::Id).any(|id| !is_running(id.column)));
        let are_few = 4.0 * differing as f64 <= by_chance
            && (has_ids || is_shuffled(&Vec::from_iter(pairs.iter().map(|pair| pair.0))));
        Some(Self { differing, has_ids, are_few })
    }
}

pub fn label_answers(labels: [&Profile; 2]) -> Question {
    which_column(&labels, Role::Label, |label| format!("{} in {}", label.column.name, label.table.name))
}

pub fn which_labels(labels: [&Profile; 2]) -> InputError {
    let message = format!("{} give the same cases different labels.", quoted_list(&full_names(&labels)));
    let advice = "Which holds the true class? The other is then a prediction.";
    InputError::ask(message, advice, label_answers(labels))
}
