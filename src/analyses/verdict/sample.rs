//! A sample holds what a measure needs of some cases that one model, or both of a pair, scored.

use std::rc::Rc;

use super::measure::Measure;
use crate::analyses::prelude::*;
use crate::input::build::cases::Cases;
use crate::input::build::models::Model;
use crate::input::build::pairing::Pairing;
use crate::input::build::per_class::PerClass;
use crate::model::rows::population;
use crate::stats::confusion::Cells;
use crate::stats::logistic::Observation;
use crate::stats::ranked_rows::{MANY_ROWS, RankedRows, Ranking};
use crate::stats::sample::{ClassIndex, picked};
use crate::stats::units::Units;

/// Each list of lists has one for each model.
#[derive(Serialize, Deserialize)]
pub struct Sample {
    /// The rankings are absent where there are more than two classes.
    pub ranked: RankedRows,
    repeats: f64,
    /// A measure that is a mean loss has each row's loss here.
    pub losses: Vec<Vec<f64>>,
    pub costs: Cells<Option<Vec<f64>>>,
    /// These three are for more than two classes. A model has a column of scores for each class, if the measure needs them.
    pub truth: Vec<ClassIndex>,
    pub predicted: Vec<Vec<ClassIndex>>,
    pub class_scores: Vec<Vec<Vec<f64>>>,
}

impl Sample {
    pub fn rows(&self) -> usize {
        self.ranked.population.rows
    }

    pub fn models(&self) -> usize {
        self.ranked.models.len().max(self.predicted.len())
    }

    pub fn is_positive(&self, row: usize) -> bool {
        row < self.ranked.population.positive_rows
    }

    /// Returns the numbers of positive and of negative cases, whatever their weights.
    pub fn cases(&self) -> [f64; 2] {
        let split = self.ranked.population.positive_rows;
        [0..split, split..self.rows()].map(|rows| match &self.ranked.population.counts {
            Some(counts) => counts[rows].iter().sum(),
            None => rows.len() as f64,
        })
    }

    /// With two classes, the prediction is that at a step of the model's sweep.
    #[inline]
    pub fn is_right(&self, model: usize, step: usize, row: usize) -> bool {
        match self.predicted.get(model) {
            Some(predicted) => predicted[row] == self.truth[row],
            None => (self.ranked.models[model].step(row) <= step) == self.is_positive(row),
        }
    }

    /// Turns many rows into a count table, if their ranks are all that the measure needs.
    pub fn condense(&mut self) {
        let has_costs = self.costs.each_ref().into_array().into_iter().any(Option::is_some);
        if self.rows() > MANY_ROWS && self.losses.is_empty() && self.truth.is_empty() && !has_costs {
            self.ranked.condense();
        }
    }

    pub fn units(&self) -> Option<Units<'_>> {
        let clusters = self.ranked.population.clusters.as_deref();
        let clusters =
            clusters.map(|of_row| (of_row, of_row.iter().max().map_or(0, |&last| last as usize + 1)));
        let (are_weighted, repeats) = (self.ranked.weights.is_some(), self.repeats);
        (are_weighted || clusters.is_some() || repeats > 1.0).then_some(Units {
            clusters,
            repeats,
            are_weighted,
        })
    }
}

/// A source makes samples. It numbers the cases as its anchor does, which is the model whose file names any folds.
pub struct Source<'a> {
    pub rows: &'a RowEvaluation,
    pub models: Vec<usize>,
    anchor: usize,
    pairing: Rc<Pairing>,
}

impl<'a> Source<'a> {
    /// Paired models share one source. Unpaired models have one each.
    pub fn of(rows: &'a RowEvaluation, models: &[usize]) -> Vec<Self> {
        let alone = |&model: &usize| Self {
            rows,
            models: vec![model],
            anchor: model,
            pairing: Pairing::SameRows.into(),
        };
        let &[a, b] = models else { return models.iter().map(alone).collect() };
        let detail = |model: usize| rows.dataset.models[model].cases.folds.is_some();
        let order = if detail(b) && !detail(a) { [b, a] } else { [a, b] };
        match rows.pairing(order) {
            pairing if *pairing == Pairing::Unpaired => models.iter().map(alone).collect(),
            pairing => vec![Self { rows, models: models.into(), anchor: order[0], pairing }],
        }
    }

