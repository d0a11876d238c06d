//! What a model says of more than two classes: a score for each, or just the one that it predicts.

use std::rc::Rc;

use super::cases::picked;
use super::classes::{Classes, in_order, is_missing};
use crate::input::cell::{label_key, label_name};
use crate::input::column::Column;
use crate::input::limits;
use crate::stats::sample::LEFT_OUT;

#[derive(Clone)]
pub struct PerClass {
    /// Of the model.
    pub name: String,
    /// Of the classes, in the order of the score columns, or else sorted.
    pub names: Vec<String>,
    /// Each one's number among the label's classes; none for a class that has no rows.
    pub labels: Vec<Option<u8>>,
    pub output: ClassOutput,
}

#[derive(Clone)]
pub enum ClassOutput {
    Scores(Vec<Rc<Vec<f64>>>),
    /// Each row's place in `names`, or [`LEFT_OUT`].
    Predicted(Vec<u8>),
}

impl PerClass {
    /// A class that is predicted but never true joins the others.
    pub fn of_predictions(column: &Column, classes: &Classes) -> Option<Self> {
        let texts = column.few_texts().filter(|_| classes.all.len() > 2)?;
        let mut all: Vec<(String, &str)> =
            classes.all.iter().map(|it| (it.key.clone(), it.name.as_str())).collect();
        all.extend(
            texts.iter().filter(|text| !is_missing(text)).map(|text| (label_key(text), label_name(text))),
        );
        all.sort_by(|a, b| in_order(&a.0, &b.0));
        all.dedup_by(|a, b| a.0 == b.0);
        let place =
            |text: &String| all.iter().position(|(key, _)| *key == label_key(text) && !is_missing(text));
        let places: Vec<u8> = texts.iter().map(|text| place(text).map_or(LEFT_OUT, |at| at as u8)).collect();
        let labels: Vec<Option<u8>> = all.iter().map(|(key, _)| classes.index_of(key)).collect();
        // Predictions in another vocabulary, such as numbers for words, would all count as wrong.
        let strangers = labels.iter().filter(|label| label.is_none()).count();
        let known =
            places.iter().filter(|&&at| labels.get(usize::from(at)).is_some_and(Option::is_some)).count();
        if all.len() > limits::CLASSES || strangers > known {
            return None;
        }
        let distinct = column.distinct();
        Some(Self {
            name: column.name.clone(),
            names: all.iter().map(|(_, name)| (*name).into()).collect(),
            labels,
            output: ClassOutput::Predicted((0..column.len()).map(|row| places[distinct.code(row)]).collect()),
        })
    }

    fn predicted(&self) -> &[u8] {
        if let ClassOutput::Predicted(places) = &self.output { places } else { &[] }
    }

    /// Otherwise a third label is more likely a slip than a class.
    pub fn predicts_many(&self) -> bool {
        (0..self.names.len() as u8).filter(|place| self.predicted().contains(place)).count() > 2
    }

    /// Numbered as the label's classes are; a class without rows gets a number that is none of theirs.
    pub fn predicted_labels(&self) -> Vec<u8> {
        let label = |&place: &u8| {
            self.labels.get(usize::from(place)).map_or(LEFT_OUT, |it| it.unwrap_or(LEFT_OUT - 1))
        };
        self.predicted().iter().map(label).collect()
    }

    /// For one of several stacked models, given its name and rows.
    pub fn of_stack(&self, stack: Option<(&String, &[u32])>) -> Self {
        let Some((name, rows)) = stack else { return self.clone() };
        let output = match &self.output {
            ClassOutput::Scores(columns) => {
                ClassOutput::Scores(columns.iter().map(|column| Rc::new(picked(column, rows))).collect())
            }
            ClassOutput::Predicted(places) => ClassOutput::Predicted(picked(places, rows)),
        };
        Self { name: name.clone(), names: self.names.clone(), labels: self.labels.clone(), output }
    }
}
