//! This module recognises predicted classes, which may look like scores or like labels.

use std::collections::HashSet;

use crate::input::choices::Role;
use crate::input::infer::proposal::{Evidence, Proposal};
use crate::input::names::is_noun;
use crate::input::profile::{ENOUGH_ROWS, Profile};
use crate::input::reason::Reason;

pub fn recognise(file: Evidence) -> Proposal {
    // Where the label says whether an answer was right, the answers and their truths belong to another task.
    if file.label().is_some_and(|label| label.name.is_correctness()) {
        let of_task = file.free().filter(|column| {
            column.could_be_classes() && (column.name.is_prediction() || column.name.is_like_label())
        });
        return Proposal::of_roles(of_task.map(|column| (column.at, Role::Unused, Reason::OtherLabel)));
    }
    // A table may have thousands of flags, so these are not searched again for each of them.
    let names = HashSet::from_iter(file.profiles.iter().map(|column| column.column.name.to_lowercase()));
    let scores = Vec::from_iter(file.likely_scores());
    let columns = file
        .unassigned()
        .filter(|column| column.could_be_classes() && !is_class_column(file, &names, column));
    Proposal::of_roles(
        columns.filter_map(|column| Some((column.at, Role::Prediction, reason(file, &scores, column)?))),
    )
}

fn reason(file: Evidence, scores: &[&Profile], column: &Profile) -> Option<Reason> {
    let (name, classes) = (&column.name, &file.classes.all);
    let is_class = |key: &&String| {
        [key.as_str(), key.trim_start_matches("label_")]
            .iter()
            .any(|key| file.classes.with_key(key).is_some())
    };
    let known = column.keys.iter().filter(is_class).count();
    let meant = column.keys.iter().filter(|key| file.classes.index_of(key).is_some()).count();
    let is_mostly_known = meant == column.keys.len() || classes.len() > 2 && 2 * meant > column.keys.len();
    // In mlr3, "response" is a prediction. In pROC it is the label, which already has its role.
    let is_named = name.is_prediction()
        || name.as_str() == "response" && column.distinct() > 1
        || name.is_label()
            && !name.says_truth()
            && file.label().is_some_and(|label| label.name.says_truth())
            && known == column.keys.len();
    if is_named && is_mostly_known || name.is_prediction() && (column.distinct() <= 2 || !column.is_numeric) {
        return Some(Reason::NamedPrediction);
    }
    let is_own_copy =
        || file.table.rows >= ENOUGH_ROWS && file.label().is_some_and(|label| column.is_copy_of(label));
    if column.distinct() < 2
        || name.is_covariate()
        || name.is_correctness()
        || !is_mostly_known
        || is_own_copy()
    {
        return None;
    }
    if column.is_reproduced_by_any(scores.iter().copied()) {
        return Some(Reason::Reproduced);
    }
    // Any answer may be 0 or 1, or yes or no. Only a prediction repeats a label's own words, or many of its codes.
    let are_distinctive = classes.len() > 2 || classes.iter().any(|class| is_noun(&class.key));
    let is_likely = are_distinctive && (!column.is_numeric || column.distinct() > 2 && !name.is_score());
    let is_alone = file.numeric().next().is_none();
    // A two-by-two table of counts may have a positive test beside a disease that is present.
    let is_counted = file.numeric().all(|other| other.name.is_count() || other.name.is_frequency())
        && !is_alone
        && !file.has(Role::Id);
    (known == column.keys.len() && (is_likely && !name.is_like_label() || is_alone) || is_counted)
        .then_some(Reason::HoldsClasses)
}

/// A tree's probabilities can all be 0 or 1, so a full set such as `pred_0` and `pred_1` is scores.
fn is_class_column(file: Evidence, names: &HashSet<String>, column: &Profile) -> bool {
    let (name, classes) = (column.column.name.to_lowercase(), &file.classes.all);
    let has_all = |stem: &str| classes.iter().all(|class| names.contains(&format!("{stem}{}", class.key)));
    classes.len() > 1
        && column.keys.iter().all(|key| key == "0" || key == "1")
        && classes.iter().any(|class| name.strip_suffix(&class.key).is_some_and(has_all))
}
