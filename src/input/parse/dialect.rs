//! This module detects the delimiter from the first lines of a file, which are called the *head*.

use std::cmp::Reverse;

use super::arff;
use super::decimal_list::is_decimal_list;
use super::split::{self, NONE, Record, SPACES};
use crate::input::cell::is_missing;
use crate::input::prelude::*;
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
    // An ARFF file declares each column on a line of its own, so its header may be of any length.
    let lines = if arff::is_arff(window) { usize::MAX } else { HEAD_LINES };
    match memchr::memchr2_iter(b'\n', b'\r', window).nth(lines) {
        Some(end) => Some((&text[..end], false)),
        None if text.len() > HEAD_BYTES => Some((window, false)),
        None => at_end.then_some((text, true)),
    }
}

pub fn detect(head: &[u8], is_whole: bool) -> Result<(u8, Vec<Line>)> {
    if let [b's', b'e', b'p', b'=', delimiter, b'\r' | b'\n', ..] = *head.strip_prefix(b"\"").unwrap_or(head)
    {
        return Ok((delimiter, lines(head, delimiter, is_whole)?.into_iter().skip(1).collect()));
    }
    let whole_lines = lines(head, NONE, is_whole)?;
    if is_list(&whole_lines) {
        return Ok((NONE, whole_lines));
    }
    let mut splits = Vec::new();
    for delimiter in DELIMITERS {
        splits.push((delimiter, lines(head, delimiter, is_whole)?));
    }
    let spaces = &splits[DELIMITERS.len() - 1].1.clone();
    let has_comma_header = |(delimiter, lines): &(u8, Vec<Line>)| {
        *delimiter == b',' && top_line(lines, spaces).is_some_and(|line| !line.has_number)
    };
    if spaces_are_in_values(spaces) && has_one_name(&whole_lines) {
        splits.pop();
    } else if commas_are_decimal(spaces) && !splits.iter().any(has_comma_header) {
        splits.retain(|(delimiter, _)| *delimiter != b',');
    }
    splits.retain(|(_, lines)| usual_width(lines) > 1);
    let found = of_one_width(&splits, spaces).or_else(|| of_most_rows(&splits, &whole_lines));
    Ok(found.map_or((NONE, whole_lines), |at| splits.swap_remove(at)))
}

/// Chooses the delimiter that gives the header and the rows one width. Spaces come last, since cells may hold them.
fn of_one_width(splits: &[(u8, Vec<Line>)], spaces: &[Line]) -> Option<usize> {
    let starts_with_row = |(_, lines): &(u8, Vec<Line>)| {
        top_line(lines, spaces).is_some_and(|line| line.has_number) && !spaces_are_in_values(lines)
    };
    let rank = |(at, (delimiter, lines)): (usize, &(u8, Vec<Line>))| {
        let top = top_line(lines, spaces)?;
        let numbers = rows(lines, true).flat_map(|line| &line.cells).filter(|cell| is_number(cell)).count();
        // Without a header, a delimiter that finds no number loses to one that does.
        let hides_numbers = numbers == 0 && splits.iter().any(starts_with_row);
        Some((hides_numbers, *delimiter == SPACES, top.number, Reverse(numbers), at))
    };
    splits.iter().enumerate().filter_map(rank).min().map(|(.., at)| at)
}

/// Returns the header, or else the first line, if the rows below have its width. A few faulty rows may differ.
fn top_line<'a>(lines: &'a [Line], spaces: &[Line]) -> Option<&'a Line> {
    let lines = Vec::from_iter(rows(lines, false));
    let filled_width =
        |line: &Line| line.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    let is_top = |&at: &usize| {
        let (top, below) = (lines[at], &lines[at + 1..]);
        let fits =
            |line: &Line| line.cells.len() == top.cells.len() || filled_width(line) == filled_width(top);
        let is_spaced_row =
            |line: &Line| line.number == top.number && line.cells.len() == usual_width(spaces);
        let has_known_name = || top.cells.iter().any(|cell| Name::of(cell).is_known());
        let follows_titles = || {
            !top.has_number
                && (below[0].has_number || has_known_name())
                && !rows(spaces, true).any(is_spaced_row)
        };
        top.cells.iter().filter(|cell| !cell.is_empty()).count() > 1
            && fits(below[0])
            && (at == 0 || follows_titles())
            && 10 * below.iter().filter(|line| !fits(line)).count() <= below.len()
    };
    (0..lines.len() / 2).find(is_top).map(|at| lines[at])
}

/// Chooses the delimiter that fits most rows. It serves for a file with many faulty rows or an odd header.
fn of_most_rows(splits: &[(u8, Vec<Line>)], whole_lines: &[Line]) -> Option<usize> {
    for numeric in [true, false] {
        let best = splits.iter().map(|(_, lines)| fit(lines, numeric)).max().unwrap_or(0);
        let is_enough =
            best > fit(whole_lines, true) / 2 && (!numeric || 4 * best >= whole_lines.len().min(8));
        if is_enough
            && let Some(at) = splits.iter().position(|(_, lines)| 5 * fit(lines, numeric) >= 3 * best)
        {
            // Spaces may be part of text cells, so commas are preferred when they fit more rows.
            let commas =
                splits.iter().position(|(delimiter, lines)| *delimiter == b',' && fit(lines, false) > best);
            return commas.filter(|_| splits[at].0 == SPACES).or(Some(at));
        }
    }
    None
}

/// Detects one column of numbers. There `0,36` is one number, while elsewhere it may be a label and a score.
fn is_list(whole_lines: &[Line]) -> bool {
    let texts = Vec::from_iter(rows(whole_lines, false).map(|line| line.cells[0].as_str()));
    let (titles, values) = texts.split_at(texts.iter().take_while(|text| !is_number(text)).count());
    let has_two_names = titles.last().is_some_and(|header| header.contains(','));
    !values.is_empty()
        && values.iter().all(|text| is_number(text) || is_missing(text))
        && (titles.len() == 1 && has_one_name(whole_lines) || !has_two_names && is_decimal_list(values))
}

/// Detects rows such as `Class 1` and `Patient 7,0`, which all start with the same word.
fn spaces_are_in_values(spaces: &[Line]) -> bool {
    let mut firsts = rows(spaces, true).map(|line| &line.cells[0]).peekable();
    firsts.next().is_some_and(|first| {
        first.chars().all(char::is_alphabetic)
            && firsts.peek().is_some()
            && firsts.all(|other| other == first)
    })
}

/// Detects rows such as `1 0,9`, in which each comma lies inside a number.
fn commas_are_decimal(spaces: &[Line]) -> bool {
    let is_decimal = |cell: &String| !cell.ends_with(',') && is_number(cell);
    usual_width(spaces) > 1
        && rows(spaces, true).next().is_some()
        && (top_line(spaces, spaces).is_some_and(|line| !line.has_number) || !spaces_are_in_values(spaces))
        && rows(spaces, true).flat_map(|line| &line.cells).all(|cell| !cell.contains(',') || is_decimal(cell))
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

fn lines(mut head: &[u8], delimiter: u8, is_whole: bool) -> Result<Vec<Line>> {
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
