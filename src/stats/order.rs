//! Puts scores in order: into a few hundred buckets, and then each bucket within the processor's cache.

/// An integer that sorts in flagging order, which is faster than comparing floats.
#[inline(always)]
pub fn key_of(score: f64, lower: bool) -> u64 {
    // Adding zero turns -0 into 0.
    let bits = (score + 0.0).to_bits();
    let rising = bits ^ ((bits as i64 >> 63) as u64 | 1 << 63);
    if lower { rising } else { !rising }
}

#[inline(always)]
pub fn score_of(key: u64, lower: bool) -> f64 {
    let rising = if lower { key } else { !key };
    f64::from_bits(rising ^ ((!rising as i64 >> 63) as u64 | 1 << 63))
}

const SAMPLED: usize = 1 << 13;
const BUCKETS: usize = 200;

/// Numbers keys without changing their order. Each power of two gets buckets by its share of a sample, so
/// scores that crowd near zero spread as well as any.
struct Buckets {
    /// By sign and exponent: the first bucket, and how many there are after it.
    ranges: Vec<[u32; 2]>,
}

impl Buckets {
    fn new(sample: &[u64]) -> Self {
        let (mut ranges, mut before) = (vec![[0u32; 2]; 1 << 12], 0);
        sample.iter().for_each(|key| ranges[(key >> 52) as usize][1] += 1);
        let bucket = |keys_before: u32| keys_before * BUCKETS as u32 / sample.len().max(1) as u32;
        for range in &mut ranges {
            let after = before + range[1];
            (*range, before) = ([bucket(before), bucket(after) - bucket(before)], after);
        }
        Self { ranges }
    }

    #[inline(always)]
    fn of(&self, key: u64) -> usize {
        let [first, more] = self.ranges[(key >> 52) as usize];
        first as usize + ((u64::from((key >> 20) as u32) * u64::from(more)) >> 32) as usize
    }
}

/// Turns each size into the sum of those before it, and gives the sum of all.
pub fn to_starts(sizes: &mut [u32]) -> usize {
    sizes.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start)) as usize
}

/// Each row gives a key and whether it is of the second group, or nothing. The first group comes first, and its
/// size is given too.
#[inline(always)]
pub fn sorted(rows: usize, key_of_row: impl Fn(usize) -> Option<(u64, bool)>) -> (Vec<u64>, usize) {
    let sample: Vec<u64> =
        (0..rows).step_by(rows / SAMPLED + 1).filter_map(|row| Some(key_of_row(row)?.0)).collect();
    let buckets = Buckets::new(&sample);
    let bucket = |(key, is_second): (u64, bool)| usize::from(is_second) * (BUCKETS + 1) + buckets.of(key);
    let mut places = vec![0; 2 * (BUCKETS + 1)];
    (0..rows).filter_map(&key_of_row).for_each(|row| places[bucket(row)] += 1);
    let mut keys = vec![0; to_starts(&mut places)];
    let first_group = places[BUCKETS + 1] as usize;
    (0..rows).filter_map(&key_of_row).for_each(|row| {
        let place = &mut places[bucket(row)];
        keys[*place as usize] = row.0;
        *place += 1;
    });
    let (mut start, mut scratch) = (0, Scratch::default());
    for end in places {
        scratch.sort(&mut keys[start..end as usize]);
        start = end as usize;
    }
    (keys, first_group)
}

#[derive(Default)]
struct Scratch {
    places: Vec<u32>,
    keys: Vec<u64>,
}

impl Scratch {
    const FEW: usize = 4;

    /// Deals the keys into about as many buckets, between the lowest and the highest.
    #[inline(never)]
    fn sort(&mut self, keys: &mut [u64]) {
        if !(64..1 << 20).contains(&keys.len()) {
            return keys.sort_unstable();
        }
        let (low, high) = keys.iter().fold((u64::MAX, 0), |(low, high), &key| (low.min(key), high.max(key)));
        let shift = ((high - low) / (2 * keys.len() as u64)).checked_ilog2().map_or(0, |bits| bits + 1);
        let bucket = |key: u64| ((key - low) >> shift) as usize;
        self.places.clear();
        self.places.resize(bucket(high) + 1, 0);
        self.keys.resize(keys.len(), 0);
        let (places, dealt) = (self.places.as_mut_slice(), self.keys.as_mut_slice());
        keys.iter().for_each(|&key| places[bucket(key)] += 1);
        to_starts(places);
        for &key in &*keys {
            let place = &mut places[bucket(key)];
            dealt[*place as usize] = key;
            *place += 1;
        }
        let mut start = 0;
        for &end in &*places {
            if end as usize - start > Self::FEW + 1 {
                dealt[start..end as usize].sort_unstable();
            }
            start = end as usize;
        }
        // No key is now more than a few places late. They all pass through a small sorted window, which takes
        // no branch: wrongly guessed branches are most of what a sort costs.
        let mut window = [0; Self::FEW];
        let mut pass = |mut key: u64| {
            window.iter_mut().rev().for_each(|held| (*held, key) = (key.max(*held), key.min(*held)));
            key
        };
        dealt[..Self::FEW].iter().for_each(|&key| _ = pass(key));
        keys.iter_mut().zip(&dealt[Self::FEW..]).for_each(|(place, &key)| *place = pass(key));
        keys[dealt.len() - Self::FEW..].copy_from_slice(&window);
    }
}
