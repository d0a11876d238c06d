//! This module gives the metrics at a threshold their intervals. These allow for clusters, for weights, and for a
//! threshold that the same rows chose.

use super::breakdown::Subset;
use super::context::{Context, ModelAtThreshold};
use super::optimism::Fit;
use super::procedure::ThresholdMethod;
use crate::metrics::Metric;
use crate::metrics::goal::Goal;
use crate::stats::confusion::Confusion;
use crate::stats::interval::{Interval, IntervalMethod};

impl ModelAtThreshold<'_> {
    /// Returns the number by which the counts are divided to give effective counts for an interval at this level.
    pub fn design_effect(&self, metric: Metric, level: f64) -> Option<f64> {
        let value = |c: &Confusion| metric.of_counts(c, &self.params).ok();
        self.design_effect_of(level, value, |c| Some(metric.fraction(c)?.1))
    }

    pub fn design_effect_of(
        &self,
        level: f64,
        value: impl Fn(&Confusion) -> Option<f64>,
        denominator: impl Fn(&Confusion) -> Option<f64>,
    ) -> Option<f64> {
        let Some(moments) = &self.adjustments.moments else { return Some(1.0) };
        moments.design_effect(self.sweep, self.step, level, value, denominator)
    }

    /// Returns an interval that takes the threshold as fixed. None holds under an assumed prevalence.
    pub fn fixed_interval(&self, metric: Metric, method: IntervalMethod, level: f64) -> Option<Interval> {
        self.interval_at(self.confusion, metric, method, level)
    }

    fn interval_at(
        &self,
        c: Confusion,
        metric: Metric,
        method: IntervalMethod,
        level: f64,
    ) -> Option<Interval> {
        let has_interval = metric.has_interval() && metric.assumed_prevalence(&self.params).is_none();
        let design_effect = self
            .value(metric)
            .ok()
            .filter(|_| has_interval)
            .and_then(|_| self.design_effect(metric, level))?;
        metric.interval(&c.map(|count| count / design_effect), method, level)
    }
}

/// At an assumed prevalence, a predictive value is a function of one likelihood ratio, and takes its interval from it.
fn likelihood_ratio_behind(metric: Metric, model: &ModelAtThreshold) -> Option<(Metric, f64)> {
    let ratio = match metric {
        Metric::Precision => Metric::LrPositive,
        Metric::Npv => Metric::LrNegative,
        _ => return None,
    };
    Some((ratio, model.params.prevalence?))
}

impl Context<'_> {
    /// Returns the goal that was met on these very rows, or on the rows that they are a group of.
    fn fitted_goal(self, model: &ModelAtThreshold) -> Option<Goal> {
        let is_choosing = |rows: &Subset| std::ptr::eq(&rows.sweep, model.sweep);
        let goal = match ThresholdMethod::of(self, model.index) {
            ThresholdMethod::Goal { chosen_on, .. } => {
                let is_here =
                    chosen_on.is_none() || self.breakdown(model.index).chosen_on.iter().any(is_choosing);
                is_here.then(|| self.goal_in_counts(model.index))
            }
            method => method.fitted_goal(),
        };
        // An assured threshold is an order statistic, which does not follow the noise.
        goal.filter(|goal| goal.confidence().is_none())
    }

    /// Returns the confusion matrix less its optimism, if the same rows chose the threshold and that matters.
    pub fn corrected(self, model: &ModelAtThreshold) -> Option<Confusion> {
        // The viewer's example has no such threshold, and this test lets the compiler leave the resampling out of it.
        let goal = self.fitted_goal(model).filter(|_| cfg!(feature = "full"))?;
        let fitted =
            if self.follows_goal(model.index) { self.choosing(model.index) } else { self.model(model.index) };
        let (positives, negatives) = fitted.sweep.both_classes().ok()?;
        let cases = |rate: Metric, total: f64| Some(total / fitted.design_effect(rate, self.settings.level)?);
        let cases = [cases(Metric::Tpr, positives)?, cases(Metric::Fpr, negatives)?];
        let fit = Fit { goal, params: fitted.params, step: fitted.step, cases, seed: self.settings.seed };
        if fit.is_negligible(fitted.sweep) {
            return None;
        }
        let ([of_tpr, of_fpr], c) =
            (*fitted.adjustments.optimism.get(fit, || fit.optimism(fitted.sweep)), model.confusion);
        let tp = (c.tp - of_tpr * c.positives()).clamp(0.0, c.positives());
        let fp = (c.fp - of_fpr * c.negatives()).clamp(0.0, c.negatives());
        Some(Confusion::new(tp, c.positives() - tp, fp, c.negatives() - fp))
    }

    /// A metric that is undefined in the sample has no corrected value either.
    pub fn corrected_value(self, metric: Metric, model: &ModelAtThreshold) -> Option<f64> {
        model.value(metric).and(metric.of(&self.corrected(model)?, &model.params)).ok()
    }

    /// Applies an interval's method to the corrected counts. With clusters or weights the correction is rough, so the
    /// interval then covers that of the apparent counts too.
    pub fn allowing_for_choice(
        self,
        model: &ModelAtThreshold,
        interval: impl Fn(Confusion) -> Option<Interval>,
    ) -> Option<Interval> {
        let apparent = interval(model.confusion)?;
        let Some([low, high]) = self.corrected(model).and_then(&interval) else { return Some(apparent) };
        let is_rough = model.adjustments.moments.is_some();
        Some(if is_rough { [low.min(apparent[0]), high.max(apparent[1])] } else { [low, high] })
    }

    pub fn interval(self, metric: Metric, model: &ModelAtThreshold) -> Option<Interval> {
        let Some((ratio, prevalence)) = likelihood_ratio_behind(metric, model) else {
            return self.interval_by(metric, model, self.settings.interval);
        };
        let ends =
            self.interval(ratio, model)?.map(|ratio| 1.0 / (1.0 + ratio * prevalence / (1.0 - prevalence)));
        Some(if metric == Metric::Npv { [ends[1], ends[0]] } else { ends.map(|share| 1.0 - share) })
    }

    pub fn interval_by(
        self,
        metric: Metric,
        model: &ModelAtThreshold,
        method: IntervalMethod,
    ) -> Option<Interval> {
        self.allowing_for_choice(model, |c| model.interval_at(c, metric, method, self.settings.level))
    }

    /// Returns a name such as "cluster-adjusted Wilson".
    pub fn interval_name(self, metric: Metric, model: &ModelAtThreshold) -> String {
        let method = match (
            metric.is_proportion() && likelihood_ratio_behind(metric, model).is_none(),
            self.settings.interval,
        ) {
            (false, _) => "log-method",
            (true, IntervalMethod::Wilson) => "Wilson",
            (true, IntervalMethod::Exact) => "Clopper-Pearson",
        };
        let corrected = if self.corrected(model).is_some() { "optimism-corrected " } else { "" };
        format!("{corrected}{}{method}", model.summary.adjustment())
    }
}
