//! This module gives a gain its interval, by the test that the design and the measure call for.

use super::gain::{Gain, TestName, Uncertainty};
use super::measure::Measure;
use super::parts::{Part, groups};
use super::question::{UNMET, Verdict};
use super::sample::{Sample, Source};
use crate::analyses::comparison::agreement::Agreement;
use crate::analyses::comparison::over_folds::Division;
use crate::analyses::comparison::pair_test::PairTest;
use crate::analyses::prelude::*;
use crate::metrics::curve::CurveMetric;
use crate::stats::auc_variance::Variance;
use crate::stats::delong::{self, Test};
use crate::stats::ranked_rows::Ranking;
use crate::stats::tails::normal_quantile;
use crate::stats::units::freedom;

/// A group with fewer cases of a class than this gets no interval for its gain in AUC.
const FEWEST_CASES: f64 = 5.0;

/// These are the two means of the folds' values, each fold's gain, and the test.
type OverFolds = ([f64; 2], Vec<f64>, Test);

impl Verdict {
    /// The Gini coefficient is the AUC on another scale, so it has the same test.
    fn auc_scale(&self) -> Option<f64> {
        [(Measure::Auc, 1.0), (Measure::Curve(CurveMetric::Gini), 2.0)]
            .into_iter()
            .find(|own| own.0 == self.measure)
            .map(|own| own.1)
    }

    /// Returns the place of the measure among McNemar's three tests.
    fn mcnemar_place(&self) -> Option<usize> {
        match self.measure {
            Measure::Point(Metric::Tpr | Metric::Fnr) => Some(0),
            Measure::Point(Metric::Fpr | Metric::Specificity) => Some(1),
            Measure::Point(Metric::Accuracy) if self.params.prevalence.is_none() => Some(2),
            Measure::ClassAccuracy => Some(2),
            _ => None,
        }
    }

    fn pooled_test(&self, sources: &[Source]) -> TestName {
        let has_clusters = sources[0].rows.evaluation.summary.models[self.pair[0]].has_clusters;
        match (self.auc_scale(), sources.len()) {
            (Some(_), 2) => TestName::Welch,
            (Some(_), _) if has_clusters => TestName::Obuchowski,
            (Some(_), _) => TestName::Delong,
            (None, 1) if self.mcnemar_place().is_some() => TestName::Mcnemar,
            _ => TestName::Bootstrap,
        }
    }

    /// Too few folds give `None`.
    fn over_folds(&self, sources: &[Source], part: &Part, level: f64) -> Option<Value<OverFolds>> {
        let ([source], [cases]) = (sources, &part[..]) else { return None };
        let division = Division::new(&source.anchor().cases, cases.iter().map(|&case| case as usize))?;
        let of_fold = |cases: &Vec<u32>| self.plain_values(&[source.sample(cases, self.measure)]);
        let values = division.folds.iter().map(of_fold).collect::<Value<Vec<_>>>();
        Some(values.or(Err(Undefined("a fold has no value of the measure"))).and_then(|values| {
            let gains = Vec::from_iter(values.iter().map(|&values| self.gain_of(values)));
            let means = [0, 1]
                .map(|side| values.iter().map(|values| values[side]).sum::<f64>() / values.len() as f64);
            let test = division.test([&gains, &vec![0.0; gains.len()]], level)?.test;
            Ok((means, gains, test))
        }))
    }

    /// `resampled` is the bootstrap's standard error, with its degrees of freedom.
    pub fn gain(
        &self,
        sources: &[Source],
        part: &Part,
        level: f64,
        is_group: bool,
        resampled: Value<(f64, f64)>,
    ) -> Gain {
        let counts = sources
            .iter()
            .zip(part)
            .flat_map(|(source, cases)| cases.iter().map(|&case| source.anchor().cases.count(case as usize)));
        let (cases, width) = (counts.sum(), self.measure.width());
        let folds = match self.over_folds(sources, part, level) {
            Some(Ok((values, gains, test))) => {
                let gain = self.gain_of(values);
                let uncertainty = Ok(Uncertainty::new(gain, test.error, test.freedom, level, width));
                return Gain {
                    values: Ok(values),
                    gain: Ok(gain),
                    cases,
                    test: TestName::CorrectedT,
                    uncertainty,
                    folds: Some(Ok(gains)),
                };
            }
            other => other.and_then(Result::err).map(Err),
        };
        let (samples, test) = (self.samples(sources, part), self.pooled_test(sources));
        let values = self.plain_values(&samples);
        let gain = values.map(|values| self.gain_of(values));
        let uncertainty = gain.and_then(|gain| {
            let (error, freedom) = match test {
                TestName::Mcnemar => return self.mcnemar(&samples[0], level),
                TestName::Bootstrap => resampled?,
                _ => self.auc_error(&samples, is_group)?,
            };
            require(error > 0.0 || gain == 0.0, delong::NO_SPREAD.0)?;
            Ok(Uncertainty::new(gain, error, freedom, level, width))
        });
        Gain { values, gain, cases, test, uncertainty, folds }
    }

