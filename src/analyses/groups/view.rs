//! This view puts the groups' rates into two tables, for the page and for the text report.

use serde::Serialize;

use super::rates::{GroupAtThreshold, GroupRates, RATES, Versus};
use crate::metrics::Metric;
use crate::model::context::{Context, ModelAtThreshold};
use crate::stats::interval::Interval;
use crate::stats::probabilities::check_probabilities;
use crate::text::numbers::{count, decimal, level, percent, points, range};
use crate::text::words::capitalised;

/// The page lists at most this many groups, so that the slider stays quick.
pub const MOST_LISTED: usize = 40;

/// An audit reads the false negative rate, whose test is that of the TPR.
const LISTED_RATES: [Metric; 5] = [Metric::Tpr, Metric::Fnr, Metric::Fpr, Metric::Precision, Metric::Flagged];

#[derive(Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupsView {
    answer: String,
    findings: Vec<String>,
    rates: GroupTable,
    differences: GroupTable,
    notes: Vec<String>,
    /// Any of these can be the reference.
    names: Vec<String>,
    reference: Option<String>,
    is_over_time: bool,
    has_probabilities: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupTable {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<GroupCell>>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupCell {
    estimate: String,
    interval: Option<String>,
}

impl GroupCell {
    fn plain(estimate: String) -> Self {
        Self { estimate, interval: None }
    }

    /// A dash between the ends saves room.
    pub fn new(value: Option<f64>, interval: Option<Interval>, format: fn(f64) -> String) -> Self {
        let bare = |end: f64| format(end).trim_end_matches('%').to_string();
        let interval = interval.map(|[low, high]| format!("{}–{}", bare(low), bare(high)));
        Self { estimate: value.map_or("–".into(), format), interval }
    }

    pub fn of_rate(context: Context, model: &ModelAtThreshold, rate: Metric) -> Self {
        Self::new(model.value(rate).ok(), context.interval(rate, model), percent)
    }

    pub fn text(&self) -> String {
        let Self { estimate, interval } = self;
        interval.as_ref().map_or(estimate.clone(), |interval| format!("{estimate} ({interval})"))
    }
}

fn marked(group: &GroupAtThreshold) -> GroupCell {
    GroupCell::plain(group.name() + if group.is_small() { " †" } else { "" })
}

impl GroupRates<'_> {
    fn listed(&self, most: usize) -> impl Iterator<Item = &GroupAtThreshold<'_>> {
        self.largest(most).into_iter().map(|at| &self.all[at])
    }

    /// The table starts with the overall row.
    pub fn table_of_rates(&self, most: usize) -> GroupTable {
        let (context, confidence) = (self.context, self.context.settings.level);
        let row = |name: GroupCell, model: &ModelAtThreshold, auc: Option<f64>, auc_interval| {
            let [positives, negatives] =
                [model.confusion.positives(), model.confusion.negatives()].map(count).map(GroupCell::plain);
            let first = [name, positives, negatives, GroupCell::new(auc, auc_interval, decimal)];
            first
                .into_iter()
                .chain(LISTED_RATES.map(|rate| GroupCell::of_rate(context, model, rate)))
                .collect()
        };
        let (whole, name) = (self.whole.summary, GroupCell::plain("Overall".into()));
        let overall = row(
            name,
            &self.whole,
            whole.auc.value,
            whole.leading_interval(confidence).ok().map(|(ends, _)| ends),
        );
        let rows = self.listed(most).map(|group| {
            row(marked(group), &group.model, group.group.auc.value.ok(), group.auc_interval(confidence))
        });
        let summary = &context.evaluation.summary;
        let names = ["Group", &summary.positive_noun, &summary.negative_noun, "AUC"].map(capitalised);
        let headings =
            names.into_iter().chain(LISTED_RATES.map(|rate| context.settings.terms.heading(rate))).collect();
        GroupTable { headings, rows: [overall].into_iter().chain(rows).collect() }
    }

    pub fn table_of_differences(&self, most: usize) -> GroupTable {
        let reference = &self.all[self.reference];
        let rows = self.listed(most).filter(|group| group.group.name != reference.group.name).map(|group| {
            let cells = RATES.into_iter().flat_map(|rate| {
                let Versus { difference, difference_ci, ratio } = group.versus(reference, self.context, rate);
                [
                    GroupCell {
                        interval: difference_ci.map(|ends| range(ends, points)),
                        ..GroupCell::new(difference, None, points)
                    },
                    GroupCell::new(ratio, None, |ratio| format!("{ratio:.2}")),
                ]
            });
            [marked(group)].into_iter().chain(cells).collect()
        });
        let mut headings = vec![format!("Against {}", reference.name())];
        for rate in RATES {
            headings
                .extend([format!("{}, points", self.context.settings.terms.heading(rate)), "ratio".into()]);
        }
        GroupTable { headings, rows: rows.collect() }
    }

    pub fn view(&self) -> GroupsView {
        let intervals = format!("Brackets hold {} intervals.", level(self.context.settings.level));
        let notes = [
            self.omission(MOST_LISTED).map(|omission| omission + " Export has all of them."),
            self.small_groups().map(|small| format!("† {small}")),
            Some(intervals),
            Some(self.method()),
        ];
        let tests = self.tests();
        GroupsView {
            answer: self.answer(&tests),
            findings: self.findings(&tests),
            rates: self.table_of_rates(MOST_LISTED),
            differences: self.table_of_differences(MOST_LISTED),
            notes: notes.into_iter().flatten().collect(),
            names: self.listed(MOST_LISTED).filter_map(|group| group.group.name.clone()).collect(),
            reference: self.all[self.reference].group.name.clone(),
            is_over_time: self.context.breakdown(self.whole.index).is_over_time,
            has_probabilities: check_probabilities(self.whole.sweep).is_ok(),
        }
    }
}
