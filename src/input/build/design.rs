//! The design is how a study's rows are related: by clusters, splits and folds.

use serde::{Deserialize, Serialize};

use super::models::Model;
use crate::input::filter::Filter;
use crate::input::prelude::*;
use crate::input::reading::{Reading, Split};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct StudyDesign {
    /// The rows with the same value in this column form a cluster.
    pub cluster: Option<String>,
    /// The same cases come again for each repeat in this column, and no ID says which rows are the same.
    pub repeats: Option<String>,
    /// This column would give clusters or repeats, but the user has said that the rows are independent.
    pub declined: Option<String>,
    pub split: Option<Split>,
    pub weight: Option<String>,
    /// This is the full name of the column of folds, even if the user has chosen not to use it.
    pub fold_column: Option<String>,
}

impl StudyDesign {
    pub fn of(tables: &[Table], reading: &Reading, models: &[Model]) -> Self {
        let files = || tables.iter().zip(&reading.files);
        let name = |table: &Table, at: usize| table.columns[at].name.clone();
        let cluster = models.iter().find_map(|model| {
            let sources =
                model.cases.covariates.clusters.as_ref().map(|_| [model.table, model.cases.origin])?;
            let found =
                sources.iter().filter_map(|&at| Some((at, reading.files[at].dependence.clusters.as_ref()?)));
            found
                .min_by_key(|(_, (_, clusters))| clusters.count())
                .map(|(at, &(column, _))| name(&tables[at], column))
        });
        let repeated = models.iter().find(|model| model.cases.covariates.unidentified_repeats.is_some());
        let fold_column = files().find_map(|(table, file)| {
            let is_declined = |&at: &usize| {
                file.is_chosen(at)
                    && file.role(at) == Role::Unused
                    && Name::of(&table.columns[at].name).is_fold()
            };
            Some(full_name(table, file.column(Role::Fold).or((0..table.columns.len()).find(is_declined))?))
        });
        Self {
            cluster,
            repeats: repeated.and_then(|model| {
                Some(name(&tables[model.table], reading.files[model.table].dependence.repeats?.0))
            }),
            declined: files().find_map(|(table, file)| Some(name(table, file.dependence.declined?))),
            split: reading.split.clone(),
            weight: files().find_map(|(table, file)| Some(name(table, file.column(Role::Weight)?))),
            fold_column,
        }
    }

    pub fn held_out(&self) -> Option<&Filter> {
        self.split.as_ref()?.held_out.as_ref()
    }
}
