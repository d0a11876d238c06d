//! This module builds the models of one table, with labels from that table or from another.

use std::rc::Rc;

use super::cases::{self, Cases, Folds, Ids, Weights};
use super::covariates::{Covariates, Join};
use super::join::{self, Side};
use super::models::Model;
use super::outputs::OutputReader;
use super::own_threshold::OwnThreshold;
use super::selection::names_files;
use super::skipped_rows::SkippedRows;
use super::stacks::{stack_name, stacks};
use crate::input::clusters::Clusters;
use crate::input::lookup::covariate_names;
use crate::input::prelude::*;
use crate::stats::blocks::collected;
use crate::stats::blocks::{has_any, in_blocks, places_of};

pub struct ModelBuilder<'a, 'b> {
    pub tables: &'a [Table],
    pub files: &'a [FileReading],
    pub classes: &'a Classes,
    pub choices: &'b Choices,
    pub skipped: Vec<SkippedRows<'a>>,
}

struct Truth {
    /// There is a case for each row of the table of scores.
    cases: Cases,
    /// For each stacked model, this list counts the rows of the label file that the model has no row for.
    unscored: Vec<f64>,
    /// After a join, this list gives each row's row in the table of labels.
    label_rows: Option<Vec<Option<u32>>>,
}

const DROPPED: Option<WarningCode> = Some(WarningCode::RowsDropped);

impl ModelBuilder<'_, '_> {
    pub fn models_of(&mut self, at: usize) -> Result<Vec<Model>> {
        let (table, file) = (&self.tables[at], &self.files[at]);
        let (classes, choices, skipped) = (self.classes, self.choices, &mut self.skipped[at]);
        let outputs = OutputReader { table, file, classes, choices, skipped }.read()?;
        if outputs.is_empty() {
            return Ok(Vec::new());
        }
        let model_columns = Vec::from_iter(file.columns(Role::Model));
        let stacks = stacks(table, &model_columns);
        if stacks.len().max(1) * outputs.len() > limits::MODELS {
            return Err(limits::too_many_models().within(&table.name));
        }
        let mut truth =
            if file.label.is_some() { self.own_truth(at)? } else { self.joined_truth(at, &stacks)? };
        let ignored = leave_out_rows(&mut self.skipped[at], &mut truth.cases, &outputs);
        truth.cases.covariates = self.with_dependence(self.covariates(at, &truth)?, at, &truth);
        let label_row = |row: usize| {
            truth.label_rows.as_ref().map_or(Some(row as u32), |rows| rows[row]).filter(|_| !ignored[row])
        };
        truth.cases.label_rows =
            (choices.multi_label || truth.label_rows.is_some()).then(|| collected(table.rows, label_row));
        let predictions = file.columns(Role::Prediction).map(|at| &table.columns[at]);
        let predictions = predictions.filter(|column| column.few_texts().is_some());
        let predictions = Vec::from_iter(predictions.map(|column| (column, classes.of_rows(column))));
        let mut all_cases = Vec::from_iter(stacks.iter().map(|rows| truth.cases.picked(rows)));
        if stacks.is_empty() {
            all_cases.push(Cases { first_scores: Rc::clone(&outputs[0].scores), ..truth.cases });
        }
        let mut models = Vec::new();
        for (stack, cases) in all_cases.into_iter().enumerate() {
            let rows = (0..cases.classes.len()).map(|case| cases.row(case));
            let may_pair =
                self.files.iter().filter(|file| !file.outputs.is_empty()).count() > 1 || stacks.len() > 1;
            let ids = (may_pair && !file.key.is_empty()).then(|| Ids::new(table, &file.key, rows));
            let cases = Rc::new(Cases { key: file.key.clone(), ids, ..cases });
            let is_own = |&&row: &&usize| {
                cases.rows.as_ref().is_none_or(|rows| rows.binary_search(&(row as u32)).is_ok())
            };
            let unreadable = table.ragged_count + self.skipped[at].bad_rows.iter().filter(is_own).count();
            let stack_name = cases.rows.as_ref().map(|rows| stack_name(table, &model_columns, rows));
            let qualified = |own: &String| match &stack_name {
                Some(stack) if outputs.len() > 1 => format!("{stack} {own}"),
                Some(stack) => stack.clone(),
                None => own.clone(),
            };
            for output in &outputs {
                let stack_rows = stack_name.as_ref().zip(cases.rows.as_deref());
                let mut model = Model {
                    name: qualified(&output.name),
                    key: format!("{}:{}", table.name, qualified(&output.key)),
                    table: at,
                    cases: Rc::clone(&cases),
                    scores: cases.pick(&output.scores),
                    positive: classes.positive,
                    per_class: output.per_class.as_ref().map(|all| all.of_stack(stack_rows)),
                    own_threshold: None,
                    chosen_on: None,
                    other_parts: None,
                    volumes: None,
                    ..*output
                };
                let ([lost, unscored], absent) =
                    (lost_rows(&model, &ignored), truth.unscored.get(stack).unwrap_or(&0.0));
                (model.dropped, model.unscored, model.unreadable) =
                    (lost + absent, unscored + absent, unreadable);
                if file.role(model.column) != Role::Prediction {
                    model.own_threshold = own_threshold(&model, &predictions);
                }
                models.push(model);
            }
        }
        Ok(models)
    }

