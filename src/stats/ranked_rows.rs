//! This module stores rows as ranks, so that a resample only counts the rows at each step and never sorts.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::blocks::in_blocks;
use super::order::{self, key_of};
use super::sample::Sample;
use super::split::Population;
use super::sweep::Sweep;

/// Fewer rows than this are resampled quickly as they are, so a pair or a fixed threshold needs no count table.
pub const MANY_ROWS: usize = 20_000;

/// These rows have a score from every one of the models.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RankedRows {
    pub population: Population,
    pub weights: Option<Vec<f64>>,
    pub models: Vec<Ranking>,
    /// Within each class, the first model's slots ascend.
    pub is_sorted: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ranking {
    /// A row's slot is twice its step, plus one if the row is positive.
    pub slots: Vec<u32>,
    /// After merging, this list maps each merged step to its last step in the model's original sweep.
    ends: Option<Vec<u32>>,
    steps: u32,
}

/// Returns each row's step in the model's sweep, or 0 for a row that is left out.
pub fn steps_of_rows(sample: &Sample, sweep: &Sweep) -> Vec<u32> {
    by_step(sample, sweep, |step, _| step as u32)
}

/// Gives each row the value of its step and of whether it is positive, or 0 if it is left out.
pub fn by_step(sample: &Sample, sweep: &Sweep, value: impl Fn(usize, bool) -> u32) -> Vec<u32> {
    let mut values = vec![0; sample.scores.len()];
    in_step_order(sample, sweep, &mut |block| {
        block.iter().for_each(|at| values[at.row as usize] = value(at.step as usize, at.is_positive));
    });
    values
}

#[derive(Clone, Copy)]
pub struct RowAtStep {
    pub row: u32,
    pub step: u32,
    pub is_positive: bool,
}

/// Calls `visit` with blocks of the rows that take part, in the order of their steps.
pub fn in_step_order(sample: &Sample, sweep: &Sweep, visit: &mut dyn FnMut(&[RowAtStep])) {
    /// The rows are sorted in parts of about this many, to save memory.
    const PART: usize = if cfg!(test) { 25_000 } else { 1 << 22 };
    let (sample, rows) = (*sample, sample.scores.len());
    let key = move |score: f64| key_of(score, sample.lower);
    // The row's number and class replace the key's lowest bits, because only nearly equal scores need those bits.
    let last_bits = 2 * rows.next_power_of_two() as u64 - 1;
    let steps_each = sweep.last() / (rows / PART + 1) + 1;
    let row_of = |packed: u64| (packed & last_bits) as usize / 2;
    for (part, scores) in sweep.scores().chunks(steps_each).enumerate() {
        let (first, last) = (key(scores[0]), key(scores[scores.len() - 1]));
        let room = Vec::with_capacity(rows.min(PART));
        let keys = in_blocks(rows, room, |mut keys, block| {
            // Every key is written, and only those of this part are kept, since a branch would be mispredicted.
            let (mut kept, sample) = (keys.len(), sample);
            keys.resize(kept + block.len(), 0);
            for row in block {
                let Some(case) = sample.case(row) else { continue };
                keys[kept] = key(case.score) & !last_bits | (2 * row + usize::from(case.positive)) as u64;
                kept += usize::from(key(case.score).wrapping_sub(first) <= last - first);
            }
            keys.truncate(kept);
            keys
        });
        let mut sorted = order::sorted(&keys);
        drop(keys);
        for near in
            scores.chunk_by(|&a, &b| key(a) | last_bits == key(b) | last_bits).filter(|near| near.len() > 1)
        {
            let [from, to] = [key(near[0]) & !last_bits, key(near[0]) | last_bits];
            let run = sorted.partition_point(|&packed| packed < from)
                ..sorted.partition_point(|&packed| packed <= to);
            sorted[run].sort_unstable_by_key(|&packed| key(sample.scores[row_of(packed)]));
        }
        let mut found = Vec::new();
        in_blocks(sorted.len(), (0, 0), |(mut from, mut to), block| {
            found.clear();
            for &packed in &sorted[block] {
                let is_within =
                    |at: usize| scores.get(at).is_some_and(|&score| key(score) <= packed | last_bits);
                if is_within(to) {
                    from = to;
                    to = (from + 1..).find(|&at| !is_within(at)).unwrap_or(from);
                }
                let row = row_of(packed);
                let later =
                    || scores[from..to].partition_point(|&score| key(score) < key(sample.scores[row]));
                let step = part * steps_each + 1 + from + if to - from > 1 { later() } else { 0 };
                found.push(RowAtStep { row: row as u32, step: step as u32, is_positive: packed % 2 == 1 });
            }
            visit(&found);
            (from, to)
        });
    }
}

