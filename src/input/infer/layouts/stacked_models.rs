//! A table may stack several models, with a column that names them. That holds only if they share their cases.

use foldhash::HashMap;

use crate::input::build::stacks::stacks;
use crate::input::choices::Role;
use crate::input::error::InputError;
use crate::input::infer::proposal::{Evidence, Proposal};
use crate::input::names::Name;
use crate::input::profile::{Profile, holds_codes, is_shuffled};
use crate::input::question::Question;
use crate::input::reason::Reason;
use crate::input::warning::WarningCode;
use crate::text::words::{counted, quoted_list};

type Stacks = [(String, Vec<u32>)];

#[derive(PartialEq)]
enum Sharing {
    Shared,
    Apart,
    Unknown,
}

pub fn recognise(file: Evidence) -> Proposal {
    let is_named = |column: &&Profile| column.name.is_model() && (column.is_whole || !column.is_numeric);
    let named = Vec::from_iter(file.free().filter(is_named).filter(|_| !file.has(Role::Model)));
    let mut proposal = if named.is_empty() { Proposal::default() } else { by_name(file, &named) };
    let names = |proposal: &Proposal| {
        let guessed = proposal.roles.iter().filter(|entry| entry.1 == Role::Model).map(|entry| entry.0);
        Vec::from_iter(file.known.columns(Role::Model).chain(guessed))
    };
    proposal.roles.extend(by_settings(file, !names(&proposal).is_empty()));
    let columns = names(&proposal);
    let groups = stacks(file.table, &columns);
    if groups.len() > 1 {
        let numberings = file.free().filter(|column| numbers_cases(column, &groups));
        numberings.for_each(|column| proposal.give(column, Role::Unused, Reason::RowNumber));
        let names = quoted_list(&Vec::from_iter(columns.iter().map(|&at| &file.table.columns[at].name)));
        if !file.has(Role::Model) {
            proposal.warn(
                WarningCode::ModelsStacked,
                format!("The rows were split into {} by {names}.", counted(groups.len(), "model")),
            );
        }
    } else if let Some(column) = repeating_cases(file) {
        proposal.give(column, Role::Unused, Reason::RepeatsCases);
        let message = format!(
            "The same cases are repeated for each value of {}, and were pooled (analysed together).",
            column.quoted()
        );
        proposal.warn(
            WarningCode::CasesRepeated,
            format!("{message} If it names models or readers, give it the role of model name."),
        );
    }
    proposal
}

fn by_name(file: Evidence, columns: &[&Profile]) -> Proposal {
    let (first, rows) = (columns[0], file.table.rows);
    let groups = stacks(file.table, &Vec::from_iter(columns.iter().map(|column| column.at)));
    let (are_small, are_many) = (rows < 5 * groups.len(), groups.len() > 10);
    let all = |role, reason| Proposal::of_roles(columns.iter().map(|column| (column.at, role, reason)));
    let mut pooled = all(Role::Unused, Reason::NamesNoModels);
    match if groups.len() == rows { Sharing::Apart } else { sharing(file, &groups) } {
        Sharing::Shared => return all(Role::Model, Reason::NamesModels),
        // A column of whole numbers that is called "model" may be that model's score.
        _ if first.is_numeric && first.name.as_str() == "model" && (are_small || are_many) => {
            return Proposal::default();
        }
        Sharing::Unknown if !(are_small && are_many) => {
            let message = format!(
                "{} divides the rows into {} groups that do not seem to hold the same cases.",
                first.quoted(),
                groups.len()
            );
            let error = InputError::new(message)
                .advice("Does it name models to compare, or do all the rows belong to one model?");
            pooled.ask(error.asking(models_or_one(first)).within(&file.table.name));
        }
        _ => pooled.warn(
            WarningCode::ModelsPooled,
            format!(
                "{} does not split the rows into models, because its groups share no cases.",
                first.quoted()
            ),
        ),
    }
    pooled
}

pub fn models_or_one(column: &Profile) -> Question {
    Question::of_roles(
        column.full_name(),
        &[("It names models", Role::Model), ("All rows are one model's", Role::Unused)],
    )
}

/// Hyperparameters tell models apart if their values vary while the same cases repeat.
fn by_settings(file: Evidence, are_named: bool) -> Vec<(usize, Role, Reason)> {
    let rows = file.table.rows;
    let is_resampling_export =
        [Role::Prediction, Role::Fold, Role::Id].into_iter().all(|role| file.has(role));
    let is_setting = |column: &&Profile| {
        let name = &column.name;
        let names_class =
            || file.classes.all.iter().any(|class| name.as_str().ends_with(Name::of(&class.key).as_str()));
        !name.is_model()
            && (name.is_tuning()
                || is_resampling_export
                    && column.distinct() <= rows / 4
                    && !name.is_output()
                    && !names_class())
    };
    let settings = Vec::from_iter(file.free().filter(is_setting));
    let varying = Vec::from_iter(
        settings.iter().filter(|column| (2..rows).contains(&column.distinct())).map(|column| column.at),
    );
    let tell_apart =
        !varying.is_empty() && !are_named && sharing(file, &stacks(file.table, &varying)) != Sharing::Apart;
    let role = |at: usize| if tell_apart && varying.contains(&at) { Role::Model } else { Role::Unused };
    settings.iter().map(|column| (column.at, role(column.at), Reason::Hyperparameter)).collect()
}

