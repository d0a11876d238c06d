//! This module computes a measure on a sample, in which each row has so many copies.

use super::measure::{Measure, allows_false_positive};
use super::sample::Sample;
use crate::analyses::prelude::*;
use crate::metrics::definition::NO_ROWS;
use crate::metrics::goal::{Aim, Goal};
use crate::metrics::params::MetricParams;
use crate::metrics::row_costs::RowCosts;
use crate::stats::classes::{Member, hand_till};
use crate::stats::confusion::Confusion;
use crate::stats::sweep::Sweep;
use crate::stats::{ratio, sample};

/// Without copies, each row stands for its own count.
#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    pub sample: &'a Sample,
    pub copies: Option<&'a [f64]>,
    pub params: &'a MetricParams,
}

impl Scorer<'_> {
    #[inline]
    fn copies(&self, row: usize) -> f64 {
        self.copies.map_or_else(|| self.sample.ranked.count(row), |copies| copies[row])
    }

    fn weight(&self, row: usize) -> f64 {
        self.copies(row) * self.sample.ranked.weights.as_ref().map_or(1.0, |weights| weights[row])
    }

    /// The sweep's scores are the steps of the model's whole sweep.
    fn sweep(&self, model: usize) -> Sweep {
        self.sample.ranked.sweep(model, |row| self.copies(row))
    }

    fn row_costs(&self, model: usize, sweep: &Sweep) -> Option<RowCosts> {
        let (columns, ranking) =
            (self.sample.costs.each_ref().map(Option::as_deref), &self.sample.ranked.models[model]);
        let place = |row: usize| {
            let weight = Some(self.weight(row)).filter(|&weight| weight > 0.0)?;
            Some((sweep.step_at(ranking.step(row) as f64), self.sample.is_positive(row), weight))
        };
        columns.into_array().iter().any(Option::is_some).then(|| RowCosts::new(columns, sweep.last(), place))
    }

    /// Returns the step of the model's whole sweep that a goal chooses on these rows.
    pub fn chosen_step(&self, model: usize, goal: Goal) -> Option<usize> {
        let sweep = self.sweep(model);
        let step = match self.row_costs(model, &sweep).filter(|_| goal.aim == Aim::Cost) {
            Some(costs) => costs.cheapest(&sweep, self.params, 0.0)?.0[0],
            None => goal.choose(&sweep, self.params, Ok(())).ok()?.step,
        };
        Some(sweep.threshold(step.min(sweep.last())).unwrap_or(0.0) as usize)
    }

    /// `step` gives the model's threshold, where the measure has one.
    pub fn value(&self, measure: Measure, model: usize, step: usize) -> Value {
        let rows = 0..self.sample.rows();
        match measure {
            Measure::Auc => roc::auc(&self.sweep(model)),
            Measure::Curve(metric) => (metric.compute)(&self.sweep(model)),
            Measure::PartialAuc(fprs) => Ok(roc::partial_auc(&self.sweep(model), fprs)?.1),
            Measure::TprAtFpr(bound) => {
                allows_false_positive(self.sample.cases()[1], bound)?;
                let (sweep, goal) = (self.sweep(model), Goal { aim: Aim::MaxFpr, bound, assure: None });
                sweep.both_classes()?;
                Ok(roc::point(&sweep, goal.choose(&sweep, self.params, Ok(())).or(Err(NO_ROWS))?.step).1)
            }
            Measure::Point(metric) => {
                let sweep = self.sweep(model);
                let (step, costs) = (sweep.step_at(step as f64), self.row_costs(model, &sweep));
                let params = costs.map_or(*self.params, |costs| costs.params_at(&sweep, step, self.params));
                metric.of(&sweep.confusion(step), &params)
            }
            Measure::Brier | Measure::LogLoss | Measure::ClassLogLoss => {
                let mean = self.mean(|row| self.sample.losses[model][row])?;
                require(!mean.is_nan(), "the scores of a row are not probabilities that add up to 1")
                    .map(|()| mean)
            }
            Measure::ClassAccuracy => self.mean(|row| self.sample.is_right(model, 0, row).into()),
            Measure::Macro(metric) => {
                // A class that is never predicted has a precision of 0 in the mean, as in scikit-learn.
                let present = self.one_vs_rest(model).into_iter().filter(|c| c.positives() > 0.0);
                Spread::new(present.map(|c| metric.of(&c, self.params).unwrap_or(0.0))).mean()
            }
            Measure::MacroAuc => {
                let (classes, weights) =
                    (&self.sample.truth, Vec::from_iter(rows.map(|row| self.weight(row))));
                let auc = |(positive, scores): (u16, &Vec<f64>)| {
                    roc::auc(&Sweep::new(&sample::Sample {
                        classes,
                        positive,
                        scores,
                        lower: false,
                        weights: Some(&weights),
                    }))
                    .ok()
                };
                Spread::new((0..).zip(&self.sample.class_scores[model]).filter_map(auc))
                    .mean()
                    .or(Err(NO_ROWS))
            }
            Measure::HandTill => {
                let members = rows.map(|row| Member {
                    row,
                    class: self.sample.truth[row].into(),
                    weight: self.weight(row),
                });
                let columns = Vec::from_iter(self.sample.class_scores[model].iter().map(Vec::as_slice));
                hand_till(&Vec::from_iter(members.filter(|member| member.weight > 0.0)), &columns)
            }
        }
    }

    fn mean(&self, value: impl Fn(usize) -> f64) -> Value {
        let weighted =
            (0..self.sample.rows()).map(|row| (row, self.weight(row))).filter(|&(_, weight)| weight > 0.0);
        let (sum, total) = weighted
            .fold((0.0, 0.0), |(sum, total), (row, weight)| (sum + weight * value(row), total + weight));
        ratio(sum, total, NO_ROWS)
    }

    /// The true negatives are left at 0, since no macro mean here uses them.
    fn one_vs_rest(&self, model: usize) -> Vec<Confusion> {
        let Sample { truth, predicted, .. } = self.sample;
        let mut classes =
            vec![Confusion::default(); truth.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        for (row, (&truth, &predicted)) in truth.iter().zip(&predicted[model]).enumerate() {
            *classes[usize::from(truth)].cell_mut(true, truth == predicted) += self.weight(row);
            if let Some(class) = classes.get_mut(usize::from(predicted)).filter(|_| truth != predicted) {
                class.fp += self.weight(row);
            }
        }
        classes
    }
}
