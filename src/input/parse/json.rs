//! This module fills a table from JSON: an array of rows, JSON Lines, or an object of columns.

use std::collections::HashMap;

use super::json_tokens::{Token, Tokens};
use crate::input::column::Column;
use crate::input::error::InputError;
use crate::input::limits;
use crate::input::names::Name;
use crate::input::table::{Table, Usage};
use crate::input::unicode::text_of;
use crate::text::words::{counted, quoted};

/// A shape's integer value is the number of brackets that are open around a row.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// Each top-level value is a row.
    Lines,
    /// Each member of the top-level value is a row.
    Rows,
    /// Each member of the top-level object is a list, which holds one column or all the rows.
    Lists,
}

pub struct Json {
    name: String,
    shape: Shape,
    tokens: Tokens,
    lists: Vec<List>,
    keys: Vec<String>,
    cells: Vec<Option<Vec<u8>>>,
    row_bytes: usize,
    /// While an array inside a row is being read, this field holds its text so far and its depth.
    vector: Option<(Vec<u8>, usize)>,
    position: usize,
}

struct List {
    key: String,
    table: Table,
    by_name: HashMap<String, usize>,
    /// If the list is a JSON object, the index holds its keys.
    index: Column,
    has_records: bool,
}

impl List {
    fn new(file: &str, key: &str) -> Self {
        let (table, index) = (Table::new(file, "JSON", "record"), Column::new("index".into(), true));
        Self { key: key.into(), table, by_name: HashMap::new(), index, has_records: false }
    }
}

impl Json {
    /// Detects the shape of the JSON. Returns `None` if the text does not start like JSON.
    pub fn sniff(name: &str, head: &[u8]) -> Option<Self> {
        let (mut tokens, mut rest) = (Tokens::default(), head);
        let mut next = || {
            tokens
                .next(&mut rest, false)
                .ok()
                .flatten()
                .map(|token| (token, tokens.open.len(), text_of(&tokens.text).into_owned()))
        };
        let (Token::Open { is_object }, ..) = next()? else { return None };
        let (mut has_lists, mut outer_keys, mut has_inner_label) = (false, Vec::new(), false);
        let (mut is_closed, mut seen) = (false, 0);
        while !is_closed && let Some((token, depth, text)) = next() {
            seen += 1;
            has_lists |= depth > 1;
            is_closed = depth == 0;
            match (token, depth) {
                (Token::Key, 1) => outer_keys.push(text),
                (Token::Key, 2) => has_inner_label |= Name::of(&text).is_label(),
                _ => {}
            }
        }
        if seen == 0 && !is_object {
            return None;
        }
        let follows = is_closed.then(|| next().is_some());
        // A line of delimited text may also begin with a vector, such as `[0.6, 0.4]`.
        if follows == Some(false)
            && !is_object
            && rest.trim_ascii_start().first().is_some_and(|byte| b",;|".contains(byte))
        {
            return None;
        }
        let shape = match (is_object, follows) {
            (_, Some(true)) => Shape::Lines,
            (true, Some(false)) if !has_lists => Shape::Lines,
            (true, _) if !(has_inner_label && outer_keys.iter().all(|key| key.parse::<u64>().is_ok())) => {
                Shape::Lists
            }
            _ => Shape::Rows,
        };
        let lists = Vec::from_iter((shape != Shape::Lists).then(|| List::new(name, "")));
        let keys = vec![String::new(); limits::JSON_DEPTH + 1];
        Some(Self {
            name: name.into(),
            shape,
            tokens: Tokens::default(),
            lists,
            keys,
            cells: Vec::new(),
            row_bytes: 0,
            vector: None,
            position: 0,
        })
    }

    pub fn usage(&self, before: Usage) -> Usage {
        self.lists
            .iter()
            .fold(before, |usage, list| usage.plus_column(&list.table).plus_bytes(list.index.bytes()))
    }

    /// Reads all complete tokens and returns the number of bytes used.
    pub fn read(&mut self, text: &[u8], at_end: bool) -> Result<usize, InputError> {
        let mut rest = text;
        while let Some(token) = self.tokens.next(&mut rest, at_end)? {
            self.take(token).map_err(|error| self.tokens.placed(error))?;
        }
        Ok(text.len() - rest.len())
    }

    fn take(&mut self, token: Token) -> Result<(), InputError> {
        let row_depth = self.shape as usize;
        // The depth counts only the brackets around a value, so its opening and closing tokens agree.
        let depth = self.tokens.open.len() - usize::from(matches!(token, Token::Open { .. }));
        let has_text = matches!(token, Token::Key | Token::Scalar);
        self.row_bytes +=
            if depth < row_depth { 0 } else { 1 + if has_text { self.tokens.text.len() } else { 0 } };
        if self.row_bytes > limits::LINE_BYTES {
            return Err(limits::value_too_long());
        }
        if let Some((mut text, own_depth)) = self.vector.take() {
            if token == Token::Scalar {
                text.extend_from_slice(if text.len() > 1 { b"," } else { b"" });
                text.extend_from_slice(if self.tokens.text.is_empty() { b"null" } else { &self.tokens.text });
            }
            if token != Token::Close || depth > own_depth {
                self.vector = Some((text, own_depth));
                return Ok(());
            }
            text.push(b']');
            self.set_cell(depth, text)?;
        } else {
            match token {
                Token::Key => self.keys[depth] = text_of(&self.tokens.text).into(),
                Token::Open { .. } if depth + 1 == row_depth && self.shape == Shape::Lists => {
                    self.begin_list()?
                }
                _ if depth < row_depth => {}
                Token::Open { is_object: false } if depth > row_depth || !self.has_array_rows() => {
                    self.vector = Some((b"[".into(), depth));
                }
                Token::Scalar => self.set_cell(depth, self.tokens.text.clone())?,
                Token::Open { .. } | Token::Close => {}
            }
        }
        if depth == row_depth && matches!(token, Token::Close | Token::Scalar) {
            self.end_row();
        }
        Ok(())
    }

