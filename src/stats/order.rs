//! This module sorts scores with a bucket sort. Its few hundred buckets are each sorted within the CPU cache.

use super::blocks::in_blocks;
use super::threads;

/// Returns an integer key that sorts the most positive score first. Integers compare faster than floats.
#[inline(always)]
pub fn key_of(score: f64, lower: bool) -> u64 {
    // Adding zero turns -0 into 0, so that both get the same key.
    let bits = (score + 0.0).to_bits();
    let rising = bits ^ ((bits as i64 >> 63) as u64 | 1 << 63);
    if lower { rising } else { !rising }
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
/// The rows without a key are counted after both groups' buckets.
const SKIPPED: usize = 2 * (BUCKETS + 1);
/// An index that is taken modulo this needs no bounds check.
const PLACES: usize = (SKIPPED + 1).next_power_of_two();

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

    #[inline(always)]
    fn of(ranges: &[[u32; 2]; 1 << 12], key: u64) -> usize {
        let [first, more] = ranges[(key >> 52) as usize];
        first as usize + ((u64::from((key >> 20) as u32) * u64::from(more)) >> 32) as usize
    }
}

/// Replaces each size with the sum of the sizes before it, and returns the total.
pub fn to_starts(sizes: &mut [u32]) -> usize {
    sizes.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start)) as usize
}

/// Sorts the keys in two groups, and also returns the size of the first group. `key_of_row` returns a key and
/// whether it is in the second group, or `None` to skip the row.
#[inline(always)]
pub fn sorted(rows: usize, key_of_row: impl Fn(usize) -> Option<(u64, bool)> + Copy) -> (Vec<u64>, usize) {
    let (keys, first_group, _) = sorted_with(rows, key_of_row, None::<fn(usize) -> u32>);
    (keys, first_group)
}

/// Sorts as [`sorted`] does. If the rows have tags, it also returns those in the order of the keys.
#[inline(always)]
pub fn sorted_with(
    rows: usize,
    key_of_row: impl Fn(usize) -> Option<(u64, bool)> + Copy,
    tag_of_row: Option<impl Fn(usize) -> u32 + Copy>,
) -> (Vec<u64>, usize, Vec<u32>) {
    if rows < FEW_ROWS {
        let tagged =
            |row| key_of_row(row).map(|(key, is_second)| (is_second, key, tag_of_row.map(|tag| tag(row))));
        return few_sorted((0..rows).filter_map(tagged).collect());
    }
    let sampled_rows = (0..rows).step_by(rows / SAMPLED + 1);
    let sample: Vec<u64> = sampled_rows.filter_map(|row| Some(key_of_row(row)?.0)).collect();
    let buckets = Buckets::new(&sample);
    // The list that is freed first is made last, so that it leaves no hole in the heap.
    let (mut keys, mut tags) = (Vec::with_capacity(rows), Vec::with_capacity(tag_of_row.map_or(0, |_| rows)));
    let (mut places, mut of_rows) = ([0; PLACES], Vec::with_capacity(rows));
    // A CPU may hold back each load until it knows where the earlier stores go. So the buckets are found first.
    in_blocks(rows, (), |(), rows| {
        let (key_of_row, ranges) = (key_of_row, &*buckets.ranges);
        let bucket = move |(key, is_second): (u64, bool)| {
            usize::from(is_second) * (BUCKETS + 1) + Buckets::of(ranges, key)
        };
        of_rows.extend(rows.clone().map(move |row| key_of_row(row).map_or(SKIPPED, bucket) as u16));
        of_rows[rows].iter().for_each(|&bucket| places[usize::from(bucket) % PLACES] += 1);
    });
    keys.resize(to_starts(&mut places[..SKIPPED]), 0);
    tags.resize(tag_of_row.map_or(0, |_| keys.len()), 0);
    let first_group = places[BUCKETS + 1] as usize;
    in_blocks(rows, (), |(), rows| {
        let (keys, tags, key_of_row, places) =
            (keys.as_mut_slice(), tags.as_mut_slice(), key_of_row, &mut places);
        for (&bucket, row) in of_rows[rows.clone()].iter().zip(rows) {
            let Some((key, _)) = key_of_row(row) else { continue };
            let place = &mut places[usize::from(bucket) % PLACES];
            keys[*place as usize] = key;
            if let Some(tag_of_row) = tag_of_row {
                tags[*place as usize] = tag_of_row(row);
            }
            *place += 1;
        }
    });
    drop(of_rows);
    sort_buckets(&mut keys, &mut tags, &places[..SKIPPED]);
    (keys, first_group, tags)
}

