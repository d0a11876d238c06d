//! This module computes the stratified bootstrap of ROC curves and a confidence band for their difference.

use super::interval::Spread;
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

/// Returns the half-width of a simultaneous confidence band at each point, or `None` where nothing varies.
pub fn simultaneous_band(observed: &[f64], replicates: &[Vec<f64>], level: f64) -> Vec<Option<f64>> {
    let deviation = |at: usize| Spread::new(replicates.iter().map(|values| values[at])).deviation().ok();
    let deviations = Vec::from_iter((0..observed.len()).map(|at| deviation(at).filter(|&it| it > 1e-12)));
    let largest = replicates.iter().map(|values| {
        let studentised = |at: usize| Some((values[at] - observed[at]).abs() / deviations[at]?);
        (0..observed.len()).filter_map(studentised).fold(0.0, f64::max)
    });
    let factor = Spread::new(largest).quantile(level).ok();
    deviations.into_iter().map(|deviation| Some(factor? * deviation?)).collect()
}
