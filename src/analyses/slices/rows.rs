//! A half holds half of the rows, with each one's bins and each model's output.

use std::cell::OnceCell;
use std::ops::Range;

use serde_bytes::ByteBuf;

use crate::analyses::prelude::*;
use crate::analyses::verdict::measure::Measure;
use crate::analyses::verdict::sample::Sample;

#[derive(Serialize, Deserialize)]
pub struct Half {
    pub sample: Sample,
    /// Each column has each row's bin.
    pub codes: Vec<ByteBuf>,
    /// Each model has its rows in the order of their steps, with the step in the upper bits.
    #[serde(skip)]
    pub orders: OnceCell<Vec<Vec<u64>>>,
}

/// A slice has one or two conditions, each of which is a column and a set of its bins.
#[derive(Clone, Copy, PartialEq)]
pub struct Slice(pub [(usize, u64); 2]);

impl Slice {
    pub fn single(column: usize, bins: u64) -> Self {
        Self([(column, bins); 2])
    }

    pub fn conditions(&self) -> &[(usize, u64)] {
        &self.0[..if self.0[0] == self.0[1] { 1 } else { 2 }]
    }
}

impl Half {
    #[inline(never)]
    pub fn members(&self, Slice([(a, of_a), (b, of_b)]): Slice) -> Vec<bool> {
        self.codes[a]
            .iter()
            .zip(self.codes[b].iter())
            .map(|(&a, &b)| of_a >> a & of_b >> b & 1 == 1)
            .collect()
    }

    /// A rate is a mean over one class. The AUC is a mean over either, and its variance has a term for each.
    pub fn strata(&self, measure: Measure) -> Vec<Range<usize>> {
        let (split, rows) = (self.sample.ranked.population.positive_rows, self.sample.rows());
        let wanted = match measure {
            Measure::Auc => 0..2,
            Measure::Point(Metric::Tpr | Metric::Fnr) => 0..1,
            _ => 1..2,
        };
        [0..split, split..rows][wanted].into()
    }

    /// Returns each row's merit, whose mean is the measure or the gain in it. A higher merit is always better.
    /// For the AUC, a row is ranked only against the rows on its own side of `members`.
    pub fn merits(&self, measure: Measure, steps: &[usize], members: &[bool]) -> Vec<f64> {
        let (sample, mut merits) = (&self.sample, vec![0.0; self.sample.rows()]);
        for (model, &step) in steps.iter().enumerate() {
            let sign = if model + 1 == steps.len() { 1.0 } else { -1.0 };
            match measure {
                Measure::Auc => self.add_placements(model, sign, members, &mut merits),
                _ => (0..merits.len())
                    .for_each(|row| merits[row] += sign * f64::from(sample.is_right(model, step, row))),
            }
        }
        if measure == Measure::ClassAccuracy {
            self.level_classes(&mut merits);
        }
        merits
    }

    #[inline(never)]
    fn add_placements(&self, model: usize, sign: f64, members: &[bool], merits: &mut [f64]) {
        let ranked = &self.sample.ranked;
        let orders = self.orders.get_or_init(|| {
            let order = |model: usize| {
                let mut rows = Vec::from_iter(
                    (0..merits.len()).map(|row| (ranked.models[model].step(row) as u64) << 32 | row as u64),
                );
                rows.sort_unstable();
                rows
            };
            (0..ranked.models.len()).map(order).collect()
        });
        // A cell is a side, and within it a class. Its partner has the other class of the same side.
        let (split, is_plain) =
            (ranked.population.positive_rows, ranked.weights.is_none() && ranked.population.counts.is_none());
        let cell = |row: usize| 2 * usize::from(members[row]) + usize::from(row < split);
        let weight = |row: usize| if is_plain { 1.0 } else { ranked.weight(row) };
        let total = |rows: Range<usize>| {
            rows.fold([0.0; 2], |[all, own], row| {
                [all + weight(row), own + weight(row) * f64::from(members[row])]
            })
        };
        let ([negatives, own_negatives], [positives, own_positives]) =
            (total(split..merits.len()), total(0..split));
        let totals = [negatives - own_negatives, positives - own_positives, own_negatives, own_positives];
        // A positive case's merit falls as negatives rank above it, and a negative's rises with the positives above it.
        let scales = totals.map(|total| if total > 0.0 { sign / total } else { 0.0 });
        let lines = [[sign, -scales[0]], [0.0, scales[1]], [sign, -scales[2]], [0.0, scales[3]]];
        let mut above = [0.0; 4];
        let mut place = |row: usize, partner: usize, higher: f64| {
            merits[row] += lines[partner][0] + lines[partner][1] * higher
        };
        for tied in orders[model].chunk_by(|a, b| a >> 32 == b >> 32) {
            if let &[only] = tied {
                let row = only as u32 as usize;
                place(row, cell(row) ^ 1, above[cell(row) ^ 1]);
                above[cell(row)] += weight(row);
                continue;
            }
            let (before, rows) = (above, || tied.iter().map(|&row| row as u32 as usize));
            rows().for_each(|row| above[cell(row)] += weight(row));
            rows().for_each(|row| {
                place(row, cell(row) ^ 1, (before[cell(row) ^ 1] + above[cell(row) ^ 1]) / 2.0)
            });
        }
    }

    /// Gives every class the same mean, so that a slice is not found only for holding a hard class.
    fn level_classes(&self, merits: &mut [f64]) {
        let (truth, ranked) = (&self.sample.truth, &self.sample.ranked);
        let mut sums = vec![[0.0; 2]; truth.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        for (row, &class) in truth.iter().enumerate() {
            let [sum, weight] = sums[usize::from(class)];
            sums[usize::from(class)] = [sum + ranked.weight(row) * merits[row], weight + ranked.weight(row)];
        }
        let [all, total] = [0, 1].map(|at| sums.iter().map(|sums| sums[at]).sum::<f64>());
        for (merit, &class) in merits.iter_mut().zip(truth) {
            *merit += all / total - sums[usize::from(class)][0] / sums[usize::from(class)][1];
        }
    }
}
