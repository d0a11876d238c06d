//! This module finds the columns that identify a case. In several files their values show it, whatever their names.

use foldhash::HashSet;

use super::prelude::*;
use crate::input::profile::looks_unique;

const SAMPLED: usize = 200;
/// Each pair of columns takes a pass over one of them, so only this many columns are tried under other names.
const MOST_TRIED: usize = 8;

type Pair<'a> = [&'a Profile<'a>; 2];

pub fn recognise(files: &[Evidence]) -> Vec<Proposal> {
    let mut keys = vec![Vec::new(); files.len()];
    for (at, &other) in files.iter().enumerate().skip(1) {
        let (own, theirs): (Vec<_>, Vec<_>) =
            shared_key(files[0], other).iter().map(|[x, y]| (x.at, y.at)).unzip();
        if !own.is_empty() && (keys[0].is_empty() || keys[0] == own) {
            (keys[0], keys[at]) = (own, theirs);
        }
    }
    let proposal = |(&file, shared): (&Evidence, Vec<usize>)| {
        let (key, reason) =
            if shared.is_empty() { (own_key(file), Reason::NamedId) } else { (shared, Reason::SharedKey) };
        let proposal = Proposal::giving(key.iter().map(|&at| &file.profiles[at]), Role::Id, reason);
        Proposal { key, ..proposal }
    };
    files.iter().zip(keys).map(proposal).collect()
}

/// Of several IDs, a person's comes first, because its repeats are not independent.
fn own_key(file: Evidence) -> Vec<usize> {
    if file.has(Role::Id) {
        return file.known.columns(Role::Id).collect();
    }
    let is_plain = |id: &Profile| id.name.as_str() == "id";
    let ids = file.with_reason(Reason::OtherId).filter(|id| is_plain(id) || id.distinct() > 2);
    let best = ids.max_by_key(|id| (id.name.is_person(), id.distinct(), is_plain(id), id.name.as_str()));
    Vec::from_iter(best.map(|id| id.at))
}

fn is_named(file: Evidence, column: &Profile) -> bool {
    file.known.role(column.at) == Role::Id || file.known.reason(column.at) == Reason::OtherId
}

/// Returns the columns that could be part of a key, with the named IDs in front.
fn candidates(file: Evidence<'_>) -> Vec<&Profile<'_>> {
    if file.has(Role::Id) {
        return file.with(Role::Id).collect();
    }
    let could_identify = |column: &&Profile| {
        let is_answer = column.distinct() <= 2 && column.keys.iter().all(|key| polarity(key).is_some());
        let is_result = column.name.is_score() || column.name.is_prediction() || column.name.is_like_label();
        let is_free = file.known.role(column.at) == Role::Unused && !file.is_wanted(column);
        is_named(file, column)
            || is_free && !is_result && !is_answer && (column.is_whole || !column.is_numeric)
    };
    let mut columns = Vec::from_iter(file.profiles.iter().filter(could_identify));
    columns.sort_by_key(|column| !is_named(file, column));
    columns
}

/// Returns whether at least half of some evenly spaced cells of the shorter column are also in the longer one.
fn share_values([a, b]: Pair) -> bool {
    let (short, long) =
        if a.table.rows <= b.table.rows { (a.column, b.column) } else { (b.column, a.column) };
    let sample = (0..short.len()).step_by(short.len() / SAMPLED + 1);
    let mut unseen = HashSet::<_>::from_iter(sample.map(|row| short.text(row)));
    unseen.remove("");
    let allowed = unseen.len() / 2;
    (0..long.len()).any(|row| unseen.remove(&long.text(row)) && unseen.len() <= allowed)
}

fn shared_key<'a>(a: Evidence<'a>, b: Evidence<'a>) -> Vec<Pair<'a>> {
    let has_label = |file: Evidence| {
        file.has(Role::Label)
            || file.unassigned().any(|column| column.name.is_label() && column.could_be_classes)
    };
    let needs_join = !(has_label(a) && has_label(b));
    let is_namesake = |[x, y]: Pair| x.name.as_str() == y.name.as_str();
    let are_named = |[x, y]: Pair| is_named(a, x) && is_named(b, y);
    // Two files' row numbers overlap whatever their rows are, so only a name of their own can make them a key.
    let is_numbering =
        |[x, y]: Pair| a.known.reason(x.at) == Reason::RowNumber || b.known.reason(y.at) == Reason::RowNumber;
    let is_nameless = |column: &Profile| column.name.is_index() || column.column.name == "column 1";
    // A table with a label and one column of numbers needs that column as its score, unless it is the truth file.
    let is_needed = |file: Evidence, column: &Profile| {
        column.is_numeric && file.numeric().all(|other| other.at == column.at || other.is_two_valued())
    };
    let is_possible = |pair @ [x, y]: Pair| {
        let needed = usize::from(is_needed(a, x)) + usize::from(is_needed(b, y));
        are_named(pair)
            || (!is_numbering(pair) || is_namesake(pair) && !is_nameless(x))
                && needed <= usize::from(needs_join)
    };
    let (theirs, mut pairs) = (candidates(b), Vec::new());
    for (i, x) in candidates(a).into_iter().enumerate() {
        for (j, &y) in theirs.iter().enumerate() {
            let is_tried = is_namesake([x, y]) || (needs_join || are_named([x, y])) && i.max(j) < MOST_TRIED;
            pairs.extend((is_tried && is_possible([x, y])).then_some([x, y]));
        }
    }
    pairs.sort_by_key(|&pair| (!are_named(pair), !is_namesake(pair)));
    let is_unique = |key: &[Pair]| {
        [0, 1].map(|side| looks_unique(&Vec::<&Column>::from_iter(key.iter().map(|pair| pair[side].column))))
    };
    // A file that stacks several models repeats its key, so the key must then be named or hold words.
    let is_trusted = |pair: Pair| are_named(pair) || needs_join && (is_namesake(pair) || !pair[0].is_numeric);
    let is_key = |&pair: &Pair| match is_unique(&[pair]) {
        [false, false] => false,
        [own, other] => {
            (own && other || is_trusted(pair)) && (are_named(pair) && is_namesake(pair) || share_values(pair))
        }
    };
    if let Some(pair) = pairs.iter().copied().find(is_key) {
        return vec![pair];
    }
    let mut key: Vec<Pair> = Vec::new();
    for pair in pairs.into_iter().filter(|&pair| needs_join && is_trusted(pair)) {
        let is_new = key.iter().all(|taken| taken[0].at != pair[0].at && taken[1].at != pair[1].at);
        if is_new && share_values(pair) {
            key.push(pair);
            if is_unique(&key).contains(&true) {
                return key;
            }
        }
    }
    Vec::new()
}
