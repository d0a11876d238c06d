//! A table may stack several models, with a column that names them. That holds only if they share their cases.

use foldhash::HashMap;

use crate::input::build::stacks::stacks;
use crate::input::infer::prelude::*;
use crate::input::profile::{holds_codes, is_shuffled};

/// Each stack is the rows of one model.
type Stacks = [Vec<u32>];

pub const MODELS_OR_ONE: [(&str, Role); 2] =
    [("It names models", Role::Model), ("All rows are one model's", Role::Unused)];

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
    let model_columns = |proposal: &Proposal| {
        let proposed = proposal.roles.iter().filter(|new| new.role == Role::Model).map(|new| new.column);
        Vec::from_iter(file.known.columns(Role::Model).chain(proposed))
    };
    add_settings(file, !model_columns(&proposal).is_empty(), &mut proposal);
    let columns = model_columns(&proposal);
    let groups = stacks(file.table, &columns);
    if groups.len() > 1 {
        let numberings = file.free().filter(|column| numbers_cases(column, &groups));
        numberings.for_each(|column| proposal.give(column, Role::Unused, Reason::RowNumber));
        let names = quoted_list(&Vec::from_iter(columns.iter().map(|&at| &file.table.columns[at].name)));
        if !file.has(Role::Model) {
            let message = format!("The rows were split into {} by {names}.", counted(groups.len(), "model"));
            proposal.warn(WarningCode::ModelsStacked, message);
        }
    } else if let Some(column) = repeating_cases(file) {
        proposal.give(column, Role::Repeat, Reason::RepeatsCases);
        let repeated = format!("The same cases come again for each value of {}", column.quoted());
        let advice = "If it names models or readers, give it the role of model name.";
        let message = format!("{repeated}, and count as repeats of one model. {advice}");
        proposal.warn(WarningCode::CasesRepeated, message);
    }
    proposal
}

fn by_name(file: Evidence, columns: &[&Profile]) -> Proposal {
    let (first, rows) = (columns[0], file.table.rows);
    let groups = stacks(file.table, &Vec::from_iter(columns.iter().map(|column| column.at)));
    let (are_small, are_many) = (rows < 5 * groups.len(), groups.len() > 10);
    let all = |role, reason| Proposal::giving(columns.iter().copied(), role, reason);
    let (mut pooled, name) = (all(Role::Unused, Reason::NamesNoModels), first.quoted());
    match if groups.len() == rows { Sharing::Apart } else { sharing(file, &groups) } {
        Sharing::Shared => return all(Role::Model, Reason::NamesModels),
        // A column of whole numbers that is called "model" may be that model's score.
        _ if first.is_numeric && first.name.as_str() == "model" && (are_small || are_many) => {
            return Proposal::default();
        }
        Sharing::Unknown if !(are_small && are_many) => {
            let count = groups.len();
            let message = format!(
                "{name} divides the rows into {count} groups that do not seem to hold the same cases."
            );
            let advice = "Does it name models to compare, or do all the rows belong to one model?";
            pooled.ask(ask_role(first, message, advice, &MODELS_OR_ONE));
        }
        _ => {
            let message =
                format!("{name} does not split the rows into models, because its groups share no cases.");
            pooled.warn(WarningCode::ModelsPooled, message);
        }
    }
    pooled
}

/// Hyperparameters tell models apart if their values vary while the same cases repeat.
fn add_settings(file: Evidence, are_named: bool, proposal: &mut Proposal) {
    let rows = file.table.rows;
    let is_resampling_export =
        [Role::Prediction, Role::Fold, Role::Id].into_iter().all(|role| file.has(role));
    let is_setting = |column: &&Profile| {
        let name = &column.name;
        let names_class =
            || file.classes.all.iter().any(|class| name.as_str().ends_with(Name::of(&class.key).as_str()));
        let repeats = is_resampling_export && column.distinct() <= rows / 4;
        !name.is_model() && (name.is_tuning() || repeats && !name.is_output() && !names_class())
    };
    let settings = Vec::from_iter(file.free().filter(is_setting));
    let varying = settings.iter().filter(|column| (2..rows).contains(&column.distinct()));
    let varying = Vec::from_iter(varying.map(|column| column.at));
    let tell_apart =
        !varying.is_empty() && !are_named && sharing(file, &stacks(file.table, &varying)) != Sharing::Apart;
    let role = |at: usize| if tell_apart && varying.contains(&at) { Role::Model } else { Role::Unused };
    settings.iter().for_each(|column| proposal.give(column, role(column.at), Reason::Hyperparameter));
}

