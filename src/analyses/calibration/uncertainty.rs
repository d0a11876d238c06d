//! This module gives the measures of calibration their intervals, and tests the probabilities as a whole. Clusters
//! and weights get robust (sandwich) variances.

use super::fit::LogOdds;
use crate::input::build::models::Model;
use crate::stats::interval::{Interval, log_interval, logit_interval};
use crate::stats::logistic::{Fit, expit, logit};
use crate::stats::probabilities::scored_sums;
use crate::stats::sweep::Sweep;
use crate::stats::tails::{student, student_quantile};
use crate::stats::units::{freedom, kish};
use crate::stats::{Value, require};

/// These are the estimates whose uncertainty is wanted.
pub struct Estimates<'a> {
    pub observed: f64,
    pub predicted: f64,
    pub brier: f64,
    pub log_odds: &'a LogOdds,
    /// This is the log likelihood of the probabilities as they are, without those of 0 and 1.
    pub log_likelihood: f64,
    pub in_the_large: Value<Fit>,
    pub line: Value<Fit>,
}

pub struct Uncertainty {
    pub oe_ratio: Option<Interval>,
    pub brier: Option<Interval>,
    pub intercept: Option<Interval>,
    pub slope: Option<Interval>,
    /// This is the p-value of the likelihood-ratio test of intercept 0 and slope 1.
    pub p: Value,
    /// A band around a fitted curve reaches so many of that fit's own standard errors.
    pub errors: f64,
}

/// Each variance belongs to one of these. The last two are the intercept and the slope of one fit.
const OE: usize = 0;
const BRIER: usize = 1;
const INTERCEPT: usize = 2;
const LINE: [usize; 2] = [3, 4];
type Covariance = [[f64; 5]; 5];

