//! This module builds the models of one table, with labels from that table or from another.

use super::selection::names_files;
use crate::stats::Value;
use crate::stats::blocks::{has_any, in_blocks, places_of};
use crate::stats::interval::{CLUSTERED, WEIGHTED};
use std::rc::Rc;

use super::cases::{self, Cases, Folds, Ids, Weights};
use super::covariates::{Covariates, Join};
use super::join;
use super::outputs::OutputReader;
use super::own_threshold::OwnThreshold;
use super::per_class::PerClass;
use super::skipped_rows::SkippedRows;
use super::stacks::stacks;
use crate::input::choices::{Choices, Role};
use crate::input::classes::Classes;
use crate::input::error::InputError;
use crate::input::kind::Kind;
use crate::input::limits;
use crate::input::lookup::covariate_names;
use crate::input::profile::MOST_LEVELS;
use crate::input::reading::FileReading;
use crate::input::table::Table;
use crate::input::warning::WarningCode;
use crate::stats::sample::{ClassIndex, LEFT_OUT, Sample, picked};
use crate::stats::sweep::Sweep;
use crate::text::words::{quoted, quoted_list};

#[derive(Clone, Default)]
pub struct Model {
    pub name: String,
    /// The key stays the same when more files are opened, but the name may change.
    pub key: String,
    pub table: usize,
    /// This is an index into the outputs of the table's reading.
    pub output: usize,
    pub column: usize,
    pub cases: Rc<Cases>,
    /// A missing score is NaN.
    pub scores: Rc<Vec<f64>>,
    pub positive: ClassIndex,
    pub lower: bool,
    pub is_direction_stated: bool,
    /// The sign of such a score, as of a logit, gives the predicted class.
    pub is_signed: bool,
    pub own_threshold: Option<OwnThreshold>,
    pub kind: Kind,
    /// This is the number of rows dropped for a missing label, score or weight, or no match in a join.
    pub dropped: f64,
    /// With more than two classes, this field holds the model's output for all of them.
    pub per_class: Option<PerClass>,
    /// This is the same model on the rows that choose the threshold.
    pub chosen_on: Option<Box<Model>>,
}

impl Model {
    pub fn has_weights(&self) -> bool {
        self.cases.weights.as_ref().is_some_and(|weights| !weights.are_counts)
    }

    /// Names one class's score in a model of many classes.
    pub fn class_key(&self, class: &str) -> Option<String> {
        self.per_class.as_ref().map(|_| format!("{}={class}", self.key))
    }

    /// Names the model in a choice of direction. With many classes, it names only the positive one's score.
    pub fn direction_key(&self, positive: &str) -> String {
        self.class_key(positive).unwrap_or(self.key.clone())
    }

    /// A column of few values that fixes the label is a copy of it.
    pub fn kind_with(&self, sweep: &Sweep) -> Kind {
        let is_pure = |step: usize| {
            let ((tp, fp), before) = (sweep.tp_fp(step), sweep.tp_fp(step - 1));
            tp == before.0 || fp == before.1
        };
        let (steps, rows) = (sweep.last(), sweep.confusion(0).total());
        let is_few = steps == 2
            || (3..=MOST_LEVELS).contains(&steps)
                && 4.0 * steps as f64 <= rows
                && self.kind < Kind::Probability;
        let is_copy =
            is_few && self.per_class.is_none() && sweep.both_classes().is_ok() && (1..=steps).all(is_pure);
        if is_copy { Kind::CopyOfLabel } else { self.kind }
    }

    /// Fails unless each row is one independent case, or a count of such cases.
    pub fn independence(&self) -> Value<()> {
        match &self.cases.ids {
            _ if self.has_weights() => Err(WEIGHTED),
            _ if self.cases.covariates.clusters.is_some() => Err(CLUSTERED),
            Some(ids) if ids.repeats > 0 => Err(CLUSTERED),
            _ => Ok(()),
        }
    }

    pub fn sample(&self) -> Sample<'_> {
        let weights = self.cases.weights.as_ref().map(|weights| weights.values.as_slice());
        Sample {
            classes: &self.cases.classes,
            positive: self.positive,
            scores: &self.scores,
            lower: self.lower,
            weights,
        }
    }
}

