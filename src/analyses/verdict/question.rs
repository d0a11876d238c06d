//! This analysis finds one challenger's gain, overall and in each group, with the test that the design calls for.

use std::collections::BTreeMap;

use super::gain::{Gain, TestName, Uncertainty};
use super::measure::Measure;
use super::resampling::GainJob;
use super::sample::{Sample, Source};
use super::score::Scorer;
use super::words::VerdictView;
use super::{matrix_chart, report};
use crate::analyses::comparison::agreement::Agreement;
use crate::analyses::comparison::over_folds::Division;
use crate::analyses::comparison::pair_test::PairTest;
use crate::analyses::comparison::pairs::{MOST_COMPARED, baseline_and_challenger, compared, named_baseline};
use crate::analyses::prelude::*;
use crate::metrics::curve::CurveMetric;
use crate::metrics::goal::Goal;
use crate::metrics::params::MetricParams;
use crate::model::origin::Origin;
use crate::model::procedure::ThresholdMethod;
use crate::stats::auc_variance::Variance;
use crate::stats::delong::{self, Test};
use crate::stats::tails::normal_quantile;
use crate::stats::units::freedom;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Verdict {
    /// The baseline comes first.
    pub pair: [usize; 2],
    pub measure: Measure,
    /// The level allows for the number of challengers.
    pub level: f64,
    /// These are absent if a model cannot meet its goal. A measure without a threshold has the step 0.
    pub steps: Option<[usize; 2]>,
    /// A goal chose the threshold on these rows, and so chooses again in each resample.
    pub goals: [Option<Goal>; 2],
    pub params: MetricParams,
    pub resamples: u32,
    pub seed: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub whole: Gain,
    pub is_paired: bool,
    /// Some rows that one model scored are left out, because the other did not.
    pub lacks_rows: bool,
    pub resamples: usize,
    pub groups: Vec<(Option<String>, Gain)>,
    /// With more than two classes, these are each class's gain in recall, and the difference of the two matrices.
    pub classes: Vec<(usize, Gain)>,
    pub matrix: Vec<Vec<f64>>,
}

/// A part has some cases from each source.
pub type Part = Vec<Vec<u32>>;

/// Fewer cases than this in a group, or in one of its classes for an AUC, give it no interval.
const FEWEST_CASES: f64 = 5.0;
pub const UNMET: Undefined = Undefined("a model cannot meet its goal");

/// Divides a part by a key of each case. A key of `None` leaves the case out.
fn divided<Key: Ord>(whole: &Part, key: impl Fn(usize, usize) -> Option<Key>) -> BTreeMap<Key, Part> {
    let mut parts = BTreeMap::new();
    for (source, cases) in whole.iter().enumerate() {
        for (key, &case) in cases.iter().filter_map(|case| Some((key(source, *case as usize)?, case))) {
            parts.entry(key).or_insert_with(|| vec![Vec::new(); whole.len()])[source].push(case);
        }
    }
    parts
}

/// Two files may have different groups, so these are matched by name.
pub fn groups(sources: &[Source], whole: &Part) -> Vec<(Option<String>, Part)> {
    let partitions =
        Vec::from_iter(sources.iter().map_while(|source| source.anchor().cases.covariates.groups.as_ref()));
    let mut names: Vec<&Option<String>> = Vec::new();
    let places = Vec::from_iter(partitions.iter().map(|partition| {
        Vec::from_iter(partition.names.iter().map(|name| {
            names.iter().position(|&known| known == name).unwrap_or_else(|| {
                names.push(name);
                names.len() - 1
            })
        }))
    }));
    let place = |source: usize, case: usize| {
        places.get(source)?.get(partitions[source].of_case[case] as usize).copied()
    };
    divided(whole, place).into_iter().map(|(at, part)| (names[at].clone(), part)).collect()
}

impl Verdict {
    pub fn of(context: Context, pair: [usize; 2]) -> Self {
        let (settings, measure) = (context.settings, Measure::shown(context));
        let is_point = matches!(measure, Measure::Point(_));
        let goal = |model: usize| {
            let goal = ThresholdMethod::of(context, model).fitted_goal().filter(|_| is_point)?;
            Some(if settings.models[model].origin == Origin::Goal {
                context.goal_in_counts(model)
            } else {
                goal
            })
        };
        let steps = pair.map(|model| if is_point { context.model(model).step } else { 0 });
        Self {
            pair,
            measure,
            level: 1.0 - (1.0 - settings.level) / (compared(context).len() - 1) as f64,
            steps: (!is_point || pair.iter().all(|&model| context.has_point(model))).then_some(steps),
            goals: pair.map(goal),
            params: if is_point { settings.params } else { MetricParams::default() },
            resamples: settings.resamples,
            seed: settings.seed,
        }
    }

    /// The level allows for so many parts too.
    pub fn level_among(&self, parts: usize) -> f64 {
        1.0 - (1.0 - self.level) / parts.max(1) as f64
    }

    pub fn samples(&self, sources: &[Source], part: &Part) -> Vec<Sample> {
        sources.iter().zip(part).map(|(source, cases)| source.sample(cases, self.measure)).collect()
    }

