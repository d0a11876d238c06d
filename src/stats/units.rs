//! A sampling unit is what was drawn independently: a cluster of rows, or else one row. A robust variance adds up
//! the squares of the units' totals.

use super::blocks::in_blocks;

/// With fewer clusters than this, Student's t takes the place of the normal distribution.
pub const FEW_CLUSTERS: f64 = 25.0;

#[derive(Clone, Copy)]
pub struct Units<'a> {
    /// These are each row's cluster, and the number of clusters.
    pub clusters: Option<(&'a [u32], usize)>,
    /// The rows hold so many repeats of the same cases, and nothing says which rows belong together. The variance
    /// of a mean over repeats is at most that of one repeat, so each variance is multiplied by this number.
    pub repeats: f64,
    pub are_weighted: bool,
}

/// An observation is one row's part in a robust variance.
#[derive(Clone, Copy)]
pub struct Observation {
    pub cluster: usize,
    /// The weight stands first for a positive case, and second for a negative one. The other entry is 0.
    pub weights: [f64; 2],
}

/// Returns the degrees of freedom of a variance from so many clusters.
pub fn freedom(clusters: f64) -> f64 {
    if clusters < FEW_CLUSTERS { (clusters - 1.0).max(1.0) } else { f64::INFINITY }
}

/// Returns Kish's effective sample size, from the sum of the weights and the sum of their squares.
pub fn kish(weights: f64, squares: f64) -> f64 {
    if squares > 0.0 { weights * weights / squares } else { 0.0 }
}

/// This adds up some values of the rows within each unit.
pub struct Totals<const N: usize> {
    repeats: f64,
    of_clusters: Vec<[f64; N]>,
    products: Products<N>,
}

#[derive(Clone, Copy)]
pub struct Products<const N: usize> {
    /// Each entry is the sum over the units of the product of two totals.
    pub sums: [[f64; N]; N],
    /// So many units have a total other than zero: in each value, and in any.
    pub with_value: [f64; N],
    pub with_any: f64,
}

impl<const N: usize> Products<N> {
    #[inline(always)]
    fn add(&mut self, totals: [f64; N]) {
        for (at, total) in totals.into_iter().enumerate() {
            (0..N).for_each(|other| self.sums[at][other] += total * totals[other]);
            self.with_value[at] += f64::from(total != 0.0);
        }
        self.with_any += f64::from(totals != [0.0; N]);
    }
}

impl Units<'_> {
    /// Returns a row's cluster, or 0 if there are no clusters.
    #[inline(always)]
    pub fn cluster(&self, row: usize) -> usize {
        self.clusters.map_or(0, |(of_row, _)| of_row[row] as usize)
    }

    #[inline(always)]
    pub fn observation(&self, row: usize, is_positive: bool, weight: f64) -> Observation {
        // A branch on the class would be mispredicted.
        let positive = weight * f64::from(is_positive);
        Observation { cluster: self.cluster(row), weights: [positive, weight - positive] }
    }

    pub fn totals<const N: usize>(self) -> Totals<N> {
        let products = Products { sums: [[0.0; N]; N], with_value: [0.0; N], with_any: 0.0 };
        Totals {
            repeats: self.repeats,
            of_clusters: vec![[0.0; N]; self.clusters.map_or(0, |(_, count)| count)],
            products,
        }
    }
}

impl<const N: usize> Totals<N> {
    #[inline(always)]
    pub fn add(&mut self, cluster: usize, values: [f64; N]) {
        match self.of_clusters.get_mut(cluster) {
            Some(totals) => (0..N).for_each(|at| totals[at] += values[at]),
            None => self.products.add(values),
        }
    }

    pub fn products(self) -> Products<N> {
        let Self { of_clusters, products, repeats } = self;
        let Products { sums, with_value, with_any } =
            in_blocks(of_clusters.len(), products, |mut products, block| {
                of_clusters[block].iter().for_each(|&totals| products.add(totals));
                products
            });
        let sums = sums.map(|row| row.map(|sum| sum * repeats));
        Products { sums, with_value: with_value.map(|units| units / repeats), with_any: with_any / repeats }
    }
}