    fn has_array_rows(&self) -> bool {
        self.shape != Shape::Lists || self.keys[1] == "data"
    }

    fn begin_list(&mut self) -> Result<(), InputError> {
        if self.lists.len() == limits::COLUMNS {
            return Err(limits::too_many_columns());
        }
        self.lists.push(List::new(&self.name, &self.keys[1]));
        Ok(())
    }

    fn set_cell(&mut self, depth: usize, text: Vec<u8>) -> Result<(), InputError> {
        let (row_depth, open) = (self.shape as usize, &self.tokens.open);
        let Some(list) = self.lists.last_mut() else { return Ok(()) };
        let is_record = depth > row_depth && open[row_depth];
        list.has_records |= is_record;
        let name =
            if is_record { self.keys[row_depth + 1..=depth].join(".") } else { self.position.to_string() };
        self.position += 1;
        let column = match list.by_name.get(&name) {
            Some(&column) => column,
            None => {
                // The column needs its name now, so that an ID column keeps its text from the first cell.
                list.table.add_column(if is_record {
                    &name
                } else if depth == row_depth {
                    &list.key
                } else {
                    ""
                })?;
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
        let row_depth = self.shape as usize;
        let Some(list) = self.lists.last_mut() else { return };
        self.cells.resize(list.table.columns.len(), None);
        for (column, cell) in list.table.columns.iter_mut().zip(self.cells.drain(..)) {
            column.push(&cell.unwrap_or_default());
        }
        list.table.end_row(list.table.rows as u32 + 1);
        if self.shape == Shape::Lists && self.tokens.open.last() == Some(&true) {
            list.index.push(self.keys[row_depth].as_bytes());
        }
        (self.position, self.row_bytes) = (0, 0);
    }

    pub fn into_table(mut self) -> Result<Table, InputError> {
        let is_rows = |list: &List| {
            self.shape != Shape::Lists || list.has_records && list.index.len() == 0 || list.key == "data"
        };
        let rows = (0..self.lists.len())
            .filter(|&at| is_rows(&self.lists[at]))
            .max_by_key(|&at| self.lists[at].table.rows);
        let Some(rows) = rows else { return side_by_side(&self.name, self.lists) };
        let mut rows = self.lists.swap_remove(rows);
        if let Some(other) = self.lists.iter().find(|list| is_rows(list) && list.table.rows > 0) {
            let message = format!("Both {} and {} hold rows.", quoted(&rows.key), quoted(&other.key));
            return Err(InputError::new(message).advice("Save each list as a file of its own."));
        }
        // The "split" format of pandas stores the column names separately from the rows.
        let names = self
            .lists
            .iter()
            .find(|list| list.key == "columns" && list.table.rows == rows.table.columns.len());
        if let Some(names) = names.and_then(|list| list.table.columns.first()) {
            rows.table
                .columns
                .iter_mut()
                .enumerate()
                .for_each(|(at, column)| column.name = names.text(at).into());
        }
        Ok(rows.table)
    }
}

fn side_by_side(file: &str, mut lists: Vec<List>) -> Result<Table, InputError> {
    let rows = lists.iter().map(|list| list.table.rows).max().unwrap_or(0);
    // A short list, such as the class names, is not a column.
    lists.retain(|list| 2 * list.table.rows > rows || Name::of(&list.key).is_known());
    let mut table = Table::new(file, "JSON", "record");
    let Some(first) = lists.first().map(|list| list.index.clone()) else { return Ok(table) };
    for List { key, table: part, index, .. } in lists {
        let unlike = |how: String| {
            InputError::new(how).advice("Give every column one value for each case.").in_column(&key)
        };
        if part.rows != rows {
            return Err(unlike(format!(
                "This column has {}, and another has {rows}.",
                counted(part.rows, "value")
            )));
        }
        let is_aligned =
            index.len() != first.len() || (0..first.len()).all(|row| index.text(row) == first.text(row));
        let row_of: HashMap<_, _> =
            (0..index.len()).filter(|_| !is_aligned).map(|row| (index.text(row), row)).collect();
        for mut column in part.columns {
            if !is_aligned {
                let mut ordered = Column::new(column.name.clone(), true);
                for name in (0..rows).map(|row| first.text(row)) {
                    let row = row_of
                        .get(&name)
                        .ok_or_else(|| unlike(format!("This column has no value for {}.", quoted(&name))))?;
                    ordered.push(column.text(*row).as_bytes());
                }
                column = ordered;
            }
            table.columns.push(column);
        }
    }
    (1..=rows as u32).for_each(|record| table.end_row(record));
    Ok(table)
}
