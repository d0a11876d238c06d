//! This module fills a table from a format that stores named columns, such as Parquet.

use serde::Deserialize;

use super::typed::{Value, push_bytes, values};
use crate::input::prelude::*;
use crate::input::table::{Unread, Usage};
use crate::input::unicode::nfc;
use crate::input::vectors;
use crate::stats::blocks::in_blocks;
use crate::text::float32::to_shortest_decimals;

#[derive(Clone, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Field {
    pub name: String,
    pub is_index: bool,
    pub is_float32: bool,
    /// The words have this order, lowest first.
    #[serde(default)]
    pub levels: Vec<String>,
}

pub struct Columnar {
    table: Table,
    usage: Usage,
    fields: Vec<Filling>,
    /// The file states this number of rows.
    rows: usize,
}

/// A field is one column, unless it holds lists of class scores.
struct Filling {
    is_float32: bool,
    columns: Vec<Column>,
    lists: Lists,
}

enum Lists {
    /// The first lists are held until they show what they are. A missing list is empty.
    Held {
        lists: Vec<Vec<f64>>,
        filled: usize,
    },
    Scores,
    Other,
}

impl Columnar {
    pub fn new(name: &str, format: &str, fields: &[Field], rows: usize, usage: Usage) -> Result<Self> {
        let mut table = Table::new(name, format, "row");
        fields.iter().try_for_each(|field| table.add_column(&field.name))?;
        let filling = |(mut column, field): (Column, &Field)| {
            column.is_index = field.is_index;
            column.levels = field.levels.iter().map(|level| nfc(level).into()).collect();
            let lists = Lists::Held { lists: Vec::new(), filled: 0 };
            Filling { is_float32: field.is_float32, columns: vec![column], lists }
        };
        let fields = table.columns.drain(..).zip(fields).map(filling).collect();
        Ok(Self { table, usage, fields, rows })
    }

    pub fn push_cells(&mut self, index: usize, numbers: &mut [f64], texts: &str) -> Result<()> {
        let fits = self.rows.saturating_mul(self.fields.len()) <= limits::TABLE_BYTES / 8;
        let field = &mut self.fields[index];
        field.to_decimals(numbers);
        let column = &mut field.columns[0];
        let (was_plain, numbers) = (column.holds_plain_numbers(), &numbers[column.extend_few(numbers)..]);
        // A column that is longer than a sample will be read to its end, unless the file passes a limit.
        let rows = if !was_plain && column.len() + numbers.len() > 5000 && fits { self.rows } else { 0 };
        column.reserve(rows);
        if !column.try_extend(numbers) {
            values(numbers, texts).for_each(|value| value.push_to(column));
            column.reserve(rows);
        }
        self.check_after(index)
    }

    /// Appends a cell for each code. The numbers and the texts are the cells that the codes stand for.
    pub fn push_codes(&mut self, index: usize, numbers: &mut [f64], texts: &str, codes: &[u8]) -> Result<()> {
        let field = &mut self.fields[index];
        field.to_decimals(numbers);
        let cells = Vec::from_iter(values(numbers, texts));
        field.columns[0].push_coded(codes, |column, code| cells[usize::from(code)].push_to(column));
        self.check_after(index)
    }

    /// Appends texts in UTF-8. With indices they are a dictionary, past whose end a cell is empty.
    pub fn push_texts(&mut self, index: usize, texts: &[&[u8]], indices: Option<&[u32]>) -> Result<()> {
        let column = &mut self.fields[index].columns[0];
        in_blocks(indices.map_or(texts.len(), <[u32]>::len), (), |(), rows| {
            for at in rows.map(|row| indices.map_or(row, |indices| indices[row] as usize)) {
                push_bytes(texts.get(at).copied().unwrap_or_default(), column);
            }
        });
        self.check_after(index)
    }

