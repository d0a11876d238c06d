//! This module formats numbers for display.

use super::words::grouped;

/// Formats a whole count in full, and a weighted count to about four significant digits.
pub fn count(value: f64) -> String {
    let rounded = if value.abs() >= 1000.0 { significant(value, 15).round() } else { significant(value, 4) };
    let text = plain(rounded);
    let (sign, digits) = text.strip_prefix('-').map_or(("", text.as_str()), |digits| ("-", digits));
    if digits.bytes().all(|byte| byte.is_ascii_digit()) { format!("{sign}{}", grouped(digits)) } else { text }
}

/// Formats a percentage with one decimal, or more if it would otherwise round to 0% or 100%.
pub fn percent(share: f64) -> String {
    let decimals = match share {
        _ if share > 1e-11 && share < 0.01 => 1 - (100.0 * share).log10().floor() as i32,
        _ if share < 1.0 - 1e-11 && share > 0.9994 => -(100.0 * (1.0 - share)).log10().floor() as i32,
        _ => 1,
    };
    format!("{:.*}%", decimals.clamp(1, 9) as usize, 100.0 * share)
}

/// Formats a value with three decimals, or more if it would otherwise round to 0 or 1.
pub fn decimal(value: f64) -> String {
    if value.is_infinite() {
        return plain(value);
    }
    let gap = value.abs().min((1.0 - value).abs());
    let decimals = if gap > 1e-12 && gap < 0.0005 { -gap.log10().floor() as usize } else { 3 };
    format!("{:.*}", decimals.min(9), if value.abs() < 1e-12 { 0.0 } else { value })
}

/// Formats a difference of two shares in percentage points.
pub fn points(share: f64) -> String {
    let decimals = if share != 0.0 && share.abs() < 0.001 { 3 } else { 1 };
    format!("{:.decimals$}", 100.0 * share + 0.0)
}

pub fn significant(value: f64, digits: usize) -> f64 {
    crate::text::decimal::parse(format!("{value:.*e}", digits - 1)).unwrap_or(value)
}

/// Formats a level that the user set, such as "95%" or "99.9%".
pub fn level(share: f64) -> String {
    format!("{}%", plain(significant(100.0 * share, 10)))
}

/// Formats a false positive rate.
pub fn rate(fpr: f64) -> String {
    plain(significant(fpr, if fpr > 0.99 { 4 } else { 2 }))
}

pub fn span(from: f64, to: f64) -> String {
    if from == to { rate(from) } else { range([from, to], rate) }
}

pub fn range([low, high]: [f64; 2], format: fn(f64) -> String) -> String {
    format!("{} to {}", format(low), format(high))
}

/// Returns a text such as "0.75 (0.69 to 0.81)".
pub fn with_interval(estimate: String, interval: Option<[f64; 2]>, format: fn(f64) -> String) -> String {
    interval.map_or(estimate.clone(), |ends| format!("{estimate} ({})", range(ends, format)))
}

/// Returns a text such as "0.75 (95% CI 0.69 to 0.81)".
pub fn with_ci(value: f64, interval: Option<[f64; 2]>, format: fn(f64) -> String, confidence: f64) -> String {
    let interval = interval.map(|ends| format!(" ({} CI {})", level(confidence), range(ends, format)));
    format(value) + &interval.unwrap_or_default()
}

/// Formats a p-value with two significant digits, or three near 0.05.
pub fn p_value(p: f64) -> String {
    match p {
        ..1e-300 => "< 1e-300".into(),
        ..1e-4 => format!("{p:.1e}"),
        0.049..0.051 => plain(significant(p, 3)),
        _ => plain(significant(p, 2)),
    }
}

pub fn equals(p_value: &str) -> String {
    if p_value.starts_with('<') { p_value.into() } else { format!("= {p_value}") }
}

pub fn decimal_or_undefined(value: Option<f64>) -> String {
    value.map_or("undefined".into(), decimal)
}

/// Returns the shortest text that parses back to exactly this number.
pub fn plain(value: f64) -> String {
    match value.abs() {
        f64::INFINITY => if value > 0.0 { "Infinity" } else { "-Infinity" }.into(),
        // IDs are mostly whole numbers, and an integer is written much faster.
        ..1e15 if value as i64 as f64 == value => (value as i64).to_string(),
        1e-5..1e16 => value.to_string(),
        _ => format!("{value:e}"),
    }
}