pub struct ModelBuilder<'a> {
    pub tables: &'a [Table],
    pub files: &'a [FileReading],
    pub classes: &'a Classes,
    pub choices: &'a Choices,
    pub skipped: Vec<SkippedRows<'a>>,
}

struct Truth {
    origin: usize,
    classes: Vec<ClassIndex>,
    weights: Option<Weights>,
    folds: Option<Folds>,
    /// For each stacked model, this list counts the rows of the label file that the model has no row for.
    unscored: Vec<f64>,
    /// After a join, this list gives each row's row in the table of labels.
    label_rows: Option<Vec<Option<u32>>>,
}

const DROPPED: Option<WarningCode> = Some(WarningCode::RowsDropped);

impl ModelBuilder<'_> {
    pub fn models_of(&mut self, at: usize) -> Result<Vec<Model>, InputError> {
        let (table, file) = (&self.tables[at], &self.files[at]);
        let (classes, choices, skipped) = (self.classes, self.choices, &mut self.skipped[at]);
        let outputs = OutputReader { table, file, classes, choices, skipped }.read()?;
        if outputs.is_empty() {
            return Ok(Vec::new());
        }
        let (names, stacks): (Vec<String>, Vec<Vec<u32>>) =
            stacks(table, &Vec::from_iter(file.columns(Role::Model))).into_iter().unzip();
        if stacks.len().max(1) * outputs.len() > limits::MODELS {
            return Err(limits::too_many_models().within(&table.name));
        }
        let mut truth =
            if file.label.is_some() { self.own_truth(at)? } else { self.joined_truth(at, &stacks)? };
        let skipped = &mut self.skipped[at];
        // Excluded rows, skipped rows and rows with zero weight do not count as dropped.
        let mut ignored = skipped.excluded.clone();
        ignored.resize(table.rows, false);
        skipped.bad_rows.iter().for_each(|&row| ignored[row] = true);
        if let Some(weights) = &truth.weights {
            let rows = |test: fn(f64) -> bool| (0..table.rows).filter(move |&row| test(weights.values[row]));
            skipped.leave_out(DROPPED, "no count or weight", rows(f64::is_nan));
            skipped.leave_out(None, "a count or weight of zero", rows(|weight| weight == 0.0));
            rows(|weight| weight == 0.0).for_each(|row| ignored[row] = true);
        }
        skipped.bad_rows.iter().for_each(|&row| truth.classes[row] = LEFT_OUT);
        (0..skipped.excluded.len())
            .filter(|&row| skipped.excluded[row])
            .for_each(|row| truth.classes[row] = LEFT_OUT);
        for output in &outputs {
            let unscored = places_of(&output.values, |score| score.is_nan());
            skipped.record(DROPPED, &format!("no score in {}", quoted(&output.name)), unscored);
        }

        let mut covariates = self.covariates(at, &truth)?;
        let label_row = |row: usize| {
            truth.label_rows.as_ref().map_or(Some(row as u32), |rows| rows[row]).filter(|_| !ignored[row])
        };
        let predictions = Vec::from_iter(
            file.columns(Role::Prediction)
                .map(|at| &table.columns[at])
                .filter(|column| column.few_texts().is_some())
                .map(|column| (&column.name, classes.of_rows(column))),
        );
        let mut models = Vec::new();
        for stack in 0..stacks.len().max(1) {
            let rows = stacks.get(stack).map(Vec::as_slice);
            let pick =
                |all: &Rc<Vec<f64>>| rows.map_or_else(|| Rc::clone(all), |rows| Rc::new(picked(all, rows)));
            let own_rows = (0..rows.map_or(table.rows, <[u32]>::len))
                .map(|case| rows.map_or(case, |rows| rows[case] as usize));
            let cases = Rc::new(Cases {
                folds: match (rows, &truth.folds) {
                    (Some(rows), Some(all)) => {
                        Some(Folds { names: Rc::clone(&all.names), of_case: picked(&all.of_case, rows) })
                    }
                    _ => truth.folds.take(),
                },
                origin: truth.origin,
                first_scores: if rows.is_none() { Rc::clone(&outputs[0].values) } else { Rc::default() },
                covariates: match rows {
                    Some(rows) => covariates.picked(rows),
                    None => std::mem::take(&mut covariates),
                },
                label_rows: self.choices.multi_label.then(|| own_rows.clone().map(label_row).collect()),
                ids: (!file.key.is_empty()).then(|| Ids::new(table, &file.key, own_rows)),
                rows: rows.map(<[u32]>::to_vec),
                classes: match rows {
                    Some(rows) => picked(&truth.classes, rows),
                    None => std::mem::take(&mut truth.classes),
                },
                weights: truth.weights.as_ref().map(|it| Weights { values: pick(&it.values), ..*it }),
            });
            for output in &outputs {
                let [name, key] = [&output.name, &output.key].map(|own| match names.get(stack) {
                    Some(stack) if outputs.len() > 1 => format!("{stack} {own}"),
                    Some(stack) => stack.clone(),
                    None => own.clone(),
                });
                let (column, positive, scores) = (output.column, self.classes.positive, pick(&output.values));
                let key = format!("{}:{key}", table.name);
                let mut model = Model {
                    key,
                    name,
                    table: at,
                    output: output.output,
                    column,
                    cases: Rc::clone(&cases),
                    scores,
                    positive,
                    lower: output.lower,
                    kind: output.kind,
                    is_signed: output.is_signed,
                    per_class: output.per_class.as_ref().map(|all| all.of_stack(names.get(stack).zip(rows))),
                    ..Model::default()
                };
                let lost = lost_rows(&model, |case| ignored[rows.map_or(case, |rows| rows[case] as usize)]);
                model.dropped = lost + truth.unscored.get(stack).unwrap_or(&0.0);
                let own = predictions.iter().filter(|_| file.role(column) != Role::Prediction).filter_map(
                    |(name, predicted)| {
                        let scored = model.scores.iter().enumerate().filter(|(_, score)| !score.is_nan());
                        OwnThreshold::find(
                            name,
                            positive,
                            scored.map(|(case, &score)| (score, predicted[cases.row(case)])),
                        )
                    },
                );
                // Of several columns of predictions, the one at the usual threshold counts, whatever their order.
                let usual = if model.is_signed { 0.0 } else { 0.5 };
                model.own_threshold = own.min_by(|a, b| {
                    (!a.admits(usual), a.first_positive)
                        .partial_cmp(&(!b.admits(usual), b.first_positive))
                        .expect("no score is NaN")
                });
                models.push(model);
            }
        }
        Ok(models)
    }

    fn covariates(&self, at: usize, truth: &Truth) -> Result<Covariates, InputError> {
        let (choices, tables) = (self.choices, self.tables);
        let join = Join {
            scores: &tables[at],
            labels: &tables[truth.origin],
            label_rows: truth.label_rows.as_deref(),
        };
        let mut filters = choices.all_filters().filter(|it| !names_files(tables, it));
        filters.try_for_each(|filter| join.check(&filter.column))?;
        if covariate_names(&[], choices).is_empty() {
            return Ok(Covariates::default());
        }
        let weight = |row: usize| truth.weights.as_ref().map_or(1.0, |weights| weights.values[row]);
        let cases = Vec::from_iter(
            truth
                .classes
                .iter()
                .enumerate()
                .map(|(row, &class)| if class == LEFT_OUT { 0.0 } else { weight(row) }),
        );
        join.covariates(choices, &cases, |row| truth.classes[row] == self.classes.positive)
    }

    fn own_truth(&mut self, at: usize) -> Result<Truth, InputError> {
        let (table, file, skipped) = (&self.tables[at], &self.files[at], &mut self.skipped[at]);
        let classes = self.classes.of_rows(file.label_cells(table).expect("the table has a label"));
        let weights = cases::weights(table, file, self.choices, skipped)?;
        skipped.close_bad_rows();
        let reason = match &self.choices.missing[..] {
            [] => "no label".into(),
            unknown => format!("no label or the label {}", quoted_list(unknown)),
        };
        skipped.leave_out(DROPPED, &reason, places_of(&classes, |&class| class == LEFT_OUT));
        let folds = file.column(Role::Fold).map(|column| Folds::new(&table.columns[column], 0..table.rows));
        Ok(Truth { origin: at, classes, weights, folds, unscored: Vec::new(), label_rows: None })
    }

    fn joined_truth(&mut self, at: usize, stacks: &[Vec<u32>]) -> Result<Truth, InputError> {
        let (table, file) = (&self.tables[at], &self.files[at]);
        let source = self.truth_table(table)?;
        let (other, other_file) = (&self.tables[source], &self.files[source]);
        let whole = [(0..table.rows as u32).collect()];
        let stacks = if stacks.is_empty() { &whole } else { stacks };
        let found =
            join::truth_rows((table, file), stacks, (other, other_file), &mut self.skipped[at].warnings)?;
        let theirs = self.own_truth(source)?;
        let is_excluded = |row: usize| {
            self.skipped[at].is_excluded(row)
                || found[row].is_some_and(|it| self.skipped[source].is_excluded(it as usize))
        };
        self.skipped[at].excluded = (0..table.rows).map(is_excluded).collect();
        let skipped = &mut self.skipped[at];
        let weights = cases::weights(table, file, self.choices, skipped)?.or_else(|| {
            let weights = theirs.weights.as_ref()?;
            let values =
                found.iter().map(|row| row.map_or(1.0, |row| weights.values[row as usize])).collect();
            Some(Weights { values: Rc::new(values), ..*weights })
        });
        skipped.close_bad_rows();
        let unmatched = (0..table.rows).filter(|&row| found[row].is_none());
        skipped.leave_out(DROPPED, &format!("an ID that is not in {}", other.name), unmatched);
        let unlabelled = (0..table.rows)
            .filter(|&row| found[row].is_some_and(|it| theirs.classes[it as usize] == LEFT_OUT));
        skipped.leave_out(None, &format!("no label in {}", other.name), unlabelled);
        let unscored = stacks.iter().map(|rows| {
            let mut is_unscored = vec![true; other.rows];
            rows.iter()
                .filter_map(|&row| found[row as usize])
                .for_each(|row| is_unscored[row as usize] = false);
            (0..other.rows).for_each(|row| is_unscored[row] &= !self.skipped[source].is_excluded(row));
            let unscored = (0..other.rows).filter(|&row| is_unscored[row]);
            self.skipped[source].record(
                DROPPED,
                &format!("an ID that is not in {}", table.name),
                unscored.clone(),
            );
            let counts = theirs.weights.as_ref().filter(|weights| weights.are_counts);
            unscored.fold(0.0, |sum, row| sum + counts.map_or(1.0, |counts| counts.values[row].max(0.0)))
        });
        let unscored = unscored.collect();
        let classes =
            found.iter().map(|row| row.map_or(LEFT_OUT, |row| theirs.classes[row as usize])).collect();
        let own_folds =
            file.column(Role::Fold).map(|column| Folds::new(&table.columns[column], 0..table.rows));
        let folds = own_folds.or_else(|| {
            let rows = found.iter().map(|row| row.unwrap_or(0) as usize);
            Some(Folds::new(&other.columns[other_file.column(Role::Fold)?], rows))
        });
        Ok(Truth { origin: source, classes, weights, folds, unscored, label_rows: Some(found) })
    }

    /// Returns the only table with labels. If several have labels, it returns the only one without scores.
    fn truth_table(&self, scores: &Table) -> Result<usize, InputError> {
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

/// Counts the dropped cases. A row with a count adds that many cases.
fn lost_rows(model: &Model, ignored: impl Fn(usize) -> bool) -> f64 {
    let (sample, counts) =
        (model.sample(), model.cases.weights.as_ref().filter(|weights| weights.are_counts));
    in_blocks(model.scores.len(), 0.0, |sum, block| {
        let has_gaps = has_any(&sample.scores[block.clone()], |score| score.is_nan())
            || has_any(&sample.classes[block.clone()], |&class| class == LEFT_OUT);
        if !has_gaps && sample.weights.is_none() {
            return sum;
        }
        let lost = block.filter(|&case| sample.case(case).is_none() && !ignored(case));
        lost.fold(sum, |sum, case| sum + counts.map_or(1.0, |counts| counts.values[case].max(1.0)))
    })
}
