//! This module takes scores as probabilities of the positive class.

use super::blocks::in_blocks;
use super::logistic::Observation;
use super::sweep::Sweep;
use super::{Undefined, Value, ratio, require};

/// Fails unless the scores could be probabilities of the positive class.
pub fn check_probabilities(sweep: &Sweep) -> Value<()> {
    require(!sweep.lower(), "a lower score means positive, so the scores are not probabilities of it")?;
    let is_within = sweep.range().is_some_and(|(low, high)| low >= 0.0 && high <= 1.0);
    require(is_within, "the scores do not all lie from 0 to 1, so they are not probabilities")
}

/// Folds each distinct score with its cases, from the least positive score up.
#[inline(always)]
fn fold_scored<S>(sweep: &Sweep, start: S, mut add: impl FnMut(S, Observation) -> S) -> S {
    let last = sweep.last();
    let (state, _) = in_blocks(last, (start, sweep.totals()), |state, block| {
        block.fold(state, |(state, (tp, fp)), done| {
            let (x, before) = (sweep.scores()[last - done - 1], sweep.tp_fp(last - done - 1));
            (add(state, Observation { x, positives: tp - before.0, negatives: fp - before.1 }), before)
        })
    });
    state
}

pub fn observations(sweep: &Sweep) -> Vec<Observation> {
    let mut all = Vec::with_capacity(sweep.last());
    fold_scored(sweep, (), |(), tied| all.push(tied));
    all
}

impl Observation {
    pub fn cases(&self) -> f64 {
        self.positives + self.negatives
    }

    pub fn observed(&self) -> f64 {
        self.positives / self.cases()
    }

    pub fn squared_error(&self, probability: f64) -> f64 {
        self.positives * (1.0 - probability).powi(2) + self.negatives * probability.powi(2)
    }

    /// A wrong probability of 0 or 1 has an infinite loss.
    pub fn log_loss(&self) -> f64 {
        let part = |cases: f64, log: fn(f64) -> f64| if cases > 0.0 { -cases * log(self.x) } else { 0.0 };
        part(self.positives, f64::ln) + part(self.negatives, |x| (-x).ln_1p())
    }
}

/// Sums some terms over the distinct scores.
#[inline(always)]
pub fn scored_sums<const N: usize>(sweep: &Sweep, terms: impl Fn(Observation) -> [f64; N]) -> [f64; N] {
    fold_scored(sweep, [0.0; N], |mut sums, tied| {
        let terms = terms(tied);
        (0..N).for_each(|at| sums[at] += terms[at]);
        sums
    })
}

/// Returns the mean probability, which is the share of positives that the model expects.
pub fn expected_share(sweep: &Sweep) -> f64 {
    let [sum] = scored_sums(sweep, |tied| [tied.x * tied.cases()]);
    sum / sweep.confusion(0).total()
}

/// Returns the ratio of observed to expected positives (O:E).
pub fn oe_ratio(sweep: &Sweep) -> Value {
    let c = sweep.confusion(0);
    ratio(c.positives() / c.total(), expected_share(sweep), Undefined("every score is 0"))
}
