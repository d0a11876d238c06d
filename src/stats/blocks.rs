//! Browsers and Node optimise a function only between its calls, so one long loop would stay slow to its end.

use std::ops::Range;

const BLOCK: usize = 1 << 13;

/// Does the work on `0..length` in blocks, each in a call of its own. The state passes from block to block.
#[inline(always)]
pub fn in_blocks<S>(length: usize, start: S, mut work: impl FnMut(S, Range<usize>) -> S) -> S {
    #[inline(never)]
    fn call<S>(work: &mut impl FnMut(S, Range<usize>) -> S, state: S, block: Range<usize>) -> S {
        super::threads::checkpoint();
        work(state, block)
    }
    (0..length)
        .step_by(BLOCK)
        .fold(start, |state, from| call(&mut work, state, from..length.min(from + BLOCK)))
}

/// Returns a value for each index.
#[inline(always)]
pub fn collected<T>(length: usize, mut value: impl FnMut(usize) -> T) -> Vec<T> {
    in_blocks(length, Vec::with_capacity(length), |mut all, block| {
        all.extend(block.map(&mut value));
        all
    })
}

/// Returns whether any value passes a test. It has no early exit, so it compiles to vector instructions.
#[inline(never)]
pub fn has_any<T>(values: &[T], test: impl Fn(&T) -> bool) -> bool {
    values.iter().fold(false, |any, value| any | test(value))
}

/// Returns the places of the values that pass a test. It is quick if most blocks have none.
pub fn places_of<T>(values: &[T], test: impl Fn(&T) -> bool + Copy) -> impl Iterator<Item = usize> {
    let blocks = (0..values.len()).step_by(BLOCK).map(|from| from..values.len().min(from + BLOCK));
    blocks
        .filter(move |block| has_any(&values[block.clone()], test))
        .flatten()
        .filter(move |&at| test(&values[at]))
}

/// Reads some scattered values, so that a longer loop then finds them in the cache. The CPU overlaps the reads of a
/// short loop only, and wasm has no instruction for this.
#[inline(always)]
pub fn prefetch(values: impl Iterator<Item = u32>) {
    std::hint::black_box(values.fold(0, |all, value| all ^ value));
}
