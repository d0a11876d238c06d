//! A scale is the range of a column's numbers, apart from any codes for a missing value.

use crate::stats::blocks::in_blocks;

pub struct Scale {
    pub low: f64,
    pub high: f64,
    /// A code is a repeated whole number far off the scale, such as -1 among probabilities or 9999 among points.
    pub codes: Vec<f64>,
}

const MOST_CODES: usize = 3;

impl Scale {
    pub fn of(values: &[f64], is_repeated: impl Fn(f64) -> bool) -> Self {
        let mut codes = Vec::new();
        let mut ends = range(values, f64::NEG_INFINITY, f64::INFINITY);
        let is_whole = |end: f64| end.fract() == 0.0;
        // Codes may lie at both ends, so each end is compared with all that is between the two.
        while codes.len() < MOST_CODES && (ends[0] < 0.0 || ends[1] > 1.0) && ends.into_iter().any(is_whole) {
            let inner = range(values, ends[0], ends[1]);
            let is_code = |&end: &f64| is_whole(end) && is_off_scale(end, inner, values) && is_repeated(end);
            let Some(side) = ends.iter().position(is_code) else { break };
            codes.push(ends[side]);
            ends[side] = inner[side];
        }
        Self { low: ends[0], high: ends[1], codes }
    }

    pub fn is_within(&self, low: f64, high: f64) -> bool {
        low <= self.low && self.low <= self.high && self.high <= high
    }
}

/// Returns the lowest and the highest of the values that lie strictly between two bounds.
fn range(values: &[f64], above: f64, below: f64) -> [f64; 2] {
    in_blocks(values.len(), [f64::INFINITY, f64::NEG_INFINITY], |mut ends, block| {
        for &value in &values[block] {
            // Few values extend the range, so one test passes over most of them.
            if (value < ends[0] || value > ends[1]) && above < value && value < below {
                ends = [ends[0].min(value), ends[1].max(value)];
            }
        }
        ends
    })
}

fn is_off_scale(end: f64, [low, high]: [f64; 2], values: &[f64]) -> bool {
    let gap = (low - end).max(end - high);
    let is_like_code = end <= 0.0 || end.to_string().starts_with("99");
    let are_shares = 0.0 <= low && high <= 1.0 && low.fract() + high.fract() > 0.0;
    // A short scale may start below zero, but one of many values hardly has just one negative value.
    let has_many_values = || {
        let mut some = Vec::from_iter(values.iter().take(1000).map(|value| value.to_bits()));
        some.sort_unstable();
        some.dedup();
        some.len() > 25
    };
    low < high
        && match () {
            _ if are_shares && !(0.0..9.0).contains(&end) => true,
            _ if end < 0.0 && low >= 0.0 && has_many_values() => true,
            _ if is_like_code => gap > 2.0 * (high - low) && gap > 5.0,
            _ => false,
        }
}
