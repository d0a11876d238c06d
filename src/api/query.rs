//! These are all the requests that the page and the command make of a session. TypeScript gets their types.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::session::Session;
#[cfg(feature = "full")]
use super::{answers, catalog, flags, report, sheets};
use crate::analyses::analysis::{EncodedJob, Scope, encode};
use crate::analyses::results::{Answer, results_of};
use crate::analyses::{self, AnswerView, Question, QuestionKind};
use crate::charts::Chart;
use crate::charts::kit::definition::Hit;
use crate::charts::kit::motion::{Moment, Timeline};
use crate::charts::kit::pen::Frame;
use crate::charts::kit::scene::{ChartLayers, Scene};
#[cfg(feature = "full")]
use crate::export::{csv, decision_report, figures, json, script, thresholds};
use crate::input::choices::Choices;
use crate::input::error::InputError;
use crate::input::infer::{self, Checks, unread};
use crate::metrics::Metric;
use crate::model::bounds::Bounds;
use crate::model::evaluation::{Evaluation, Summary};
use crate::model::linked_thresholds::linked_thresholds;
use crate::model::settings::{ModelSettings, Settings};
use crate::stats::Undefined;
use crate::stats::probabilities::check_probabilities;
use crate::views::{self, decision, operating_point, preview, slider, slips};
#[cfg(feature = "full")]
use crate::{
    analyses::boundaries::Boundaries, input::build::Dataset, learn::plane, learn::practice::Exercise,
};

/// A drawing names a chart, and holds all that it is drawn from apart from the sweeps.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Drawing {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "ChartName"))]
    pub chart: Chart,
    index: usize,
    settings: Settings,
    layers: ChartLayers,
    #[cfg_attr(not(feature = "full"), serde(skip))]
    answers: Vec<Answer>,
    #[serde(default)]
    #[cfg_attr(not(feature = "full"), serde(skip))]
    moment: Moment,
}

impl Drawing {
    pub fn scene<'a>(&'a self, session: &'a Session) -> Result<Scene<'a>, InputError> {
        let context = session.context(&self.settings)?;
        Ok(Scene {
            context,
            layers: self.layers,
            answers: &self.answers,
            index: self.index,
            moment: &self.moment,
        })
    }
}

