//! Columns that are named or numbered after the classes are one model's scores for each class.

use std::collections::BTreeMap;

use crate::input::cell::label_key;
use crate::input::choices::Role;
use crate::input::class_names::name_splits;
use crate::input::classes::Classes;
use crate::input::infer::proposal::{Evidence, Proposal};
use crate::input::kind::Kind;
use crate::input::lookup::chosen_order;
use crate::input::names::{Name, is_noun};
use crate::input::profile::{ENOUGH_ROWS, Profile, sampled};
use crate::input::reading::{ClassScores, Member, Source, Unit};
use crate::input::reason::Reason;
use crate::stats::sample::ClassIndex;
use crate::text::decimal;

/// A relative is a column whose name has a certain stem, with the rest of that name.
type Relative<'a> = (&'a Profile<'a>, &'a str);

fn by_stem(file: Evidence<'_>) -> BTreeMap<String, Vec<Relative<'_>>> {
    let mut stems = BTreeMap::<_, Vec<_>>::new();
    for column in file.numeric() {
        for (stem, ending) in name_splits(&column.column.name) {
            stems.entry(stem).or_default().push((column, ending));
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
        let named = Vec::from_iter(
            relatives
                .iter()
                .filter(|(_, ending)| label.has_key(&label_key(ending)))
                .map(|&(column, _)| column),
        );
        let is_vector = stem.ends_with('[') && relatives.len() == named.len() && !named[0].is_whole;
        named.len() == label.distinct() && (is_vector || sum_to_one(&named))
    };
    is_telling && label.keys.iter().all(has_column) && by_stem(file).iter().any(covers)
}

pub fn recognise(file: Evidence) -> Proposal {
    let stems = by_stem(file);
    let mut families: Vec<ClassScores> = Vec::new();
    for family in stems
        .iter()
        .rev()
        .filter(|(_, relatives)| relatives.len() > 1)
        .filter_map(|(stem, relatives)| family(file, stem, relatives))
    {
        let taken = || families.iter().flat_map(|other| &other.members);
        if !family.members.iter().any(|member| taken().any(|other| other.column == member.column)) {
            families.push(family);
        }
    }
    let has_probabilities = families.iter().any(|family| family.unit == Unit::Probability);
    let mut proposal = Proposal::default();
    for family in families {
        let columns = Vec::from_iter(family.members.iter().map(|member| &file.profiles[member.column]));
        // Spark writes the same model twice, as margins and as probabilities.
        if has_probabilities
            && family.stem.starts_with("rawPrediction")
            && !columns.iter().any(|column| file.is_wanted(column))
        {
            columns.iter().for_each(|column| proposal.give(column, Role::Unused, Reason::RepeatsScore));
            continue;
        }
        columns.iter().for_each(|column| proposal.give(column, Role::Score, Reason::ScoreOfClass));
        let kind = if family.unit == Unit::Probability { Kind::NamedProbability } else { Kind::NamedOutput };
        proposal.add_output(columns[0], Source::ClassScores(family), kind);
    }
    proposal
}

fn family(file: Evidence, stem: &str, relatives: &[Relative]) -> Option<ClassScores> {
    let classes = file.classes;
    let (numbered, is_order_guessed) = numbered(file, relatives).unzip();
    let by_name =
        || relatives.iter().map(|&(column, ending)| member(column, class_named(classes, ending), ending));
    let named =
        numbered.clone().unwrap_or_else(|| by_name().filter(|member| member.class.is_some()).collect());
    let has_one_column =
        |class: usize| named.iter().filter(|member| member.class == Some(class as ClassIndex)).count() == 1;
    // A positive class that the user has chosen needs only its own column.
    let positive = file.choices.positive.as_ref().and_then(|name| classes.index_of(name));
    let is_whole = (0..classes.all.len()).all(has_one_column);
    if named.is_empty() || !(is_whole || positive.is_some_and(|class| has_one_column(class.into()))) {
        return None;
    }
    let found = |members, unit| {
        Some(ClassScores {
            stem: stem.into(),
            members,
            unit,
            is_order_guessed: is_order_guessed == Some(true),
        })
    };
    // A rare class without rows hardly changes the sum, so the largest set of columns is tried first.
    let shares = by_name()
        .filter(|member| member.class.is_some() || file.profiles[member.column].scale().is_within(0.0, 1.0));
    let sets = if numbered.is_some() {
        vec![named.clone()]
    } else {
        vec![by_name().collect(), shares.collect(), named.clone()]
    };
    if let Some(members) = sets.into_iter().find(|members| sum_to_one(&columns(file, members))) {
        return found(members, Unit::Probability);
    }
    let columns = columns(file, &named);
    let is_named_logit = stem.to_lowercase().contains("logit");
    let are_logits = is_named_logit || columns.iter().any(|column| column.scale().low < 0.0);
    let are_words = numbered.is_none() && named.iter().any(|member| decimal::parse(&member.name).is_none());
    let endings = relatives.iter().filter(|(_, ending)| ending.parse::<ClassIndex>().is_ok()).count();
    // A pair like model_0 and model_1 is two models, unless they can be logits and the user has not said otherwise.
    let is_pair = are_logits
        && endings == 2
        && named.iter().any(|member| member.name == "0")
        && !columns.iter().all(|column| file.known.is_chosen(column.at));
    let are_many = classes.all.len() > 2
        && endings <= 2 * classes.all.len()
        && (numbered.is_none() || are_logits || Name::of(stem).is_output());
    let is_family = is_whole
        && named.len() > 1
        && (stem.ends_with('[') || is_named_logit || are_words || is_pair || are_many);
    found(named, if are_logits { Unit::Logit } else { Unit::Other }).filter(|_| is_family)
}

fn member(column: &Profile, class: Option<ClassIndex>, ending: &str) -> Member {
    Member { column: column.at, class, name: ending.into() }
}

fn columns<'a>(file: Evidence<'a>, members: &[Member]) -> Vec<&'a Profile<'a>> {
    members.iter().map(|member| &file.profiles[member.column]).collect()
}

fn class_named(classes: &Classes, ending: &str) -> Option<ClassIndex> {
    let is_spelled = |name: &String| {
        decimal::parse(ending).is_none() && Name::of(name).as_str() == Name::of(ending).as_str()
    };
    classes
        .index_of(ending)
        .or_else(|| classes.all.iter().position(|class| is_spelled(&class.name)).map(|at| at as ClassIndex))
}

/// Gives the classes to columns that are numbered but not named after them. It also says whether that is a guess.
fn numbered(file: Evidence, relatives: &[Relative]) -> Option<(Vec<Member>, bool)> {
    let classes = file.classes;
    let mut numbered = Vec::from_iter(
        relatives
            .iter()
            .filter_map(|&(column, ending)| Some((ending.parse::<usize>().ok()?, column, ending))),
    );
    numbered.sort_by_key(|&(number, ..)| number);
    let columns = Vec::from_iter(numbered.iter().map(|&(_, column, _)| column));
    let counts_from = |first: usize| {
        numbered.len() > 1 && numbered.iter().zip(first..).all(|(entry, place)| entry.0 == place)
    };
    let members = |order: Vec<Option<ClassIndex>>| {
        numbered
            .iter()
            .zip(order)
            .map(|(&(_, column, ending), class)| member(column, class, ending))
            .collect()
    };
    let chosen =
        file.choices.orders.iter().rev().find(|(name, _)| name.rsplit(':').next() == Some(&classes.label));
    let chosen = file
        .label()
        .and_then(|label| chosen_order(file.table, label.at, file.choices))
        .or(chosen.map(|(_, words)| &words[..]));
    if let Some(words) =
        chosen.filter(|words| words.len() == numbered.len() && (counts_from(0) || counts_from(1)))
    {
        return Some((members(words.iter().map(|word| classes.index_of(word)).collect()), false));
    }
    let is_own_name = |&(_, _, ending): &(_, _, &str)| {
        classes.with_key(&label_key(ending)).is_some()
            || classes.aliases.iter().any(|(alias, _)| alias == ending)
    };
    // A column such as `Class_10` may spell out its class, and that goes before its place.
    let is_spelled = |column: &&Profile| {
        name_splits(&column.column.name)
            .iter()
            .map(|(_, ending)| label_key(ending))
            .any(|key| is_noun(&key) && classes.with_key(&key).is_some())
    };
    // Rival models are numbered from 1 as well, so only their sum shows that such columns are for the classes.
    let is_numbered = counts_from(0) || counts_from(1) && sum_to_one(&columns);
    if numbered.len() != classes.all.len() || !is_numbered || columns.iter().any(is_spelled) {
        return None;
    }
    let sorted = Vec::from_iter((0..classes.all.len() as ClassIndex).map(Some));
    match order_of_predictions(file, &columns) {
        Some(order) if order != sorted || !numbered.iter().all(is_own_name) => Some((members(order), false)),
        _ if numbered.iter().all(is_own_name) => None,
        _ => Some((members(sorted), true)),
    }
}

/// Returns each column's class, if the file's own predictions name the class of the highest score.
fn order_of_predictions(file: Evidence, columns: &[&Profile]) -> Option<Vec<Option<ClassIndex>>> {
    let order_of = |predicted: &Profile| {
        let (mut order, cells) = (vec![None; columns.len()], &predicted.cells);
        let classes = Vec::from_iter(cells.keys.iter().map(|key| file.classes.index_of(key)));
        for row in sampled(file.table.rows) {
            let highest = columns.iter().map(|column| column.number(row)).fold(f64::NAN, f64::max);
            let mut best = (0..columns.len()).filter(|&at| columns[at].number(row) == highest);
            if let (Some(best), None, Some(class)) =
                (best.next(), best.next(), cells.at(row).and_then(|key| classes[key]))
            {
                (*order[best].get_or_insert(class) == class).then_some(())?;
            }
        }
        let mut unseen =
            Vec::from_iter((0..columns.len() as ClassIndex).filter(|class| !order.contains(&Some(*class))));
        // Only one class that is never predicted can be placed by elimination.
        (unseen.len() <= 1 && order.iter().filter(|class| class.is_none()).count() == unseen.len())
            .then(|| order.into_iter().map(|class| class.or_else(|| unseen.pop())).collect())
    };
    file.with(Role::Prediction).filter(|_| file.table.rows >= ENOUGH_ROWS).find_map(order_of)
}

fn sum_to_one(columns: &[&Profile]) -> bool {
    let rows = sampled(columns.first().map_or(0, |column| column.table.rows));
    let mut sums = rows
        .map(|row| columns.iter().map(|column| column.number(row)).sum::<f64>())
        .filter(|sum| !sum.is_nan())
        .peekable();
    // Many models' probabilities can add up to about 100, but no percentage of theirs is above 1.
    let whole = if columns.iter().any(|column| column.scale().high > 1.0) { 100.0 } else { 1.0 };
    // Rounding to two decimals loses a little in each column.
    let slack = (0.011 * columns.len() as f64).min(0.25);
    columns.len() > 1
        && sums.peek().is_some()
        && sums.all(|sum| (sum / whole - 1.0).abs() <= slack)
        && columns.iter().all(|column| column.scale().low >= 0.0)
}
