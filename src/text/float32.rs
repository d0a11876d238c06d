//! A float32 means its shortest decimal, as in the same table's CSV. Widening 0.7 would give 0.699999988.

use super::decimal::{self, POWERS};

/// Returns the double that is nearest to the shortest decimal of the number as a float32.
#[inline]
pub fn shortest_decimal(number: f64) -> f64 {
    by_arithmetic(number as f32).unwrap_or_else(|| by_text(number as f32))
}

pub fn by_text(number: f32) -> f64 {
    decimal::parse(zmij::Buffer::new().format(number)).unwrap_or(number.into())
}

/// This fast path serves sizes from about 1e-14 to 1e7. A power of two is left out, since its neighbours are not equally near.
#[inline]
fn by_arithmetic(number: f32) -> Option<f64> {
    let (exponent, mantissa) = (number.to_bits() >> 23 & 0xff, number.to_bits() & 0x7f_ffff);
    // With so many places, a step is no larger than the gap between two float32s. With one place fewer it is larger,
    // so at most one such decimal reads as this number. The factor is the logarithm of 2 to the base 10.
    let places = (((149u32.checked_sub(exponent)? + 1) * 78_913) >> 18) as usize + 1;
    let (fine, coarse) = (POWERS.get(places).filter(|_| mantissa != 0)?.0, POWERS[places - 1].0);
    // Adding and subtracting this rounds to a whole number, with no call of a library.
    const WHOLE: f64 = 1.5 * (1u64 << 52) as f64;
    let [long, short] = [fine, coarse].map(|power| (f64::from(number) * power + WHOLE - WHOLE) / power);
    // An index picks the result, because a branch would often be mispredicted.
    Some([long, short][usize::from(short as f32 == number)])
}