/// A column that counts the rows of each model is no score.
fn numbers_cases(column: &Profile, groups: &Stacks) -> bool {
    let counts = |rows: &[u32], first: u32| {
        rows.iter().zip(first..).all(|(&row, number)| column.column.text(row as usize) == number.to_string())
    };
    column.is_numeric
        && column.is_whole
        && !column.name.is_score()
        && groups.iter().all(|(_, rows)| rows.len() > 10 && (counts(rows, 0) || counts(rows, 1)))
}

/// Finds a column for each of whose values the same cases come again. It may name models, readers or visits.
fn repeating_cases(file: Evidence<'_>) -> Option<&Profile<'_>> {
    let (label, rows, id) = (file.label()?, file.table.rows, file.with(Role::Id).next());
    let is_filtered = |column: &Profile| {
        file.choices.all_filters().any(|filter| filter.column.eq_ignore_ascii_case(&column.column.name))
    };
    file.free().find(|column| {
        let groups = column.distinct();
        let is_balanced =
            (2..=rows / 4).contains(&groups) && column.cells.sizes().iter().all(|size| size * groups == rows);
        is_balanced && !is_filtered(column) && {
            let groups = stacks(file.table, &[column.at]);
            let in_order =
                |rows: &[u32]| Vec::from_iter(rows.iter().map(|&row| label.cells.at(row as usize)));
            let first = in_order(&groups[0].1);
            is_shuffled(&first) && groups[1..].iter().all(|(_, rows)| in_order(rows) == first)
                || id.is_some_and(|id| matches(id, Some(label), &groups) == [rows - first.len(); 2])
        }
    })
}

/// Counts the rows of the other groups whose ID is in the largest group, and those that also have its label there.
fn matches(id: &Profile, label: Option<&Profile>, groups: &Stacks) -> [usize; 2] {
    let ids = id.column.distinct();
    let largest = (0..groups.len()).max_by_key(|&group| groups[group].1.len()).unwrap_or(0);
    [None, label].map(|label| {
        let case =
            |&row: &u32| (ids.code(row as usize), label.and_then(|label| label.cells.at(row as usize)));
        let mut known = HashMap::<_, (usize, usize, usize)>::default();
        groups[largest].1.iter().for_each(|row| known.entry(case(row)).or_default().0 += 1);
        let others = groups.iter().enumerate().filter(|&(group, _)| group != largest);
        // An ID may repeat within a model, so each of its rows is matched only once for each group.
        let mut is_matched = |group: usize, row: &u32| {
            let Some((all, seen_in, seen)) = known.get_mut(&case(row)) else { return false };
            (*seen, *seen_in) = (if *seen_in == group { *seen + 1 } else { 1 }, group);
            seen <= all
        };
        others
            .flat_map(|(group, (_, rows))| rows.iter().map(move |row| (group, row)))
            .filter(|&(group, row)| is_matched(group, row))
            .count()
    })
}

fn sharing(file: Evidence, groups: &Stacks) -> Sharing {
    let Some((_, largest)) = groups.iter().max_by_key(|(_, rows)| rows.len()).filter(|_| groups.len() > 1)
    else {
        return Sharing::Shared;
    };
    let label = |&row: &u32| file.label().and_then(|label| label.cells.at(row as usize));
    // A case is known by its ID, or else by any words that differ between all the rows of one group.
    let is_text = |column: &&Profile| {
        !column.is_numeric && !column.name.is_model() && column.distinct() >= largest.len().max(3)
    };
    let mut has_own_codes = false;
    if let Some(id) = file.with(Role::Id).chain(file.free().filter(is_text)).next() {
        let [same_id, same_case] = matches(id, file.label(), groups);
        if same_case > 50 * (same_id - same_case) && 2 * same_case > file.table.rows - largest.len() {
            return Sharing::Shared;
        }
        if same_id > same_case || largest.len() < 5 {
            return Sharing::Apart;
        }
        has_own_codes = same_id == 0 && holds_codes(id.column) && file.label().is_some();
    }
    // Without IDs, each group must have the labels of the largest, apart from a few lost rows.
    let in_order = Vec::from_iter(largest.iter().map(label));
    let is_in_order = |rows: &[u32]| {
        let mut rest = in_order.iter();
        5 * rows.len() >= 4 * in_order.len() && rows.iter().all(|row| rest.any(|&other| other == label(row)))
    };
    let sorted = |rows: &[u32]| {
        let mut labels = Vec::from_iter(rows.iter().map(label));
        labels.sort_unstable();
        labels
    };
    let all = sorted(largest);
    match () {
        // Each row may have a code of its own, and then only the order of the labels shows the cases.
        _ if has_own_codes
            && !(is_shuffled(&in_order) && groups.iter().all(|(_, rows)| is_in_order(rows))) =>
        {
            Sharing::Apart
        }
        _ if groups.iter().all(|(_, rows)| sorted(rows) == all || is_in_order(rows)) => Sharing::Shared,
        _ if file.has(Role::Id) => Sharing::Apart,
        _ => Sharing::Unknown,
    }
}
