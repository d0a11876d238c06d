//! The page's side: it holds the sweeps, so that a slider move is a lookup.

use js_sys::Float64Array;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::{canvas, from_js, to_js};
use crate::input::reading::Reading;
use crate::learn::sandbox::Sandbox;
use crate::plot::{Chart, Scene};
use crate::report::analysis::{Analysis, Summary};
use crate::report::view::View;
use crate::report::{facts, point, weights};
use crate::stats::sweep::Sweep;

#[wasm_bindgen]
pub struct Explorer {
    analysis: Analysis,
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
        Ok(Self { analysis: Analysis { summary, sweeps } })
    }

    pub fn sandbox(
        #[wasm_bindgen(unchecked_param_type = "Sandbox")] sandbox: JsValue,
    ) -> Result<Self, JsValue> {
        let (classes, [a, b]) = from_js::<Sandbox>(sandbox)?.draw();
        let reading = Reading::of_scores(classes, vec![("model A".into(), a), ("model B".into(), b)]);
        Ok(Self { analysis: Analysis::new(&reading) })
    }

    #[wasm_bindgen(unchecked_return_type = "Summary")]
    pub fn summary(&self) -> JsValue {
        to_js(&self.analysis.summary)
    }

    #[wasm_bindgen(unchecked_return_type = "[name: string, text: string][]")]
    pub fn facts(
        &self,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&facts::facts(&self.analysis, &from_js(view)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "WeightsView")]
    pub fn weights(
        &self,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&weights::describe(&from_js::<View>(view)?.confusion(&self.analysis))))
    }

    pub fn append(&mut self, model: usize, chunk: &Float64Array) {
        for &[score, tp, fp] in chunk.to_vec().as_chunks().0 {
            self.analysis.sweeps[model].push(score, tp, fp);
        }
    }

    #[wasm_bindgen(unchecked_return_type = "View")]
    pub fn starting_view(&self) -> JsValue {
        to_js(&View::starting(&self.analysis))
    }

    #[wasm_bindgen(unchecked_return_type = "OperatingPoint")]
    pub fn point(
        &self,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&point::operating_point(&self.analysis, &from_js(view)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "Threshold | null")]
    pub fn moved(
        &self,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Move")] how: JsValue,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&from_js::<View>(view)?.moved(&self.analysis, &from_js(how)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "string[][]")]
    pub fn table_rows(
        &self,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
        first: usize,
        rows: usize,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&point::table_rows(&self.analysis, &from_js(view)?, first, rows)))
    }

    pub fn draw(
        &self,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Chart")] chart: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Frame")] frame: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Layer")] layer: JsValue,
        canvas: HtmlCanvasElement,
    ) -> Result<(), JsValue> {
        let (chart, layer): (Chart, _) = (from_js(chart)?, from_js(layer)?);
        let scene = Scene { analysis: &self.analysis, view: &from_js(view)? };
        canvas::paint(canvas, from_js(frame)?, |pen| chart.draw(pen, scene, layer))
    }

    #[wasm_bindgen(unchecked_return_type = "Hit | null")]
    pub fn hit(
        &self,
        #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Chart")] chart: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Frame")] frame: JsValue,
        x: f64,
        y: f64,
        is_dragging: bool,
    ) -> Result<JsValue, JsValue> {
        let scene = Scene { analysis: &self.analysis, view: &from_js(view)? };
        Ok(to_js(&from_js::<Chart>(chart)?.hit(from_js(frame)?, scene, (x, y), is_dragging)))
    }
}
