//! A draft collects what the analyses contribute to a report. The writers in `export` put it in order.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::input::error::Warning;
use crate::model::context::Context;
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

#[derive(Default)]
pub struct Prose(BTreeMap<Section, Vec<String>>);

impl Prose {
    pub fn add(&mut self, section: Section, text: impl Into<String>) {
        self.0.entry(section).or_default().push(text.into());
    }

    pub fn of(&self, section: Section) -> impl Iterator<Item = String> {
        self.0.get(&section).into_iter().flatten().cloned()
    }
}

#[derive(Default)]
pub struct Draft {
    pub models: BTreeMap<usize, Json>,
    pub pairs: BTreeMap<[usize; 2], Json>,
    pub text: Prose,
    pub methods: Prose,
    pub results: Prose,
    /// Each model has its measures for the table of estimates, by name.
    pub estimates: BTreeMap<usize, Vec<(String, String)>>,
    pub warnings: Vec<Warning>,
}

impl Draft {
    pub fn model(&mut self, model: usize) -> &mut Json {
        self.models.entry(model).or_default()
    }

    pub fn pair(&mut self, pair: [usize; 2]) -> &mut Json {
        self.pairs.entry(pair).or_default()
    }

    pub fn estimate(&mut self, model: usize, name: &str, value: &str) {
        self.estimates.entry(model).or_default().push((name.into(), value.into()));
    }

    /// Warns that something which was asked for is missing.
    pub fn not_resampled(&mut self, context: Context, models: &[usize], noun: &str, reason: Undefined) {
        let names = Vec::from_iter(models.iter().map(|&model| context.model(model).name));
        let (who, is_one) = (listed(names.iter().map(|name| quoted(name)).collect()), names.len() == 1);
        let has = if is_one { "has" } else { "have" };
        let warning = Warning::new("not_resampled", format!("{who} {has} no {noun}, because {}.", reason.0));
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
