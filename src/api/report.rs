//! The page and the command make a report in the same way, so the command that a report names gives that report.

use serde::{Deserialize, Serialize};

use super::answers::completed;
use super::flags::{self, Flag};
use super::options;
use super::session::{Error, Session};
use super::strict;
use crate::analyses::Question;
use crate::analyses::analysis::Scope;
use crate::analyses::results::Answer;
use crate::charts::kit::scene::ChartLayers;
use crate::export::estimates::{Estimates, estimates};
use crate::export::requirements;
use crate::export::{decision_report, json, paragraph, text};
use crate::input::choices::Choices;
use crate::input::error::InputError;
use crate::input::infer::Checks;
use crate::input::warning::{Warning, WarningCode};
use crate::metrics::goal::Aim;
use crate::model::call::Call;
use crate::model::context::Context;
use crate::model::origin::Origin;
use crate::model::settings::Settings;
use crate::report::decision::DecisionParts;
use crate::report::parts::ReportParts;
use crate::text::words::quoted;
use crate::views::auc::narrow_intervals;
use crate::views::decision::recommendation;

/// A report gives the same results in three forms.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Report {
    /// The JSON is what `roc-explorer report --json` prints, without the `record`.
    pub json: String,
    /// The text is for a person at a terminal.
    pub text: String,
    /// The paragraph gives Methods and Results for a paper.
    pub paragraph: String,
}

