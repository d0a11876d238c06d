//! A repeated value far off a score's scale probably stands for a missing one, and would be ranked as an extreme.

use super::candidate::Candidate;
use crate::input::build::numeric::missing_numbers;
use crate::input::classes::positive_of_pair;
use crate::input::infer::prelude::*;
use crate::text::numbers::{plain, range, significant};

pub fn check(candidate: Candidate) -> Option<InputError> {
    let mut columns = Vec::new();
    for (file, output) in candidate.dataset.models.iter().map(|model| candidate.source(model)) {
        columns.extend(output.columns().into_iter().map(|at| (file, &file.profiles[at])));
    }
    columns.dedup_by_key(|(_, column)| std::ptr::from_ref(*column));
    let coded = Vec::from_iter(columns.into_iter().map(|(file, column)| (column, open_codes(file, column))));
    let (first, codes) = coded.iter().find(|(_, codes)| !codes.is_empty())?;
    let alike = Vec::from_iter(coded.iter().filter(|(_, own)| own == codes).map(|&(column, _)| column));
    // A zero may stand for a missing blood pressure, and yet be a real count in the next column.
    let is_real_elsewhere =
        coded.iter().any(|(column, own)| own != codes && codes.iter().any(|&code| is_real(column, code)));
    let (codes, classes) = (Vec::from_iter(codes.iter().copied().map(plain)), &candidate.dataset.classes);
    let is_a_class =
        positive_of_pair(&classes.all).is_none() && codes.iter().any(|code| classes.with_key(code).is_some());
    let in_column = |column: &&Profile| {
        let name = if candidate.files.len() > 1 { column.full_name() } else { column.column.name.clone() };
        codes.iter().map(move |code| format!("{name}={code}"))
    };
    let is_by_column = is_real_elsewhere || is_a_class;
    let missing = if is_by_column { alike.iter().flat_map(in_column).collect() } else { codes.clone() };
    let (listed, scale) = (codes.join(" and "), first.scale());
    let others = range([scale.low, scale.high], |end| plain(significant(end, 3)));
    let answers = [
        Answer::new(format!("{listed} means missing"), Choices { missing, ..Choices::default() }),
        Answer::new("It is a real score", Choices::of_roles(full_names(&alike), Role::Score)),
    ];
    let message = format!("{} has {listed} among scores of {others}.", first.quoted());
    let question = Question::new(answers).about(full_names(&alike));
    Some(InputError::ask(message, "Is that a code for a missing score?", question).within(&first.table.name))
}

/// Returns the column's codes about which the user has said nothing yet.
fn open_codes(file: Evidence, column: &Profile) -> Vec<f64> {
    let known = missing_numbers(file.table, column.at, file.choices);
    let codes = (column.is_numeric && !file.is_chosen(column)).then(|| &column.scale().codes);
    codes.into_iter().flatten().filter(|code| !known.contains(code)).copied().collect()
}

fn is_real(column: &Profile, value: f64) -> bool {
    let is_on_scale = column.is_numeric && !column.scale().codes.contains(&value);
    is_on_scale && (0..column.table.rows).any(|row| column.number(row) == value)
}
