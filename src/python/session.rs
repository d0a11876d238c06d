//! A report in Python holds a session, so that it can make its figures and tables when they are asked for.

use pyo3::prelude::*;
use serde_json::json;

use super::call::{Shared, to_json};
use super::stored;
use super::widget_start::{Start, start};
use crate::api::flags::{self, Flag};
use crate::api::report::Run;
use crate::api::{options, session};
use crate::charts::kit::motion::Moment;
use crate::charts::kit::scene::Scene;
use crate::export::figures::{self, Medium};
use crate::export::{csv, decision_report, script};
use crate::input::choices::Choices;
use crate::input::error::{InputError, Result};
use crate::input::infer::Checks;
use crate::model::call::Call;
use crate::model::option::named;

#[pyclass(frozen)]
pub struct Session(Shared<State>);

/// Each name has its content only if that was asked for.
type Listed<T> = Vec<(String, Option<T>)>;

pub struct State {
    pub session: session::Session,
    typed: Vec<Flag>,
    pub choices: Choices,
    pub run: Result<Run>,
    /// This is the last run that was made for another output.
    further: Option<(Flag, Run)>,
}

impl Session {
    pub fn new(session: session::Session) -> Self {
        Self(Shared::new(State {
            session,
            typed: Vec::new(),
            choices: Choices::default(),
            run: Err(InputError::new("No report has been made.")),
            further: None,
        }))
    }
}

#[pymethods]
impl Session {
    /// Makes the report. Only arrays have `implied` flags, and `orders` that no flag could spell.
    fn run(
        &self,
        py: Python,
        implied: Vec<Flag>,
        typed: Vec<Flag>,
        orders: Vec<(String, Vec<String>)>,
    ) -> PyResult<String> {
        self.0.call(py, |state| {
            let mut call = flags::parse(&implied, &typed)?;
            call.choices.from_arrays = !implied.is_empty();
            call.choices.orders.splice(0..0, orders);
            (state.choices, state.typed) = (call.choices.clone(), [implied, typed.clone()].concat());
            state.run = state.session.run_parsed(call, &typed, Checks::Run);
            let run = state.run.as_ref().map_err(Clone::clone)?;
            Ok(to_json(&json!({ "report": run.report, "requirements": run.requirements, "stored": stored::of_run(run) })))
        })
    }

    /// Returns what the command prints with this option of output.
    fn printed(
        &self,
        py: Python,
        output: Flag,
        paths: Vec<(String, String)>,
        figures: Option<&str>,
    ) -> PyResult<String> {
        self.0.call(py, |state| {
            let (name, value) = (output.0.clone(), output.1.clone().unwrap_or_default());
            let (session, run) = state.run_with(output)?;
            let field = |texts: serde_json::Value| texts[&value].as_str().unwrap_or_default().into();
            Ok(match (name.as_str(), &run.decision) {
                ("decision", Some(parts)) => {
                    field(json!(decision_report::write(parts, scene(session, run)?, figures)))
                }
                ("script", _) => {
                    let (language, asked) =
                        (named(&value, "").map_err(InputError::new)?, flags::unscripted(&run.flags));
                    script::script(
                        language,
                        session.rows()?,
                        session.context(&run.settings)?,
                        &paths,
                        &asked,
                    )?
                }
                ("estimates", _) => field(json!(run.estimates)),
                ("paragraph", _) => run.report.paragraph.clone(),
                _ => run.report.text.clone(),
            })
        })
    }

    /// Returns the figures' names, each with its SVG if it is among those `wanted`.
    fn figures(&self, py: Python, wanted: Vec<String>) -> PyResult<Listed<String>> {
        self.0.call(py, |state| {
            let (session, run) = state.run_with(("figures".into(), Some(".".into())))?;
            let whole = scene(session, run)?;
            let drawn = figures::figures(whole).into_iter().map(|figure| {
                let scene = Scene { index: figure.index, ..whole };
                let file = figures::figure_file(figure.chart, scene, Medium::Paper);
                let svg = wanted.contains(&file.name).then(|| figures::svg(figure.chart, scene, file.frame));
                (file.name, svg)
            });
            Ok(drawn.collect())
        })
    }

    /// Returns the tables' file names, each with its CSV if it is among those `wanted`.
    fn tables(&self, py: Python, wanted: Vec<String>) -> PyResult<Listed<Vec<u8>>> {
        self.0.call(py, |state| {
            let context = state.session.context(&state.run.as_ref().map_err(Clone::clone)?.settings)?;
            let tables = csv::tables().into_iter().filter(|table| (table.title)(context).is_some());
            let filled = tables.map(|table| {
                let pieces =
                    (0..).map(|piece| table.piece(context, piece)).take_while(|piece| !piece.is_empty());
                let join = |mut whole: Vec<u8>, piece: Vec<u8>| {
                    crate::stats::threads::checkpoint();
                    whole.extend(piece);
                    whole
                };
                (
                    table.name.into(),
                    wanted.iter().any(|name| name == table.name).then(|| pieces.fold(Vec::new(), join)),
                )
            });
            Ok(filled.collect())
        })
    }

    /// Returns a session of only the columns that a widget needs, and those columns as files.
    fn for_widget(&self, py: Python, included: Vec<String>, in_doubt: Vec<String>) -> PyResult<Start> {
        self.0.call(py, |state| start(state, &included, &in_doubt))
    }
}

static START: Moment = Moment { time: 0.0, pointed: None, sketch: Vec::new(), marks: None };

impl State {
    /// An option of output may add analyses, so the report is completed for it. No result is computed twice.
    fn run_with(&mut self, output: Flag) -> Result<(&session::Session, &Run)> {
        let first = self.run.as_ref().map_err(Clone::clone)?;
        self.further.take_if(|(known, _)| *known != output);
        if self.further.is_none() {
            let kept = self.typed.iter().filter(|(name, _)| *name != output.0 && !options::is_printed(name));
            let parsed = flags::parse(&Vec::from_iter(kept.cloned()), std::slice::from_ref(&output))?;
            let call = Call { choices: self.choices.clone(), ..parsed };
            self.further = Some((output, self.session.run_evaluated(call, first.answers.clone())?));
        }
        Ok((&self.session, &self.further.as_ref().expect("it has just been made").1))
    }
}

fn scene<'a>(session: &'a session::Session, run: &'a Run) -> Result<Scene<'a>> {
    let (context, layers) = (session.context(&run.settings)?, run.layers);
    Ok(Scene { context, layers, answers: &run.answers, index: 0, moment: &START })
}
