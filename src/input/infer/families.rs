//! This module merges score columns that are named after the classes into one model.

use std::rc::Rc;

use super::class_names::name_splits;
use super::classes::Classes;
use super::output::{Kind, Output};
use super::per_class::{ClassOutput, PerClass};
use crate::input::cell::label_key;
use crate::input::error::Warning;
use crate::input::names::{Name, is_noun};
use crate::stats::sample::ClassIndex;
use crate::text::decimal;
use crate::text::words::{quoted, quoted_list};

fn sum_to_one(members: &[&Output]) -> bool {
    let rows = members[0].scores.len();
    let sampled = (0..rows).step_by(rows / 2000 + 1);
    let sums = sampled.clone().map(|row| members.iter().map(|it| it.scores[row]).sum::<f64>());
    let sums: Vec<f64> = sums.filter(|sum| !sum.is_nan()).collect();
    // Many models' probabilities can add up to about 100, but no percentage of theirs is above 1.
    let are_percent = sampled.clone().any(|row| members.iter().any(|it| it.scores[row] > 1.0));
    // Rounding to two decimals loses a little in each column.
    let (whole, slack) = (if are_percent { 100.0 } else { 1.0 }, (0.011 * members.len() as f64).min(0.25));
    !sums.is_empty() && sums.iter().all(|sum| (sum / whole - 1.0).abs() <= slack)
}

/// Returns a difference without rounding noise, so that 1 - 0.64 equals the 0.36 that a user would type.
pub fn difference(a: f64, b: f64) -> f64 {
    let rounded = |value: f64| (value * 1e12).round() / 1e12;
    if a.abs().max(b.abs()) < 1e3 && rounded(a) == a && rounded(b) == b { rounded(a - b) } else { a - b }
}

struct Family {
    /// Each member is an index into the outputs, with its class if that class has rows.
    members: Vec<(usize, Option<ClassIndex>)>,
    are_probabilities: bool,
    by_position: bool,
    stem: String,
}

impl Family {
    /// Returns `None` unless there are at least three columns and every class with rows has exactly one.
    fn per_class(&self, outputs: &[Output], classes: &Classes) -> Option<PerClass> {
        let has_one_column =
            |class: usize| self.members.iter().filter(|it| it.1 == Some(class as ClassIndex)).count() == 1;
        if self.members.len() < 3 || !(0..classes.all.len()).all(has_one_column) {
            return None;
        }
        let name = |&(at, class): &(usize, Option<ClassIndex>)| match class {
            Some(class) => classes.all[usize::from(class)].name.clone(),
            None => ending(&outputs[at].name, &self.stem).unwrap_or_default(),
        };
        let stem = self.stem.trim_matches(|c: char| !c.is_alphanumeric());
        Some(PerClass {
            lower: false,
            name: if stem.len() < 2 { "scores" } else { stem }.into(),
            names: self.members.iter().map(name).collect(),
            labels: self.members.iter().map(|member| member.1).collect(),
            output: ClassOutput::Scores(
                self.members.iter().map(|&(at, _)| Rc::clone(&outputs[at].scores)).collect(),
            ),
        })
    }
}

fn ending(name: &str, stem: &str) -> Option<String> {
    name_splits(name).into_iter().find(|(it, _)| it == stem).map(|(_, ending)| ending.into())
}

