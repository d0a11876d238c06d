//! This module refuses options that are repeated, contradictory or mistyped, so that no gate passes by a slip.
//!
//! It sees only the options that were typed. Those of a stored report, and the page's choices, may overrule each other.

use super::flags::{self, Flag};
use super::options;
use crate::input::build::{Dataset, absent_missing, naming};
use crate::input::cell::label_key;
use crate::input::choices::{Choices, ChosenRole, Role};
use crate::input::error::{InputError, Result};
use crate::input::filter::Filter;
use crate::input::lookup::{find_column, is_column, no_such_column};
use crate::input::reading::Reading;
use crate::input::table::Table;
use crate::text::words::quoted;

const CONTRADICTIONS: [[&str; 2]; 2] = [["cluster", "independent"], ["no-calibration", "recalibrate"]];

/// Each pair of options may not name the same column or model.
const RIVALS: [[&str; 2]; 5] = [
    ["reverse", "higher"],
    ["lower", "higher"],
    ["score", "remove"],
    ["lower", "remove"],
    ["cluster", "ignore"],
];

fn values<'a>(flags: &'a [Flag], name: &'a str) -> impl Iterator<Item = &'a str> + Clone {
    flags.iter().filter(move |flag| flag.0 == name).map(|flag| flag.1.as_deref().unwrap_or_default())
}

fn shown((name, value): &Flag) -> String {
    format!("--{name}{}", value.as_ref().map_or(String::new(), |value| format!(" {}", quoted(value))))
}

fn conflict(a: &Flag, b: &Flag) -> InputError {
    InputError::new(format!("{} and {} contradict each other.", shown(a), shown(b)))
        .advice("Give only one of them.")
}

/// Makes the checks that need no file.
pub fn check_options(flags: &[Flag]) -> Result<()> {
    for option in options::all() {
        let subjects = Vec::from_iter(values(flags, option.name).filter_map(option.subject));
        if let Some(at) = (0..subjects.len()).find(|&at| subjects[..at].contains(&subjects[at])) {
            let subject = if subjects[at].is_empty() {
                String::new()
            } else {
                format!(" for {}", quoted(subjects[at]))
            };
            return Err(InputError::new(format!("--{} is given twice{subject}.", option.name))
                .advice("Give it once."));
        }
    }
    for names in CONTRADICTIONS {
        if let [Some(a), Some(b)] = names.map(|name| flags.iter().find(|flag| flag.0 == name)) {
            return Err(conflict(a, b));
        }
    }
    for (_, words) in flags::read(flags)?.choices.orders {
        let keys = Vec::from_iter(words.iter().map(|word| label_key(word)));
        if let Some(at) = (0..keys.len()).find(|&at| keys[..at].contains(&keys[at])) {
            return Err(InputError::new(format!("--order has {} twice.", quoted(&words[at]))));
        }
    }
    Ok(())
}

/// Returns whether the later of two roles would undo the earlier one.
fn overrules(tables: &[Table], earlier: &ChosenRole, later: &ChosenRole) -> bool {
    let names_file = |chosen: &ChosenRole| {
        tables.iter().any(|table| chosen.column.starts_with(&format!("{}:", table.name)))
    };
    // A role for one file may be an exception to that for all files.
    (tables.len() == 1 || names_file(earlier) == names_file(later))
        && tables.iter().any(|table| {
            // A label's condition refines the column that it is about.
            let place = |chosen: &ChosenRole| {
                let of_condition =
                    || Some((find_column(table, &Filter::parse(&chosen.column)?.column)?, true));
                find_column(table, &chosen.column).map(|at| (at, false)).or_else(of_condition)
            };
            let is_second = earlier.role == later.role && later.role.is_single();
            match (place(earlier), place(later)) {
                (Some((a, false)), Some((b, false))) if a == b => earlier.role != later.role,
                (Some((a, false)), Some((b, true))) if a == b => false,
                (Some(_), Some(_)) => is_second,
                _ => false,
            }
        })
}

/// Makes the checks that need the columns, but no result.
pub fn check_columns(flags: &[Flag], tables: &[Table]) -> Result<()> {
    let role_of = |flag| Some((flag, flags::read(std::slice::from_ref(flag)).ok()?.choices.roles.pop()?));
    let roles = Vec::from_iter(flags.iter().filter_map(role_of));
    for (at, (flag, role)) in roles.iter().enumerate() {
        let is_second_id = |earlier: &Flag| tables.len() == 1 && [&earlier.0, &flag.0] == ["id"; 2];
        if let Some((earlier, _)) =
            roles[..at].iter().find(|(earlier, own)| overrules(tables, own, role) || is_second_id(earlier))
        {
            return Err(conflict(earlier, flag));
        }
    }
    let is_same = |a: &str, b: &str| {
        a == b
            || tables
                .iter()
                .any(|table| find_column(table, a).is_some_and(|at| find_column(table, b) == Some(at)))
    };
    for [first, second] in RIVALS {
        for a in values(flags, first) {
            if let Some(b) = values(flags, second).find(|b| is_same(a, b)) {
                return Err(conflict(&(first.into(), Some(a.into())), &(second.into(), Some(b.into()))));
            }
        }
    }
    flags::read(flags)?.choices.all_filters().try_for_each(|filter| check_bars(tables, filter))
}

