//! Keeps a view true to itself: thresholds follow what holds them, and stored settings are checked.

use super::analysis::Analysis;
use super::threshold::Threshold;
use super::view::{Hold, View};
use crate::stats::confusion::Cells;
use crate::stats::split::Method;
use crate::text::numbers::plain;

impl View {
    /// A model for which the goal cannot be met stays where it was.
    pub fn settled(mut self, analysis: &Analysis) -> Self {
        let Some(hold) = self.hold else { return self };
        let followers = self
            .shown(analysis)
            .map(|model| model.index)
            .filter(|&at| hold == Hold::Goal || at != self.selected);
        let moved: Vec<_> = followers.filter_map(|at| Some((at, self.held(analysis, at, hold)?))).collect();
        moved.into_iter().for_each(|(at, threshold)| self.models[at].threshold = threshold);
        self
    }

    fn held(&self, analysis: &Analysis, model: usize, hold: Hold) -> Option<Threshold> {
        let (sweep, lead) = (&analysis.sweeps[model], self.confusion(analysis));
        let own = |step: usize| sweep.confusion(step);
        let step = match hold {
            Hold::Goal => self.choice(analysis, model).ok()?.step,
            Hold::Score => {
                let score = self.threshold().value(&analysis.sweeps[self.selected]);
                return Some(score.map_or(Threshold::Nobody, |score| Threshold::Typed(plain(score))));
            }
            // The most found without more false alarms, and the fewest false alarms without finding less.
            Hold::Fpr => {
                sweep.first_step(|it| {
                    own(it).fp * lead.negatives() > lead.fp * own(it).negatives() * (1.0 + 1e-12)
                }) - 1
            }
            Hold::Tpr => sweep.first_step(|it| {
                own(it).tp * lead.positives() >= lead.tp * own(it).positives() * (1.0 - 1e-12)
            }),
            Hold::Flagged => {
                let gap = |step: usize| sweep.share(step) - lead.predicted_positives() / lead.total();
                let after = sweep.first_step(|step| gap(step) >= 0.0).min(sweep.last());
                after - usize::from(after > 0 && -gap(after - 1) < gap(after))
            }
        };
        Some(Threshold::at(sweep, step.min(sweep.last())))
    }

    /// For a view from a link or a saved file, which may be for other rows, or damaged.
    pub fn fits(&self, analysis: &Analysis) -> bool {
        let is_share = |share: f64| share > 0.0 && share < 1.0;
        let all_from = |least: f64, Cells { tp, fn_, fp, tn }: Cells<f64>| {
            [tp, fn_, fp, tn].iter().all(|it| (least..=1e9).contains(it))
        };
        let (plan, stakes, [from, to]) = (&self.plan, &self.stakes, self.zoom);
        let is_readable = |threshold: &Threshold| match threshold {
            Threshold::Nobody => true,
            Threshold::Observed(text) | Threshold::Typed(text) => Threshold::typed(text).is_some(),
        };
        self.models.len() == analysis.sweeps.len()
            && self.models.get(self.selected).is_some_and(|model| model.style.is_some())
            && self
                .models
                .iter()
                .all(|model| model.style.is_none_or(|style| style < 10_000) && is_readable(&model.threshold))
            && (0.0..=1.0).contains(&self.goal.bound)
            && [self.goal.assure, stakes.prevalence, Some(self.level), Some(plan.train_share)]
                .into_iter()
                .flatten()
                .all(is_share)
            && (0.0..=100.0).contains(&stakes.beta)
            && all_from(0.0, stakes.weights)
            && all_from(-1e9, stakes.costs)
            && from >= 0.0
            && to - from >= 1e-9
            && to <= 1.0
            && (2..=100_000).contains(&self.resamples)
            && plan.method != Method::Training
            && plan.repeats.is_none_or(|repeats| (1..=100_000).contains(&repeats))
            && plan.folds.is_none_or(|folds| (2..=1000).contains(&folds))
    }
}
