//! This module chooses the columns that leave Python for a widget, because a notebook stores all that leaves.

use foldhash::HashMap;
use serde_json::json;

use crate::input::build::Dataset;
use crate::input::build::values::{Kind, Values};
use crate::input::cell::is_missing;
use crate::input::column::Distinct;
use crate::input::infer::unread;
use crate::input::lookup::{find_columns, is_ignored};
use crate::input::parse::columnar::Field;
use crate::input::prelude::*;
use crate::input::reading::{Reading, Source};
use crate::input::reason::Reason;
use crate::text::decimal;
use crate::text::float32::to_shortest_decimals;
use crate::text::numbers::plain;

/// A column has this form in src/input/parse/typed.rs.
pub struct Cells {
    pub field: Field,
    pub numbers: Vec<f64>,
    pub texts: String,
}

pub struct Needed<'a> {
    pub tables: &'a [Table],
    pub reading: &'a Reading,
    pub choices: &'a Choices,
    /// A reading that raises a question has no dataset.
    pub dataset: Option<&'a Dataset>,
    /// These columns leave as they are, whatever their roles.
    pub included: &'a [String],
}

impl Needed<'_> {
    /// Returns the columns of a table that the analysis uses, or that the caller has named.
    pub fn columns(&self, index: usize) -> Vec<usize> {
        let (table, file) = (&self.tables[index], &self.reading.files[index]);
        let mut used = unread::named(table, &Choices { keeps_features: false, ..self.choices.clone() });
        used.extend(find_columns(table, self.included));
        used.extend(find_columns(table, self.reading.split.iter().map(|split| &split.column)));
        used.extend(self.ids(index).into_iter().chain(file.dependence.repeats.map(|(column, _)| column)));
        let searched =
            self.dataset.filter(|_| self.choices.keeps_features).map(|all| &all.descriptive[index]);
        used.extend(searched.into_iter().flatten().filter(|&&at| !self.is_free_text(table, at)));
        for (at, output) in file.outputs.iter().enumerate() {
            let is_reported = match self.dataset {
                Some(dataset) => {
                    dataset.models.iter().any(|model| (model.table, model.output) == (index, at))
                }
                None => self.choices.only.is_empty() || matches!(output.source, Source::ClassScores(_)),
            };
            if let Source::Confidence { predicted, .. } = output.source {
                used.extend(is_reported.then_some(predicted));
            }
            used.extend(output.columns().into_iter().filter(|_| is_reported));
        }
        let has_use = |&at: &usize| match (file.role(at), file.reason(at)) {
            (Role::Score | Role::Confidence, _) => false,
            // A name alone can make a column a prediction, even if it holds free text.
            (Role::Prediction, _) => {
                self.reading.classes.count_known(&Keyed::of(&table.columns[at]).keys).0 > 0
            }
            // With several labels, the reading itself has set aside the columns of all but one.
            (Role::Unused, Reason::Chosen) => {
                self.choices.multi_label && !is_ignored(table, at, self.choices)
            }
            (Role::Unused, reason) => matches!(reason, Reason::InCondition | Reason::NamesSplits),
            _ => true,
        };
        Vec::from_iter((0..table.columns.len()).filter(|at| used.contains(at) || has_use(at)))
    }

    /// Tells whether a column holds words of which none is common enough to form a slice, such as names.
    fn is_free_text(&self, table: &Table, at: usize) -> bool {
        let is_common = |(text, rows): (&String, usize)| !is_missing(text) && rows >= 20;
        let has_common = |cells: Distinct| cells.texts.iter().zip(cells.sizes()).any(is_common);
        Values::of(table, at, self.choices).ok().is_none_or(|values| matches!(values.kind, Kind::Text(_)))
            && !has_common(table.columns[at].distinct())
    }

    fn ids(&self, index: usize) -> Vec<usize> {
        let file = &self.reading.files[index];
        let clusters =
            file.dependence.clusters.as_ref().map(|&(column, _)| column).or(file.dependence.declined);
        file.columns(Role::Id).chain(file.key.iter().copied()).chain(clusters).collect()
    }

    /// Returns each table's columns. An ID becomes a code, which is the same in all the tables.
    pub fn cells(&self) -> Vec<Vec<Cells>> {
        let (mut codes, mut rows_before) = (HashMap::default(), 0);
        let of_table = |(index, table): (usize, &Table)| {
            let shown =
                Choices { roles: Vec::new(), cluster: None, keeps_features: false, ..self.choices.clone() };
            let mut as_they_are = unread::named(table, &shown);
            as_they_are.extend(find_columns(table, self.included));
            let file = &self.reading.files[index];
            let is_secret = |at| {
                self.ids(index).contains(&at)
                    && !as_they_are.contains(&at)
                    && matches!(file.role(at), Role::Id | Role::Unused)
            };
            let cells = |at| match is_secret(at) {
                true => coded(&table.columns[at], &mut codes, rows_before),
                false => cells_of(&table.columns[at]),
            };
            let columns = self.columns(index).into_iter().map(cells).collect();
            rows_before += table.rows;
            columns
        };
        self.tables.iter().enumerate().map(of_table).collect()
    }
}

