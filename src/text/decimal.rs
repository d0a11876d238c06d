//! This module parses numbers. It has a fast path for scores like 0.123, and leaves the rest to fast-float2.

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

/// Parses the number at the start of the text, and also returns its length in bytes. It never returns NaN.
#[inline(always)]
pub fn leading(text: &[u8]) -> Option<(f64, usize)> {
    match text.first_chunk().and_then(plain) {
        None => any(text),
        found => found,
    }
}

#[inline(never)]
fn any(text: &[u8]) -> Option<(f64, usize)> {
    fast_float2::parse_partial::<f64, _>(text).ok().filter(|(value, _)| !value.is_nan())
}

/// Parses the whole text as a number. `str::parse` would add a second table of powers to the download.
pub fn parse(text: impl AsRef<[u8]>) -> Option<f64> {
    any(text.as_ref()).filter(|&(_, length)| length == text.as_ref().len()).map(|(value, _)| value)
}

#[inline(always)]
fn plain(text: &[u8; 32]) -> Option<(f64, usize)> {
    let sign = usize::from(text[0] == b'-');
    if !text[sign].is_ascii_digit() || text[sign + 1] != b'.' {
        return None;
    }
    let point = sign + 2;
    let (fraction, count) = leading_digits(text[point..].first_chunk()?);
    let mut digits = u64::from(text[sign] - b'0') * (POWERS.get(count)?.1 << count) + fraction;
    let mut at = point + count;
    // About half of all scores have a 17th digit, so a branch here would often be mispredicted.
    let next = u64::from(text.get(at)?.wrapping_sub(b'0'));
    digits = std::hint::select_unpredictable(next < 10, 10 * digits + next, digits);
    at += usize::from(next < 10);
    while let digit @ b'0'..=b'9' = *text.get(at)? {
        if digits >= 10u64.pow(17) {
            return None;
        }
        (digits, at) = (10 * digits + u64::from(digit - b'0'), at + 1);
    }
    if text[at] | 0x20 == b'e' {
        return None;
    }
    Some((f64::from_bits(quotient(digits, at - point)?.to_bits() | (sign as u64) << 63), at))
}

#[cfg(not(target_feature = "simd128"))]
fn leading_digits(bytes: &[u8; 16]) -> (u64, usize) {
    let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit());
    digits.fold((0, 0), |(value, count), digit| (10 * value + u64::from(digit - b'0'), count + 1))
}

#[cfg(target_feature = "simd128")]
#[inline(always)]
fn leading_digits(bytes: &[u8; 16]) -> (u64, usize) {
    use std::arch::wasm32::*;
    let digits = u8x16_sub(bytemuck::cast(*bytes), u8x16_splat(b'0'));
    let count = u8x16_bitmask(u8x16_gt(digits, u8x16_splat(9))).trailing_zeros();
    // The digits are right-aligned with leading zeros, so that three rounds can combine adjacent lanes.
    let places = i8x16(-16, -15, -14, -13, -12, -11, -10, -9, -8, -7, -6, -5, -4, -3, -2, -1);
    let ones = u8x16_swizzle(digits, u8x16_add(places, u8x16_splat(count as u8)));
    let twos = u16x8_shr(u16x8_mul(ones, u16x8_splat(10 << 8 | 1)), 8);
    let fours = i32x4_dot_i16x8(twos, i16x8(100, 1, 100, 1, 100, 1, 100, 1));
    let eights = i32x4_dot_i16x8(i16x8_narrow_i32x4(fours, fours), i16x8(10_000, 1, 10_000, 1, 0, 0, 0, 0));
    let [high, low] = [u32x4_extract_lane::<0>(eights), u32x4_extract_lane::<1>(eights)];
    (u64::from(high) * 100_000_000 + u64::from(low), count as usize)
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
