//! This module finds the rows that are not independent: those of one person or other ID, and repeats of the same cases.

use foldhash::HashSet;

use super::prelude::*;
use crate::input::build::stacks::stacks;
use crate::input::clusters::{Clusters, NO_ID};
use crate::input::reading::{Dependence, Masks, Selection, is_excluded};

/// An ID with fewer values than this is more likely a category, unless it is a person's.
const FEWEST_VALUES: usize = 20;
/// Each column takes a pass over the rows, so only this many are tried as the ID of repeated cases.
const MOST_TRIED: usize = 8;

type Id<'a> = (&'a Profile<'a>, Clusters);

/// `at` is the table's index.
pub fn recognise(file: Evidence, at: usize, selection: &Selection) -> Proposal {
    let Evidence { table, choices, .. } = file;
    let (mut proposal, repeats) = (Proposal::default(), repeats(file, &selection.reported[at]));
    let found = match &choices.cluster {
        Some(name) => {
            Ok(find_column(table, name).map(|at| (&file.profiles[at], Clusters::of(&table.columns[at]))))
        }
        None => inferred(file, at, selection, repeats.map(|(_, count)| count)),
    };
    let mut dependence = Dependence { repeats, ..Dependence::default() };
    match found {
        Err(question) => proposal.ask(question),
        Ok(found) if choices.independent && choices.cluster.is_none() => {
            dependence.declined = found.map(|(id, _)| id.at).or(repeats.map(|(column, _)| column));
        }
        Ok(found) => dependence.clusters = found.map(|(id, clusters)| (id.at, clusters)),
    }
    if let Some(column) = dependence.declined {
        let effect = "so the intervals are too narrow and the p-values too small";
        let name = file.profiles[column].quoted();
        proposal.warn(
            WarningCode::RepeatedIds,
            format!("Rows that belong together by {name} count as independent, {effect}."),
        );
    }
    Proposal { dependence: Some(dependence), ..proposal }
}

/// Returns the column that marks repeats, and the number of repeats if there are several.
fn repeats(file: Evidence, mask: &[bool]) -> Option<(usize, usize)> {
    let column = file.with(Role::Repeat).chain(file.with(Role::Fold)).next()?;
    let mut is_used = vec![false; column.cells.keys.len()];
    let rows = (0..file.table.rows).filter(|&row| !is_excluded(mask, row));
    rows.filter_map(|row| column.cells.at(row)).for_each(|key| is_used[key] = true);
    let used =
        column.cells.keys.iter().zip(is_used).filter_map(|(key, is_used)| is_used.then_some(key.as_str()));
    let count = match file.has(Role::Repeat) {
        true => used.count(),
        false => HashSet::<_>::from_iter(used.filter_map(repeat_in_name)).len(),
    };
    (count > 1).then_some((column.at, count))
}

/// Returns the repeat's number in a name such as `fold2.rep1` or `repeat1_fold2`.
fn repeat_in_name(key: &str) -> Option<&str> {
    let rest = key.split_once("rep")?.1.trim_start_matches(|letter| "eat _-".contains(letter));
    rest.split(|letter| !is_digit(letter)).next().filter(|digits| !digits.is_empty())
}

/// A few plain words under "subject" or "customer" are kinds, such as school subjects, and not persons.
pub fn names_persons(column: &Profile) -> bool {
    let are_kinds = ["subject", "customer", "patient", "user"].contains(&column.name.as_str())
        && column.distinct() < FEWEST_VALUES / 2
        && column.keys.iter().all(|key| !key.contains(is_digit));
    column.name.is_person() && column.distinct() > 2 && (column.is_whole || !column.is_numeric) && !are_kinds
}

pub fn could_be_cluster(file: Evidence, column: &Profile) -> bool {
    let is_key = file.known.key == [column.at];
    let is_id = is_key
        || file.known.reason(column.at) == Reason::OtherId
        || file.known.role(column.at) == Role::Id && (column.name.is_id() || column.name.is_person());
    let is_enough = column.distinct() >= FEWEST_VALUES || is_key && file.is_chosen(column);
    is_id && (names_persons(column) || is_enough && !column.name.is_site())
}

