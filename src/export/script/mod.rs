//! A script recomputes the main numbers with pROC or scikit-learn, so that a reviewer need not trust this program.
//!
//! It reads the user's file where that is a plain table. Other readings take many steps, so their rows are written into it.

mod python;
mod r;
mod source;
mod syntax;

use serde::Deserialize;

use crate::analyses::DEFINITIONS;
use crate::analyses::definition::ScriptLines;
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

/// `paths` says where the script finds each file, by the file's name. `asked` has the options that no script
/// follows, unless an analysis has lines for them.
pub fn script(
    language: Language,
    rows: &RowEvaluation,
    context: Context,
    paths: &[(String, String)],
    asked: &[(String, Option<String>)],
) -> Result<String, InputError> {
    if !context.evaluation.summary.has_positive {
        return Err(
            InputError::new("A script needs two classes.").advice("Choose one class against the rest.")
        );
    }
    let sources = source::sources(rows, context, paths)?;
    let scripted = DEFINITIONS.iter().flat_map(|analysis| &analysis.script);
    let analyses: Vec<&ScriptLines> =
        scripted.filter(|lines| asked.iter().any(|(name, _)| name == lines.option.0)).collect();
    let left_out = asked.iter().filter(|(name, _)| analyses.iter().all(|lines| name != lines.option.0));
    let left_out = Vec::from_iter(left_out.map(|(name, value)| {
        format!("--{name} {}", value.as_deref().unwrap_or_default()).trim_end().to_string()
    }));
    let mut notes = context.subject_sentences();
    notes.push("This script takes each threshold as given, and makes no correction for its choice.".into());
    notes.extend(
        (!left_out.is_empty()).then(|| format!("It leaves out these options: {}", left_out.join(" "))),
    );
    match language {
        Language::Python => Ok(python::script(&sources, context, &analyses, &notes)),
        Language::R if context.visible().any(|model| model.summary.has_weights) => {
            Err(InputError::new("pROC takes no weights.").advice("Use the Python script."))
        }
        Language::R => Ok(r::script(&sources, rows, context, &analyses, &notes)),
    }
}
