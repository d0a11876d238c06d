//! A model of several labels gets each label's areas, with their macro and micro means.

use serde::{Deserialize, Serialize};

use super::formatted_number::FormattedNumber;
use crate::input::build::Dataset;
use crate::input::build::label_sets::LabelSet;
use crate::input::build::models::Model;
use crate::stats::interval::Spread;
use crate::stats::sample::Sample;
use crate::stats::sweep::Sweep;
use crate::stats::{Undefined, pr, roc};
use crate::text::numbers::{count, decimal};
use crate::text::words::quoted_list;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LabelReport {
    pub name: String,
    pub rows: String,
    pub labels: Vec<LabelSummary>,
    /// The macro mean comes first. The micro mean pools all pairs of a row and a label.
    pub means: [LabelSummary; 2],
    /// The note names the labels that the macro mean leaves out.
    pub note: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LabelSummary {
    pub name: String,
    /// This names the label's column in the user's choices.
    pub column: String,
    pub positives: FormattedNumber,
    pub negatives: FormattedNumber,
    pub auc: FormattedNumber,
    pub average_precision: FormattedNumber,
}

impl LabelSummary {
    fn new(name: &str, column: &str, sample: &Sample) -> Self {
        let sweep = Sweep::new(sample);
        let [positives, negatives] =
            <[f64; 2]>::from(sweep.totals()).map(|total| FormattedNumber::new(Ok(total), count));
        let (auc, precision) = (roc::auc(&sweep), pr::average_precision(&sweep, 1.0));
        let [auc, average_precision] = [auc, precision].map(|area| FormattedNumber::new(area, decimal));
        Self { name: name.into(), column: column.into(), positives, negatives, auc, average_precision }
    }

    pub fn numbers(&self) -> [&FormattedNumber; 4] {
        [&self.positives, &self.negatives, &self.auc, &self.average_precision]
    }
}

/// Every model's macro mean is over the same labels: those that have both classes for all the models.
pub fn reports(dataset: &Dataset) -> Vec<LabelReport> {
    let of_set = |set: &LabelSet| {
        let shared = Sample { positive: 1, ..dataset.models[set.model].sample() };
        Vec::from_iter(set.labels.iter().map(|label| {
            let sample = Sample { classes: &label.classes, scores: &label.scores, ..shared };
            LabelSummary::new(&label.name, &label.column, &sample)
        }))
    };
    let all = Vec::from_iter(dataset.label_sets.iter().map(of_set));
    let lacking = all.iter().flatten().filter(|label| label.auc.value.is_none());
    let lacking = Vec::from_iter(lacking.map(|label| label.name.clone()));
    let sets = dataset.label_sets.iter().zip(all);
    sets.map(|(set, labels)| report(set, &dataset.models[set.model], labels, &lacking)).collect()
}

fn report(set: &LabelSet, model: &Model, labels: Vec<LabelSummary>, lacking: &[String]) -> LabelReport {
    let shared = Sample { positive: 1, ..model.sample() };
    let classes = Vec::from_iter(set.labels.iter().flat_map(|label| &label.classes).copied());
    let scores = Vec::from_iter(set.labels.iter().flat_map(|label| label.scores.iter()).copied());
    let weights = shared.weights.map(|weights| weights.repeat(set.labels.len()));
    let pooled = Sample { classes: &classes, scores: &scores, weights: weights.as_deref(), ..shared };
    let micro = LabelSummary::new("Micro mean", "", &pooled);
    let (scored, lacking): (Vec<_>, Vec<_>) = labels.iter().partition(|label| !lacking.contains(&label.name));
    let mean = |area: fn(&LabelSummary) -> &FormattedNumber| {
        let mean = Spread::new(scored.iter().filter_map(|label| area(label).value)).mean();
        FormattedNumber::new(mean.or(Err(Undefined("no label has both classes"))), decimal)
    };
    let (auc, average_precision) = (mean(|label| &label.auc), mean(|label| &label.average_precision));
    let lacking = Vec::from_iter(lacking.iter().map(|label| &label.name));
    let cases = labels
        .iter()
        .filter_map(|label| Some(label.positives.value? + label.negatives.value?))
        .fold(0.0, f64::max);
    let unit = if model.has_weights() { "by weight" } else { "rows" };
    let note = "The macro mean leaves out the labels that have only one class";
    LabelReport {
        name: set.name.clone(),
        rows: format!("{} {unit} with {} labels", count(cases), labels.len()),
        means: [LabelSummary { name: "Macro mean".into(), auc, average_precision, ..micro.clone() }, micro],
        note: (!lacking.is_empty()).then(|| format!("{note}: {}.", quoted_list(&lacking))),
        labels,
    }
}
