//! This module splits text into records. It does not use csv-core, because it must also split on runs of
//! spaces, and because a stray quote must not hide the rows after it.

use crate::input::error::Result;
use crate::input::limits;

/// This delimiter means any run of spaces and tabs.
pub const SPACES: u8 = b' ';
/// This delimiter means that each line is one cell.
pub const NONE: u8 = b'\n';

#[derive(Default)]
pub struct Record {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// A record spans more than one line when a quoted cell contains line breaks.
    pub lines: u32,
    /// ARFF also quotes cells with apostrophes.
    pub is_arff: bool,
    /// The record has a quote where its rules allow none.
    has_stray_quote: bool,
    has_backslashed_quote: bool,
}

/// This is how a quote is written inside a quoted cell.
#[derive(Clone, Copy, PartialEq)]
enum Escape {
    /// RFC 4180 writes it twice.
    Doubled,
    /// Spark and R put a backslash before it.
    Backslash,
}

enum Quote {
    /// The number is the position after the closing quote.
    Closed(usize),
    Stray,
    Unfinished,
}

impl Record {
    pub fn of_arff() -> Self {
        Self { is_arff: true, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = &[u8]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| self.bytes[start..end].trim_ascii())
    }

    /// Reads the first record and returns its length in bytes, or `None` if more text is needed.
    pub fn read(&mut self, text: &[u8], delimiter: u8, at_end: bool) -> Result<Option<usize>> {
        let window = &text[..text.len().min(limits::LINE_BYTES)];
        let is_cut = text.len() > window.len();
        let at_end = at_end && !is_cut;
        let mut length = self.read_within(window, delimiter, at_end, Escape::Doubled);
        // A backslash is an escape only where RFC 4180 fails, and only if that repairs the record.
        if self.has_backslashed_quote && length.map_or(is_cut, |_| self.has_stray_quote) {
            length = self.read_within(window, delimiter, at_end, Escape::Backslash);
            if length.map_or(is_cut, |_| self.has_stray_quote) {
                length = self.read_within(window, delimiter, at_end, Escape::Doubled);
            }
        }
        if length.is_none() && is_cut { Err(limits::line_too_long()) } else { Ok(length) }
    }

    fn read_within(&mut self, text: &[u8], delimiter: u8, at_end: bool, escape: Escape) -> Option<usize> {
        self.bytes.clear();
        self.ends.clear();
        (self.lines, self.has_stray_quote, self.has_backslashed_quote) = (1, false, false);
        if text.is_empty() {
            return None;
        }
        let is_padding = |byte: u8| byte == b' ' || byte == b'\t' && delimiter != b'\t';
        let past_padding = |at: usize| at + text[at..].iter().take_while(|&&byte| is_padding(byte)).count();
        let ends_line = |at: usize| text.get(at).is_none_or(|&byte| is_line_end(byte));
        let mut at = 0;
        loop {
            at = past_padding(at);
            if delimiter == SPACES && !self.ends.is_empty() && ends_line(at) {
                break;
            }
            let quote = if text.get(at).is_some_and(|&byte| self.is_quote(byte)) {
                self.quoted(text, at, delimiter, at_end, escape)
            } else {
                Quote::Stray
            };
            at = match quote {
                Quote::Unfinished => return None,
                Quote::Closed(end) => end,
                Quote::Stray => {
                    let length = text[at..].iter().take_while(|&&byte| !ends_cell(byte, delimiter)).count();
                    let cell = &text[at..at + length];
                    self.has_stray_quote |=
                        self.has_backslashed_quote && cell.iter().any(|&byte| self.is_quote(byte));
                    self.bytes.extend_from_slice(cell);
                    at + length
                }
            };
            // Weka's error column is + or blank. Spaces cannot delimit a blank, so the column is dropped.
            let last = &self.bytes[self.ends.last().map_or(0, |&end| end)..];
            let is_fourth = delimiter == SPACES && self.ends.len() == 3;
            if is_fourth && (last == b"+" || last == b"error") && self.is_weka() {
                self.bytes.truncate(self.ends[2]);
            } else {
                self.ends.push(self.bytes.len());
            }
            if ends_line(at) {
                break;
            }
            at += 1;
        }
        match text[at..] {
            [] | [b'\r'] => at_end.then_some(text.len()),
            [b'\r', b'\n', ..] => Some(at + 2),
            _ => Some(at + 1),
        }
    }

    fn is_quote(&self, byte: u8) -> bool {
        byte == b'"' || self.is_arff && byte == b'\''
    }

    fn is_weka(&self) -> bool {
        self.bytes.starts_with(b"inst#") || self.cells().skip(1).all(|cell| cell.contains(&b':'))
    }

    /// Reads a quoted cell. A quote opens a cell only if the matching quote is at the end of a cell.
    fn quoted(&mut self, text: &[u8], open: usize, delimiter: u8, at_end: bool, escape: Escape) -> Quote {
        let (kept, mark) = (self.bytes.len(), text[open]);
        let escape_mark = if escape == Escape::Backslash { b'\\' } else { mark };
        let mut at = open + 1;
        let outcome = loop {
            let Some(found) = memchr::memchr2(mark, escape_mark, &text[at..]).map(|offset| at + offset)
            else {
                break if at_end { Quote::Stray } else { Quote::Unfinished };
            };
            self.bytes.extend_from_slice(&text[at..found]);
            self.has_backslashed_quote |= text[found - 1] == b'\\' || escape == Escape::Backslash;
            if text[found] == escape_mark
                && let Some(&escaped) =
                    text.get(found + 1).filter(|&&next| next == mark || next == escape_mark)
            {
                self.bytes.push(escaped);
                at = found + 2;
                continue;
            }
            if text[found] != mark {
                self.bytes.push(text[found]);
                at = found + 1;
                continue;
            }
            let padding =
                text[found + 1..].iter().take_while(|&&byte| byte == b' ' && delimiter != SPACES).count();
            let after = found + 1 + padding;
            break match text.get(after) {
                None if !at_end => Quote::Unfinished,
                Some(&byte) if !ends_cell(byte, delimiter) => Quote::Stray,
                _ => Quote::Closed(after),
            };
        };
        match outcome {
            Quote::Closed(end) => self.lines += line_breaks(&text[open..end]),
            _ => self.bytes.truncate(kept),
        }
        outcome
    }
}

pub fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

fn ends_cell(byte: u8, delimiter: u8) -> bool {
    byte == delimiter || is_line_end(byte) || delimiter == SPACES && byte == b'\t'
}

fn line_breaks(text: &[u8]) -> u32 {
    text.windows(2).filter(|pair| pair[1] == b'\r' || pair[1] == b'\n' && pair[0] != b'\r').count() as u32
}

/// Returns whether the row is blank or a separator line, such as Markdown's `|---|--:|`.
pub fn is_decoration<'a>(mut cells: impl Iterator<Item = &'a [u8]>) -> bool {
    let is_rule = |cell: &[u8]| cell.iter().all(|byte| b"-=:+ `".contains(byte)) && cell != b"+";
    cells.all(|cell| is_rule(cell) || cell == b"\x1a")
}

/// Detects a possible comment. `#N/A,0.3` is a row, so a comment starts with `# ` or `##`, or has another width.
pub fn is_comment(line: &[u8], has_row_length: bool) -> bool {
    match line.trim_ascii_start() {
        [b'#', b' ' | b'#', ..] => true,
        [b'#', ..] => !has_row_length,
        _ => false,
    }
}
