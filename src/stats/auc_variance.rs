//! This module estimates the variance of an AUC, or of a difference of two, where the rows have clusters or weights.

use serde::{Deserialize, Serialize};

use super::units::{Products, Units, freedom, kish};
use super::{Value, require};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Variance {
    pub value: f64,
    /// These are the numbers of positive and of negative cases. With weights they are Kish's effective sizes.
    pub cases: (f64, f64),
    /// So many clusters have a positive case, and so many a negative one. With weights these are effective too.
    pub clusters: Option<(f64, f64)>,
    pub is_weighted: bool,
}

impl Variance {
    pub fn of_independent(value: f64, cases: (f64, f64)) -> Self {
        Self { value, cases, clusters: None, is_weighted: false }
    }

    /// Returns the numbers of independent positive and negative cases.
    pub fn independent_cases(&self) -> (f64, f64) {
        let clusters = self.clusters.unwrap_or(self.cases);
        (self.cases.0.min(clusters.0), self.cases.1.min(clusters.1))
    }

    pub fn freedom_of_clusters(&self) -> f64 {
        self.clusters.map_or(f64::INFINITY, |(positives, negatives)| freedom(positives.min(negatives)))
    }

    /// A few heavy rows leave as little to estimate a variance from as a few clusters do.
    pub fn freedom(&self) -> f64 {
        let (positives, negatives) = self.independent_cases();
        if self.is_weighted { (positives.min(negatives) - 1.0).max(1.0) } else { self.freedom_of_clusters() }
    }
}

/// A row's deviation is its placement value less the AUC. The differences of two models' deviations give the variance
/// of the difference of their AUCs. Each class has here the sums of its weights, of their squares, and of its weighted
/// squared deviations.
#[derive(Clone, Copy, Default)]
pub struct Deviations {
    sums: [[f64; 3]; 2],
}

impl Deviations {
    /// Without weights, the variance needs only the size of each class.
    pub fn of_unweighted(cases: (f64, f64)) -> Self {
        Self { sums: <[f64; 2]>::from(cases).map(|cases| [cases, cases, 0.0]) }
    }

    /// Returns what the row adds to its unit's totals: each class's weight, and then each class's weighted deviation.
    #[inline(always)]
    pub fn add(&mut self, weights: [f64; 2], deviation: f64) -> [f64; 4] {
        let weighted = [weights[0] * deviation, weights[1] * deviation];
        for (class, weight) in weights.into_iter().enumerate() {
            let [sum, squares, deviations] = self.sums[class];
            self.sums[class] =
                [sum + weight, squares + weight * weight, deviations + weighted[class] * deviation];
        }
        [weights[0], weights[1], weighted[0], weighted[1]]
    }

    /// Returns Obuchowski's (1997) variance. With weights, it is at least that of Kish's effective sizes.
    pub fn variance(
        self,
        Units { clusters, repeats, are_weighted }: Units,
        products: Products<4>,
    ) -> Value<Variance> {
        let [positives, negatives, ..] = products.with_value;
        let noun = match clusters {
            Some(_) => "a class has fewer than two clusters",
            None => "a class has fewer than two cases",
        };
        require(positives.min(negatives) >= 2.0, noun)?;
        let term = |a: usize, b: usize, units: f64| {
            units / (units - 1.0) * products.sums[2 + a][2 + b] / (self.sums[a][0] * self.sums[b][0])
        };
        let robust = term(0, 0, positives) + term(1, 1, negatives) + 2.0 * term(0, 1, products.with_any);
        let cases = self
            .sums
            .map(|[weights, squares, _]| if are_weighted { kish(weights, squares) } else { weights });
        let of_class = |class: usize| self.sums[class][2] / self.sums[class][0] / cases[class];
        let floor = if are_weighted { of_class(0) + of_class(1) } else { 0.0 };
        let of_weights = |class: usize| kish(self.sums[class][0], products.sums[class][class]);
        let counts = if are_weighted { (of_weights(0), of_weights(1)) } else { (positives, negatives) };
        let clusters = (clusters.is_some() || repeats > 1.0).then_some(counts);
        Ok(Variance { value: robust.max(floor), cases: cases.into(), clusters, is_weighted: are_weighted })
    }
}
