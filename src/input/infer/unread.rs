//! This module chooses, from a table's first rows, the columns that need not be read.
//!
//! Only a column with many distinct values is left unread, because later rows cannot change the role of such a column.

use serde::Deserialize;

use super::prelude::*;
use super::propose::Files;
use crate::input::cell::is_missing;
use crate::input::filter::Filter;
use crate::input::lookup::{covariate_columns, find_columns, is_ignored};
use crate::input::table::Unread;

/// The page lists a row with all its cells, unless the table would take more memory than this.
const MOST_LISTED_BYTES: usize = 150_000_000;

/// This says what the files are read for.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Needs {
    pub choices: Choices,
    /// The page lists rows with all their cells.
    pub lists_rows: bool,
    /// Any column of whole numbers or words may be the key to another file.
    pub may_join: bool,
}

/// Returns the columns that the choices use.
pub fn named(table: &Table, choices: &Choices) -> Vec<usize> {
    let roles =
        choices.roles.iter().filter(|chosen| chosen.role != Role::Unused).map(|chosen| &chosen.column);
    let conditions = Vec::from_iter(roles.clone().filter_map(|text| Filter::parse(text)));
    let in_conditions = conditions.iter().flat_map(|filter| [&filter.column, &filter.value]);
    let filtered = choices.all_filters().map(|filter| &filter.column).chain(in_conditions);
    let columns = find_columns(table, roles.chain(filtered).chain(choices.model_names()));
    let is_feature = |&at: &usize| {
        let column = &table.columns[at];
        let head = column.unread_head().unwrap_or(column);
        let is_ordered = |text: &str| {
            is_number(text) || text.len() < 36 && text.matches(is_digit).count() * 2 > text.len()
        };
        let mut filled = head.texts().filter(|text| !is_missing(text)).take(20);
        !is_ignored(table, at, choices)
            && !Name::of(&column.name).is_id()
            && filled.all(|text| is_ordered(&text))
    };
    let features = (0..table.columns.len()).filter(|_| choices.keeps_features).filter(is_feature).collect();
    [columns, covariate_columns(table, choices), features].concat()
}

/// `sample` holds the first of a file's `rows`.
pub fn choose(sample: Table, rows: usize, needs: &Needs, earlier: &[Table]) -> Unread {
    match earlier.iter().find(|table| table.rows > 0 && table.has_same_header(&sample)) {
        // The shards of one table must agree.
        Some(shard) => {
            let named = named(&sample, &needs.choices);
            let columns = shard.columns.iter().enumerate();
            let unread = columns.filter(|(at, column)| column.unread_head().is_some() && !named.contains(at));
            Unread { names: unread.map(|(_, column)| column.name.clone()).collect(), warning: None }
        }
        None if needs.choices.multi_label => Unread::default(),
        None => by_roles(sample, rows, needs),
    }
}

fn by_roles(sample: Table, rows: usize, needs: &Needs) -> Unread {
    let (choices, mut tables) = (&needs.choices, [sample]);
    let (files, named) = (Files::new(&tables), named(&tables[0], choices));
    let (file, profiles) = (files.propose(choices).files.remove(0), &files.profiles[0]);
    let are_models_named =
        !choices.only.is_empty() && find_columns(&tables[0], &choices.only).len() == choices.only.len();
    let is_plain_score = |column: &Profile| {
        file.role(column.at) == Role::Score && file.reason(column.at) != Reason::ScoreOfClass
    };
    // The rows of a stream cannot be estimated, so there only a wide table counts as too large.
    let is_past_limit = rows.saturating_mul(file.outputs.len()) > limits::SCORES
        && (rows < limits::SCORES || file.outputs.len() > 10);
    let best = file.outputs.iter().map(|output| output.kind).max().unwrap_or_default();
    let is_feature = |column: &Profile| column.kind() < best.min(Kind::NamedOutput) && best > Kind::Feature;
    let bytes_of_row = tables[0].columns.iter().map(Column::bytes).sum::<usize>() / tables[0].rows.max(1);
    let lists_rows = needs.lists_rows && rows.saturating_mul(bytes_of_row) <= MOST_LISTED_BYTES;
    let is_needless = |column: &&Profile| {
        let is_unused = match file.role(column.at) {
            Role::Unused => file.is_chosen(column.at) || !lists_rows,
            _ => is_plain_score(column) && (are_models_named || is_past_limit && is_feature(column)),
        };
        let may_be_key =
            needs.may_join && (column.is_whole || !column.is_numeric) && !file.is_chosen(column.at);
        // The values of such a column decide whether a question is asked, or which rows form clusters.
        let is_evidence = column.name.is_label()
            || column.name.mentions_weight()
            || file.reason(column.at) == Reason::OtherId
            || file.reason(column.at) == Reason::RowNumber && file.column(Role::Fold).is_some();
        is_unused
            && column.distinct() == usize::MAX
            && !may_be_key
            && !is_evidence
            && !named.contains(&column.at)
    };
    let unread = Vec::from_iter(profiles.iter().filter(is_needless));
    if unread.is_empty() {
        return Unread::default();
    }
    let features = Vec::from_iter(unread.iter().copied().filter(|column| is_plain_score(column)));
    let message = format!(
        "{} could pass the limit of 40 million scores, so {} that look like features were not read: {}. Name one as a score to use it.",
        tables[0].name,
        counted(features.len(), "column"),
        quoted_names(&features)
    );
    let warning = (!are_models_named && !features.is_empty())
        .then(|| Warning::new(WarningCode::ColumnsUnread, message));
    let (unread, names): (Vec<_>, Vec<_>) =
        unread.iter().map(|column| (column.at, column.column.name.clone())).unzip();
    // The presence of a column can decide the role of another.
    drop(files);
    let sampled = tables[0].rows;
    unread.iter().for_each(|&at| tables[0].columns[at].leave_unread(sampled));
    let later = Files::new(&tables).propose(choices).files.remove(0);
    let is_harmless = (0..file.roles.len()).all(|at| {
        unread.contains(&at)
            || are_models_named
                && !named.contains(&at)
                && [file.role(at), later.role(at)].contains(&Role::Score)
            || later.role(at) == file.role(at)
    });
    if is_harmless { Unread { names, warning } } else { Unread::default() }
}
