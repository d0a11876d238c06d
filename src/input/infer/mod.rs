//! This module decides how some tables are read. It takes the one reading that survives, or returns one question.

mod ask;
mod bookkeeping;
mod checks;
mod column_order;
mod condition;
mod conflicts;
mod decide;
mod dependence;
mod fit;
mod held_out;
mod keys;
mod label;
mod layouts;
mod positive;
mod prelude;
mod proposal;
mod propose;
mod refusals;
mod several_labels;
mod truth;
pub mod unread;
mod word_order;

use std::rc::Rc;

use super::build::Dataset;
use super::choices::ChosenRole;
use super::gather;
use super::infer::prelude::*;
use super::reading::{Output, Reading};
pub use decide::Checks;
use propose::Files;

pub struct Outcome {
    /// These are the tables that the reading is for.
    pub tables: Rc<[Table]>,
    /// Even a refused reading shows what was understood.
    pub reading: Reading,
    pub dataset: Result<Dataset>,
}

pub fn read(tables: &Rc<[Table]>, choices: &Choices, checks: Checks) -> Outcome {
    let tables = reshaped(tables, choices);
    let (reading, dataset) = decide::decide(&Files::new(&tables), choices, checks);
    Outcome { tables, reading, dataset }
}

/// A lone table may have another shape than a row for each case, unless the user names a column that would then go.
fn reshaped(tables: &Rc<[Table]>, choices: &Choices) -> Rc<[Table]> {
    let [table] = &tables[..] else { return Rc::clone(tables) };
    let keeps_named = |new: &Table| {
        unread::named(table, choices).iter().all(|&at| find_column(new, &table.columns[at].name).is_some())
    };
    gather::reshaped(table).filter(keeps_named).map_or(Rc::clone(tables), |table| [table].into())
}

/// Returns whether a table would give a result by itself, perhaps after a question.
pub fn gives_result(table: Table) -> bool {
    let outcome = read(&gather::gather(vec![table]).into(), &Choices::default(), Checks::Skip);
    outcome.dataset.err().is_none_or(|error| error.question.is_some_and(|question| !question.lacks_file))
}

/// Returns choices under which a stored analysis has its models again. `keys` are the keys that it stored.
pub fn restoring(tables: &Rc<[Table]>, choices: &Choices, keys: &[String]) -> Choices {
    let (tables, mut restored) = (reshaped(tables, choices), choices.clone());
    for (table, file) in tables.iter().zip(Files::new(&tables).propose(choices).files) {
        // A stored threshold for a column in percent is in percent too.
        let is_as_stored =
            |output: &&Output| !matches!(output.source, Source::Score { unit: Unit::Percent, .. });
        let is_model = |key: &String, at: usize| {
            file.outputs.iter().filter(is_as_stored).any(|output| {
                output.columns() == [at] || !key.contains(':') && output.columns().contains(&at)
            })
        };
        let lost =
            |key: &String| find_column(table, key).filter(|&at| !is_model(key, at) && !file.is_chosen(at));
        for at in keys.iter().filter_map(lost) {
            let role = if file.role(at) == Role::Prediction { Role::Prediction } else { Role::Score };
            restored.roles.push(ChosenRole { column: full_name(table, at), role });
        }
    }
    restored
}
