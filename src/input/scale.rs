//! A scale is the range of a column's numbers, apart from any codes for a missing value.

use crate::stats::blocks::{has_any, in_blocks};

pub struct Scale {
    pub low: f64,
    pub high: f64,
    /// A code is a whole number far off the scale, such as -1 among probabilities or 9999 among points.
    pub codes: Vec<f64>,
}

/// A survey may have codes such as -7, -8 and -9 for different reasons.
const MOST_CODES: usize = 3;

impl Scale {
    pub fn of(values: &[f64], is_repeated: impl Fn(f64) -> bool) -> Self {
        // Each range lies strictly within the one before it.
        let mut ranges = vec![range(values, [f64::NEG_INFINITY, f64::INFINITY])];
        let are_shares = |[low, high]: [f64; 2]| 0.0 <= low && high <= 1.0;
        while let Some(&ends) = ranges.last().filter(|&&ends| {
            ranges.len() <= MOST_CODES && !are_shares(ends) && ends.iter().any(could_be_code)
        }) {
            ranges.push(range(values, ends));
        }
        let [lows, highs] = [0, 1].map(|side| {
            let ends = Vec::from_iter(ranges.iter().map(|ends| ends[side]));
            // The innermost code must lie off the scale. Those beyond it then do too.
            let is_last_code = |&count: &usize| {
                let (code, inner) = (ends[count - 1], ranges[count]);
                let is_impossible = are_shares(inner)
                    && inner[0].fract() + inner[1].fract() > 0.0
                    && !(0.0..9.0).contains(&code);
                let stands_out = is_impossible && values.len() >= 20
                    || (is_impossible || is_far(code, inner, values))
                        && ends[..count].iter().any(|&code| is_repeated(code));
                inner[0] < inner[1] && ends[..count].iter().all(could_be_code) && stands_out
            };
            let count = (1..ends.len()).rfind(is_last_code).unwrap_or(0);
            (ends[count], ends[..count].to_vec())
        });
        Self { low: lows.0, high: highs.0, codes: [lows.1, highs.1].concat() }
    }

    pub fn is_within(&self, low: f64, high: f64) -> bool {
        low <= self.low && self.low <= self.high && self.high <= high
    }
}

/// Returns whether all the numbers are whole, apart from the missing ones.
pub fn are_whole(values: &[f64]) -> bool {
    values.iter().all(|value| value.fract() == 0.0 || value.is_nan())
}

/// A positive code looks like 99, 998, 8888 or 1000. Any other large number is an outlier, which is a real score.
fn could_be_code(value: &f64) -> bool {
    let digits = value.to_string().into_bytes();
    let lead = &digits[..digits.len().max(2) - 1];
    let is_run = |digit: u8| lead.iter().all(|&own| own == digit);
    let is_power_of_ten = digits.len() > 3 && value.log10().fract() == 0.0;
    let is_repeated_digit = is_run(b'9') || digits.len() > 1 && (is_run(b'8') || is_run(b'7'));
    value.fract() == 0.0 && (*value <= 0.0 || is_repeated_digit || is_power_of_ten)
}

/// Returns the lowest and the highest of the values that lie strictly between two bounds.
fn range(values: &[f64], [above, below]: [f64; 2]) -> [f64; 2] {
    in_blocks(values.len(), [f64::INFINITY, f64::NEG_INFINITY], |ends @ [low, high], block| {
        // Few blocks extend the range, so one quick test passes over most of them.
        let extends = |&value: &f64| (above < value) & (value < low) | (high < value) & (value < below);
        if !has_any(&values[block.clone()], extends) {
            return ends;
        }
        let within = values[block].iter().filter(|&&value| above < value && value < below);
        within.fold(ends, |[low, high], &value| [low.min(value), high.max(value)])
    })
}

fn is_far(code: f64, [low, high]: [f64; 2], values: &[f64]) -> bool {
    let mut some = Vec::from_iter(values.iter().take(1000).map(|value| value.to_bits()));
    some.sort_unstable();
    some.dedup();
    // A scale of few values may have gaps or start below zero, but a scale of many values rarely does.
    let (gap, has_many_values) = ((low - code).max(code - high), some.len() > 25);
    has_many_values && code <= -1.0 && low >= 0.0 && (gap > 1.0 || code == -1.0)
        || gap > 5.0 && gap > (high - low) * if has_many_values { 0.5 } else { 2.0 }
}