    pub fn anchor(&self) -> &'a Model {
        &self.rows.dataset.models[self.anchor]
    }

    #[inline]
    fn own_case(&self, model: usize, case: usize) -> Option<usize> {
        if model == self.anchor { Some(case) } else { self.pairing.partner(case) }
    }

    fn per_class(&self, model: usize) -> Option<&'a PerClass> {
        self.rows.dataset.models[model].per_class.as_ref().filter(|_| !self.rows.dataset.has_positive)
    }

    /// Returns the cases that every model scored, with the positive ones first.
    pub fn cases(&self) -> (Vec<u32>, usize) {
        let all = Vec::from_iter(
            self.models
                .iter()
                .map(|&model| (model, self.rows.dataset.models[model].sample(), self.per_class(model))),
        );
        self.rows.cases_by_class(self.anchor, |case| {
            all.iter().all(|(model, sample, per_class)| {
                let own = self.own_case(*model, case).filter(|&own| sample.case(own).is_some());
                own.is_some_and(|own| per_class.is_none_or(|all| all.predicted_label(own).is_some()))
            })
        })
    }

    /// Returns the same cases in an order that no order of the file changes. `detail` settles the last ties.
    pub fn canonical_cases(&self, detail: impl Fn(usize) -> u64) -> Vec<u32> {
        let (mut cases, all) = (self.cases(), &self.anchor().cases);
        let outputs = |case: usize| {
            let of_model = |model: usize| {
                let own = self.own_case(model, case)?;
                Some((
                    self.rows.dataset.models[model].scores[own].to_bits(),
                    self.per_class(model).map(|all| all.predicted_label(own)),
                ))
            };
            [self.models[0], self.models[self.models.len() - 1]].map(of_model)
        };
        let steps = self.rows.steps(self.anchor);
        let rest = |case: usize| (all.classes[case], outputs(case), detail(case));
        self.rows.put_in_canonical_order(self.anchor, &mut cases, |case| steps[case], rest);
        cases.0
    }

    /// The positive cases must come first.
    pub fn sample(&self, cases: &[u32], measure: Measure) -> Sample {
        let (anchor, has_positive) = (self.anchor(), self.rows.dataset.has_positive);
        let all: &Cases = &anchor.cases;
        let positives = if has_positive {
            cases.partition_point(|&case| all.classes[case as usize] == anchor.positive)
        } else {
            0
        };
        let weights = all
            .weights
            .as_ref()
            .filter(|_| anchor.has_weights())
            .map(|weights| picked(&weights.values, cases));
        let mut population = population(all, cases, positives);
        population.folds = None;
        let costs = all.covariates.costs.each_ref();
        let mut sample = Sample {
            ranked: RankedRows { population, weights, models: Vec::new(), is_sorted: false },
            repeats: all.covariates.unidentified_repeats.unwrap_or(1) as f64,
            losses: Vec::new(),
            costs: costs.map(|costs| {
                Some(picked(costs.as_ref().filter(|_| matches!(measure, Measure::Point(_)))?, cases))
            }),
            truth: if has_positive { Vec::new() } else { picked(&all.classes, cases) },
            predicted: Vec::new(),
            class_scores: Vec::new(),
        };
        for &model in &self.models {
            let own = Vec::from_iter(
                cases.iter().filter_map(|&case| Some(self.own_case(model, case as usize)? as u32)),
            );
            match self.per_class(model) {
                Some(per_class) => {
                    sample.add_classes(per_class, &own, measure, self.rows.dataset.classes.all.len())
                }
                None => sample.add_ranks(self.rows, model, &own, measure),
            }
        }
        sample
    }
}

impl Sample {
    fn add_ranks(&mut self, rows: &RowEvaluation, model: usize, cases: &[u32], measure: Measure) {
        let (steps, positives) = (picked(rows.steps(model), cases), self.ranked.population.positive_rows);
        let are_few = 8 * cases.len() < rows.evaluation.sweeps[model].last();
        self.ranked.models.push(if are_few {
            Ranking::of_few(&steps, positives)
        } else {
            Ranking::new(steps.into_iter(), positives)
        });
        let loss = |(row, &case): (usize, &u32)| {
            let (x, is_positive) = (rows.dataset.models[model].scores[case as usize], row < positives);
            let one = Observation { x, positives: is_positive.into(), negatives: (!is_positive).into() };
            if measure == Measure::Brier { one.squared_error(x) } else { one.log_loss() }
        };
        if matches!(measure, Measure::Brier | Measure::LogLoss) {
            self.losses.push(cases.iter().enumerate().map(loss).collect());
        }
    }

    fn add_classes(&mut self, all: &PerClass, cases: &[u32], measure: Measure, classes: usize) {
        self.predicted.push(cases.iter().filter_map(|&case| all.predicted_label(case as usize)).collect());
        let columns = all.scores().unwrap_or_default();
        let of_class = |class: usize| {
            columns.get(all.labels.iter().position(|&label| label == Some(class as ClassIndex))?)
        };
        let by_class = Vec::from_iter((0..classes).map_while(of_class));
        // Each probability may have been rounded to two decimals.
        let slack = 0.011 + 0.005 * columns.len().min(20) as f64;
        let loss = |(&case, &truth): (&u32, &ClassIndex)| {
            let scores = || columns.iter().map(|column| column[case as usize]);
            let are_shares = !all.lower
                && scores().all(|score| (0.0..=1.0).contains(&score))
                && (scores().sum::<f64>() - 1.0).abs() <= slack;
            by_class
                .get(usize::from(truth))
                .filter(|_| are_shares)
                .map_or(f64::NAN, |column| -column[case as usize].ln())
        };
        let rising =
            |column: &&Rc<Vec<f64>>| cases.iter().map(|&case| all.rising(column[case as usize])).collect();
        match measure {
            Measure::ClassLogLoss => self.losses.push(cases.iter().zip(&self.truth).map(loss).collect()),
            Measure::MacroAuc | Measure::HandTill => {
                self.class_scores.push(by_class.iter().map(rising).collect())
            }
            _ => {}
        }
    }
}
