//! An evaluation holds what is true of a dataset at any threshold.

use std::any::Any;
use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use super::breakdown::Breakdown;
use super::classes::{self, ClassReport};
use super::conditions::Conditions;
use super::formatted_number::FormattedNumber;
use super::labels::{self, LabelReport};
use super::last::Last;
use super::origin::DefaultThreshold;
use super::score_axis::Scale;
use crate::input::build::Dataset;
use crate::input::build::models::Model;
use crate::input::build::ranked_model::RankedModel;
use crate::input::build::skipped_rows::LeftOut;
use crate::input::kind::Kind;
use crate::input::names::is_noun;
use crate::input::warning::{Warning, WarningCode};
use crate::metrics::curve::CurveMetric;
use crate::stats::auc_inference::{AucEstimate, AucMethod};
use crate::stats::interval::Interval;
use crate::stats::moments::Moments;
use crate::stats::sweep::Sweep;
use crate::stats::units::FEW_CLUSTERS;
use crate::stats::{Undefined, Value};
use crate::text::numbers::{self, count};
use crate::text::words::{counted, quoted, shortened};

/// The page holds an evaluation, while a worker holds the rows behind it.
pub struct Evaluation {
    pub summary: Summary,
    pub sweeps: Vec<Sweep>,
    pub breakdowns: Vec<Breakdown>,
    /// The histogram of a model on a scale is drawn on every slider move, so the steps at its bins' edges are kept.
    pub bin_edges: Last<(usize, Scale, usize), Vec<usize>>,
    /// The page may keep one analysis's output here, if it needs that on every move and it is too large to pass each time.
    pub kept: RefCell<Option<Box<dyn Any>>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Summary {
    pub label: String,
    pub classes: Vec<String>,
    pub positive: String,
    /// Sentences call the two classes by these nouns.
    pub positive_noun: String,
    pub negative_noun: String,
    pub models: Vec<ModelSummary>,
    /// Each model of more than two classes has a class report.
    pub class_reports: Vec<ClassReport>,
    /// A file of several labels has label reports, until one label is opened.
    pub label_reports: Vec<LabelReport>,
    pub conditions: Conditions,
    /// Until a positive class or a label is chosen, only the reports above mean anything.
    pub has_positive: bool,
    /// The page asks the user to confirm the roles, for this reason.
    pub doubt: Option<String>,
    /// These columns hold numbers, but are no models until the user adds them.
    pub features: Vec<String>,
    pub left_out: Vec<LeftOut>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ModelSummary {
    pub name: String,
    /// The key names the model in the user's choices.
    pub key: String,
    /// This key names the model in a choice of direction. With many classes, it names only the positive one's score.
    pub direction_key: String,
    pub lower: bool,
    /// Each distinct score is one step.
    pub steps: usize,
    pub has_plain_rows: bool,
    pub has_weights: bool,
    pub independence: Result<(), Undefined>,
    /// Some rows are not independent. If an ID says which, they are in so many clusters.
    pub has_clusters: bool,
    pub clusters: Option<f64>,
    pub has_breakdown: bool,
    /// This is a text such as "569 rows: 212 malignant, 357 benign".
    pub rows: String,
    pub range: String,
    /// These are the numbers of positive and of negative cases, whatever their weights.
    pub cases: [f64; 2],
    pub dropped: f64,
    pub unscored: f64,
    pub unreadable: usize,
    pub auc: FormattedNumber,
    pub estimate: AucEstimate,
    /// This is the p-value of the test against an AUC of 0.5.
    pub auc_p: Result<f64, Undefined>,
    /// This p-value treats all cases as independent. It orders the models, and is never shown.
    pub rough_p: Option<f64>,
    pub folds: usize,
    /// There is one number for each `CurveMetric`.
    curve_metrics: Vec<FormattedNumber>,
    pub kind: Kind,
    pub default_threshold: DefaultThreshold,
}

impl ModelSummary {
    pub fn leading_interval(&self, level: f64) -> Value<(Interval, AucMethod)> {
        self.estimate.leading_interval(level)
    }

    /// Returns the words that stand before the name of a method, if the design changes that method.
    pub fn adjustment(&self) -> &'static str {
        match (self.has_clusters, self.has_weights) {
            (false, false) => "",
            (true, false) => "cluster-adjusted ",
            (false, true) => "weight-adjusted ",
            (true, true) => "design-adjusted ",
        }
    }

    /// Names the test of two AUCs.
    pub fn auc_test(&self) -> String {
        if self.has_clusters && !self.has_weights {
            "Obuchowski".into()
        } else {
            format!("{}DeLong", self.adjustment())
        }
    }

    pub fn test_against_chance(&self) -> String {
        match (self.has_weights, self.has_clusters) {
            (true, _) => format!("{}score test", self.adjustment()),
            (false, true) => "Obuchowski".into(),
            (false, false) => "Mann-Whitney".into(),
        }
    }

    pub fn curve_metric(&self, metric: CurveMetric) -> &FormattedNumber {
        &self.curve_metrics[metric as usize]
    }
}

impl Evaluation {
    pub fn new(dataset: &Dataset) -> Self {
        let classes = &dataset.classes.all;
        let positive = &classes[usize::from(dataset.classes.positive)];
        let noun = |name: &str| shortened(name, 24);
        let (positive_noun, negative_noun) = match classes.iter().find(|class| class.key != positive.key) {
            Some(other) if classes.len() == 2 && is_noun(&positive.key) && is_noun(&other.key) => {
                (noun(&positive.name), noun(&other.name))
            }
            _ if classes.len() > 2 && is_noun(&positive.key) => (noun(&positive.name), "other".into()),
            _ => ("positive".into(), "negative".into()),
        };
        let mut summary = Summary {
            label: dataset.classes.label.clone(),
            classes: classes.iter().map(|class| class.name.clone()).collect(),
            positive: positive.name.clone(),
            positive_noun,
            negative_noun,
            models: Vec::new(),
            class_reports: Vec::new(),
            label_reports: Vec::new(),
            conditions: Conditions::of(dataset),
            has_positive: dataset.has_positive,
            doubt: dataset.doubt.clone(),
            features: dataset.features.clone(),
            left_out: dataset.left_out.clone(),
            warnings: dataset.warnings.clone(),
        };
        let ranked_models = dataset.take_ranked_models();
        let models = dataset.models.iter().zip(&ranked_models);
        let breakdowns = models.map(|(model, ranked)| summary.add(model, ranked)).collect();
        let sweeps = ranked_models.into_iter().map(|ranked| ranked.sweep).collect();
        summary.add_class_reports(dataset);
        summary.warnings.sort_by_key(|warning| warning.code.urgency());
        Self { summary, sweeps, breakdowns, bin_edges: Last::default(), kept: RefCell::default() }
    }
}

impl Summary {
    /// Says which value of the label is positive, unless the noun for that class says so already.
    pub fn positive_note(&self) -> String {
        let note = format!(" ({} = {})", shortened(&self.label, 24), shortened(&self.positive, 24));
        if self.positive_noun == self.positive { String::new() } else { note }
    }

