//! A repeated value far off a score's scale probably stands for a missing one, and would be ranked as an extreme.

use super::candidate::Candidate;
use crate::input::build::numeric::missing_numbers;
use crate::input::choices::{Choices, Role};
use crate::input::classes::positive_of_pair;
use crate::input::error::InputError;
use crate::input::infer::proposal::Evidence;
use crate::input::profile::Profile;
use crate::input::question::{Answer, Question};
use crate::text::numbers::{plain, range, significant};

pub fn check(candidate: Candidate) -> Option<InputError> {
    let outputs = candidate.dataset.models.iter().map(|model| candidate.source(model));
    let mut columns =
        Vec::from_iter(outputs.flat_map(|(file, output)| {
            output.columns().into_iter().map(move |at| (file, &file.profiles[at]))
        }));
    columns.dedup_by_key(|(_, column)| std::ptr::from_ref(*column));
    let codes_of = |(file, column): &(Evidence, &Profile)| {
        let known = missing_numbers(file.table, column.at, file.choices);
        let is_open = column.is_numeric && !file.known.is_chosen(column.at);
        let codes = is_open.then(|| &column.scale().codes).into_iter().flatten();
        Vec::from_iter(codes.filter(|code| !known.contains(code)).copied())
    };
    let (first, codes) =
        columns.iter().map(|entry| (entry.1, codes_of(entry))).find(|(_, codes)| !codes.is_empty())?;
    let (alike, others): (Vec<_>, Vec<_>) = columns.iter().partition(|entry| codes_of(entry) == codes);
    let as_scores = alike.iter().fold(Choices::default(), |all, (_, column)| {
        all.and(&Choices::of_role(column.full_name(), Role::Score))
    });
    // A zero may stand for a missing blood pressure, and yet be a real count in the next column.
    let is_real_elsewhere = others.iter().any(|(_, column)| {
        column.is_numeric
            && codes.iter().any(|&code| {
                !column.scale().codes.contains(&code)
                    && (0..column.table.rows).any(|row| column.number(row) == code)
            })
    });
    let (codes, classes) = (Vec::from_iter(codes.into_iter().map(plain)), &candidate.dataset.classes);
    let is_a_class =
        positive_of_pair(&classes.all).is_none() && codes.iter().any(|code| classes.with_key(code).is_some());
    let in_column = |(_, column): &(Evidence, &Profile)| {
        let name = if candidate.files.len() > 1 { column.full_name() } else { column.column.name.clone() };
        codes.iter().map(move |code| format!("{name}={code}"))
    };
    let missing = if is_real_elsewhere || is_a_class {
        alike.iter().flat_map(in_column).collect()
    } else {
        codes.clone()
    };
    let (listed, scale) = (codes.join(" and "), first.scale());
    let others = range([scale.low, scale.high], |end| plain(significant(end, 3)));
    let answers = [
        Answer::new(format!("{listed} means missing"), Choices { missing, ..Choices::default() }),
        Answer::new("It is a real score", as_scores),
    ];
    let error = InputError::new(format!("{} has {listed} among scores of {others}.", first.quoted()));
    Some(
        error
            .advice("Is that a code for a missing score?")
            .asking(Question::new(answers).about(alike.iter().map(|(_, column)| column.full_name())))
            .within(&first.table.name),
    )
}
