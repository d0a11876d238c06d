//! The command's options that shape a report, as the user wrote them.

use serde::Deserialize;

use super::analysis::Analysis;
use super::threshold::Threshold;
use super::view::View;
use crate::input::trouble::{InputError, quoted};

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Options {
    pub threshold: Option<String>,
}

impl Options {
    pub fn view(&self, analysis: &Analysis) -> Result<View, InputError> {
        let mut view = View::starting(analysis);
        if let Some(text) = &self.threshold {
            let threshold = Threshold::typed(text).ok_or_else(|| bad("threshold", text, "a number"))?;
            view.models.iter_mut().for_each(|model| model.threshold = threshold.clone());
        }
        Ok(view)
    }
}

fn bad(option: &str, text: &str, wanted: &str) -> InputError {
    InputError::new(format!("--{option} must be {wanted}, not {}.", quoted(text)))
}