    fn add_class_reports(&mut self, dataset: &Dataset) {
        for (index, model) in dataset.models.iter().enumerate() {
            let Some(mut report) = classes::report(index, model) else { continue };
            let has_same_name =
                |other: &&Model| other.per_class.as_ref().is_some_and(|scores| scores.name == report.name);
            if dataset.models.iter().filter(has_same_name).count() > 1 {
                report.name.clone_from(&model.name);
            }
            report.rows += &self.conditions.suffix();
            self.class_reports.push(report);
        }
        let incomplete = |name: &str, note: &str| {
            Warning::new(WarningCode::MacroIncomplete, format!("{}: {note}", quoted(name)))
        };
        classes::add_macro_means(&mut self.class_reports);
        for mut report in labels::reports(dataset) {
            report.rows += &self.conditions.suffix();
            self.warnings.extend(report.note.iter().map(|note| incomplete(&report.name, note)));
            self.label_reports.push(report);
        }
        if !self.has_positive {
            self.warnings.retain(|warning| warning.model.is_none());
            for report in &self.class_reports {
                self.warnings.extend(report.notes.iter().map(|note| incomplete(&report.name, note)));
            }
        }
    }

    fn add(&mut self, model: &Model, ranked: &RankedModel) -> Breakdown {
        let &RankedModel { ref sweep, auc, rough_p, .. } = ranked;
        let (breakdown, estimate) = Breakdown::new(model, ranked);
        let has_clusters = model.units().is_some_and(|units| units.clusters.is_some() || units.repeats > 1.0);
        let name = quoted(&model.name);
        let mut warn = |code, message| self.warnings.push(Warning::new(code, message).about(&model.name));
        let (positive, negative) = (&self.positive_noun, &self.negative_noun);
        if let Err(Undefined(reason)) = auc {
            warn(WarningCode::OneClass, format!("{name} has no ROC curve and no AUC, because {reason}."));
        }
        if let Some(auc) = auc.ok().filter(|&auc| auc < 0.5 - 1e-12).map(numbers::decimal) {
            let side = if model.lower { "higher" } else { "lower" };
            let doubt =
                format!("Perhaps {side} scores mean {positive}, or the other class is the positive one.");
            let message = format!("{name} has an AUC of {auc}, which is worse than chance (0.5). {doubt}");
            warn(WarningCode::BelowChance, message);
        }
        if matches!(sweep.last(), 1 | 2)
            && sweep.scores().iter().all(|score| [-1.0, 0.0, 1.0].contains(score))
        {
            let message = format!("{name} holds classes, not scores, so its curve has just one point.");
            warn(WarningCode::HardPredictions, message);
        }
        let clusters = breakdown.whole.moments.as_ref().and_then(Moments::fewest_clusters);
        if let Some(fewest) = clusters.filter(|&fewest| fewest < FEW_CLUSTERS && self.has_positive) {
            let effect = "so its intervals use Student's t, and are wide";
            let message =
                format!("One class of {name} is in only {}, {effect}.", counted(fewest as usize, "cluster"));
            warn(WarningCode::FewClusters, message);
        }
        let has_weights = model.has_weights();

        let (which, suffix) = (self.positive_note(), self.conditions.suffix());
        let c = sweep.confusion(0);
        let [total, positives, negatives] = [c.total(), c.positives(), c.negatives()].map(count);
        let counted_rows = || {
            model.sample().cases().fold([0.0; 2], |mut sums, case| {
                sums[usize::from(!case.positive)] += 1.0;
                sums
            })
        };
        let cases = if has_weights { counted_rows() } else { [c.positives(), c.negatives()] };
        let weight = if has_weights { format!(", {total} by weight") } else { String::new() };
        let size = count(cases[0] + cases[1]);
        let short = |score| numbers::plain(numbers::significant(score, 4));
        let auc_p = if model.units().is_some() { estimate.adjusted_p() } else { rough_p };
        let curve_metrics = CurveMetric::ALL
            .iter()
            .map(|metric| FormattedNumber::new((metric.compute)(sweep), metric.format));
        let direction_key =
            if self.has_positive { model.direction_key(&self.positive) } else { model.key.clone() };
        self.models.push(ModelSummary {
            name: model.name.clone(),
            key: model.key.clone(),
            direction_key,
            lower: model.lower,
            steps: sweep.last(),
            has_plain_rows: sweep.is_whole(),
            has_weights,
            independence: model.independence(),
            rows: format!(
                "{size} rows{weight}: {positives} {positive}{which}, {negatives} {negative}{suffix}"
            ),
            range: sweep.range().map_or("none".into(), |ends| numbers::range(ends.into(), short)),
            cases,
            dropped: model.dropped,
            unscored: model.unscored,
            unreadable: model.unreadable,
            auc: FormattedNumber::new(auc, numbers::decimal),
            estimate,
            has_breakdown: !breakdown.is_empty(),
            clusters: breakdown.whole.moments.as_ref().and_then(Moments::clusters),
            has_clusters,
            auc_p,
            rough_p: rough_p.ok(),
            folds: model.cases.folds.as_ref().map_or(0, |folds| folds.names.len()),
            curve_metrics: curve_metrics.collect(),
            kind: model.kind_with(sweep),
            default_threshold: DefaultThreshold::of(model, sweep),
        });
        breakdown
    }
}