fn few_sorted(mut rows: Vec<(bool, u64, Option<u32>)>) -> (Vec<u64>, usize, Vec<u32>) {
    rows.sort_by_key(|&(is_second, key, _)| (is_second, key));
    let (keys, tags) = (rows.iter().map(|row| row.1), rows.iter().filter_map(|row| row.2));
    (keys.collect(), rows.partition_point(|row| !row.0), tags.collect())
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
        let mut scratch = Scratch::default();
        threads::checkpoint();
        for (keys, tags) in buckets {
            match tags {
                Some(tags) => scratch.sort_tagged(keys, tags),
                None => scratch.sort(keys),
            }
        }
    });
}

#[derive(Default)]
struct Scratch {
    places: Vec<u32>,
    keys: Vec<u64>,
    unsorted: Vec<(u64, u32)>,
}

impl Scratch {
    const FEW: usize = 4;

    #[inline(never)]
    fn sort_tagged(&mut self, keys: &mut [u64], tags: &mut [u32]) {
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

    /// Sorts one bucket by splitting its range into about as many smaller buckets as it has keys.
    #[inline(never)]
    fn sort(&mut self, keys: &mut [u64]) {
        if !(64..1 << 20).contains(&keys.len()) {
            return keys.sort_unstable();
        }
        // The keys' upper halves give the range nearly as well, and wasm has vector instructions for them.
        let halves = keys.iter().map(|key| (key >> 32) as u32);
        let (low, high) = halves.fold((u32::MAX, 0), |(low, high), half| (low.min(half), high.max(half)));
        let (low, high) = (u64::from(low) << 32, u64::from(high) << 32 | u64::from(u32::MAX));
        let shift = ((high - low) / (2 * keys.len() as u64)).checked_ilog2().map_or(0, |bits| bits + 1);
        let bucket = |key: u64| ((key - low) >> shift) as usize;
        self.places.clear();
        self.places.resize(bucket(high) + 1, 0);
        self.keys.resize(keys.len(), 0);
        let (places, bucketed) = (self.places.as_mut_slice(), self.keys.as_mut_slice());
        keys.iter().for_each(|&key| places[bucket(key)] += 1);
        to_starts(places);
        for &key in &*keys {
            let place = &mut places[bucket(key)];
            bucketed[*place as usize] = key;
            *place += 1;
        }
        let mut start = 0;
        for &end in &*places {
            if end as usize - start > Self::FEW + 1 {
                bucketed[start..end as usize].sort_unstable();
            }
            start = end as usize;
        }
        // Each key is now at most a few positions late, so a small sorted window finishes the sort. The
        // window has no branches, because mispredicted branches are the main cost of sorting.
        let mut window = [0; Self::FEW];
        let mut pass = |mut key: u64| {
            window.iter_mut().rev().for_each(|held| (*held, key) = (key.max(*held), key.min(*held)));
            key
        };
        bucketed[..Self::FEW].iter().for_each(|&key| _ = pass(key));
        keys.iter_mut().zip(&bucketed[Self::FEW..]).for_each(|(place, &key)| *place = pass(key));
        keys[bucketed.len() - Self::FEW..].copy_from_slice(&window);
    }
}
