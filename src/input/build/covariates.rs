//! Covariates are the columns that say more of a case than its label and score: its group, period, cluster and costs.

use std::rc::Rc;

use super::partition::{Partition, Rows};
use super::values::{Kind, Values};
use crate::input::clusters::Clusters;
use crate::input::prelude::*;
use crate::stats::confusion::Cells;
use crate::stats::sample::picked;
use crate::stats::units::Units;

#[derive(Clone, Default)]
pub struct Covariates {
    pub groups: Option<Partition>,
    pub periods: Option<Partition>,
    pub clusters: Option<Clusters>,
    /// Each case has so many rows, and no column says which those are.
    pub unidentified_repeats: Option<usize>,
    pub costs: Cells<Option<Rc<Vec<f64>>>>,
}

/// A column may stand in the table of scores, or in the table of labels that is joined to it.
pub struct Join<'a> {
    pub scores: &'a Table,
    pub labels: &'a Table,
    pub label_rows: Option<&'a [Option<u32>]>,
}

struct Found<'a> {
    table: &'a Table,
    column: usize,
    rows: Option<&'a [Option<u32>]>,
}

impl Found<'_> {
    fn row(&self, row: usize) -> usize {
        // A row without a label is left out, so any value will do for it.
        self.rows.map_or(row, |rows| rows[row].unwrap_or(0) as usize)
    }

    fn name(&self) -> &str {
        &self.table.columns[self.column].name
    }

    fn values(&self, choices: &Choices) -> Result<Values> {
        let Values { kind, of_row } = Values::of(self.table, self.column, choices)?;
        let joined =
            self.rows.map(|rows| Rc::new((0..rows.len()).map(|row| of_row[self.row(row)]).collect()));
        Ok(Values { kind, of_row: joined.unwrap_or(of_row) })
    }
}

impl<'a> Join<'a> {
    fn find(&self, name: &str) -> Result<Found<'a>> {
        let within = |table, rows| Some(Found { table, column: find_column(table, name)?, rows });
        within(self.scores, None).or_else(|| within(self.labels, self.label_rows)).ok_or_else(|| {
            let error = InputError::new(format!("This file has no column {}.", quoted(name)));
            error.advice("Add it to each file of scores, or to the file of labels.").within(&self.scores.name)
        })
    }

    pub fn check(&self, name: &str) -> Result<()> {
        self.find(name).map(drop)
    }

    /// Reads `COLUMN:CUT`, or `COLUMN` with the given cut. It also returns the column's name.
    fn divide(&self, rows: &Rows, text: &str, cut: &str, choices: &Choices) -> Result<(String, Partition)> {
        let (name, cut) = text.rsplit_once(':').filter(|_| self.find(text).is_err()).unwrap_or((text, cut));
        let found = self.find(name)?;
        let partition = rows.divide(found.name(), &found.values(choices)?, &cut.trim().to_lowercase());
        let partition = partition.map_err(|error| error.in_column(found.name()).within(&found.table.name))?;
        Ok((found.name().into(), partition))
    }

    /// `cases` gives the number of cases that each row stands for, and `is_positive` gives a row's class.
    pub fn covariates(
        &self,
        choices: &Choices,
        cases: &[f64],
        is_positive: impl Fn(usize) -> bool,
    ) -> Result<Covariates> {
        let rows = Rows { cases, most_groups: limits::GROUPS, noun: "group" };
        let groups = choices.groups.iter().map(|text| self.divide(&rows, text, "", choices));
        let periods = Rows { cases, most_groups: limits::PERIODS, noun: "period" };
        let mut costs = Cells::default();
        for (positive, predicted) in [(true, true), (true, false), (false, true), (false, false)] {
            let Some(name) = choices.cost_columns.clone().cell_mut(positive, predicted).take() else {
                continue;
            };
            *costs.cell_mut(positive, predicted) =
                Some(self.costs(&name, choices, |row| cases[row] > 0.0 && is_positive(row) == positive)?);
        }
        let groups = rows.cross(groups.collect::<Result<_>>()?)?;
        let periods =
            choices.per.as_ref().map(|text| self.divide(&periods, text, "each", choices)).transpose()?;
        choices.cluster.iter().try_for_each(|name| self.check(name))?;
        Ok(Covariates {
            groups,
            periods: periods.map(|(_, periods)| periods),
            costs,
            ..Covariates::default()
        })
    }

    /// Only the rows that can fall in a cell need its cost.
    fn costs(
        &self,
        name: &str,
        choices: &Choices,
        is_needed: impl Fn(usize) -> bool,
    ) -> Result<Rc<Vec<f64>>> {
        let found = self.find(name)?;
        let (values, column) = (found.values(choices)?, &found.table.columns[found.column]);
        let is_numeric = matches!(values.kind, Kind::Number(_));
        let is_bad = |&row: &usize| match is_numeric {
            true => is_needed(row) && !values.of_row[row].is_finite(),
            false => !values.of_row[row].is_nan() && !is_number(&column.text(found.row(row))),
        };
        match (0..self.scores.rows).find(is_bad).map(|row| found.row(row)).or((!is_numeric).then_some(0)) {
            None => Ok(values.of_row),
            Some(row) => Err(InputError::new(format!("{} is not a cost.", quoted(&column.text(row))))
                .advice("Write a plain number in each row that can have this cost, or filter such rows out.")
                .in_column(&column.name)
                .within(&found.table.place(row))),
        }
    }
}

impl Covariates {
    pub fn units(&self, are_weighted: bool) -> Option<Units<'_>> {
        let clusters = self.clusters.as_ref().map(|clusters| (clusters.of_row.as_slice(), clusters.count()));
        let repeats = self.unidentified_repeats.unwrap_or(1) as f64;
        (are_weighted || clusters.is_some() || repeats > 1.0).then_some(Units {
            clusters,
            repeats,
            are_weighted,
        })
    }

    pub fn picked(&self, rows: &[u32]) -> Self {
        let part = |all: &Partition| Partition {
            names: all.names.clone(),
            covered: all.covered.clone(),
            of_case: picked(&all.of_case, rows),
            ..*all
        };
        Self {
            groups: self.groups.as_ref().map(part),
            periods: self.periods.as_ref().map(part),
            ..self.within_group(rows)
        }
    }

    /// The rows of one group are not divided again.
    pub fn within_group(&self, rows: &[u32]) -> Self {
        Self {
            groups: None,
            periods: None,
            clusters: self.clusters.as_ref().map(|all| all.picked(rows.iter().map(|&row| row as usize))),
            unidentified_repeats: self.unidentified_repeats,
            costs: self.costs.clone().map(|all| Some(Rc::new(picked(&all?, rows)))),
        }
    }
}
