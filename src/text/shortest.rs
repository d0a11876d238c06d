//! This module is the fast path that writes a number as [`plain`](super::numbers::plain) does, for long tables.

use bytemuck::cast;
use wide::{i8x16, i16x8, i32x4, u16x8};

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
#[inline(always)]
fn sixteen_digits(halves: [u32; 2]) -> ([u8; 16], usize) {
    // Browsers load a constant vector faster than they build one.
    static FACTORS: [u16x8; 5] = [
        u16x8::splat(5243),
        u16x8::splat(100),
        u16x8::splat(103),
        u16x8::splat(10),
        u16x8::splat(ZEROS as u16),
    ];
    let &[by_hundred, hundred, by_ten, ten, zeros] = std::hint::black_box(&FACTORS);
    let fours: u16x8 = cast(halves.map(|half| u64::from(half / 10_000) | u64::from(half % 10_000) << 32));
    let hundreds: u16x8 = cast(cast::<_, i16x8>(fours).dot(cast(by_hundred)) >> 19);
    let twos = hundreds | cast::<i32x4, u16x8>(cast::<_, i32x4>(fours - hundreds * hundred) << 16);
    let tens: u16x8 = (twos * by_ten) >> 10;
    let digits: u16x8 = tens | (twos - tens * ten) << 8;
    let unused = (cast::<_, i8x16>(digits).simd_gt(i8x16::ZERO).to_bitmask() as u16).leading_zeros();
    (cast(digits | zeros), 16 - unused as usize)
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
