//! This module is the fast path that writes a number as [`plain`](super::numbers::plain) does, for long tables.

use super::decimal::POWERS;

/// A number may write to this many bytes, also past the end of its text.
pub const ROOM: usize = 32;

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// A decimal is found in one loop and written in another, because the CPU overlaps the turns of short loops.
#[derive(Clone, Copy, Default)]
pub struct Decimal {
    is_negative: bool,
    whole: u32,
    /// These are the last 17 digits after the point, and the number of all those. It is 0, or at least 16.
    fraction: u64,
    places: usize,
}

impl Decimal {
    /// Finds the shortest decimal that reads back as the value. It takes only usual values.
    #[inline(always)]
    pub fn of(value: f64) -> Option<Self> {
        let (is_negative, value) = (value < 0.0, value.abs());
        if (1e-5..1.0).contains(&value) {
            return shortest(value).map(|(fraction, places)| Self {
                is_negative,
                whole: 0,
                fraction,
                places,
            });
        }
        let whole = (1.0..1e8).contains(&value).then_some(value as i32)? as u32;
        if f64::from(whole) == value {
            return Some(Self { is_negative, whole, fraction: 0, places: 0 });
        }
        let ((scaled, places), power) = (shortest(value)?, |exponent: usize| POWERS[exponent].1 << exponent);
        let fraction = (scaled - u64::from(whole) * power(places)) * power(16 - places);
        Some(Self { is_negative, whole, fraction, places: 16 })
    }

    /// Returns the length of the text.
    #[inline(always)]
    pub fn write(self, text: &mut [u8; ROOM]) -> usize {
        let Self { is_negative, whole, fraction, places } = self;
        let mut point = usize::from(is_negative);
        text[0] = b'-';
        if whole < 10 {
            (text[point], point) = (b'0' + whole as u8, point + 1);
        } else {
            let digits = eight_digits(whole);
            let zeros = digits.trailing_zeros() as usize / 8;
            text[point..point + 8].copy_from_slice(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
            point += 8 - zeros;
        }
        if places == 0 {
            return point;
        }
        let (high, start) = ((fraction / 100_000_000) as u32, point + places - 15);
        let (digits, used) = sixteen_digits([high % 100_000_000, (fraction % 100_000_000) as u32]);
        text[point..point + 8].copy_from_slice(&ZEROS.to_le_bytes());
        text[start - 1] = b'0' + (high / 100_000_000) as u8;
        text[point] = b'.';
        text[start..start + 16].copy_from_slice(&digits);
        start + used
    }
}

/// Returns the text of two numbers of eight digits, and its length without the zeros at its end.
#[cfg(not(target_feature = "simd128"))]
fn sixteen_digits(halves: [u32; 2]) -> ([u8; 16], usize) {
    let digits = u128::from(eight_digits(halves[0])) | u128::from(eight_digits(halves[1])) << 64;
    (digits.to_le_bytes().map(|digit| b'0' + digit), 16 - digits.leading_zeros() as usize / 8)
}

#[cfg(target_feature = "simd128")]
#[inline(always)]
fn sixteen_digits([high, low]: [u32; 2]) -> ([u8; 16], usize) {
    use std::arch::wasm32::*;
    let spread = |half: u32| u64::from(half / 10_000) | u64::from(half % 10_000) << 32;
    let fours = u64x2(spread(high), spread(low));
    let hundreds = u32x4_shr(i32x4_dot_i16x8(fours, u32x4_splat(10_486)), 20);
    let twos = v128_or(hundreds, u32x4_shl(u16x8_sub(fours, u16x8_mul(hundreds, u16x8_splat(100))), 16));
    let tens = u16x8_shr(u16x8_mul(twos, u16x8_splat(103)), 10);
    let digits = v128_or(tens, u16x8_shl(u16x8_sub(twos, u16x8_mul(tens, u16x8_splat(10))), 8));
    let unused = u8x16_bitmask(i8x16_gt(digits, u8x16_splat(0))).leading_zeros();
    (bytemuck::cast(v128_or(digits, u8x16_splat(b'0'))), 16 - unused as usize)
}

/// Returns the decimal as a whole number, and the places to move its point by.
///
/// With that many places, the decimals that read back as the value span from one to ten units. So at most one of
/// them ends in a zero. It is the shortest if it exists, and otherwise the nearest one is right.
#[inline(always)]
fn shortest(value: f64) -> Option<(u64, usize)> {
    let (bits, one) = (value.to_bits(), 1 << 52);
    let (mantissa, halvings) = (bits % one + one, 1075 - (bits / one) as usize);
    let places = ((halvings * 78_913) >> 18) + 1;
    let (&(ten, five), shift) = (POWERS.get(places)?, halvings - places);
    // The product is nearly right, so its error is small enough to be exact in 64 bits.
    let near = (value * ten) as i64;
    let error = mantissa.wrapping_mul(five).wrapping_sub((near as u64) << shift) as i64;
    let (floor, rest) = ((near + (error >> shift)) as u64, error as u64 & ((1 << shift) - 1));
    // A power of two has a nearer neighbour below than above. Writers differ in how they round a tie.
    if mantissa == one || 2 * rest == 1 << shift {
        return None;
    }
    let past_ten = 2 * (((floor % 10) << shift) + rest);
    let (down, up) = (past_ten < five, (20 << shift) - past_ten < five);
    let (nearest, shorter) = (floor + (rest >> (shift - 1)), floor - floor % 10 + 10 * u64::from(up));
    Some((std::hint::select_unpredictable(down | up, shorter, nearest), places))
}

/// Gives each digit a byte, with the first digit lowest. Each round halves all the groups of digits at once.
#[inline(always)]
fn eight_digits(number: u32) -> u64 {
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (twos - 10 * tens) << 8
}
