//! With several labels, each column of truth is paired with its column of scores by name.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::choices::{Choices, ChosenRole, Role, find_column, full_name};
use super::classes::Classes;
use super::content::Content;
use super::models::Model;
use super::numeric;
use super::skipped_rows::SkippedRows;
use crate::input::cell::label_key;
use crate::input::error::{InputError, Warning};
use crate::input::names::{Name, polarity};
use crate::input::table::Table;
use crate::stats::sample::{ClassIndex, LEFT_OUT};
use crate::text::words::{quoted, quoted_list};

/// These words say that a column is the truth, and not which label it is.
const TRUTH_WORDS: &str = "label labels true truth target actual gt gold y is has";

/// A place is a table's index and a column's.
type Place = (usize, usize);

pub struct Pairs {
    truths: Vec<Place>,
    /// Each model has its name, and a column of scores for each truth.
    models: Vec<(String, Vec<Place>)>,
    unscored: Vec<Place>,
}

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

fn words(name: &Name) -> Vec<&str> {
    name.as_str().split('_').collect()
}

impl Pairs {
    pub fn find(tables: &[Table], choices: &Choices) -> Option<Self> {
        let places = tables
            .iter()
            .enumerate()
            .flat_map(|(at, table)| (0..table.columns.len()).map(move |column| (at, column)));
        let column = |(table, at): Place| &tables[table].columns[at];
        let is_ignored = |(table, at): Place| {
            choices
                .roles
                .iter()
                .any(|it| it.role == Role::Unused && find_column(&tables[table], &it.column) == Some(at))
        };
        let (mut truths, mut scores) = (Vec::new(), Vec::new());
        for place in places.filter(|&place| !is_ignored(place)) {
            let (name, content) = (Name::of(&column(place).name), Content::of(column(place)));
            let is_answer = |key: &String| {
                polarity(key).is_some() || choices.missing.iter().any(|it| label_key(it) == *key)
            };
            if (1..=3).contains(&content.distinct())
                && content.keys.iter().all(is_answer)
                && !name.is_prediction()
                && !name.is_score()
            {
                truths.push((place, name));
            } else if content.is_numeric {
                scores.push((place, name));
            }
        }
        let subjects = Vec::from_iter(truths.iter().map(|(_, name)| {
            let rest = Vec::from_iter(
                words(name).into_iter().filter(|word| !TRUTH_WORDS.split(' ').any(|it| it == *word)),
            );
            if rest.is_empty() { words(name) } else { rest }
        }));
        let mut models = BTreeMap::<_, BTreeMap<usize, Place>>::new();
        for (place, name) in &scores {
            let mut own = words(name);
            // The longest name wins, so that prob_severe_toxic is no score of toxic.
            let found = subjects.iter().enumerate().filter_map(|(truth, subject)| {
                Some((subject.len(), truth, own.windows(subject.len()).position(|it| it == subject)?))
            });
            if let Some((length, truth, at)) = found.max_by_key(|it| it.0) {
                own.drain(at..at + length);
                models.entry((place.0, own.join("_"))).or_default().entry(truth).or_insert(*place);
            }
        }
        let widest = Vec::from_iter(
            models.values().max_by_key(|it| it.len()).filter(|it| it.len() > 1)?.keys().copied(),
        );
        let whole = models.into_iter().filter(|(_, columns)| columns.keys().eq(&widest));
        let mut models = Vec::from_iter(whole.map(|((table, name), columns)| {
            let file = crate::input::names::stem(&tables[table].name);
            let name = if name.is_empty() {
                file.into()
            } else if tables.len() > 2 {
                format!("{file} {name}")
            } else {
                name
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
    pub fn opened(&self, tables: &[Table], choices: &Choices) -> Result<Option<usize>, InputError> {
        let Some(wanted) = choices.roles.iter().rfind(|it| it.role == Role::Label) else { return Ok(None) };
        let found = self
            .truths
            .iter()
            .position(|&(table, at)| find_column(&tables[table], &wanted.column) == Some(at));
        let error = InputError::new(format!("{} is not one of the labels.", quoted(&wanted.column)));
        found
            .map(Some)
            .ok_or_else(|| error.advice(format!("They are {}.", quoted_list(&names(tables, &self.truths)))))
    }

    /// Returns the choices that read one label, with its scores as the only models.
    pub fn choices_for(&self, label: usize, tables: &[Table], choices: &Choices) -> Choices {
        let name = |&(table, at): &Place| full_name(&tables[table], at);
        let role = |place: &Place, role| ChosenRole { column: name(place), role };
        let mut roles = Vec::from_iter(choices.roles.iter().filter(|it| it.role != Role::Label).cloned());
        for at in 0..self.truths.len() {
            let of_scores = if at == label { Role::Score } else { Role::Unused };
            roles.push(role(&self.truths[at], if at == label { Role::Label } else { Role::Unused }));
            roles.extend(self.models.iter().map(|model| role(&model.1[at], of_scores)));
        }
        let only = self.models.iter().map(|model| name(&model.1[label])).collect();
        Choices { roles, only, ..choices.clone() }
    }

    /// `models` are those of the first label, and `classes` are its classes.
    pub fn label_sets(
        &self,
        tables: &[Table],
        models: &[Model],
        classes: &Classes,
        choices: &Choices,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<LabelSet>, InputError> {
        if !self.unscored.is_empty() {
            let message = format!(
                "No column of scores is named after {}, so it is not a label.",
                quoted_list(&names(tables, &self.unscored))
            );
            warnings.push(Warning::new("labels_unscored", message));
        }
        let label_set = |(index, model): (usize, &Model)| {
            let (name, columns) = self
                .models
                .iter()
                .find(|it| it.1[0] == (model.table, model.column))
                .ok_or_else(Self::not_found)?;
            let label = |(&(table, truth), &(_, score)): (&Place, &Place)| {
                if table != model.cases.origin {
                    return Err(InputError::new("The labels are spread over several files.")
                        .advice("Put them all in one file."));
                }
                let (truth_table, own) = (&tables[table], &tables[model.table]);
                let of_rows = classes.as_two(truth_table, truth)?;
                let rows = model.cases.label_rows.iter().flatten();
                let scores =
                    numeric::read(own, score, choices, &mut SkippedRows::new(own, choices.skip_bad_rows)?)?;
                Ok(Label {
                    name: truth_table.columns[truth].name.clone(),
                    column: full_name(truth_table, truth),
                    classes: rows.map(|row| row.map_or(LEFT_OUT, |row| of_rows[row as usize])).collect(),
                    scores: model.cases.rows.as_ref().map_or(Rc::clone(&scores), |rows| {
                        Rc::new(crate::stats::sample::picked(&scores, rows))
                    }),
                })
            };
            let name = if model.cases.rows.is_some() { &model.name } else { name };
            Ok(LabelSet {
                name: name.clone(),
                model: index,
                labels: self.truths.iter().zip(columns).map(label).collect::<Result<_, _>>()?,
            })
        };
        models.iter().enumerate().map(label_set).collect()
    }
}

fn names<'a>(tables: &'a [Table], places: &[Place]) -> Vec<&'a String> {
    places.iter().map(|&(table, at)| &tables[table].columns[at].name).collect()
}