fn as_texts(column: &Column, mut write: impl FnMut(usize, &str, &mut String)) -> Cells {
    let mut texts = String::new();
    for (row, text) in column.texts().enumerate() {
        write(row, &text, &mut texts);
        texts.push('\0');
    }
    Cells { field: field_of(column, true), numbers: vec![f64::NAN; column.len()], texts }
}

fn field_of(column: &Column, is_float32: bool) -> Field {
    Field { name: column.name.clone(), is_index: false, is_float32, levels: column.levels.clone() }
}

/// Replaces each ID with the position of its first row. A code is text, so that it cannot be a score.
fn coded(column: &Column, codes: &mut HashMap<String, usize>, rows_before: usize) -> Cells {
    let mut cells = as_texts(column, |row, id, texts| {
        if !is_missing(id) {
            *texts += &format!("id{}", codes.entry(id.into()).or_insert(rows_before + row));
        }
    });
    cells.field.levels.clear();
    cells
}

fn cells_of(column: &Column) -> Cells {
    let printable = |text: &str| text.replace('\0', " ");
    let is_byte = |text: &String| text.parse::<u8>().is_ok_and(|number| plain(number.into()) == *text);
    if !column.holds_plain_numbers() && !column.few_texts().is_some_and(|texts| texts.iter().all(is_byte)) {
        return as_texts(column, |_, text, texts| *texts += &printable(text));
    }
    let numbers = column.plain_numbers().map_or_else(
        || column.texts().map(|text| decimal::parse(&*text).unwrap_or(f64::NAN)).collect(),
        <[f64]>::to_vec,
    );
    let others = (0..numbers.len()).filter(|&row| numbers[row].is_nan());
    let texts = others.map(|row| printable(&column.text(row)) + "\0").collect();
    let is_float32 = numbers.chunks(1024).all(|block| {
        let mut short = block.to_vec();
        to_shortest_decimals(&mut short);
        block.iter().zip(short).all(|(&number, short)| number.is_nan() || number == short)
    });
    Cells { field: field_of(column, is_float32), numbers, texts }
}

/// Writes the file of columns that docs/embedding.md describes. Each column takes the smallest type that loses nothing.
pub fn file_of(columns: &[Cells], warnings: &[Warning]) -> Vec<u8> {
    let mut body = Vec::new();
    let fields = Vec::from_iter(columns.iter().map(|Cells { field, numbers, texts }| {
        let kind = if numbers.iter().all(|&number| f64::from(number as u8) == number) {
            body.extend(numbers.iter().map(|&number| number as u8));
            "uint8"
        } else if field.is_float32 {
            body.extend(numbers.iter().flat_map(|&number| (number as f32).to_le_bytes()));
            "float32"
        } else {
            body.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
            "float64"
        };
        body.extend(texts.as_bytes());
        json!({ "name": field.name, "type": kind, "text_bytes": texts.len(), "levels": field.levels })
    }));
    let rows = columns.first().map_or(0, |cells| cells.numbers.len());
    let header = json!({ "rows": rows, "fields": fields, "warnings": warnings });
    [format!("ROCCOLS1{header}\n").into_bytes(), body].concat()
}