    fn auc_error(&self, samples: &[Sample], is_group: bool) -> Value<(f64, f64)> {
        let test = match samples {
            [both] => delong::paired(
                &both.ranked,
                [&both.ranked.whole_sweep(0), &both.ranked.whole_sweep(1)],
                both.units(),
                self.level,
            )?,
            _ => {
                let [a, b] = [0, 1].map(|side| auc_with_variance(&samples[side]));
                delong::unpaired([a.0, b.0], [a.1, b.1], self.level)?
            }
        };
        // Among many small groups, one would reach far into the tail of the normal distribution by chance.
        let fewest = if is_group {
            samples.iter().flat_map(Sample::cases).fold(f64::INFINITY, f64::min)
        } else {
            f64::INFINITY
        };
        require(fewest >= FEWEST_CASES, "a class has fewer than five cases")?;
        Ok((test.error * self.auc_scale().unwrap_or(1.0), test.freedom.min(freedom(fewest))))
    }

    fn mcnemar(&self, sample: &Sample, level: f64) -> Value<Uncertainty> {
        let (mut agreement, steps) = (Agreement::new(sample.units()), self.steps.ok_or(UNMET)?);
        for row in 0..sample.rows() {
            let are_right = [1, 0].map(|side| sample.is_right(side, steps[side], row));
            agreement.add(row, are_right, sample.is_positive(row), sample.ranked.weight(row));
        }
        let interval = agreement.tests(level)[self.mcnemar_place().unwrap_or(2)].interval;
        let interval @ [low, high] = interval.filter(|ends| ends[0] <= ends[1]).ok_or(delong::NO_SPREAD)?;
        Ok(Uncertainty {
            interval,
            error: (high - low) / 2.0 / normal_quantile(level),
            freedom: f64::INFINITY,
        })
    }

    /// The AUCs of all rows have a fast path, which shares its placement values with the other pairs.
    pub fn quickly(&self, sources: &[Source]) -> Option<Gain> {
        let (scale, rows) = (self.auc_scale()?, sources[0].rows);
        let is_whole = |&model: &usize| {
            rows.dataset.models[model].dropped == 0.0 && rows.dataset.models[model].cases.folds.is_none()
        };
        let test = self
            .pair
            .iter()
            .all(is_whole)
            .then(|| PairTest::new(rows, self.pair, self.level, &mut Default::default()))?;
        let values = test.aucs[0]
            .and_then(|baseline| Ok([baseline, test.aucs[1]?].map(|auc| scale * auc + (1.0 - scale))));
        let gain = values.map(|values| self.gain_of(values));
        let uncertainty = gain.and_then(|gain| {
            Ok(Uncertainty::new(gain, scale * test.pooled?.error, test.pooled?.freedom, self.level, scale))
        });
        let cases = sources
            .iter()
            .map(|source| rows.evaluation.summary.models[source.models[0]].cases.iter().sum::<f64>())
            .sum();
        Some(Gain { values, gain, cases, test: self.pooled_test(sources), uncertainty, folds: None })
            .filter(|_| !test.lacks_rows)
    }

    pub fn needs_bootstrap(&self, sources: &[Source]) -> bool {
        let is_unsettled = |part: &Part| !matches!(self.over_folds(sources, part, self.level), Some(Ok(_)));
        self.pooled_test(sources) == TestName::Bootstrap && self.steps.is_some() && {
            let whole = Vec::from_iter(sources.iter().map(|source| source.cases().0));
            is_unsettled(&whole) || groups(sources, &whole).iter().any(|(_, part)| is_unsettled(part))
        }
    }
}

/// The variance of one AUC is that of its difference from the AUC of a constant score.
fn auc_with_variance(sample: &Sample) -> (Value, Value<Variance>) {
    let (mut ranked, sweep) = (sample.ranked.clone(), sample.ranked.whole_sweep(0));
    ranked.models.push(Ranking::new((0..sample.rows()).map(|_| 1), ranked.population.positive_rows));
    let variance = delong::paired_variance(&ranked, [&sweep, &ranked.whole_sweep(1)], sample.units());
    (roc::auc(&sweep), variance.map(|(_, variance)| variance))
}
