//! This module draws seeded samples. A *pool* counts each item's copies. More copies do not slow a draw.

use rand::{Rng, RngExt, SeedableRng};
use rand_distr::{Binomial, StandardNormal};

use super::blocks::in_blocks;

/// This generator gives the same numbers on every platform.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// Returns one of a seed's independent streams, so that work can be divided without changing the result.
pub fn stream(seed: u32, index: u32) -> Random {
    super::threads::checkpoint();
    Random::seed_from_u64(u64::from(seed) << 32 | u64::from(index))
}

/// Draws `length` indices from `0..length`, with replacement.
#[inline]
pub fn each_of(random: &mut Random, length: usize, mut take: impl FnMut(usize)) {
    const BITS: usize = 12;
    const BLOCK: usize = 1 << BITS;
    // A local copy of the generator can stay in CPU registers.
    let (mut own, mut start, mut left) = (random.clone(), 0, length);
    // Drawing block by block keeps the work in the CPU cache, and one random word gives five draws.
    while length - start > BLOCK {
        let share = binomial(random, left as f64, BLOCK as f64 / (length - start) as f64) as usize;
        own.clone_from(random);
        for _ in 0..share / 5 {
            let word = own.next_u64();
            (0..5).for_each(|at| take(start + (word >> (BITS * at)) as usize % BLOCK));
        }
        (0..share % 5).for_each(|_| take(start + own.next_u64() as usize % BLOCK));
        (*random, start, left) = (own.clone(), start + BLOCK, left - share);
    }
    let range = (length - start) as u32;
    // Lemire's rejection method makes all indices equally likely.
    let least = range.wrapping_neg().checked_rem(range).unwrap_or(0);
    while left > 0 {
        let word = own.next_u64();
        for half in [word >> 32, word & 0xffff_ffff] {
            let wide = half * u64::from(range);
            if wide as u32 >= least && left > 0 {
                take(start + (wide >> 32) as usize);
                left -= 1;
            }
        }
    }
    *random = own;
}

fn binomial(random: &mut Random, trials: f64, chance: f64) -> f64 {
    if trials == 0.0 || chance >= 1.0 {
        return trials;
    }
    random.sample(Binomial::new(trials as u64, chance).expect("a chance lies from 0 to 1")) as f64
}

/// Draws `wanted` items from `own + others` without replacement, and returns how many come from `own`.
#[inline(never)]
fn hypergeometric(random: &mut Random, mut own: f64, mut others: f64, mut wanted: f64) -> f64 {
    // Binomial draws pick a set of about the wanted size, and the excess or shortfall is drawn in the same
    // way. This method is exact and takes only a few rounds at any size.
    let mut taken = 0.0;
    while wanted > 0.0 && own > 0.0 {
        let chance = wanted / (own + others);
        let (of_own, of_others) = (binomial(random, own, chance), binomial(random, others, chance));
        if of_own + of_others > wanted {
            (own, others) = (of_own, of_others);
        } else {
            (own, others) = (own - of_own, others - of_others);
            (wanted, taken) = (wanted - of_own - of_others, taken + of_own);
        }
    }
    taken
}

/// Replaces the pool with a sample of `wanted` copies from it. [`with_replacement`] does the same.
pub fn without_replacement(random: &mut Random, pool: &mut [f64], wanted: f64) {
    draw(pool, wanted, |own, others, wanted| match own {
        1.0 => f64::from(random.random::<f64>() * (own + others) < wanted),
        _ => hypergeometric(random, own, others, wanted),
    });
}

pub fn with_replacement(random: &mut Random, pool: &mut [f64], wanted: f64) {
    if wanted == pool.len() as f64 && pool.iter().all(|&copies| copies == 1.0) {
        pool.fill(0.0);
        return each_of(random, pool.len(), |at| pool[at] += 1.0);
    }
    draw(pool, wanted, |own, others, wanted| binomial(random, wanted, own / (own + others)));
}

fn draw(pool: &mut [f64], wanted: f64, mut take: impl FnMut(f64, f64, f64) -> f64) {
    let all =
        in_blocks(pool.len(), 0.0, |sum, block| pool[block].iter().fold(sum, |sum, copies| sum + copies));
    in_blocks(pool.len(), (all, wanted), |(mut others, mut wanted), block| {
        for copies in pool[block].iter_mut().filter(|copies| **copies > 0.0) {
            // `max` would be a call in wasm.
            others = if others > *copies { others - *copies } else { 0.0 };
            *copies = take(*copies, others, wanted);
            wanted -= *copies;
        }
        (others, wanted)
    });
}

/// Simulates how many of the copies are out of bag (never drawn) after `draws` draws with replacement.
#[inline(always)]
pub fn never_drawn(random: &mut Random, copies: f64, draws: f64) -> f64 {
    // A single row needs no draw, and a branch on its draws would be mispredicted.
    if copies == 1.0 {
        return f64::from(draws == 0.0);
    }
    if draws <= 200.0 {
        return (0..draws as usize)
            .fold(copies, |left, _| left - f64::from(random.random::<f64>() * copies < left));
    }
    // With this many draws, the normal approximation is accurate enough.
    let p_missed = (draws * (-1.0 / copies).ln_1p()).exp();
    let variance = (copies * p_missed * (1.0 - (1.0 + draws / copies) * p_missed)).max(0.0);
    let missed = copies * p_missed + variance.sqrt() * random.sample::<f64, _>(StandardNormal);
    missed.round().clamp(0.0, copies - 1.0)
}
