//! A label can be a condition, such as `rating>=4` or `answer==gold`. The rows that meet it are positive.

use std::rc::Rc;

use super::prelude::*;
use crate::input::build::selection::rows_passing;
use crate::input::cell::is_missing;
use crate::input::choices::ChosenRole;
use crate::input::filter::{Filter, Operator};
use crate::input::lookup::is_column;
use crate::input::names::meaning;
use crate::input::reading::Label;

/// A column may itself have a name such as `age>=65`, and then that column is meant.
pub fn parse(tables: &[Table], chosen: &ChosenRole) -> Option<Filter> {
    (chosen.role == Role::Label && !is_column(tables, &chosen.column))
        .then(|| Filter::parse(&chosen.column))?
}

pub fn recognise(file: Evidence) -> Proposal {
    let found = file.choices.roles.iter().rev().find_map(|chosen| {
        let condition = parse(std::slice::from_ref(file.table), chosen)?;
        Some((&file.profiles[find_column(file.table, &condition.column)?], condition))
    });
    let Some((left, condition)) = found.filter(|_| !file.has(Role::Label)) else {
        return Proposal::default();
    };
    let right = find_column(file.table, &condition.value).map(|at| &file.profiles[at]);
    let columns = || std::iter::once(left).chain(right);
    let mut proposal = Proposal::giving(columns(), Role::Label, Reason::InCondition);
    let passes = match right {
        Some(right) => compared(left, condition.operator, right),
        None => against_value(file, left, &condition),
    };
    let passes = match passes {
        Ok(passes) => passes,
        Err(fault) => return Proposal { doubt: Some(fault.within(&file.table.name)), ..proposal },
    };
    let missing = Vec::from_iter(file.choices.missing.iter().map(|word| label_key(word)));
    let is_unknown = |column: &Profile, row: usize| {
        let lacks = match column.is_numeric {
            true => column.number(row).is_nan(),
            false => column.cells.at(row).is_none() && is_missing(&column.column.text(row)),
        };
        lacks || missing.iter().any(|key| *key == label_key(&column.column.text(row)))
    };
    let cell = |(row, passes): (usize, bool)| match passes {
        _ if columns().any(|column| is_unknown(column, row)) => "",
        true => "true",
        false => "false",
    };
    let cells = Column::new(Filter { column: left.column.name.clone(), ..condition }.text(), false);
    proposal.label =
        Some(Label::Condition(Rc::new(cells.with_texts(passes.into_iter().enumerate().map(cell)))));
    proposal
}

fn against_value(file: Evidence, left: &Profile, condition: &Filter) -> Result<Vec<bool>> {
    let mut unseen = if condition.operator.is_equality() { condition.values() } else { Vec::new() };
    let passes = rows_passing(file.table, left.at, condition, file.choices, &mut unseen)?;
    let Some(value) = unseen.first().filter(|value| !is_missing(value)) else { return Ok(passes) };
    let message = format!("{} is neither a column nor a value of {}.", quoted(value), left.quoted());
    Err(InputError::new(message).advice("Correct the label's condition."))
}

fn compared(left: &Profile, operator: Operator, right: &Profile) -> Result<Vec<bool>> {
    let rows = 0..left.table.rows;
    if left.is_numeric && right.is_numeric {
        return Ok(rows.map(|row| operator.holds(left.number(row), right.number(row))).collect());
    }
    if !operator.is_equality() {
        let message = format!("{} and {} do not both hold numbers.", left.quoted(), right.quoted());
        return Err(InputError::new(message).advice("Compare words with == or !=."));
    }
    let is_equal =
        |row| meaning(&label_key(&left.column.text(row))) == meaning(&label_key(&right.column.text(row)));
    Ok(rows.map(|row| is_equal(row) == (operator == Operator::Is)).collect())
}