fn family_of(stem: &str, outputs: &[Output], classes: &Classes) -> Option<Family> {
    let relatives: Vec<(usize, String)> =
        outputs.iter().enumerate().filter_map(|(at, it)| Some((at, ending(&it.name, stem)?))).collect();
    let by_name = |ending: &str| {
        let spelled = || {
            classes.all.iter().position(|class| Name::of(&class.name).as_str() == Name::of(ending).as_str())
        };
        classes
            .index_of(ending)
            .or_else(|| spelled().filter(|_| decimal::parse(ending).is_none()).map(|at| at as ClassIndex))
    };
    let is_own_name = |ending: &str| classes.all.iter().any(|class| class.key == label_key(ending));
    let numbered: Vec<&(usize, String)> =
        relatives.iter().filter(|(_, ending)| ending.parse::<ClassIndex>().is_ok()).collect();
    let counts_from =
        |first: usize| numbered.iter().zip(first..).all(|((_, ending), at)| *ending == at.to_string());
    // Rival models are numbered from 1 as well, so only their sum shows that such columns are for the classes.
    let are_shares = || sum_to_one(&Vec::from_iter(numbered.iter().map(|(at, _)| &outputs[*at])));
    // A column such as `Class_10` may spell out its class, and that goes before its place.
    let spelled = || {
        let class =
            |it: &str| classes.all.iter().position(|class| is_noun(&class.key) && class.key == label_key(it));
        numbered.iter().map(move |(at, _)| name_splits(&outputs[*at].name).iter().find_map(|it| class(it.1)))
    };
    let by_position = numbered.len() == classes.all.len()
        && !numbered.iter().all(|(_, ending)| is_own_name(ending))
        && (counts_from(0) && spelled().enumerate().all(|(at, class)| class.is_none_or(|it| it == at))
            || counts_from(1) && spelled().all(|class| class.is_none()) && are_shares());
    let named: Vec<(usize, Option<ClassIndex>)> = match by_position {
        true => {
            numbered.iter().enumerate().map(|(class, (at, _))| (*at, Some(class as ClassIndex))).collect()
        }
        false => {
            relatives.iter().map(|(at, ending)| (*at, by_name(ending))).filter(|it| it.1.is_some()).collect()
        }
    };
    let sums = |members: &[(usize, Option<ClassIndex>)]| {
        members.len() > 1 && sum_to_one(&members.iter().map(|&(at, _)| &outputs[at]).collect::<Vec<_>>())
    };
    let all: Vec<(usize, Option<ClassIndex>)> =
        relatives.iter().map(|(at, ending)| (*at, by_name(ending))).collect();
    if named.iter().filter(|(_, class)| *class == Some(classes.positive)).count() != 1 {
        return None;
    }
    // A rare extra class hardly changes the sum, so the largest set of columns is tried first.
    let is_share =
        |at: usize| outputs[at].scores.iter().take(2000).all(|it| (0.0..=1.0).contains(it) || it.is_nan());
    let shares = all.iter().copied().filter(|&(at, class)| class.is_some() || is_share(at)).collect();
    if let Some(members) = [all, shares].into_iter().find(|members| !by_position && sums(members)) {
        return Some(Family { members, are_probabilities: true, by_position, stem: stem.into() });
    }
    let are_probabilities = sums(&named);
    // A pair like model_0 and model_1 is two models, but logit_0 and logit_1 (or risk_low, risk_high) is one.
    let is_vector = stem.ends_with('[') || stem.to_lowercase().contains("logit");
    let are_words =
        !by_position && relatives.iter().any(|(_, it)| decimal::parse(it).is_none() && by_name(it).is_some());
    let are_many = !by_position && classes.all.len() > 2 && numbered.len() <= 2 * classes.all.len();
    let is_family =
        are_probabilities || named.len() == classes.all.len().max(2) && (is_vector || are_words || are_many);
    is_family.then_some(Family { members: named, are_probabilities, by_position, stem: stem.into() })
}

