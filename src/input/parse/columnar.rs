//! This module fills a table from a format that stores named columns, such as Parquet.

use std::fmt::Write;

use serde::Deserialize;

use super::typed::{Value, values};
use crate::input::column::Column;
use crate::input::error::InputError;
use crate::input::table::{Table, Usage};
use crate::input::{limits, vectors};
use crate::text::decimal;

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Field {
    pub name: String,
    pub is_index: bool,
    pub is_float32: bool,
}

pub struct Columnar {
    table: Table,
    usage: Usage,
    fields: Vec<Filling>,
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
    pub fn new(name: &str, format: &str, fields: &[Field], usage: Usage) -> Result<Self, InputError> {
        let mut table = Table::new(name, format, "row");
        fields.iter().try_for_each(|field| table.add_column(&field.name))?;
        let filling = |(mut column, field): (Column, &Field)| {
            column.is_index = field.is_index;
            let lists = Lists::Held { lists: Vec::new(), filled: 0 };
            Filling { is_float32: field.is_float32, columns: vec![column], lists }
        };
        let fields = table.columns.drain(..).zip(fields).map(filling).collect();
        Ok(Self { table, usage, fields })
    }

    pub fn push_cells(&mut self, index: usize, numbers: &mut [f64], texts: &str) -> Result<(), InputError> {
        let field = &mut self.fields[index];
        field.to_decimals(numbers);
        values(numbers, texts).for_each(|value| value.push_to(&mut field.columns[0]));
        self.check_after(index)
    }

    /// Appends a list for each length. The entries of all the lists follow one another in `numbers`.
    pub fn push_lists(
        &mut self,
        index: usize,
        mut numbers: &mut [f64],
        lengths: &[u32],
    ) -> Result<(), InputError> {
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

    /// A check visits every column, so a wide table is checked only after its last field.
    fn check_after(&self, index: usize) -> Result<(), InputError> {
        if index + 1 == self.fields.len() { self.check() } else { Ok(()) }
    }

    fn check(&self) -> Result<(), InputError> {
        let columns = || self.fields.iter().flat_map(|field| &field.columns);
        if columns().count() > limits::COLUMNS {
            return Err(limits::too_many_columns());
        }
        columns().fold(self.usage, Usage::plus_cells).check()
    }

    pub fn finish(mut self) -> Result<Table, InputError> {
        self.fields.iter_mut().for_each(Filling::settle_lists);
        self.check()?;
        self.table.columns.extend(self.fields.into_iter().flat_map(|field| field.columns));
        let rows = self.table.columns.first().map_or(0, Column::len);
        (1..=rows as u32).for_each(|row| self.table.end_row(row));
        self.table.finish()
    }
}

impl Filling {
    /// A float32 means its shortest decimal, as in the same table's CSV. Widening 0.7 would give 0.699999988.
    fn to_decimals(&self, numbers: &mut [f64]) {
        let mut text = String::new();
        for number in numbers.iter_mut().filter(|_| self.is_float32) {
            text.clear();
            write!(text, "{:e}", *number as f32).expect("a string takes any text");
            *number = decimal::parse(&text).unwrap_or(*number);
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