/// A bar separates values, so a value that holds one could be meant in two ways.
fn check_bars(tables: &[Table], filter: &Filter) -> Result<()> {
    let mut columns =
        tables.iter().filter_map(|table| Some(&table.columns[find_column(table, &filter.column)?]));
    let has_several = filter.operator.is_equality() && filter.values().len() > 1;
    if !has_several
        || !columns.any(|column| column.stored_texts().any(|text| text.eq_ignore_ascii_case(&filter.value)))
    {
        return Ok(());
    }
    let (name, value) = (quoted(&filter.column), &filter.value);
    let (one, either) = (value.replace('|', "\\|"), value.replace('|', " | "));
    Err(InputError::new(format!("{name} has the value {}, but a bar also separates values.", quoted(value)))
        .advice(format!(
            "Write {} for that one value, or {} for any of its parts.",
            quoted(&one),
            quoted(&either)
        )))
}

/// Makes the checks that need the reading and its result.
pub fn check_names(flags: &[Flag], tables: &[Table], reading: &Reading, dataset: &Dataset) -> Result<()> {
    let Choices { lower, higher, removed, orders, missing, cluster, filters, choose_on, .. } =
        flags::read(flags)?.choices;
    if let Some(name) =
        [lower, higher, removed].iter().flatten().find(|name| dataset.unknown_models.contains(name))
    {
        return Err(naming::no_such_model(
            tables,
            name,
            &Vec::from_iter(dataset.models.iter().map(|model| model.name.clone())),
        ));
    }
    let of_missing = missing.iter().filter(|value| absent_missing::is_absent(tables, reading, value));
    let of_missing = of_missing.filter_map(|value| Some(value.rsplit_once('=')?.0));
    if let Some(name) =
        orders.iter().map(|(name, _)| name.as_str()).chain(of_missing).find(|name| !is_column(tables, name))
    {
        return Err(no_such_column(tables, name));
    }
    let is_label = |name: &String| {
        tables
            .iter()
            .zip(&reading.files)
            .any(|(table, file)| find_column(table, name).is_some_and(|at| file.role(at) == Role::Label))
    };
    if let Some(name) = cluster.filter(is_label) {
        return Err(InputError::new(format!("--cluster names {}, which is the label.", quoted(&name))));
    }
    let is_typed = |filter: &Filter| filters.iter().chain(&choose_on).any(|own| own == filter);
    if let Some(absent) =
        reading.selection.absent.iter().find(|absent| absent.near_miss.is_some() && is_typed(&absent.filter))
    {
        return Err(InputError::new(absent.message()));
    }
    match missing.iter().find_map(|value| Some((value, absent_missing::near_miss(tables, reading, value)?))) {
        Some((value, meant)) => {
            let message = format!("--missing names {}, which no row has.", quoted(value));
            Err(InputError::new(message).advice(format!("Did you mean {}?", quoted(meant))))
        }
        None => Ok(()),
    }
}

/// Drops the page's choices that no longer have an effect, so that the command accepts the rest.
pub fn pruned(mut choices: Choices, tables: &[Table], dataset: &Dataset) -> Choices {
    let roles = std::mem::take(&mut choices.roles);
    let is_cluster = |chosen: &ChosenRole| {
        let is_same = |table| {
            choices
                .cluster
                .as_ref()
                .is_some_and(|name| find_column(table, name) == find_column(table, &chosen.column))
        };
        chosen.role == Role::Unused
            && tables.iter().any(|table| find_column(table, &chosen.column).is_some() && is_same(table))
    };
    let has_effect = |&(at, chosen): &(usize, &ChosenRole)| {
        !is_cluster(chosen) && !roles[at + 1..].iter().any(|later| overrules(tables, chosen, later))
    };
    choices.roles = roles.iter().enumerate().filter(has_effect).map(|(_, chosen)| chosen.clone()).collect();
    for names in [&mut choices.lower, &mut choices.higher, &mut choices.removed] {
        names.retain(|name| !dataset.unknown_models.contains(name));
    }
    choices.orders.retain(|(name, _)| is_column(tables, name));
    choices
}
