//! A float32 means its shortest decimal, as in the same table's CSV. Widening 0.7 would give 0.699999988.

use super::decimal::{self, POWERS};

/// Replaces each number, as a float32, with the double that is nearest to its shortest decimal.
pub fn to_shortest_decimals(numbers: &mut [f64]) {
    /// Adding and subtracting this rounds to a whole number, with no call of a library.
    const WHOLE: f64 = 1.5 * (1u64 << 52) as f64;
    // The divisions have a loop of their own, without a branch, so that it compiles to vector instructions.
    let mut found = [0.0; 256];
    for block in numbers.chunks_mut(found.len()) {
        found.iter_mut().zip(&*block).for_each(|(power, &number)| *power = power_of_ten(number as f32));
        for (power, &number) in found.iter_mut().zip(&*block) {
            let rounded = |power: f64| (f64::from(number as f32) * power + WHOLE - WHOLE) / power;
            let needs_more = i32::from(rounded(*power) as f32 != number as f32);
            *power = rounded(*power * f64::from(1 + 9 * needs_more));
        }
        for (number, &found) in block.iter_mut().zip(&found) {
            *number = if found.is_nan() { by_text(*number as f32) } else { found };
        }
    }
}

pub fn by_text(number: f32) -> f64 {
    decimal::parse(zmij::Buffer::new().format(number)).unwrap_or(number.into())
}

/// Returns 10^k, where at most one decimal of k places reads as this number, and the nearest one of k + 1 places does.
/// It is NaN for sizes outside about 1e-14 to 1e7, and for a power of two, whose neighbours are not equally near.
fn power_of_ten(number: f32) -> f64 {
    let (exponent, mantissa) = (number.to_bits() >> 23 & 0xff, number.to_bits() & 0x7f_ffff);
    // The gap between two float32s is 2^(exponent - 150), and the factor is the logarithm of 2 to the base 10.
    let places = ((150 - exponent.min(150)) * 78_913) as usize >> 18;
    if mantissa != 0 && exponent < 150 && places + 1 < POWERS.len() { POWERS[places].0 } else { f64::NAN }
}
