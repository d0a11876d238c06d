//! These sentences put a validation into words, for the screen and for a paper.

use super::held_out::{Measure, Validation, ValidationResult};
use crate::analyses::prelude::*;
use crate::metrics::goal::Aim;
use crate::model::threshold::shown_at;
use crate::stats::split::{Balance, DEFAULT_FOLDS, Method};

pub const FIXED: &str = "The threshold is the same in every split, so this shows sampling variation. It cannot show \
    the optimism of a threshold that was picked by looking at these rows.";

impl Validation {
    pub(super) fn middle(&self) -> String {
        format!("middle {} of the splits", level(self.0.level))
    }

    pub(super) fn thresholds(&self, result: &ValidationResult, context: Context, voice: Voice) -> String {
        let sweep = context.model(self.0.model).sweep;
        let [low, high] = sweep.in_score_order(result.central_steps).map(|step| shown_at(sweep, step));
        // With few splits, the central interval spans all of them.
        let spans_all = result.used as f64 * (1.0 - self.0.level) / 2.0 <= 1.0 + 1e-9;
        let splits = if spans_all { "all splits".into() } else { self.middle() };
        match result.used {
            1 => format!("The training rows chose {low}."),
            _ => format!(
                "The chosen threshold {} from {low} to {high} ({splits}).",
                voice.tense("ranges", "ranged")
            ),
        }
    }

    /// Says in how many splits the goal was met.
    pub(super) fn tallies(&self, result: &ValidationResult) -> Vec<String> {
        let met = result.bound_held.map(|[held, tested]| {
            let is_rarer = |&confidence: &f64| (held as f64) < confidence * tested as f64;
            let reason = self.0.goal.confidence().filter(is_rarer).map(|confidence| format!(
                " The {} confidence is for the rate in the population. A held-out sample is small, so its own rate misses the goal more often.",
                level(confidence)
            ));
            let [held, tested] = [held, tested].map(|splits| count(splits as f64));
            format!("The held-out rows met the goal in {held} of {tested} splits.{}", reason.unwrap_or_default())
        });
        let unused = (result.used < result.splits).then(|| {
            format!(
                "In {} further splits, the training rows could not meet the goal.",
                count((result.splits - result.used) as f64)
            )
        });
        met.into_iter().chain(unused).collect()
    }

    pub(super) fn for_paper(&self, result: &ValidationResult, context: Context) -> Vec<String> {
        let stated = |&Measure { metric, held_out, central, .. }: &Measure| {
            let spread = central.map(|ends| format!(" ({}, {})", self.middle(), range(ends, metric.format)));
            let (name, value) = (context.settings.terms.short(metric), (metric.format)(held_out.ok()?));
            Some(format!(
                "{name} {} {value}{}",
                if result.used > 1 { "averaged" } else { "was" },
                spread.unwrap_or_default()
            ))
        };
        let rates = listed(result.measures.iter().filter_map(stated).collect());
        let lack = if result.used > 1 { "" } else { " (one split, so no intervals)" };
        let thresholds = match self.0.fixed_step {
            Some(_) => "The threshold was not chosen again, so this shows only sampling variation.".into(),
            None => self.thresholds(result, context, Voice::Paper),
        };
        [
            vec![format!("On the held-out {}, {rates}{lack}.", context.noun()), thresholds],
            self.tallies(result),
        ]
        .concat()
    }

    /// Says why the held-out rows miss the goal's bound on average, and what to do about it.
    pub(super) fn shortfall(&self, result: &ValidationResult, context: Context) -> Option<String> {
        let (goal, summary) = (self.0.goal, &context.evaluation.summary);
        let held_out =
            result.measures.iter().find(|measure| measure.metric == goal.aim.metric())?.held_out.ok()?;
        let c = context.model(self.0.model).confusion;
        let (shortfall, cases, noun) = match goal.aim {
            Aim::MinTpr => (goal.bound - held_out, c.positives(), summary.positive_noun.as_str()),
            Aim::MaxFpr => (held_out - goal.bound, c.negatives(), summary.negative_noun.as_str()),
            Aim::MinSpecificity => (goal.bound - held_out, c.negatives(), summary.negative_noun.as_str()),
            Aim::MinPrecision => (goal.bound - held_out, c.predicted_positives(), "predicted positive"),
            _ => return None,
        };
        let remedy = match goal.aim.can_be_assured() && goal.assure.is_none() {
            true => "ask for the goal with a confidence level, or collect more such cases",
            false => "ask for more than you need, or collect more such cases",
        };
        let cause = format!("the threshold is fitted tightly to only {} {noun} cases", count(cases));
        (shortfall > 0.1 * goal.bound.min(1.0 - goal.bound) && shortfall > 0.005).then(|| {
            format!("The goal is missed because {cause}, and new ones often fall beyond it; {remedy}.")
        })
    }

    pub(super) fn method(&self, result: &ValidationResult, context: Context) -> String {
        let (plan, splits) = (&self.0.plan, count(result.splits as f64));
        let has_own_folds = plan.folds.is_none() && context.model(self.0.model).summary.folds > 1;
        let (kind, share) = (if plan.stratify { "stratified" } else { "plain" }, percent(plan.train_share));
        let folds = plan.folds.unwrap_or(DEFAULT_FOLDS);
        let mut parts = vec![match plan.method {
            Method::Training => "the training rows themselves".into(),
            Method::Holdout => format!("one {kind} holdout, with {share} for training"),
            Method::Subsample => format!("{splits} {kind} random subsamples, with {share} for training"),
            Method::Kfold if has_own_folds => format!("the file's own {splits} folds"),
            Method::Kfold => format!("{kind} {folds}-fold cross-validation ({splits} splits)"),
            Method::Bootstrap => format!("{splits} {kind} bootstrap samples, each tested out of bag"),
        }];
        parts.extend(plan.balance.map(|balance| match balance {
            Balance::Over => "the minority class oversampled in training".into(),
            Balance::Under => "the majority class undersampled in training".into(),
        }));
        let cluster = context.conditions().cluster.as_ref();
        parts.extend(cluster.map(|column| format!("rows that share a value of {column} kept together")));
        parts.push(format!("seed {}", self.0.seed));
        parts.join("; ")
    }
}
