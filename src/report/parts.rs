//! The analyses add their parts of a report here. The writers in `export` put those parts in order.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;

use serde_json::Value as Json;

use super::decision::DecisionParts;
use super::sources::Source;
use crate::input::error::InputError;
use crate::input::warning::{Warning, WarningCode};
use crate::model::context::Context;
use crate::model::procedure::Procedure;
use crate::stats::Undefined;
use crate::stats::sweep::Sweep;
use crate::text::numbers::plain;
use crate::text::words::{listed, quoted};

/// A section names the place in a report that some text follows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Auc(usize),
    Curve(usize),
    Point(usize),
    Pair([usize; 2]),
    AllModels,
}

pub struct Sections<T>(BTreeMap<Section, Vec<T>>);

impl<T: Clone> Sections<T> {
    pub fn add(&mut self, section: Section, entry: impl Into<T>) {
        self.0.entry(section).or_default().push(entry.into());
    }

    pub fn of(&self, section: Section) -> impl Iterator<Item = T> {
        self.0.get(&section).into_iter().flatten().cloned()
    }
}

/// This is one model's cell in the table of estimates.
#[derive(Clone)]
pub struct Estimate {
    pub measure: String,
    pub value: String,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PaperTable {
    /// The table of the models' estimates needs no title.
    pub title: Option<String>,
    /// The first row has the headings.
    pub rows: Vec<Vec<String>>,
}

/// This is a model's AUC on the rows that it is ranked on.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Standing {
    pub model: usize,
    pub auc: Option<f64>,
}

pub struct ReportParts<'a> {
    pub procedure: Procedure<'a>,
    pub models: BTreeMap<usize, Json>,
    pub pairs: BTreeMap<[usize; 2], Json>,
    /// The JSON is not wanted, so it need not say where each curve of a pair is on top.
    pub omits_regions: bool,
    /// These lists stand at the top of the JSON.
    pub lists: BTreeMap<&'static str, Vec<Json>>,
    /// Each pair whose AUCs were tested has its p-value here, after Holm's correction.
    pub corrected_p: BTreeMap<[usize; 2], f64>,
    /// The best model comes first. If some have other rows than others, they are ranked on so many shared ones.
    pub standings: Vec<Standing>,
    pub shared_rows: Option<f64>,
    pub text: Sections<String>,
    /// The text report has these lines only with `--all-metrics`.
    pub details: Sections<String>,
    pub methods: Sections<String>,
    pub results: Sections<String>,
    pub estimates: Sections<Estimate>,
    /// These follow the table of the models' estimates.
    pub tables: Vec<PaperTable>,
    pub decision: DecisionParts,
    pub warnings: Vec<Warning>,
    /// Only the rows show that these options cannot be followed. The command then fails with the first error.
    pub refusals: BTreeMap<&'static str, InputError>,
    cited: RefCell<BTreeMap<&'static str, &'static str>>,
}

impl<'a> ReportParts<'a> {
    pub fn new(context: Context<'a>, warnings: Vec<Warning>) -> Self {
        Self {
            procedure: Procedure::of(context),
            models: BTreeMap::new(),
            pairs: BTreeMap::new(),
            omits_regions: false,
            lists: BTreeMap::new(),
            decision: DecisionParts::default(),
            refusals: BTreeMap::new(),
            corrected_p: BTreeMap::new(),
            standings: Vec::new(),
            shared_rows: None,
            text: Sections(BTreeMap::new()),
            details: Sections(BTreeMap::new()),
            methods: Sections(BTreeMap::new()),
            results: Sections(BTreeMap::new()),
            estimates: Sections(BTreeMap::new()),
            warnings,
            tables: Vec::new(),
            cited: RefCell::default(),
        }
    }

    pub fn model(&mut self, model: usize) -> &mut Json {
        self.models.entry(model).or_default()
    }

    pub fn pair(&mut self, pair: [usize; 2]) -> &mut Json {
        self.pairs.entry(pair).or_default()
    }

    /// Adds indented lines to the text report.
    pub fn print(&mut self, section: Section, lines: impl IntoIterator<Item: Display>) {
        lines.into_iter().for_each(|line| self.text.add(section, format!("  {line}")));
    }

    pub fn estimate(&mut self, section: Section, measure: &str, value: &str) {
        self.estimates.add(section, Estimate { measure: measure.into(), value: value.into() });
    }

    /// Adds a source to the paragraph's references, and returns the words that cite it.
    pub fn cite(&self, source: &Source) -> &'static str {
        self.cited.borrow_mut().insert(source.citation, source.reference);
        source.citation
    }

    /// Returns each citation with its reference, in alphabetical order.
    pub fn cited(&self) -> BTreeMap<&'static str, &'static str> {
        self.cited.borrow().clone()
    }

    /// Warns that something which was asked for is missing.
    pub fn not_resampled(&mut self, context: Context, models: &[usize], noun: &str, reason: Undefined) {
        let names = Vec::from_iter(models.iter().map(|&model| context.model(model).name));
        let (who, is_one) = (listed(names.iter().map(|name| quoted(name)).collect()), names.len() == 1);
        let has = if is_one { "has" } else { "have" };
        let warning =
            Warning::new(WarningCode::NotResampled, format!("{who} {has} no {noun}, because {}.", reason.0));
        self.warnings.push(if is_one { warning.about(names[0]) } else { warning });
    }
}

/// Returns one line of the text report's table of numbers.
pub fn table_line(name: &str, value: &str, note: &str) -> String {
    format!("  {name:<33}{value:>9}  {note}").trim_end().into()
}

/// JSON has no infinity, so an infinite number is written as a word.
pub fn number_json(threshold: Option<f64>) -> Json {
    threshold.map_or(Json::Null, |score| if score.is_finite() { score.into() } else { plain(score).into() })
}

/// Returns a range of steps as its lower and its higher threshold.
pub fn threshold_range_json(sweep: &Sweep, steps: [usize; 2]) -> Json {
    Json::from_iter(sweep.in_score_order(steps).map(|step| number_json(sweep.threshold(step))))
}
