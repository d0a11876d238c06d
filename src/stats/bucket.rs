//! This module sorts one bucket of `order`, within the CPU cache.
//!
//! Browsers compile a short loop in a function of its own much better than a long one, so each pass has one.

use std::ops::Range;

use bytemuck::cast;
use wide::i32x8;

const WINDOW: usize = 3;

#[derive(Default)]
pub struct BucketSorter {
    places: Vec<u32>,
    keys: Vec<u64>,
    unsorted: Vec<(u64, u32)>,
    crowded: Vec<Range<usize>>,
}

impl BucketSorter {
    #[inline(never)]
    pub fn sort_tagged(&mut self, keys: &mut [u64], tags: &mut [u32]) {
        self.unsorted.clear();
        self.unsorted.extend(keys.iter().copied().zip(tags.iter().copied()));
        // A key's place replaces its lowest bits, because only nearly equal keys need those bits.
        let last_bits = keys.len().next_power_of_two() as u64 - 1;
        keys.iter_mut().zip(0..).for_each(|(key, place)| *key = *key & !last_bits | place);
        self.sort(keys);
        let row = |key: &u64| self.unsorted[(key & last_bits) as usize];
        let near = keys.chunk_by_mut(|a, b| a | last_bits == b | last_bits).filter(|near| near.len() > 1);
        near.for_each(|near| near.sort_by_key(|key| row(key).0));
        keys.iter_mut().zip(tags).for_each(|(key, tag)| (*key, *tag) = row(key));
    }

    /// Sorts one bucket by splitting its range into up to three smaller buckets for each key.
    #[inline(never)]
    pub fn sort(&mut self, keys: &mut [u64]) {
        if !(64..1 << 20).contains(&keys.len()) {
            return keys.sort_unstable();
        }
        // The keys' upper halves give the range nearly as well, and wasm has vector instructions for them.
        let halves = keys.iter().map(|key| (key >> 32) as u32);
        let (low, high) = halves.fold((u32::MAX, 0), |(low, high), half| (low.min(half), high.max(half)));
        let (low, high) = (u64::from(low) << 32, u64::from(high) << 32 | u64::from(u32::MAX));
        let shift = ((high - low) / (3 * keys.len() as u64)).checked_ilog2().map_or(0, |bits| bits + 1);
        let bucket = move |key: u64| ((key - low) >> shift) as usize;
        self.places.clear();
        self.places.resize((bucket(high) + 1).next_multiple_of(8), 0);
        self.keys.resize(keys.len(), 0);
        count(keys, bucket, &mut self.places);
        find_starts(&mut self.places, &mut self.crowded);
        spread(keys, bucket, &mut self.places, &mut self.keys);
        self.crowded.drain(..).for_each(|crowded| self.keys[crowded].sort_unstable());
        finish(&self.keys, keys);
    }
}

#[inline(never)]
fn count(keys: &[u64], bucket: impl Fn(u64) -> usize, sizes: &mut [u32]) {
    keys.iter().for_each(|&key| sizes[bucket(key)] += 1);
}

/// Replaces each size with its bucket's start, and lists the buckets that are too large for the window.
#[inline(never)]
fn find_starts(sizes: &mut [u32], crowded: &mut Vec<Range<usize>>) {
    #[cold]
    fn list(starts: &[u32], sizes: [u32; 8], crowded: &mut Vec<Range<usize>>) {
        let ranges = starts.iter().zip(sizes).map(|(&start, size)| start as usize..(start + size) as usize);
        crowded.extend(ranges.filter(|range| range.len() > WINDOW + 1));
    }
    let mut start = 0;
    for eight in sizes.as_chunks_mut::<8>().0 {
        let own = *eight;
        eight.iter_mut().for_each(|size| start += std::mem::replace(size, start));
        if cast::<_, i32x8>(own).simd_gt(i32x8::splat(WINDOW as i32 + 1)).any() {
            list(eight, own, crowded);
        }
    }
}

#[inline(never)]
fn spread(keys: &[u64], bucket: impl Fn(u64) -> usize, next: &mut [u32], bucketed: &mut [u64]) {
    for &key in keys {
        let place = &mut next[bucket(key)];
        bucketed[*place as usize] = key;
        *place += 1;
    }
}

/// Each key is at most a few positions late, so a small sorted window finishes the sort. The window has no
/// branches, because mispredicted branches are the main cost of sorting.
#[inline(never)]
fn finish(bucketed: &[u64], keys: &mut [u64]) {
    let mut window = [0; WINDOW];
    let mut pass = |mut key: u64| {
        window.iter_mut().rev().for_each(|held| (*held, key) = (key.max(*held), key.min(*held)));
        key
    };
    bucketed[..WINDOW].iter().for_each(|&key| _ = pass(key));
    keys.iter_mut().zip(&bucketed[WINDOW..]).for_each(|(place, &key)| *place = pass(key));
    keys[bucketed.len() - WINDOW..].copy_from_slice(&window);
}
