//! Picks a threshold by what it should achieve.

use serde::{Deserialize, Serialize};

use super::confusion::Confusion;
use super::interval::WEIGHTED;
use super::metric::{Metric, MetricParams};
use super::search::Search;
use super::sweep::Sweep;
use super::{Undefined, tails};

/// Rounding must not decide between two thresholds, nor against a bound.
const SLACK: f64 = 1e-12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    #[default]
    Youden,
    F1,
    Accuracy,
    WeightedAccuracy,
    Cost,
    MinTpr,
    MaxFpr,
    MinPrecision,
    MaxFlagged,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Goal {
    pub aim: Aim,
    /// For an aim that has one.
    pub bound: f64,
    /// The confidence with which a bound on TPR or FPR must hold for new rows.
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
    /// A threshold that flags more rows does equally well.
    pub is_tie: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unmet {
    Undefined(Undefined),
    OutOfReach,
    /// Of the class that the assured rate is about. A bound of 100% or 0% needs infinitely many.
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
    /// What it seeks the best of, or bounds.
    pub fn metric(self) -> Metric {
        match self {
            Self::Youden => Metric::Youden,
            Self::F1 => Metric::F1,
            Self::Accuracy => Metric::Accuracy,
            Self::WeightedAccuracy => Metric::WeightedAccuracy,
            Self::Cost => Metric::Cost,
            Self::MinTpr => Metric::Tpr,
            Self::MaxFpr => Metric::Fpr,
            Self::MinPrecision => Metric::Precision,
            Self::MaxFlagged => Metric::Flagged,
        }
    }

    pub fn has_bound(self) -> bool {
        matches!(self, Self::MinTpr | Self::MaxFpr | Self::MinPrecision | Self::MaxFlagged)
    }
}

/// A search in which higher is better, so cost has its sign turned.
pub fn search<'a>(
    sweep: &'a Sweep,
    metric: Metric,
    stakes: &'a MetricParams,
) -> Search<'a, impl Fn(f64, f64) -> Option<f64>> {
    let (positives, negatives) = sweep.totals();
    Search::new(sweep, move |tp, fp| {
        let value = metric.of(&Confusion::new(tp, positives - tp, fp, negatives - fp), stakes).ok()?;
        Some(if metric == Metric::Cost { -value } else { value })
    })
}

impl Goal {
    pub fn confidence(&self) -> Option<f64> {
        self.assure.filter(|_| matches!(self.aim, Aim::MinTpr | Aim::MaxFpr))
    }

    pub fn choose(&self, sweep: &Sweep, stakes: &MetricParams, has_weights: bool) -> Result<Choice, Unmet> {
        let (metric, bound) = (self.aim.metric(), self.bound);
        let value = |step: usize| metric.of(&sweep.confusion(step), stakes);
        value(sweep.last()).or_else(|_| value(0))?;
        let fewest_alarms =
            |step: usize| sweep.first_step(|other| sweep.tp_fp(other).0 >= sweep.tp_fp(step).0);
        let step = match (self.aim, self.confidence()) {
            (_, Some(_)) if has_weights => return Err(WEIGHTED.into()),
            (_, Some(confidence)) => self.assured(sweep, confidence)?,
            (Aim::MinTpr, _) => {
                let first =
                    sweep.first_step(|step| value(step).is_ok_and(|tpr| tpr >= bound * (1.0 - SLACK)));
                sweep.first_step(|step| sweep.tp_fp(step).1 > sweep.tp_fp(first).1) - 1
            }
            (Aim::MaxFpr | Aim::MaxFlagged, _) => fewest_alarms(
                sweep.first_step(|step| value(step).is_ok_and(|rate| rate > bound * (1.0 + SLACK))) - 1,
            ),
            (Aim::MinPrecision, _) => {
                let [_, last] =
                    search(sweep, metric, stakes).reaching(bound * (1.0 - SLACK)).ok_or(Unmet::OutOfReach)?;
                fewest_alarms(last).max(1)
            }
            _ => return best(sweep, metric, stakes),
        };
        Ok(Choice { step, is_tie: false })
    }

    /// By order statistics, which hold whatever the scores' distribution.
    fn assured(&self, sweep: &Sweep, confidence: f64) -> Result<usize, Unmet> {
        let (positives, negatives) = sweep.totals();
        let (rows, allowed) =
            if self.aim == Aim::MinTpr { (positives, 1.0 - self.bound) } else { (negatives, self.bound) };
        let (mut holds, mut fails) = (0.0, rows + 1.0);
        while fails - holds > 1.0 && (holds + fails) / 2.0 > holds {
            let k = f64::floor((holds + fails) / 2.0);
            if tails::binomial(k, rows, allowed) >= confidence * (1.0 - SLACK) {
                holds = k
            } else {
                fails = k
            }
        }
        if holds == 0.0 {
            let needed = ((-confidence).ln_1p() / (-allowed).ln_1p()).abs();
            return Err(Unmet::TooFew { rows, needed: (needed * (1.0 - SLACK)).ceil() });
        }
        Ok(match self.aim {
            Aim::MinTpr => sweep.first_step(|step| sweep.tp_fp(step).0 > positives - holds),
            _ => sweep.first_step(|step| sweep.tp_fp(step).1 >= holds) - 1,
        })
    }

    /// Whether the choice can fall on a score that only negative rows have.
    pub fn may_end_on_negative(&self, stakes: &MetricParams) -> bool {
        let costs = stakes.costs;
        match self.aim {
            Aim::Cost => costs.fp < costs.tn,
            Aim::MaxFpr => self.assure.is_some(),
            Aim::MinPrecision => self.bound == 0.0,
            _ => false,
        }
    }
}

pub fn best(sweep: &Sweep, metric: Metric, stakes: &MetricParams) -> Result<Choice, Unmet> {
    let search = search(sweep, metric, stakes);
    let (highest, _) = search.highest_above(f64::NEG_INFINITY).ok_or(Unmet::OutOfReach)?;
    // Gains and costs that cancel leave a remainder which is large beside their sum.
    let gains =
        [stakes.costs.tp, stakes.costs.fn_, stakes.costs.fp, stakes.costs.tn].into_iter().fold(0.0, f64::min);
    let remainder = if metric == Metric::Cost { -gains * 1e-15 } else { 0.0 };
    let [step, last] =
        search.reaching(highest - SLACK * highest.abs() - remainder).ok_or(Unmet::OutOfReach)?;
    Ok(Choice { step, is_tie: last > step })
}
