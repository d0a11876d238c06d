//! A script recomputes the main numbers with pROC or scikit-learn, so that a reviewer need not trust this program.
//!
//! It reads the user's file where that is a plain table. Other readings take many steps, so their rows are written into it.

mod python;
mod r;
mod source;
mod syntax;

use serde::Deserialize;

use crate::input::error::InputError;
use crate::model::context::Context;
use crate::model::rows::RowEvaluation;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Language {
    R,
    Python,
}

/// `paths` says where the script finds each file, by the file's name.
pub fn script(
    language: Language,
    rows: &RowEvaluation,
    context: Context,
    paths: &[(String, String)],
) -> Result<String, InputError> {
    if !context.evaluation.summary.has_positive {
        return Err(
            InputError::new("A script needs two classes.").advice("Choose one class against the rest.")
        );
    }
    let sources = source::sources(rows, context, paths)?;
    match language {
        Language::Python => Ok(python::script(&sources, context)),
        Language::R if context.visible().any(|model| model.summary.has_weights) => {
            Err(InputError::new("pROC takes no weights.").advice("Use the Python script."))
        }
        Language::R => Ok(r::script(&sources, context)),
    }
}