    fn covariates(&self, at: usize, Truth { cases, label_rows, .. }: &Truth) -> Result<Covariates> {
        let (choices, tables) = (self.choices, self.tables);
        let join =
            Join { scores: &tables[at], labels: &tables[cases.origin], label_rows: label_rows.as_deref() };
        let mut filters = choices.all_filters().filter(|filter| !names_files(tables, filter));
        filters.try_for_each(|filter| join.check(&filter.column))?;
        if covariate_names(&[], choices).is_empty() {
            return Ok(Covariates::default());
        }
        let weight = |row: usize| cases.class(row).map_or(0.0, |_| cases.weight(row));
        let weights = collected(cases.classes.len(), weight);
        join.covariates(choices, &weights, |row| cases.classes[row] == self.classes.positive)
    }

    /// The clusters may stand in the table of scores, or in the table of labels that is joined to it.
    fn with_dependence(&self, covariates: Covariates, at: usize, truth: &Truth) -> Covariates {
        let [own, of_labels] = [at, truth.cases.origin].map(|table| &self.files[table].dependence);
        let joined = of_labels.clusters.as_ref().zip(truth.label_rows.as_ref());
        // A row without a label is left out, so any cluster will do for it.
        let joined =
            joined.map(|((_, all), rows)| all.picked(rows.iter().map(|row| row.unwrap_or(0) as usize)));
        // The table of scores may repeat a key such as the image, which lies within the patient.
        let clusters = [own.clusters.clone().map(|(_, clusters)| clusters), joined].into_iter().flatten();
        let clusters = clusters.min_by_key(Clusters::count);
        let repeats = own.repeats.filter(|_| clusters.is_none() && !self.choices.independent);
        Covariates { clusters, unidentified_repeats: repeats.map(|(_, count)| count), ..covariates }
    }

    fn own_truth(&mut self, at: usize) -> Result<Truth> {
        let (table, file, skipped) = (&self.tables[at], &self.files[at], &mut self.skipped[at]);
        let classes = self.classes.of_rows(file.label_cells(table).expect("the table has a label"));
        let weights = cases::weights(file, self.choices, skipped)?;
        skipped.close_bad_rows();
        let reason = match &self.choices.missing[..] {
            [] => "no label".into(),
            unknown => format!("no label or the label {}", quoted_list(unknown)),
        };
        skipped.leave_out(DROPPED, &reason, places_of(&classes, |&class| class == LEFT_OUT));
        let folds = Folds::of(table, file, 0..table.rows);
        let cases = Cases { origin: at, classes, weights, folds, ..Cases::default() };
        Ok(Truth { cases, unscored: Vec::new(), label_rows: None })
    }

    fn joined_truth(&mut self, at: usize, stacks: &[Vec<u32>]) -> Result<Truth> {
        let (table, file) = (&self.tables[at], &self.files[at]);
        let source = self.truth_table(table)?;
        let (other, other_file) = (&self.tables[source], &self.files[source]);
        let whole = [(0..table.rows as u32).collect()];
        let stacks = if stacks.is_empty() { &whole } else { stacks };
        let (scores, labels) = (Side { table, file }, Side { table: other, file: other_file });
        let found = join::truth_rows(scores, stacks, labels, &mut self.skipped[at].warnings)?;
        let theirs = self.own_truth(source)?.cases;
        let is_excluded = |row: usize| {
            self.skipped[at].is_excluded(row)
                || found[row].is_some_and(|row| self.skipped[source].is_excluded(row as usize))
        };
        self.skipped[at].excluded = collected(table.rows, is_excluded);
        let skipped = &mut self.skipped[at];
        let weights = cases::weights(file, self.choices, skipped)?.or_else(|| {
            let weights = theirs.weights.as_ref()?;
            let values =
                found.iter().map(|row| row.map_or(1.0, |row| weights.values[row as usize])).collect();
            Some(Weights { values: Rc::new(values), ..*weights })
        });
        skipped.close_bad_rows();
        let unmatched = places_of(&found, Option::is_none);
        skipped.leave_out(DROPPED, &format!("an ID that is not in {}", other.name), unmatched);
        let class_of = |row: &Option<u32>| row.map_or(LEFT_OUT, |row| theirs.classes[row as usize]);
        let classes = collected(found.len(), |row| class_of(&found[row]));
        let unlabelled = places_of(&classes, |&class| class == LEFT_OUT).filter(|&row| found[row].is_some());
        skipped.leave_out(None, &format!("no label in {}", other.name), unlabelled);
        let (skipped, reason) = (&mut self.skipped[source], format!("an ID that is not in {}", table.name));
        let unscored = Vec::from_iter(stacks.iter().map(|rows| {
            let mut is_unscored = collected(other.rows, |row| !skipped.is_excluded(row));
            in_blocks(rows.len(), (), |(), block| {
                let partners = rows[block].iter().filter_map(|&row| found[row as usize]);
                partners.for_each(|row| is_unscored[row as usize] = false);
            });
            let unscored = || places_of(&is_unscored, |&is_unscored| is_unscored);
            skipped.record(DROPPED, &reason, unscored());
            unscored().fold(0.0, |sum, row| sum + theirs.count(row).max(0.0))
        }));
        let their_folds = || Folds::of(other, other_file, found.iter().map(|row| row.unwrap_or(0) as usize));
        let folds = Folds::of(table, file, 0..table.rows).or_else(their_folds);
        let cases = Cases { origin: source, classes, weights, folds, ..Cases::default() };
        Ok(Truth { cases, unscored, label_rows: Some(found) })
    }

