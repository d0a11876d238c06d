//! The page's side: it holds the sweeps, so that a slider move is a lookup.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::{JsChart, JsFindings, JsFrame, JsView, canvas, from_js, to_js};
use crate::input::infer::Dataset;
use crate::learn::sandbox::Sandbox;
use crate::plot::{Chart, Scene, svg};
use crate::report::analysis::{Analysis, Summary};
use crate::report::findings::Findings;
use crate::report::view::View;
use crate::report::{areas, decision, facts, hull, point, sheet, weights};
use crate::stats::sweep::Sweep;

#[wasm_bindgen]
pub struct Explorer {
    analysis: Analysis,
    findings: Findings,
}

impl Explorer {
    pub fn of(analysis: Analysis) -> Self {
        Self { analysis, findings: Findings::default() }
    }

    fn scene<'a>(&'a self, view: &'a View) -> Scene<'a> {
        Scene { analysis: &self.analysis, view, findings: &self.findings }
    }
}

#[wasm_bindgen]
impl Explorer {
    /// Its sweeps are empty until [`Self::append`] has been given every chunk.
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "Summary")] summary: JsValue) -> Result<Self, JsValue> {
        let summary: Summary = from_js(summary)?;
        let sweeps = summary
            .models
            .iter()
            .map(|it| Sweep::with_capacity(it.lower, it.has_plain_rows, it.steps))
            .collect();
        Ok(Self::of(Analysis { summary, sweeps }))
    }

    pub fn sandbox(
        #[wasm_bindgen(unchecked_param_type = "Sandbox")] sandbox: JsValue,
    ) -> Result<Self, JsValue> {
        let (classes, [a, b]) = from_js::<Sandbox>(sandbox)?.draw();
        let reading = Dataset::of_scores(classes, vec![("model A".into(), a), ("model B".into(), b)]);
        Ok(Self::of(Analysis::new(&reading)))
    }

    #[wasm_bindgen(unchecked_return_type = "Summary")]
    pub fn summary(&self) -> JsValue {
        to_js(&self.analysis.summary)
    }

    #[wasm_bindgen(unchecked_return_type = "[name: string, text: string][]")]
    pub fn facts(&self, view: JsView) -> Result<JsValue, JsValue> {
        Ok(to_js(&facts::facts(&self.analysis, &from_js(view)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "WeightsView")]
    pub fn weights(&self, view: JsView) -> Result<JsValue, JsValue> {
        Ok(to_js(&weights::describe(&from_js::<View>(view)?.confusion(&self.analysis))))
    }

    pub fn append(&mut self, model: usize, steps: usize, from: &Uint8Array) {
        let mut at = 0;
        for bytes in self.analysis.sweeps[model].extend(steps) {
            from.subarray(at, at + bytes.len() as u32).copy_to(bytes);
            at += bytes.len() as u32;
        }
    }

    #[wasm_bindgen(unchecked_return_type = "View")]
    pub fn starting_view(&self) -> JsValue {
        to_js(&View::starting(&self.analysis))
    }

    #[wasm_bindgen(unchecked_return_type = "OperatingPoint")]
    pub fn point(&self, view: JsView) -> Result<JsValue, JsValue> {
        Ok(to_js(&point::operating_point(&self.analysis, &from_js(view)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "Threshold | null")]
    pub fn moved(
        &self,
        view: JsView,
        #[wasm_bindgen(unchecked_param_type = "Move")] how: JsValue,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&from_js::<View>(view)?.moved(&self.analysis, &from_js(how)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "string[][]")]
    pub fn table_rows(&self, view: JsView, first: usize, rows: usize) -> Result<JsValue, JsValue> {
        Ok(to_js(&point::table_rows(&self.analysis, &from_js(view)?, first, rows)))
    }

    pub fn draw(
        &self,
        view: JsView,
        chart: JsChart,
        frame: JsFrame,
        #[wasm_bindgen(unchecked_param_type = "Layer")] layer: JsValue,
        canvas: HtmlCanvasElement,
    ) -> Result<(), JsValue> {
        let (view, chart, layer): (View, Chart, _) = (from_js(view)?, from_js(chart)?, from_js(layer)?);
        canvas::paint(canvas, from_js(frame)?, |pen| chart.draw(pen, self.scene(&view), layer))
    }

    /// On paper, with both layers.
    pub fn draw_figure(
        &self,
        view: JsView,
        chart: JsChart,
        frame: JsFrame,
        canvas: HtmlCanvasElement,
    ) -> Result<(), JsValue> {
        let (view, chart): (View, Chart) = (from_js(view)?, from_js(chart)?);
        canvas::paint(canvas, from_js(frame)?, |pen| chart.draw_figure(pen, self.scene(&view)))
    }

    pub fn svg(&self, view: JsView, chart: JsChart, frame: JsFrame) -> Result<String, JsValue> {
        Ok(svg::render(&from_js(chart)?, self.scene(&from_js(view)?), from_js(frame)?))
    }

    pub fn fpr_at(
        &self,
        view: JsView,
        chart: JsChart,
        frame: JsFrame,
        x: f64,
    ) -> Result<Option<f64>, JsValue> {
        Ok(from_js::<Chart>(chart)?.fpr_at(from_js(frame)?, self.scene(&from_js(view)?), x))
    }

    #[wasm_bindgen(unchecked_return_type = "Hit | null")]
    pub fn hit(
        &self,
        view: JsView,
        chart: JsChart,
        frame: JsFrame,
        x: f64,
        y: f64,
        is_dragging: bool,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&from_js::<Chart>(chart)?.hit(
            from_js(frame)?,
            self.scene(&from_js(view)?),
            (x, y),
            is_dragging,
        )))
    }

    /// What the charts show beside the sweeps, from now on.
    pub fn show(&mut self, findings: JsFindings) -> Result<(), JsValue> {
        self.findings = from_js(findings)?;
        Ok(())
    }

    #[wasm_bindgen(unchecked_return_type = "View")]
    pub fn settled(&self, view: JsView) -> Result<JsValue, JsValue> {
        Ok(to_js(&from_js::<View>(view)?.settled(&self.analysis)))
    }

    /// Null for a stored view that is damaged, or is for other models.
    #[wasm_bindgen(unchecked_return_type = "View | null")]
    pub fn checked(&self, stored: JsValue) -> JsValue {
        to_js(&from_js::<View>(stored).ok().filter(|view| view.fits(&self.analysis)))
    }

    #[wasm_bindgen(unchecked_return_type = "[number, number] | null")]
    pub fn pair(&self, view: JsView) -> Result<JsValue, JsValue> {
        Ok(to_js(&from_js::<View>(view)?.pair()))
    }

    pub fn auc_interval(&self, model: usize, level: f64) -> String {
        areas::auc_interval_text(&self.analysis.summary.models[model], level)
    }

    pub fn caveat(&self, view: JsView) -> Result<Option<String>, JsValue> {
        Ok(areas::caveat(&self.analysis, &from_js(view)?))
    }

    pub fn hull(&self, view: JsView) -> Result<String, JsValue> {
        Ok(hull::describe(&self.analysis, &from_js(view)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Decision")]
    pub fn decision(&self, view: JsView) -> Result<JsValue, JsValue> {
        Ok(to_js(&decision::describe(&self.analysis, &from_js(view)?)))
    }

    pub fn thresholds_csv(&self, view: JsView, first: usize, most: usize) -> Result<String, JsValue> {
        Ok(sheet::thresholds(&self.analysis, &from_js(view)?, first, most))
    }

    pub fn metrics_csv(&self, view: JsView) -> Result<String, JsValue> {
        Ok(sheet::metrics(&self.analysis, &from_js(view)?))
    }

    pub fn classes_csv(&self) -> String {
        sheet::classes(&self.analysis)
    }
}
