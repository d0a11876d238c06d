//! This module follows a reading, and makes a dataset of the tables. It guesses nothing.

pub mod absent_missing;
pub mod cases;
mod chosen_on;
pub mod covariates;
mod descriptive;
pub mod design;
mod join;
pub mod label_sets;
mod model_builder;
pub mod models;
pub mod naming;
pub mod numeric;
mod outputs;
mod own_threshold;
pub mod pairing;
pub mod partition;
pub mod per_class;
pub mod ranked_model;
pub mod selection;
pub mod skipped_rows;
pub mod stacks;
pub mod values;
pub mod volumes;

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::error::extend_distinct;
use super::kind::{Kind, shown_first};
use super::prelude::*;
use super::reading::{Masks, Reading};
use super::reason::Reason;
use crate::stats::placements::Placements;
use crate::text::words::listed;
use cases::Cases;
use design::StudyDesign;
use label_sets::LabelSet;
use model_builder::ModelBuilder;
use models::Model;
use ranked_model::RankedModel;
use selection::no_row_left;
use skipped_rows::{LeftOut, SkippedRows};

#[derive(Default)]
pub struct Dataset {
    pub classes: Classes,
    pub models: Vec<Model>,
    /// This is false when there are more than two classes and no positive class has been chosen.
    pub has_positive: bool,
    /// The user may say whether the models were scored on the same cases.
    pub paired: Option<bool>,
    /// The page asks the user to confirm the roles, for this reason.
    pub doubt: Option<String>,
    /// With several labels and none opened, each model has its output for all of them.
    pub label_sets: Vec<LabelSet>,
    pub choices: Choices,
    pub design: StudyDesign,
    /// The choices name these models, which the files do not have.
    pub unknown_models: Vec<String>,
    /// These columns hold numbers, but are not models until the user adds them.
    pub features: Vec<String>,
    /// Each table has these columns that describe its cases.
    pub descriptive: Vec<Vec<usize>>,
    pub left_out: Vec<LeftOut>,
    pub warnings: Vec<Warning>,
    /// The checks need the ranked models, and the evaluation then takes them over, so that each model is sorted once.
    ranked_models: RefCell<Vec<RankedModel>>,
}

impl Dataset {
    /// Builds a dataset without a file. Class 1 is positive and class 0 is negative.
    pub fn of_scores(classes: Vec<ClassIndex>, models: Vec<(String, Vec<f64>)>) -> Self {
        let cases = Rc::new(Cases { classes, ..Cases::default() });
        let model = |(name, scores): (String, _)| Model {
            key: name.clone(),
            name,
            cases: Rc::clone(&cases),
            scores: Rc::new(scores),
            positive: 1,
            kind: Kind::NamedOutput,
            ..Model::default()
        };
        let models = models.into_iter().map(model).collect();
        Self { classes: Classes::negative_and_positive(), models, has_positive: true, ..Self::default() }
    }

    /// Each case has its score, and whether it is positive.
    pub fn of_cases(cases: &[(f64, bool)]) -> Self {
        let (scores, classes) = cases.iter().map(|&(score, is)| (score, ClassIndex::from(is))).unzip();
        Self::of_scores(classes, vec![("score".into(), scores)])
    }

    pub fn ranked_models(&self) -> Ref<'_, Vec<RankedModel>> {
        if self.ranked_models.borrow().is_empty() {
            let has_pairs = self.has_positive && (2..=limits::COMPARED_MODELS).contains(&self.models.len());
            self.ranked_models
                .replace(RankedModel::of_all(&self.models, has_pairs && self.choices.is_for_report));
        }
        self.ranked_models.borrow()
    }

    /// Returns each model's placement values, if its sort has found them.
    pub fn take_placements(&self) -> Vec<Option<Placements>> {
        drop(self.ranked_models());
        self.ranked_models.borrow_mut().iter_mut().map(|ranked| ranked.placements.take()).collect()
    }

    pub fn take_ranked_models(&self) -> Vec<RankedModel> {
        drop(self.ranked_models());
        self.ranked_models.take()
    }

    /// Returns the model that the page selects at first.
    pub fn lead(&self) -> Option<usize> {
        let ranked_models = self.has_positive.then(|| self.ranked_models())?;
        let standings = ranked_models.iter().zip(&self.models).map(|(ranked, model)| ranked.standing(model));
        shown_first((0..ranked_models.len()).collect(), &Vec::from_iter(standings)).first().copied()
    }

    /// Returns whether two datasets give the same numbers for certain.
    pub fn has_same_rows(&self, other: &Self) -> bool {
        let are_same =
            |(a, b): (&Model, &Model)| a.lower == b.lower && a.sample().cases().eq(b.sample().cases());
        self.has_positive
            && other.has_positive
            && self.paired == other.paired
            && (&self.design.cluster, &self.design.repeats) == (&other.design.cluster, &other.design.repeats)
            && self.models.len() == other.models.len()
            && self.models.iter().zip(&other.models).all(are_same)
    }
}

