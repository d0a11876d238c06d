//! This analysis finds one challenger's gain, overall and in each group.

use super::gain::Gain;
use super::measure::Measure;
use super::parts::{Part, divided, groups};
use super::resampling::GainJob;
use super::sample::{Sample, Source};
use super::score::Scorer;
use super::words::VerdictView;
use super::{matrix_chart, report};
use crate::analyses::comparison::pairs::{MOST_COMPARED, baseline_and_challenger, compared, named_baseline};
use crate::analyses::prelude::*;
use crate::metrics::goal::Goal;
use crate::metrics::params::MetricParams;
use crate::model::origin::Origin;
use crate::model::procedure::ThresholdMethod;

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

pub const UNMET: Undefined = Undefined("a model cannot meet its goal");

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
        // The AUC has tests of its own for every design.
        let (resamples, seed) =
            if measure == Measure::Auc { (0, 0) } else { (settings.resamples, settings.seed) };
        Self {
            pair,
            measure,
            level: 1.0 - (1.0 - settings.level) / (compared(context).len() - 1) as f64,
            steps: (!is_point || pair.iter().all(|&model| context.has_point(model))).then_some(steps),
            goals: pair.map(goal),
            params: if is_point { settings.params } else { MetricParams::default() },
            resamples,
            seed,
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

    pub fn plain_values(&self, samples: &[Sample]) -> Value<[f64; 2]> {
        let scorers = samples.iter().map(|sample| Scorer { sample, copies: None, params: &self.params });
        self.values(&Vec::from_iter(scorers), self.steps.ok_or(UNMET)?)
    }

    pub fn gain_of(&self, [baseline, challenger]: [f64; 2]) -> f64 {
        self.measure.sign() * (challenger - baseline) + 0.0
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
