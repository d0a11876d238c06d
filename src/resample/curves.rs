//! This job draws stratified bootstrap resamples of one ROC curve, or of the difference between two.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::job::ResampleJob;
use crate::model::context::{Context, FprGrid};
use crate::model::rows::RowEvaluation;
use crate::model::settings::Settings;
use crate::stats::band::{ClassSizes, smoothed_tprs};
use crate::stats::interval::WEIGHTED;
use crate::stats::random::stream;
use crate::stats::ranked_rows::RankedRows;
use crate::stats::tally::Tally;
use crate::stats::{Undefined, Value, bootstrap, pr, roc};

/// Resampling fewer cases of a class than this would show a certainty that is not there.
const FEWEST_CASES: f64 = 5.0;

/// A replicate of one curve starts with the AUC, the average precision and the standardised partial AUC.
pub const AREAS: usize = 3;
/// The TPR at each point of the grid follows.
pub const VALUES_PER_CURVE: usize = AREAS + FprGrid::POINTS;
/// A replicate of two curves has the two [`ClassSizes`], and then the difference in TPR at each point.
pub const VALUES_PER_DIFFERENCE: usize = 2 + FprGrid::POINTS;

/// These are the settings that a bootstrap band depends on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BandSettings {
    pub grid: FprGrid,
    pub zoom: [f64; 2],
    pub level: f64,
    pub resamples: u32,
    pub seed: u32,
}

impl BandSettings {
    pub fn of(context: Context) -> Self {
        let Settings { zoom, level, resamples, plan, .. } = *context.settings;
        Self { grid: context.fpr_grid(), zoom, level, resamples, seed: plan.seed }
    }
}

#[derive(Serialize, Deserialize)]
pub struct CurvesJob {
    /// Paired models share one sample. Unpaired models have one each.
    samples: Vec<RankedRows>,
    sizes: ClassSizes,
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
        let mut sizes = ClassSizes { positives: f64::INFINITY, negatives: f64::INFINITY };
        for sample in &mut samples {
            sample.population.folds = None;
            // Merging a run of positives would change the average precision.
            sample.models.iter_mut().for_each(|ranking| ranking.merge_runs(models.len() == 2));
            sample.condense();
            sample.sort_rows();
            let totals = sample.whole_sweep(0).both_classes()?;
            let clusters = sample.population.groups_of_each_class();
            let (positives, negatives) = clusters.unwrap_or(totals);
            sizes = ClassSizes {
                positives: sizes.positives.min(positives),
                negatives: sizes.negatives.min(negatives),
            };
            if sizes.smaller() < FEWEST_CASES {
                return Err(Undefined(match clusters {
                    Some(_) => "a class has fewer than five different IDs",
                    None => "a class has fewer than five rows",
                }));
            }
        }
        Ok(Self { samples, sizes, band })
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
            let curves: Vec<Tally> = curves.collect();
            if let [a, b] = &curves[..] {
                let [a, b] = [a, b].map(|curve| smoothed_tprs(curve, &fprs, self.sizes));
                values.extend([self.sizes.positives, self.sizes.negatives]);
                values.extend(a.into_iter().zip(b).map(|(a, b)| a - b));
            } else {
                let zoom = Some(self.band.zoom).filter(|&zoom| zoom != [0.0, 1.0]);
                let partial = zoom.map_or(Some(0.0), |zoom| Some(roc::partial_auc(&curves[0], zoom).ok()?.1));
                let areas = [roc::auc(&curves[0]).ok(), pr::average_precision(&curves[0], 1.0).ok(), partial];
                values.extend(areas.map(|area| area.unwrap_or(f64::NAN)));
                values.extend(fprs.iter().map(|&fpr| roc::tpr_at(&curves[0], fpr)));
            }
        }
        values
    }
}
