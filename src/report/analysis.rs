//! What holds for a reading at any threshold.

use serde::{Deserialize, Serialize};

use super::classes::{self, ClassReport};
use super::threshold::Threshold;
use crate::input::error::Warning;
use crate::input::infer::Dataset;
use crate::input::infer::models::Model;
use crate::input::infer::skipped_rows::LeftOut;
use crate::input::names::is_noun;
use crate::stats::interval::WEIGHTED;
use crate::stats::sweep::Sweep;
use crate::stats::{Value, delong, pr, roc};
use crate::text::numbers::{self, count};
use crate::text::words::{counted, quoted, shortened};

/// The page holds one of these, and the worker the rows behind it.
pub struct Analysis {
    pub summary: Summary,
    pub sweeps: Vec<Sweep>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Summary {
    pub label: String,
    pub classes: Vec<String>,
    pub positive: String,
    /// What sentences call the two sides.
    pub positive_noun: String,
    pub negative_noun: String,
    pub models: Vec<ModelSummary>,
    /// For the models of more than two classes.
    pub class_reports: Vec<ClassReport>,
    /// Until there is one, only the class reports mean anything.
    pub has_positive: bool,
    pub left_out: Vec<LeftOut>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ModelSummary {
    pub name: String,
    /// Names it in a choice.
    pub key: String,
    pub lower: bool,
    /// Distinct scores.
    pub steps: usize,
    pub has_plain_rows: bool,
    pub has_weights: bool,
    /// Such as "569 rows: 212 malignant, 357 benign".
    pub rows: String,
    pub range: String,
    pub dropped: f64,
    pub auc: Figure,
    pub auc_variance: Figure,
    /// How many its fold column names.
    pub folds: usize,
    pub average_precision: Figure,
    pub below_chance: bool,
    /// Its place by AUC, from 0.
    pub rank: usize,
    pub start: Threshold,
}

/// A number with its text; without a value, the text says why.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Figure {
    pub value: Option<f64>,
    pub text: String,
}

impl Figure {
    pub fn new(value: Value, format: fn(f64) -> String) -> Self {
        Self {
            value: value.ok(),
            text: value.map_or_else(|reason| format!("undefined: {}", reason.0), format),
        }
    }
}

impl Analysis {
    pub fn new(reading: &Dataset) -> Self {
        let classes = &reading.classes.all;
        let positive = &classes[usize::from(reading.classes.positive)];
        let (positive_noun, negative_noun) = match classes.iter().find(|class| class.key != positive.key) {
            Some(other) if classes.len() == 2 && is_noun(&positive.key) && is_noun(&other.key) => {
                (shortened(&positive.name, 24), shortened(&other.name, 24))
            }
            _ if classes.len() > 2 && is_noun(&positive.key) => {
                (shortened(&positive.name, 24), "other".into())
            }
            _ => ("positive".into(), "negative".into()),
        };
        let mut summary = Summary {
            label: reading.label.clone(),
            classes: classes.iter().map(|class| class.name.clone()).collect(),
            positive: positive.name.clone(),
            positive_noun,
            negative_noun,
            models: Vec::new(),
            class_reports: Vec::new(),
            has_positive: reading.has_positive,
            left_out: reading.left_out.clone(),
            warnings: reading.warnings.clone(),
        };
        let sweeps: Vec<Sweep> = reading.models.iter().map(|model| Sweep::new(&model.sample())).collect();
        reading.models.iter().zip(&sweeps).for_each(|(model, sweep)| summary.add(model, sweep));
        summary.add_class_reports(reading);
        let aucs: Vec<f64> = summary.models.iter().map(|model| model.auc.value.unwrap_or(-1.0)).collect();
        for (index, model) in summary.models.iter_mut().enumerate() {
            let is_ahead =
                |&(other, auc): &(usize, &f64)| *auc > aucs[index] || *auc == aucs[index] && other < index;
            model.rank = aucs.iter().enumerate().filter(is_ahead).count();
        }
        Self { summary, sweeps }
    }
}

impl Summary {
    fn add_class_reports(&mut self, reading: &Dataset) {
        for (model, mut report) in reading.models.iter().filter_map(|it| Some((it, classes::report(it)?))) {
            let is_twin = |other: &&Model| other.per_class.as_ref().is_some_and(|it| it.name == report.name);
            if reading.models.iter().filter(is_twin).count() > 1 {
                report.name.clone_from(&model.name);
            }
            self.class_reports.push(report);
        }
        if !self.has_positive {
            self.warnings.retain(|warning| warning.model.is_none());
        }
    }

