//! This module is the fast path of the collector, for clusters without weights. It needs no sort of its own, and
//! its integer counts put each cluster in one line of the cache.

use super::Value;
use super::auc_variance::{Deviations, Variance};
use super::blocks::{collected, in_blocks, prefetch};
use super::moments::{Checkpoint, Moments, next_checkpoint};
use super::sample::Sample;
use super::sweep::Sweep;
use super::units::Units;

/// Each pair has the positives first. `pairs` counts each correctly ranked pair twice, and each tie once.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Cluster {
    cases: [u32; 2],
    flagged: [u32; 2],
    pairs: [f64; 2],
}

/// So many clusters fit in the fastest cache.
const CHUNK: usize = 256;

/// A row's tag is twice its cluster, plus one if it is negative.
#[inline(always)]
fn tag(sample: &Sample, of_row: &[u32], row: usize) -> u32 {
    2 * of_row[row] + u32::from(sample.classes[row] != sample.positive)
}

/// Returns the tags of the rows, in the order that [`Sweep::with_order`] gives.
pub fn tags(sample: &Sample, of_row: &[u32], order: &[u32]) -> Vec<u32> {
    collected(order.len(), |at| tag(sample, of_row, order[at] as usize))
}

fn counted(tags: &[u32], count: usize) -> Vec<Cluster> {
    let mut cases = vec![[0; 2]; count];
    in_blocks(tags.len(), (), |(), block| {
        let cases = cases.as_flattened_mut();
        tags[block].iter().for_each(|&tag| cases[tag as usize] += 1);
    });
    collected(count, |at| Cluster { cases: cases[at], ..Cluster::default() })
}

/// Adds rows that come before one checkpoint. Each has its tag, and then its doubled pairs.
#[inline(never)]
fn add(clusters: &mut [Cluster], rows: &[[u32; 2]], now: &mut Checkpoint) {
    prefetch(rows.iter().map(|&[tag, _]| clusters[tag as usize / 2].cases[0]));
    // A mask picks the negatives' part of each sum, since a branch on the class would be mispredicted.
    let (mut of_all, mut of_negatives, mut tp_by_fp) = ([0; 3], [0; 3], 0);
    for &[tag, pairs] in rows {
        let (cluster, own) = (&mut clusters[tag as usize / 2], tag as usize % 2);
        let terms = [2 * cluster.flagged[own] + 1, cluster.cases[0], cluster.cases[1]];
        for at in 0..3 {
            of_all[at] += u64::from(terms[at]);
            of_negatives[at] += u64::from(terms[at] & (tag % 2).wrapping_neg());
        }
        tp_by_fp += u64::from(cluster.flagged[1 - own]);
        cluster.flagged[own] += 1;
        cluster.pairs[own] += f64::from(pairs as i32);
    }
    for (own, sums) in
        [[0, 1, 2].map(|at| of_all[at] - of_negatives[at]), of_negatives].into_iter().enumerate()
    {
        now.flagged_squared[own] += sums[0] as f64;
        (0..2).for_each(|class| now.flagged_by_class[own][class] += sums[1 + class] as f64);
    }
    now.tp_by_fp += tp_by_fp as f64;
}

/// `tags` are in the order of the steps.
pub fn collect(sweep: &Sweep, tags: &[u32], units: Units, auc: f64) -> (Moments, Value<Variance>) {
    let mut clusters = counted(tags, units.clusters.unwrap_or_default().1);
    let (mut checkpoints, mut now, mut rows) =
        (vec![Checkpoint::default()], Checkpoint::default(), Vec::new());
    let (totals, mut place, mut cursor) = (sweep.totals(), 0, (0, [0; 2]));
    while now.step < sweep.last() {
        now.step = next_checkpoint(sweep, now.step);
        let (tp, fp) = sweep.tp_fp(now.step);
        for tags in tags[place..(tp + fp) as usize].chunks(CHUNK) {
            cursor = with_pairs(tags, place as u32, sweep, cursor, &mut rows);
            add(&mut clusters, &rows, &mut now);
            place += tags.len();
        }
        checkpoints.push(now);
    }
    let (mut sums, all_pairs) = (
        Units { clusters: None, ..units }.totals(),
        [totals.1, totals.0].map(|cases| f64::max(2.0 * cases, 1.0)),
    );
    in_blocks(clusters.len(), (), |(), block| {
        for Cluster { cases, pairs, .. } in &clusters[block] {
            let deviation = |class: usize| pairs[class] / all_pairs[class] - auc * f64::from(cases[class]);
            sums.add(0, [cases[0].into(), cases[1].into(), deviation(0), deviation(1)]);
        }
    });
    let products = sums.products();
    (Moments::new(units, &products, checkpoints), Deviations::of_unweighted(totals).variance(units, products))
}

/// Gives each tag its doubled pairs. The cursor has the index of a step, and the counts before it.
#[inline(never)]
fn with_pairs(
    tags: &[u32],
    first_place: u32,
    sweep: &Sweep,
    (first, mut before): (usize, [u32; 2]),
    rows: &mut Vec<[u32; 2]>,
) -> (usize, [u32; 2]) {
    let counts = sweep.whole_counts(first..sweep.last().min(first + tags.len()));
    let (negatives, mut index) = (sweep.totals().1 as u32, 0);
    rows.resize(tags.len(), [0; 2]);
    for ((row, &tag), place) in rows.iter_mut().zip(tags).zip(first_place..) {
        let after @ [tp, fp] = counts[index];
        let (of_positive, of_negative) = (2 * negatives - before[1] - fp, before[0] + tp);
        *row = [tag, std::hint::select_unpredictable(tag % 2 == 0, of_positive, of_negative)];
        if place + 1 == tp + fp {
            (index, before) = (index + 1, after);
        }
    }
    (first + index, before)
}
