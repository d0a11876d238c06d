//! A context pairs an evaluation with settings. Every view, chart and report starts from one.

use serde::{Deserialize, Serialize};

use super::adjustments::Adjustments;
use super::breakdown::{Breakdown, Subset};
use super::conditions::Conditions;
use super::evaluation::{Evaluation, ModelSummary};
use super::origin::Origin;
use super::settings::{Settings, shown_first};
use super::threshold::Threshold;
use crate::metrics::Metric;
use crate::metrics::goal::{Aim, Choice, Goal, Unmet};
use crate::metrics::params::MetricParams;
use crate::stats::Value;
use crate::stats::confusion::Confusion;
use crate::stats::probabilities::check_probabilities;
use crate::stats::sweep::Sweep;
use crate::text::numbers::{count, significant};
use crate::text::words::{distinctly_shortened, quoted};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub evaluation: &'a Evaluation,
    pub settings: &'a Settings,
}

/// This is one model at its threshold.
#[derive(Clone, Copy)]
pub struct ModelAtThreshold<'a> {
    pub index: usize,
    pub name: &'a str,
    pub style: usize,
    pub summary: &'a ModelSummary,
    pub sweep: &'a Sweep,
    pub threshold: &'a Threshold,
    pub step: usize,
    pub confusion: Confusion,
    pub adjustments: &'a Adjustments,
    /// A cost that comes from a column stands here as its mean at this threshold.
    pub params: MetricParams,
}

impl<'a> ModelAtThreshold<'a> {
    pub fn at_step(self, step: usize) -> Self {
        Self { step, confusion: self.sweep.confusion(step), params: self.params_at(step), ..self }
    }

    /// Costs that come from a column change with the step.
    pub fn params_at(&self, step: usize) -> MetricParams {
        let costs = self.adjustments.costs.as_ref();
        costs.map_or(self.params, |costs| costs.params_at(self.sweep, step, &self.params))
    }

    /// Applies this model's threshold to other rows, such as a subset of the cases.
    pub fn within(self, Subset { sweep, adjustments }: &'a Subset) -> Self {
        Self { sweep, adjustments, ..self }
            .at_step(self.threshold_value().map_or(0, |value| sweep.step_at(value)))
    }

    /// Returns `None` where no case is predicted positive.
    pub fn threshold_value(&self) -> Option<f64> {
        self.threshold.value(self.sweep)
    }

    pub fn threshold_text(&self) -> String {
        self.threshold.shown(self.sweep)
    }

    /// Returns a text such as "≥ 0.5", which also gives the direction.
    pub fn rule_text(&self) -> String {
        let side = self.threshold_value().map(|_| if self.summary.lower { "≤ " } else { "≥ " });
        format!("{}{}", side.unwrap_or_default(), self.threshold_text())
    }

    /// Returns the number of rows that are predicted positive, whatever their weights.
    pub fn alerts(&self) -> f64 {
        self.adjustments
            .rows
            .as_ref()
            .map_or(self.confusion.predicted_positives(), |rows| rows[self.step].into())
    }

    pub fn prevalence(&self) -> f64 {
        self.confusion.positives() / self.confusion.total()
    }

    pub fn value(&self, metric: Metric) -> Value {
        metric.of(&self.confusion, &self.params)
    }

    pub fn text(&self, metric: Metric) -> String {
        metric.text(&self.confusion, &self.params)
    }
}

/// Curves are compared at 99 values of FPR that are evenly spaced on the axis.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FprGrid {
    pub range: [f64; 2],
    pub log: bool,
}

impl FprGrid {
    pub const POINTS: usize = 99;

    pub fn points(&self) -> Vec<f64> {
        let [from, to] = self.range;
        let at = |share| if self.log { from * (to / from).powf(share) } else { from + (to - from) * share };
        let shares = (1..=Self::POINTS).map(|point| point as f64 / (Self::POINTS + 1) as f64);
        shares.map(|share| significant(at(share), 12)).collect()
    }
}

