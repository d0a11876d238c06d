//! This module tests one slice against its complement, on the second half of the rows.

use super::ranking::FEWEST_CASES;
use super::rows::{Half, Slice};
use crate::analyses::verdict::measure::Measure;
use crate::stats::tails::student;
use crate::stats::units::kish;

pub struct Tested {
    /// These are the mean merits of the slice and of the rest.
    pub means: [f64; 2],
    /// This is the standard error of the slice's mean.
    pub error: f64,
    pub freedom: f64,
    /// The test is one-sided, because the first half has given its direction.
    pub p: f64,
    pub cases: f64,
}

/// A cell is the slice or the rest, within one stratum.
#[derive(Clone, Copy, Default)]
struct Cell {
    weight: f64,
    /// Without counts, this is the sum of the squared weights.
    squared_weights: f64,
    sum: f64,
    squares: f64,
}

impl Cell {
    fn mean(&self) -> f64 {
        self.sum / self.weight
    }

    fn deviations(&self) -> f64 {
        (self.squares - self.sum * self.mean()).max(0.0)
    }

    fn cases(&self) -> f64 {
        kish(self.weight, self.squared_weights)
    }
}

/// Returns `None` if the slice or the rest has too few independent cases.
#[inline(never)]
pub fn test(half: &Half, slice: Slice, measure: Measure, steps: &[usize]) -> Option<Tested> {
    let (members, ranked, strata) = (half.members(slice), &half.sample.ranked, half.strata(measure));
    let (merits, mut cells) =
        (half.merits(measure, steps, &members), vec![[Cell::default(); 2]; strata.len()]);
    let rows =
        || strata.iter().enumerate().flat_map(|(stratum, rows)| rows.clone().map(move |row| (stratum, row)));
    let side = |row: usize| usize::from(!members[row]);
    rows().for_each(|(stratum, row)| {
        let (cell, weight) = (&mut cells[stratum][side(row)], ranked.weight(row));
        cell.weight += weight;
        cell.squared_weights += weight * weight / ranked.count(row);
        cell.sum += weight * merits[row];
        cell.squares += weight * merits[row] * merits[row];
    });
    // A small slice may show little spread by chance, so its variance is at least the pooled one.
    let variance = |side: usize| {
        let of_stratum = |both: &[Cell; 2]| {
            let pooled = (both[0].deviations() + both[1].deviations()) / (both[0].weight + both[1].weight);
            pooled.max(both[side].deviations() / both[side].weight) / (both[side].cases() - 1.0)
        };
        cells.iter().map(of_stratum).sum::<f64>()
    };
    let (mut own, mut of_gap) = (variance(0), variance(0) + variance(1));
    let mut fewest = cells.iter().flatten().map(Cell::cases).fold(f64::INFINITY, f64::min);
    if let Some(units) = half.sample.units() {
        // Each unit has its part in the two means, and its weight in each cell.
        let mut totals = units.totals::<6>();
        rows().for_each(|(stratum, row)| {
            let (cell, weight, mut values) = (&cells[stratum][side(row)], ranked.weight(row), [0.0; 6]);
            (values[side(row)], values[2 + 2 * stratum + side(row)]) =
                (weight * (merits[row] - cell.mean()) / cell.weight, weight);
            totals.add(units.cluster(row), values);
        });
        let sums = totals.products().sums;
        let units = cells.iter().flatten().zip(2..).map(|(cell, at)| kish(cell.weight, sums[at][at]));
        fewest = units.fold(fewest, f64::min);
        let unbiased = fewest / (fewest - 1.0);
        (own, of_gap) = (
            own.max(unbiased * sums[0][0]),
            of_gap.max(unbiased * (sums[0][0] + sums[1][1] - 2.0 * sums[0][1])),
        );
    }
    let (means, freedom) = (cells[0].map(|cell| cell.mean()), fewest - 1.0);
    // The complete separation of a slice has no variance, but one case of each side could have differed.
    let error = of_gap.sqrt().max((means[1] - means[0]).abs() / fewest);
    let tail = |t: f64| if t > 0.0 { student(t, freedom) / 2.0 } else { 1.0 };
    let cases = (0..members.len()).filter(|&row| members[row]).map(|row| ranked.count(row)).sum();
    (fewest >= FEWEST_CASES / 2.0).then(|| Tested {
        means,
        error: own.sqrt(),
        freedom,
        p: tail((means[1] - means[0]) / error),
        cases,
    })
}
