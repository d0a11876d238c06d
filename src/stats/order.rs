//! This module sorts scores with a bucket sort. Its few hundred buckets are each sorted within the CPU cache.

use std::ops::Range;

use super::bucket::BucketSorter;
use super::threads;

/// Returns an integer key that sorts the most positive score first. Integers compare faster than floats.
#[inline(always)]
pub fn key_of(score: f64, lower: bool) -> u64 {
    // Adding zero turns -0 into 0, so that both get the same key.
    let bits = (score + 0.0).to_bits();
    let rising = bits ^ ((bits as i64 >> 63) as u64 | 1 << 63);
    rising ^ u64::from(lower).wrapping_sub(1)
}

#[inline(always)]
pub fn score_of(key: u64, lower: bool) -> f64 {
    let rising = if lower { key } else { !key };
    f64::from_bits(rising ^ ((!rising as i64 >> 63) as u64 | 1 << 63))
}

/// Fewer rows than this are sorted before the buckets would be set up.
const FEW_ROWS: usize = if cfg!(test) { 32 } else { 512 };
const SAMPLED: usize = 1 << 13;
const BUCKETS: usize = 254;
/// Each group has so many places for its buckets.
const STRIDE: usize = BUCKETS + 2;
/// An index that is taken modulo this needs no bounds check.
const PLACES: usize = 4 * STRIDE;
/// The places of so many rows stay in the CPU's fastest cache.
const BATCH: usize = 1 << 10;

/// The keys of group 0 come before those of group 1. A row whose group has this bit is left out.
pub const SKIPPED: u8 = 2;

/// The buckets keep the order of the keys. Each power of two gets buckets in proportion to its share of a
/// sample, so scores that cluster near zero still spread evenly.
struct Buckets {
    /// Each sign and exponent has an entry: its first bucket and the number of buckets after that.
    ranges: Box<[[u32; 2]; 1 << 12]>,
}

impl Buckets {
    fn new(sample: &[u64]) -> Self {
        let (mut ranges, mut before) = (Box::new([[0u32; 2]; 1 << 12]), 0);
        sample.iter().for_each(|key| ranges[(key >> 52) as usize][1] += 1);
        let bucket = |keys_before: u32| keys_before * BUCKETS as u32 / sample.len().max(1) as u32;
        for range in ranges.iter_mut() {
            let after = before + range[1];
            (*range, before) = ([bucket(before), bucket(after) - bucket(before)], after);
        }
        Self { ranges }
    }

    /// Finds each row's bucket, and adds the row to that bucket's size.
    #[inline(never)]
    fn count(&self, keyed: impl Iterator<Item = (u64, u8)>, of_rows: &mut [u16], sizes: &mut [u32; PLACES]) {
        let ranges = &*self.ranges;
        for (bucket, (key, group)) in of_rows.iter_mut().zip(keyed) {
            let [first, more] = ranges[(key >> 52) as usize];
            let own = first + ((u64::from((key >> 20) as u32) * u64::from(more)) >> 32) as u32;
            *bucket = (u32::from(group) * STRIDE as u32 + own) as u16;
        }
        of_rows.iter().for_each(|&bucket| sizes[usize::from(bucket) % PLACES] += 1);
    }
}

/// Replaces each size with the sum of the sizes before it.
pub fn to_starts(sizes: &mut [u32]) {
    sizes.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start));
}

#[inline(never)]
pub fn sorted(keys: &[u64]) -> Vec<u64> {
    sorted_in_groups(keys.len(), |rows| keys[rows].iter().map(|&key| (key, 0)), false).0
}

