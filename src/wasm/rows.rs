//! The side of the worker and of the command: it holds the files' rows.

use wasm_bindgen::prelude::*;

use super::{from_js, to_js};
use crate::input::limits;
use crate::input::reading::{self, gather::gather};
use crate::input::table::{Load, Table};
use crate::input::text::{Converted, TextReader};
use crate::report::analysis::Analysis;
use crate::report::json::Report;
use crate::report::options::Options;
use crate::report::{preview, text};

/// Takes files one after another, each in chunks.
#[wasm_bindgen]
#[derive(Default)]
pub struct Loader {
    tables: Vec<Table>,
    reader: Option<TextReader>,
}

#[wasm_bindgen]
impl Loader {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `format` and `has_names` are for text that was converted from another container.
    pub fn begin_text(&mut self, name: &str, format: Option<String>, has_names: Option<bool>) {
        let converted = format.map(|format| Converted { format, has_names: has_names == Some(true) });
        self.reader =
            Some(TextReader::new(name, self.tables.iter().fold(Load::default(), Load::plus), converted));
    }

    /// Refuses early a file that says how large it is.
    pub fn expect(&self, name: &str, rows: f64, columns: usize, score_columns: usize) -> Result<(), JsValue> {
        if columns > limits::COLUMNS {
            return Err(limits::too_many_columns().within(name).into());
        }
        if rows * score_columns.max(1) as f64 > limits::SCORES as f64 {
            return Err(limits::too_many_scores().within(name).into());
        }
        Ok(())
    }

    pub fn push_text(&mut self, bytes: &[u8]) -> Result<(), JsValue> {
        Ok(self.reader.as_mut().expect("a text was begun").push(bytes)?)
    }

    pub fn end_text(&mut self) -> Result<(), JsValue> {
        self.tables.push(self.reader.take().expect("a text was begun").finish()?);
        Ok(())
    }

    pub fn finish(self) -> Rows {
        Rows { tables: gather(self.tables), analysis: None }
    }
}

#[wasm_bindgen]
pub struct Rows {
    tables: Vec<Table>,
    /// From the last choices that could be read.
    analysis: Option<Analysis>,
}

#[wasm_bindgen]
impl Rows {
    #[wasm_bindgen(unchecked_return_type = "FilePreview[]")]
    pub fn previews(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Choices")] choices: JsValue,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&preview::previews(&self.tables, &from_js(choices)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "Summary")]
    pub fn analyse(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Choices")] choices: JsValue,
    ) -> Result<JsValue, JsValue> {
        let reading = reading::read(&self.tables, &from_js(choices)?)?;
        self.analysis = None;
        Ok(to_js(&self.analysis.insert(Analysis::new(&reading)).summary))
    }

    /// Score, TP and FP for each of some steps of a model's sweep.
    pub fn chunk(&self, model: usize, after: usize, steps: usize) -> Vec<f64> {
        let sweep = &self.analysis().sweeps[model];
        let mut chunk = Vec::with_capacity(3 * steps.min(sweep.last()));
        for (index, &score) in sweep.scores().iter().enumerate().skip(after).take(steps) {
            let (tp, fp) = sweep.flagged(index + 1);
            chunk.extend([score, tp, fp]);
        }
        chunk
    }

    #[wasm_bindgen(unchecked_return_type = "[json: { warnings: Warning[] }, text: string]")]
    pub fn report(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Options")] options: JsValue,
    ) -> Result<JsValue, JsValue> {
        let analysis = self.analysis();
        let view = from_js::<Options>(options)?.view(analysis)?;
        Ok(to_js(&(Report::new(analysis, &view), text::report(analysis, &view))))
    }

    fn analysis(&self) -> &Analysis {
        self.analysis.as_ref().expect("the rows were analysed")
    }
}
