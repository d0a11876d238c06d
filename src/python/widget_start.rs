//! A widget starts from a report's session. It gets fewer columns, which must still give the same numbers.

use serde_json::{Value as Json, json};

use super::leaving::{Cells, Needed, file_of};
use super::session::State;
use super::stored;
use super::widget::WidgetSession;
use crate::api::loader::{FileInfo, Loader};
use crate::api::session::Session;
use crate::input::choices::ChosenRole;
use crate::input::infer::Checks;
use crate::input::lookup::{find_columns, is_column, no_such_column};
use crate::input::prelude::*;
use crate::input::reason::Reason;
use crate::model::evaluation::Summary;
use crate::model::settings::Settings;

/// A widget starts with its session, its files of columns by name, and its state as JSON.
pub type Start = (WidgetSession, Vec<(String, Vec<u8>)>, String);

/// `in_doubt` are the columns of a question that the widget is to ask.
pub fn start(whole: &State, included: &[String], in_doubt: &[String]) -> Result<Start> {
    let ((tables, reading), rows) = (&whole.session.reading, whole.session.rows().ok());
    check_included(tables, included)?;
    let (included, dataset) = (&[included, in_doubt].concat(), rows.map(|rows| &rows.dataset));
    let needed = Needed { tables, reading, choices: &whole.choices, dataset, included };
    let cells = needed.cells();
    let files = |mut warnings: &[Warning]| {
        let contents = cells.iter().map(|columns| file_of(columns, std::mem::take(&mut warnings)));
        Vec::from_iter(tables.iter().map(|table| table.name.clone()).zip(contents))
    };
    let mut session = session_of(tables, &cells)?;
    let choices = without_absent(whole.choices.clone(), tables, &session.tables);
    let (run, rows) = match (&whole.run, rows) {
        (Ok(run), Some(rows)) => (run, rows),
        (refusal, _) => {
            // Fewer columns may hide the doubt, and the widget would then show a number in place of the question.
            let refusal = refusal.as_ref().err().expect("a run has its rows");
            let answers = |error: &InputError| {
                Some(Vec::from_iter(
                    error.question.as_ref()?.answers.iter().map(|answer| answer.text.clone()),
                ))
            };
            if session
                .evaluate(&choices, Checks::Run)
                .err()
                .is_none_or(|own| answers(&own) != answers(refusal))
            {
                return Err(refusal.clone());
            }
            return Ok((
                WidgetSession::new(session, None),
                files(&[]),
                json!({ "choices": choices }).to_string(),
            ));
        }
    };

    let summary = &rows.evaluation.summary;
    let (choices, own) = agreeing(&mut session, &needed, choices, summary)?;
    let resampled = run.answers.iter().filter(|answer| answer.question.analysis().resampled_by().is_some());
    let state = json!({
        "choices": choices,
        "settings": drawn(run.settings.clone(), &session)?,
        "finished": Vec::from_iter(resampled.map(|answer| stored::name_of(&answer.question))),
        "layout": { "isConfirmed": own.doubt.is_none() },
    });
    // Some warnings are about what has stayed behind, such as another sheet, so they travel with the first table.
    let is_lost = |warning: &&Warning| own.warnings.iter().all(|known| known.code != warning.code);
    let lost = Vec::from_iter(summary.warnings.iter().filter(is_lost).cloned());
    if !lost.is_empty() {
        let mut tables = session.tables.to_vec();
        tables[0].warnings.extend(lost.clone());
        session.tables = tables.into();
    }
    Ok((
        WidgetSession::new(session, Some(choices).filter(|_| lost.is_empty())),
        files(&lost),
        state.to_string(),
    ))
}

/// Evaluates the session with choices that give the same numbers as all the columns gave.
fn agreeing(
    session: &mut Session,
    needed: &Needed,
    choices: Choices,
    wanted: &Summary,
) -> Result<(Choices, Summary)> {
    // The presence of a column can decide the role of another, so the roles may have to be stated.
    let stated = with_roles(needed, &choices);
    let found = [choices, stated].into_iter().find_map(|choices| {
        let own = session.evaluate(&choices, Checks::Skip).ok()?;
        (numbers_of(&own) == numbers_of(wanted)).then_some((choices, own))
    });
    found.ok_or_else(|| {
        InputError::new("Without the unused columns, these data would be read in another way.")
            .advice("Name the label and the scores, or name more columns in include.")
    })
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
    // A line with too few cells is in no column, so only its warning reaches the widget.
    let models = summary.models.iter().map(|model| {
        let mut model = model.clone();
        model.unreadable = 0;
        model
    });
    json!([
        summary.label,
        summary.positive,
        Vec::from_iter(models),
        summary.class_reports,
        summary.label_reports
    ])
}

/// A view draws only a few models at first, unless the options tie them together.
fn drawn(mut settings: Settings, session: &Session) -> Result<Settings> {
    if settings.link.is_none() && settings.analyses.verdict.baseline.is_none() {
        let starting = Settings::starting(session.evaluation()?);
        settings.models.iter_mut().zip(starting.models).for_each(|(model, first)| model.style = first.style);
    }
    Ok(settings)
}
