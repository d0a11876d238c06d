//! Numbers as people read them.

pub use crate::input::cell::plain;
use crate::input::trouble::grouped;
use crate::stats::Value;

/// Whole counts in full, weighted ones to about four digits.
pub fn count(value: f64) -> String {
    let text = if value.abs() >= 1000.0 {
        plain(significant(value, 15).round())
    } else {
        plain(significant(value, 4))
    };
    let (sign, digits) = text.strip_prefix('-').map_or(("", text.as_str()), |digits| ("-", digits));
    if digits.bytes().all(|byte| byte.is_ascii_digit()) { format!("{sign}{}", grouped(digits)) } else { text }
}

/// One decimal, or as many more as keep a share apart from 0% and 100%.
pub fn percent(share: f64) -> String {
    let decimals = match share {
        _ if share > 0.0 && share < 0.01 => 1 - (100.0 * share).log10().floor() as i32,
        _ if share < 1.0 && share > 0.9994 => -(100.0 * (1.0 - share)).log10().floor() as i32,
        _ => 1,
    };
    format!("{:.*}%", decimals.clamp(1, 9) as usize, 100.0 * share)
}

/// Three decimals, or as many more as keep a value apart from 0 and 1.
pub fn decimal(value: f64) -> String {
    let gap = value.abs().min((1.0 - value).abs());
    let decimals = if gap > 1e-12 && gap < 0.0005 { -gap.log10().floor() as usize } else { 3 };
    format!("{:.*}", decimals.min(9), if value.abs() < 1e-12 { 0.0 } else { value })
}

pub fn or_undefined(value: Value, format: fn(f64) -> String) -> String {
    value.map_or_else(|reason| format!("undefined: {}", reason.0), format)
}

pub fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}
