//! This job draws stratified bootstrap resamples of one or two ROC curves.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::job::ResampleJob;
use crate::model::context::{Context, FprGrid};
use crate::model::rows::RowEvaluation;
use crate::model::settings::Settings;
use crate::stats::interval::WEIGHTED;
use crate::stats::random::stream;
use crate::stats::ranked_rows::RankedRows;
use crate::stats::{Undefined, Value, bootstrap, roc};

/// Resampling fewer rows of a class than this would show a certainty that is not there.
const FEWEST_ROWS: f64 = 5.0;

/// Each replicate gives, for each model, the AUC and then the TPR at each point of the grid.
pub const VALUES_PER_CURVE: usize = 1 + FprGrid::POINTS;

/// These are the settings that a bootstrap band depends on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BandSettings {
    pub grid: FprGrid,
    pub level: f64,
    pub resamples: u32,
    pub seed: u32,
}

impl BandSettings {
    pub fn of(context: Context) -> Self {
        let Settings { level, resamples, plan, .. } = *context.settings;
        Self { grid: context.fpr_grid(), level, resamples, seed: plan.seed }
    }
}

#[derive(Serialize, Deserialize)]
pub struct CurvesJob {
    /// Paired models share one sample. Unpaired models have one each.
    samples: Vec<RankedRows>,
    band: BandSettings,
}

impl CurvesJob {
    pub fn new(rows: &RowEvaluation, models: &[usize], band: BandSettings) -> Value<Self> {
        if models.iter().any(|&model| rows.dataset.models[model].has_weights()) {
            return Err(WEIGHTED);
        }
        let mut samples = match models.try_into().ok().and_then(|pair| rows.ranked_pair(pair)) {
            Some(paired) => vec![paired],
            None => models.iter().map(|&model| rows.ranked(model)).collect(),
        };
        for sample in &mut samples {
            sample.population.folds = None;
            sample.models.iter_mut().for_each(|ranking| ranking.merge_runs(true));
            sample.condense();
            sample.sort_rows();
            let (positives, negatives) = sample.whole_sweep(0).both_classes()?;
            if positives.min(negatives) < FEWEST_ROWS {
                return Err(Undefined("a class has fewer than five rows"));
            }
        }
        Ok(Self { samples, band })
    }
}

impl ResampleJob for CurvesJob {
    /// Replicate 0 is the original sample.
    fn replicates(&self) -> u32 {
        self.band.resamples + 1
    }

    fn effort(&self) -> usize {
        self.samples.iter().map(|sample| sample.population.rows * sample.models.len()).sum()
    }

    fn run(&self, replicates: Range<u32>) -> Vec<f64> {
        let (mut values, fprs) = (Vec::new(), self.band.grid.points());
        for index in replicates {
            let mut random = stream(self.band.seed, index);
            let curves = self.samples.iter().flat_map(|sample| match index {
                0 => (0..sample.models.len()).map(|model| sample.whole_sweep(model).into_tally()).collect(),
                _ => bootstrap::resample(sample, &mut random),
            });
            for curve in curves {
                values.push(roc::auc(&curve).unwrap_or(f64::NAN));
                values.extend(fprs.iter().map(|&fpr| roc::tpr_at(&curve, fpr)));
            }
        }
        values
    }
}