pub fn dataset(tables: &[Table], reading: &Reading, choices: &Choices) -> Result<Dataset> {
    let Reading { files, classes, selection, .. } = reading;
    let filters = choices.all_filters().chain(reading.split.iter().flat_map(|split| &split.held_out));
    let nothing_left = || {
        let texts = listed(filters.clone().map(|filter| filter.text()).collect());
        no_row_left(tables, filters.clone(), choices, format!("No row is left to report on, with {texts}."))
    };
    if classes.all.is_empty() {
        return Err(nothing_left());
    }
    let build = |masks: &Masks, choices: &Choices| -> Result<(Vec<Model>, Vec<SkippedRows>)> {
        let of_table = |(table, mask)| SkippedRows::new(table, choices.skip_bad_rows, mask);
        let skipped = tables.iter().zip(masks.clone()).map(of_table).collect();
        let mut builder = ModelBuilder { tables, files, classes, choices, skipped };
        let models = (0..tables.len()).map(|table| builder.models_of(table)).collect::<Result<Vec<_>>>()?;
        Ok((models.into_iter().flatten().collect(), builder.skipped))
    };
    let (models, skipped) = build(&selection.reported, choices)?;
    let (mut warnings, mut left_out) = (reading.warnings.clone(), Vec::new());
    for (table, mut skipped) in skipped.into_iter().enumerate() {
        naming::attribute(&mut skipped, table, &models, choices);
        extend_distinct(&mut left_out, skipped.left_out);
        extend_distinct(&mut warnings, skipped.warnings);
    }
    let (mut models, unknown_models) =
        naming::name_and_choose(tables, reading, models, choices, &mut warnings)?;
    // A filter may take all the rows of one file, or of one stacked model.
    let has_rows =
        |model: &Model| filters.clone().next().is_none() || model.sample().cases().next().is_some();
    models.retain(has_rows);
    if models.is_empty() {
        return Err(nothing_left());
    }
    let ungrouped = Choices { groups: Vec::new(), ..choices.clone() };
    // No result is given for the other parts, so a fault in them must not stop the reading.
    let lenient = Choices { skip_bad_rows: true, cost_columns: Default::default(), ..ungrouped.clone() };
    let models_on = |masks: &Masks, choices: &Choices| {
        build(masks, choices).map(|(models, _)| Vec::from_iter(models.into_iter().filter(has_rows)))
    };
    if let Some(others) = selection.other_parts.as_ref().and_then(|masks| models_on(masks, &lenient).ok()) {
        (0..models.len())
            .for_each(|at| models[at].other_parts = chosen_on::counterpart(tables, &models, at, &others));
    }
    if let Some((masks, filter)) = selection.chosen_on.as_ref().zip(choices.choose_on.as_ref()) {
        let others = models_on(masks, &ungrouped)?;
        if others.is_empty() {
            let message = format!("No row has {}, to choose the threshold on.", filter.text());
            return Err(no_row_left(tables, [filter], choices, message));
        }
        let whole = selection.all_parts.as_ref().filter(|_| choices.per.is_some());
        let whole = whole.map(|masks| models_on(masks, &lenient)).transpose()?;
        chosen_on::attach(tables, &mut models, &others, &whole.unwrap_or_default())?;
    }
    warnings.extend(absent_missing::warnings(tables, reading, choices));
    warnings.extend(pairing::warnings(&models, choices.paired)?);
    let has_positive = choices.positive.is_some() || models.iter().all(|model| model.per_class.is_none());
    warnings.retain(|warning| has_positive || warning.code != WarningCode::PositiveGuessed);
    let features = tables.iter().zip(files).flat_map(|(table, file)| {
        let unread = file.with_reason(Reason::Unread).filter(|&at| table.columns[at].holds_unread_numbers());
        file.with_reason(Reason::Feature).chain(unread).map(|at| table.columns[at].name.clone())
    });
    Ok(Dataset {
        classes: classes.clone(),
        design: StudyDesign::of(tables, reading, &models),
        unknown_models,
        models,
        has_positive,
        paired: choices.paired,
        choices: choices.clone(),
        features: features.filter(|_| choices.only.is_empty()).collect(),
        descriptive: tables
            .iter()
            .zip(files)
            .map(|(table, file)| descriptive::columns(table, file, choices))
            .collect(),
        left_out,
        warnings,
        ..Dataset::default()
    })
}
