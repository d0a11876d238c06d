//! This module gives one AUC its intervals, and its test against chance.

use serde::{Deserialize, Serialize};

use super::auc_variance::Variance;
use super::interval::{Interval, boundary, logit_interval};
use super::tally::Tally;
use super::{Undefined, Value, delong, require, tails};

/// Tests AUC = 0.5 by the Mann-Whitney test: two-sided, normal, and corrected for ties but not for continuity.
pub fn p_against_chance(tally: &Tally, auc: f64) -> Value {
    let (positives, negatives) = tally.both_classes()?;
    let total = positives + negatives;
    // Each run of t ties adds t(N² − t²), which unlike N³ − Σt³ subtracts no large numbers.
    let term = |tied: f64| tied * (total - tied) * (total + tied);
    let untied = if tally.is_whole() && tally.last() as f64 == total {
        total * term(1.0)
    } else {
        tally.sums(tally.last(), |before, (tp, fp)| [term(tp - before.0 + fp - before.1)])[0]
    };
    let variance = untied / (12.0 * positives * negatives * total * (total - 1.0));
    require(variance > 0.0, "all the scores are equal")?;
    Ok(tails::normal((auc - 0.5) / variance.sqrt()))
}

/// Returns Newcombe's (2006) variance of an AUC, which needs no data but the sizes of the classes.
fn model_variance(auc: f64, (positives, negatives): (f64, f64)) -> f64 {
    let mean = (positives + negatives) / 2.0;
    auc * (1.0 - auc) * (1.0 + (mean - 1.0) * ((1.0 - auc) / (2.0 - auc) + auc / (1.0 + auc)))
        / (positives * negatives)
}

/// Returns Newcombe's (2006) score interval, which reaches so many standard errors.
pub fn score_interval(auc: f64, cases: (f64, f64), errors: f64) -> Interval {
    [0.0, 1.0].map(|end| boundary(auc, end, |t| (t - auc).abs() <= errors * model_variance(t, cases).sqrt()))
}

/// Each method for an AUC's interval or test is named after its author.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AucMethod {
    DeLong,
    Newcombe,
    /// Newcombe's method is applied to effective sample sizes.
    EffectiveNewcombe,
    Obuchowski,
    /// Obuchowski's variance is used on the logit scale, with Student's t.
    LogitObuchowski,
}

impl std::fmt::Display for AucMethod {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::DeLong => "DeLong",
            Self::Newcombe => "Newcombe",
            Self::EffectiveNewcombe => "adjusted Newcombe",
            Self::Obuchowski => "Obuchowski",
            Self::LogitObuchowski => "logit Obuchowski",
        })
    }
}

/// This is an AUC with all that its intervals need.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AucEstimate {
    pub value: Result<f64, Undefined>,
    pub variance: Result<Variance, Undefined>,
    /// Independent rows without weights have so many positives and negatives.
    pub independent: Option<(f64, f64)>,
}

impl AucEstimate {
    /// Returns the interval of the JSON's `auc_ci`. For independent rows that is DeLong's, as in pROC.
    pub fn interval(&self, level: f64) -> Value<(Interval, AucMethod)> {
        let (auc, variance) = (self.value?, self.variance?);
        match variance.clusters {
            _ if variance.is_weighted => self.score_interval(level),
            Some(_) if variance.freedom().is_finite() => self.logit_interval(level),
            Some(_) => Ok((delong::interval(auc, variance.value, level)?, AucMethod::Obuchowski)),
            None => Ok((delong::interval(auc, variance.value, level)?, AucMethod::DeLong)),
        }
    }

    fn logit_interval(&self, level: f64) -> Value<(Interval, AucMethod)> {
        let (auc, variance) = (self.value?, self.variance?);
        let (positives, negatives) = variance.independent_cases();
        let reach =
            tails::student_quantile(level, (positives.min(negatives) - 1.0).max(1.0)) * variance.value.sqrt();
        logit_interval(auc, reach).map(|ends| (ends, AucMethod::LogitObuchowski)).ok_or(delong::NO_SPREAD)
    }

    pub fn score_interval(&self, level: f64) -> Value<(Interval, AucMethod)> {
        let auc = self.value?;
        if let Some(cases) = self.independent {
            return Ok((score_interval(auc, cases, tails::normal_quantile(level)), AucMethod::Newcombe));
        }
        let (cases, inflation) = self.effective_cases()?;
        let errors = tails::student_quantile(level, self.variance?.freedom_of_clusters()) * inflation.sqrt();
        Ok((score_interval(auc, cases, errors), AucMethod::EffectiveNewcombe))
    }

    /// Returns the effective sizes of the classes, and how many times the robust variance exceeds theirs.
    fn effective_cases(&self) -> Value<((f64, f64), f64)> {
        let (auc, variance) = (self.value?, self.variance?);
        // Without variation in the data, the rows of a cluster are taken to be fully dependent.
        if variance.value == 0.0 || auc == 0.0 || auc == 1.0 {
            return Ok((variance.independent_cases(), 1.0));
        }
        Ok((variance.cases, (variance.value / model_variance(auc, variance.cases)).max(1.0)))
    }

    /// Returns whether a normal interval on the plain scale would cover too seldom.
    pub fn has_few_cases(&self) -> bool {
        let cases = self.variance.map(|variance| variance.independent_cases());
        self.value.ok().zip(cases.ok()).is_none_or(|(auc, cases)| delong::is_too_narrow(auc, cases))
    }

    /// Returns the interval that the page, the text and a gate use. It holds in small samples too.
    pub fn leading_interval(&self, level: f64) -> Value<(Interval, AucMethod)> {
        match self.interval(level) {
            Ok((_, AucMethod::DeLong)) | Err(_) if self.has_few_cases() => self.score_interval(level),
            Ok((_, AucMethod::Obuchowski)) if self.has_few_cases() => self.logit_interval(level),
            usual => usual.or_else(|_| self.score_interval(level)),
        }
    }

    /// Tests AUC = 0.5 where the rows have clusters or weights.
    pub fn adjusted_p(&self) -> Value {
        let (auc, variance) = (self.value?, self.variance?);
        if !variance.is_weighted && variance.value > 0.0 {
            return Ok(tails::student((auc - 0.5) / variance.value.sqrt(), variance.freedom()));
        }
        let (cases, inflation) = self.effective_cases()?;
        let error = (inflation * model_variance(0.5, cases)).sqrt();
        Ok(tails::student((auc - 0.5) / error, variance.freedom_of_clusters()))
    }
}
