//! The page, the rows' worker and the command each hold a session.

use js_sys::Uint8Array;
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::canvas;
use super::convert::{from_js, to_js};
use crate::api::query::{Drawing, query};
use crate::api::{self, session::Data};

#[derive(Deserialize, tsify::Tsify)]
#[serde(rename_all = "snake_case")]
enum Layer {
    Base,
    Overlay,
    #[cfg(feature = "full")]
    Figure,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Session(pub(super) api::session::Session);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a `Request` and returns its `Reply`. www/core/core.ts adds the types.
    pub fn query(&mut self, request: JsValue) -> Result<JsValue, JsValue> {
        Ok(to_js(&query(&mut self.0, from_js(request)?)?))
    }

    #[cfg(feature = "full")]
    pub fn watch(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "(done: number, all: number) => void")]
        report: js_sys::Function,
    ) {
        self.0.on_progress =
            Some(Box::new(move |done, all| _ = report.call2(&JsValue::NULL, &done.into(), &all.into())));
    }

    #[cfg(feature = "full")]
    pub fn share_replicates(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "(question: Question, job: EncodedJob) => Float64Array")]
        replicate: js_sys::Function,
    ) {
        self.0.replicate = Some(Box::new(move |question, job| {
            let values = replicate.call2(&JsValue::NULL, &to_js(question), &to_js(&job));
            js_sys::Float64Array::from(values.unwrap_or_else(|thrown| wasm_bindgen::throw_val(thrown)))
                .to_vec()
        }));
    }

    pub fn draw(
        &self,
        #[wasm_bindgen(unchecked_param_type = "[Drawing, Frame, Layer]")] request: JsValue,
        canvas: HtmlCanvasElement,
    ) -> Result<(), JsValue> {
        let (drawing, frame, layer): (Drawing, _, _) = from_js(request)?;
        let scene = drawing.scene(&self.0)?;
        canvas::paint(canvas, frame, |pen| match layer {
            Layer::Base => (drawing.chart.base)(pen, scene),
            Layer::Overlay => (drawing.chart.overlay)(pen, scene),
            #[cfg(feature = "full")]
            Layer::Figure => crate::export::figures::draw_figure(pen, drawing.chart, scene),
        })
    }

    /// Returns a piece of a table, in the buffer if it fits. Fresh memory for each piece would be slow.
    #[cfg(feature = "full")]
    pub fn table_piece(
        &self,
        #[wasm_bindgen(unchecked_param_type = "[settings: Settings, table: number, piece: number]")] request: JsValue,
        buffer: &Uint8Array,
    ) -> Result<Uint8Array, JsValue> {
        let (settings, table, piece): (_, usize, _) = from_js(request)?;
        let bytes = crate::export::csv::tables()[table].piece(self.0.context(&settings)?, piece);
        if bytes.len() > buffer.length() as usize {
            return Ok(bytes.as_slice().into());
        }
        let filled = buffer.subarray(0, bytes.len() as u32);
        filled.copy_from(&bytes);
        Ok(filled)
    }

    /// Copies some steps of a model's sweep out of a worker's session.
    pub fn copy_steps(
        &self,
        model: usize,
        after: usize,
        steps: usize,
        into: &Uint8Array,
    ) -> Result<(), JsValue> {
        let mut at = 0;
        self.0.evaluation()?.sweeps[model].copy_steps(after..after + steps, |bytes| {
            into.subarray(at, at + bytes.len() as u32).copy_from(bytes);
            at += bytes.len() as u32;
        });
        Ok(())
    }

    /// Appends steps that `copy_steps` gave to the page's session, which must have received their summary.
    pub fn append_steps(&mut self, model: usize, steps: usize, from: &Uint8Array) -> Result<(), JsValue> {
        let Data::Sweeps(evaluation) = &mut self.0.data else { return Err("no summary was received".into()) };
        let mut at = 0;
        evaluation.sweeps[model].append_steps(steps, |bytes| {
            from.subarray(at, at + bytes.len() as u32).copy_to(bytes);
            at += bytes.len() as u32;
        });
        Ok(())
    }
}
