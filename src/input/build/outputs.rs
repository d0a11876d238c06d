//! This module computes the scores of a table's outputs, before they are matched with labels.

use std::rc::Rc;

use super::models::Model;
use super::numeric::read_scores;
use super::per_class::PerClass;
use super::skipped_rows::SkippedRows;
use crate::input::kind::Kind;
use crate::input::lookup::find_columns;
use crate::input::names::is_noun;
use crate::input::prelude::*;
use crate::input::reading::{ClassScores, Member, Source, Unit};
use crate::text::numbers::significant;

pub struct OutputReader<'a, 'b> {
    pub table: &'a Table,
    pub file: &'a FileReading,
    pub classes: &'a Classes,
    pub choices: &'a Choices,
    pub skipped: &'a mut SkippedRows<'b>,
}

impl OutputReader<'_, '_> {
    /// Returns a model without cases for each output: the scores in the file's order, and then the predictions.
    pub fn read(&mut self) -> Result<Vec<Model>> {
        let asked = find_columns(self.table, &self.choices.only);
        // If the user asked only for columns, the others are not read, so their errors do not matter.
        let is_needed = |columns: &[usize]| {
            asked.len() < self.choices.only.len().max(1) || columns.iter().any(|at| asked.contains(at))
        };
        let mut all = Vec::new();
        let outputs = self.file.outputs.iter().enumerate();
        for (index, output) in outputs.filter(|(_, output)| is_needed(&output.columns())) {
            let kind = if asked.is_empty() { output.kind } else { Kind::NamedOutput };
            let model = match &output.source {
                Source::Score { class, unit } => self.plain(output.column, *class, *unit)?,
                Source::Words { words, is_ordered } => self.words(output.column, words, *is_ordered)?,
                Source::Confidence { predicted, unit } => {
                    self.confidence(output.column, *predicted, *unit)?
                }
                Source::Predicted => self.predicted(output.column)?,
                Source::ClassScores(family) => {
                    for member in self.singled_out(family, &asked) {
                        let model = self.plain(member.column, member.class, Unit::Other)?;
                        all.push(Model { output: index, kind, ..model });
                    }
                    self.class_scores(family)?
                }
            };
            all.push(Model { output: index, kind, ..model });
        }
        all.sort_by_key(|model| (self.file.role(model.column) == Role::Prediction, model.column));
        Ok(all)
    }

