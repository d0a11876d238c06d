//! A model of more than two classes gets a confusion matrix, and one-versus-rest metrics for each class.

use std::collections::HashMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::formatted_number::FormattedNumber;
use crate::input::build::models::Model;
use crate::input::build::per_class::ClassOutput;
use crate::input::cell::label_key;
use crate::metrics::Metric;
use crate::metrics::definition::NO_ROWS;
use crate::metrics::params::MetricParams;
use crate::stats::classes::{self, Member};
use crate::stats::confusion::{Cells, Confusion};
use crate::stats::interval::Spread;
use crate::stats::sample::{ClassIndex, LEFT_OUT, Sample};
use crate::stats::sweep::Sweep;
use crate::stats::{Undefined, Value, ratio, roc};
use crate::text::numbers::{count, decimal, percent};
use crate::text::words::quoted_list;

const MOST_SHOWN: usize = 100;
const NO_SCORES: Undefined = Undefined("there are predicted classes but no scores");

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassReport {
    /// This is the model's index.
    pub model: usize,
    pub name: String,
    pub rows: String,
    pub dropped: f64,
    pub classes: Vec<ClassSummary>,
    /// The rows of the confusion matrix are the true classes.
    pub counts: Vec<Vec<f64>>,
    /// These cells are for showing, so there are none if the classes are too many to show.
    pub matrix: Vec<Vec<ClassCell>>,
    /// The accuracy is also the micro mean of precision, of recall and of F1.
    pub accuracy: FormattedNumber,
    pub macro_means: ClassMetrics,
    pub hand_till: FormattedNumber,
    pub has_scores: bool,
    /// The notes name the classes that a macro mean leaves out.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassSummary {
    pub name: String,
    /// The short name lacks a long prefix that all the names share.
    pub short: String,
    pub has_rows: bool,
    pub rows: String,
    pub metrics: ClassMetrics,
    pub one_vs_rest: Cells<String>,
    pub curve: Vec<(f64, f64)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassCell {
    pub count: FormattedNumber,
    pub of_row: FormattedNumber,
    pub of_column: FormattedNumber,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassMetrics {
    pub precision: FormattedNumber,
    pub recall: FormattedNumber,
    pub f1: FormattedNumber,
    pub auc: FormattedNumber,
}

impl ClassMetrics {
    fn new([precision, recall, f1, auc]: [Value; 4]) -> Self {
        let [precision, recall] = [precision, recall].map(|rate| FormattedNumber::new(rate, percent));
        let [f1, auc] = [f1, auc].map(|value| FormattedNumber::new(value, decimal));
        Self { precision, recall, f1, auc }
    }

    pub fn named(&self) -> [(&'static str, &FormattedNumber); 4] {
        [("precision", &self.precision), ("recall", &self.recall), ("f1", &self.f1), ("auc", &self.auc)]
    }
}

fn whole_percent(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0".into(),
        ..0.5 => "<1".into(),
        99.5..100.0 => ">99".into(),
        percent => format!("{percent:.0}"),
    }
}

/// Returns the length in bytes of the whole words that all names start with. A short prefix counts as none.
fn shared_prefix(names: &[String]) -> usize {
    let ends = names[0].match_indices([' ', '_', '-', '/', '.', ':']).map(|(at, _)| at + 1);
    let is_shared =
        |&end: &usize| names.iter().all(|name| name.len() > end && name.starts_with(&names[0][..end]));
    ends.take(50).take_while(is_shared).last().filter(|&end| end >= 8).unwrap_or(0)
}

/// Takes every model's macro means over the same classes: those that have rows for all the models.
pub fn add_macro_means(reports: &mut [ClassReport]) {
    let mut models_with_rows = HashMap::<String, usize>::new();
    for class in reports.iter().flat_map(|report| &report.classes).filter(|class| class.has_rows) {
        *models_with_rows.entry(label_key(&class.name)).or_default() += 1;
    }
    let models = reports.len();
    for report in reports {
        let is_counted =
            |class: &&ClassSummary| models_with_rows.get(&label_key(&class.name)) == Some(&models);
        let (counted, left_out): (Vec<_>, Vec<_>) = report.classes.iter().partition(is_counted);
        let no_mean = if report.has_scores { Undefined("no class has one") } else { NO_SCORES };
        // A metric is given by its place in `ClassMetrics::named`.
        let mean = |metric: usize| {
            // A class that is never predicted has a precision of 0 in the mean, as in scikit-learn.
            let value = |class: &&ClassSummary| {
                class.metrics.named()[metric].1.value.or((metric == 0).then_some(0.0))
            };
            Spread::new(counted.iter().filter_map(value)).mean().or(Err(no_mean))
        };
        let note = |opening: &str, classes: Vec<&ClassSummary>| {
            let names = Vec::from_iter(classes.iter().map(|class| &class.name));
            (!names.is_empty()).then(|| format!("{opening}: {}.", quoted_list(&names)))
        };
        let for_some = if left_out.iter().any(|class| class.has_rows) { " for some model" } else { "" };
        let never_predicted = counted.iter().copied().filter(|class| class.metrics.precision.value.is_none());
        let notes = [
            note(&format!("The macro means leave out the classes that have no rows{for_some}"), left_out),
            note(
                "Macro precision counts 0 for the classes that are never predicted",
                never_predicted.collect(),
            ),
        ];
        (report.macro_means, report.notes) =
            (ClassMetrics::new(std::array::from_fn(mean)), notes.into_iter().flatten().collect());
    }
}

/// The report has no macro means until [`add_macro_means`] has seen the other models.
pub fn report(index: usize, model: &Model) -> Option<ClassReport> {
    let (all, sample) = (model.per_class.as_ref()?, model.sample());
    let rising: Vec<Rc<Vec<f64>>> = match &all.output {
        ClassOutput::Scores(columns) if all.lower => {
            columns.iter().map(|column| Rc::new(column.iter().map(|score| -score).collect())).collect()
        }
        ClassOutput::Scores(columns) => columns.clone(),
        ClassOutput::Predicted(_) => Vec::new(),
    };
    let columns: Vec<&[f64]> = rising.iter().map(|column| column.as_slice()).collect();
    let mut places = vec![0; usize::from(LEFT_OUT) + 1];
    for (place, label) in all.labels.iter().enumerate() {
        places[usize::from(label.unwrap_or(LEFT_OUT))] = place;
    }
    let member = |row: usize| {
        let weight = sample.case(row).filter(|_| columns.iter().all(|column| !column[row].is_nan()))?.weight;
        Some(Member { row, class: places[usize::from(sample.classes[row])], weight })
    };
    let members: Vec<Member> = (0..sample.scores.len()).filter_map(member).collect();
    let matrix = classes::matrix(&members, all.names.len(), |row| match &all.output {
        ClassOutput::Scores(_) => classes::predicted(columns.len(), |class| columns[class][row]),
        ClassOutput::Predicted(places) => places[row].into(),
    });
    let one_vs_rest = classes::one_vs_rest(&matrix);
    let mut truth = vec![LEFT_OUT; sample.scores.len()];
    members.iter().for_each(|member| truth[member.row] = member.class as ClassIndex);

    let shared = shared_prefix(&all.names);
    let of_class = |(class, c): (usize, &Confusion)| {
        let against_rest = Sample { classes: &truth, positive: class as ClassIndex, lower: false, ..sample };
        let sweep = columns.get(class).map(|&scores| Sweep::new(&Sample { scores, ..against_rest }));
        let of = |metric: Metric| metric.of(c, &MetricParams::default());
        let auc = sweep.as_ref().map_or(Err(NO_SCORES), |sweep| roc::auc(sweep));
        let name = &all.names[class];
        ClassSummary {
            name: name.clone(),
            short: if shared > 0 { format!("…{}", &name[shared..]) } else { name.clone() },
            has_rows: c.positives() > 0.0,
            rows: count(c.positives()),
            metrics: ClassMetrics::new([of(Metric::Precision), of(Metric::Tpr), of(Metric::F1), auc]),
            one_vs_rest: c.map(count),
            curve: sweep.map_or(Vec::new(), |sweep| roc::outline(&sweep, 0.003)),
        }
    };
    let classes: Vec<ClassSummary> = one_vs_rest.iter().enumerate().map(of_class).collect();
    let cell = |truth: usize, predicted: usize| {
        let rows = matrix[truth][predicted];
        let share = |whole| {
            FormattedNumber::new(ratio(rows, whole, Undefined("there are no such rows")), whole_percent)
        };
        let of_row = share(one_vs_rest[truth].positives());
        let of_column = share(one_vs_rest[predicted].predicted_positives());
        ClassCell { count: FormattedNumber::new(Ok(rows), count), of_row, of_column }
    };
    let cells_of = |truth: usize| (0..matrix.len()).map(|predicted| cell(truth, predicted)).collect();
    let total = one_vs_rest[0].total();
    let unit = if model.has_weights() { "by weight" } else { "rows" };
    let lost = (0..truth.len()).filter(|&row| truth[row] == LEFT_OUT).filter_map(|row| sample.case(row));
    let lost_rows = lost.map(|case| if model.has_weights() { 1.0 } else { case.weight });
    let hand_till = if columns.is_empty() { Err(NO_SCORES) } else { classes::hand_till(&members, &columns) };
    let accuracy = ratio(one_vs_rest.iter().map(|c| c.tp).sum(), total, NO_ROWS);
    Some(ClassReport {
        model: index,
        name: all.name.clone(),
        notes: Vec::new(),
        has_scores: !columns.is_empty(),
        rows: format!("{} {unit} in {} classes", count(total), matrix.len()),
        dropped: lost_rows.fold(model.dropped, |sum, rows| sum + rows),
        accuracy: FormattedNumber::new(accuracy, percent),
        macro_means: ClassMetrics::new([Err(NO_ROWS); 4]),
        hand_till: FormattedNumber::new(hand_till, decimal),
        matrix: (0..matrix.len()).filter(|_| matrix.len() <= MOST_SHOWN).map(cells_of).collect(),
        counts: matrix,
        classes,
    })
}
