//! Every group is judged at the model's one threshold, and compared with a reference group.

use serde::Serialize;

use crate::metrics::Metric;
use crate::model::breakdown::Group;
use crate::model::context::{Context, ModelAtThreshold};
use crate::report::sources::Source;
use crate::stats::interval::{Interval, IntervalMethod, hybrid_difference};
use crate::text::numbers::{count, level};
use crate::text::words::{quoted_list, shortened};

pub const NEWCOMBE_UNPAIRED: Source = Source {
    citation: "Newcombe 1998a",
    reference: "Newcombe RG. Interval estimation for the difference between independent proportions: comparison of eleven methods. Stat Med 1998a;17:873-890.",
};

pub const RATES: [Metric; 4] = [Metric::Tpr, Metric::Fpr, Metric::Precision, Metric::Flagged];
/// A group with fewer cases of a class than this is marked.
const FEW_CASES: f64 = 10.0;

#[derive(Clone, Copy)]
pub struct GroupAtThreshold<'a> {
    pub group: &'a Group,
    pub model: ModelAtThreshold<'a>,
}

#[derive(Serialize)]
pub struct Versus {
    pub difference: Option<f64>,
    pub difference_ci: Option<Interval>,
    pub ratio: Option<f64>,
}

impl GroupAtThreshold<'_> {
    pub fn name(&self) -> String {
        self.group.name.as_ref().map_or("(missing)".into(), |name| shortened(name, 60))
    }

    pub fn is_small(&self) -> bool {
        self.model.confusion.positives().min(self.model.confusion.negatives()) < FEW_CASES
    }

    pub fn auc_interval(&self, level: f64) -> Option<Interval> {
        Some(self.group.auc.leading_interval(level).ok()?.0)
    }

    fn estimate(&self, rate: Metric, level: f64) -> Option<(f64, Interval)> {
        self.model.value(rate).ok().zip(self.model.fixed_interval(rate, IntervalMethod::Wilson, level))
    }

    pub fn versus(&self, other: &Self, context: Context, rate: Metric) -> Versus {
        let both = self.model.value(rate).ok().zip(other.model.value(rate).ok());
        let [own, theirs] = [self, other].map(|group| group.estimate(rate, context.settings.level));
        Versus {
            difference: both.map(|(own, theirs)| own - theirs),
            difference_ci: own.zip(theirs).map(|(own, theirs)| hybrid_difference(own, theirs, 0.0)),
            ratio: both.filter(|&(_, theirs)| theirs > 0.0).map(|(own, theirs)| own / theirs),
        }
    }
}

pub struct GroupRates<'a> {
    pub context: Context<'a>,
    pub whole: ModelAtThreshold<'a>,
    pub all: Vec<GroupAtThreshold<'a>>,
    pub reference: usize,
}

impl<'a> GroupRates<'a> {
    pub fn of(context: Context<'a>, model: usize) -> Option<Self> {
        let whole = context.model(model);
        let groups =
            context.breakdown(model).groups.iter().filter(|_| context.evaluation.summary.has_positive);
        let all =
            Vec::from_iter(groups.map(|group| GroupAtThreshold { group, model: whole.within(&group.rows) }));
        let size =
            |at: usize| if all[at].group.name.is_some() { all[at].model.confusion.total() } else { 0.0 };
        let largest = (0..all.len()).rev().max_by(|&a, &b| size(a).total_cmp(&size(b)))?;
        let mut groups = Self { context, whole, all, reference: largest };
        groups.reference = groups.named_reference().unwrap_or(largest);
        Some(groups)
    }

    pub fn named_reference(&self) -> Option<usize> {
        let wanted = self.context.settings.analyses.groups.reference.as_ref()?.to_lowercase();
        self.all
            .iter()
            .position(|group| group.group.name.as_ref().is_some_and(|name| name.to_lowercase() == wanted))
    }

    /// Returns the places of the reference and of the largest other groups, in their usual order.
    pub fn largest(&self, most: usize) -> Vec<usize> {
        let size = |at: usize| {
            if at == self.reference { f64::INFINITY } else { self.all[at].model.confusion.total() }
        };
        let mut places = Vec::from_iter(0..self.all.len());
        places.sort_by(|&a, &b| size(b).total_cmp(&size(a)));
        places.truncate(most);
        places.sort_unstable();
        places
    }

    /// Says that a chart or a table leaves groups out.
    pub fn omission(&self, most: usize) -> Option<String> {
        (self.all.len() > most)
            .then(|| format!("Shown are the {most} largest of {} groups.", count(self.all.len() as f64)))
    }

    /// Returns the groups with the highest and the lowest rate.
    pub fn extremes(&self, rate: Metric) -> Option<[(usize, f64); 2]> {
        let values = || {
            self.all.iter().enumerate().filter_map(|(at, group)| Some((at, group.model.value(rate).ok()?)))
        };
        Some([values().max_by(|a, b| a.1.total_cmp(&b.1))?, values().min_by(|a, b| a.1.total_cmp(&b.1))?])
    }

    pub fn gap(&self, rate: Metric) -> Option<f64> {
        self.extremes(rate).map(|[high, low]| high.1 - low.1)
    }

    pub fn method(&self) -> String {
        let assumed = self.context.settings.params.prevalence.map(|share| {
            format!(
                " Precision and the selection rate assume a prevalence of {} in every group, and have no test. Precision takes its interval from the likelihood ratio.",
                level(share)
            )
        });
        let counts = if self.whole.summary.adjustment().is_empty() { "" } else { " on effective counts" };
        let method = format!(
            "Differences from the reference have Newcombe's hybrid score intervals ({}), which are not adjusted for their number. Each group's rates were tested against those of all other groups by Fisher's exact test{counts}, with Bonferroni's correction for {} comparisons.",
            NEWCOMBE_UNPAIRED.citation,
            count(self.comparisons())
        );
        method + &assumed.unwrap_or_default()
    }

    pub fn small_names(&self) -> Vec<String> {
        self.all.iter().filter(|group| group.is_small()).map(GroupAtThreshold::name).collect()
    }

    pub fn small_groups(&self) -> Option<String> {
        let names = self.small_names();
        (!names.is_empty()).then(|| {
            format!("Fewer than 10 cases of a class, and so uncertain rates: {}.", quoted_list(&names))
        })
    }
}
