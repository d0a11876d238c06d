//! This job draws stratified bootstrap resamples of one ROC curve, or of the difference between two.

use std::ops::Range;

use rand::RngExt;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use super::job::ResampleJob;
use crate::model::call::OptionName;
use crate::model::context::{Context, FprGrid};
use crate::model::rows::{Order, RowEvaluation};
use crate::model::settings::Settings;
use crate::stats::band::{ClassSizes, smoothed_tprs};
use crate::stats::random::stream;
use crate::stats::ranked_rows::RankedRows;
use crate::stats::tally::Tally;
use crate::stats::units::kish;
use crate::stats::{Undefined, Value, bootstrap, pr, roc};

/// This option asks for every analysis that draws bootstrap resamples.
pub const BOOTSTRAP: OptionName = OptionName("bootstrap");

/// Resampling fewer cases of a class than this would show a certainty that is not there.
const FEWEST_CASES: f64 = 5.0;

/// A replicate of one curve has the AUC, the average precision and the standardised partial AUC.
pub const AREAS: usize = 3;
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
        let Settings { zoom, level, resamples, seed, .. } = *context.settings;
        Self { grid: context.fpr_grid(), zoom, level, resamples, seed }
    }
}

#[derive(Serialize, Deserialize)]
pub struct CurvesJob {
    /// Paired models share one sample. Unpaired models have one each.
    samples: Vec<RankedRows>,
    sizes: ClassSizes,
    band: BandSettings,
}

/// Returns the number of independent cases in each class, and refuses too few.
pub fn class_sizes(sample: &RankedRows) -> Value<ClassSizes> {
    let (totals, clusters) =
        (sample.whole_sweep(0).both_classes()?, sample.population.clusters_of_each_class());
    // Kish's effective sample size allows for unequal weights.
    let effective = |weights: &[f64]| {
        kish(weights.iter().sum(), weights.iter().map(|weight| weight * weight).sum()).round()
    };
    let by_class = sample.weights.as_ref().map(|weights| weights.split_at(sample.population.positive_rows));
    let rows = by_class.map_or(totals, |(positives, negatives)| (effective(positives), effective(negatives)));
    let (positives, negatives) = clusters.map_or(rows, |ids| (ids.0.min(rows.0), ids.1.min(rows.1)));
    match (positives.min(negatives) < FEWEST_CASES, clusters, by_class) {
        (false, ..) => Ok(ClassSizes { positives, negatives }),
        (_, _, Some(_)) => Err(Undefined("the weights leave a class fewer than five effective cases")),
        (_, Some(_), _) => Err(Undefined("a class has fewer than five clusters")),
        _ => Err(Undefined("a class has fewer than five rows")),
    }
}

impl CurvesJob {
    pub fn new(rows: &RowEvaluation, models: &[usize], band: BandSettings) -> Value<Self> {
        models.iter().try_for_each(|&model| rows.dataset.models[model].check_resampling())?;
        let mut samples =
            match models.try_into().ok().and_then(|pair| rows.ranked_pair(pair, Order::Canonical)) {
                Some(paired) => vec![paired],
                None => models.iter().map(|&model| rows.ranked(model)).collect(),
            };
        let mut sizes = ClassSizes { positives: f64::INFINITY, negatives: f64::INFINITY };
        for sample in &mut samples {
            sample.population.folds = None;
            // Merging a run of positives would change the average precision.
            sample.models.iter_mut().for_each(|ranking| ranking.merge_runs(models.len() == 2));
            sample.condense();
            let own = class_sizes(sample)?;
            sizes.positives = sizes.positives.min(own.positives);
            sizes.negatives = sizes.negatives.min(own.negatives);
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
                // The resample keeps the sizes of the classes, but a new sample would have another prevalence.
                let spread = if index == 0 {
                    0.0
                } else {
                    self.sizes.positives.recip() + self.sizes.negatives.recip()
                };
                let odds = (spread.sqrt() * random.sample::<f64, _>(StandardNormal)).exp();
                let areas =
                    [roc::auc(&curves[0]).ok(), pr::average_precision(&curves[0], odds).ok(), partial];
                values.extend(areas.map(|area| area.unwrap_or(f64::NAN)));
            }
        }
        values
    }
}
