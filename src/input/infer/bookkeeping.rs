//! This module sets aside the columns that are neither labels nor scores: row numbers, folds, ids and the like.

use super::choices::Role;
use super::content;
use super::guess::Guess;

pub fn give_roles(guess: &mut Guess) {
    for at in guess.open(|_, _| true) {
        if is_index(guess, at) {
            guess.roles[at] = Some(Role::Unused);
            guess.findings.index.get_or_insert(at);
        }
    }
    guess.give(Role::Unused, |name, content| {
        content.is_empty && !name.is_label() || content.reads_as(&["repeat"])
    });
    guess.give(Role::Fold, |name, content| {
        name.is_fold() || content.reads_as(&["fold", "resample", "bootstrap"])
    });
    guess.give(Role::Id, |name, _| name.as_str() == "id");
    guess.give(Role::Id, |name, content| name.is_id() && !name.is_model() && !content.is_two_valued());
    guess.give(Role::Unused, |name, _| {
        name.is_id() && !name.is_model() && !name.mentions_label() || name.is_bookkeeping()
    });
}

fn is_index(guess: &Guess, at: usize) -> bool {
    let (columns, name, content) = (&guess.table.columns, &guess.names[at], &guess.contents[at]);
    let others_have_names = || columns.iter().skip(1).any(|column| !column.name.starts_with("column "));
    let is_unnamed = at == 0 && columns[at].name == "column 1" && others_have_names();
    // SAS calls its column of row numbers "Obs".
    let has_role =
        name.is_score() || name.is_id() || name.is_fold() || name.is_label() && name.as_str() != "obs";
    let is_numbering = at == 0 && columns.len() > 2 && !has_role && content::is_running(&columns[at]);
    (is_unnamed || name.is_index()) && content.is_whole && !content.is_two_valued() || is_numbering
}
