//! The boundary to JavaScript: it converts and delegates. An input error is thrown as a plain object.

pub mod canvas;
mod dealer;
mod explorer;
mod rows;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::input::error::InputError;
use crate::stats::Undefined;

/// Plain data from JavaScript, under the name of its generated type.
macro_rules! plain {
    ($($name:ident: $typescript:literal),*) => {
        #[wasm_bindgen]
        extern "C" {
            $(#[wasm_bindgen(typescript_type = $typescript)] pub type $name;)*
        }
    };
}

plain!(JsChart: "Chart", JsChoices: "Choices", JsFindings: "Findings", JsFrame: "Frame", JsTask: "Task", JsView: "View");

/// Without this, a panic would reach JavaScript as a bare "unreachable".
#[wasm_bindgen]
pub fn throw_on_panic() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Leaves so many bytes ready in the heap. The first touch of fresh memory is slow, and can be made while idle.
#[wasm_bindgen]
pub fn prepare_heap(bytes: usize) {
    std::hint::black_box(vec![1u8; bytes]);
}

fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).expect("plain data serialises")
}

fn from_js<T: DeserializeOwned>(value: impl Into<JsValue>) -> Result<T, JsValue> {
    Ok(serde_wasm_bindgen::from_value(value.into())?)
}

impl From<InputError> for JsValue {
    fn from(error: InputError) -> Self {
        to_js(&error)
    }
}

/// Why some resampling cannot be done.
impl From<Undefined> for JsValue {
    fn from(reason: Undefined) -> Self {
        InputError::new(reason.0).into()
    }
}
