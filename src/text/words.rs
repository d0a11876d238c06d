//! Names, counts and lists as they stand in a sentence.

/// Users' text, cut to `most` characters and without the control characters that a terminal would obey.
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

/// The first few of these, quoted.
pub fn quoted_list<T: AsRef<str>>(texts: &[T]) -> String {
    const MOST: usize = 12;
    let list = texts.iter().take(MOST).map(|text| quoted(text.as_ref())).collect::<Vec<_>>().join(", ");
    if texts.len() > MOST { format!("{list} and {} more", texts.len() - MOST) } else { list }
}

/// "1 row", "1,200 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(&count.to_string()), if count == 1 { "" } else { "s" })
}

/// Digits with a comma between thousands.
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

/// "a, b and c".
pub fn listed(mut parts: Vec<String>) -> String {
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}