    /// Returns the columns of other classes that the user wants as models too.
    fn singled_out<'c>(&self, family: &'c ClassScores, asked: &[usize]) -> Vec<&'c Member> {
        // Python gives every column of a matrix its role, so that the model's name cannot suggest another.
        let is_chosen = |member: &Member| !self.choices.from_arrays && self.file.is_chosen(member.column);
        let is_wanted = |member: &&Member| asked.contains(&member.column) || is_chosen(member);
        let is_one_of_many =
            self.choices.positive.is_some() && !family.members.iter().all(|member| is_wanted(&member));
        let others = family.members.iter().filter(|member| member.class != Some(self.classes.positive));
        others.filter(is_wanted).filter(|_| family.members.len() == 2 || is_one_of_many).collect()
    }

    fn of_column(&self, column: usize, values: impl Into<Rc<Vec<f64>>>) -> Model {
        let name = self.table.columns[column].name.clone();
        Model { key: name.clone(), name, column, scores: values.into(), ..Model::default() }
    }

    fn numbers(&mut self, column: usize) -> Result<Rc<Vec<f64>>> {
        read_scores(column, self.choices, self.classes, self.skipped)
    }

    fn name(&self, column: usize) -> String {
        quoted(&self.table.columns[column].name)
    }

    fn warn(&mut self, code: WarningCode, message: String) {
        self.skipped.warnings.push(Warning::new(code, message));
    }

    fn plain(&mut self, column: usize, class: Option<ClassIndex>, unit: Unit) -> Result<Model> {
        let mut values = self.numbers(column)?;
        if unit == Unit::Percent {
            // Rounding makes 72.4 exactly the 0.724 that a user would type.
            values = Rc::new(values.iter().map(|percent| significant(percent / 100.0, 14)).collect());
            let message = format!("{} is in percent, so it was divided by 100.", self.name(column));
            self.warn(WarningCode::PercentConverted, message);
        }
        let lower = self.classes.all.len() == 2 && class.is_some_and(|class| class != self.classes.positive);
        Ok(Model { lower, is_signed: unit == Unit::Logit, ..self.of_column(column, values) })
    }

    fn words(&mut self, column: usize, words: &[String], is_ordered: bool) -> Result<Model> {
        let (cells, name) = (&self.table.columns[column], full_name(self.table, column));
        if !is_ordered {
            let shown = Choices { orders: vec![(name.clone(), words.to_vec())], ..Choices::default() };
            // Only words with numbers in them come in an order that is worth suggesting.
            let is_numbered = words.iter().all(|word| word.contains(is_digit));
            let question = Question::new(is_numbered.then(|| Answer::new(words.join(" < "), shown)));
            let question = question.about([name]).or("--order COLUMN=LOWEST,...,HIGHEST");
            let message = format!("The order of the words {} is not known.", quoted_list(words));
            let error = InputError::ask(message, "Put them in order, lowest first.", question);
            return Err(error.in_column(&cells.name).within(&self.table.name));
        }
        let steps = Vec::from_iter(words.iter().zip(1..).map(|(word, rank)| format!("{word} = {rank}")));
        let message =
            format!("The words of {} were read as scores: {}.", self.name(column), steps.join(", "));
        self.warn(WarningCode::WordsOrdered, message);
        let rank =
            |key: &str| words.iter().position(|word| word == key).map_or(f64::NAN, |at| at as f64 + 1.0);
        Ok(self.of_column(column, Keyed::keeping(cells, words).map(rank, f64::NAN)))
    }

    fn predicted_classes(&mut self, column: usize) -> Result<Vec<ClassIndex>> {
        let column = &self.table.columns[column];
        let mut predicted = self.classes.of_rows(column);
        for (row, class) in predicted.iter_mut().enumerate() {
            if *class != LEFT_OUT || self.classes.is_missing(&column.text(row)) {
                continue;
            }
            // If all labels are the same, the second class appears only in the predictions.
            if self.classes.all.len() == 1 {
                *class = 1;
            } else {
                self.skipped.bad_cell(row, column, "is not one of the label's classes")?;
            }
        }
        Ok(predicted)
    }

    fn predicted(&mut self, column: usize) -> Result<Model> {
        let per_class = PerClass::of_predictions(&self.table.columns[column], self.classes);
        let predicted = match &per_class {
            Some(per_class) => per_class.predicted_labels(),
            None => self.predicted_classes(column)?,
        };
        let flag =
            |class| if class == LEFT_OUT { f64::NAN } else { f64::from(class == self.classes.positive) };
        Ok(Model { per_class, ..self.of_column(column, Vec::from_iter(predicted.into_iter().map(flag))) })
    }

    fn confidence(&mut self, column: usize, predicted: usize, unit: Unit) -> Result<Model> {
        let (name, source, positive) =
            (self.name(column), self.name(predicted), quoted(self.classes.name(self.classes.positive)));
        let message = match unit {
            Unit::Other => format!(
                "{name} was read as the confidence in the class predicted in {source}, and made negative where that is not {positive}."
            ),
            _ => format!(
                "{name} was read as the probability of the class in {source}, and converted to the probability of {positive}."
            ),
        };
        self.warn(WarningCode::ConfidenceConverted, message);
        let (confidences, predicted) = (self.numbers(column)?, self.predicted_classes(predicted)?);
        let score = |(class, &confidence): (ClassIndex, &f64)| {
            let (own, whole) = match unit {
                Unit::Probability => (confidence, 1.0),
                Unit::Percent => (confidence, 100.0),
                Unit::LogProbability => (confidence.exp(), 1.0),
                Unit::Logit | Unit::Other => (confidence, 0.0),
            };
            match class {
                LEFT_OUT => f64::NAN,
                class if class == self.classes.positive => own,
                _ => difference(whole, own),
            }
        };
        let values = Vec::from_iter(predicted.into_iter().zip(confidences.iter()).map(score));
        Ok(Model { is_signed: unit == Unit::Other, ..self.of_column(column, values) })
    }

    fn class_scores(&mut self, family: &ClassScores) -> Result<Model> {
        let members = &family.members;
        let own = members.iter().position(|member| member.class == Some(self.classes.positive)).unwrap_or(0);
        let mut columns =
            members.iter().map(|member| self.numbers(member.column)).collect::<Result<Vec<_>>>()?;
        let name = self.name(members[own].column);
        let names = members.iter().map(|member| &self.table.columns[member.column].name);
        let names = quoted_list(&Vec::from_iter(names));
        if family.is_order_guessed {
            self.warn_of_order(family, &name);
        }
        // Votes and margins have one sum in every row, so either column ranks the rows as their difference does.
        let is_pair = |[a, b]: [&[f64]; 2]| {
            let mut sums = a.iter().zip(b).map(|(a, b)| a + b).filter(|sum| !sum.is_nan());
            let first = sums.next().unwrap_or(0.0);
            sums.any(|sum| (sum - first).abs() > 1e-6)
                && a.iter().chain(b).any(|value| *value < 0.0 || *value > 1.0)
        };
        let is_subtracted =
            family.unit != Unit::Probability && members.len() == 2 && is_pair([&columns[0], &columns[1]]);
        if is_subtracted {
            // One of two logits says nothing alone, since adding one number to both changes no probability.
            let pairs = columns[own].iter().zip(columns[1 - own].iter());
            columns[own] = Rc::new(pairs.map(|(&own, &other)| difference(own, other)).collect());
            let other = self.name(members[1 - own].column);
            let message = format!(
                "{name} and {other} were read as two logits, so the score is the first minus the second."
            );
            self.warn(WarningCode::LogitsSubtracted, message);
        } else if family.unit == Unit::Logit && members.len() > 2 {
            columns = softmax(&columns);
            let message = format!("{names} were read as logits, and converted to probabilities by softmax.");
            self.warn(WarningCode::LogitsConverted, message);
        } else if family.unit == Unit::Other {
            let message = format!(
                "{names} were read as one model's scores for each class, but do not sum to 1. They are used unchanged."
            );
            self.warn(WarningCode::ClassScoresUnnormalised, message);
        }
        let is_signed = is_subtracted || family.unit == Unit::Logit && members.len() == 2;
        let key = if family.stem.contains('*') { family.stem.clone() } else { format!("{}*", family.stem) };
        let mut model = self.of_column(members[own].column, Rc::clone(&columns[own]));
        let mut per_class = PerClass::of_scores(family, self.classes, columns);
        // Python has named each column of a matrix as model[class], and its caller knows only the model's name.
        if let Some(end) = model.name.rfind('[').filter(|&end| self.choices.from_arrays && end > 0) {
            model.name.truncate(end);
            per_class.iter_mut().for_each(|all| all.name.clone_from(&model.name));
        }
        Ok(Model { key, is_signed, per_class, ..model })
    }

    /// Numbers and answers such as no and yes have only one natural order, so they need no warning.
    fn warn_of_order(&mut self, family: &ClassScores, name: &str) {
        let has_nouns = self.classes.all.iter().any(|class| is_noun(&class.key));
        if has_nouns || family.members[0].name != "0" {
            let order = if has_nouns { "alphabetical order" } else { "order" };
            let positive = quoted(self.classes.name(self.classes.positive));
            let message =
                format!("{name} was taken as the score for {positive}, by the {order} of the classes.");
            self.warn(WarningCode::ClassOrderGuessed, message);
        }
    }
}

/// Returns a difference without rounding noise, so that 1 - 0.64 equals the 0.36 that a user would type.
fn difference(a: f64, b: f64) -> f64 {
    let rounded = |value: f64| (value * 1e12).round() / 1e12;
    if a.abs().max(b.abs()) < 1e3 && rounded(a) == a && rounded(b) == b { rounded(a - b) } else { a - b }
}

fn softmax(logits: &[Rc<Vec<f64>>]) -> Vec<Rc<Vec<f64>>> {
    let mut columns = Vec::from_iter(logits.iter().map(|column| column.to_vec()));
    for row in 0..columns[0].len() {
        // Subtracting the highest logit keeps the exponentials finite.
        let highest = columns.iter().map(|column| column[row]).fold(f64::NEG_INFINITY, f64::max);
        columns.iter_mut().for_each(|column| column[row] = (column[row] - highest).exp());
        let sum: f64 = columns.iter().map(|column| column[row]).sum();
        columns.iter_mut().for_each(|column| column[row] /= sum);
    }
    columns.into_iter().map(Rc::new).collect()
}
