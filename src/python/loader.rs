//! Python feeds its files and its columns to a loader.

use std::path::PathBuf;

use numpy::ndarray::{ArrayView1, Axis};
use numpy::{Element, PyReadonlyArray1};
use pyo3::prelude::*;

use super::call::{Shared, from_json};
use super::files;
use super::session::Session;
use crate::api::flags::{self, Flag};
use crate::api::loader::{self, FileInfo};
use crate::api::sheets;
use crate::input::error::Result;
use crate::input::infer::unread::Needs;
use crate::input::parse::columnar::Columnar;
use crate::stats::threads;

#[pyclass(frozen)]
pub struct Loader {
    loader: Shared<loader::Loader>,
    needs: Needs,
    names: Vec<String>,
    sheets: Vec<String>,
}

#[derive(FromPyObject)]
enum Numbers<'py> {
    Double(PyReadonlyArray1<'py, f64>),
    Single(PyReadonlyArray1<'py, f32>),
}

#[pymethods]
impl Loader {
    /// Refuses a mistyped option before any file is read. The `included` columns are read even if no option needs them.
    #[new]
    fn new(flags: Vec<Flag>, names: Vec<String>, included: Vec<String>) -> PyResult<Self> {
        let mut choices = flags::parse(&[], &flags)?.choices;
        choices.groups.extend(included);
        let sheets = flags.into_iter().filter(|flag| flag.0 == "sheet").filter_map(|flag| flag.1).collect();
        let needs = Needs { choices, lists_rows: false, may_join: names.len() > 1 };
        Ok(Self { loader: Shared::new(loader::Loader::default()), needs, names, sheets })
    }

    fn read_file(&self, py: Python, file: usize, path: PathBuf) -> PyResult<Option<String>> {
        let sheet = sheets::of_files(&self.sheets, &self.names).swap_remove(file);
        self.loader.call(py, |loader| files::read(loader, &path, &self.names[file], sheet, &self.needs))
    }

    fn begin(&self, py: Python, file: usize, format: String, fields: &str, rows: f64) -> PyResult<()> {
        let (name, fields, needs) = (self.names[file].clone(), from_json(fields)?, self.needs.clone());
        let file = FileInfo { name, format, fields, rows, needs, ..FileInfo::default() };
        self.loader.call(py, |loader| loader.begin(file))
    }

    /// With `codes`, the numbers and the texts are a dictionary.
    fn push_cells(
        &self,
        py: Python,
        field: usize,
        numbers: Numbers,
        texts: &str,
        codes: Option<PyReadonlyArray1<u8>>,
    ) -> PyResult<()> {
        let codes = codes.as_ref().map(|codes| codes.as_slice()).transpose()?;
        match &numbers {
            Numbers::Double(numbers) => self.push(py, field, numbers.as_array(), texts, codes),
            Numbers::Single(numbers) => self.push(py, field, numbers.as_array(), texts, codes),
        }
    }

    /// Returns whether the lists may still be class scores. If they are not, their entries no longer matter.
    fn push_lists(
        &self,
        py: Python,
        field: usize,
        numbers: PyReadonlyArray1<f64>,
        lengths: Vec<u32>,
    ) -> PyResult<bool> {
        let mut numbers = numbers.as_array().to_vec();
        let push = |reader: &mut Columnar| {
            reader.push_lists(field, &mut numbers, &lengths).map(|()| reader.may_hold_scores(field))
        };
        self.loader.call(py, |loader| loader.with_fields(push))
    }

    fn end_sample(&self, py: Python) -> PyResult<Vec<u32>> {
        self.loader.call(py, loader::Loader::end_sample)
    }

    fn end(&self, py: Python) -> PyResult<()> {
        self.loader.call(py, loader::Loader::end)
    }

    fn finish(&self, py: Python, workbooks: Vec<String>) -> PyResult<Session> {
        sheets::check(&self.sheets, &self.names, &workbooks)?;
        self.loader.call(py, |loader| Ok(Session::new(std::mem::take(loader).finish())))
    }
}

impl Loader {
    fn push<T: Element + Copy + Sync + Into<f64>>(
        &self,
        py: Python,
        field: usize,
        numbers: ArrayView1<T>,
        texts: &str,
        codes: Option<&[u8]>,
    ) -> PyResult<()> {
        let widened = |part: ArrayView1<T>, into: &mut Vec<f64>| match part.as_slice() {
            Some(part) => into.extend(part.iter().map(|&number| number.into())),
            // The array's own `for_each` would follow its memory, which is backwards in a reversed array.
            None => into.extend(part.iter().map(|&number| number.into())),
        };
        let push_all = |reader: &mut Columnar| -> Result<()> {
            // Batches spare a copy of the whole array, but texts cannot be divided without counting them.
            let step = if texts.is_empty() { 1 << 14 } else { numbers.len().max(1) };
            let mut batch = Vec::new();
            numbers.axis_chunks_iter(Axis(0), step).try_for_each(|part| {
                threads::checkpoint();
                batch.clear();
                widened(part, &mut batch);
                match codes {
                    Some(codes) => reader.push_codes(field, &mut batch, texts, codes),
                    None => reader.push_cells(field, &mut batch, texts),
                }
            })
        };
        self.loader.call(py, |loader| loader.with_fields(push_all))
    }
}
