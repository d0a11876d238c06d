//! The moments sum the products of each sampling unit's four counts. They give any metric's design effect at any
//! threshold, without the rows.

use serde::{Deserialize, Serialize};

use super::confusion::{Cells, Confusion};
use super::tails::{normal_quantile, student_quantile};
use super::tally::Tally;
use super::units::{Products, Units, freedom, kish};

#[derive(Serialize, Deserialize)]
pub struct Moments {
    /// So many clusters have a positive case, so many a negative one, and so many any.
    clusters: Option<[f64; 3]>,
    repeats: f64,
    are_weighted: bool,
    checkpoints: Vec<Checkpoint>,
}

/// Each pair of sums has that of the positives first.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Checkpoint {
    pub step: usize,
    /// These multiply a unit's TP or FP by itself, by its positives, and by its negatives.
    pub flagged_squared: [f64; 2],
    pub flagged_by_class: [[f64; 2]; 2],
    pub tp_by_fp: f64,
    /// These are the squared weights of the rows that are predicted positive.
    pub squared_weights: [f64; 2],
}

/// A longer sweep has a checkpoint wherever one of the four counts has changed by 1%.
const EXACT_STEPS: usize = 2000;

pub fn next_checkpoint(tally: &Tally, after: usize) -> usize {
    let kept = tally.confusion(after);
    let has_moved = |step: usize| {
        let has_moved = |(a, b): (f64, f64)| (a - b).abs() > 0.01 * if a < b { a } else { b };
        tally.last() <= EXACT_STEPS || tally.confusion(step).zip(kept).into_iter().any(has_moved)
    };
    tally.first_step_from(after + 1, has_moved).min(tally.last())
}

impl Moments {
    /// The first two totals of `products` are each unit's cases of each class.
    pub fn new(units: Units, products: &Products<4>, checkpoints: Vec<Checkpoint>) -> Self {
        let Units { clusters, repeats, are_weighted } = units;
        let counts = [products.with_value[0], products.with_value[1], products.with_any];
        let clusters = clusters.map(|_| counts.map(|units| (units * repeats).round()));
        Self { clusters, repeats, are_weighted, checkpoints }
    }

    pub fn clusters(&self) -> Option<f64> {
        self.clusters.map(|[.., all]| all)
    }

    /// Returns the number of clusters that the rarer class is in.
    pub fn fewest_clusters(&self) -> Option<f64> {
        self.clusters.map(|[positives, negatives, _]| positives.min(negatives))
    }

    /// Returns the sum over the units of the square of a weighted sum of their TP, FN, FP and TN.
    fn sum_of_squares(&self, at: &Checkpoint, [tp, fn_, fp, tn]: [f64; 4]) -> f64 {
        let (all, flagged, cases) = (self.last(), [tp - fn_, fp - tn], [fn_, tn]);
        let of_class = |own: usize| {
            let by_cases = cases[0] * at.flagged_by_class[own][0] + cases[1] * at.flagged_by_class[own][1];
            flagged[own] * (flagged[own] * at.flagged_squared[own] + 2.0 * by_cases)
                + cases[own].powi(2) * all.flagged_squared[own]
        };
        of_class(0)
            + of_class(1)
            + 2.0 * (flagged[0] * flagged[1] * at.tp_by_fp + cases[0] * cases[1] * all.tp_by_fp)
    }

    fn last(&self) -> &Checkpoint {
        &self.checkpoints[self.checkpoints.len() - 1]
    }

    /// Returns Kish's design effect. Weights may depend on the class, on the score or on neither, so it is taken both
    /// within the classes and over the cells that the metric reads, and the smaller counts.
    fn of_weights(&self, at: &Checkpoint, counts: [f64; 4], terms: [f64; 4]) -> f64 {
        let (all, flagged) = (self.last().squared_weights, at.squared_weights);
        let squares = [flagged[0], all[0] - flagged[0], flagged[1], all[1] - flagged[1]];
        let cells = || (0..4).filter(|&cell| terms[cell] > 0.0);
        let of_class = |cell: usize| all[cell / 2] / (counts[cell] + counts[cell ^ 1]);
        let by_class =
            cells().map(|cell| terms[cell] * of_class(cell)).sum::<f64>() / terms.iter().sum::<f64>();
        by_class.min(
            cells().map(|cell| squares[cell]).sum::<f64>() / cells().map(|cell| counts[cell]).sum::<f64>(),
        )
    }

    /// Returns the number by which the counts must be divided, so that a usual interval at this level holds.
    /// `denominator` gives the number of cases that a proportion is taken of.
    pub fn design_effect(
        &self,
        tally: &Tally,
        step: usize,
        level: f64,
        metric: impl Fn(&Confusion) -> Option<f64>,
        denominator: impl Fn(&Confusion) -> Option<f64>,
    ) -> Option<f64> {
        let at =
            &self.checkpoints[self.checkpoints.partition_point(|checkpoint| checkpoint.step <= step) - 1];
        let counts = tally.confusion(at.step).into_array();
        let with = |mut c: [f64; 4], cell: usize, count: f64| {
            c[cell] = count;
            Cells::new(c[0], c[1], c[2], c[3])
        };
        // The delta method needs the metric's slope in each count.
        let slope = |cell: usize| {
            let [below, above] =
                [0.9999, 1.0001].map(|factor| metric(&with(counts, cell, factor * counts[cell])));
            Some(if counts[cell] > 0.0 { (above? - below?) / (0.0002 * counts[cell]) } else { 0.0 })
        };
        let inflation = |slopes: [f64; 4]| {
            let terms: [f64; 4] = std::array::from_fn(|cell| slopes[cell].powi(2) * counts[cell]);
            let independent = Some(terms.iter().sum::<f64>()).filter(|&sum| sum > 0.0)?;
            let floor = if self.are_weighted { self.of_weights(at, counts, terms) } else { 1.0 };
            let robust = (self.sum_of_squares(at, slopes) / independent).max(floor) * self.repeats;
            let Some(clusters) = self.clusters else { return Some((robust, 1.0)) };
            let classes = (0..2).filter(|class| terms[2 * class] + terms[2 * class + 1] > 0.0);
            // Weights leave fewer effective clusters.
            let of_weights = |class: usize| {
                kish(counts[2 * class] + counts[2 * class + 1], self.last().flagged_squared[class])
            };
            let fewest = classes
                .map(|class| if self.are_weighted { of_weights(class) } else { clusters[class] })
                .fold(clusters[2], f64::min);
            // Korn and Graubard (1998) shrink the sample in this way where few clusters give the variance.
            let widening = (student_quantile(level, freedom(fewest)) / normal_quantile(level)).powi(2);
            (clusters[2] > 1.0).then(|| (robust * widening, clusters[2] / (clusters[2] - 1.0)))
        };
        let estimated =
            inflation([slope(0)?, slope(1)?, slope(2)?, slope(3)?]).map(|(effect, bias)| effect * bias);
        // A proportion of 0 or 1 shows no variation, so the cases of a cluster are taken to be fully dependent.
        let cells = [0, 1, 2, 3].map(|cell| denominator(&with([0.0; 4], cell, 1.0)).unwrap_or(0.0));
        estimated.or_else(|| Some(inflation(cells)?.0))
    }
}
