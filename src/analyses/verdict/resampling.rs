//! The bootstrap gives the standard error of a gain that has no test of its own.

use std::ops::Range;

use foldhash::HashMap;

use super::measure::Measure;
use super::parts::{Part, groups};
use super::question::Verdict;
use super::sample::{Sample, Source};
use super::score::Scorer;
use crate::analyses::prelude::*;
use crate::metrics::curve::CurveMetric;
use crate::resample::curves::class_sizes;
use crate::resample::job::ResampleJob;
use crate::stats::random::stream;
use crate::stats::sample::picked;
use crate::stats::split::{SplitPlan, Splitter};
use crate::stats::units::kish;

/// A standard error needs far fewer resamples than a percentile does, so a large file gets only so many.
const FEWEST_RESAMPLES: usize = 200;
const MOST_EFFORT: usize = 10_000_000;

#[derive(Serialize, Deserialize)]
pub struct GainJob {
    question: Verdict,
    /// Each source has a sample.
    whole: Vec<Sample>,
    /// Each group has its samples, and the places of their rows in the whole ones.
    groups: Vec<(Vec<Sample>, Part)>,
}

/// Returns the number of independent cases in the smaller class, or in all if there are more than two classes.
fn independent_cases(sample: &Sample) -> Value {
    if sample.truth.is_empty() && sample.rows() > 0 {
        return class_sizes(&sample.ranked).map(|sizes| sizes.positives.min(sizes.negatives));
    }
    let clusters = sample.units().and_then(|units| units.clusters).map(|(_, count)| count as f64);
    let effective = sample
        .ranked
        .weights
        .as_ref()
        .map(|weights| kish(weights.iter().sum(), weights.iter().map(|weight| weight * weight).sum()));
    Ok([clusters, effective].into_iter().flatten().fold(sample.cases()[1], f64::min))
}

/// A resample is faster with fewer steps, so those that the measure cannot tell apart are merged.
fn coarse_samples(question: &Verdict, sources: &[Source], part: &Part) -> Vec<Sample> {
    let mut samples = question.samples(sources, part);
    for (side, ranking) in samples.iter_mut().flat_map(|sample| &mut sample.ranked.models).enumerate() {
        match (question.measure, question.goals[side], question.steps) {
            (Measure::Point(_), None, Some(steps)) => ranking.merge_at(steps[side]),
            (Measure::Point(_), ..) => {}
            (measure, ..) => ranking.merge_runs(measure != Measure::Curve(CurveMetric::AveragePrecision)),
        }
    }
    samples
}

impl GainJob {
    pub fn new(question: &Verdict, sources: &[Source]) -> Self {
        let ordered = |source: &Source| {
            let covariates = &source.anchor().cases.covariates;
            source.canonical_cases(|case| {
                let costs = covariates
                    .costs
                    .each_ref()
                    .into_array()
                    .into_iter()
                    .flatten()
                    .map(|costs| costs[case].to_bits());
                costs.fold(
                    covariates.groups.as_ref().map_or(0, |groups| groups.of_case[case].into()),
                    |key, cost| key.rotate_left(17) ^ cost,
                )
            })
        };
        let whole = Vec::from_iter(sources.iter().map(ordered));
        let groups = groups(sources, &whole);
        let places = Vec::from_iter(
            whole
                .iter()
                .filter(|_| !groups.is_empty())
                .map(|cases| HashMap::from_iter(cases.iter().copied().zip(0..))),
        );
        let group = |(_, part): &(_, Part)| {
            let rows = part
                .iter()
                .zip(&places)
                .map(|(cases, places)| cases.iter().map(|case| places[case]).collect());
            (coarse_samples(question, sources, part), rows.collect())
        };
        let mut whole = coarse_samples(question, sources, &whole);
        // The groups find their rows by their places in the whole.
        whole.iter_mut().filter(|_| groups.is_empty()).for_each(Sample::condense);
        Self { question: question.clone(), whole, groups: groups.iter().map(group).collect() }
    }

    /// Returns a part's standard error and its degrees of freedom. The whole is part 0.
    pub fn error(replicates: &[f64], part: usize, groups: usize) -> Value<(f64, f64)> {
        let mut values = replicates.iter().copied().skip(part).step_by(groups + 1);
        let cases = values
            .next()
            .filter(|&cases| cases >= 5.0)
            .ok_or(Undefined("a class has fewer than five independent cases"))?;
        let (all, spread) = (values.len() as f64, Spread::new(values));
        let defined = spread.values().len() as f64;
        require(defined >= 0.9 * all, "too many resamples have no value of the measure")?;
        // The bootstrap divides by the number of cases, where an unbiased variance divides by one less.
        let error = spread.deviation()? * (cases / (cases - 1.0)).sqrt();
        Ok((if error > 1e-14 { error } else { 0.0 }, (cases.min(defined) - 1.0).max(1.0)))
    }

    fn resampled(&self, index: u32) -> Vec<f64> {
        let (question, mut random) = (&self.question, stream(self.question.seed, index));
        // A new sample would have another prevalence, so the classes are not drawn apart.
        let plan = SplitPlan { stratify: false, ..SplitPlan::default() };
        let copies = Vec::from_iter(
            self.whole
                .iter()
                .map(|sample| Splitter::new(&sample.ranked.population, plan).resample(&mut random)),
        );
        let whole = scorers(question, &self.whole, &copies);
        let step = |side: usize| {
            let scorer = whole[side % whole.len()];
            question.goals[side].map_or(question.steps.map(|steps| steps[side]), |goal| {
                scorer.chosen_step(side % scorer.sample.models(), goal)
            })
        };
        let steps = step(0).zip(step(1));
        let gain = |scorers: &[Scorer]| {
            let values = steps.and_then(|steps| question.values(scorers, steps.into()).ok());
            values.map_or(f64::NAN, |values| question.gain_of(values))
        };
        let of_groups = self.groups.iter().map(|(samples, rows)| {
            let own = Vec::from_iter(copies.iter().zip(rows).map(|(copies, rows)| picked(copies, rows)));
            gain(&scorers(question, samples, &own))
        });
        [gain(&whole)].into_iter().chain(of_groups).collect()
    }
}

fn scorers<'a>(question: &'a Verdict, samples: &'a [Sample], copies: &'a [Vec<f64>]) -> Vec<Scorer<'a>> {
    samples
        .iter()
        .zip(copies)
        .map(|(sample, copies)| Scorer { sample, copies: Some(copies), params: &question.params })
        .collect()
}

impl ResampleJob for GainJob {
    /// Replicate 0 has each part's number of independent cases.
    fn replicates(&self) -> u32 {
        self.question.resamples.min((MOST_EFFORT / self.effort().max(1)).max(FEWEST_RESAMPLES) as u32) + 1
    }

    fn effort(&self) -> usize {
        self.whole.iter().map(|sample| sample.rows() * sample.class_scores.first().map_or(1, Vec::len)).sum()
    }

    fn run(&self, replicates: Range<u32>) -> Vec<f64> {
        let cases = |samples: &Vec<Sample>| {
            samples
                .iter()
                .map(|sample| independent_cases(sample).unwrap_or(0.0))
                .fold(f64::INFINITY, f64::min)
        };
        let sizes =
            || [&self.whole].into_iter().chain(self.groups.iter().map(|group| &group.0)).map(cases).collect();
        replicates.flat_map(|index| if index == 0 { sizes() } else { self.resampled(index) }).collect()
    }
}
