//! This module parses numbers. It has a fast path for columns of plain decimals, and leaves the rest to fast-float2.

use bytemuck::{cast, pod_read_unaligned};
use wide::{i16x8, u8x16, u16x8};

const MOST_PLACES: usize = 22;

/// Entry k holds 10^k, which is exact as an f64, and 5^k.
pub const POWERS: [(f64, u64); MOST_PLACES + 1] = {
    let (mut powers, mut k) = ([(1.0, 1); MOST_PLACES + 1], 1);
    while k <= MOST_PLACES {
        powers[k] = (powers[k - 1].0 * 10.0, powers[k - 1].1 * 5);
        k += 1;
    }
    powers
};

/// Parses the whole text as a number, and never returns NaN. `str::parse` would add a second table of powers to
/// the download.
#[inline(never)]
pub fn parse(text: impl AsRef<[u8]>) -> Option<f64> {
    fast_float2::parse(text).ok().filter(|value: &f64| !value.is_nan())
}

/// A cell is given by its start and its end in a text.
pub type Span = [u32; 2];

/// Parses many cells in two short loops, because a CPU overlaps the turns of a short loop only.
#[derive(Default)]
pub struct Decimals {
    digits: Vec<Digits>,
    values: Vec<f64>,
}

impl Decimals {
    /// Returns what [`parse`] gives for each cell, with NaN for a cell that is not a number.
    pub fn parse(&mut self, text: &[u8], cells: &[Span]) -> &[f64] {
        self.digits.resize(cells.len(), Digits::NONE);
        self.values.resize(cells.len(), 0.0);
        find_digits(text, cells, &mut self.digits);
        if !divide(&self.digits, &mut self.values) {
            for (value, &[from, to]) in self.values.iter_mut().zip(cells).filter(|(value, _)| value.is_nan())
            {
                *value = parse(&text[from as usize..to as usize]).unwrap_or(f64::NAN);
            }
        }
        &self.values
    }
}

#[inline(never)]
fn find_digits(text: &[u8], cells: &[Span], digits: &mut [Digits]) {
    // Chromium would build each constant anew in every turn.
    let constants = std::hint::black_box(CONSTANTS);
    for (digits, &[from, to]) in digits.iter_mut().zip(cells) {
        let bytes = text[..to as usize].last_chunk();
        *digits = bytes
            .and_then(|bytes| Digits::of(bytes, (to - from) as usize, &constants))
            .unwrap_or(Digits::NONE);
    }
}

/// Returns false if it leaves a value as NaN.
#[inline(never)]
fn divide(digits: &[Digits], values: &mut [f64]) -> bool {
    let mut has_all = true;
    for (value, digits) in values.iter_mut().zip(digits) {
        *value = digits.value().unwrap_or_else(|| {
            has_all = false;
            f64::NAN
        });
    }
    has_all
}

/// This is a number as it is written: its digits without the point, and how many of them follow the point.
#[derive(Clone, Copy)]
struct Digits {
    whole: u64,
    places: u8,
    is_negative: bool,
}

/// The three last vectors combine adjacent lanes into numbers of two, four and eight digits.
type Constants = ([u8x16; 3], u16x8, [i16x8; 2]);

const CONSTANTS: Constants = (
    [u8x16::splat(b'.'), u8x16::splat(b'0'), u8x16::splat(9)],
    u16x8::splat(10 << 8 | 1),
    [i16x8::new([100, 1, 100, 1, 100, 1, 100, 1]), i16x8::new([10_000, 1, 10_000, 1, 10_000, 1, 10_000, 1])],
);

/// Returns a mask of the last so many of 32 bytes.
#[inline(always)]
fn last_bytes(count: usize) -> [u8x16; 2] {
    static MASKS: [[u8; 32]; 2] = [[0; 32], [u8::MAX; 32]];
    pod_read_unaligned(&MASKS.as_flattened()[count % 32..][..32])
}

impl Digits {
    /// No power of ten has so many places, so this has no value.
    const NONE: Self = Self { whole: 0, places: u8::MAX, is_negative: false };

    /// Reads the cell that fills the last `length` of these bytes, if it has only digits, a point and a minus sign.
    #[inline(always)]
    fn of(
        bytes: &[u8; 33],
        length: usize,
        &([point, zero, nine], to_twos, [to_fours, to_eights]): &Constants,
    ) -> Option<Self> {
        if !(1..=24).contains(&length) {
            return None;
        }
        let is_negative = bytes[33 - length] == b'-';
        let length = length - usize::from(is_negative);
        let [earlier, own]: [[u8x16; 2]; 2] = [&bytes[..32], &bytes[1..]].map(pod_read_unaligned);
        let points = own[0].simd_eq(point).to_bitmask() | own[1].simd_eq(point).to_bitmask() << 16;
        let after_point = length.min(points.leading_zeros() as usize);
        let has_point = after_point < length;
        let count = length - usize::from(has_point);
        // The digits before the point move up by one byte, which closes its gap.
        let (stay, used) = (last_bytes(after_point), last_bytes(count));
        let ones = [0, 1].map(|half| (stay[half].bitselect(own[half], earlier[half]) - zero) & used[half]);
        if count == 0 || ones[0].max(ones[1]).max(nine) != nine {
            return None;
        }
        let fours =
            ones.map(|ones| cast::<u16x8, i16x8>((cast::<_, u16x8>(ones) * to_twos) >> 8).dot(to_fours));
        let [_, high, middle, low]: [u32; 4] = cast(i16x8::from_i32x8_saturate(cast(fours)).dot(to_eights));
        (high < 900).then(|| Self {
            whole: (u64::from(high) * 100_000_000 + u64::from(middle)) * 100_000_000 + u64::from(low),
            places: if has_point { after_point as u8 } else { 0 },
            is_negative,
        })
    }

    #[inline(always)]
    fn value(self) -> Option<f64> {
        let size = quotient(self.whole, self.places.into())?;
        Some(f64::from_bits(size.to_bits() | u64::from(self.is_negative) << 63))
    }
}

/// Returns the f64 nearest to digits / 10^places.
#[inline(always)]
fn quotient(digits: u64, places: usize) -> Option<f64> {
    let &(ten, five) = POWERS.get(places)?;
    let near = digits as i64 as f64 / ten;
    // A limit of 2^53 would be exact too, but scores fall on both sides of it, which makes the branch slow.
    if digits < 1 << 40 {
        return Some(near);
    }
    // After two roundings, the error is below 1.5 units in the last place. The remainder gives its direction,
    // and is small enough to be exact in 64 bits. A tie cannot occur, because 5^k is odd.
    let (bits, one) = (near.to_bits(), 1 << 52);
    let (mantissa, shift) = (bits % one + one, 1075 - (bits / one) as i64 - places as i64);
    if !(0..64).contains(&shift) || mantissa < one + 2 || mantissa > 2 * one - 3 {
        return None;
    }
    let twice = 2 * (digits << shift).wrapping_sub(mantissa.wrapping_mul(five)) as i64;
    Some(f64::from_bits(bits + u64::from(twice > five as i64) - u64::from(twice < -(five as i64))))
}