pub fn merge_class_columns(
    outputs: &mut Vec<Output>,
    classes: &Classes,
    asked: &[usize],
    warnings: &mut Vec<Warning>,
) {
    let mut stems: Vec<String> =
        outputs.iter().flat_map(|it| name_splits(&it.name)).map(|(stem, _)| stem).collect();
    stems.sort_unstable();
    let mut shared: Vec<&String> =
        stems.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| &pair[0]).collect();
    shared.dedup();
    let mut families: Vec<Family> = Vec::new();
    for family in shared.into_iter().rev().filter_map(|stem| family_of(stem, outputs, classes)) {
        let is_taken =
            |at: usize| families.iter().any(|other| other.members.iter().any(|member| member.0 == at));
        if !family.members.iter().any(|member| is_taken(member.0)) {
            families.push(family);
        }
    }
    let has_probabilities = families.iter().any(|family| family.are_probabilities);
    let (mut dropped, mut merged) = (Vec::new(), Vec::new());
    for family in &families {
        let names: Vec<&str> = family.members.iter().map(|&(at, _)| outputs[at].name.as_str()).collect();
        // Spark writes the same model twice, as margins and as probabilities.
        let is_copy = has_probabilities && names[0].starts_with("rawPrediction");
        let (kept, others): (Vec<_>, Vec<_>) =
            family.members.iter().partition(|(_, class)| *class == Some(classes.positive) && !is_copy);
        dropped.extend(others.iter().map(|&(at, _): &(usize, Option<ClassIndex>)| outputs[at].column));
        let Some(&(kept, _)) = kept.first() else { continue };
        let is_share =
            |at: usize| outputs[at].scores.iter().all(|it| (0.0..=1.0).contains(it) || it.is_nan());
        // Two logits say nothing alone, since adding one number to both changes no probability.
        let other_logit = others.first().map(|it| it.0).filter(|&other| {
            let mut sums = outputs[kept].scores.iter().zip(outputs[other].scores.iter()).map(|(a, b)| a + b);
            // Votes and margins have one sum in every row, so either column ranks the rows as their difference does.
            let first = sums.find(|sum| !sum.is_nan()).unwrap_or(0.0);
            let sum_varies = sums.any(|sum| (sum - first).abs() > 1e-6);
            others.len() == 1
                && !family.are_probabilities
                && sum_varies
                && !(is_share(kept) && is_share(other))
        });
        merged.push((kept, other_logit, &family.stem, family.per_class(outputs, classes)));
        let (kept, positive) =
            (quoted(&outputs[kept].name), quoted(&classes.all[usize::from(classes.positive)].name));
        let has_nouns = classes.all.iter().any(|class| is_noun(&class.key));
        let counts_from_one = ending(names[0], &family.stem).is_some_and(|first| first == "1");
        if family.by_position && (has_nouns || counts_from_one) {
            let order = if has_nouns { "alphabetical order" } else { "order" };
            let message =
                format!("{kept} was taken as the score for {positive}, by the {order} of the classes.");
            warnings.push(Warning::new("class_order_guessed", message));
        }
        if let Some(other) = other_logit.map(|at| quoted(&outputs[at].name)) {
            let message = format!(
                "{kept} and {other} were read as two logits, so the score is the first minus the second."
            );
            warnings.push(Warning::new("logits_subtracted", message));
        } else if !family.are_probabilities {
            let effect = match names.len() {
                2 => format!("{kept} is used unchanged."),
                _ => "Each is used unchanged. A softmax would give different AUCs.".into(),
            };
            let names = quoted_list(&names);
            let message = format!(
                "{names} were read as one model's scores for each class, but do not sum to 1. {effect}"
            );
            warnings.push(Warning::new("class_scores_unnormalised", message));
        }
    }
    for (at, other_logit, stem, per_class) in merged {
        if let Some(other) = other_logit {
            let both = outputs[at].scores.iter().zip(outputs[other].scores.iter());
            outputs[at].scores = Rc::new(both.map(|(&own, &other)| difference(own, other)).collect());
        }
        (outputs[at].kind, outputs[at].lower) = (Kind::NamedOutput, false);
        outputs[at].key = if stem.contains('*') { stem.clone() } else { format!("{stem}*") };
        outputs[at].per_class = per_class;
    }
    outputs.retain(|output| !dropped.contains(&output.column) || asked.contains(&output.column));
}