impl Ranking {
    pub fn new(steps: impl Iterator<Item = u32>, positive_rows: usize) -> Self {
        let slot = |(row, step): (usize, u32)| 2 * step + u32::from(row < positive_rows);
        let slots: Vec<u32> = steps.enumerate().map(slot).collect();
        Self { steps: slots.iter().max().map_or(0, |slot| slot / 2), slots, ends: None }
    }

    /// Takes the steps of a few of a model's rows, and leaves out the steps between, so that a sweep costs by the row.
    pub fn of_few(steps: &[u32], positive_rows: usize) -> Self {
        let mut in_order =
            Vec::from_iter((0u64..).zip(steps).map(|(row, &step)| u64::from(step) << 32 | row));
        in_order.sort_unstable();
        let (mut ends, mut own) = (vec![0], vec![0; steps.len()]);
        for tied in in_order.chunk_by(|a, b| a >> 32 == b >> 32) {
            tied.iter().for_each(|&row| own[row as u32 as usize] = ends.len() as u32);
            ends.push((tied[0] >> 32) as u32);
        }
        Self { ends: Some(ends), ..Self::new(own.into_iter(), positive_rows) }
    }

    /// Returns a row's step in the model's original sweep.
    #[inline]
    pub fn step(&self, row: usize) -> usize {
        let step = self.slots[row] as usize / 2;
        self.ends.as_ref().map_or(step, |ends| ends[step] as usize)
    }

    pub fn slot_count(&self) -> usize {
        2 * self.steps as usize + 2
    }

    /// Returns the slots renumbered without the empty steps, to match a sweep of only these rows.
    pub fn dense_slots(&self) -> Cow<'_, [u32]> {
        let mut is_held = vec![false; self.steps as usize + 1];
        self.slots.iter().for_each(|&slot| is_held[slot as usize / 2] = true);
        if !is_held[1..].contains(&false) {
            return Cow::Borrowed(&self.slots);
        }
        let mut steps: Vec<u32> = is_held.into_iter().map(u32::from).collect();
        order::to_starts(&mut steps);
        self.slots.iter().map(|&slot| 2 * (steps[slot as usize / 2] + 1) + slot % 2).collect()
    }

    /// Merges adjacent steps of only negatives, and optionally of only positives. No ROC curve changes.
    pub fn merge_runs(&mut self, of_positives: bool) {
        let mut classes = vec![0u8; self.steps as usize + 1];
        self.slots.iter().for_each(|&slot| classes[slot as usize / 2] |= 1 << (slot % 2));
        let (mut merged, mut ends, mut before) = (vec![0; classes.len()], vec![0], 0);
        for (step, &held) in classes.iter().enumerate().filter(|(_, held)| **held > 0) {
            if held == before && (held == 1 || held == 2 && of_positives) {
                ends.pop();
            }
            merged[step] = ends.len() as u32;
            ends.push(step as u32);
            before = held;
        }
        self.slots.iter_mut().for_each(|slot| *slot = 2 * merged[*slot as usize / 2] + *slot % 2);
        (self.steps, self.ends) = (ends.len() as u32 - 1, Some(ends));
    }

    /// Merges the steps on each side of a threshold, which is at this step of the original sweep.
    pub fn merge_at(&mut self, step: usize) {
        self.slots = (0..self.slots.len())
            .map(|row| 2 + 2 * u32::from(self.step(row) > step) + self.slots[row] % 2)
            .collect();
        (self.steps, self.ends) = (2, Some(vec![0, step as u32, u32::MAX]));
    }

    /// Builds a sweep from the weight in each slot. Its scores are step numbers of the original sweep.
    fn sweep(&self, amounts: &[f64]) -> Sweep {
        let (mut sweep, mut tp, mut fp) = (Sweep::with_capacity(true, false, self.steps as usize), 0.0, 0.0);
        for (step, &[negative, positive]) in amounts.as_chunks().0.iter().enumerate() {
            if negative + positive > 0.0 {
                (tp, fp) = (tp + positive, fp + negative);
                sweep.push(self.ends.as_ref().map_or(step as f64, |ends| ends[step].into()), tp, fp);
            }
        }
        sweep
    }
}

