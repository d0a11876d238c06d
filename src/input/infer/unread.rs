//! This module chooses, from a table's first rows, the columns that need not be read.
//!
//! Only a column with many distinct values is left unread, because later rows cannot change the role of such a column.

use serde::Deserialize;

use super::choices::{Choices, Role, find_column};
use super::content::{Content, rough_numbers};
use super::output::Kind;
use super::roles;
use crate::input::error::Warning;
use crate::input::limits;
use crate::input::table::Table;
use crate::text::words::{counted, quoted_list};

/// This says what the files are read for.
#[derive(Default, Deserialize)]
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
    let (tables, roles) = ([table], choices.roles.iter().filter(|it| it.role != Role::Unused));
    let filters = choices.filters.iter().chain(&choices.choose_on);
    let models = choices.only.iter().chain(&choices.lower).chain(&choices.higher);
    let names = roles.map(|it| &it.column).chain(filters.map(|it| &it.column)).chain(models);
    let names =
        names.chain(choices.orders.iter().map(|it| &it.0)).chain(&choices.removed).map(String::as_str);
    names.chain(choices.covariates(&tables)).filter_map(|name| find_column(table, name)).collect()
}

/// `sample` holds the first of a file's `rows`. The warning names any columns that would have been models.
pub fn choose(
    sample: Table,
    rows: usize,
    needs: &Needs,
    earlier: &[Table],
) -> (Vec<String>, Option<Warning>) {
    let is_alike = |table: &&Table| {
        table.rows > 0 && table.columns.iter().map(|it| &it.name).eq(sample.columns.iter().map(|it| &it.name))
    };
    match earlier.iter().find(is_alike) {
        // The shards of one table must agree.
        Some(shard) => {
            let named = named(&sample, &needs.choices);
            let columns = shard.columns.iter().enumerate();
            let unread = columns.filter(|(at, column)| column.unread_head().is_some() && !named.contains(at));
            (unread.map(|it| it.1.name.clone()).collect(), None)
        }
        None if needs.choices.multi_label => (Vec::new(), None),
        None => by_roles(sample, rows, needs),
    }
}

fn by_roles(sample: Table, rows: usize, needs: &Needs) -> (Vec<String>, Option<Warning>) {
    let roles_of =
        |table: &Table| roles::assign(std::slice::from_ref(table), &needs.choices).remove(0).of_column;
    let (roles, named, all) = (roles_of(&sample), named(&sample, &needs.choices), 0..sample.columns.len());
    let asked = roles::asked_columns(&sample, &needs.choices).count();
    let are_models_named = asked > 0 && asked == needs.choices.only.len();
    let kind = |at: usize| Kind::of(&sample.columns[at].name, &rough_numbers(&sample.columns[at]));
    let numeric = all.clone().filter(|&at| sample.columns[at].few_texts().is_none() && roles[at].is_score());
    let decimals = sample.columns.iter().filter(|column| column.holds_plain_numbers());
    let is_too_large = rows.saturating_mul(numeric.count().max(decimals.count())) > limits::SCORES;
    let has_outputs = all.clone().any(|at| roles[at].is_score() && kind(at) > Kind::Feature);
    let is_needless = |&at: &usize| {
        let content = Content::of(&sample.columns[at]);
        let is_unused = match roles[at] {
            Role::Unused => !needs.lists_rows || is_too_large && content.is_numeric,
            Role::Score => are_models_named || is_too_large && has_outputs && kind(at) <= Kind::Feature,
            _ => false,
        };
        let may_be_key = needs.may_join && (content.is_whole || !content.is_numeric);
        is_unused && content.distinct() == usize::MAX && !may_be_key && !named.contains(&at)
    };
    let unread = Vec::from_iter(all.clone().filter(is_needless));
    let name = |at: &usize| sample.columns[*at].name.clone();
    let features = Vec::from_iter(unread.iter().filter(|&&at| roles[at] == Role::Score).map(name));
    let message = format!(
        "{} would pass the limit of 40 million scores, so {} that look like features were not read: {}. Name one as a score to use it.",
        sample.name,
        counted(features.len(), "column"),
        quoted_list(&features)
    );
    let warning =
        (!are_models_named && !features.is_empty()).then(|| Warning::new("columns_unread", message));
    let (names, mut without) = (Vec::from_iter(unread.iter().map(name)), sample);
    unread.iter().for_each(|&at| without.columns[at].leave_unread(without.rows));
    // The presence of a column can decide the role of another.
    let later = roles_of(&without);
    let is_harmless = all.into_iter().all(|at| unread.contains(&at) || later[at] == roles[at]);
    if is_harmless { (names, warning) } else { (Vec::new(), None) }
}
