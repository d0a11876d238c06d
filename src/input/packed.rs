//! A worker that reads a segment of a file passes its columns on in this form.

use std::borrow::Cow;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;

use super::column::{Column, Store};
use super::texts::Texts;
use crate::stats::blocks::in_blocks;

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub enum Packed<'a> {
    Few { codes: &'a Bytes, cells: Vec<&'a Bytes> },
    Numbers { values: &'a Bytes, others: Vec<(u32, &'a str)> },
    Texts(Cow<'a, Texts>),
    Unread(usize),
}

impl Column {
    /// Starts a segment's column. It keeps its text unless the whole column is known to hold numbers.
    pub fn for_segment(holds_numbers: bool) -> Self {
        let mut column = Self::new(String::new(), true);
        if holds_numbers {
            column.store = Store::numbers();
        }
        column
    }

    pub fn packed(&self) -> Packed<'_> {
        match &self.store {
            Store::Few { codes, dictionary } => Packed::Few {
                codes: Bytes::new(codes),
                cells: dictionary.raw.iter().map(|cell| Bytes::new(cell)).collect(),
            },
            Store::Numbers { values, other_rows, others } => Packed::Numbers {
                values: Bytes::new(bytemuck::cast_slice(values)),
                others: other_rows.iter().copied().zip(others.iter()).collect(),
            },
            Store::Texts(texts) => Packed::Texts(Cow::Borrowed(texts)),
            Store::Unread { rows, .. } => Packed::Unread(*rows),
        }
    }

    /// Has the same effect as pushing each of the segment's cells.
    pub fn push_packed(&mut self, packed: Packed) {
        match (packed, &mut self.store) {
            (Packed::Few { codes, cells }, _) => {
                self.push_coded(codes, |column, code| column.push(cells[usize::from(code)]));
            }
            (Packed::Unread(rows), _) => self.skip(rows),
            (Packed::Texts(more), Store::Texts(texts)) => {
                in_blocks(more.len(), (), |(), rows| rows.for_each(|row| texts.push(more.get(row))));
            }
            (Packed::Texts(texts), _) => texts.iter().for_each(|text| self.push(text.as_bytes())),
            (
                Packed::Numbers { values: more, others: texts },
                Store::Numbers { values, other_rows, others },
            ) => {
                for (row, text) in texts {
                    other_rows.push(values.len() as u32 + row);
                    others.push(text);
                }
                Rc::make_mut(values).extend(more.as_chunks().0.iter().copied().map(f64::from_ne_bytes));
            }
            (Packed::Numbers { .. }, _) => unreachable!("a column of numbers stays one"),
        }
    }
}
