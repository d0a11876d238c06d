//! This module merges sorted rows with equal scores into the steps of a sweep.

use bytemuck::cast_slice;

use super::order::score_of;
use super::packed_counts::PackedCounts;
use super::threads;

const BATCH: usize = 1 << 10;

/// A key has lost its first bit to its group, and has the row's class in its last bit. The keys are replaced with
/// the bits of the distinct scores, and the counts at those scores are returned.
pub fn merge_ties(keys: &mut Vec<u64>, first_group: usize, lower: bool) -> PackedCounts {
    let mut tally = PackedCounts::with_capacity(keys.len());
    let mut steps = Steps { keys: [0; _], counts: [0; _], sums: 0 };
    for (group, first_bit) in [(0..first_group, 0), (first_group..keys.len(), 1 << 63)] {
        for start in group.clone().step_by(BATCH) {
            let end = group.end.min(start + BATCH);
            let after = if end < group.end { keys[end] } else { !keys[end - 1] };
            let found = steps.find(&keys[start..end], after);
            write_scores(&steps.keys[..found], first_bit, lower, &mut keys[tally.len()..]);
            tally.extend(cast_slice(&steps.counts[..found]));
        }
    }
    keys.truncate(tally.len());
    tally
}

/// One u64 holds both counts for speed: TP in its lower half, and FP in its upper half.
struct Steps {
    keys: [u64; BATCH],
    counts: [u64; BATCH],
    sums: u64,
}

impl Steps {
    /// Returns the number of steps that end among these keys, which the key `after` follows.
    #[inline(never)]
    fn find(&mut self, keys: &[u64], after: u64) -> usize {
        threads::checkpoint();
        let (mut sums, mut steps) = (self.sums, 0);
        // Every row is written, and only the last of its step is kept, since a branch would be mispredicted.
        let mut add = |key: u64, next: u64| {
            sums += 1 << 32 >> (key % 2 * 32);
            (self.keys[steps % BATCH], self.counts[steps % BATCH]) = (key, sums);
            steps += usize::from(key ^ next > 1);
        };
        keys.windows(2).for_each(|pair| add(pair[0], pair[1]));
        add(keys[keys.len() - 1], after);
        self.sums = sums;
        steps
    }
}

#[inline(never)]
fn write_scores(keys: &[u64], first_bit: u64, lower: bool, scores: &mut [u64]) {
    for (score, key) in scores.iter_mut().zip(keys) {
        *score = score_of(key >> 1 | first_bit, lower).to_bits();
    }
}