impl Estimates<'_> {
    /// Returns how much one case moves log O:E and the Brier score, times the number of cases.
    fn influences(&self, score: f64, outcome: f64) -> [f64; 2] {
        [outcome / self.observed - score / self.predicted, (outcome - score).powi(2) - self.brier]
    }

    /// Returns the covariances that would hold if each unit of weight were an independent case.
    fn of_independent(&self, sweep: &Sweep) -> Covariance {
        let (mut covariance, cases) = (Covariance::default(), sweep.confusion(0).total());
        let squares = scored_sums(sweep, |tied| {
            let (of_positive, of_negative) = (self.influences(tied.x, 1.0), self.influences(tied.x, 0.0));
            let square = |at: usize| {
                tied.positives * of_positive[at].powi(2) + tied.negatives * of_negative[at].powi(2)
            };
            [square(OE), square(BRIER)]
        });
        [OE, BRIER].into_iter().for_each(|at| covariance[at][at] = squares[at] / (cases * cases));
        covariance[INTERCEPT][INTERCEPT] = self.in_the_large.unwrap_or_default().covariance[0][0];
        (0..4).for_each(|at| {
            covariance[LINE[at / 2]][LINE[at % 2]] = self.line.unwrap_or_default().covariance[at / 2][at % 2]
        });
        covariance
    }

    /// Returns the robust covariances, the least design effect, and the degrees of freedom.
    fn of_units(&self, model: &Model, cases: f64) -> Option<(Covariance, f64, f64)> {
        let (units, sample) = (model.units()?, model.sample());
        let ([large, line], mut totals) =
            ([self.in_the_large, self.line].map(Result::unwrap_or_default), units.totals::<7>());
        let mut squares = 0.0;
        for (row, case) in (0..sample.scores.len()).filter_map(|row| Some((row, sample.case(row)?))) {
            let (outcome, x) = (f64::from(case.positive), Some(logit(case.score)).filter(|x| x.is_finite()));
            let [oe, brier] = self.influences(case.score, outcome).map(|influence| influence / cases);
            let intercept =
                x.map_or(0.0, |x| large.covariance[0][0] * (outcome - expit(large.coefficients[0] + x)));
            let [a, b] = x.map_or([0.0; 2], |x| {
                let residual = outcome - expit(line.coefficients[0] + line.coefficients[1] * x);
                [0, 1].map(|term| residual * (line.covariance[term][0] + line.covariance[term][1] * x))
            });
            totals.add(
                units.cluster(row),
                [oe, brier, intercept, a, b, outcome, 1.0 - outcome].map(|value| value * case.weight),
            );
            squares += case.weight * case.weight;
        }
        let products = totals.products();
        let correction = products.with_any / (products.with_any - 1.0).max(1e-9);
        let covariance = std::array::from_fn(|a| std::array::from_fn(|b| products.sums[a][b] * correction));
        let floor = units.repeats * if units.are_weighted { cases / kish(cases, squares) } else { 1.0 };
        let clusters = |at: usize, share: f64| match units.are_weighted {
            true => kish(share * cases, products.sums[at][at]),
            false => products.with_value[at],
        };
        let fewest = clusters(5, self.observed).min(clusters(6, 1.0 - self.observed));
        Some((covariance, floor, if units.clusters.is_some() { freedom(fewest) } else { f64::INFINITY }))
    }

    /// With clusters or weights, the statistic is divided by the largest design effect in any direction.
    fn p(&self, design_effects: [f64; 2], freedom: f64) -> Value {
        let ratio =
            |fit: Fit, effect: f64| (2.0 * (fit.log_likelihood - self.log_likelihood) / effect).max(0.0);
        let Ok(line) = self.line else {
            // A constant score has no slope, so only its intercept is tested.
            let statistic = ratio(self.in_the_large?, design_effects[0]).sqrt();
            require(self.log_odds.is_constant(), "the scores separate the classes")?;
            return Ok(student(statistic, freedom));
        };
        // These are the upper tails of chi-square and of F, each with two degrees of freedom in the numerator.
        let statistic = ratio(line, design_effects[1]);
        Ok(if freedom.is_finite() {
            (1.0 + statistic / freedom).powf(-freedom / 2.0)
        } else {
            (-statistic / 2.0).exp()
        })
    }

    pub fn uncertainty(&self, model: &Model, sweep: &Sweep, level: f64) -> Uncertainty {
        let usual = self.of_independent(sweep);
        let (robust, floor, freedom) =
            self.of_units(model, sweep.confusion(0).total()).unwrap_or((usual, 1.0, f64::INFINITY));
        let variance = |at: usize| robust[at][at].max(floor * usual[at][at]);
        let critical = student_quantile(level, freedom);
        let reach = |at: usize| critical * variance(at).sqrt();
        let wald = |fit: Value<Fit>, term: usize, at: usize| {
            Some([-1.0, 1.0].map(|side| side * reach(at)))
                .zip(fit.ok())
                .map(|(ends, fit)| ends.map(|end| fit.coefficients[term] + end))
        };
        let of_line = largest_ratio(&robust, &usual).max(floor);
        let widening = (critical / student_quantile(level, f64::INFINITY)).powi(2);
        Uncertainty {
            oe_ratio: log_interval(self.observed / self.predicted, variance(OE) * widening, level)
                .filter(|_| self.observed * self.predicted > 0.0),
            brier: logit_interval(self.brier, reach(BRIER)),
            intercept: wald(self.in_the_large, 0, INTERCEPT),
            slope: wald(self.line, 1, LINE[1]),
            p: self.p([variance(INTERCEPT) / usual[INTERCEPT][INTERCEPT], of_line], freedom),
            errors: critical * of_line.sqrt(),
        }
    }
}

/// Returns the largest ratio of the robust variance to the usual one, over all combinations of the line's two terms.
fn largest_ratio(robust: &Covariance, usual: &Covariance) -> f64 {
    let [[a, b, d], [p, q, s]] =
        [robust, usual].map(|all| [all[LINE[0]][LINE[0]], all[LINE[0]][LINE[1]], all[LINE[1]][LINE[1]]]);
    let determinant = p * s - q * q;
    let (half_trace, product) =
        ((a * s + d * p - 2.0 * b * q) / (2.0 * determinant), (a * d - b * b) / determinant);
    if robust == usual { 1.0 } else { half_trace + (half_trace * half_trace - product).max(0.0).sqrt() }
}