fn inferred<'a>(
    file: Evidence<'a>,
    at: usize,
    selection: &Selection,
    repeats: Option<usize>,
) -> Result<Option<Id<'a>>> {
    let numbered = |column: &'a Profile<'a>| Some((column, Clusters::if_repeated(column.column)?));
    // A join refuses an ID that repeats, so its key needs no search here.
    let has_only_labels = file.joined_output.is_some() && file.known.outputs.is_empty();
    let is_joined = has_only_labels || file.label().is_none() && file.truth.is_some();
    let may_repeat =
        |column: &&Profile| could_be_cluster(file, column) && !(is_joined && file.known.key == [column.at]);
    let mut ids = Vec::from_iter(file.profiles.iter().filter(may_repeat).filter_map(numbered));
    if ids.is_empty() && repeats.is_none() {
        return Ok(None);
    }
    let models = stacks(file.table, &Vec::from_iter(file.known.columns(Role::Model)));
    let masks =
        Vec::from_iter([&selection.reported].into_iter().chain(&selection.chosen_on).map(|masks| &masks[at]));
    // With no stacked models and no filter, the number of clusters shows whether an ID repeats.
    let is_whole = |mask: &[bool]| models.is_empty() && mask.is_empty();
    ids.retain(|(_, clusters)| {
        let repeats_at_all = clusters.count() < clusters.of_row.len();
        masks.iter().any(|mask| {
            if is_whole(mask) { repeats_at_all } else { most_rows_within_model(clusters, &models, mask) > 1 }
        })
    });
    if let Some(repeats) = repeats.filter(|_| ids.is_empty()) {
        // Any column identifies the cases if each value comes once in each repeat, with the same label.
        let identifies = |(_, clusters): &Id| {
            most_rows_within_model(clusters, &models, masks[0]) == repeats
                && file.label().is_some_and(|label| clusters.determine(|row| label.cells.at(row)))
        };
        let is_free = |column: &&Profile| match file.known.role(column.at) {
            Role::Unused => !file.is_chosen(column) && column.distinct() > 2,
            role => role == Role::Id,
        };
        return Ok(file
            .profiles
            .iter()
            .filter(is_free)
            .take(MOST_TRIED)
            .filter_map(numbered)
            .find(identifies));
    }
    ids.sort_by_key(|(id, clusters)| (!names_persons(id), clusters.count(), id.name.as_str()));
    let is_crossed = |(_, other): &Id| !other.are_nested_in(&ids[0].1) && !ids[0].1.are_nested_in(other);
    if file.choices.independent || !ids.iter().skip(1).any(is_crossed) {
        return Ok(ids.into_iter().next());
    }
    let crossed =
        Vec::from_iter(ids[..1].iter().chain(ids[1..].iter().filter(|id| is_crossed(id))).map(|id| id.0));
    let answer = |id: &&Profile| {
        let cluster = Some(id.column.name.clone());
        Answer::new(
            format!("Those with the same {}", id.column.name),
            Choices { cluster, ..Choices::default() },
        )
    };
    let message = format!("The IDs in {} repeat, and they cross each other.", quoted_names(&crossed));
    let question = Question::new(crossed.iter().map(answer)).about(full_names(&crossed));
    Err(InputError::ask(message, "Which rows are most alike, and so form the clusters?", question)
        .within(&file.table.name))
}

/// Returns the most rows that one cluster has within one model. `models` is empty unless they are stacked.
fn most_rows_within_model(clusters: &Clusters, models: &[Vec<u32>], mask: &[bool]) -> usize {
    let (mut seen, mut most) = (vec![[0u32; 2]; clusters.count()], 0);
    let mut visit = |model: u32, row: usize| {
        if !is_excluded(mask, row) {
            let [last_model, rows] = &mut seen[clusters.at(row)];
            (*last_model, *rows) = (model, if *last_model == model { *rows + 1 } else { 1 });
            most = most.max(*rows);
        }
    };
    if models.is_empty() {
        (0..clusters.of_row.len()).for_each(|row| visit(0, row));
    }
    (0..).zip(models).for_each(|(model, rows)| rows.iter().for_each(|&row| visit(model, row as usize)));
    most as usize
}

/// Warns of persons or other clusters that have rows both among the reported ones and in another part.
pub fn shared_clusters(files: &[Evidence], selection: &Selection) -> Option<Warning> {
    let others = selection.chosen_on.as_ref().or(selection.other_parts.as_ref())?;
    let divided = files.iter().enumerate().filter(|&(at, _)| !others[at].is_empty());
    let ids = Vec::from_iter(divided.filter_map(|(at, &file)| {
        let own = file.known.dependence.clusters.clone().map(|(id, clusters)| (&file.profiles[id], clusters));
        let person = || file.profiles.iter().find(|id| names_persons(id) && could_be_cluster(file, id));
        Some((at, own.or_else(|| person().map(|id| (id, Clusters::of(id.column))))?))
    }));
    let hashes = |masks: &Masks| {
        let of_files = ids.iter().flat_map(|(at, (_, clusters))| {
            let rows = (0..clusters.of_row.len()).filter(|&row| !is_excluded(&masks[*at], row));
            rows.map(|row| clusters.hashes[clusters.at(row)])
        });
        HashSet::<_>::from_iter(of_files.filter(|&hash| hash != NO_ID))
    };
    let shared = hashes(&selection.reported).intersection(&hashes(others)).count();
    let (_, (id, _)) = ids.first().filter(|_| shared > 0)?;
    let others =
        if selection.chosen_on.is_some() { "those that choose the threshold" } else { "the other parts" };
    let message = format!(
        "{} of {} {} both in the reported rows and in {others}, so the results may be optimistic.",
        counted(shared, "value"),
        id.quoted(),
        if shared == 1 { "is" } else { "are" }
    );
    Some(Warning::new(WarningCode::ClustersShared, message))
}