/// A column that counts the rows of each model is not a score.
fn numbers_cases(column: &Profile, groups: &Stacks) -> bool {
    let counts = |rows: &[u32], first: u32| {
        rows.iter().zip(first..).all(|(&row, number)| column.column.text(row as usize) == number.to_string())
    };
    column.is_numeric
        && column.is_whole
        && !column.name.is_score()
        && groups.iter().all(|rows| rows.len() > 10 && (counts(rows, 0) || counts(rows, 1)))
}

/// Finds a column for each of whose values the same cases come again. It may name models, readers or visits.
fn repeating_cases(file: Evidence<'_>) -> Option<&Profile<'_>> {
    let (label, rows, id) = (file.label()?, file.table.rows, file.with(Role::Id).next());
    let is_filtered = |column: &Profile| {
        file.choices.all_filters().any(|filter| filter.column.eq_ignore_ascii_case(&column.column.name))
    };
    // A person's visits are clusters, and need no question.
    let is_occasion =
        |column: &Profile| column.name.is_occasion() && id.is_some_and(|id| id.name.is_person());
    file.free().filter(|column| !file.has(Role::Repeat) && !is_occasion(column)).find(|column| {
        let groups = column.distinct();
        let is_balanced =
            (2..=rows / 4).contains(&groups) && column.cells.sizes().iter().all(|size| size * groups == rows);
        is_balanced && !is_filtered(column) && {
            let groups = stacks(file.table, &[column.at]);
            let in_order =
                |rows: &[u32]| Vec::from_iter(rows.iter().map(|&row| label.cells.at(row as usize)));
            let first = in_order(&groups[0]);
            is_shuffled(&first) && groups[1..].iter().all(|rows| in_order(rows) == first)
                || id.is_some_and(|id| matches(id, Some(label), &groups) == [rows - first.len(); 2])
        }
    })
}

/// This counts the rows of one case: in the largest group, and in the group that is being matched with it.
#[derive(Default)]
struct Repeats {
    in_largest: usize,
    group: usize,
    in_group: usize,
}

/// Counts the rows of the other groups whose ID is in the largest group, and those that also have its label there.
fn matches(id: &Profile, label: Option<&Profile>, groups: &Stacks) -> [usize; 2] {
    let ids = id.column.distinct();
    let largest = (0..groups.len()).max_by_key(|&group| groups[group].len()).unwrap_or(0);
    [None, label].map(|label| {
        let case =
            |&row: &u32| (ids.code(row as usize), label.and_then(|label| label.cells.at(row as usize)));
        let (mut known, mut matched) = (HashMap::<_, Repeats>::default(), 0);
        groups[largest].iter().for_each(|row| known.entry(case(row)).or_default().in_largest += 1);
        for (group, rows) in groups.iter().enumerate().filter(|&(group, _)| group != largest) {
            for row in rows {
                // An ID may repeat within a model, so each of its rows is matched only once for each group.
                let Some(repeats) = known.get_mut(&case(row)) else { continue };
                repeats.in_group = if repeats.group == group { repeats.in_group + 1 } else { 1 };
                repeats.group = group;
                matched += usize::from(repeats.in_group <= repeats.in_largest);
            }
        }
        matched
    })
}

fn sharing(file: Evidence, groups: &Stacks) -> Sharing {
    let Some(largest) = groups.iter().max_by_key(|rows| rows.len()).filter(|_| groups.len() > 1) else {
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
    let have_one_order = || is_shuffled(&in_order) && groups.iter().all(|rows| is_in_order(rows));
    match () {
        // Each row may have a code of its own, and then only the order of the labels shows the cases.
        _ if has_own_codes && !have_one_order() => Sharing::Apart,
        _ if groups.iter().all(|rows| sorted(rows) == all || is_in_order(rows)) => Sharing::Shared,
        _ if file.has(Role::Id) => Sharing::Apart,
        _ => Sharing::Unknown,
    }
}
