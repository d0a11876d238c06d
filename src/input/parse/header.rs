//! This module finds the column names and the line where the data rows begin.

use super::dialect::{Line, typical_rows, usual_width};
use crate::input::cell::is_missing;
use crate::input::prelude::*;

pub const SEARCHED_LINES: usize = 60;

#[derive(Default)]
pub struct Header {
    /// Each column has a name, which is empty if the file gives none.
    pub names: Vec<String>,
    /// The original cells are kept to recognise a repeated header.
    pub cells: Vec<String>,
    pub first_row: u32,
    pub kinds: Kinds,
    pub warning: Option<Warning>,
}

/// The types of the columns show whether a line that starts with `#` is a row or a comment.
#[derive(Default)]
pub struct Kinds {
    numeric: Vec<bool>,
    /// If the first column is named like a label, these are its values.
    labels: Vec<String>,
}

impl Kinds {
    pub fn admit(&self, cells: &[String]) -> bool {
        let has_misfit = cells.iter().zip(&self.numeric).any(|(cell, &numeric)| numeric && is_word(cell));
        let is_commented_out = self.labels.iter().any(|label| label == without_hash(&cells[0]));
        self.numeric.len() > 1 && !has_misfit && !is_commented_out
    }
}

/// The body is the rows of the most common width. They show what each column holds.
pub struct Body<'a> {
    rows: Vec<&'a Line>,
    numeric: Vec<bool>,
}

impl<'a> Body<'a> {
    pub fn new(lines: &'a [Line]) -> Self {
        let width = usual_width(lines);
        let rows: Vec<&Line> =
            typical_rows(lines).into_iter().filter(|line| line.cells.len() == width).collect();
        let is_numeric = |column: usize| {
            let count = |test: fn(&str) -> bool| rows.iter().filter(|row| test(&row.cells[column])).count();
            count(is_number) > 0 && 2 * count(is_number) >= rows.len() - count(is_missing)
        };
        Self { numeric: (0..width).map(is_numeric).collect(), rows }
    }

    fn width(&self) -> usize {
        self.numeric.len()
    }

    fn words_over_numbers(&self, line: &Line) -> usize {
        let columns = &self.numeric[self.width().saturating_sub(line.cells.len()).min(1)..];
        line.cells.iter().zip(columns).filter(|&(cell, &numeric)| numeric && is_word(cell)).count()
    }

    pub fn is_row(&self, line: &Line) -> bool {
        !line.is_comment
            && line.has_number
            && line.cells.len() == self.width()
            && self.words_over_numbers(line) == 0
    }

    pub fn is_like_names(&self, line: &Line) -> bool {
        self.words_over_numbers(line) > 0 || !line.has_number && known_names(line) > 0 && !self.recurs(line)
    }

    fn kinds(&self, names: &[String]) -> Kinds {
        let has_labels = names.first().is_some_and(|name| Name::of(name).is_label());
        let labels = self.rows.iter().filter(|_| has_labels).map(|row| row.cells[0].clone()).collect();
        Kinds { numeric: self.numeric.clone(), labels }
    }

    /// Returns whether a word in this line also appears in another row of the same column.
    fn recurs(&self, line: &Line) -> bool {
        let others = || self.rows.iter().filter(|row| row.cells != line.cells);
        let recurs = |(column, cell): (usize, &String)| {
            let mut column = others().filter_map(|row| row.cells.get(column));
            is_word(cell) && column.any(|other| label_key(other) == label_key(cell))
        };
        line.cells.iter().enumerate().any(recurs)
    }

    /// Counts the cells below a line that are written as whole numbers, and those that are filled.
    fn whole_below(&self, line: &Line, column: usize) -> (usize, usize) {
        let cells = self.rows.iter().filter(|row| row.number > line.number).map(|row| &row.cells[column]);
        let filled = cells.filter(|cell| !is_missing(cell));
        (filled.clone().filter(|cell| cell.parse::<i64>().is_ok()).count(), filled.count())
    }