impl RankedRows {
    /// Rows that have only a class and a score are known from their sweep.
    pub fn of_sweep(sweep: &Sweep) -> Self {
        let (positives, negatives) = sweep.totals();
        let (positive_rows, rows) = (positives as usize, (positives + negatives) as usize);
        // Each step marks where its rows would start, and a later step overwrites the mark of one without rows.
        let mut classes = [positive_rows, rows - positive_rows].map(|rows| vec![0; rows + 1]);
        in_blocks(sweep.last(), [0; 2], |mut before, steps| {
            for (&after, step) in sweep.whole_counts(steps.clone()).iter().zip(steps.start as u32 + 1..) {
                (classes[0][before[0] as usize], classes[1][before[1] as usize]) = (2 * step + 1, 2 * step);
                before = after;
            }
            before
        });
        let mut slots = Vec::with_capacity(rows);
        for marks in classes {
            in_blocks(marks.len() - 1, 0, |mut slot, block| {
                slots.extend(marks[block].iter().map(|&mark| {
                    slot = mark.max(slot);
                    slot
                }));
                slot
            });
        }
        Self {
            population: Population { rows, positive_rows, ..Population::default() },
            weights: None,
            models: vec![Ranking { slots, ends: None, steps: sweep.last() as u32 }],
            is_sorted: true,
        }
    }

    #[inline]
    pub fn count(&self, row: usize) -> f64 {
        self.population.counts.as_ref().map_or(1.0, |counts| counts[row])
    }

    pub fn weight(&self, row: usize) -> f64 {
        self.count(row) * self.weights.as_ref().map_or(1.0, |weights| weights[row])
    }

    /// Returns the weight in each of a model's slots.
    #[inline(never)]
    pub fn amounts(&self, model: usize, copies: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut amounts = vec![0.0; self.models[model].slot_count()];
        for (row, &slot) in self.models[model].slots.iter().enumerate() {
            amounts[slot as usize] += copies(row) * self.weights.as_ref().map_or(1.0, |weights| weights[row]);
        }
        amounts
    }

    pub fn sweep(&self, model: usize, copies: impl Fn(usize) -> f64) -> Sweep {
        self.models[model].sweep(&self.amounts(model, copies))
    }

    pub fn whole_sweep(&self, model: usize) -> Sweep {
        self.sweep(model, |row| self.count(row))
    }

    /// Turns the rows into a count table if that is much shorter, as it is with rare positives or few steps.
    pub fn condense(&mut self) {
        let Population { rows, positive_rows, ref folds, ref clusters, .. } = self.population;
        let widths = Vec::from_iter(self.models.iter().map(|ranking| ranking.slot_count() / 2));
        let cells = widths.iter().fold(2usize, |cells, &width| cells.saturating_mul(width));
        let is_worth_it = cells.saturating_mul(24) < rows && (widths.len() == 1 || rows > MANY_ROWS);
        if !is_worth_it || self.weights.is_some() || clusters.is_some() {
            return;
        }
        // A cell's number has the class as its first digit, and then each model's step.
        let cell_of = |row: usize| {
            let steps = self.models.iter().map(|ranking| ranking.slots[row] as usize / 2);
            steps
                .zip(&widths)
                .fold(usize::from(row >= positive_rows), |cell, (step, width)| cell * width + step)
        };
        let mut table = BTreeMap::new();
        let mut add = |cell: usize, fold: u32, count: f64| *table.entry((cell, fold)).or_insert(0.0) += count;
        if let Some(folds) = folds {
            (0..rows).for_each(|row| add(cell_of(row), folds[row], self.count(row)));
        } else {
            let mut counts = vec![0.0; cells];
            in_blocks(rows, (), |(), block| block.for_each(|row| counts[cell_of(row)] += self.count(row)));
            let held = counts.into_iter().enumerate().filter(|&(_, count)| count > 0.0);
            held.for_each(|(cell, count)| add(cell, 0, count));
        }
        let is_positive = |cell: usize| cell < cells / 2;
        self.population = Population {
            rows: table.len(),
            positive_rows: table.keys().filter(|key| is_positive(key.0)).count(),
            counts: Some(table.values().copied().collect()),
            clusters: None,
            folds: folds.as_ref().map(|_| table.keys().map(|key| key.1).collect()),
        };
        let mut unit = cells / 2;
        for (ranking, width) in self.models.iter_mut().zip(widths) {
            unit /= width;
            let slot =
                |&(cell, _): &(usize, u32)| 2 * (cell / unit % width) as u32 + u32::from(is_positive(cell));
            ranking.slots = table.keys().map(slot).collect();
        }
        self.is_sorted = false;
    }
}
