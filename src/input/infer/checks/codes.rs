//! A repeated value far off a score's scale probably stands for a missing one, and would be ranked as an extreme.

use super::candidate::Candidate;
use crate::input::build::numeric::missing_numbers;
use crate::input::choices::{Choices, Role};
use crate::input::classes::positive_of_pair;
use crate::input::error::InputError;
use crate::input::question::{Answer, Question};
use crate::text::numbers::{plain, range, significant};

pub fn check(candidate: Candidate) -> Option<InputError> {
    let known = missing_numbers(&candidate.dataset.choices);
    let columns = candidate.dataset.models.iter().flat_map(|model| {
        let (file, output) = candidate.source(model);
        output
            .columns()
            .into_iter()
            .filter(move |&at| !file.known.is_chosen(at))
            .map(move |at| &file.profiles[at])
    });
    let mut coded =
        Vec::from_iter(columns.filter(|column| {
            column.is_numeric && column.scale().codes.iter().any(|code| !known.contains(code))
        }));
    coded.dedup_by_key(|column| column.full_name());
    let (first, scale) = coded.first().map(|column| (column, column.scale()))?;
    let codes =
        Vec::from_iter(scale.codes.iter().filter(|code| !known.contains(code)).map(|&code| plain(code)));
    let (listed, others) =
        (codes.join(" and "), range([scale.low, scale.high], |end| plain(significant(end, 3))));
    let alike = coded.iter().filter(|column| column.scale().codes == scale.codes);
    let as_scores = alike
        .fold(Choices::default(), |all, column| all.and(&Choices::of_role(column.full_name(), Role::Score)));
    let classes = &candidate.dataset.classes;
    let drops_a_class =
        positive_of_pair(&classes.all).is_none() && codes.iter().any(|code| classes.with_key(code).is_some());
    let as_missing =
        Answer::new(format!("{listed} means missing"), Choices { missing: codes, ..Choices::default() });
    let answers = (!drops_a_class)
        .then_some(as_missing)
        .into_iter()
        .chain([Answer::new("It is a real score", as_scores)]);
    let error = InputError::new(format!("{} has {listed} among scores of {others}.", first.quoted()));
    Some(
        error
            .advice(if drops_a_class {
                "If that is a code for a missing score, empty those cells."
            } else {
                "Is that a code for a missing score?"
            })
            .asking(Question::new(answers).about([first.full_name()]))
            .within(&first.table.name),
    )
}
