//! The side of the worker and of the command: it holds the files' rows.

use std::rc::Rc;

use js_sys::Uint8Array;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::dealer::PackedJob;
use super::explorer::Explorer;
use super::{JsChoices, JsFindings, JsTask, JsView, from_js, to_js};
use crate::input::infer::{self, gather::gather};
use crate::input::limits;
use crate::input::parse::TextReader;
use crate::input::parse::delimited::Converted;
use crate::input::table::{Table, Usage};
use crate::report::dossier::Dossier;
use crate::report::findings::Findings;
use crate::report::job::{Job, Task};
use crate::report::json::{Asked, Report};
use crate::report::options::Options;
use crate::report::study::Study;
use crate::report::view::View;
use crate::report::{cases, compare, folds, paragraph, preview, sheet, text};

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
            Some(TextReader::new(name, self.tables.iter().fold(Usage::default(), Usage::plus), converted));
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

    pub fn expect_text(&mut self, length: f64) {
        self.reader.as_mut().expect("a text was begun").expected_length = Some(length as u64);
    }

    pub fn push_text(&mut self, bytes: &[u8]) -> Result<(), JsValue> {
        Ok(self.reader.as_mut().expect("a text was begun").push(bytes)?)
    }

    pub fn end_text(&mut self) -> Result<(), JsValue> {
        self.tables.push(self.reader.take().expect("a text was begun").finish()?);
        Ok(())
    }

    pub fn finish(self) -> Rows {
        Rows { tables: gather(self.tables).into(), study: None }
    }
}

#[wasm_bindgen]
pub struct Rows {
    tables: Rc<[Table]>,
    /// From the last choices that could be read.
    study: Option<Study>,
}

#[derive(Serialize, tsify::Tsify)]
struct Reports {
    #[tsify(type = "{ warnings: Warning[] }")]
    json: Report,
    text: String,
    paragraph: String,
    view: View,
    findings: Findings,
}

impl Reports {
    fn of(dossier: Dossier, asked: Asked, was_fixed: bool) -> JsValue {
        let (json, text) = (Report::new(&dossier, asked), text::report(&dossier));
        let paragraph = paragraph::paragraph(&dossier, was_fixed);
        to_js(&Self { json, text, paragraph, view: dossier.view.clone(), findings: dossier.findings })
    }
}

#[wasm_bindgen]
impl Rows {
    #[wasm_bindgen(unchecked_return_type = "FilePreview[]")]
    pub fn previews(&self, choices: JsChoices) -> Result<JsValue, JsValue> {
        Ok(to_js(&preview::previews(&self.tables, &from_js(choices)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "Summary")]
    pub fn analyse(&mut self, choices: JsChoices) -> Result<JsValue, JsValue> {
        let reading = infer::dataset(&self.tables, &from_js(choices)?)?;
        self.study = None;
        Ok(to_js(&self.study.insert(Study::new(Rc::clone(&self.tables), reading)).analysis.summary))
    }

    /// Copies some steps of a model's sweep, for `Explorer::append`.
    pub fn copy_steps(&self, model: usize, after: usize, steps: usize, into: &Uint8Array) {
        let mut at = 0;
        for bytes in self.study().analysis.sweeps[model].bytes(after..after + steps) {
            into.subarray(at, at + bytes.len() as u32).copy_from(bytes);
            at += bytes.len() as u32;
        }
    }

    #[wasm_bindgen(unchecked_return_type = "Overview")]
    pub fn overview(&self, view: JsView) -> Result<JsValue, JsValue> {
        Ok(to_js(&compare::overview(self.study(), &from_js(view)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "FoldReport[]")]
    pub fn folds(&self, view: JsView) -> Result<JsValue, JsValue> {
        let (study, view): (_, View) = (self.study(), from_js(view)?);
        let fprs = view.fprs(&study.analysis);
        Ok(to_js(
            &view
                .shown(&study.analysis)
                .filter_map(|it| folds::folds(study, it.index, &fprs))
                .collect::<Vec<_>>(),
        ))
    }

    #[wasm_bindgen(unchecked_return_type = "Disagreement | null")]
    pub fn disagreement(&self, view: JsView, most: usize) -> Result<JsValue, JsValue> {
        let view: View = from_js(view)?;
        Ok(to_js(&view.pair().and_then(|pair| cases::disagreement(self.study(), &view, pair, most))))
    }

    #[wasm_bindgen(unchecked_return_type = "RowList")]
    pub fn in_cell(
        &self,
        view: JsView,
        is_positive: bool,
        is_flagged: bool,
        most: usize,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&cases::in_cell(self.study(), &from_js(view)?, is_positive, is_flagged, most)))
    }

    pub fn in_cell_csv(
        &self,
        view: JsView,
        is_positive: bool,
        is_flagged: bool,
        most: usize,
    ) -> Result<String, JsValue> {
        Ok(sheet::rows(&cases::in_cell(self.study(), &from_js(view)?, is_positive, is_flagged, most)))
    }

    pub fn job(&self, view: JsView, task: JsTask) -> Result<PackedJob, JsValue> {
        Ok(Job::new(self.study(), &from_js(view)?, &from_js(task)?)?.into())
    }

    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn conclude(&self, view: JsView, task: JsTask, values: &[f64]) -> Result<JsValue, JsValue> {
        Ok(to_js(&from_js::<Task>(task)?.conclude(self.study(), &from_js(view)?, values)?))
    }

    /// For the page, which has done its own resampling.
    #[wasm_bindgen(unchecked_return_type = "Reports")]
    pub fn report_view(
        &self,
        view: JsView,
        findings: JsFindings,
        was_fixed: bool,
    ) -> Result<JsValue, JsValue> {
        let (view, findings): (View, Findings) = (from_js(view)?, from_js(findings)?);
        let asked = Asked {
            partial_auc: view.zoom != [0.0, 1.0],
            bootstrap: !findings.bands.is_empty(),
            validation: false,
        };
        Ok(Reports::of(Dossier::new(self.study(), &view, findings), asked, was_fixed))
    }

    /// For the command.
    #[wasm_bindgen(unchecked_return_type = "Reports")]
    pub fn report(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Options")] options: JsValue,
        was_fixed: bool,
    ) -> Result<JsValue, JsValue> {
        if !cfg!(feature = "full") {
            unreachable!("the command runs the full build");
        }
        let options: Options = from_js(options)?;
        let view = options.view(&self.study().analysis)?;
        let mut dossier =
            Dossier::new(self.study(), &view, Findings { intervals: true, ..Findings::default() });
        dossier.resample(&options);
        let [partial_auc, bootstrap, validation] =
            [options.partial_fpr, options.bootstrap, options.validate].map(|it| it.is_some());
        Ok(Reports::of(dossier, Asked { partial_auc, bootstrap, validation }, was_fixed))
    }

    /// The command draws in the instance that holds the rows.
    pub fn into_explorer(self) -> Explorer {
        Explorer::of(self.study.expect("the rows were analysed").analysis)
    }

    fn study(&self) -> &Study {
        self.study.as_ref().expect("the rows were analysed")
    }
}
