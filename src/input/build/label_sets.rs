//! With several labels, a model has a column of scores for each of them.

use std::rc::Rc;

use super::models::Model;
use super::numeric::read_scores;
use super::skipped_rows::SkippedRows;
use crate::input::names::polarity;
use crate::input::prelude::*;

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
    ) -> Result<Self> {
        if table != model.cases.origin {
            let error = InputError::new("The labels are spread over several files.");
            return Err(error.advice("Put them all in one file."));
        }
        let of_rows = as_two(&tables[table], truth, classes)?;
        let mut skipped = SkippedRows::new(&tables[model.table], choices.skip_bad_rows, Vec::new());
        let label_rows = model.cases.label_rows.iter().flatten();
        Ok(Self {
            name: tables[table].columns[truth].name.clone(),
            column: full_name(&tables[table], truth),
            classes: label_rows.map(|row| row.map_or(LEFT_OUT, |row| of_rows[row as usize])).collect(),
            scores: model.cases.pick(&read_scores(score, choices, classes, &mut skipped)?),
        })
    }
}

fn as_two(table: &Table, column: usize, classes: &Classes) -> Result<Vec<ClassIndex>> {
    let (cells, positive) =
        (Keyed::of(&table.columns[column]), polarity(&classes.all[usize::from(classes.positive)].key));
    let known = Vec::from_iter(cells.keys.iter().filter(|key| !classes.is_missing(key)));
    if known.len() > 2 || known.len() == 2 && polarity(known[0]) == polarity(known[1]) {
        return Err(InputError::new(format!("This label has the values {}.", quoted_list(&known)))
            .advice("Say which value means unknown (--missing VALUE).")
            .in_column(&table.columns[column].name)
            .within(&table.name));
    }
    let class =
        |key: &str| if classes.is_missing(key) { LEFT_OUT } else { (polarity(key) == positive).into() };
    Ok(cells.map(class, LEFT_OUT))
}
