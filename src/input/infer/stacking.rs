//! This module decides whether a table stacks several models. It does so only if they share their cases.

use std::collections::HashMap;

use super::choices::Role;
use super::content::{Content, Keyed, holds_codes, is_shuffled};
use super::guess::Guess;
use crate::input::column::Column;
use crate::input::names::Name;
use crate::input::table::Table;
use crate::text::decimal;
use crate::text::words::{counted, quoted, quoted_list};

#[derive(PartialEq)]
enum Sharing {
    Shared,
    Apart,
    Unknown,
}

pub fn give_roles(guess: &mut Guess, classes: &[String]) {
    let named = guess.open(|name, content| name.is_model() && (content.is_whole || !content.is_numeric));
    let is_guess = !guess.has(Role::Model);
    if is_guess && !named.is_empty() {
        give_named(guess, &named);
    }
    give_tuning(guess, classes);
    let columns = Vec::from_iter((0..guess.roles.len()).filter(|&at| guess.roles[at] == Some(Role::Model)));
    let groups = stacks(guess.table, &columns);
    let models = groups.len();
    if models > 1 {
        set_aside_case_numbers(guess, &groups);
    } else {
        warn_of_repeated_cases(guess);
    }
    if is_guess && models > 1 {
        let names = quoted_list(&Vec::from_iter(columns.iter().map(|&at| &guess.column(at).name)));
        guess.warn(
            "models_stacked",
            format!("The rows were split into {} by {names}.", counted(models, "model")),
        );
    }
}

/// A column that counts the rows of each model is no score.
fn set_aside_case_numbers(guess: &mut Guess, groups: &[(String, Vec<u32>)]) {
    for at in guess.open(|name, content| content.is_numeric && content.is_whole && !name.is_score()) {
        let counts = |rows: &[u32], first: u32| {
            rows.iter()
                .zip(first..)
                .all(|(&row, number)| guess.column(at).text(row as usize) == number.to_string())
        };
        if groups.iter().all(|(_, rows)| rows.len() > 10 && (counts(rows, 0) || counts(rows, 1))) {
            guess.roles[at] = Some(Role::Unused);
        }
    }
}

/// Any column may name models. It may as well name the visits of each patient, so the rows stay together.
fn warn_of_repeated_cases(guess: &mut Guess) {
    let Some(labels) = guess.with(Role::Label).map(|at| Keyed::of(guess.column(at))) else { return };
    let (rows, ids) = (guess.table.rows, guess.with(Role::Id).map(|at| guess.column(at)));
    let repeats_cases = |&at: &usize| {
        let distinct = guess.contents[at].distinct();
        let is_free = matches!(guess.roles[at], None | Some(Role::Unused)) && !guess.is_chosen(at);
        if !is_free || !(2..=rows / 4).contains(&distinct) || rows % distinct != 0 {
            return false;
        }
        if Keyed::of(guess.column(at)).sizes().iter().any(|size| size * distinct != rows) {
            return false;
        }
        let groups = stacks(guess.table, &[at]);
        let in_order = |rows: &[u32]| Vec::from_iter(rows.iter().map(|&row| labels.at(row as usize)));
        let first = in_order(&groups[0].1);
        let have_same_ids = |ids: &Column| {
            let cases = |rows: &[u32]| {
                let mut cases =
                    Vec::from_iter(rows.iter().map(|&row| (ids.text(row as usize), labels.at(row as usize))));
                cases.sort_unstable();
                cases
            };
            let first = cases(&groups[0].1);
            groups[1..].iter().all(|(_, rows)| cases(rows) == first)
        };
        is_shuffled(&first) && groups[1..].iter().all(|(_, rows)| in_order(rows) == first)
            || ids.is_some_and(have_same_ids)
    };
    if let Some(at) = (0..guess.roles.len()).find(repeats_cases) {
        let name = quoted(&guess.column(at).name);
        let message = format!(
            "The same cases are repeated for each value of {name}, and were pooled (analysed together). If it names models or readers, \
             give it the role of model name (--model {name})."
        );
        guess.warn("cases_repeated", message);
    }
}

fn give_named(guess: &mut Guess, columns: &[usize]) {
    let (first, groups) = (columns[0], stacks(guess.table, columns));
    let (name, are_small) = (quoted(&guess.column(first).name), guess.table.rows < 5 * groups.len());
    let could_be_score = guess.contents[first].is_numeric && guess.names[first].as_str() == "model";
    let sharing = if groups.len() == guess.table.rows { Sharing::Apart } else { sharing(guess, &groups) };
    let role = match sharing {
        Sharing::Shared => Role::Model,
        _ if could_be_score && (are_small || groups.len() > 10) => return,
        Sharing::Unknown if !are_small || groups.len() <= 10 => {
            let message = format!(
                "{name} divides the rows into {} groups that do not seem to hold the same cases.",
                groups.len()
            );
            guess.ask(
                first,
                message,
                "Does it name models to compare, or do all the rows belong to one model?",
                &["model", "unused"],
            );
            Role::Unused
        }
        _ => {
            let message =
                format!("{name} does not split the rows into models, because its groups share no cases.");
            guess.warn("models_pooled", message);
            Role::Unused
        }
    };
    columns.iter().for_each(|&at| guess.roles[at] = Some(role));
}

