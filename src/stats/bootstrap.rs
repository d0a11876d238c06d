//! This module computes the stratified bootstrap of ROC curves.

use super::random::{Random, each_of};
use super::ranked_rows::RankedRows;
use super::split::{SplitPlan, Splitter};
use super::tally::Tally;

/// Draws one bootstrap sample and returns each model's tally on it. The tallies are only for ROC curves.
#[inline(never)]
pub fn resample(ranked: &RankedRows, random: &mut Random) -> Vec<Tally> {
    let population = &ranked.population;
    if population.counts.is_some() || population.groups.is_some() || ranked.weights.is_some() {
        let copies = Splitter::new(population, SplitPlan::default()).resample(random);
        let tally = |model| ranked.sweep(model, |row| copies[row]).into_tally();
        return (0..ranked.models.len()).map(tally).collect();
    }
    // This fast path makes the same draws as the code above, but counts them directly into the slots.
    let start = random.clone();
    let tallies = ranked.models.iter().map(|ranking| {
        let mut counts = vec![[0u32; 2]; ranking.slot_count() / 2];
        let (positives, negatives) = ranking.slots.split_at(population.positive_rows);
        *random = start.clone();
        for slots in [positives, negatives] {
            count_draws(random, slots, counts.as_flattened_mut());
        }
        Tally::of_counts(counts)
    });
    tallies.collect()
}

// Browsers optimise a function only between calls, so a hot loop must not be inlined into a long function.
#[inline(never)]
fn count_draws(random: &mut Random, slots: &[u32], counts: &mut [u32]) {
    each_of(random, slots.len(), |row| counts[slots[row] as usize] += 1);
}
