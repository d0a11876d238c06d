//! In an aggregated table, a column of counts says how many cases each row stands for.

use crate::input::build::numeric::decimal_mark;
use crate::input::infer::prelude::*;
use crate::input::profile::looks_unique;
use crate::input::scale::are_whole;

pub fn recognise(file: Evidence) -> Proposal {
    let mut proposal = Proposal::default();
    for empty in file.with_reason(Reason::Empty).filter(|column| column.name.is_weight()) {
        let message = format!("{} has no values, so it is not used.", empty.quoted());
        proposal.warn(WarningCode::CountEmpty, message);
    }
    if file.has(Role::Count) {
        return proposal;
    }
    let Some((count, reason)) = file.free().find_map(|column| Some((column, reason(file, column)?))) else {
        return Proposal { doubt: unnamed_count(file), ..proposal };
    };
    proposal.give(count, Role::Count, reason);
    let advice = "If that column is a measurement, give it another role.";
    let message = format!("Each row represents the number of cases given in {}. {advice}", count.quoted());
    proposal.warn(WarningCode::CountGuessed, message);
    proposal
}

fn others<'a>(file: Evidence<'a>, column: &Profile) -> Vec<&'a Profile<'a>> {
    let others = file.profiles.iter().filter(|other| other.at != column.at);
    others.filter(|other| file.known.reason(other.at) != Reason::RowNumber).collect()
}

fn reason(file: Evidence, column: &Profile) -> Option<Reason> {
    let is_named = column.name.is_count() || column.name.is_frequency();
    if !is_named || !column.is_numeric || !is_whole(file, column) {
        return None;
    }
    let others = Vec::from_iter(others(file, column).into_iter().map(|other| other.column));
    if column.name.is_count() {
        // Beside nothing but the label and an ID, it must be the score.
        return (others.len() > 1 + file.known.key.len() || file.joined_output.is_some())
            .then_some(Reason::NamedCount);
    }
    // A frequency table has one row for each combination of its other columns, and their values repeat.
    (looks_unique(&others) && others.iter().all(|&other| !looks_unique(&[other])))
        .then_some(Reason::FrequencyTable)
}

/// The decimal mark decides whether 3.300 is a whole number.
fn is_whole(file: Evidence, column: &Profile) -> bool {
    let mark = decimal_mark(file.table, column.column, file.choices);
    mark.map_or(column.is_whole, |mark| are_whole(&column.column.numbers(mark).values))
}

/// Asks about whole numbers beside a label and one score, if no two rows have the same label and score.
fn unnamed_count(file: Evidence) -> Option<InputError> {
    let label = file.label()?;
    let [a, b] = others(file, label)[..] else { return None };
    let could_be_counts = |[score, count]: &[&Profile; 2]| {
        let name = &count.name;
        // A combination that no case has is often left out of the table.
        let cells = score.distinct().saturating_mul(label.distinct());
        let is_grid = score.distinct() > 1
            && score.could_be_levels()
            && (cells == file.table.rows || cells / 4 * 3 <= file.table.rows && cells >= 12);
        // A frequency is often a measurement, but its short forms are what programs call a count.
        (is_grid || name.is_frequency() && name.as_str() != "frequency")
            && file.free().any(|column| column.at == count.at)
            && (file.known.roles[score.at].is_none()
                || [Role::Score, Role::Prediction].contains(&file.known.role(score.at)))
            && count.is_numeric
            && count.is_whole
            && count.scale().low >= 0.0
            && !(count.is_two_valued() && count.has_key("0"))
            && !(name.is_output() || name.is_covariate() || name.is_weight())
            && looks_unique(&[label.column, score.column])
    };
    let [score, count] = [[a, b], [b, a]].into_iter().find(could_be_counts)?;
    let message = format!(
        "Each row has a different combination of {} and {}, as in a table of counts.",
        label.quoted(),
        score.quoted()
    );
    let advice = format!("Is {} a count of cases, or a score?", count.quoted());
    Some(ask_role(count, message, &advice, &[("A count", Role::Count), ("A score", Role::Score)]))
}