/// Hyperparameters tell models apart if their values vary while the same cases repeat.
fn give_tuning(guess: &mut Guess, classes: &[String]) {
    let rows = guess.table.rows;
    let is_resampling_export =
        [Role::Prediction, Role::Fold, Role::Id].into_iter().all(|role| guess.has(role));
    let is_tuning = |name: &Name, content: &Content| {
        let names_class = || classes.iter().any(|class| name.as_str().ends_with(Name::of(class).as_str()));
        let is_output = || name.is_score() || name.is_prediction() || names_class();
        name.is_tuning() || is_resampling_export && content.distinct() <= rows / 4 && !is_output()
    };
    let settings = guess.open(is_tuning);
    let varying = Vec::from_iter(
        settings.iter().copied().filter(|&at| (2..rows).contains(&guess.contents[at].distinct())),
    );
    let tells_apart = !varying.is_empty()
        && !guess.has(Role::Model)
        && sharing(guess, &stacks(guess.table, &varying)) != Sharing::Apart;
    for at in settings {
        guess.roles[at] = Some(if tells_apart && varying.contains(&at) { Role::Model } else { Role::Unused });
    }
}

fn sharing(guess: &Guess, groups: &[(String, Vec<u32>)]) -> Sharing {
    let labels = guess.with(Role::Label).map(|at| Keyed::of(guess.column(at)));
    let label = |&row: &u32| labels.as_ref().and_then(|labels| labels.at(row as usize));
    let Some((_, largest)) = groups.iter().max_by_key(|(_, rows)| rows.len()).filter(|_| groups.len() > 1)
    else {
        return Sharing::Shared;
    };
    // A case is known by its id, or else by any words that differ between all the rows of one group.
    let words = guess.open(|name, content| {
        !content.is_numeric && !name.is_model() && content.distinct() >= largest.len().max(3)
    });
    let mut have_own_codes = false;
    if let Some(column) = guess.with(Role::Id).or(words.first().copied()).map(|at| guess.column(at)) {
        let ids = column.distinct();
        let (mut first, mut same, mut other) = (vec![None; ids.texts.len()], 0, 0);
        for (group, row) in
            groups.iter().enumerate().flat_map(|(at, (_, rows))| rows.iter().map(move |row| (at, row)))
        {
            let (earlier, class) = *first[ids.code(*row as usize)].get_or_insert((group, label(row)));
            *if class == label(row) { &mut same } else { &mut other } += usize::from(earlier != group);
        }
        if same > 50 * other && 2 * same > guess.table.rows - largest.len() {
            return Sharing::Shared;
        }
        if other > 0 || largest.len() < 5 {
            return Sharing::Apart;
        }
        have_own_codes = same == 0 && holds_codes(column);
    }
    // Without ids, each group must have the labels of the largest, apart from a few lost rows.
    let sorted = |rows: &[u32]| {
        let mut all = Vec::from_iter(rows.iter().map(label));
        all.sort_unstable();
        all
    };
    let (all, in_order) = (sorted(largest), || largest.iter().map(label));
    let is_in_order = |rows: &[u32]| {
        let mut rest = in_order();
        5 * rows.len() >= 4 * all.len() && rows.iter().all(|row| rest.any(|it| it == label(row)))
    };
    // Each row of stacked models may have a code of its own, but then only the order of the labels shows the cases.
    if have_own_codes
        && labels.is_some()
        && !(is_shuffled(&Vec::from_iter(in_order())) && groups.iter().all(|it| is_in_order(&it.1)))
    {
        return Sharing::Apart;
    }
    match (groups.iter().all(|(_, rows)| sorted(rows) == all || is_in_order(rows)), guess.has(Role::Id)) {
        (true, _) => Sharing::Shared,
        (false, true) => Sharing::Apart,
        (false, false) => Sharing::Unknown,
    }
}

/// Returns the name and the rows of each combination of these columns, in order of first appearance.
pub fn stacks(table: &Table, columns: &[usize]) -> Vec<(String, Vec<u32>)> {
    let columns =
        Vec::from_iter(columns.iter().map(|&at| (&table.columns[at], Keyed::of(&table.columns[at]))));
    let part = |column: &Column, row: usize| match column.text(row) {
        text if text.is_empty() || decimal::parse(&*text).is_some() => format!("{} {text}", column.name),
        text => text.into(),
    };
    let (mut stacks, mut seen, mut key) = (Vec::<(String, Vec<u32>)>::new(), HashMap::new(), Vec::new());
    for row in (0..table.rows).filter(|_| !columns.is_empty()) {
        key.clear();
        key.extend(columns.iter().map(|(_, cells)| cells.at(row)));
        let at = seen.get(&key).copied().unwrap_or_else(|| {
            stacks.push((Vec::from_iter(columns.iter().map(|it| part(it.0, row))).join(", "), Vec::new()));
            seen.insert(key.clone(), stacks.len() - 1);
            stacks.len() - 1
        });
        stacks[at].1.push(row as u32);
    }
    stacks
}
