//! This module fills a table from JSON: an array of rows, JSON Lines, or an object of columns.

use super::json_array::RowArray;
use super::json_lists::{self, List};
use super::json_tokens::{Token, Tokens};
use crate::input::prelude::*;
use crate::input::table::Usage;
use crate::input::unicode::text_of;

/// This much text shows whether an object is a list or holds lists.
const LOOKAHEAD_BYTES: usize = 1 << 18;
/// This row depth means that no list is open.
const BETWEEN_LISTS: usize = usize::MAX;

#[derive(Clone, Copy, Default, PartialEq)]
enum Shape {
    /// Each top-level value is a row.
    #[default]
    Lines,
    /// Each member of the top-level value is a row.
    Rows,
    /// The top-level object holds lists at any depth. Each list is one column, or holds rows.
    Lists,
}

#[derive(Default)]
pub struct Json {
    name: String,
    shape: Shape,
    /// This many brackets are open around a row.
    row_depth: usize,
    tokens: Tokens,
    lists: Vec<List>,
    keys: Vec<String>,
    cells: Vec<Option<Vec<u8>>>,
    row_bytes: usize,
    /// This array inside a row is being read.
    array: Option<RowArray>,
    position: usize,
}

impl Json {
    /// Detects the shape of the JSON. Returns `None` if the text does not start like JSON.
    pub fn sniff(name: &str, head: &[u8]) -> Option<Self> {
        let (mut tokens, mut rest) = (Tokens::default(), head);
        let mut next = || {
            let token = tokens.next(&mut rest, false).ok()??;
            Some((token, tokens.open.len(), text_of(&tokens.text).into_owned()))
        };
        let (Token::Open { is_object }, ..) = next()? else { return None };
        let (mut has_lists, mut outer_keys, mut has_inner_label) = (false, Vec::new(), false);
        let (mut is_closed, mut seen, mut is_label, mut labels) = (false, 0, false, 0);
        while !is_closed && let Some((token, depth, text)) = next() {
            seen += 1;
            has_lists |= depth > 1;
            is_closed = depth == 0;
            labels += usize::from(is_label && token == Token::Scalar);
            is_label = (token, depth) == (Token::Key, 2) && Name::of(&text).is_label();
            has_inner_label |= is_label;
            outer_keys.extend(((token, depth) == (Token::Key, 1)).then_some(text));
        }
        if seen == 0 && !is_object {
            return None;
        }
        let follows = is_closed.then(|| next().is_some());
        // A line of delimited text may also begin with a vector, such as `[0.6, 0.4]`.
        let is_cell = rest.trim_ascii_start().first().is_some_and(|byte| b",;|".contains(byte));
        if follows == Some(false) && !is_object && is_cell {
            return None;
        }
        // The keys are the cases' numbers or names, if their values hold the labels.
        let are_numbered = has_inner_label && outer_keys.iter().all(|key| key.parse::<u64>().is_ok());
        let are_named = labels > 2 && 2 * labels > outer_keys.len();
        let (shape, row_depth) = match (is_object, follows) {
            (_, Some(true)) => (Shape::Lines, 0),
            (true, Some(false)) if !has_lists => (Shape::Lines, 0),
            (true, _) if !(are_numbered || are_named) => (Shape::Lists, BETWEEN_LISTS),
            _ => (Shape::Rows, 1),
        };
        let lists = Vec::from_iter((shape != Shape::Lists).then(|| List::new(name, &[])));
        let keys = vec![String::new(); limits::JSON_DEPTH + 1];
        Some(Self { name: name.into(), shape, row_depth, lists, keys, ..Self::default() })
    }

    pub fn usage(&self, before: Usage) -> Usage {
        let plus = |usage: Usage, list: &List| usage.plus_column(&list.table).plus_bytes(list.index.bytes());
        self.lists.iter().fold(before, plus)
    }

    /// Returns the table, if all the text is one list of rows.
    pub fn only_table(&mut self) -> Option<&mut Table> {
        self.lists.first_mut().filter(|_| self.shape != Shape::Lists).map(|list| &mut list.table)
    }

    /// Reads all complete tokens and returns the number of bytes used.
    pub fn read(&mut self, text: &[u8], at_end: bool) -> Result<usize> {
        let mut rest = text;
        while let Some(token) = self.next_token(&mut rest, at_end)? {
            let taken =
                if self.row_depth == BETWEEN_LISTS { self.seek_list(token, rest) } else { self.take(token) };
            taken.map_err(|error| self.tokens.placed(error))?;
        }
        Ok(text.len() - rest.len())
    }

    /// Between lists, a token is taken only if the text that may be looked ahead at has arrived too.
    fn next_token(&mut self, rest: &mut &[u8], at_end: bool) -> Result<Option<Token>> {
        if self.row_depth != BETWEEN_LISTS || at_end {
            return self.tokens.next(rest, at_end);
        }
        let length = rest.len().saturating_sub(LOOKAHEAD_BYTES);
        let mut early = &rest[..length];
        let token = self.tokens.next(&mut early, false);
        *rest = &rest[length - early.len()..];
        token
    }

    fn seek_list(&mut self, token: Token, rest: &[u8]) -> Result<()> {
        let depth = self.tokens.open.len();
        match token {
            Token::Key => self.keys[depth] = text_of(&self.tokens.text).into(),
            Token::Open { is_object } if depth > 1 && (!is_object || is_indexed_list(rest)) => {
                if self.lists.len() == limits::COLUMNS {
                    return Err(limits::too_many_columns());
                }
                self.lists.push(List::new(&self.name, &self.keys[1..depth]));
                self.row_depth = depth;
            }
            _ => {}
        }
        Ok(())
    }

