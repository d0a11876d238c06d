//! This module counts the cases that both of two models, only one or neither gets right, and tests the difference.

use serde::{Deserialize, Serialize};

use crate::stats::interval::{Interval, mcnemar, paired_difference};
use crate::stats::tails;
use crate::stats::units::{Observation, Products, Totals, Units, freedom};

#[derive(Serialize, Deserialize)]
pub struct PairedTest {
    pub only: [f64; 2],
    pub p: f64,
    /// This is the first model's share of right answers minus the second's.
    pub difference: Option<f64>,
    pub interval: Option<Interval>,
    /// The interval is that of so many independent cases.
    pub effective_cases: f64,
}

pub struct Agreement<'a> {
    /// The positives and then the negatives are counted by whether both, the first, the second or neither is right.
    pub tables: [[f64; 4]; 2],
    squares: [f64; 2],
    totals: Option<(Units<'a>, Totals<4>)>,
}

impl<'a> Agreement<'a> {
    pub fn new(units: Option<Units<'a>>) -> Self {
        Self { tables: [[0.0; 4]; 2], squares: [0.0; 2], totals: units.map(|units| (units, units.totals())) }
    }

    #[inline]
    pub fn add(&mut self, row: usize, [a, b]: [bool; 2], is_positive: bool, weight: f64) {
        self.tables[usize::from(!is_positive)][2 * usize::from(!a) + usize::from(!b)] += weight;
        self.squares[usize::from(!is_positive)] += weight * weight;
        if let Some((units, totals)) = &mut self.totals {
            let Observation { cluster, weights: [p, n] } = units.observation(row, is_positive, weight);
            let lead = f64::from(a) - f64::from(b);
            totals.add(cluster, [p, n, p * lead, n * lead]);
        }
    }

    /// Returns the tests for the positives, for the negatives and for all cases.
    pub fn tests(self, level: f64) -> [PairedTest; 3] {
        let Self { tables, squares, totals } = self;
        let products = totals.map(|(units, totals)| (units, totals.products()));
        CLASSES.map(|classes| {
            let table @ [_, only_a, only_b, _] =
                std::array::from_fn(|cell| classes.iter().map(|&class| tables[class][cell]).sum());
            let cases = Some(table.iter().sum::<f64>()).filter(|&cases| cases > 0.0);
            let (p, design_effect) = match products {
                Some((units, all)) => {
                    let squares =
                        units.are_weighted.then(|| classes.iter().map(|&class| squares[class]).sum());
                    adjusted(
                        table,
                        (all, classes),
                        squares,
                        units.clusters.is_some() || units.repeats > 1.0,
                        level,
                    )
                }
                None => (mcnemar(only_a, only_b), 1.0),
            };
            PairedTest {
                only: [only_a, only_b],
                p,
                difference: cases.map(|cases| (only_a - only_b) / cases),
                interval: cases.map(|_| paired_difference(table.map(|cell| cell / design_effect), level)),
                effective_cases: cases.map_or(0.0, |cases| cases / design_effect),
            }
        })
    }
}

/// The three tests are of these classes, where the positive one is 0.
const CLASSES: [&[usize]; 3] = [&[0], &[1], &[0, 1]];

/// Returns the p-value for clusters or weights, and the design effect of the difference. Each unit's totals are its
/// cases of each class, and then the first model's lead in each. `squares` is the sum of the rows' squared weights.
fn adjusted(
    table: [f64; 4],
    (units, classes): (Products<4>, &[usize]),
    squares: Option<f64>,
    clusters: bool,
    level: f64,
) -> (f64, f64) {
    let ([_, first, second, _], cases) = (table, table.iter().sum::<f64>());
    let sum = |a: usize, b: usize| -> f64 {
        classes.iter().flat_map(|own| classes.iter().map(move |other| units.sums[a + own][b + other])).sum()
    };
    let (lead, of_cases, of_both, of_leads) = (first - second, sum(0, 0), sum(0, 2), sum(2, 2));
    let (mean, floor) = (lead / cases, squares.map_or(1.0, |squares| squares / cases));
    let (centred, independent) =
        (of_leads - 2.0 * mean * of_both + mean * mean * of_cases, first + second - lead * mean);
    let p = if of_leads > 0.0 { tails::normal(lead / of_leads.sqrt()) } else { 1.0 };
    // Where no case differs, the cases of a cluster are taken to be fully dependent.
    let design_effect = if independent > 0.0 { centred / independent } else { of_cases / cases };
    let with_cases = if let &[class] = classes { units.with_value[class] } else { units.with_any };
    let freedom = if clusters { freedom(with_cases) } else { f64::INFINITY };
    (
        p,
        design_effect.max(floor)
            * (tails::student_quantile(level, freedom) / tails::normal_quantile(level)).powi(2),
    )
}
