//! A goal chooses a threshold by what it should achieve.

use serde::{Deserialize, Serialize};

use super::Metric;
use super::params::MetricParams;
use super::terms::Terms;
use crate::stats::confusion::Confusion;
use crate::stats::search::Search;
use crate::stats::sweep::Sweep;
use crate::stats::{Undefined, Value, tails};
use crate::text::numbers::significant;

/// Values this close, relatively, are equal, so that rounding decides no tie and fails no bound.
const TOLERANCE: f64 = 1e-12;

/// Each aim has the metric that it optimises or bounds, the words around that metric's name, and any starting bound.
pub const AIMS: [(Aim, Metric, &str, Option<f64>); 11] = [
    (Aim::Youden, Metric::Youden, "the highest {}", None),
    (Aim::MinTpr, Metric::Tpr, "{} at least", Some(0.9)),
    (Aim::MaxFpr, Metric::Fpr, "{} at most", Some(0.05)),
    (Aim::MinSpecificity, Metric::Specificity, "{} at least", Some(0.9)),
    (Aim::MinPrecision, Metric::Precision, "{} at least", Some(0.8)),
    (Aim::MaxFlagged, Metric::Flagged, "{} at most", Some(0.1)),
    (Aim::MaxCount, Metric::PredictedPositives, "{} at most", Some(100.0)),
    (Aim::Cost, Metric::Cost, "the lowest {}", None),
    (Aim::F1, Metric::F1, "the highest {}", None),
    (Aim::Accuracy, Metric::Accuracy, "the highest {}", None),
    (Aim::WeightedAccuracy, Metric::WeightedAccuracy, "the highest {}", None),
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    Youden,
    F1,
    Accuracy,
    WeightedAccuracy,
    Cost,
    MinTpr,
    MaxFpr,
    MinSpecificity,
    MinPrecision,
    MaxFlagged,
    MaxCount,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Goal {
    pub aim: Aim,
    pub bound: f64,
    /// A bound on TPR or FPR must hold for new rows with this confidence.
    pub assure: Option<f64>,
}

impl Default for Goal {
    fn default() -> Self {
        Self { aim: Aim::Youden, bound: 0.9, assure: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub step: usize,
    /// A more lenient threshold does equally well.
    pub is_tie: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unmet {
    Undefined(Undefined),
    OutOfReach,
    /// The assured rate needs more rows of its class. A bound of 100% or 0% needs infinitely many.
    TooFew {
        rows: f64,
        needed: f64,
    },
}

impl From<Undefined> for Unmet {
    fn from(reason: Undefined) -> Self {
        Self::Undefined(reason)
    }
}

impl Aim {
    fn entry(self) -> (Self, Metric, &'static str, Option<f64>) {
        AIMS.into_iter().find(|entry| entry.0 == self).expect("every aim is listed")
    }

    pub fn metric(self) -> Metric {
        self.entry().1
    }

    pub fn text(self, terms: Terms) -> String {
        self.entry().2.replace("{}", terms.short(self.metric()))
    }

    pub fn has_bound(self) -> bool {
        self.entry().3.is_some()
    }

    pub fn can_be_assured(self) -> bool {
        matches!(self, Self::MinTpr | Self::MaxFpr | Self::MinSpecificity)
    }
}

/// Searches the metric times its sign, so that a higher value is always better.
pub fn search<'a>(
    sweep: &'a Sweep,
    metric: Metric,
    params: &'a MetricParams,
) -> Search<'a, impl Fn(f64, f64) -> Option<f64>> {
    let (positives, negatives) = sweep.totals();
    Search::new(sweep, metric.shape, move |tp, fp| {
        let c = Confusion::new(tp, positives - tp, fp, negatives - fp);
        Some(metric.sign() * metric.of(&c, params).ok()?)
    })
}

impl Goal {
    pub fn confidence(&self) -> Option<f64> {
        self.assure.filter(|_| self.aim.can_be_assured())
    }

    /// An assurance is refused with the reason in `independence`, if there is one.
    pub fn choose(
        &self,
        sweep: &Sweep,
        params: &MetricParams,
        independence: Value<()>,
    ) -> Result<Choice, Unmet> {
        if self.aim == Aim::MinSpecificity {
            // The subtraction's rounding error is relative to 1, so it could exceed the tolerance of a small FPR.
            let bound = significant(1.0 - self.bound, 9);
            return Self { aim: Aim::MaxFpr, bound, ..*self }.choose(sweep, params, independence);
        }
        let (metric, bound) = (self.aim.metric(), self.bound);
        let value = |step: usize| metric.of(&sweep.confusion(step), params);
        let (floor, ceiling) = (bound * (1.0 - TOLERANCE), bound * (1.0 + TOLERANCE));
        value(sweep.last()).or_else(|_| value(0))?;
        let lowest_fpr = |step: usize| sweep.first_step(|other| sweep.tp_fp(other).0 >= sweep.tp_fp(step).0);
        let step = match (self.aim, self.confidence()) {
            (_, Some(confidence)) => independence.map(|()| self.assured(sweep, confidence))??,
            (Aim::MinTpr, _) => {
                let first = sweep.first_step(|step| value(step).is_ok_and(|tpr| tpr >= floor));
                sweep.first_step(|step| sweep.tp_fp(step).1 > sweep.tp_fp(first).1) - 1
            }
            (Aim::MaxFpr | Aim::MaxFlagged | Aim::MaxCount, _) => {
                lowest_fpr(sweep.first_step(|step| value(step).is_ok_and(|rate| rate > ceiling)) - 1)
            }
            (Aim::MinPrecision, _) => {
                let [_, last] = search(sweep, metric, params).reaching(floor).ok_or(Unmet::OutOfReach)?;
                lowest_fpr(last).max(1)
            }
            _ => return best(sweep, metric, params),
        };
        Ok(Choice { step, is_tie: false })
    }

    /// Uses order statistics, which hold for any distribution of the scores.
    fn assured(&self, sweep: &Sweep, confidence: f64) -> Result<usize, Unmet> {
        let (positives, negatives) = sweep.totals();
        let (rows, allowed) =
            if self.aim == Aim::MinTpr { (positives, 1.0 - self.bound) } else { (negatives, self.bound) };
        let (mut holds, mut fails) = (0.0, rows + 1.0);
        while fails - holds > 1.0 && (holds + fails) / 2.0 > holds {
            let k = f64::floor((holds + fails) / 2.0);
            let is_assured = tails::binomial(k, rows, allowed) >= confidence * (1.0 - TOLERANCE);
            if is_assured { holds = k } else { fails = k }
        }
        if holds == 0.0 {
            let needed = ((-confidence).ln_1p() / (-allowed).ln_1p()).abs();
            return Err(Unmet::TooFew { rows, needed: (needed * (1.0 - TOLERANCE)).ceil() });
        }
        Ok(match self.aim {
            Aim::MinTpr => sweep.first_step(|step| sweep.tp_fp(step).0 > positives - holds),
            _ => sweep.first_step(|step| sweep.tp_fp(step).1 >= holds) - 1,
        })
    }

    /// Tells whether the choice can fall on a score that only negative rows have.
    pub fn may_end_on_negative(&self, params: &MetricParams) -> bool {
        let costs = params.costs;
        match self.aim {
            Aim::Cost => costs.fp < costs.tn,
            Aim::MaxFpr | Aim::MinSpecificity => self.assure.is_some(),
            Aim::MinPrecision => self.bound == 0.0,
            _ => false,
        }
    }
}

pub fn best(sweep: &Sweep, metric: Metric, params: &MetricParams) -> Result<Choice, Unmet> {
    let search = search(sweep, metric, params);
    let (highest, _) = search.highest_above(f64::NEG_INFINITY).ok_or(Unmet::OutOfReach)?;
    // Gains and costs that cancel leave a rounding error which is large compared with their sum.
    let remainder = -1e-15 * (metric.symbols)(params).iter().map(|symbol| symbol.1).fold(0.0, f64::min);
    let floor = highest - TOLERANCE * highest.abs() - remainder;
    let [step, last] = search.reaching(floor).ok_or(Unmet::OutOfReach)?;
    Ok(Choice { step, is_tie: last > step })
}