    fn take(&mut self, token: Token) -> Result<()> {
        let row_depth = self.row_depth;
        // The depth counts only the brackets around a value, so its opening and closing tokens agree.
        let depth = self.tokens.open.len() - usize::from(matches!(token, Token::Open { .. }));
        let has_text = matches!(token, Token::Key | Token::Scalar);
        self.row_bytes +=
            if depth < row_depth { 0 } else { 1 + if has_text { self.tokens.text.len() } else { 0 } };
        if self.row_bytes > limits::LINE_BYTES {
            return Err(limits::value_too_long());
        }
        if let Some(mut array) = self.array.take() {
            array.take(token, &self.tokens.text);
            if token != Token::Close || depth > array.depth {
                self.array = Some(array);
                return Ok(());
            }
            array.cells().into_iter().try_for_each(|(ending, text)| self.set_cell(depth, &ending, text))?;
        } else {
            match token {
                Token::Key => self.keys[depth] = text_of(&self.tokens.text).into(),
                Token::Close if depth < row_depth && self.shape == Shape::Lists => {
                    self.row_depth = BETWEEN_LISTS
                }
                _ if depth < row_depth => {}
                Token::Open { is_object: false } if depth > row_depth || !self.has_array_rows() => {
                    self.array = Some(RowArray::new(depth));
                }
                Token::Scalar => self.set_cell(depth, "", self.tokens.text.clone())?,
                Token::Open { .. } | Token::Close => {}
            }
        }
        if depth == row_depth && matches!(token, Token::Close | Token::Scalar) {
            self.end_row();
        }
        Ok(())
    }

    fn has_array_rows(&self) -> bool {
        self.shape != Shape::Lists || self.keys[self.row_depth - 1] == "data"
    }

    fn set_cell(&mut self, depth: usize, ending: &str, text: Vec<u8>) -> Result<()> {
        let (row_depth, open) = (self.row_depth, &self.tokens.open);
        let Some(list) = self.lists.last_mut() else { return Ok(()) };
        let is_record = depth > row_depth && open[row_depth];
        list.has_rows |= depth > row_depth;
        let name =
            if is_record { self.keys[row_depth + 1..=depth].join(".") } else { self.position.to_string() };
        let name = name + ending;
        self.position += 1;
        let column = match list.by_name.get(&name) {
            Some(&column) => column,
            None => {
                let key = if depth == row_depth { list.key().to_string() + ending } else { String::new() };
                // The column needs its name now, so that an ID column keeps its text from the first cell.
                list.table.add_column(if is_record { &name } else { &key })?;
                let column = list.table.columns.len() - 1;
                (0..list.table.rows).for_each(|_| list.table.columns[column].push(b""));
                list.by_name.insert(name, column);
                column
            }
        };
        self.cells.resize(self.cells.len().max(column + 1), None);
        self.cells[column] = Some(text);
        Ok(())
    }

    fn end_row(&mut self) {
        let row_depth = self.row_depth;
        let Some(list) = self.lists.last_mut() else { return };
        self.cells.resize(list.table.columns.len(), None);
        for (column, cell) in list.table.columns.iter_mut().zip(self.cells.drain(..)) {
            column.push(&cell.unwrap_or_default());
        }
        list.table.end_row(list.table.rows as u32 + 1);
        if self.shape != Shape::Lines && self.tokens.open.last() == Some(&true) {
            list.index.push(self.keys[row_depth].as_bytes());
        }
        (self.position, self.row_bytes) = (0, 0);
    }

    pub fn into_table(mut self) -> Result<Table> {
        if self.shape == Shape::Lists {
            return json_lists::table(&self.name, self.lists);
        }
        let List { mut table, mut index, .. } = self.lists.remove(0);
        // Keys that are names, and not row numbers, identify the cases.
        if index.stored_texts().any(|key| key.parse::<u64>().is_err()) {
            index.name = "key".into();
            table.columns.push(index);
        }
        Ok(table)
    }
}

/// Tells an object whose members are the cases, as pandas writes a column, from one that holds lists.
/// The text starts after the object's opening bracket.
fn is_indexed_list(text: &[u8]) -> bool {
    let (mut tokens, mut rest) = (Tokens::default(), &text[..text.len().min(LOOKAHEAD_BYTES)]);
    _ = tokens.next(&mut &b"{"[..], false);
    let (mut members, mut are_numbered, mut arrays, mut entries, mut longest) = (0, true, 0, 0, 0);
    let mut numbered_cells = 0;
    while !tokens.open.is_empty()
        && let Ok(Some(token)) = tokens.next(&mut rest, false)
    {
        let is_numbered = token == Token::Key && tokens.text.iter().all(u8::is_ascii_digit);
        match (token, tokens.open.iter().position(|is_object| !is_object)) {
            (Token::Key, _) if tokens.open.len() == 1 => {
                members += 1;
                are_numbered &= is_numbered;
            }
            (Token::Key, None) if !are_numbered && tokens.open.len() == 2 => {
                numbered_cells += usize::from(is_numbered)
            }
            (Token::Open { .. }, Some(at)) if at + 1 == tokens.open.len() => {
                (arrays, entries) = (arrays + 1, 0)
            }
            (_, Some(_)) => (entries, longest) = (entries + 1, longest.max(entries + 1)),
            _ => {}
        }
    }
    // The arrays of many cases are their vectors of class scores, which are short.
    let are_vectors = members > 2 && (are_numbered || members.min(arrays) > 2 * longest);
    // A few members whose own keys number many rows are columns.
    let are_columns = numbered_cells > members * members;
    are_vectors || arrays == 0 && !are_columns && (members > 2 || tokens.open.is_empty())
}
