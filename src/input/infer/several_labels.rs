//! With several labels, each column of truth is paired with its column of scores by name.

use std::collections::BTreeMap;

use super::prelude::*;
use super::propose::Files;
use crate::input::build::Dataset;
use crate::input::build::label_sets::{Label, LabelSet, Place};
use crate::input::choices::ChosenRole;
use crate::input::class_names::label_of_score;
use crate::input::lookup::find_columns;
use crate::input::names::stem;

pub struct Pairs {
    truths: Vec<Place>,
    /// Each model has its name, and a column of scores for each truth.
    models: Vec<(String, Vec<Place>)>,
    unscored: Vec<Place>,
}

impl Pairs {
    pub fn find(files: &Files, choices: &Choices) -> Option<Self> {
        let (tables, mut truths, mut scores) = (files.tables, Vec::new(), Vec::new());
        let is_answer = |key: &String| polarity(key).is_some() || choices.is_missing(key);
        for (table, columns) in files.profiles.iter().enumerate() {
            let unused = choices.roles.iter().filter(|chosen| chosen.role == Role::Unused);
            let unused = find_columns(&tables[table], unused.map(|chosen| &chosen.column));
            for column in columns.iter().filter(|column| !unused.contains(&column.at)) {
                let (place, name) = ((table, column.at), &column.name);
                let has_answers = (1..=3).contains(&column.distinct()) && column.keys.iter().all(is_answer);
                if has_answers && !name.is_prediction() && !name.is_score() {
                    truths.push((place, name));
                } else if column.is_numeric {
                    scores.push((place, name));
                }
            }
        }
        let mut models = BTreeMap::<_, BTreeMap<usize, Place>>::new();
        for &(place, name) in &scores {
            if let Some((truth, model)) = label_of_score(name, truths.iter().map(|&(_, name)| name)) {
                models.entry((place.0, model)).or_default().entry(truth).or_insert(place);
            }
        }
        let widest =
            models.values().max_by_key(|columns| columns.len()).filter(|columns| columns.len() > 1)?;
        let widest = Vec::from_iter(widest.keys().copied());
        let whole = models.into_iter().filter(|(_, columns)| columns.keys().eq(&widest));
        let mut models = Vec::from_iter(whole.map(|((table, name), columns)| {
            let name = match stem(&tables[table].name) {
                file if name.is_empty() => file.into(),
                file if tables.len() > 2 => format!("{file} {name}"),
                _ => name,
            };
            (name, Vec::from_iter(columns.into_values()))
        }));
        models.sort_by_key(|model| model.1[0]);
        let unscored = (0..truths.len()).filter(|at| !widest.contains(at)).map(|at| truths[at].0).collect();
        Some(Self { truths: widest.iter().map(|&at| truths[at].0).collect(), models, unscored })
    }

    pub fn not_found() -> InputError {
        InputError::new("Fewer than two labels have a column of scores that is named after them.")
            .advice("Beside a column rust of 0 and 1, name its scores prob_rust, or rust in a second file.")
    }

    /// Returns the label that the user has opened, if any.
    pub fn opened(&self, tables: &[Table], choices: &Choices) -> Result<Option<usize>> {
        let label = choices.roles.iter().rfind(|chosen| chosen.role == Role::Label);
        let Some(ChosenRole { column, .. }) = label else { return Ok(None) };
        let found =
            self.truths.iter().position(|&(table, at)| find_column(&tables[table], column) == Some(at));
        let error = InputError::new(format!("{} is not one of the labels.", quoted(column)));
        found.map(Some).ok_or_else(|| error.advice(format!("They are {}.", names(tables, &self.truths))))
    }

    /// Returns the choices that read one label, with its scores as the only models.
    pub fn choices_for(&self, label: usize, tables: &[Table], choices: &Choices) -> Choices {
        let name = |&(table, at): &Place| full_name(&tables[table], at);
        let role = |place: &Place, role| ChosenRole { column: name(place), role };
        let mut roles = Vec::from_iter(choices.roles.iter().filter(|own| own.role != Role::Label).cloned());
        for at in 0..self.truths.len() {
            let of_scores = if at == label { Role::Score } else { Role::Unused };
            roles.push(role(&self.truths[at], if at == label { Role::Label } else { Role::Unused }));
            roles.extend(self.models.iter().map(|model| role(&model.1[at], of_scores)));
        }
        let only = self.models.iter().map(|model| name(&model.1[label])).collect();
        Choices { roles, only, ..choices.clone() }
    }

    /// Completes the dataset of the first label with the outputs for all of them.
    pub fn add_label_sets(&self, tables: &[Table], dataset: &mut Dataset) -> Result<()> {
        if !self.unscored.is_empty() {
            let unscored = names(tables, &self.unscored);
            let message = format!("No column of scores is named after {unscored}, so it is not a label.");
            dataset.warnings.push(Warning::new(WarningCode::LabelsUnscored, message));
        }
        for (index, model) in dataset.models.iter().enumerate() {
            let own = self.models.iter().find(|(_, columns)| columns[0] == (model.table, model.column));
            let (name, columns) = own.ok_or_else(Self::not_found)?;
            let label = |(&truth, &(_, score)): (&Place, &Place)| {
                Label::read(tables, truth, score, model, &dataset.classes, &dataset.choices)
            };
            let labels = self.truths.iter().zip(columns).map(label).collect::<Result<_>>()?;
            let name = if model.cases.rows.is_some() { &model.name } else { name };
            dataset.label_sets.push(LabelSet { name: name.clone(), model: index, labels });
        }
        dataset.has_positive = false;
        Ok(())
    }
}

fn names(tables: &[Table], places: &[Place]) -> String {
    quoted_list(&Vec::from_iter(places.iter().map(|&(table, at)| &tables[table].columns[at].name)))
}
