//! Columns that are named or numbered after the classes are one model's scores for each class.

use std::collections::BTreeMap;

use crate::input::class_names::name_splits;
use crate::input::classes::Class;
use crate::input::infer::column_order::{self, Relative, sum_to_one};
use crate::input::infer::prelude::*;
use crate::input::reading::{ClassScores, Member};
use crate::text::decimal;

fn by_stem(file: Evidence<'_>) -> BTreeMap<String, Vec<Relative<'_>>> {
    let mut stems = BTreeMap::<_, Vec<_>>::new();
    for column in file.numeric() {
        for (stem, ending) in name_splits(&column.column.name) {
            stems.entry(stem).or_default().push(Relative { column, ending });
        }
    }
    stems
}

/// Returns whether the table has a score for each value of a column, which is then likely to be the label.
pub fn cover(file: Evidence, label: &Profile) -> bool {
    // Any flag has the values 0 and 1, and few columns of a wide table are worth this search.
    let is_telling = label.distinct() > 2 || label.keys.iter().any(|key| is_noun(key));
    let has_column = |key: &String| {
        file.numeric().any(|column| {
            column.name.words().any(|word| word.ends_with(key.as_str()))
                || column.name.as_str().ends_with(Name::of(key).as_str())
        })
    };
    let covers = |(stem, relatives): (&String, &Vec<Relative>)| {
        let named = relatives.iter().filter(|relative| label.has_key(&label_key(relative.ending)));
        let named = Vec::from_iter(named.map(|relative| relative.column));
        let is_vector = stem.ends_with('[') && relatives.len() == named.len() && !named[0].is_whole;
        named.len() == label.distinct() && (is_vector || sum_to_one(&named))
    };
    is_telling && label.keys.iter().all(has_column) && by_stem(file).iter().any(covers)
}

pub fn recognise(file: Evidence) -> Proposal {
    let mut families: Vec<ClassScores> = Vec::new();
    let stems = by_stem(file).into_iter().rev().filter(|(_, relatives)| relatives.len() > 1);
    for family in stems.filter_map(|(stem, relatives)| family(file, &stem, &relatives)) {
        let taken = || families.iter().flat_map(|other| &other.members);
        if !family.members.iter().any(|member| taken().any(|other| other.column == member.column)) {
            families.push(family);
        }
    }
    let has_probabilities = families.iter().any(|family| family.unit == Unit::Probability);
    let mut proposal = Proposal::default();
    for (place, family) in families.iter().enumerate() {
        let columns = columns(file, &family.members);
        // Spark writes the same model twice, as margins and as probabilities.
        let is_copy = has_probabilities && family.stem.starts_with("rawPrediction")
            || families[..place].iter().any(|other| are_equal(file, family, other));
        if is_copy && !columns.iter().any(|column| file.is_wanted(column)) {
            columns.iter().for_each(|column| proposal.give(column, Role::Unused, Reason::RepeatsScore));
            continue;
        }
        columns.iter().for_each(|column| proposal.give(column, Role::Score, Reason::ScoreOfClass));
        let kind = if family.unit == Unit::Probability { Kind::NamedProbability } else { Kind::NamedOutput };
        proposal.add_output(columns[0], Source::ClassScores(family.clone()), kind);
    }
    proposal
}

fn are_equal(file: Evidence, a: &ClassScores, b: &ClassScores) -> bool {
    let is_equal = |(a, b): (&Member, &Member)| {
        a.class == b.class
            && sampled(file.table.rows)
                .all(|row| file.profiles[a.column].number(row) == file.profiles[b.column].number(row))
    };
    file.table.rows >= ENOUGH_ROWS
        && a.members.len() == b.members.len()
        && a.members.iter().zip(&b.members).all(is_equal)
}

fn family(file: Evidence, stem: &str, relatives: &[Relative]) -> Option<ClassScores> {
    let classes = file.classes;
    let (in_order, is_order_guessed) = column_order::members(file, relatives).unzip();
    let by_name = || relatives.iter().map(|relative| relative.member(class_named(classes, relative.ending)));
    let named =
        in_order.clone().unwrap_or_else(|| by_name().filter(|member| member.class.is_some()).collect());
    let has_one_column =
        |class: usize| named.iter().filter(|member| member.class == Some(class as ClassIndex)).count() == 1;
    // A positive class that the user has chosen needs only its own column.
    let positive = file.choices.positive.as_ref().and_then(|name| classes.index_of(name));
    let is_whole = (0..classes.all.len()).all(has_one_column);
    if named.is_empty() || !(is_whole || positive.is_some_and(|class| has_one_column(class.into()))) {
        return None;
    }
    let is_order_guessed = is_order_guessed == Some(true);
    let found = |members, unit| Some(ClassScores { stem: stem.into(), members, unit, is_order_guessed });
    // A rare class without rows hardly changes the sum, so the largest set of columns is tried first.
    let shares = by_name()
        .filter(|member| member.class.is_some() || file.profiles[member.column].scale().is_within(0.0, 1.0));
    let mut sets = if in_order.is_some() { Vec::new() } else { vec![by_name().collect(), shares.collect()] };
    sets.push(named.clone());
    if let Some(members) = sets.into_iter().find(|members| sum_to_one(&columns(file, members))) {
        return found(members, Unit::Probability);
    }
    let columns = columns(file, &named);
    let is_named_logit = stem.to_lowercase().contains("logit");
    let are_logits = is_named_logit || columns.iter().any(|column| column.scale().low < 0.0);
    let are_words = in_order.is_none() && named.iter().any(|member| decimal::parse(&member.name).is_none());
    let endings = relatives.iter().filter(|relative| relative.ending.parse::<ClassIndex>().is_ok()).count();
    // A pair like model_0 and model_1 is two models, unless they can be logits and the user has not said otherwise.
    let is_pair = are_logits
        && endings == 2
        && named.iter().any(|member| member.name == "0")
        && !columns.iter().all(|column| file.is_chosen(column));
    let are_many = classes.all.len() > 2
        && endings <= 2 * classes.all.len()
        && (in_order.is_none() || are_logits || Name::of(stem).is_output());
    // Python states the role of each separate model, whatever their names have in common.
    let are_separate = file.choices.from_arrays
        && !stem.ends_with('[')
        && columns.iter().all(|column| file.is_chosen(column));
    let is_family = is_whole
        && !are_separate
        && named.len() > 1
        && (stem.ends_with('[') || is_named_logit || are_words || is_pair || are_many);
    found(named, if are_logits { Unit::Logit } else { Unit::Other }).filter(|_| is_family)
}

fn columns<'a>(file: Evidence<'a>, members: &[Member]) -> Vec<&'a Profile<'a>> {
    members.iter().map(|member| &file.profiles[member.column]).collect()
}

fn class_named(classes: &Classes, ending: &str) -> Option<ClassIndex> {
    let is_spelled = |class: &Class| {
        decimal::parse(ending).is_none() && Name::of(&class.name).as_str() == Name::of(ending).as_str()
    };
    classes.index_of(ending).or_else(|| Some(classes.all.iter().position(is_spelled)? as ClassIndex))
}
