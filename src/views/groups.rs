//! Every group is judged at the model's one threshold, and compared with a reference group.

use serde::Serialize;

use crate::metrics::Metric;
use crate::model::breakdown::Group;
use crate::model::context::{Context, ModelAtThreshold};
use crate::stats::delong;
use crate::stats::interval::{Interval, IntervalMethod, hybrid_difference};
use crate::text::numbers::{count, decimal, level, percent, points, range};
use crate::text::words::{capitalised, listed, quoted_list, shortened};

pub const RATES: [Metric; 4] = [Metric::Tpr, Metric::Fpr, Metric::Precision, Metric::Flagged];
/// A group with fewer cases of a class than this is marked.
const FEW_CASES: f64 = 10.0;
/// The page lists at most this many groups, so that the slider stays quick.
pub const MOST_LISTED: usize = 40;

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
        delong::interval(self.group.auc.ok()?, self.group.auc_variance.ok()?, level).ok()
    }

    fn estimate(&self, context: Context, rate: Metric, level: f64) -> Option<(f64, Interval)> {
        self.model.value(rate).ok().zip(context.interval_by(rate, &self.model, IntervalMethod::Wilson, level))
    }

    pub fn versus(&self, other: &Self, context: Context, rate: Metric) -> Versus {
        let both = self.model.value(rate).ok().zip(other.model.value(rate).ok());
        let [own, theirs] = [self, other].map(|it| it.estimate(context, rate, context.settings.level));
        Versus {
            difference: both.map(|(own, theirs)| own - theirs),
            difference_ci: own.zip(theirs).map(|(own, theirs)| hybrid_difference(own, theirs)),
            ratio: both.filter(|it| it.1 > 0.0).map(|(own, theirs)| own / theirs),
        }
    }
}

pub struct Groups<'a> {
    context: Context<'a>,
    pub whole: ModelAtThreshold<'a>,
    pub all: Vec<GroupAtThreshold<'a>>,
    pub reference: usize,
}

impl<'a> Groups<'a> {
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
        let wanted = self.context.settings.reference.as_ref()?.to_lowercase();
        self.all
            .iter()
            .position(|it| it.group.name.as_ref().is_some_and(|name| name.to_lowercase() == wanted))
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
    fn extremes(&self, rate: Metric) -> Option<[(usize, f64); 2]> {
        let values =
            || self.all.iter().enumerate().filter_map(|(at, it)| Some((at, it.model.value(rate).ok()?)));
        Some([values().max_by(|a, b| a.1.total_cmp(&b.1))?, values().min_by(|a, b| a.1.total_cmp(&b.1))?])
    }

    pub fn gap(&self, rate: Metric) -> Option<f64> {
        self.extremes(rate).map(|[high, low]| high.1 - low.1)
    }

    fn comparisons(&self) -> f64 {
        (RATES.len() * self.all.len() * (self.all.len() - 1) / 2) as f64
    }

