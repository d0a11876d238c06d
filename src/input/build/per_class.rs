//! This module holds a multiclass model's output: a score for each class, or only the predicted class.

use std::rc::Rc;

use crate::input::cell::label_name;
use crate::input::classes::in_order;
use crate::input::prelude::*;
use crate::input::reading::{ClassScores, Member};
use crate::stats::classes::predicted;
use crate::stats::sample::picked;

#[derive(Clone)]
pub struct PerClass {
    pub name: String,
    /// The class names follow the order of the score columns. Without score columns, they are sorted.
    pub names: Vec<String>,
    /// Each entry is the class's index among the label's classes, or `None` if the class has no rows.
    pub labels: Vec<Option<ClassIndex>>,
    pub output: ClassOutput,
    /// The lowest score gives the predicted class.
    pub lower: bool,
}

#[derive(Clone)]
pub enum ClassOutput {
    Scores(Vec<Rc<Vec<f64>>>),
    /// Each entry is the index of the row's predicted class in `names`, or [`LEFT_OUT`].
    Predicted(Vec<ClassIndex>),
}

impl PerClass {
    /// Returns `None` unless there are at least three columns, and every class with rows has one.
    pub fn of_scores(family: &ClassScores, classes: &Classes, columns: Vec<Rc<Vec<f64>>>) -> Option<Self> {
        let labels = Vec::from_iter(family.members.iter().map(|member| member.class));
        let name =
            |member: &Member| member.class.map_or(member.name.as_str(), |class| classes.name(class)).into();
        let stem = family.stem.trim_matches(|letter: char| !letter.is_alphanumeric());
        let is_whole = (0..classes.all.len() as ClassIndex).all(|class| labels.contains(&Some(class)));
        (labels.len() > 2 && is_whole).then(|| Self {
            name: if stem.len() < 2 { "scores" } else { stem }.into(),
            names: family.members.iter().map(name).collect(),
            labels,
            output: ClassOutput::Scores(columns),
            lower: false,
        })
    }

    /// Reads a column of predicted classes. A class that is predicted but never true is included too.
    pub fn of_predictions(column: &Column, classes: &Classes) -> Option<Self> {
        let distinct = (classes.all.len() > 2).then(|| column.distinct())?;
        let texts = Some(&distinct.texts).filter(|texts| texts.len() <= 2 * limits::CLASSES)?;
        let is_missing = |text: &str| classes.is_missing(text);
        let key_of = |text: &str| match classes.index_of(text) {
            Some(class) => classes.all[usize::from(class)].key.clone(),
            None => label_key(text),
        };
        let mut all =
            Vec::from_iter(classes.all.iter().map(|class| (class.key.clone(), class.name.as_str())));
        let filled = texts.iter().filter(|text| !is_missing(text));
        all.extend(filled.map(|text| (key_of(text), label_name(text))));
        all.sort_by(|a, b| in_order(&a.0, &b.0));
        all.dedup_by(|a, b| a.0 == b.0);
        let place = |text: &String| {
            let key = key_of(text);
            all.iter().position(|(own, _)| *own == key).filter(|_| !is_missing(text))
        };
        let places: Vec<ClassIndex> =
            texts.iter().map(|text| place(text).map_or(LEFT_OUT, |at| at as ClassIndex)).collect();
        let labels: Vec<Option<ClassIndex>> = all.iter().map(|(key, _)| classes.index_of(key)).collect();
        // Predictions with other class names, such as numbers in place of words, would all count as wrong.
        let unknown = labels.iter().filter(|label| label.is_none()).count();
        let known =
            places.iter().filter(|&&at| labels.get(usize::from(at)).is_some_and(Option::is_some)).count();
        if all.len() > limits::CLASSES || unknown > known {
            return None;
        }
        Some(Self {
            name: column.name.clone(),
            names: all.iter().map(|(_, name)| (*name).into()).collect(),
            labels,
            lower: false,
            output: ClassOutput::Predicted((0..column.len()).map(|row| places[distinct.code(row)]).collect()),
        })
    }

    /// Returns the column of predictions as indices of the label's classes.
    pub fn predicted_labels(&self) -> Vec<ClassIndex> {
        let ClassOutput::Predicted(places) = &self.output else { return Vec::new() };
        (0..places.len()).map(|case| self.predicted_label(case).unwrap_or(LEFT_OUT)).collect()
    }

    /// Returns a case's predicted class among the label's classes, unless an output is missing.
    /// A class without rows gets an unused index.
    pub fn predicted_label(&self, case: usize) -> Option<ClassIndex> {
        let place = match &self.output {
            ClassOutput::Predicted(places) => places[case].into(),
            ClassOutput::Scores(columns) => {
                columns.iter().all(|column| !column[case].is_nan()).then_some(())?;
                predicted(columns.len(), |class| self.rising(columns[class][case]))
            }
        };
        self.labels.get(place).map(|label| label.unwrap_or(LEFT_OUT - 1))
    }

    /// Turns a score so that a higher one means the class.
    pub fn rising(&self, score: f64) -> f64 {
        if self.lower { -score } else { score }
    }

    pub fn scores(&self) -> Option<&[Rc<Vec<f64>>]> {
        if let ClassOutput::Scores(columns) = &self.output { Some(columns) } else { None }
    }

    pub fn of_stack(&self, stack: Option<(&String, &[u32])>) -> Self {
        let Some((name, rows)) = stack else { return self.clone() };
        let output = match &self.output {
            ClassOutput::Scores(columns) => {
                ClassOutput::Scores(columns.iter().map(|column| Rc::new(picked(column, rows))).collect())
            }
            ClassOutput::Predicted(places) => ClassOutput::Predicted(picked(places, rows)),
        };
        Self { name: name.clone(), names: self.names.clone(), labels: self.labels.clone(), output, ..*self }
    }
}