macro_rules! queries {
    ($session:ident; $($name:ident $arguments:tt -> $reply:ty $body:block)*; $($later:ident $later_arguments:tt -> $later_reply:ty $later_body:block)*) => {
        queries! { @all $session;
            $($name $arguments -> $reply $body)*
            $(#[cfg(feature = "full")] $later $later_arguments -> $later_reply $later_body)*
        }
    };
    (@all $session:ident; $($(#[$condition:meta])* $name:ident($($argument:ident: $type:ty),*) -> $reply:ty $body:block)*) => {
        #[derive(Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "snake_case")]
        #[allow(clippy::large_enum_variant, reason = "a request is made once and never stored")]
        pub enum Request { $($(#[$condition])* $name(($($type,)*)),)* }

        #[derive(Serialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "snake_case")]
        #[allow(clippy::large_enum_variant, reason = "a reply is made once and never stored")]
        pub enum Reply { $($(#[$condition])* $name($reply),)* }

        pub fn query($session: &mut Session, request: Request) -> Result<Reply, InputError> {
            Ok(match request { $($(#[$condition])* Request::$name(($($argument,)*)) => Reply::$name($body),)* })
        }
    };
}

queries! { session;
    Receive(summary: Summary) -> () { session.receive(summary) }
    StartingSettings() -> Settings { Settings::starting(session.evaluation()?) }
    Validated(settings: Settings) -> Option<Settings> { settings.is_valid_for(session.evaluation()?).then_some(settings) }
    LinkedThresholds(settings: Settings) -> Settings { linked_thresholds(session.evaluation()?, &settings) }
    Moved(settings: Settings, how: slider::Move) -> Option<ModelSettings> { slider::moved(session.context(&settings)?, &how) }
    TypedNumber(text: String, bounds: Bounds) -> Result<f64, String> { bounds.parse(&text) }
    Point(settings: Settings, model: usize) -> operating_point::OperatingPoint {
        operating_point::operating_point(session.context(&settings)?, model)
    }
    Metrics(settings: Settings, metrics: Vec<Metric>) -> Vec<views::metric::MetricView> {
        let context = session.context(&settings)?;
        metrics.into_iter().map(|metric| views::metric::describe(context, &context.selected(), metric)).collect()
    }
    ShortNames(settings: Settings) -> Vec<String> {
        let context = session.context(&settings)?;
        (0..settings.models.len()).map(|model| context.legend_name(model)).collect()
    }
    AucIntervals(settings: Settings) -> Vec<String> { views::auc::intervals(session.context(&settings)?) }
    Caveat(settings: Settings) -> Option<String> { views::auc::caveat(session.context(&settings)?) }
    Design(settings: Settings) -> views::design::DesignView { views::design::describe(session.context(&settings)?) }
    Hit(drawing: Drawing, frame: Frame, at: (f64, f64), is_dragging: bool) -> Option<Hit> {
        (drawing.chart.hit)(frame, drawing.scene(session)?, at, is_dragging)
    }
    FprAt(drawing: Drawing, frame: Frame, x: f64) -> Option<f64> { drawing.chart.fpr_at(frame, drawing.scene(session)?, x) }
    Describe(drawing: Drawing) -> String { (drawing.chart.describe)(drawing.scene(session)?) }

    // The viewer answers only the queries above this mark.
    ;
    Previews() -> Vec<preview::FilePreview> { preview::previews(&session.reading.0, &session.reading.1) }
    Restoring(choices: Choices, models: Vec<String>) -> Choices { infer::restoring(&session.tables, &choices, &models) }
    NamesUnread(choices: Choices) -> bool {
        session.tables.iter().any(|table| unread::named(table, &choices).iter().any(|&at| table.columns[at].unread_head().is_some()))
    }
    Evaluate(choices: Choices, checks: Checks) -> Summary {
        session.evaluate(&choices, checks).map_err(|error| answers::completed(error, &session.tables, &choices))?
    }

    Summary() -> Summary { session.evaluation()?.summary.clone() }
    Breakdown(model: usize) -> Bytes { Bytes(encode(&session.evaluation()?.breakdowns[model]).into()) }
    ReceiveBreakdown(model: usize, bytes: Bytes) -> () { session.receive_breakdown(model, &bytes.0) }

    WithThreshold(settings: Settings, threshold: f64) -> Settings {
        crate::model::linked_thresholds::with_threshold(session.evaluation()?, settings, threshold)
    }
    ThresholdRows(settings: Settings, first: usize, rows: usize) -> Vec<Vec<String>> {
        operating_point::table_rows(session.context(&settings)?, first, rows)
    }
    Decision(settings: Settings) -> decision::Decision { decision::decision(session.context(&settings)?) }
    AucInference(settings: Settings) -> Vec<views::auc::AucInference> { views::auc::inference(session.context(&settings)?) }
    Probabilities(settings: Settings) -> Result<(), Undefined> { check_probabilities(session.context(&settings)?.selected().sweep) }
    Held(settings: Settings) -> views::held::HeldView { views::held::describe(session.context(&settings)?) }
    Contest(settings: Settings) -> analyses::verdict::ContestView { analyses::verdict::describe(session.context(&settings)?) }
    RatesAt(settings: Settings, position: f64) -> [f64; 2] { slider::rates_at(session.context(&settings)?, position) }
    Slips(settings: Settings) -> Vec<slips::Slip> { slips::slips(&session.context(&settings)?.selected().confusion) }

    Questions(settings: Settings) -> Vec<Question> { Question::all(session.context(&settings)?, Scope::Screen) }
    // A job that is refused gives no job here, and then gives its reason as the answer.
    Job(question: Question) -> Option<EncodedJob> { question.analysis().encoded_job(session.rows()?).unwrap_or(None) }
    Answer(question: Question, replicates: Option<Bytes>) -> Answer {
        Answer::new(question, session.rows()?, replicates.map(Bytes::values).as_deref())
    }
    View(settings: Settings, answer: Answer) -> Option<AnswerView> { answer.view(session.context(&settings)?) }
    Keep(answer: Answer) -> () { answer.keep(session.evaluation()?) }
    LiveView(settings: Settings, kind: QuestionKind) -> Option<AnswerView> { kind.live_view(session.context(&settings)?) }

    Catalog() -> catalog::Catalog { catalog::catalog() }
    CheckOptions(stored: Vec<(String, Option<String>)>, typed: Vec<(String, Option<String>)>) -> Choices {
        flags::parse(&stored, &typed)?.choices
    }
    SheetsOfFiles(given: Vec<String>, files: Vec<String>) -> Vec<Option<String>> { sheets::of_files(&given, &files) }
    CheckSheets(given: Vec<String>, files: Vec<String>, workbooks: Vec<String>) -> () { sheets::check(&given, &files, &workbooks)? }
    Run(stored: Vec<(String, Option<String>)>, typed: Vec<(String, Option<String>)>, checks: Checks, needs_json: bool) -> report::Run {
        let mut call = flags::parse(&stored, &typed)?;
        call.omits_pairs = !needs_json && !call.has(super::options::ALL_METRICS) && call.settings.requirements.is_empty();
        session.run_parsed(call, &typed, checks)?
    }
    RunPage(state: report::PageState) -> report::Run { session.run_page(state)? }
    DecisionReport(parts: crate::report::decision::DecisionParts, drawing: Drawing, figures: Option<String>) -> decision_report::DecisionReport {
        decision_report::write(&parts, drawing.scene(session)?, figures.as_deref())
    }
    PointJson(settings: Settings) -> String { json::point(session.context(&settings)?, settings.selected).to_string() }
    Tables(settings: Settings) -> Vec<(&'static str, Option<String>)> {
        let context = session.context(&settings)?;
        csv::tables().iter().map(|table| (table.name, (table.title)(context))).collect()
    }
    ThresholdBytes(settings: Settings) -> f64 { thresholds::bytes(session.context(&settings)?) }
    ThinnedThresholds(settings: Settings) -> String { thresholds::thinned_table(session.context(&settings)?) }
    Script(settings: Settings, language: script::Language, paths: Vec<(String, String)>, flags: Vec<(String, Option<String>)>) -> String {
        script::script(language, session.rows()?, session.context(&settings)?, &paths, &flags::unscripted(&flags))?
    }
    RowsCsv(settings: Settings, list: analyses::row_list::RowList) -> String {
        list.csv(session.rows()?, session.context(&settings)?)
    }
    Figures(drawing: Drawing) -> Vec<figures::Figure> { figures::figures(drawing.scene(session)?) }
    FigureFile(drawing: Drawing, medium: figures::Medium) -> figures::FigureFile {
        figures::figure_file(drawing.chart, drawing.scene(session)?, medium)
    }
    Svg(drawing: Drawing, frame: Frame) -> String { figures::svg(drawing.chart, drawing.scene(session)?, frame) }
    ScreenSvg(drawing: Drawing, frame: Frame) -> String { figures::screen_svg(drawing.chart, drawing.scene(session)?, frame) }
    Sandbox(sandbox: crate::learn::sandbox::Sandbox) -> Summary {
        session.hold(Evaluation::new(&sandbox.dataset()))
    }
    SimulatedPlane(pattern: plane::Pattern, seed: u32) -> plane::Plane { plane::Plane::simulated(pattern, seed) }
    PlaneOfFeatures(features: [usize; 2], seed: u32) -> Result<plane::Plane, Undefined> {
        plane::Plane::of_features(session.rows()?, features, seed)
    }
    Train(question: Boundaries) -> Answer { Answer::with_output(Question::Boundaries(question.clone()), question.train()) }
    Trained(answer: Answer) -> Option<Summary> {
        let found = results_of::<Boundaries>(std::slice::from_ref(&answer)).next();
        found.map(|(question, trained)| session.hold(question.evaluation(&trained)))
    }
    Practice(seed: u32) -> (Exercise, Summary) {
        let exercise = Exercise::new(seed);
        (exercise.clone(), session.hold(Evaluation::new(&Dataset::of_cases(&exercise.cases))))
    }
    Quiz(variants: u32, seed: u32) -> Vec<crate::quiz::QuizGroup> { crate::quiz::bank(variants, seed)? }
    Mark(settings: Settings, name: String, typed: String) -> Option<views::marking::Mark> {
        views::marking::mark(session.context(&settings)?, &name, &typed)
    }
    ValuesAt(drawing: Drawing, frame: Frame, at: (f64, f64)) -> Option<[(f64, f64); 2]> {
        drawing.chart.values_at(frame, drawing.scene(session)?, at)
    }
    Timeline(drawing: Drawing) -> Option<Timeline> {
        let scene = drawing.scene(session)?;
        drawing.chart.motion.map(|motion| (motion.timeline)(scene))
    }
    StepAt(drawing: Drawing, time: f64) -> Option<usize> {
        let scene = drawing.scene(session)?;
        drawing.chart.motion.and_then(|motion| (motion.step_at)(scene, time))
    }
    DotAt(drawing: Drawing, frame: Frame, at: (f64, f64)) -> Option<usize> {
        let scene = drawing.scene(session)?;
        drawing.chart.motion.and_then(|motion| (motion.dot_at)(frame, scene, at))
    }
    IsNear(settings: Settings, goal: crate::model::threshold::Threshold) -> bool { slider::is_near(session.context(&settings)?, &goal) }
    LessonVariables(settings: Settings) -> Vec<(String, String)> {
        let context = session.context(&settings)?;
        let of_analyses = analyses::DEFINITIONS.iter().flat_map(|analysis| (analysis.variables)(context));
        views::lesson_variables::lesson_variables(context).into_iter().chain(of_analyses).collect()
    }
}

/// Bytes are copied in one piece. The replicates' values arrive as those of a `Float64Array`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(target_arch = "wasm32", tsify(type = "Uint8Array<ArrayBuffer>"))]
pub struct Bytes(ByteBuf);

impl Bytes {
    fn values(self) -> Vec<f64> {
        self.0.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect()
    }
}