    /// Returns the two groups that differ most surely, or none if chance could explain every difference.
    /// The outer result is `None` where there are no intervals.
    fn surest(&self, rate: Metric) -> Option<Option<[usize; 2]>> {
        let level = 1.0 - (1.0 - self.context.settings.level) / self.comparisons();
        let all = Vec::from_iter(
            self.all
                .iter()
                .enumerate()
                .filter_map(|(at, it)| Some((at, it.estimate(self.context, rate, level)?))),
        );
        let floor = |high: &(usize, (f64, Interval)), low: &(usize, _)| {
            (hybrid_difference(high.1, low.1)[0], [high.0, low.0])
        };
        let high = all.iter().max_by(|a, b| a.1.1[0].total_cmp(&b.1.1[0])).filter(|_| all.len() > 1)?;
        let low = all.iter().min_by(|a, b| a.1.1[1].total_cmp(&b.1.1[1]))?;
        // Trying every pair would be too slow with many groups.
        let pairs = all.iter().flat_map(|other| [floor(high, other), floor(other, low)]);
        Some(pairs.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 > 0.0).map(|it| it.1))
    }

    fn contrast(&self, rate: Metric, pair: [usize; 2]) -> String {
        let [high, low] = pair.map(|at| &self.all[at]);
        let Versus { difference, difference_ci, .. } = high.versus(low, self.context, rate);
        let interval = difference_ci
            .map(|it| format!(", {} CI {}", level(self.context.settings.level), range(it, points)));
        let [high, low] = [high, low].map(|it| format!("{} for {}", it.model.text(rate), it.name()));
        format!(
            "{high} against {low} (a difference of {} points{})",
            points(difference.unwrap_or_default()),
            interval.unwrap_or_default()
        )
    }

    /// Says what differs and how surely.
    pub fn findings(&self) -> Vec<String> {
        let name = |rate| self.context.settings.terms.short(rate);
        if self.all.len() < 2 {
            return vec!["There is only one group.".into()];
        }
        let (mut sentences, mut alike) = (Vec::new(), Vec::new());
        for rate in RATES {
            match self.surest(rate) {
                Some(Some(pair)) => sentences.push(format!(
                    "{} differs: {}.",
                    capitalised(name(rate)),
                    self.contrast(rate, pair)
                )),
                Some(None) => alike.push(name(rate).to_string()),
                None => {}
            }
        }
        let gaps = RATES
            .into_iter()
            .filter_map(|rate| Some((rate, self.extremes(rate).filter(|it| it[0].1 > it[1].1)?)));
        let widest = gaps
            .max_by(|(_, a), (_, b)| (a[0].1 - a[1].1).total_cmp(&(b[0].1 - b[1].1)))
            .filter(|_| sentences.is_empty());
        if !alike.is_empty() {
            let (rates, comparisons) = (listed(alike).replace(" and ", " or "), count(self.comparisons()));
            sentences.push(format!("Allowing for {comparisons} comparisons, these data cannot tell the groups apart in {rates}. That does not show that they are equal."));
        }
        sentences.extend(widest.map(|(rate, ends)| {
            format!("The widest gap is in {}: {}.", name(rate), self.contrast(rate, ends.map(|it| it.0)))
        }));
        sentences
    }

    pub fn method(&self) -> String {
        let assumed = self.context.settings.params.prevalence.map(|it| {
            format!(" Precision and the selection rate assume a prevalence of {} in every group.", level(it))
        });
        let method = match self.whole.summary.has_weights {
            true => "The rows are weighted, so the groups' differences have no intervals.".into(),
            false => format!(
                "Differences have Newcombe's hybrid score intervals (Newcombe 1998a). A rate is said to differ only if that holds after Bonferroni's correction for {} comparisons.",
                count(self.comparisons())
            ),
        };
        method + &assumed.unwrap_or_default()
    }

    pub fn small_groups(&self) -> Option<String> {
        let names = Vec::from_iter(self.all.iter().filter(|it| it.is_small()).map(GroupAtThreshold::name));
        (!names.is_empty()).then(|| {
            format!("Fewer than 10 cases of a class, and so uncertain rates: {}.", quoted_list(&names))
        })
    }

    /// The table starts with the overall row.
    pub fn table(&self, most: usize) -> GroupTable {
        let (context, confidence, summary) =
            (self.context, self.context.settings.level, &self.context.evaluation.summary);
        let brackets = |ends: Option<Interval>, format: fn(f64) -> String| {
            ends.map_or(String::new(), |it| range(it, format))
        };
        let row = |name: String, model: &ModelAtThreshold, auc: Option<f64>, auc_interval| {
            let counts = [model.confusion.positives(), model.confusion.negatives()].map(count);
            let plain = [name].into_iter().chain(counts).map(|text| [text, String::new()]);
            let rates = RATES.map(|rate| {
                [
                    model.value(rate).map_or("–".into(), percent),
                    brackets(context.interval(rate, model), |it| percent(it).replace('%', "")),
                ]
            });
            plain
                .chain([[auc.map_or("–".into(), decimal), brackets(auc_interval, decimal)]])
                .chain(rates)
                .collect()
        };
        let (listed, reference) = (
            Vec::from_iter(self.largest(most).into_iter().map(|at| &self.all[at])),
            &self.all[self.reference],
        );
        let marked = |it: &GroupAtThreshold| it.name() + if it.is_small() { " †" } else { "" };
        let overall = row(
            "Overall".into(),
            &self.whole,
            self.whole.summary.auc.value,
            self.whole.summary.auc_interval(confidence).ok(),
        );
        let rows = listed
            .iter()
            .map(|it| row(marked(it), &it.model, it.group.auc.ok(), it.auc_interval(confidence)));
        let versus = listed.iter().filter(|it| it.group.name != reference.group.name).map(|it| {
            let cells = RATES.into_iter().flat_map(|rate| {
                let Versus { difference, difference_ci, ratio } = it.versus(reference, context, rate);
                [
                    [difference.map_or("–".into(), points), brackets(difference_ci, points)],
                    [ratio.map_or("–".into(), |it| format!("{it:.2}")), String::new()],
                ]
            });
            [[marked(it), String::new()]].into_iter().chain(cells).collect()
        });
        let rates = RATES.map(|rate| context.settings.terms.heading(rate));
        let classes = [&summary.positive_noun, &summary.negative_noun].map(|it| capitalised(it));
        GroupTable {
            headings: [&["Group".into()], &classes[..], &["AUC".into()], &rates[..]].concat(),
            rows: [overall].into_iter().chain(rows).collect(),
            versus_headings: [format!("Against {}", reference.name())]
                .into_iter()
                .chain(rates.into_iter().flat_map(|it| [format!("{it}, points"), "ratio".into()]))
                .collect(),
            versus: versus.collect(),
        }
    }
}

/// Each cell has an estimate and its interval, which may be empty.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupTable {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<[String; 2]>>,
    pub versus_headings: Vec<String>,
    pub versus: Vec<Vec<[String; 2]>>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupsView {
    findings: Vec<String>,
    table: GroupTable,
    notes: Vec<String>,
    /// Any of these can be the reference.
    names: Vec<String>,
    reference: Option<String>,
    is_over_time: bool,
    has_probabilities: bool,
}

pub fn view(context: Context) -> Option<GroupsView> {
    let groups = Groups::of(context, context.settings.selected)?;
    let intervals = format!("Brackets hold {} intervals.", level(context.settings.level));
    let notes = [
        groups.omission(MOST_LISTED).map(|it| it + " Export has all of them."),
        groups.small_groups().map(|it| format!("† {it}")),
        (!groups.whole.summary.has_weights).then_some(intervals),
        Some(groups.method()),
    ];
    Some(GroupsView {
        findings: groups.findings(),
        table: groups.table(MOST_LISTED),
        notes: notes.into_iter().flatten().collect(),
        names: groups
            .largest(MOST_LISTED)
            .into_iter()
            .filter_map(|at| groups.all[at].group.name.clone())
            .collect(),
        reference: groups.all[groups.reference].group.name.clone(),
        is_over_time: context.breakdown(context.settings.selected).is_over_time,
        has_probabilities: groups.all.iter().any(|it| it.group.calibration.is_some()),
    })
}
