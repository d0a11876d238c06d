//! A widget's session holds the same columns as its views, so it gives the same numbers for the same state.

use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::call::{Shared, from_json, to_json};
use super::leaving::{Cells, Needed, file_of};
use super::session::State;
use super::stored;
use crate::analyses::Question;
use crate::analyses::analysis::Scope;
use crate::analyses::results::Answer;
use crate::api::loader::{FileInfo, Loader};
use crate::api::report::PageState;
use crate::api::session::Session;
use crate::export::json;
use crate::input::choices::ChosenRole;
use crate::input::infer::Checks;
use crate::input::lookup::{find_columns, is_column, no_such_column};
use crate::input::prelude::*;
use crate::input::reason::Reason;
use crate::model::evaluation::Summary;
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

pub type Files = Vec<(String, Vec<u8>)>;

impl WidgetSession {
    /// Also returns the files of columns, and the state to start with. `in_doubt` are the columns of a question.
    pub fn new(whole: &State, included: &[String], in_doubt: &[String]) -> Result<(Self, Files, String)> {
        let ((tables, reading), rows) = (&whole.session.reading, whole.session.rows().ok());
        check_included(tables, included)?;
        let included = &[included, in_doubt].concat();
        let needed = Needed {
            tables,
            reading,
            choices: &whole.choices,
            dataset: rows.map(|rows| &rows.dataset),
            included,
        };
        let cells = needed.cells();
        let mut session = session_of(tables, &cells)?;
        let choices = without_absent(whole.choices.clone(), tables, &session.tables);
        let mut state = json!({ "choices": choices });
        let mut lost = Vec::new();
        if let Some((run, rows)) = whole.run.as_ref().zip(rows) {
            let summary = &rows.evaluation.summary;
            // The presence of a column can decide the role of another, so the roles may have to be stated.
            let trials = [with_roles(&needed, &choices), choices].into_iter().rev();
            let mut agreeing = trials.filter_map(|choices| {
                let own = session.evaluate(&choices, Checks::Skip).ok()?;
                (numbers_of(&own) == numbers_of(summary)).then_some((choices, own))
            });
            let (choices, own) = agreeing.next().ok_or_else(|| {
                InputError::new("Without the unused columns, these data would be read in another way.")
                    .advice("Name the label and the scores, or name more columns in include.")
            })?;
            lost.extend(
                summary
                    .warnings
                    .iter()
                    .filter(|warning| own.warnings.iter().all(|known| known.code != warning.code))
                    .cloned(),
            );
            let resampled = run
                .answers
                .iter()
                .map(|answer| &answer.question)
                .filter(|question| question.analysis().resampled_by().is_some());
            let finished = Vec::from_iter(resampled.map(stored::name_of));
            state = json!({ "choices": choices, "settings": drawn(run.settings.clone(), &session)?, "finished": finished, "layout": { "isConfirmed": own.doubt.is_none() } });
        }
        let mut evaluated = Evaluated {
            session,
            choices: serde_json::from_value(state["choices"].clone()).ok().filter(|_| rows.is_some()),
            resampled: Vec::new(),
        };
        if !lost.is_empty() {
            let mut tables = evaluated.session.tables.to_vec();
            tables[0].warnings.extend(lost.clone());
            (evaluated.session.tables, evaluated.choices) = (tables.into(), None);
        }
        let file = |(table, columns): (&Table, &Vec<Cells>)| {
            (table.name.clone(), file_of(columns, &std::mem::take(&mut lost)))
        };
        let files = tables.iter().zip(&cells).map(file).collect();
        Ok((Self(Shared::new(evaluated)), files, state.to_string()))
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

fn check_included(tables: &[Table], included: &[String]) -> Result<()> {
    if let Some(name) = included.iter().find(|name| !is_column(tables, name)) {
        return Err(no_such_column(tables, name));
    }
    let mut columns = tables
        .iter()
        .flat_map(|table| find_columns(table, included).into_iter().map(|at| &table.columns[at]));
    columns.find(|column| column.unread_head().is_some()).map_or(Ok(()), |column| {
        let message = format!("{} was not read, because the report did not need it.", quoted(&column.name));
        Err(InputError::new(message).advice("Give the data and include to roc_explorer.explore."))
    })
}

fn session_of(tables: &[Table], cells: &[Vec<Cells>]) -> Result<Session> {
    let mut loader = Loader::default();
    for (table, columns) in tables.iter().zip(cells) {
        let fields = Some(columns.iter().map(|cells| cells.field.clone()).collect());
        let (name, format, rows) = (table.name.clone(), "Arrays".into(), table.rows as f64);
        loader.begin(FileInfo { name, format, fields, rows, ..FileInfo::default() })?;
        for (at, Cells { numbers, texts, .. }) in columns.iter().enumerate() {
            loader.with_fields(|reader| reader.push_cells(at, &mut numbers.clone(), texts))?;
        }
        loader.end()?;
    }
    Ok(loader.finish())
}

/// Drops the choices that set aside a column, if that column has stayed behind.
fn without_absent(mut choices: Choices, all: &[Table], leaving: &[Table]) -> Choices {
    let has_stayed = |name: &str| is_column(all, name) && !is_column(leaving, name);
    choices.roles.retain(|chosen| !has_stayed(&chosen.column));
    choices.removed.retain(|name| !has_stayed(name));
    choices
}

/// Returns choices that state the roles of the columns that leave. A class's scores are known only by their names.
fn with_roles(needed: &Needed, choices: &Choices) -> Choices {
    let mut roles = Vec::new();
    for (index, (table, file)) in needed.tables.iter().zip(&needed.reading.files).enumerate() {
        let is_stated = |&at: &usize| {
            !matches!(
                file.reason(at),
                Reason::ScoreOfClass
                    | Reason::NamesSplits
                    | Reason::Covariate
                    | Reason::InCondition
                    | Reason::Chosen
            )
        };
        let stated = needed.columns(index).into_iter().filter(is_stated);
        roles.extend(stated.map(|at| ChosenRole { column: full_name(table, at), role: file.role(at) }));
    }
    let classes = &needed.reading.classes;
    let positive =
        needed.dataset.filter(|dataset| dataset.has_positive).map(|_| classes.name(classes.positive).into());
    Choices { roles: [roles, choices.roles.clone()].concat(), positive, ..choices.clone() }
}

fn numbers_of(summary: &Summary) -> Json {
    json!([summary.label, summary.positive, summary.models, summary.class_reports, summary.label_reports])
}

/// A view draws only a few models at first, unless the options tie them together.
fn drawn(mut settings: Settings, session: &Session) -> Result<Settings> {
    if settings.link.is_none() && settings.analyses.verdict.baseline.is_none() {
        let starting = Settings::starting(session.evaluation()?);
        settings.models.iter_mut().zip(starting.models).for_each(|(model, first)| model.style = first.style);
    }
    Ok(settings)
}
