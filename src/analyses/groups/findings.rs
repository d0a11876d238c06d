//! Fisher's exact test sets each group against the rest, so that a small group's chance result is not a finding.

use super::rates::{GroupRates, RATES};
use crate::metrics::Metric;
use crate::stats::fisher;
use crate::stats::moments::Moments;
use crate::text::numbers::{count, equals, p_value, percent};
use crate::text::words::{capitalised, counted, listed_with};

/// This is a rate with its denominator, and the number of independent cases that would give it the same variance.
#[derive(Clone, Copy)]
struct Sample {
    part: f64,
    whole: f64,
    effective: f64,
}

pub struct Contrast {
    pub group: usize,
    rest: f64,
    /// This p-value is corrected for all the groups and rates.
    p: f64,
}

impl Sample {
    fn rounded(self) -> (f64, f64) {
        (
            (self.part / self.whole * self.effective).round().min(self.effective.round()),
            self.effective.round(),
        )
    }
}

impl GroupRates<'_> {
    /// Two groups are each other's rest, and so make only one comparison for each rate.
    pub fn comparisons(&self) -> f64 {
        (RATES.len() * if self.all.len() == 2 { 1 } else { self.all.len() }) as f64
    }

    /// Returns the groups that differ from the rest, the surest first. It returns `None` if there is no test.
    pub fn differing(&self, rate: Metric) -> Option<Vec<Contrast>> {
        let error_rate = 1.0 - self.context.settings.level;
        let level = 1.0 - error_rate / self.comparisons();
        let sample = |at: usize| {
            let model = &self.all[at].model;
            let (part, whole) = rate.fraction(&model.confusion).filter(|&(_, whole)| whole > 0.0)?;
            // A group that is a single cluster is a single case.
            let Some(effect) = model.design_effect(rate, level) else {
                return Some((at, Sample { part, whole, effective: 1.0 }));
            };
            // A small group's variance is often too low by chance, which the far tail of a test does not bear.
            let of_weights = model.design_effect_of(level, |_| Some(0.0), |c| Some(rate.fraction(c)?.1));
            let clusters = model.adjustments.moments.as_ref().and_then(Moments::clusters);
            let floor = of_weights.filter(|_| clusters.is_none()).unwrap_or(1.0);
            let effective = whole / effect.max(floor);
            Some((at, Sample { part, whole, effective }))
        };
        let samples = Vec::from_iter((0..self.all.len()).filter_map(sample));
        (samples.len() > 1 && rate.assumed_prevalence(&self.context.settings.params).is_none())
            .then_some(())?;
        let terms = |own: &Sample| [own.part, own.whole, own.whole * own.whole / own.effective];
        let sums: [f64; 3] =
            std::array::from_fn(|term| samples.iter().map(|(_, own)| terms(own)[term]).sum());
        let contrast = |&(group, own): &(usize, Sample)| {
            let [part, whole, spread] = std::array::from_fn(|term| (sums[term] - terms(&own)[term]).max(0.0));
            let rest = Some(Sample { part, whole, effective: whole * whole / spread })
                .filter(|_| spread * whole > 0.0)?;
            let p = fisher::p_value(own.rounded(), rest.rounded()) * self.comparisons();
            (p < error_rate).then_some(Contrast { group, rest: part / whole, p })
        };
        let mut found = Vec::from_iter(samples.iter().filter_map(contrast));
        found.sort_by(|a, b| a.p.total_cmp(&b.p));
        Some(found)
    }

    /// Returns each rate that has a test, with the groups that differ in it.
    pub fn tests(&self) -> Vec<(Metric, Vec<Contrast>)> {
        RATES.into_iter().filter_map(|rate| Some((rate, self.differing(rate)?))).collect()
    }

    fn difference(&self, rate: Metric, &Contrast { group, rest, .. }: &Contrast) -> String {
        let (own, name) = (&self.all[group], capitalised(self.context.settings.terms.short(rate)));
        let others = if self.all.len() == 2 { self.all[1 - group].name() } else { "the rest".into() };
        format!(
            "{name} differs: {} for {} against {} for {others}",
            own.model.text(rate),
            own.name(),
            percent(rest)
        )
    }

    /// States the surest difference. One in an error rate comes first, since the others also follow the prevalence.
    pub fn answer(&self, tests: &[(Metric, Vec<Contrast>)]) -> String {
        let found = tests.iter().filter_map(|(rate, found)| Some((*rate, found.first()?)));
        let rank = |&(rate, contrast): &(Metric, &Contrast)| {
            (!matches!(rate, Metric::Tpr | Metric::Fpr), contrast.p)
        };
        match found.min_by(|a, b| rank(a).partial_cmp(&rank(b)).expect("no p-value is NaN")) {
            Some((rate, contrast)) => self.difference(rate, contrast) + ".",
            None if tests.is_empty() => "These groups cannot be compared by a test.".into(),
            None => "At this threshold, these data cannot tell the groups apart.".into(),
        }
    }

    fn contrast(&self, rate: Metric, all: &[Contrast]) -> String {
        let more = match all.len() - 1 {
            more @ 1.. if self.all.len() > 2 => {
                format!(". It also differs for {}", counted(more, "other group"))
            }
            _ => String::new(),
        };
        format!("{} (corrected p {}){more}.", self.difference(rate, &all[0]), equals(&p_value(all[0].p)))
    }

    /// Sets the reference against the group that is farthest from it. Groups whose difference a test has found
    /// come first, and then those that are not small, so that chance seldom makes the headline.
    fn headline(&self, tests: &[(Metric, Vec<Contrast>)]) -> Option<String> {
        let (reference, terms) = (&self.all[self.reference], self.context.settings.terms);
        let of_errors = tests.iter().filter(|(rate, _)| matches!(rate, Metric::Tpr | Metric::Fpr));
        let found = Vec::from_iter(of_errors.flat_map(|(_, found)| found));
        let rank = |at: usize| {
            let gap = |rate| {
                self.all[at]
                    .model
                    .value(rate)
                    .and_then(|own| Ok((own - reference.model.value(rate)?).abs()))
                    .unwrap_or(0.0)
            };
            (
                found.iter().any(|contrast| contrast.group == at),
                !self.all[at].is_small(),
                gap(Metric::Tpr).max(gap(Metric::Fpr)),
            )
        };
        let others = (0..self.all.len()).filter(|&at| at != self.reference).map(|at| (rank(at), at));
        let other = &self.all[others.max_by(|a, b| a.0.partial_cmp(&b.0).expect("no gap is NaN"))?.1];
        let [own, theirs] =
            [other, reference].map(|group| [Metric::Fnr, Metric::Fpr].map(|rate| group.model.text(rate)));
        Some(format!(
            "The false negative rate of {} is {} for {} against {} for {}, the reference. Its {} is {} against {}.",
            self.context.short_name(self.whole.index),
            own[0],
            other.name(),
            theirs[0],
            reference.name(),
            terms.fpr(),
            own[1],
            theirs[1]
        ))
    }

    /// Says what differs and how surely.
    pub fn findings(&self, tests: &[(Metric, Vec<Contrast>)]) -> Vec<String> {
        let Some(headline) = self.headline(tests) else { return vec!["There is only one group.".into()] };
        let (mut sentences, mut alike) = (vec![headline], Vec::new());
        for &(rate, ref found) in tests {
            match &found[..] {
                [] => alike.push(self.context.settings.terms.short(rate).to_string()),
                found => sentences.push(self.contrast(rate, found)),
            }
        }
        if !alike.is_empty() {
            let (rates, comparisons) = (listed_with(alike, "or"), count(self.comparisons()));
            sentences.push(format!("Allowing for {comparisons} comparisons, these data cannot tell the groups apart in {rates}. That does not show that they are equal."));
        }
        sentences
    }
}
