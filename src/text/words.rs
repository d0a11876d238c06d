//! This module formats names, counts and lists for use in a sentence.

/// Cuts user text to `most` characters and replaces control characters, which a terminal would act on.
pub fn shortened(text: &str, most: usize) -> String {
    let mut short: String = text.chars().take(most).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(most).is_some() {
        short.push('…');
    }
    short
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, 60))
}

pub fn quoted_list<T: AsRef<str>>(texts: &[T]) -> String {
    const MOST: usize = 12;
    let list = texts.iter().take(MOST).map(|text| quoted(text.as_ref())).collect::<Vec<_>>().join(", ");
    if texts.len() > MOST { format!("{list} and {} more", texts.len() - MOST) } else { list }
}

/// Returns text such as "1 row" or "1,200 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(&count.to_string()), if count == 1 { "" } else { "s" })
}

pub fn grouped(digits: &str) -> String {
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Joins the parts as "a, b and c".
pub fn listed(mut parts: Vec<String>) -> String {
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}

pub fn csv_quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

pub fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