    /// Each scorer has one model, or else the only one has both.
    pub fn values(&self, scorers: &[Scorer], steps: [usize; 2]) -> Value<[f64; 2]> {
        let value = |side: usize| {
            let scorer = scorers[side % scorers.len()];
            let value = scorer.value(self.measure, side % scorer.sample.models(), steps[side])?;
            require(value.is_finite(), "it is infinite for one of the models").map(|()| value)
        };
        Ok([value(0)?, value(1)?])
    }

    fn plain_values(&self, samples: &[Sample]) -> Value<[f64; 2]> {
        let scorers = samples.iter().map(|sample| Scorer { sample, copies: None, params: &self.params });
        self.values(&Vec::from_iter(scorers), self.steps.ok_or(UNMET)?)
    }

    pub fn gain_of(&self, [baseline, challenger]: [f64; 2]) -> f64 {
        self.measure.sign() * (challenger - baseline) + 0.0
    }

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

    /// Returns the means of the folds' values, each fold's gain, and the test. Too few folds give `None`.
    fn over_folds(
        &self,
        sources: &[Source],
        part: &Part,
        level: f64,
    ) -> Option<Value<([f64; 2], Vec<f64>, Test)>> {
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
    fn gain(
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
    fn quickly(&self, sources: &[Source]) -> Option<Gain> {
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

    fn classes(&self, sources: &[Source], whole: &Part) -> Vec<(usize, Gain)> {
        let recall = Self { measure: Measure::ClassAccuracy, ..self.clone() };
        let parts =
            divided(whole, |source, case| Some(usize::from(sources[source].anchor().cases.classes[case])));
        let (level, unpaired) = (self.level_among(parts.len()), Err(Undefined("the models are unpaired")));
        parts
            .iter()
            .map(|(&class, part)| (class, recall.gain(sources, part, level, true, unpaired)))
            .collect()
    }

    fn needs_bootstrap(&self, sources: &[Source]) -> bool {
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
    ranked.models.push(crate::stats::ranked_rows::Ranking::new(
        (0..sample.rows()).map(|_| 1),
        ranked.population.positive_rows,
    ));
    let variance = delong::paired_variance(&ranked, [&sweep, &ranked.whole_sweep(1)], sample.units());
    (roc::auc(&sweep), variance.map(|(_, variance)| variance))
}

impl Analysis for Verdict {
    type Output = Outcome;
    type View = VerdictView;
    type Job = GainJob;

    const TAKES_MANY_CLASSES: bool = true;

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let baseline = match scope {
            Scope::Screen => baseline_and_challenger(context).map(|[baseline, _]| baseline),
            Scope::Report(_) => named_baseline(context),
        };
        let models =
            Some(compared(context)).filter(|models| models.len() <= MOST_COMPARED).unwrap_or_default();
        let pairs = models
            .into_iter()
            .filter_map(|model| Some([baseline.filter(|&baseline| baseline != model)?, model]));
        pairs.map(|pair| Self::of(context, pair)).collect()
    }

    fn job(&self, rows: &RowEvaluation) -> Value<Option<GainJob>> {
        let sources = Source::of(rows, &self.pair);
        let can_resample = sources.iter().all(|source| source.anchor().check_resampling().is_ok());
        Ok((can_resample && self.needs_bootstrap(&sources)).then(|| GainJob::new(self, &sources)))
    }

    fn compute(&self, rows: &RowEvaluation, replicates: &[f64]) -> Value<Outcome> {
        let sources = Source::of(rows, &self.pair);
        let (quick, has_groups) =
            (self.quickly(&sources), sources[0].anchor().cases.covariates.groups.is_some());
        let cases =
            sources.iter().filter(|_| quick.is_none() || has_groups).map(|source| source.cases().0).collect();
        let groups = groups(&sources, &cases);
        let resampled = |part: usize| {
            sources[0].anchor().check_resampling().and(GainJob::error(replicates, part, groups.len()))
        };
        let of_group = |(at, (name, part)): (usize, &(Option<String>, Part))| {
            (name.clone(), self.gain(&sources, part, self.level_among(groups.len()), true, resampled(at + 1)))
        };
        let whole = quick.unwrap_or_else(|| self.gain(&sources, &cases, self.level, false, resampled(0)));
        let own_cases = |&model: &usize| rows.evaluation.summary.models[model].cases.iter().sum::<f64>();
        let has_classes = !rows.dataset.has_positive;
        Ok(Outcome {
            is_paired: sources.len() == 1,
            lacks_rows: self.pair.iter().any(|model| own_cases(model) > whole.cases),
            resamples: (replicates.len() / (groups.len() + 1)).saturating_sub(1),
            groups: groups.iter().enumerate().map(of_group).collect(),
            classes: if has_classes { self.classes(&sources, &cases) } else { Vec::new() },
            matrix: if has_classes { matrix_chart::difference(&sources, &cases) } else { Vec::new() },
            whole,
        })
    }

    fn view(&self, outcome: &Outcome, context: Context) -> VerdictView {
        VerdictView::new(self, outcome, context)
    }

    fn write(&self, outcome: Value<Outcome>, context: Context, parts: &mut ReportParts) {
        outcome.iter().for_each(|outcome| report::write(self, outcome, context, parts));
    }
}
