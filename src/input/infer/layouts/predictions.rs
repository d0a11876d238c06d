//! This module recognises predicted classes, which may look like scores or like labels.

use std::collections::HashSet;

use crate::input::infer::prelude::*;

pub fn recognise(file: Evidence) -> Proposal {
    // Where the label says whether an answer was right, the answers and their truths belong to another task.
    if file.label().is_some_and(|label| label.name.is_correctness()) {
        let of_task = file.free().filter(|column| {
            column.could_be_classes && (column.name.is_prediction() || column.name.is_like_label())
        });
        return Proposal::giving(of_task, Role::Unused, Reason::OtherLabel);
    }
    // A table may have thousands of flags, so these are not searched again for each of them.
    let names = HashSet::from_iter(file.table.names().map(str::to_lowercase));
    let (scores, mut proposal) = (Vec::from_iter(file.likely_scores()), Proposal::default());
    for column in file.unassigned().filter(|column| column.could_be_classes) {
        if !is_class_column(file, &names, column)
            && let Some(reason) = reason(file, &scores, column)
        {
            proposal.give(column, Role::Prediction, reason);
        }
    }
    proposal
}

fn reason(file: Evidence, scores: &[&Profile], column: &Profile) -> Option<Reason> {
    let (name, classes) = (&column.name, &file.classes.all);
    let is_class = |key: &str| file.classes.with_key(key).is_some();
    let has_own_words =
        column.keys.iter().all(|key| is_class(key) || is_class(key.trim_start_matches("label_")));
    let (_, is_mostly_known) = file.classes.count_known(&column.keys);
    // In mlr3, "response" is a prediction. In pROC it is the label, which already has its role.
    let is_named = name.is_prediction()
        || name.as_str() == "response" && column.distinct() > 1
        || name.is_label()
            && !name.says_truth()
            && file.label().is_some_and(|label| label.name.says_truth())
            && has_own_words;
    if is_named && is_mostly_known || name.is_prediction() && (column.distinct() <= 2 || !column.is_numeric) {
        return Some(Reason::NamedPrediction);
    }
    let is_own_copy = || file.table.rows >= ENOUGH_ROWS && file.is_copy_of_label(column);
    let has_role = name.is_covariate() || name.is_correctness();
    if column.distinct() < 2 || has_role || !is_mostly_known || is_own_copy() {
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
    (has_own_words && (is_likely && !name.is_like_label() || is_alone) || is_counted)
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