/// A run is a report with all that it takes to draw its figures and to repeat it.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Run {
    pub report: Report,
    pub estimates: Estimates,
    /// A report with a verdict has the parts of a decision report.
    pub decision: Option<DecisionParts>,
    pub choices: Choices,
    pub settings: Settings,
    /// The figures have these layers.
    pub layers: ChartLayers,
    pub answers: Vec<Answer>,
    pub flags: Vec<Flag>,
    /// The settings are for the models with these keys.
    pub models: Vec<String>,
    warnings: Vec<Warning>,
    pub requirements: Vec<RequirementLine>,
    /// The report is complete once the page has resampled for these questions too.
    pub missing: Vec<Question>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RequirementLine {
    text: String,
    is_met: bool,
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PageState {
    pub choices: Choices,
    pub sheets: Vec<String>,
    pub settings: Settings,
    /// An answer to other settings does no harm here, since it matches no question.
    pub answers: Vec<Answer>,
}

impl Session {
    /// Analyses the files. The options are the command's, as names without dashes and their values, such as
    /// `("goal", "min-tpr=0.9")`. A switch takes an empty value.
    ///
    /// # Errors
    ///
    /// Fails if an option is unknown or invalid, or if the files can be read in no way or in several.
    pub fn report(&mut self, options: &[(&str, &str)]) -> Result<Report, Error> {
        let flags = Vec::from_iter(options.iter().map(|&(name, value)| (name.into(), Some(value.into()))));
        Ok(self.run(&[], &flags, Checks::Run).map_err(Error)?.report)
    }

    pub(crate) fn run(&mut self, stored: &[Flag], typed: &[Flag], checks: Checks) -> Result<Run, InputError> {
        self.run_parsed(flags::parse(stored, typed)?, typed, checks)
    }

    pub(crate) fn run_parsed(
        &mut self,
        call: Call,
        typed: &[Flag],
        checks: Checks,
    ) -> Result<Run, InputError> {
        strict::check_columns(typed, &self.tables)?;
        self.evaluate(&Choices { is_for_report: true, ..call.choices.clone() }, checks)
            .map_err(|error| completed(error, &self.tables, &call.choices))?;
        strict::check_names(typed, &self.reading.0, &self.reading.1, &self.rows()?.dataset)?;
        self.run_evaluated(call, Vec::new())
    }

    /// The session must be evaluated for the call's choices. The known answers are not computed again.
    pub(crate) fn run_evaluated(&self, mut call: Call, known: Vec<Answer>) -> Result<Run, InputError> {
        if !self.evaluation()?.summary.has_positive {
            flags::check_for_many_classes(&call)?;
        }
        call.add_models(self.evaluation()?)?;
        flags::check_needs(&call, self.context(&call.settings)?)?;
        self.run_call(call, known, true)
    }

    /// Asks for each kind of resampling that the page has done, as if its option had been given.
    pub(crate) fn run_page(&self, state: PageState) -> Result<Run, InputError> {
        let PageState { choices, sheets, settings, answers } = state;
        let (evaluation, context) = (self.evaluation()?, self.context(&settings)?);
        let on_screen = Question::all(context, Scope::Screen);
        let done =
            answers.iter().filter(|answer| answer.output().is_ok() && on_screen.contains(&answer.question));
        let effective = strict::pruned(choices.clone(), &self.reading.0, &self.rows()?.dataset);
        let mut call = Call { sheets, ..Call::of_page(effective, settings.clone(), evaluation) };
        call.given.extend(done.filter_map(|answer| answer.question.analysis().resampled_by()));
        Ok(Run { choices, ..self.run_call(call, answers, false)? })
    }

    fn run_call(&self, call: Call, known: Vec<Answer>, is_command: bool) -> Result<Run, InputError> {
        let (rows, context) = (self.rows()?, self.context(&call.settings)?);
        let mut parts = ReportParts::new(context, warnings(context));
        parts.omits_regions = call.omits_pairs;
        let (mut answers, mut missing) = (Vec::new(), Vec::new());
        let mut questions = Question::all(context, Scope::Report(&call));
        questions.retain(|question| question.analysis().resampled_by().is_none_or(|option| call.has(option)));
        let all = questions.len();
        for (done, question) in questions.into_iter().enumerate() {
            self.on_progress.iter().for_each(|report| report(done, all));
            match (
                question.analysis().resampled_by(),
                known.iter().find(|answer| answer.question == question),
            ) {
                (_, Some(answer)) => answers.push(answer.clone()),
                (Some(_), None) if !is_command => missing.push(question),
                _ => {
                    let shared = self.replicate.as_ref().and_then(|replicate| {
                        Some(replicate(&question, question.analysis().encoded_job(rows).ok()??))
                    });
                    answers.push(Answer::new(question, rows, shared.as_deref()));
                }
            }
        }
        answers.iter().for_each(|answer| answer.question.write(answer.output(), context, &mut parts));
        if let Some((_, refusal)) = parts.refusals.pop_first().filter(|_| is_command) {
            return Err(refusal);
        }
        let files = Vec::from_iter(self.tables.iter().map(|table| table.name.as_str()));
        let extent = text::Extent {
            has_all_metrics: call.has(options::ALL_METRICS),
            are_named: !call.choices.only.is_empty(),
        };
        let text = text::report(context, &parts, &files, extent);
        let paragraph = paragraph::paragraph(context, &parts);
        let estimates = estimates(context, &parts);
        let warnings = parts.warnings.clone();
        let mut decision = decision_report::completed(context, &mut parts, &files);
        let mut json = json::report(context, parts);
        let requirements = match requirements::check(&call.settings.requirements, &json) {
            Ok(checked) if checked.is_empty() => Vec::new(),
            Ok(checked) => {
                json["requirements"] = serde_json::json!(checked);
                checked.iter().map(|one| RequirementLine { text: one.line(), is_met: one.met }).collect()
            }
            Err(error) if is_command => return Err(error),
            // The page shows the error beside the field, where it can be mended.
            Err(error) => vec![RequirementLine { text: error.to_string(), is_met: false }],
        };
        decision.requirements = requirements.iter().map(|line| line.text.clone()).collect();
        let lines = String::from_iter(requirements.iter().map(|line| format!("\n{}", line.text)));
        let text = if lines.is_empty() { text } else { format!("{text}\n{lines}") };
        let report = Report { json: json.to_string(), text, paragraph };
        let models = context.evaluation.summary.models.iter().map(|model| model.key.clone()).collect();
        let flags = flags::flags_of(&call, Some(context));
        let Call { choices, settings, .. } = call;
        let cost_line =
            settings.models[settings.selected].origin == Origin::Goal && settings.goal.aim == Aim::Cost;
        Ok(Run {
            report,
            estimates,
            decision: Some(decision).filter(|decision| !decision.answers.is_empty()),
            choices,
            settings,
            layers: ChartLayers { intervals: true, cost_line, ..ChartLayers::default() },
            answers,
            flags,
            models,
            warnings,
            requirements,
            missing,
        })
    }
}

fn warnings(context: Context) -> Vec<Warning> {
    let mut warnings = context.evaluation.summary.warnings.clone();
    if context.evaluation.summary.has_positive {
        let visible = Vec::from_iter(context.visible());
        // A warning is about a model by its name in the file, which the user may have changed since.
        let is_visible = |name: &String| visible.iter().any(|model| model.summary.name == *name);
        warnings.retain(|warning| warning.model.as_ref().is_none_or(is_visible));
        warnings.extend(narrow_intervals(context));
        for model in visible.iter().filter(|model| !context.has_point(model.index)) {
            let message = format!("{}: {}", quoted(model.name), recommendation(context, model.index).text);
            warnings.push(Warning::new(WarningCode::GoalUnmet, message).about(model.name));
        }
    }
    warnings
}