    /// Returns the only table with labels. If several have labels, it returns the only one without scores.
    fn truth_table(&self, scores: &Table) -> Result<usize> {
        let mut labelled: Vec<usize> =
            (0..self.tables.len()).filter(|&at| self.files[at].label.is_some()).collect();
        if labelled.len() > 1 {
            labelled.retain(|&at| self.files[at].outputs.is_empty());
        }
        match labelled[..] {
            [only] => Ok(only),
            _ => Err(InputError::new("This file has no label column, and several other files have one.")
                .advice("Add the labels to it, or open it with only the file that holds its true labels.")
                .within(&scores.name)),
        }
    }
}

/// Records the rows without a weight or a score, and takes the label from those that are excluded or skipped.
/// It returns a mask of the rows that do not count as dropped: those, and the ones of zero weight.
fn leave_out_rows(skipped: &mut SkippedRows, cases: &mut Cases, outputs: &[Model]) -> Vec<bool> {
    let mut ignored = skipped.excluded.clone();
    ignored.resize(cases.classes.len(), false);
    for row in
        places_of(&skipped.excluded, |&is_excluded| is_excluded).chain(skipped.bad_rows.iter().copied())
    {
        (ignored[row], cases.classes[row]) = (true, LEFT_OUT);
    }
    if let Some(Weights { values, .. }) = &cases.weights {
        let rows = |test: fn(f64) -> bool| (0..values.len()).filter(move |&row| test(values[row]));
        skipped.leave_out(DROPPED, "no count or weight", rows(f64::is_nan));
        skipped.leave_out(None, "a count or weight of zero", rows(|weight| weight == 0.0));
        rows(|weight| weight == 0.0).for_each(|row| ignored[row] = true);
    }
    for output in outputs {
        let unscored = places_of(&output.scores, |score| score.is_nan());
        let (known, column) = (skipped.warnings.len(), &skipped.table.columns[output.column].name);
        skipped.record(DROPPED, &format!("no score in {}", quoted(&output.name)), unscored);
        skipped.warnings[known..].iter_mut().for_each(|warning| warning.model = Some(column.clone()));
    }
    ignored
}

/// Of several columns of predictions, the one at the usual threshold counts, whatever their order.
fn own_threshold(model: &Model, predictions: &[(&Column, Vec<ClassIndex>)]) -> Option<OwnThreshold> {
    let found = predictions.iter().filter_map(|(column, predicted)| {
        let scored = model.scores.iter().enumerate().filter(|(_, score)| !score.is_nan());
        let rows = scored.map(|(case, &score)| (score, predicted[model.cases.row(case)]));
        OwnThreshold::find(&column.name, model.positive, rows)
    });
    let usual = if model.is_signed { 0.0 } else { 0.5 };
    let rank = |own: &OwnThreshold| (!own.admits(usual), own.first_positive);
    found.min_by(|a, b| rank(a).partial_cmp(&rank(b)).expect("no score is NaN"))
}

/// Counts the dropped cases, and those of them that lack only a score. A row with a count adds that many cases.
fn lost_rows(model: &Model, ignored: &[bool]) -> [f64; 2] {
    let sample = model.sample();
    in_blocks(model.scores.len(), [0.0; 2], |sums, block| {
        let has_gaps = has_any(&sample.scores[block.clone()], |score| score.is_nan())
            || has_any(&sample.classes[block.clone()], |&class| class == LEFT_OUT);
        if !has_gaps && sample.weights.is_none() {
            return sums;
        }
        let lost = block.filter(|&case| sample.case(case).is_none() && !ignored[model.cases.row(case)]);
        lost.fold(sums, |[all, unscored], case| {
            let (cases, is_labelled) = (model.cases.count(case).max(1.0), model.cases.class(case).is_some());
            [all + cases, unscored + if is_labelled && sample.scores[case].is_nan() { cases } else { 0.0 }]
        })
    })
}
