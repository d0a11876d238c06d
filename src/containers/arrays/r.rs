//! This module finds the data frames, matrices and vectors among the objects of an .rds or .RData file.

use std::io::BufRead;
use std::rc::Rc;

use super::array::{Array, Found, Shape, is_transposed};
use super::budget::expect_end;
use super::column::{Column, Meaning, labelled_texts};
use super::r_folds;
use super::r_stream::{self, Object, Value};
use crate::fault::{Fault, Result};

pub fn read(stream: &mut dyn BufRead, name: &str) -> Result<Found> {
    let mut mark = Vec::new();
    stream.read_until(b'\n', &mut mark)?;
    let is_workspace = mark.starts_with(b"RD");
    if is_workspace {
        stream.read_until(b'\n', &mut mark)?;
    }
    if !mark.ends_with(b"X\n") {
        return Err(Fault::refused(
            "This R file was saved as ASCII or in a machine's own byte order, which cannot be read here.",
            "Save it again with the usual options of save() or saveRDS().",
        ));
    }
    let object = r_stream::read(stream)?;
    expect_end(stream)?;
    let mut found = Found { format: "R data", ..Found::default() };
    match object.value {
        // R hides the names that start with a dot, such as .Random.seed.
        Value::Pairs(pairs) if is_workspace => {
            let shown = pairs.into_iter().filter(|(name, _)| !name.starts_with('.'));
            add_all(shown.map(|(name, object)| (name.to_string(), object)).collect(), "", &mut found);
        }
        Value::List(_) if object.is_plain() => add_all(object.into_entries(), "", &mut found),
        _ => add(name, object, &mut found),
    }
    Ok(found)
}

/// An entry's name follows its list's only where there are several lists, such as one for each model.
fn add_all(mut entries: Vec<(String, Object)>, prefix: &str, found: &mut Found) {
    r_folds::stack(&mut entries);
    let is_list = |object: &Object| matches!(object.value, Value::List(_)) && object.is_plain();
    let lists = entries.iter().filter(|(_, object)| is_list(object)).count();
    for (name, object) in entries {
        match is_list(&object) {
            true if lists > 1 => add_all(object.into_entries(), &format!("{prefix}{name}."), found),
            true => add_all(object.into_entries(), prefix, found),
            false if name == r_folds::FOLD => add(&name, object, found),
            false => add(&format!("{prefix}{name}"), object, found),
        }
    }
}

fn add(name: &str, object: Object, found: &mut Found) {
    let array = array(name, object, None, found);
    found.arrays.extend(array);
}

/// `frame_rows` is the length of the data frame of which the object is a column.
fn array(name: &str, object: Object, frame_rows: Option<usize>, found: &mut Found) -> Option<Array> {
    let length = match &object.value {
        Value::Logicals(values) | Value::Numbers(values) => values.len(),
        Value::Strings(strings) => strings.len(),
        Value::List(_) if object.is("data.frame") => return frame(name, object, found),
        Value::NoData if object.strings("class").is_empty() => return None,
        _ => {
            let class = object.strings("class").first().map(|class| format!("an object of class {class}"));
            found.leave_out(name, class.as_deref().unwrap_or("neither real numbers nor text"));
            return None;
        }
    };
    let mut sizes = Vec::from_iter(object.numbers("dim").iter().map(|&size| size as u64));
    let cells = sizes.iter().try_fold(1u64, |cells, &size| cells.checked_mul(size));
    if sizes.is_empty() || cells != Some(length as u64) {
        sizes = vec![length as u64];
    }
    let (rows, width) = match frame_rows {
        Some(1) if length == 1 => (1, 1),
        _ => found.admit(name, &sizes)?,
    };
    let is_transposed = frame_rows.is_none() && is_transposed(rows, width);
    let (rows, width) = (rows as usize, width as usize);
    let names = object.dimension_names(usize::from(!is_transposed)).to_vec();
    let all = column(object);
    let part = |values: Vec<f64>| Column::new(values, all.meaning.clone());
    let columns = match (width, is_transposed) {
        (1, _) => vec![all],
        (_, true) => {
            (0..rows).map(|row| part(all.values[row..].iter().step_by(rows).copied().collect())).collect()
        }
        (_, false) => all.values.chunks(rows).map(|values| part(values.into())).collect(),
    };
    if columns.len() == 1 || names.len() != columns.len() {
        return Some(Array::numbered(name, columns));
    }
    Array::frame(name, columns.into_iter().zip(names).map(|(column, name)| column.named(name)).collect())
}

