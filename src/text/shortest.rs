//! This module writes the shortest decimal of a number, for tables with millions of them.
//!
//! Libraries multiply in 128 bits, which is slow in wasm. From 0.0001 to 10^15, 64 bits are enough.

/// A number's text fits in this many bytes, and the bytes after it may be overwritten.
pub const ROOM: usize = 48;

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Returns eight digits, with the first in the lowest byte.
#[inline(always)]
fn eight_digits(value: u32) -> u64 {
    let upper = (u64::from(value) * 109_951_163) >> 40;
    let fours = upper | (u64::from(value) - 10_000 * upper) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    tens | (twos - 10 * tens) << 8
}

/// Returns the sixteen digits of two numbers, and how many zeros they end with.
#[cfg(not(target_feature = "simd128"))]
fn sixteen_digits(halves: [u32; 2]) -> ([u8; 16], usize) {
    let digits: [u8; 16] = bytemuck::cast(halves.map(|half| (eight_digits(half) + ZEROS).to_le_bytes()));
    (digits, digits.iter().rev().take_while(|&&digit| digit == b'0').count())
}

#[cfg(target_feature = "simd128")]
#[inline(always)]
fn sixteen_digits([first, second]: [u32; 2]) -> ([u8; 16], usize) {
    use std::arch::wasm32::*;
    // Each round divides by a multiplication, and keeps the quotient and the remainder in adjacent lanes.
    let eights = u64x2(first.into(), second.into());
    let upper = u64x2_shr(u64x2_extmul_low_u32x4(u32x4(first, second, 0, 0), u32x4_splat(109_951_163)), 40);
    let fours = v128_or(upper, u64x2_shl(u32x4_sub(eights, u32x4_mul(upper, u32x4_splat(10_000))), 32));
    let hundreds = u32x4_shr(u32x4_mul(fours, u32x4_splat(10_486)), 20);
    let twos = v128_or(hundreds, u32x4_shl(u16x8_sub(fours, u16x8_mul(hundreds, u16x8_splat(100))), 16));
    let tens = u16x8_shr(u16x8_mul(twos, u16x8_splat(103)), 10);
    let ones = v128_or(tens, u16x8_shl(u16x8_sub(twos, u16x8_mul(tens, u16x8_splat(10))), 8));
    let zeros = u8x16_bitmask(i8x16_gt(ones, i8x16_splat(0))).leading_zeros();
    (bytemuck::cast(u8x16_add(ones, u8x16_splat(b'0'))), zeros as usize)
}

/// Writes the same text as `numbers::plain` and returns its length, unless the number is outside this fast path.
#[inline(always)]
pub fn write(value: f64, text: &mut [u8; ROOM]) -> Option<usize> {
    if value.trunc() == value && (1.0..1e8).contains(&value) {
        let digits = eight_digits(value as u32);
        let zeros = digits.trailing_zeros() / 8;
        text[..8].copy_from_slice(&((digits + ZEROS) >> (8 * zeros)).to_le_bytes());
        return Some(8 - zeros as usize);
    }
    let (size, one) = (value.abs(), 1 << 52);
    let (mantissa, exponent) = (size.to_bits() % one + one, 1075 - (size.to_bits() / one) as i32);
    // The neighbours of a power of two are not equally far from it.
    ((1e-4..1e15).contains(&size) && mantissa > one).then_some(())?;
    // With so many places, neighbouring numbers are 1 to 10 units of the last place apart.
    let places = ((exponent * 78_913) >> 18) as usize + 1;
    let (&(ten, five), shift) = (super::decimal::POWERS.get(places)?, exponent as u32 - places as u32);
    // The product is only nearly right, but its error is small enough to be exact in 64 bits.
    let near = (size * ten) as i64;
    let error = (mantissa.wrapping_mul(five) as i64).wrapping_sub(near << shift);
    let (floor, fraction) = ((near + (error >> shift)) as u64, (error & ((1 << shift) - 1)) as u64);
    // The last eight digits are rounded apart from the others, since 32 bits divide faster.
    // Ten is added for a while, so that no carry can reach the others, which then need not wait for the rounding.
    let upper = (floor + 10) / 100_000_000;
    let (upper, low) = (upper as u32, (floor + 10 - upper * 100_000_000) as u32);
    // A multiple of ten is shorter, and is taken if it lies within half of the gap to a neighbour.
    let (tens, rounded) = (low / 10 * 10, low + u32::from(2 * fraction >= 1 << shift));
    let above = u64::from(low - tens) << shift | fraction;
    // Each difference is negative where its test holds. Masks avoid branches, which would often be mispredicted.
    let [is_low, is_high] =
        [above, (10 << shift) - above].map(|gap| ((2 * gap).wrapping_sub(five) as i64 >> 63) as u32);
    let low = (rounded ^ (rounded ^ (tens + (10 & is_high))) & (is_low | is_high)).checked_sub(10)?;
    let high = upper / 100_000_000;
    let (sixteen, zeros) = sixteen_digits([upper - high * 100_000_000, low]);
    text[0] = b'-';
    let sign = usize::from(value < 0.0);
    let (text, high) = (&mut text[sign..], b'0' + high as u8);
    let point = if places >= 16 {
        text[..8].copy_from_slice(b"0.000000");
        text[places - 16 + usize::from(places > 16)] = high;
        text[places - 14..places + 2].copy_from_slice(&sixteen);
        1
    } else {
        let start = usize::from(high > b'0');
        let point = start + 16 - places;
        text[0] = high;
        text[start..start + 16].copy_from_slice(&sixteen);
        text.copy_within(point..point + 16, point + 1);
        text[point] = b'.';
        point
    };
    Some(sign + if zeros < places { point + 1 + places - zeros } else { point })
}