    fn add(&mut self, model: &Model, sweep: &Sweep) {
        let (auc, name) = (roc::auc(sweep), quoted(&model.name));
        let below_chance = auc.is_ok_and(|auc| auc < 0.5 - 1e-12);
        let mut warn =
            |code, message: String| self.warnings.push(Warning::new(code, message).about(&model.name));
        match auc {
            Err(reason) => {
                warn("one_class", format!("{name} has no ROC curve and no AUC, because {}.", reason.0))
            }
            Ok(auc) if below_chance => {
                let (auc, side) = (numbers::decimal(auc), if model.lower { "higher" } else { "lower" });
                let doubt = format!(
                    "Perhaps {side} scores mean {}, or the other class is the positive one.",
                    self.positive_noun
                );
                warn("below_chance", format!("{name} has an AUC of {auc}, below the 0.5 of a coin. {doubt}"));
            }
            Ok(_) => {}
        }
        if sweep.last() > 0
            && sweep.scores().iter().all(|score| [-1.0, 0.0, 1.0].contains(score))
            && sweep.last() <= 2
        {
            warn(
                "hard_predictions",
                format!("{name} holds classes, not scores, so its curve has just one point."),
            );
        }
        if let Some(ids) = model.cases.ids.as_ref().filter(|ids| ids.repeats > 0) {
            let warning = Warning::new(
                "repeated_ids",
                format!(
                    "An earlier row's id comes again in {}. DeLong's and Wilson's intervals count each as a new case, so they are too narrow; resampling keeps them together.",
                    counted(ids.repeats, "row")
                ),
            );
            self.warnings.extend((!self.warnings.contains(&warning)).then_some(warning));
        }
        let has_weights = model.has_weights();
        let (positives, negatives) = sweep.totals();
        let unit = if has_weights { "by weight" } else { "rows" };
        let which = if self.positive_noun == self.positive {
            String::new()
        } else {
            format!(" ({} = {})", shortened(&self.label, 24), shortened(&self.positive, 24))
        };
        let (total, positives, negatives) =
            (count(positives + negatives), count(positives), count(negatives));
        let short = |score| numbers::plain(numbers::significant(score, 4));
        self.models.push(ModelSummary {
            name: model.name.clone(),
            key: model.key.clone(),
            lower: model.lower,
            steps: sweep.last(),
            has_plain_rows: sweep.is_whole(),
            has_weights,
            rows: format!(
                "{total} {unit}: {positives} {}{which}, {negatives} {}",
                self.positive_noun, self.negative_noun
            ),
            range: sweep
                .range()
                .map_or("none".into(), |(low, high)| format!("{} to {}", short(low), short(high))),
            dropped: model.dropped,
            auc: Figure::new(auc, numbers::decimal),
            auc_variance: Figure::new(
                if has_weights { Err(WEIGHTED) } else { delong::variance(sweep, auc) },
                numbers::plain,
            ),
            folds: model.cases.folds.as_ref().map_or(0, |folds| folds.names.len()),
            average_precision: Figure::new(pr::average_precision(sweep), numbers::decimal),
            below_chance,
            rank: 0,
            start: Threshold::starting(sweep),
        });
    }
}
