//! A definition holds all that the page, the reports and the goals need to know of one metric.

use super::params::MetricParams;
use crate::stats::confusion::Confusion;
use crate::stats::interval::{Interval, IntervalMethod, exact, log_interval, wilson};
use crate::stats::search::Shape;
use crate::stats::{Undefined, Value, ratio};
use crate::text::numbers::{decimal, percent};

pub const NO_ROWS: Undefined = Undefined("there are no rows");

pub struct Definition {
    pub name: &'static str,
    /// The short name is the one that stands in a sentence.
    pub short_name: &'static str,
    /// Medicine may have another name and short name.
    pub clinical: Option<(&'static str, &'static str)>,
    /// In the meaning, `{+}` and `{-}` stand for the names of the two classes.
    pub meaning: &'static str,
    pub formula: &'static str,
    /// This function gives the value of each symbol in the formula that is not a cell.
    pub symbols: fn(&MetricParams) -> Vec<(&'static str, f64)>,
    pub compute: Compute,
    /// A ratio gets its interval from the variance of its logarithm.
    pub log_variance: Option<fn(&Confusion) -> f64>,
    pub format: fn(f64) -> String,
    pub is_percentage: bool,
    /// These are the lowest and the highest possible value.
    pub range: [f64; 2],
    pub depends_on_prevalence: bool,
    pub shape: Shape,
    /// A metric has no optimum if predicting one class for every row is always best for it.
    pub optimum: Option<Optimum>,
    /// Of two models, the one with this end of the metric is better. A mere count of predictions has no such end.
    pub better: Option<Optimum>,
}

/// The function gives the numerator, the denominator, and the reason to give when that is zero.
type Proportion = fn(&Confusion) -> (f64, f64, Undefined);
type Formula = fn(&Confusion, &MetricParams) -> Value;

pub enum Compute {
    Proportion(Proportion),
    Formula(Formula),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Optimum {
    Highest,
    Lowest,
}

impl Definition {
    pub const fn proportion(name: &'static str, short_name: &'static str, compute: Proportion) -> Self {
        Self::new(name, short_name, Compute::Proportion(compute))
    }

    pub const fn formula(name: &'static str, short_name: &'static str, compute: Formula) -> Self {
        Self::new(name, short_name, Compute::Formula(compute))
    }

    /// Starts a definition. The caller sets the meaning, the formula and whatever else differs.
    const fn new(name: &'static str, short_name: &'static str, compute: Compute) -> Self {
        let is_proportion = matches!(compute, Compute::Proportion(_));
        Self {
            name,
            short_name,
            clinical: None,
            meaning: "",
            formula: "",
            symbols: |_| Vec::new(),
            compute,
            log_variance: None,
            format: if is_proportion { percent } else { decimal },
            is_percentage: is_proportion,
            range: [0.0, 1.0],
            depends_on_prevalence: true,
            shape: if is_proportion { Shape::LinearRatio } else { Shape::Any },
            optimum: None,
            better: Some(Optimum::Highest),
        }
    }

    pub fn of(&self, c: &Confusion, params: &MetricParams) -> Value {
        self.of_counts(&if self.depends_on_prevalence { params.reweighted(c)? } else { *c }, params)
    }

    /// Ignores any assumed prevalence, so that one metric can be built from others.
    #[inline(always)]
    pub fn of_counts(&self, c: &Confusion, params: &MetricParams) -> Value {
        match self.compute {
            Compute::Formula(formula) => formula(c, params),
            Compute::Proportion(proportion) => {
                let (part, whole, reason) = proportion(c);
                ratio(part, whole, reason)
            }
        }
    }

    /// Returns the numerator and the denominator of a metric that is a proportion.
    pub fn fraction(&self, c: &Confusion) -> Option<(f64, f64)> {
        let Compute::Proportion(proportion) = self.compute else { return None };
        let (part, whole, _) = proportion(c);
        Some((part, whole))
    }

    pub fn is_proportion(&self) -> bool {
        matches!(self.compute, Compute::Proportion(_))
    }

    pub fn has_interval(&self) -> bool {
        self.is_proportion() || self.log_variance.is_some()
    }

    pub fn interval(&self, c: &Confusion, method: IntervalMethod, level: f64) -> Option<Interval> {
        let value = self.of_counts(c, &MetricParams::default()).ok()?;
        match (self.fraction(c), method) {
            (Some((part, whole)), IntervalMethod::Wilson) => Some(wilson(part, whole, level)),
            (Some((part, whole)), IntervalMethod::Exact) => Some(exact(part, whole, level)),
            (None, _) => log_interval(value, self.log_variance?(c), level),
        }
    }

    /// Returns the assumed prevalence if it changes this metric.
    pub fn assumed_prevalence(&self, params: &MetricParams) -> Option<f64> {
        params.prevalence.filter(|_| self.depends_on_prevalence)
    }

    /// Multiplying by the sign makes a higher value the better one.
    pub fn sign(&self) -> f64 {
        if self.optimum == Some(Optimum::Lowest) { -1.0 } else { 1.0 }
    }

    pub fn text(&self, c: &Confusion, params: &MetricParams) -> String {
        self.of(c, params).map_or("undefined".into(), self.format)
    }
}
