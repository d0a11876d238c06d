//! A widget's session holds the same columns as its views, so it gives the same numbers for the same state.

use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::call::{Shared, from_json, to_json};
use super::stored;
use crate::analyses::Question;
use crate::analyses::analysis::Scope;
use crate::analyses::results::Answer;
use crate::api::report::PageState;
use crate::api::session::Session;
use crate::export::json;
use crate::input::choices::Choices;
use crate::input::error::{InputError, Result};
use crate::input::infer::Checks;
use crate::model::linked_thresholds::{linked_thresholds, with_threshold};
use crate::model::settings::Settings;

#[pyclass(frozen)]
pub struct WidgetSession(Shared<Evaluated>);

struct Evaluated {
    session: Session,
    choices: Option<Choices>,
    /// Resampling is slow, so the last report's answers are kept.
    resampled: Vec<Answer>,
}

/// These are the parts of www/state/state.ts that decide the numbers.
#[derive(Deserialize)]
struct View {
    choices: Choices,
    settings: Settings,
    /// These analyses have been resampled.
    finished: Vec<String>,
}

impl WidgetSession {
    /// `choices` are those that the session has been evaluated for, if any.
    pub fn new(session: Session, choices: Option<Choices>) -> Self {
        Self(Shared::new(Evaluated { session, choices, resampled: Vec::new() }))
    }

    fn on_view(
        &self,
        py: Python,
        state: &str,
        work: impl FnOnce(&mut Evaluated, View) -> Result<Json> + Send,
    ) -> PyResult<String> {
        self.0.call(py, |evaluated| {
            let view: View = from_json(state)?;
            if evaluated.choices.as_ref() != Some(&view.choices) {
                (evaluated.choices, evaluated.resampled) = (None, Vec::new());
                evaluated.session.evaluate(&view.choices, Checks::Skip)?;
                evaluated.choices = Some(view.choices.clone());
            }
            if !view.settings.is_valid_for(evaluated.session.evaluation()?) {
                return Err(InputError::new("These settings are for other data."));
            }
            Ok(to_json(&work(evaluated, view)?))
        })
    }
}

#[pymethods]
impl WidgetSession {
    fn point(&self, py: Python, state: &str) -> PyResult<String> {
        self.on_view(py, state, |own, View { settings, .. }| {
            Ok(json::point(own.session.context(&settings)?, settings.selected))
        })
    }

    fn with_threshold(&self, py: Python, state: &str, threshold: f64) -> PyResult<String> {
        self.on_view(py, state, |own, view| {
            Ok(json!(with_threshold(own.session.evaluation()?, view.settings, threshold)))
        })
    }

    /// Returns the state's settings and models as a saved page holds them.
    fn stored(&self, py: Python, state: &str) -> PyResult<String> {
        self.on_view(py, state, |own, view| {
            let keys = own.session.evaluation()?.summary.models.iter().map(|model| &model.key);
            Ok(json!({ "view": stored::view(&view.settings), "models": Vec::from_iter(keys), "rules": stored::RULES }))
        })
    }

    /// The report has all the models, also those that are not drawn.
    fn report(&self, py: Python, state: &str) -> PyResult<String> {
        self.on_view(py, state, |own, View { choices, mut settings, finished }| {
            settings.models.iter_mut().enumerate().for_each(|(at, model)| model.style = Some(at));
            let (session, mut known) = (&own.session, own.resampled.clone());
            let settings = linked_thresholds(session.evaluation()?, &settings);
            let rows = session.rows()?;
            let mut answer = |question: Question| {
                let found = known.iter().position(|answer| answer.question == question);
                found.map_or_else(|| Answer::new(question, rows, None), |at| known.swap_remove(at))
            };
            let is_finished = |question: &Question| {
                question.analysis().resampled_by().is_some() && finished.contains(&stored::name_of(question))
            };
            let on_screen = Question::all(session.context(&settings)?, Scope::Screen);
            let mut answers = Vec::from_iter(on_screen.into_iter().filter(is_finished).map(&mut answer));
            let run_with = |answers| {
                session.run_page(PageState {
                    choices: choices.clone(),
                    sheets: Vec::new(),
                    settings: settings.clone(),
                    answers,
                })
            };
            let mut run = run_with(answers.clone())?;
            if !run.missing.is_empty() {
                answers.extend(run.missing.into_iter().map(answer));
                run = run_with(answers.clone())?;
            }
            own.resampled = answers;
            Ok(json!({ "json": run.report.json, "stored": stored::of_run(&run) }))
        })
    }
}
