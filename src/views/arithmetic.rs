//! A student may answer with a calculation, such as "6 / (6 + 2)".

use crate::input::cell::Cell;

/// Brackets nest no deeper than the text is long, so this limit also bounds the recursion.
const MOST_LETTERS: usize = 200;

/// Returns the value of numbers that are joined by +, −, × and /, with brackets and percent signs.
pub fn calculated(text: &str) -> Option<f64> {
    let signs = [("out of", "/"), ("of", "/"), ("÷", "/"), ("×", "*"), ("·", "*"), ("x", "*"), ("−", "-")];
    let text = signs.iter().fold(text.to_lowercase(), |text, (sign, plain)| text.replace(sign, plain));
    let mut rest = Some(text.as_str()).filter(|text| text.len() <= MOST_LETTERS)?;
    sum(&mut rest).filter(|value| rest.trim().is_empty() && value.is_finite())
}

fn take(rest: &mut &str, sign: char) -> bool {
    rest.trim_start().strip_prefix(sign).map(|after| *rest = after).is_some()
}

fn sum(rest: &mut &str) -> Option<f64> {
    let mut value = product(rest)?;
    while take(rest, '+') || rest.trim_start().starts_with('-') {
        value += product(rest)?;
    }
    Some(value)
}

fn product(rest: &mut &str) -> Option<f64> {
    let mut value = factor(rest)?;
    loop {
        if take(rest, '/') {
            value /= factor(rest)?;
        } else if take(rest, '*') || rest.trim_start().starts_with('(') {
            value *= factor(rest)?;
        } else {
            return Some(value);
        }
    }
}

fn factor(rest: &mut &str) -> Option<f64> {
    if take(rest, '-') {
        return Some(-factor(rest)?);
    }
    let value = if take(rest, '(') {
        sum(rest).filter(|_| take(rest, ')'))?
    } else {
        let text = rest.trim_start();
        let digits;
        (digits, *rest) =
            text.split_at(text.find(|c| !matches!(c, '0'..='9' | '.' | ',')).unwrap_or(text.len()));
        Cell::read_either(digits).value()?
    };
    Some(if take(rest, '%') { value / 100.0 } else { value })
}