/// `keyed` gives each row of a range its key and its group. Returns the keys, the size of the first group, and
/// if `lists_rows` is set, the rows in the order of their keys.
#[inline(always)]
pub fn sorted_in_groups<Keyed: Iterator<Item = (u64, u8)>>(
    rows: usize,
    keyed: impl Fn(Range<usize>) -> Keyed,
    lists_rows: bool,
) -> (Vec<u64>, usize, Vec<u32>) {
    if rows < FEW_ROWS {
        return few_sorted(keyed(0..rows).collect(), lists_rows);
    }
    let sampled = (0..rows).step_by(rows / SAMPLED + 1).flat_map(|row| keyed(row..row + 1));
    let buckets = Buckets::new(&Vec::from_iter(sampled.filter(|row| row.1 < SKIPPED).map(|row| row.0)));
    let listed = if lists_rows { rows } else { 0 };
    // The list that is freed first is made last, so that it leaves no hole in the heap.
    let (mut keys, mut tags, mut of_rows) = (vec![0; rows], vec![0; listed], vec![0; rows]);
    let (mut next, mut places) = ([0; PLACES], [0; BATCH]);
    // Browsers compile a short loop in a function of its own much better than a long one.
    for (start, of_rows) in (0..).step_by(BATCH).zip(of_rows.chunks_mut(BATCH)) {
        buckets.count(keyed(start..start + of_rows.len()), of_rows, &mut next);
    }
    to_starts(&mut next);
    let [first_group, used] = [1, 2].map(|group| next[group * STRIDE] as usize);
    for (start, of_rows) in (0..).step_by(BATCH).zip(of_rows.chunks(BATCH)) {
        let end = start + of_rows.len();
        find_places(of_rows, &mut next, &mut places);
        scatter(keyed(start..end).map(|(key, _)| key), &places, &mut keys);
        if lists_rows {
            scatter(start as u32..end as u32, &places, &mut tags);
        }
    }
    drop(of_rows);
    keys.truncate(used);
    tags.truncate(used);
    sort_buckets(&mut keys, &mut tags, &next[..2 * STRIDE]);
    (keys, first_group, tags)
}

fn few_sorted(keyed: Vec<(u64, u8)>, lists_rows: bool) -> (Vec<u64>, usize, Vec<u32>) {
    let mut rows = Vec::from_iter(keyed.into_iter().zip(0..).map(|((key, group), row)| (group, key, row)));
    rows.retain(|row| row.0 < SKIPPED);
    rows.sort_unstable();
    let (keys, tags) = (rows.iter().map(|row| row.1), rows.iter().filter(|_| lists_rows).map(|row| row.2));
    (keys.collect(), rows.partition_point(|row| row.0 == 0), tags.collect())
}

#[inline(never)]
fn find_places(of_rows: &[u16], next: &mut [u32; PLACES], places: &mut [u32; BATCH]) {
    threads::checkpoint();
    for (place, &bucket) in places.iter_mut().zip(of_rows) {
        let next = &mut next[usize::from(bucket) % PLACES];
        (*place, *next) = (*next, *next + 1);
    }
}

#[inline(never)]
fn scatter<T>(values: impl Iterator<Item = T>, places: &[u32; BATCH], all: &mut [T]) {
    places.iter().zip(values).for_each(|(&place, value)| all[place as usize] = value);
}

/// Each bucket ends at one of these places. There are either no tags, or one for each key.
#[inline(never)]
fn sort_buckets(mut keys: &mut [u64], mut tags: &mut [u32], ends: &[u32]) {
    let (rows, mut start) = (keys.len(), 0);
    let mut buckets = Vec::from_iter(ends.iter().map(|&end| {
        let size = (end - std::mem::replace(&mut start, end)) as usize;
        (keys.split_off_mut(..size).unwrap_or_default(), tags.split_off_mut(..size))
    }));
    threads::map(rows, buckets.chunks_mut(32).collect(), |buckets| {
        let mut sorter = BucketSorter::default();
        threads::checkpoint();
        for (keys, tags) in buckets {
            match tags {
                Some(tags) => sorter.sort_tagged(keys, tags),
                None => sorter.sort(keys),
            }
        }
    });
}