fn frame(name: &str, object: Object, found: &mut Found) -> Option<Array> {
    let row_names = object.strings("row.names").to_vec();
    let rows = match object.numbers("row.names") {
        // R stores the row names 1 to n in this short form.
        [mark, count] if mark.is_nan() => count.abs() as usize,
        numbers => numbers.len().max(row_names.len()),
    };
    let mut columns = Vec::new();
    if !row_names.is_empty() {
        let indices = (0..rows).map(|row| row as f64).collect();
        columns.push(Column::new(indices, Meaning::RowNames(row_names.into())).named("row.names"));
    }
    for (own, object) in object.into_entries() {
        match array(&own, object, Some(rows), found) {
            Some(inner) if inner.rows() != rows => found.leave_out(&own, "not as long as its data frame"),
            Some(Array { shape: Shape::Frame, columns: inner, .. }) => {
                let qualified = |column: Column| Column { name: format!("{own}.{}", column.name), ..column };
                columns.extend(inner.into_iter().map(qualified));
            }
            inner => columns.extend(inner.into_iter().flat_map(|inner| inner.columns)),
        }
    }
    Array::frame(name, columns)
}

fn column(mut object: Object) -> Column {
    let values = match std::mem::take(&mut object.value) {
        Value::Logicals(values) => return Column::of_truths(values),
        Value::Strings(strings) => return Column::of_words(labelled_strings(strings, &object)),
        Value::Numbers(values) => values,
        _ => Vec::new(),
    };
    if object.is("factor") {
        let levels = Rc::new(object.strings("levels").to_vec());
        let meaning = if object.is("ordered") { Meaning::Levels(levels) } else { Meaning::Words(levels) };
        let indices = values.into_iter().map(|code| if code >= 1.0 { code - 1.0 } else { f64::NAN });
        Column::new(indices.collect(), meaning)
    } else if object.is("Date") {
        Column::new(values, Meaning::Time(86_400.0))
    } else if object.is("POSIXct") {
        Column::new(values, Meaning::Time(1.0))
    } else if object.is("difftime") {
        Column::new(values, Meaning::Duration(object.strings("units").concat()))
    } else if object.is("integer64") {
        // The bit64 package keeps an integer in the bits of a double, and the lowest one is NA.
        let integers = values.iter().map(|value| value.to_bits() as i64);
        Column::of_integers(integers.map(|integer| (integer != i64::MIN).then_some(integer.into())))
    } else if object.is("haven_labelled") {
        let words = object.attribute("labels").map_or(&[][..], |labels| labels.strings("names"));
        let labels = object.numbers("labels").iter().copied().zip(words.iter().cloned()).collect();
        let (codes, range) = (object.numbers("na_values"), object.numbers("na_range"));
        let is_missing = |code: f64| {
            codes.contains(&code) || matches!(*range, [low, high] if (low..=high).contains(&code))
        };
        Column::of_codes(values, labels, is_missing)
    } else {
        Column::new(values, Meaning::Number)
    }
}

fn labelled_strings(strings: Vec<String>, object: &Object) -> Vec<String> {
    let words = object.attribute("labels").map_or(&[][..], |labels| labels.strings("names"));
    let labels = object.strings("labels").iter().cloned().zip(words.iter().cloned()).collect();
    labelled_texts(strings, &labels, object.strings("na_values"))
}

impl Object {
    fn attribute(&self, name: &str) -> Option<&Self> {
        self.attributes.iter().find(|(tag, _)| **tag == *name).map(|(_, object)| object)
    }

    pub fn strings(&self, attribute: &str) -> &[String] {
        let Some(Self { value: Value::Strings(strings), .. }) = self.attribute(attribute) else { return &[] };
        strings
    }

    pub fn numbers(&self, attribute: &str) -> &[f64] {
        let Some(Self { value: Value::Numbers(numbers), .. }) = self.attribute(attribute) else { return &[] };
        numbers
    }

    fn is(&self, class: &str) -> bool {
        self.strings("class").iter().any(|own| own == class)
    }

    /// A list with a class is a fitted model or the like, whose residuals and weights are not scores.
    fn is_plain(&self) -> bool {
        self.strings("class").iter().all(|class| class == "list")
    }

    fn dimension_names(&self, dimension: usize) -> &[String] {
        let Some(Self { value: Value::List(all), .. }) = self.attribute("dimnames") else { return &[] };
        let Some(Self { value: Value::Strings(names), .. }) = all.get(dimension) else { return &[] };
        names
    }

    fn into_entries(self) -> Vec<(String, Self)> {
        let names = self.strings("names").to_vec();
        let Value::List(entries) = self.value else { return Vec::new() };
        let name = |index: usize| match names.get(index) {
            Some(name) if !name.is_empty() => name.clone(),
            _ => format!("column {}", index + 1),
        };
        entries.into_iter().enumerate().map(|(index, entry)| (name(index), entry)).collect()
    }
}