    /// A line of 0, 1, ... is pandas' header if it stands above decimals. Above whole numbers it may be a row.
    fn is_pandas_header(&self, line: &Line) -> bool {
        let has_decimals = |(whole, filled): (usize, usize)| 2 * whole < filled;
        is_numbered(line, 2) && (0..self.width()).any(|column| has_decimals(self.whole_below(line, column)))
    }

    /// Returns whether a line of whole numbers would also fit as a row, since each column has such a number.
    fn could_hold(&self, line: &Line) -> bool {
        (0..self.width()).all(|column| self.whole_below(line, column).0 > 0)
    }

    fn is_blank(&self, column: usize) -> bool {
        self.rows.iter().all(|row| row.cells.get(column).is_none_or(String::is_empty))
    }

    fn has_row_names(&self) -> bool {
        let rows = &self.rows;
        let repeats =
            |(at, row): (usize, &&Line)| rows[..at].iter().any(|other| other.cells[0] == row.cells[0]);
        !rows.iter().enumerate().any(repeats)
    }
}

fn is_word(cell: &str) -> bool {
    !is_missing(cell) && !is_number(cell)
}

fn without_hash(cell: &str) -> &str {
    cell.trim_start_matches('#').trim()
}

fn known_names(line: &Line) -> usize {
    line.cells.iter().filter(|cell| Name::of(cell).is_known()).count()
}

pub fn find(lines: &[Line]) -> Header {
    let body = Body::new(lines);
    let first_row = lines.iter().position(|line| body.is_row(line));
    let flags = orange_flags(lines);
    let numbered = lines.get(first_row.unwrap_or(0)).filter(|line| body.is_pandas_header(line));
    let Some(line) = flags.map(|_| &lines[0]).or_else(|| named_line(lines, &body, first_row)).or(numbered)
    else {
        let first_row = first_row.or(lines.iter().position(|line| !line.is_comment)).unwrap_or(0);
        return without_header(lines, &body, first_row);
    };
    let mut names = line.cells.clone();
    if let Some(bare) = names[0].strip_prefix('#').filter(|bare| !bare.is_empty()) {
        names[0] = bare.into();
    }
    while names.last().is_some_and(String::is_empty) && body.is_blank(names.len() - 1) {
        names.pop();
    }
    // R writes no header for its row names. If the first column is not row names, the rows are too long.
    if line.cells.len() + 1 == body.width() && !body.is_blank(body.width() - 1) && body.has_row_names() {
        names.insert(0, String::new());
    }
    Header {
        kinds: body.kinds(&names),
        names,
        cells: line.cells.clone(),
        first_row: flags.unwrap_or(line).number + 1,
        warning: numbered.filter(|first| first.number == line.number && body.could_hold(line)).map(|_| {
            let message =
                "The first line numbers the columns from 0, as pandas does, so it was taken as the header.";
            Warning::new(WarningCode::HeaderGuessed, message)
        }),
    }
}

/// Orange writes a line of types and a line of flags below the names. This function finds the second.
fn orange_flags(lines: &[Line]) -> Option<&Line> {
    let [_, types, flags, ..] = lines else { return None };
    let is_flag = |cell: &String| ["", "class", "meta", "weight", "ignore"].contains(&cell.as_str());
    (types.cells.iter().any(|cell| cell == "continuous") && flags.cells.iter().all(is_flag)).then_some(flags)
}

