//! This module makes one table of the lists that a JSON object holds at any depth.

use std::collections::HashMap;

use crate::input::cell::{Cell, is_missing};
use crate::input::prelude::*;

pub struct List {
    /// These keys lead to the list.
    path: Vec<String>,
    pub table: Table,
    pub by_name: HashMap<String, usize>,
    /// If the list is a JSON object, the index holds its keys.
    pub index: Column,
    /// The list's entries are rows of several cells.
    pub has_rows: bool,
}

impl List {
    pub fn new(file: &str, path: &[String]) -> Self {
        let (table, index) = (Table::new(file, "JSON", "record"), Column::new("index".into(), true));
        Self { path: path.into(), table, by_name: HashMap::new(), index, has_rows: false }
    }

    pub fn key(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    fn parent(&self) -> &[String] {
        &self.path[..self.path.len().saturating_sub(1)]
    }

    fn is_array(&self) -> bool {
        self.index.len() == 0
    }

    fn has_name(&self, test: impl Fn(&Name) -> bool) -> bool {
        self.table.names().any(|name| test(&Name::of(name)))
    }

    fn names_label(&self) -> bool {
        self.has_name(Name::is_like_label)
    }

    fn names_cases(&self) -> bool {
        self.names_label() || self.has_name(|name| name.is_score() || name.is_prediction())
    }

    fn is_numbers(&self) -> bool {
        let is_numeric =
            |column: &Column| column.stored_texts().all(|text| is_number(text) || is_missing(text));
        self.is_array() && !self.has_rows && self.table.columns.iter().all(is_numeric)
    }

    /// Labels are a few words or whole numbers that repeat.
    fn could_be_labels(&self) -> bool {
        let is_class =
            |text: &String| Cell::read_either(text).value().is_none_or(|value| value.fract() == 0.0);
        let most = match (self.is_numbers(), self.names_label()) {
            (false, _) => self.table.rows - 1,
            (true, true) => (self.table.rows / 2).max(2),
            (true, false) => (self.table.rows - 1).min(2),
        };
        let texts = self.table.columns.first().and_then(Column::few_texts);
        self.is_array() && texts.is_some_and(|texts| texts.len() <= most && texts.iter().all(is_class))
    }
}

pub fn table(file: &str, mut lists: Vec<List>) -> Result<Table> {
    lists.retain(|list| !list.table.columns.is_empty());
    name_split_columns(&mut lists);
    let (mut records, columns): (Vec<List>, Vec<List>) =
        lists.into_iter().partition(|list| list.has_rows && list.is_array());
    // Other records, such as a schema or a history of training, are not cases.
    let names_cases = records.iter().any(List::names_cases);
    records.retain(|list| list.names_cases() || !names_cases);
    let rows = records.iter().map(|list| list.table.rows).max().unwrap_or(0);
    // A short list with other fields, such as a run's prompts, describes the run.
    let main = records.iter().find(|list| list.table.rows == rows);
    let main = main.map(|list| list.by_name.clone()).unwrap_or_default();
    records.retain(|list| {
        4 * list.table.rows > rows
            || 2 * list.by_name.keys().filter(|name| main.contains_key(*name)).count() > main.len()
    });
    let is_longer =
        |list: &&List| list.is_array() && list.table.rows > rows && (list.names_cases() || !names_cases);
    let are_cases = rows > 0 && columns.iter().filter(is_longer).count() < 2;
    if are_cases { stacked(file, records) } else { of_columns(file, columns) }
}

/// The "split" format of pandas stores the column names apart from the rows.
fn name_split_columns(lists: &mut [List]) {
    for at in 0..lists.len() {
        let data = &lists[at];
        let is_names = |list: &&List| {
            list.key() == "columns"
                && list.parent() == data.parent()
                && list.table.rows == data.table.columns.len()
        };
        if data.key() == "data"
            && let Some(names) = lists.iter().find(is_names)
        {
            let names = names.table.columns[0].clone();
            for (row, column) in lists[at].table.columns.iter_mut().enumerate() {
                column.name = names.text(row).into();
            }
        }
    }
}

/// Names each list by its key, or by its dotted path if another list has that key too.
fn names_of(lists: &[List]) -> Vec<String> {
    let is_shared = |key: &str| lists.iter().filter(|list| list.key() == key).count() > 1;
    let name = |list: &List| if is_shared(list.key()) { list.path.join(".") } else { list.key().into() };
    lists.iter().map(name).collect()
}

/// Puts lists of rows below one another, with a column that says which list each row is from.
fn stacked(file: &str, mut lists: Vec<List>) -> Result<Table> {
    if lists.len() == 1 {
        return Ok(lists.remove(0).table);
    }
    let (keys, mut table) = (names_of(&lists), Table::new(file, "JSON", "record"));
    let mut origin = Column::new("list".into(), true);
    for (list, key) in lists.into_iter().zip(&keys) {
        let mut more = list.table.finish()?;
        let shared = more.names().filter(|name| table.position(name).is_some()).count();
        // A record may leave out a field, so the lists need only share most of theirs.
        if table.rows > 0 && 2 * shared <= table.columns.len().max(more.columns.len()) {
            let (first, other) = (quoted(&keys[0]), quoted(key));
            let message = format!("Both {first} and {other} hold rows, but with different fields.");
            return Err(InputError::new(message).advice("Save each list as a file of its own."));
        }
        for column in more.columns.drain(..) {
            let at = table.position(&column.name).unwrap_or_else(|| {
                table.columns.push(column.emptied());
                table.columns.len() - 1
            });
            pad(&mut table.columns[at], table.rows);
            table.columns[at].append(&column);
        }
        (0..more.rows).for_each(|_| origin.push(key.as_bytes()));
        table.end_rows(table.rows as u32 + 1, more.rows);
    }
    table.columns.iter_mut().for_each(|column| pad(column, origin.len()));
    table.columns.push(origin);
    Ok(table)
}

fn pad(column: &mut Column, rows: usize) {
    (column.len()..rows).for_each(|_| column.push(b""));
}

fn of_columns(file: &str, mut lists: Vec<List>) -> Result<Table> {
    let is_curve = |list: &List| list.is_numbers() && Name::of(list.key()).is_curve();
    let curves = lists.iter().filter(|list| is_curve(list)).count();
    if curves > 1 && lists.len() - curves > 1 {
        lists.retain(|list| !is_curve(list));
    }
    if are_two_classes(&lists) {
        lists.retain(List::is_numbers);
        let rows = lists[0].table.rows.max(lists[1].table.rows);
        for List { table, .. } in &mut lists {
            pad(&mut table.columns[0], rows);
            table.rows = rows;
        }
        return side_by_side(file, lists);
    }
    // Each object with its own labels and a list as long as them is a table, as in `{"train": …, "test": …}`.
    let has_partner = |labels: &&List| {
        let is_partner =
            |list: &&List| list.parent() == labels.parent() && list.table.rows == labels.table.rows;
        labels.names_label() && labels.could_be_labels() && lists.iter().filter(is_partner).count() > 1
    };
    let mut parents = Vec::from_iter(lists.iter().filter(has_partner).map(|list| list.parent().to_vec()));
    parents.dedup();
    if parents.len() < 2 {
        return side_by_side(file, only_columns(lists));
    }
    let part = |parent: &Vec<String>| {
        let own = lists.extract_if(.., |list| list.parent() == parent).collect();
        Ok(List { table: side_by_side(file, only_columns(own))?, ..List::new(file, parent) })
    };
    stacked(file, parents.iter().map(part).collect::<Result<_>>()?)
}

/// Two lists of numbers may differ in length, unless there are labels that they would have to match.
fn are_two_classes(lists: &[List]) -> bool {
    let [first, second] = Vec::from_iter(lists.iter().filter(|list| list.is_numbers()))[..] else {
        return false;
    };
    let lengths = [first.table.rows, second.table.rows];
    let is_column = |list: &List| match list.is_numbers() {
        true => list.could_be_labels(),
        false => {
            lengths.contains(&list.table.rows)
                && (list.could_be_labels() || list.is_array() && lengths[0] == lengths[1])
        }
    };
    !lists.iter().any(is_column)
}

/// Leaves out the lists that are not columns, such as the class names, the settings or the points of a curve.
fn only_columns(mut lists: Vec<List>) -> Vec<List> {
    let longest = lists.iter().map(|list| list.table.rows).max().unwrap_or(0);
    let is_labels = |list: &List| list.names_label() && list.could_be_labels();
    let Some(main) = lists.iter().max_by_key(|list| (is_labels(list), list.table.rows)) else { return lists };
    let (parent, has_labels, is_array) = (main.parent().to_vec(), is_labels(main), main.is_array());
    let siblings = || lists.iter().filter(|list| list.parent() == parent);
    let rows = if has_labels { siblings().map(|list| list.table.rows).max().unwrap_or(0) } else { longest };
    let full = || lists.iter().filter(|list| list.table.rows == rows);
    let parents = Vec::from_iter(full().map(|list| list.parent().to_vec()));
    let keys = Vec::from_iter(full().map(|list| list.key().to_string()));
    lists.retain(|list| {
        // A list that is meant as a column is kept, so that its wrong length is reported.
        let is_long = 2 * list.table.rows > rows;
        let is_meant = if parents.iter().any(|parent| parent == list.parent()) {
            // Beside labels and scores, a few values are a metric for each fold or class.
            is_long || Name::of(list.key()).is_known() && (keys.len() < 2 || 10 * list.table.rows > rows)
        } else {
            is_long && (!has_labels || list.names_cases()) || keys.iter().any(|key| key == list.key())
        };
        list.table.rows == rows || is_meant && (list.is_array() || !is_array)
    });
    lists
}

fn side_by_side(file: &str, lists: Vec<List>) -> Result<Table> {
    let rows = lists.iter().map(|list| list.table.rows).max().unwrap_or(0);
    let (names, mut table) = (names_of(&lists), Table::new(file, "JSON", "record"));
    let Some(first) = lists.first().map(|list| list.index.clone()) else { return Ok(table) };
    for (List { table: part, index, has_rows, path, .. }, key) in lists.into_iter().zip(names) {
        let unlike = |how: String| {
            InputError::new(how).advice("Give every column one value for each case.").in_column(&key)
        };
        if part.rows != rows {
            let own = counted(part.rows, "value");
            return Err(unlike(format!("This column has {own}, and another has {rows}.")));
        }
        let is_aligned = index.len() != first.len() || index.texts().eq(first.texts());
        let row_of: HashMap<_, _> = index.texts().take_while(|_| !is_aligned).zip(0..).collect();
        for mut column in part.columns {
            if !has_rows && path.last() != Some(&key) {
                column.name.clone_from(&key);
            }
            if !is_aligned {
                let mut ordered = Column::new(column.name.clone(), true);
                for name in (0..rows).map(|row| first.text(row)) {
                    let lack = || unlike(format!("This column has no value for {}.", quoted(&name)));
                    ordered.push(column.text(*row_of.get(&name).ok_or_else(lack)?).as_bytes());
                }
                column = ordered;
            }
            table.columns.push(column);
        }
    }
    table.end_rows(1, rows);
    Ok(table)
}
