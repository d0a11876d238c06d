//! This module finds the columns that identify a case in several files. Their values show it, whatever their names.

use std::borrow::Cow;

use foldhash::HashSet;

use super::choices::Role;
use super::content::looks_unique;
use super::guess::Guess;
use crate::input::column::Column;
use crate::input::names::polarity;
use crate::input::table::Table;

const SAMPLED: usize = 200;
/// Each pair of columns takes a pass over one of them, so only so many columns are tried under other names.
const MOST_TRIED: usize = 8;

pub fn find(guesses: &mut [Guess]) {
    let Some((first, others)) = guesses.split_first_mut() else { return };
    for other in others.iter_mut() {
        let (own, theirs): (Vec<usize>, Vec<usize>) = shared_key(first, other).into_iter().unzip();
        if !own.is_empty() && (first.findings.key.is_empty() || first.findings.key == own) {
            set_key(first, own);
            set_key(other, theirs);
        }
    }
    for guess in guesses.iter_mut().filter(|guess| guess.findings.key.is_empty()) {
        guess.findings.key.extend(guess.with(Role::Id));
    }
}

fn set_key(guess: &mut Guess, key: Vec<usize>) {
    if let Some(named) = guess.with(Role::Id).filter(|at| !key.contains(at)) {
        guess.roles[named] = Some(Role::Unused);
    }
    key.iter().for_each(|&at| guess.roles[at] = Some(Role::Id));
    guess.findings.key = key;
}

/// Returns the columns that could be part of a key. A table's only column of numbers may be its score.
fn candidates(guess: &Guess) -> Vec<usize> {
    if let Some(chosen) = guess.with(Role::Id).filter(|&at| guess.is_chosen(at)) {
        return vec![chosen];
    }
    let could_identify = |&at: &usize| {
        let (name, content) = (&guess.names[at], &guess.contents[at]);
        let is_answer = content.distinct() <= 2 && content.keys.iter().all(|key| polarity(key).is_some());
        let is_result = name.is_score() || name.is_prediction() || name.is_label() || name.mentions_label();
        let is_free = !guess.is_chosen(at) && matches!(guess.roles[at], None | Some(Role::Unused));
        guess.roles[at] == Some(Role::Id)
            || is_free && !is_result && !is_answer && (content.is_whole || !content.is_numeric)
    };
    (0..guess.roles.len()).filter(could_identify).collect()
}

/// Returns whether at least half of some evenly spaced cells of the shorter column are also in the longer one.
fn share_values(a: &Column, b: &Column) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let mut unseen = HashSet::<_>::from_iter(
        (0..short.len()).step_by(short.len() / SAMPLED + 1).map(|row| short.text(row)),
    );
    unseen.remove("");
    let allowed = unseen.len() / 2;
    (0..long.len()).any(|row| unseen.remove(&long.text(row)) && unseen.len() <= allowed)
}

fn shared_key(a: &Guess, b: &Guess) -> Vec<(usize, usize)> {
    let is_namesake = |&(x, y): &(usize, usize)| a.names[x].as_str() == b.names[y].as_str();
    let are_shared = |&(x, y): &(usize, usize)| share_values(a.column(x), b.column(y));
    if let Some(ids) =
        a.with(Role::Id).zip(b.with(Role::Id)).filter(|ids| is_namesake(ids) || are_shared(ids))
    {
        return vec![ids];
    }
    let has_label = |guess: &Guess| guess.has(Role::Label) || guess.names.iter().any(|name| name.is_label());
    let needs_join = !(has_label(a) && has_label(b));
    let (own, theirs) = (candidates(a), candidates(b));
    let all = own
        .iter()
        .enumerate()
        .flat_map(|(i, &x)| theirs.iter().enumerate().map(move |(j, &y)| (i.max(j), (x, y))));
    let mut pairs = Vec::from_iter(
        all.filter(|(place, pair)| is_namesake(pair) || needs_join && *place < MOST_TRIED).map(|it| it.1),
    );
    // Two files' row numbers overlap whatever their rows are, so only a name of their own can make them a key.
    let is_numbering = |guess: &Guess, at: usize| guess.findings.index == Some(at);
    let is_nameless = |at: usize| a.names[at].is_index() || a.column(at).name == "column 1";
    pairs.retain(|pair @ &(x, y)| {
        !(is_numbering(a, x) || is_numbering(b, y)) || is_namesake(pair) && !is_nameless(x)
    });
    // A table with a label and one column of numbers needs that column as its score, unless it is the truth file.
    let is_needed = |guess: &Guess, at: usize| {
        guess.score_columns().iter().all(|&it| it == at || guess.contents[it].is_two_valued())
            && guess.contents[at].is_numeric
    };
    pairs.retain(|&(x, y)| {
        !(is_needed(a, x) && is_needed(b, y)) && (needs_join || !is_needed(a, x) && !is_needed(b, y))
    });
    pairs.sort_by_key(|pair| !is_namesake(pair));
    let is_unique = |key: &[(usize, usize)]| {
        let (own, theirs): (Vec<_>, Vec<_>) = key.iter().map(|&(x, y)| (a.column(x), b.column(y))).unzip();
        [looks_unique(&own), looks_unique(&theirs)]
    };
    // A file that stacks several models repeats its key, which a name or words must then vouch for.
    let is_key = |pair: &(usize, usize)| match is_unique(&[*pair]) {
        [true, true] => are_shared(pair),
        [false, false] => false,
        _ => needs_join && (is_namesake(pair) || !a.contents[pair.0].is_numeric) && are_shared(pair),
    };
    if let Some(pair) = pairs.iter().copied().find(is_key) {
        return vec![pair];
    }
    let mut key: Vec<(usize, usize)> = Vec::new();
    for (x, y) in
        pairs.into_iter().filter(|pair| needs_join && (is_namesake(pair) || !a.contents[pair.0].is_numeric))
    {
        if key.iter().all(|taken| taken.0 != x && taken.1 != y) && are_shared(&(x, y)) {
            key.push((x, y));
            if is_unique(&key).contains(&true) {
                return key;
            }
        }
    }
    Vec::new()
}

pub fn id_of<'a>(table: &'a Table, key: &[usize], row: usize) -> Cow<'a, str> {
    match key {
        &[only] => table.columns[only].text(row),
        _ => Vec::from_iter(key.iter().map(|&at| table.columns[at].text(row))).join(" / ").into(),
    }
}