    /// Takes the cells so far as a sample, and starts the file again. It returns the fields that need not be read,
    /// which `choose` names from the sample and the number of rows.
    pub fn end_sample(&mut self, choose: impl FnOnce(Table, usize) -> Unread) -> Result<Vec<u32>> {
        let mut sample = self.table.clone();
        sample.columns.extend(self.fields.iter().map(|field| field.columns[0].clone()));
        let Unread { names, warning } = choose(with_rows(sample)?, self.rows);
        self.table.warnings.extend(warning);
        let mut unread = Vec::new();
        for (index, field) in (0..).zip(&mut self.fields) {
            let column = &mut field.columns[0];
            if names.contains(&column.name) {
                column.leave_unread(self.rows);
                unread.push(index);
            } else {
                *column = column.emptied();
            }
        }
        Ok(unread)
    }

    /// Appends a list for each length. The entries of all the lists follow one another in `numbers`.
    pub fn push_lists(&mut self, index: usize, mut numbers: &mut [f64], lengths: &[u32]) -> Result<()> {
        let field = &mut self.fields[index];
        for &length in lengths {
            let list;
            (list, numbers) = numbers.split_at_mut(length as usize);
            if !matches!(field.lists, Lists::Other) {
                field.to_decimals(list);
            }
            field.push_list(list);
        }
        self.check_after(index)
    }

    /// Returns false once a field's lists are known to be no class scores.
    #[cfg(feature = "python")]
    pub fn may_hold_scores(&self, index: usize) -> bool {
        !matches!(self.fields[index].lists, Lists::Other)
    }

    /// A check visits every column, so a wide table is checked only after every hundredth field.
    fn check_after(&self, index: usize) -> Result<()> {
        if self.fields.len() < 100 || index.is_multiple_of(100) { self.check() } else { Ok(()) }
    }

    fn check(&self) -> Result<()> {
        let columns = || self.fields.iter().flat_map(|field| &field.columns);
        if columns().count() > limits::COLUMNS {
            return Err(limits::too_many_columns());
        }
        columns().fold(self.usage, Usage::plus_cells).check()
    }

    pub fn finish(mut self) -> Result<Table> {
        self.fields.iter_mut().for_each(Filling::settle_lists);
        self.check()?;
        self.table.columns.extend(self.fields.into_iter().flat_map(|field| field.columns));
        with_rows(self.table)
    }
}

fn with_rows(mut table: Table) -> Result<Table> {
    let rows = table.columns.first().map_or(0, Column::len);
    if table.columns.iter().any(|column| column.len() != rows) {
        return Err(InputError::new("The columns differ in length.").advice("Export the file again."));
    }
    table.end_rows(1, rows);
    table.finish()
}

impl Filling {
    fn to_decimals(&self, numbers: &mut [f64]) {
        if self.is_float32 {
            to_shortest_decimals(numbers);
        }
    }

    fn push_list(&mut self, list: &[f64]) {
        match &mut self.lists {
            Lists::Held { lists, filled } => {
                // One entry past the limit is enough to reject the list.
                lists.push(list[..list.len().min(limits::VECTOR_ENTRIES + 1)].into());
                *filled += usize::from(!list.is_empty());
                if *filled == vectors::SAMPLED {
                    self.settle_lists();
                }
            }
            Lists::Scores if list.len() == self.columns.len() => {
                values(list, "").zip(&mut self.columns).for_each(|(value, column)| value.push_to(column));
            }
            Lists::Scores | Lists::Other => {
                let text = Value::Text(if list.is_empty() { "" } else { "[…]" });
                self.columns.iter_mut().for_each(|column| text.push_to(column));
            }
        }
    }

    fn settle_lists(&mut self) {
        let Lists::Held { lists, .. } = &mut self.lists else { return };
        let (lists, name) = (std::mem::take(lists), &self.columns[0].name);
        let filled: Vec<Vec<f64>> = lists.iter().filter(|list| !list.is_empty()).cloned().collect();
        let classes = vectors::classes(name, &filled);
        if let Some(width @ 2..) = classes {
            self.columns = vectors::entry_columns(name, width);
        }
        self.lists = if classes.is_some() { Lists::Scores } else { Lists::Other };
        lists.iter().for_each(|list| self.push_list(list));
    }
}
