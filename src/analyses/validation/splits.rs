//! This job chooses a goal's threshold on the training rows of each split, and tests it on the held-out rows.

use std::ops::Range;

use crate::analyses::prelude::*;
use crate::metrics::goal::{Aim, Goal};
use crate::metrics::params::MetricParams;
use crate::model::procedure::ThresholdMethod;
use crate::resample::job::ResampleJob;
use crate::stats::confusion::Confusion;
use crate::stats::ranked_rows::{MANY_ROWS, RankedRows};
use crate::stats::split::{Split, SplitPlan, Splitter};

const MOST_SPLITS: u32 = 200_000;
const PARTED_IDS: &str =
    "the file's folds separate the rows of a cluster; give a number of folds to draw new ones";
const WEIGHTED_BUDGET: &str = "a budget counts rows, and these have weights; choose the threshold on one split and confirm it on another";
const ROW_COSTS: &str =
    "the costs come from a column; choose the threshold on one split and confirm it on another";

/// These are the settings that the repeated choice of one model's threshold depends on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SplitSettings {
    pub model: usize,
    pub goal: Goal,
    /// A threshold that no goal chose is tested at this step in every split.
    pub fixed_step: Option<usize>,
    pub params: MetricParams,
    pub plan: SplitPlan,
    pub seed: u32,
    pub level: f64,
}

impl SplitSettings {
    pub fn of(context: Context, model: usize) -> Self {
        let (&Settings { mut params, level, seed, .. }, own) = (context.settings, context.model(model));
        let (plan, goal) =
            (context.settings.analyses.validation, ThresholdMethod::of(context, model).fitted_goal());
        let (fixed_step, mut goal) = (goal.is_none().then_some(own.step), goal.unwrap_or_default());
        if goal.aim == Aim::MaxCount && !own.summary.has_weights {
            // A split has fewer rows, so it gets the same share of them as its budget.
            let bound = (context.goal_in_counts(model).bound / own.confusion.total()).min(1.0);
            (goal, params.prevalence) = (Goal { aim: Aim::MaxFlagged, bound, assure: None }, None);
        }
        Self { model, goal, fixed_step, params, plan, seed, level }
    }

    pub fn metrics(&self) -> [Metric; 3] {
        [Metric::Tpr, Metric::Fpr, self.goal.aim.metric()]
    }
}

#[derive(Serialize, Deserialize)]
pub struct SplitsJob {
    sample: RankedRows,
    settings: SplitSettings,
}

/// These are the values of all splits whose training rows met the goal.
pub struct SplitValues {
    pub splits: usize,
    pub steps: Spread,
    /// The central interval of the chosen steps runs from the strictest to the most lenient.
    pub central_steps: [usize; 2],
    /// These follow the order of [`SplitSettings::metrics`].
    pub held_out: [Spread; 3],
}

impl SplitValues {
    pub fn new(values: &[f64], level: f64) -> Value<Self> {
        let splits = values.as_chunks::<4>().0;
        let [steps, held_out @ ..] = [0, 1, 2, 3].map(|at| Spread::new(splits.iter().map(|split| split[at])));
        let central = steps.middle(level).map_err(|_| Undefined("no training set could meet the goal"))?;
        Ok(Self { splits: splits.len(), steps, central_steps: central.map(|step| step as usize), held_out })
    }
}

impl SplitsJob {
    pub fn new(rows: &RowEvaluation, settings: SplitSettings) -> Value<Self> {
        let SplitSettings { model, goal, params, plan, .. } = settings;
        rows.evaluation.sweeps[model].both_classes()?;
        require(goal.aim != Aim::Cost || rows.evaluation.breakdowns[model].whole.costs.is_none(), ROW_COSTS)?;
        require(goal.aim != Aim::MaxCount, WEIGHTED_BUDGET)?;
        rows.dataset.models[model].check_resampling()?;
        if goal.confidence().is_some() {
            rows.dataset.models[model].independence()?;
        }
        let mut sample = rows.ranked(model);
        if plan.own_folds(&sample.population).is_none() {
            sample.population.folds = None;
        }
        if let (Some(clusters), Some(folds)) = (&sample.population.clusters, &sample.population.folds) {
            let mut fold_of = vec![None; clusters.len()];
            let is_parted =
                |(&cluster, &fold): (&u32, &u32)| *fold_of[cluster as usize].get_or_insert(fold) != fold;
            require(!clusters.iter().zip(folds).any(is_parted), PARTED_IDS)?;
        }
        require(plan.splits(&sample.population) <= MOST_SPLITS, "that would take more than 200,000 splits")?;
        match settings.fixed_step {
            Some(step) if sample.population.rows > MANY_ROWS => sample.models[0].merge_at(step),
            None if !goal.may_end_on_negative(&params) => sample.models[0].merge_runs(false),
            _ => return Ok(Self { sample, settings }),
        }
        sample.condense();
        Ok(Self { sample, settings })
    }

    /// Returns the chosen step and the three held-out metrics. NaN stands for a value that does not exist.
    #[inline(never)]
    fn replicate(&self, split: &Split) -> [f64; 4] {
        let SplitSettings { goal, params, fixed_step, .. } = &self.settings;
        let chosen = || {
            let train = self.sample.sweep(0, |row| split.train[row]);
            let choice = train.both_classes().ok().and_then(|_| goal.choose(&train, params, Ok(())).ok())?;
            Some(train.threshold(choice.step).unwrap_or(0.0))
        };
        let Some(step) = fixed_step.map(|step| step as f64).or_else(chosen) else { return [f64::NAN; 4] };
        let test = self.sample.sweep(0, |row| split.test[row]);
        self.values(step, &test.confusion(test.step_at(step)))
    }

    fn values(&self, step: f64, held_out: &Confusion) -> [f64; 4] {
        let value = |metric: Metric| metric.of(held_out, &self.settings.params).unwrap_or(f64::NAN);
        let [tpr, fpr, of_goal] = self.settings.metrics().map(value);
        [step, tpr, fpr, of_goal]
    }

    /// One pass counts all the file's folds, since a fixed threshold needs no training rows.
    fn of_own_folds(&self, step: usize, folds: &[u32]) -> Vec<Confusion> {
        let Self { sample, .. } = self;
        let mut of_folds = vec![Confusion::default(); self.replicates() as usize];
        for (row, &fold) in folds.iter().enumerate() {
            let (is_positive, is_predicted) =
                (row < sample.population.positive_rows, sample.models[0].step(row) <= step);
            *of_folds[fold as usize].cell_mut(is_positive, is_predicted) += sample.weight(row);
        }
        of_folds
    }
}

impl ResampleJob for SplitsJob {
    fn replicates(&self) -> u32 {
        self.settings.plan.splits(&self.sample.population)
    }

    fn effort(&self) -> usize {
        5 * self.sample.population.rows
    }

    fn run(&self, replicates: Range<u32>) -> Vec<f64> {
        let SplitSettings { fixed_step, plan, .. } = self.settings;
        if let Some((step, folds)) = fixed_step.zip(plan.own_folds(&self.sample.population)) {
            let of_folds = self.of_own_folds(step, folds);
            return replicates.flat_map(|fold| self.values(step as f64, &of_folds[fold as usize])).collect();
        }
        let splitter = Splitter::new(&self.sample.population, self.settings.plan);
        replicates.flat_map(|index| self.replicate(&splitter.split(self.settings.seed, index))).collect()
    }
}
