//! This module is the fast path of DeLong's paired test, for unweighted rows. Each model's placement values are
//! found once, so a pair of models takes one pass over two lists.

use super::blocks::in_blocks;
use super::ranked_rows::by_step;
use super::roc::pairs_in_order;
use super::sample::Sample;
use super::sweep::Sweep;
use super::tally::Tally;

const USED: u32 = 1;
const POSITIVE: u32 = 2;
/// With more rows than this, one more list would raise a report's peak of memory too far.
const MANY_ROWS: usize = if cfg!(test) { 10 } else { 1 << 22 };

#[derive(Debug, PartialEq)]
pub struct Placements {
    /// Each row has its doubled count of correctly ranked pairs, above two bits of flags. An unused row has 0.
    rows: Vec<u32>,
    /// The counts of each class add up to this.
    pub total: f64,
}

fn fill<Row: Copy + Into<u64>>(tally: &Tally, order: &[Row], of_rows: &mut [u32]) {
    let negatives = tally.totals().1 as u32;
    in_blocks(tally.last(), [0; 2], |mut before: [u32; 2], steps| {
        for &[tp, fp] in tally.whole_counts(steps).iter() {
            let values =
                [(before[0] + tp) << 2 | USED, (2 * negatives - before[1] - fp) << 2 | USED | POSITIVE];
            for at in before[0] + before[1]..tp + fp {
                of_rows[order[at as usize].into() as usize] = values[usize::from(at >= before[0] + fp)];
            }
            before = [tp, fp];
        }
        before
    });
}

impl Placements {
    pub fn new(sample: &Sample, sweep: &Sweep) -> Self {
        let negatives = sweep.totals().1;
        let rows = by_step(sample, sweep, |step, is_positive| {
            let (before, after) = (sweep.tp_fp(step - 1), sweep.tp_fp(step));
            let pairs = if is_positive { 2.0 * negatives - before.1 - after.1 } else { before.0 + after.0 };
            (pairs as i32 as u32) << 2 | USED | (POSITIVE * u32::from(is_positive))
        });
        Self { rows, total: 2.0 * pairs_in_order(sweep, sweep.last()) }
    }

    /// Gives the same from the rows in the order of [`Sweep::with_order`], and so needs no sort.
    pub fn of_order(sample: &Sample, sweep: &mut Sweep, order: Vec<u32>) -> Self {
        let rows = if sample.scores.len() > MANY_ROWS {
            sweep.lend_scores(sample, order, fill)
        } else {
            let mut rows = vec![0; sample.scores.len()];
            fill(sweep, &order, &mut rows);
            rows
        };
        Self { rows, total: 2.0 * pairs_in_order(sweep, sweep.last()) }
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Returns a row's class, its weight, and the difference of the two models' doubled counts.
    #[inline(always)]
    pub fn gap(&self, other: &Self, row: usize) -> (bool, f64, f64) {
        let (a, b) = (self.rows[row], other.rows[row]);
        (a & POSITIVE != 0, f64::from(a & USED), f64::from((a as i32 - b as i32) >> 2))
    }

    /// Returns the squared deviations of the differences from their means, for the negatives and for the positives.
    /// It fails unless both models use the same rows.
    pub fn squares(&self, other: &Self, means: [f64; 2]) -> Option<[f64; 2]> {
        // The flags pick a mean and each class's weight, since a branch on the class would be mispredicted.
        let by_flags = [[0.0; 3], [means[0], 1.0, 0.0], [0.0; 3], [means[1], 0.0, 1.0]];
        let (squares, unlike) = in_blocks(self.rows.len(), ([0.0; 2], 0), |start, rows| {
            self.rows[rows.clone()].iter().zip(&other.rows[rows]).fold(start, |(sums, unlike), (&a, &b)| {
                let [mean, of_negatives, of_positives] = by_flags[(a & (USED | POSITIVE)) as usize];
                let square = (f64::from((a as i32 - b as i32) >> 2) - mean).powi(2);
                ([sums[0] + of_negatives * square, sums[1] + of_positives * square], unlike | (a ^ b))
            })
        });
        (unlike & (USED | POSITIVE) == 0).then_some(squares)
    }
}