impl<'a> Context<'a> {
    pub fn model(self, index: usize) -> ModelAtThreshold<'a> {
        let (own, sweep) = (&self.settings.models[index], &self.evaluation.sweeps[index]);
        let step = own.threshold.step(sweep);
        ModelAtThreshold {
            index,
            name: &own.name,
            style: own.style.filter(|_| !self.is_lone()).unwrap_or(0),
            summary: &self.evaluation.summary.models[index],
            sweep,
            threshold: &own.threshold,
            step,
            confusion: Confusion::default(),
            adjustments: &self.breakdown(index).whole,
            params: self.settings.params,
        }
        .at_step(step)
    }

    pub fn breakdown(self, model: usize) -> &'a Breakdown {
        &self.evaluation.breakdowns[model]
    }

    pub fn conditions(self) -> &'a Conditions {
        &self.evaluation.summary.conditions
    }

    /// Returns the model on the rows that its threshold is chosen on.
    pub fn choosing(self, model: usize) -> ModelAtThreshold<'a> {
        let whole = self.model(model);
        self.breakdown(model).chosen_on.as_ref().map_or(whole, |rows| whole.within(rows))
    }

    /// A lone curve is solid, and needs no label.
    pub fn is_lone(self) -> bool {
        self.settings.models.iter().filter(|model| model.style.is_some()).nth(1).is_none()
    }

    pub fn selected(self) -> ModelAtThreshold<'a> {
        self.model(self.settings.selected)
    }

    /// The lead is the visible model that a freshly opened page would select.
    pub fn lead(self) -> usize {
        shown_first(&self.evaluation.summary.models, self.visible_indices())[0]
    }

    pub fn visible_indices(self) -> Vec<usize> {
        (0..self.settings.models.len()).filter(|&index| self.settings.models[index].style.is_some()).collect()
    }

    pub fn visible(self) -> impl Iterator<Item = ModelAtThreshold<'a>> {
        self.visible_indices().into_iter().map(move |index| self.model(index))
    }

    pub fn have_same_rows(self) -> bool {
        self.visible().all(|model| model.summary.rows == self.selected().summary.rows)
    }

    pub fn short_name(self, model: usize) -> String {
        self.name_within(model, 60)
    }

    pub fn legend_name(self, model: usize) -> String {
        self.name_within(model, 28)
    }

    fn name_within(self, model: usize, letters: usize) -> String {
        let all = self.settings.models.iter().map(|model| model.name.as_str());
        distinctly_shortened(&self.settings.models[model].name, all, letters)
    }

    /// The step is one of the sweep of [`Self::choosing`].
    pub fn choice(self, model: usize) -> Result<Choice, Unmet> {
        let (ModelAtThreshold { summary, sweep, adjustments, .. }, Settings { goal, params, .. }) =
            (self.choosing(model), self.settings);
        match &adjustments.costs {
            Some(costs) if goal.aim == Aim::Cost => {
                let ([step, last], _) = costs.cheapest(sweep, params, 0.0).ok_or(Unmet::OutOfReach)?;
                Ok(Choice { step, is_tie: last > step })
            }
            _ => self.goal_in_counts(model).choose(sweep, params, summary.independence),
        }
    }

    /// Turns a budget, which counts rows and may hold for each period, into a bound on the counts of the sweep.
    pub fn goal_in_counts(self, model: usize) -> Goal {
        let (goal, choosing) = (self.settings.goal, self.choosing(model));
        if goal.aim != Aim::MaxCount {
            return goal;
        }
        let Adjustments { periods, rows, .. } = choosing.adjustments;
        let periods = periods.iter().map(|period| period.share * period.length).reduce(|a, b| a + b);
        let budget = goal.bound * periods.unwrap_or(1.0);
        let last =
            rows.as_ref().map(|rows| rows.partition_point(|&rows| f64::from(rows) <= budget + 1e-9) - 1);
        Goal {
            bound: last.map_or(budget, |step| choosing.sweep.confusion(step).predicted_positives()),
            ..goal
        }
    }

    pub fn follows_goal(self, model: usize) -> bool {
        self.settings.models[model].origin == Origin::Goal
    }

    /// Tells whether other thresholds meet the goal that a model follows equally well.
    pub fn is_tie(self, model: usize) -> bool {
        self.follows_goal(model) && self.choice(model).is_ok_and(|choice| choice.is_tie)
    }

    /// A model has no operating point while it follows a goal that it cannot meet.
    pub fn has_point(self, model: usize) -> bool {
        !self.follows_goal(model) || self.choice(model).is_ok()
    }

    pub fn with_probabilities(self) -> impl Iterator<Item = ModelAtThreshold<'a>> {
        let has_positive = self.evaluation.summary.has_positive;
        self.visible().filter(move |model| has_positive && check_probabilities(model.sweep).is_ok())
    }

    /// Returns the selected model if it gives probabilities, or else the first that does.
    pub fn probability_lead(self) -> Option<ModelAtThreshold<'a>> {
        self.with_probabilities().min_by_key(|model| model.index != self.settings.selected)
    }

    /// Says why the selected model has no probabilities, unless some model has them.
    pub fn some_probabilities(self) -> Result<(), String> {
        let reason =
            check_probabilities(self.selected().sweep).err().filter(|_| self.probability_lead().is_none());
        reason.map_or(Ok(()), |why| {
            Err(format!("probabilities. In {}, {}", quoted(self.selected().name), why.0))
        })
    }

    /// This plural noun says what a row is.
    pub fn noun(self) -> &'a str {
        self.settings.manuscript.noun.as_deref().unwrap_or("cases")
    }

    /// Returns a text such as "894 patients".
    pub fn cases(self, rows: f64) -> String {
        let singular = self.noun().strip_suffix('s').filter(|stem| !stem.ends_with("ie")).unwrap_or("case");
        format!("{} {}", count(rows), if rows == 1.0 { singular } else { self.noun() })
    }

    /// A log axis has no zero, so it starts below the FPR of a single false positive.
    pub fn fpr_grid(self) -> FprGrid {
        let Settings { zoom: [mut from, to], log, .. } = *self.settings;
        if log && from == 0.0 {
            let negatives = self.visible().map(|model| model.sweep.totals().1).fold(10.0, f64::max);
            from = 10f64.powf(-negatives.log10().ceil()).min(to / 10.0);
        }
        FprGrid { range: [from, to], log }
    }
}
