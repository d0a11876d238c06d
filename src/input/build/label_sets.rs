//! With several labels, a model has a column of scores for each of them.

use std::rc::Rc;

use super::models::Model;
use super::numeric::read_scores;
use super::skipped_rows::SkippedRows;
use crate::input::choices::Choices;
use crate::input::classes::Classes;
use crate::input::error::InputError;
use crate::input::keyed::Keyed;
use crate::input::lookup::full_name;
use crate::input::names::polarity;
use crate::input::table::Table;
use crate::stats::sample::{ClassIndex, LEFT_OUT, picked};
use crate::text::words::quoted_list;

/// A place is a table's index and a column's.
pub type Place = (usize, usize);

/// This is one model's output for all the labels.
pub struct LabelSet {
    pub name: String,
    /// This model of the first label has the weights and the direction for all of them.
    pub model: usize,
    pub labels: Vec<Label>,
}

pub struct Label {
    pub name: String,
    pub column: String,
    /// Class 1 is positive.
    pub classes: Vec<ClassIndex>,
    pub scores: Rc<Vec<f64>>,
}

impl Label {
    /// `model` is the same model's output for the first label, and `classes` are that label's classes.
    pub fn read(
        tables: &[Table],
        (table, truth): Place,
        score: usize,
        model: &Model,
        classes: &Classes,
        choices: &Choices,
    ) -> Result<Self, InputError> {
        if table != model.cases.origin {
            return Err(InputError::new("The labels are spread over several files.")
                .advice("Put them all in one file."));
        }
        let (labels, own) = (&tables[table], &tables[model.table]);
        let of_rows = as_two(labels, truth, classes)?;
        let scores = read_scores(
            own,
            score,
            choices,
            classes,
            &mut SkippedRows::new(own, choices.skip_bad_rows, Vec::new()),
        )?;
        Ok(Self {
            name: labels.columns[truth].name.clone(),
            column: full_name(labels, truth),
            classes: model
                .cases
                .label_rows
                .iter()
                .flatten()
                .map(|row| row.map_or(LEFT_OUT, |row| of_rows[row as usize]))
                .collect(),
            scores: model
                .cases
                .rows
                .as_ref()
                .map_or(Rc::clone(&scores), |rows| Rc::new(picked(&scores, rows))),
        })
    }
}

fn as_two(table: &Table, column: usize, classes: &Classes) -> Result<Vec<ClassIndex>, InputError> {
    let (cells, positive) =
        (Keyed::of(&table.columns[column]), polarity(&classes.all[usize::from(classes.positive)].key));
    let known = Vec::from_iter(cells.keys.iter().filter(|key| !classes.is_missing(key)));
    if known.len() > 2 || known.len() == 2 && polarity(known[0]) == polarity(known[1]) {
        return Err(InputError::new(format!("This label has the values {}.", quoted_list(&known)))
            .advice("Say which value means unknown (--missing VALUE).")
            .in_column(&table.columns[column].name)
            .within(&table.name));
    }
    Ok(cells.map(
        |key| if classes.is_missing(key) { LEFT_OUT } else { (polarity(key) == positive).into() },
        LEFT_OUT,
    ))
}
