//! This module formats names, counts and lists for use in a sentence.

/// Returns the characters of user text that act on nothing around them. A terminal would obey a control character,
/// and a bidirectional override would reverse the rest of a sentence.
pub fn printable(text: &str) -> impl Iterator<Item = char> {
    let is_hidden =
        |c: &char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}');
    text.chars().filter(move |c| !is_hidden(c)).map(|c| if c.is_control() { ' ' } else { c })
}

/// Cuts user text to `most` printable characters.
pub fn shortened(text: &str, most: usize) -> String {
    let mut short: String = printable(text).take(most).collect();
    if printable(text).nth(most).is_some() {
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

/// Returns the lines of an indented table for a terminal.
pub fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width = |at: usize| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows[0].len()).map(width));
    let line = |row: &Vec<String>| {
        String::from_iter(row.iter().zip(&widths).map(|(text, width)| format!("  {text:width$}")))
            .trim_end()
            .into()
    };
    rows.iter().map(line).collect()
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
pub fn listed(parts: Vec<String>) -> String {
    listed_with(parts, "and")
}

pub fn listed_with(mut parts: Vec<String>, conjunction: &str) -> String {
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} {conjunction} {last}", parts.join(", ")) }
}

/// Makes a sentence of each clause, which names its subjects unless it is true of all of them.
pub fn merged(subjects: Vec<(String, Vec<String>)>) -> Vec<String> {
    let mut distinct: Vec<&String> = Vec::new();
    for clause in subjects.iter().flat_map(|(_, clauses)| clauses) {
        if !distinct.contains(&clause) {
            distinct.push(clause);
        }
    }
    let sentence = |clause: &String| {
        let sharing = subjects.iter().filter(|(_, clauses)| clauses.contains(clause));
        let names = Vec::from_iter(sharing.map(|(name, _)| name.clone()));
        let is_general = names.len() == subjects.len();
        if is_general { capitalised(clause) } else { format!("For {}, {clause}", listed(names)) }
    };
    distinct.into_iter().map(sentence).collect()
}

pub fn csv_quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

pub fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// Shortens one of several names. The words that all the long ones share go first, since they tell nothing apart.
pub fn distinctly_shortened<'a>(name: &str, all: impl Iterator<Item = &'a str>, most: usize) -> String {
    let is_long = |text: &str| text.chars().nth(most).is_some();
    if !is_long(name) {
        return shortened(name, most);
    }
    let is_break = |c: char| c.is_whitespace() || "_-/,;:".contains(c);
    let others = Vec::from_iter(all.filter(|&other| other != name && is_long(other)));
    let mut letters = Vec::new();
    for (at, word) in name.split_inclusive(is_break).enumerate() {
        let has_it = |other: &&str| other.split(is_break).any(|part| part == word.trim_end_matches(is_break));
        let is_first_and_short = at == 0 && word.len() < most / 2;
        if is_first_and_short || others.is_empty() || !others.iter().all(has_it) {
            letters.extend(word.chars());
        } else if letters.last() != Some(&'…') {
            letters.push('…');
        }
    }
    if letters.len() > most {
        letters.splice(most / 2..letters.len() - (most - 1) / 2, ['…']);
    }
    shortened(&String::from_iter(letters), most)
}

/// Returns whether two words are one edit or one swap apart. Short words, numbers and numbered codes never are.
pub fn is_near_miss(typed: &str, known: &str) -> bool {
    if typed.len().abs_diff(known.len()) > 4
        || [typed, known].iter().any(|text| text.contains(char::is_numeric))
    {
        return false;
    }
    let [a, b] = [typed, known].map(|text| Vec::from_iter(text.to_lowercase().chars()));
    let start = a.iter().zip(&b).take_while(|(x, y)| x == y).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(x, y)| x == y).count();
    let is_one_step = match (&a[start..a.len() - end], &b[start..b.len() - end]) {
        ([_], [_] | []) | ([], [_]) => true,
        ([w, x], [y, z]) => (w, x) == (z, y),
        _ => false,
    };
    is_one_step && a.len().max(b.len()) >= 4
}
