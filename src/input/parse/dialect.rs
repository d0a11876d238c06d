//! This module detects the delimiter from the first lines of a file, which are called the *head*.

use super::split::{self, NONE, Record, SPACES};
use crate::input::cell::is_number;
use crate::input::error::InputError;
use crate::input::limits;
use crate::input::names;
use crate::input::unicode::text_of;

const HEAD_LINES: usize = 400;
const HEAD_BYTES: usize = 2 * limits::LINE_BYTES;
/// Earlier delimiters are preferred, because a semicolon file can have commas in its numbers.
const DELIMITERS: [u8; 5] = [b'\t', b';', b'|', b',', SPACES];

#[derive(Clone)]
pub struct Line {
    pub number: u32,
    pub cells: Vec<String>,
    pub is_comment: bool,
    pub has_number: bool,
}

impl Line {
    pub fn new(number: u32, cells: Vec<String>) -> Self {
        Self { number, has_number: cells.iter().any(|cell| is_number(cell)), cells, is_comment: false }
    }
}

/// Returns the first lines and whether they are the whole text, or `None` if more text is needed.
pub fn head(text: &[u8], at_end: bool) -> Option<(&[u8], bool)> {
    let window = &text[..text.len().min(HEAD_BYTES)];
    match memchr::memchr2_iter(b'\n', b'\r', window).nth(HEAD_LINES) {
        Some(end) => Some((&text[..end], false)),
        None if text.len() > HEAD_BYTES => Some((window, false)),
        None => at_end.then_some((text, true)),
    }
}

pub fn detect(file: &str, head: &[u8], is_whole: bool) -> Result<(u8, Vec<Line>), InputError> {
    if let [b's', b'e', b'p', b'=', delimiter, b'\r' | b'\n', ..] = *head.strip_prefix(b"\"").unwrap_or(head)
    {
        return Ok((delimiter, lines(head, delimiter, is_whole)?.into_iter().skip(1).collect()));
    }
    let whole_lines = lines(head, NONE, is_whole)?;
    // In a one-column list, "0,36" is one number. Elsewhere it may be a label and a score.
    let is_list =
        names::class_of_file(file).is_some() || fit(&whole_lines, true) > 0 && has_one_name(&whole_lines);
    if is_list && whole_lines.iter().filter(|line| !line.is_comment).skip(1).all(|line| line.has_number) {
        return Ok((NONE, whole_lines));
    }
    let mut splits = Vec::new();
    for delimiter in DELIMITERS {
        splits.push((delimiter, lines(head, delimiter, is_whole)?));
    }
    let spaces = &splits[DELIMITERS.len() - 1].1;
    let commas_are_decimal = usual_width(spaces) > 1
        && rows(spaces, true).next().is_some()
        && rows(spaces, true)
            .flat_map(|line| &line.cells)
            .all(|cell| !cell.contains(',') || is_decimal(cell));
    splits.retain(|(delimiter, lines)| usual_width(lines) > 1 && !(*delimiter == b',' && commas_are_decimal));
    for numeric in [true, false] {
        let best = splits.iter().map(|(_, lines)| fit(lines, numeric)).max().unwrap_or(0);
        let is_enough =
            best > fit(&whole_lines, true) / 2 && (!numeric || 4 * best >= whole_lines.len().min(8));
        if is_enough
            && let Some(at) = splits.iter().position(|(_, lines)| 5 * fit(lines, numeric) >= 3 * best)
        {
            // Spaces may be part of text cells, so commas are preferred when they fit more rows.
            let commas =
                splits.iter().position(|(delimiter, lines)| *delimiter == b',' && fit(lines, false) > best);
            return Ok(splits.swap_remove(commas.filter(|_| splits[at].0 == SPACES).unwrap_or(at)));
        }
    }
    Ok((NONE, whole_lines))
}

fn is_decimal(cell: &str) -> bool {
    !cell.ends_with(',') && is_number(cell)
}

fn has_one_name(whole_lines: &[Line]) -> bool {
    let first = whole_lines.iter().find(|line| !line.is_comment);
    first
        .is_some_and(|line| !line.has_number && !line.cells[0].bytes().any(|byte| DELIMITERS.contains(&byte)))
}

fn rows(lines: &[Line], numeric: bool) -> impl Iterator<Item = &Line> {
    lines.iter().filter(move |line| !line.is_comment && (line.has_number || !numeric))
}

/// Counts the rows that have the most common width.
fn fit(lines: &[Line], numeric: bool) -> usize {
    let width = usual_width(lines);
    rows(lines, numeric).filter(|line| line.cells.len() == width).count()
}

/// Returns the lines that contain a number. If very few do, it returns all lines except comments.
pub fn typical_rows(lines: &[Line]) -> Vec<&Line> {
    let numeric = 4 * rows(lines, true).count() >= rows(lines, false).count().min(40);
    rows(lines, numeric).collect()
}

pub fn usual_width(lines: &[Line]) -> usize {
    let widths: Vec<usize> = typical_rows(lines).iter().map(|line| line.cells.len()).collect();
    let mut times = vec![0; limits::COLUMNS + 2];
    widths.iter().for_each(|&width| times[width] += 1);
    widths.iter().copied().rev().max_by_key(|&width| times[width]).unwrap_or(0)
}

fn lines(mut head: &[u8], delimiter: u8, is_whole: bool) -> Result<Vec<Line>, InputError> {
    let (mut record, mut lines, mut number) = (Record::default(), Vec::new(), 1);
    while let Some(length) = record.read(head, delimiter, is_whole).map_err(|error| error.at_line(number))? {
        if !split::is_decoration(record.cells()) {
            // One cell past the limit is enough to reject the file later.
            let cells: Vec<String> =
                record.cells().take(limits::COLUMNS + 1).map(|cell| text_of(cell).into()).collect();
            let line = Line::new(number, cells);
            lines.push(Line { is_comment: split::is_comment(&head[..length], line.has_number), ..line });
        }
        head = &head[length..];
        number += record.lines;
    }
    // If every line with a number starts with `#`, that sign is part of the data.
    if delimiter != SPACES && rows(&lines, true).next().is_none() && rows(&lines, false).count() <= 1 {
        lines.iter_mut().for_each(|line| line.is_comment &= !line.has_number);
    }
    Ok(lines)
}

pub fn describe(delimiter: u8) -> String {
    match delimiter {
        NONE => "text with one column".into(),
        SPACES => "space-separated text".into(),
        b',' => "comma-separated text".into(),
        b';' => "semicolon-separated text".into(),
        b'\t' => "tab-separated text".into(),
        other => format!("text separated by {}", char::from(other)),
    }
}
