//! This module computes the stratified bootstrap of ROC curves.

use super::random::{Random, each_of};
use super::ranked_rows::{RankedRows, Ranking};
use super::split::{SplitPlan, Splitter};
use super::tally::Tally;

/// Draws one bootstrap sample and returns each model's tally on it. The tallies are only for ROC curves.
#[inline(never)]
pub fn resample(ranked: &RankedRows, random: &mut Random) -> Vec<Tally> {
    let population = &ranked.population;
    if population.counts.is_some() || population.clusters.is_some() || ranked.weights.is_some() {
        let copies = Splitter::new(population, SplitPlan::default()).resample(random);
        let tally = |model| ranked.sweep(model, |row| copies[row]).into_tally();
        return (0..ranked.models.len()).map(tally).collect();
    }
    // This fast path makes the same draws as the code above, but counts in small integers, which stay in the cache.
    // No row is drawn even 30 times in practice.
    let mut copies = vec![0; population.rows];
    let (positives, negatives) = copies.split_at_mut(population.positive_rows);
    [positives, negatives].into_iter().for_each(|class| draw(random, class));
    match &ranked.models[..] {
        [ranking] if ranked.is_sorted => vec![sorted_tally(ranking, &copies, population.positive_rows)],
        models => models.iter().map(|ranking| tally(ranking, &copies)).collect(),
    }
}

// Browsers optimise a function only between calls, so a hot loop must not be inlined into a long function.
#[inline(never)]
fn draw(random: &mut Random, copies: &mut [u16]) {
    each_of(random, copies.len(), |row| copies[row] += 1);
}

#[inline(never)]
fn tally(ranking: &Ranking, copies: &[u16]) -> Tally {
    let mut counts = vec![[0; 2]; ranking.slot_count() / 2];
    let slots = counts.as_flattened_mut();
    ranking.slots.iter().zip(copies).for_each(|(&slot, &copies)| slots[slot as usize] += u32::from(copies));
    Tally::of_counts(counts)
}

/// The last row of a slot leaves its class's running total there. Writing a slot is faster than adding to it.
#[inline(never)]
fn sorted_tally(ranking: &Ranking, copies: &[u16], positive_rows: usize) -> Tally {
    let mut totals = vec![[0; 2]; ranking.slot_count() / 2];
    let flat = totals.as_flattened_mut();
    for rows in [0..positive_rows, positive_rows..copies.len()] {
        let (slots, last_slots) = ranking.slots[rows.clone()].as_chunks::<8>();
        let (copies, last_copies) = copies[rows].as_chunks::<8>();
        let mut total = 0;
        let mut write = |(&slot, &copies): (&u32, &u16)| {
            total += u32::from(copies);
            flat[slot as usize] = total;
        };
        slots.iter().zip(copies).for_each(|(&slots, &copies)| slots.iter().zip(&copies).for_each(&mut write));
        last_slots.iter().zip(last_copies).for_each(write);
    }
    let mut before = [0; 2];
    for step in &mut totals {
        before = [before[0].max(step[1]), before[1].max(step[0])];
        *step = before;
    }
    Tally::Whole(totals)
}
