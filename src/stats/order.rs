//! Puts scores in order. They are dealt into many small buckets first.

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

/// Numbers keys without changing their order. Each power of two gets buckets by its share of a sample, so
/// scores that crowd near zero spread as well as any.
pub struct Buckets {
    /// By sign and exponent: the first bucket, and how many there are after it.
    ranges: Vec<[u32; 2]>,
    pub count: usize,
}

impl Buckets {
    pub fn new(scores: &[f64], lower: bool, wanted: usize) -> Self {
        let (mut ranges, stride) = (vec![[0u32; 2]; 1 << 12], scores.len() / SAMPLED + 1);
        scores.iter().step_by(stride).for_each(|&score| ranges[(key_of(score, lower) >> 52) as usize][1] += 1);
        let (mut count, each) = (0, wanted as f64 / scores.len().div_ceil(stride).max(1) as f64);
        for range in &mut ranges {
            *range = [count, (f64::from(range[1]) * each) as u32];
            count += range[1];
        }
        Self { ranges, count: count as usize + 1 }
    }

    #[inline(always)]
    pub fn of(&self, key: u64) -> usize {
        let [first, more] = self.ranges[(key >> 52) as usize];
        first as usize + ((u64::from((key >> 20) as u32) * u64::from(more)) >> 32) as usize
    }
}

/// Turns each bucket's size into its start.
pub fn to_starts(sizes: &mut [u32]) -> usize {
    sizes.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start)) as usize
}

/// Sorts keys that are already in their buckets, given where each of those ends.
pub fn sort_buckets(keys: &mut [u64], ends: &[u32]) {
    const FEW: usize = 6;
    let mut start = 0;
    for &end in ends {
        if end as usize - start > FEW + 1 {
            keys[start..end as usize].sort_unstable();
        }
        start = end as usize;
    }
    // No key is now more than a few places late. They all pass through a small sorted window, which takes no
    // branch: wrongly guessed branches are most of what a sort costs.
    let mut window = [0; FEW];
    for at in 0..keys.len() + FEW {
        let mut key = keys.get(at).copied().unwrap_or(u64::MAX);
        for held in window.iter_mut().rev() {
            (*held, key) = (key.max(*held), key.min(*held));
        }
        if let Some(place) = keys.get_mut(at.wrapping_sub(FEW)) {
            *place = key;
        }
    }
}
