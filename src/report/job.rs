//! Resampling as numbered replicates. Each has its own random stream, so any number of workers gives one result.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::bands::{self, CurveBand, DifferenceBand};
use super::lab::{self, LabResult};
use super::study::Study;
use super::validation::{self, Trial, Validation};
use super::view::View;
use crate::learn::lab::{Experiment, Lab};
use crate::stats::random::stream;
use crate::stats::ranked_rows::RankedRows;
use crate::stats::split::Splitter;
use crate::stats::{Value, bootstrap, roc};

/// The view holds the settings.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Difference([usize; 2]),
    Curves(Vec<usize>),
    Validation(usize),
    Lab(Experiment),
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Difference(DifferenceBand),
    Curves(Vec<CurveBand>),
    Validation(Box<Validation>),
    Lab(LabResult),
}

/// All that a worker needs.
#[derive(Serialize, Deserialize)]
pub enum Job {
    /// Each model gives its AUC and its TPR at each FPR. Replicate 0 is the rows as they are.
    Curves {
        decks: Vec<RankedRows>,
        fprs: Vec<f64>,
        seed: u32,
        resamples: u32,
    },
    Validation(Box<Trial>),
    Lab(Lab),
}

impl Job {
    pub fn new(study: &Study, view: &View, task: &Task) -> Value<Self> {
        match task {
            Task::Difference(pair) => bands::job(study, view, pair, true),
            Task::Curves(models) => bands::job(study, view, models, false),
            Task::Validation(model) => Ok(Self::Validation(Box::new(Trial::new(study, view, *model)?))),
            Task::Lab(experiment) => Ok(Self::Lab(lab::set_up(study, view, experiment)?.0)),
        }
    }

    pub fn replicates(&self) -> u32 {
        match self {
            Self::Curves { resamples, .. } => resamples + 1,
            Self::Validation(trial) => trial.plan.splits(&trial.deck.population),
            Self::Lab(lab) => lab.replicates(),
        }
    }

    /// About how many rows all replicates touch, to judge how many workers are worth starting.
    pub fn effort(&self) -> f64 {
        let each = match self {
            Self::Curves { decks, .. } => {
                decks.iter().map(|deck| deck.population.rows * deck.models.len()).sum()
            }
            Self::Validation(trial) => 5 * trial.deck.population.rows,
            Self::Lab(lab) => 10_000 * lab.population.rows,
        };
        each as f64 * f64::from(self.replicates())
    }

    /// Equally many values for each replicate.
    pub fn run(&self, replicates: Range<u32>) -> Vec<f64> {
        match self {
            Self::Curves { decks, fprs, seed, .. } => {
                let mut values = Vec::new();
                for index in replicates {
                    let mut random = stream(*seed, index);
                    let sweeps = decks.iter().flat_map(|deck| match index {
                        0 => {
                            (0..deck.models.len()).map(|model| deck.whole_sweep(model).into_tally()).collect()
                        }
                        _ => bootstrap::resample(deck, &mut random),
                    });
                    for sweep in sweeps {
                        values.push(roc::auc(&sweep).unwrap_or(f64::NAN));
                        values.extend(fprs.iter().map(|&fpr| roc::tpr_at(&sweep, fpr)));
                    }
                }
                values
            }
            Self::Validation(trial) => {
                let splitter = Splitter::new(&trial.deck.population, trial.plan);
                replicates.flat_map(|index| trial.replicate(&splitter.split(index))).collect()
            }
            Self::Lab(lab) => replicates.flat_map(|index| lab.replicate(index)).collect(),
        }
    }
}

impl Task {
    /// From the values of all replicates, in order.
    pub fn conclude(&self, study: &Study, view: &View, values: &[f64]) -> Value<Outcome> {
        Ok(match self {
            Self::Difference(pair) => Outcome::Difference(bands::difference(study, view, *pair, values)),
            Self::Curves(models) => Outcome::Curves(bands::curves(study, view, models, values)),
            Self::Validation(model) => {
                Outcome::Validation(Box::new(validation::conclude(study, view, *model, values)?))
            }
            Self::Lab(experiment) => Outcome::Lab(lab::conclude(study, view, experiment, values)?),
        })
    }

    /// Without workers.
    pub fn perform(&self, study: &Study, view: &View) -> Value<Outcome> {
        let job = Job::new(study, view, self)?;
        self.conclude(study, view, &job.run(0..job.replicates()))
    }
}