fn named_line<'a>(lines: &'a [Line], body: &Body, first_row: Option<usize>) -> Option<&'a Line> {
    let has_numbers = body.numeric.contains(&true);
    let is_candidate = |&(at, line): &(usize, &Line)| {
        let filled = line.cells.iter().filter(|cell| !cell.is_empty()).count();
        let is_wide = line.cells.len() + 1 >= body.width() && (filled > 1 || body.width() <= 2);
        let is_new = lines[..at].iter().all(|earlier| earlier.cells != line.cells);
        let is_named = if !has_numbers {
            !body.recurs(line) && (at == 0 || known_names(line) > 1)
        } else if first_row.is_none_or(|first| at < first) {
            body.words_over_numbers(line) > 0 || known_names(line) > 0
        } else {
            // A title such as "Exported;2026" looks like a data row, and so does the header "0,1,label".
            let is_surely_header = !line.has_number && known_names(line) > 1 && at < 10;
            is_surely_header
                || at == 0 && (known_names(line) > 0 && !body.recurs(line) || is_numbered(line, 3))
        };
        !line.is_comment && is_wide && is_new && is_named
    };
    let candidates = lines.iter().enumerate().take(SEARCHED_LINES).filter(is_candidate);
    let likeness = |line: &Line| {
        let is_wide = line.cells.len() >= body.width();
        (known_names(line), !body.recurs(line), is_wide, body.words_over_numbers(line))
    };
    candidates.map(|(_, line)| line).max_by_key(|line| likeness(line))
}

/// Detects pandas' default column names (0, 1, 2, ...), which may follow a blank for the index.
fn is_numbered(line: &Line, fewest: usize) -> bool {
    let names = line.cells.iter().skip_while(|cell| cell.is_empty());
    line.cells.len() >= fewest && names.enumerate().all(|(at, name)| *name == at.to_string())
}

/// Returns the names in a comment such as `# label score`, if there is one for each column.
fn names_in_comment(line: &Line, width: usize) -> Option<Vec<String>> {
    let filled: Vec<&str> =
        line.cells.iter().map(|cell| without_hash(cell)).filter(|cell| !cell.is_empty()).collect();
    let words =
        filled.iter().flat_map(|cell| cell.split([' ', ',', '\t'])).filter(|word| !word.is_empty()).collect();
    // The first column may itself be named `#`.
    let is_header = known_names(line) > 0 || line.cells.iter().any(|cell| Name::of(cell).is_label());
    let all = line.cells.iter().filter(|_| is_header).map(String::as_str).collect();
    let names = [filled, all, words].into_iter().find(|names| names.len() == width)?;
    names.iter().any(|name| is_word(name)).then(|| names.into_iter().map(String::from).collect())
}

/// Handles a file with no plain header line. A comment above the rows may name the columns, as in NumPy.
fn without_header(lines: &[Line], body: &Body, mut first_row: usize) -> Header {
    let width = (0..body.width()).rfind(|&column| !body.is_blank(column)).map_or(0, |last| last + 1);
    let kinds = body.kinds(&[]);
    let is_row =
        |line: &&Line| line.has_number && line.cells.len() == body.width() && kinds.admit(&line.cells);
    first_row -= lines[..first_row].iter().rev().take_while(is_row).count();
    let comments = lines[..first_row].iter().rev().take_while(|line| line.is_comment).enumerate();
    let named = comments
        .filter(|(above, line)| *above == 0 || known_names(line) > 0)
        .filter_map(|(_, line)| Some((line, names_in_comment(line, width)?)))
        .min_by_key(|(line, _)| known_names(line) == 0);
    let after_names = named.as_ref().map_or(u32::MAX, |(line, _)| line.number + 1);
    let (cells, names) =
        named.map_or((Vec::new(), vec![String::new(); width]), |(line, names)| (line.cells.clone(), names));
    // A line with a number may be a malformed row, so only lines without numbers are skipped as titles.
    let may_be_row = |line: &&Line| line.has_number && !line.is_comment && line.cells.len() + 1 >= width;
    let start = lines.iter().take(first_row + 1).find(may_be_row);
    let first_row = start.or(lines.get(first_row)).map_or(0, |line| line.number).min(after_names);
    Header { kinds: body.kinds(&names), names, cells, first_row, warning: None }
}
