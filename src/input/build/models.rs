//! A model is one column of scores for some labelled cases.

use std::rc::Rc;

use super::cases::Cases;
use super::own_threshold::OwnThreshold;
use super::per_class::PerClass;
use super::volumes::Volumes;
use crate::input::kind::Kind;
use crate::input::profile::MOST_LEVELS;
use crate::stats::interval::{CLUSTERED, WEIGHTED};
use crate::stats::sample::{ClassIndex, Sample};
use crate::stats::sweep::Sweep;
use crate::stats::units::Units;
use crate::stats::{Value, require};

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
    /// A lower score means positive.
    pub lower: bool,
    pub is_direction_stated: bool,
    /// The sign of such a score, as of a logit, gives the predicted class.
    pub is_signed: bool,
    pub own_threshold: Option<OwnThreshold>,
    pub kind: Kind,
    /// This is the number of rows dropped for a missing label, score or weight, or no match in a join.
    pub dropped: f64,
    /// So many of the dropped cases have a label, but no score.
    pub unscored: f64,
    /// These rows were skipped as unreadable, and do not count as dropped.
    pub unreadable: usize,
    /// With more than two classes, this field holds the model's output for all of them.
    pub per_class: Option<PerClass>,
    /// This is the same model on the rows that choose the threshold.
    pub chosen_on: Option<Box<Model>>,
    /// This is the same model on the parts that are left out by default, such as the training rows.
    pub other_parts: Option<Box<Model>>,
    /// The reported rows, the choosing rows and any other parts share the budget of these periods.
    pub volumes: Option<Rc<Volumes>>,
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
        let has_levels = (3..=MOST_LEVELS).contains(&steps) && 4.0 * steps as f64 <= rows;
        let is_few = steps == 2 || has_levels && self.kind < Kind::Probability;
        let is_copy =
            is_few && self.per_class.is_none() && sweep.both_classes().is_ok() && (1..=steps).all(is_pure);
        if is_copy { Kind::CopyOfLabel } else { self.kind }
    }

    /// Fails unless each row is one independent case, or a count of such cases.
    pub fn independence(&self) -> Value<()> {
        self.units().map_or(Ok(()), |units| Err(if units.are_weighted { WEIGHTED } else { CLUSTERED }))
    }

    /// Returns `None` if the rows are independent and have no weights.
    pub fn units(&self) -> Option<Units<'_>> {
        self.cases.covariates.units(self.has_weights())
    }

    pub fn check_resampling(&self) -> Value<()> {
        let are_known = self.cases.covariates.unidentified_repeats.is_none();
        require(are_known, "the cases are repeated, and no ID says which rows to draw together")
    }

    pub fn sample(&self) -> Sample<'_> {
        let Self { positive, lower, .. } = *self;
        let weights = self.cases.weights.as_ref().map(|weights| weights.values.as_slice());
        Sample { classes: &self.cases.classes, positive, scores: &self.scores, lower, weights }
    }
}
