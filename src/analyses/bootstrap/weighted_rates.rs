//! Weighted rows have no Wilson intervals, so the bootstrap gives their rates percentile intervals.

use std::ops::Range;

use super::NO_SPREAD;
use crate::analyses::prelude::*;
use crate::metrics::params::MetricParams;
use crate::resample::curves::{BOOTSTRAP, class_sizes};
use crate::resample::job::ResampleJob;
use crate::stats::confusion::Confusion;
use crate::stats::random::stream;
use crate::stats::ranked_rows::RankedRows;
use crate::stats::split::{SplitPlan, Splitter};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WeightedRates {
    model: usize,
    step: usize,
    params: MetricParams,
    level: f64,
    resamples: u32,
    seed: u32,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WeightedRatesView {
    rows: Vec<WeightedRate>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WeightedRate {
    name: &'static str,
    value: String,
    interval: String,
}

#[derive(Serialize, Deserialize)]
pub struct RatesJob {
    sample: RankedRows,
    question: WeightedRates,
}

impl ResampleJob for RatesJob {
    fn replicates(&self) -> u32 {
        self.question.resamples
    }

    fn effort(&self) -> usize {
        3 * self.sample.population.rows
    }

    /// Each replicate gives a confusion matrix.
    fn run(&self, replicates: Range<u32>) -> Vec<f64> {
        let splitter = Splitter::new(&self.sample.population, SplitPlan::default());
        let matrix = |index: u32| {
            let copies = splitter.resample(&mut stream(self.question.seed, index + 1));
            let sweep = self.sample.sweep(0, |row| copies[row]);
            sweep.confusion(sweep.step_at(self.question.step as f64)).into_array()
        };
        replicates.flat_map(matrix).collect()
    }
}

impl Analysis for WeightedRates {
    type Output = Vec<(Metric, Option<Interval>)>;
    type View = WeightedRatesView;
    type Job = RatesJob;

    const RESAMPLED_BY: Option<OptionName> = Some(BOOTSTRAP);

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let Settings { params, level, resamples, seed, .. } = *context.settings;
        let has_rates = |&model: &usize| context.model(model).summary.has_weights && context.has_point(model);
        let question =
            |model| Self { model, step: context.model(model).step, params, level, resamples, seed };
        scope.models(context).into_iter().filter(has_rates).map(question).collect()
    }

    fn job(&self, rows: &RowEvaluation) -> Value<Option<RatesJob>> {
        let ranked = rows.ranked(self.model);
        class_sizes(&ranked)?;
        Ok(Some(RatesJob { sample: ranked, question: self.clone() }))
    }

    fn compute(&self, _: &RowEvaluation, replicates: &[f64]) -> Value<Self::Output> {
        let interval = |&metric: &Metric| {
            let values = replicates.as_chunks().0.iter().filter_map(|&[tp, fn_, fp, tn]| {
                metric.of(&Confusion::new(tp, fn_, fp, tn), &self.params).ok()
            });
            (metric, Spread::new(values).middle(self.level).ok().filter(|[low, high]| low < high))
        };
        Ok(Metric::ALL.iter().filter(|metric| metric.is_proportion()).map(interval).collect())
    }

    fn view(&self, intervals: &Self::Output, context: Context) -> Self::View {
        let model = context.model(self.model).at_step(self.step);
        let row = |&(metric, interval): &(Metric, Option<Interval>)| {
            let interval = interval.map_or(NO_SPREAD.into(), |ends| range(ends, percent));
            WeightedRate { name: context.settings.terms.name(metric), value: model.text(metric), interval }
        };
        WeightedRatesView { rows: intervals.iter().map(row).collect() }
    }

    fn write(&self, intervals: Value<Self::Output>, context: Context, parts: &mut ReportParts) {
        let Ok(intervals) = intervals else { return };
        let (section, mut stated) = (Section::Point(self.model), Vec::new());
        let heading = format!("\n  {} bootstrap percentile intervals at this threshold:", level(self.level));
        parts.text.add(section, heading);
        for (&(metric, interval), WeightedRate { name, value, interval: text }) in
            intervals.iter().zip(self.view(&intervals, context).rows)
        {
            parts.model(self.model)["bootstrap"][format!("{}_ci", metric.id())] = json!(interval);
            parts.text.add(section, table_line(name, &value, &text));
            if interval.is_some() && [Metric::Tpr, Metric::Specificity].contains(&metric) {
                parts.estimate(section, &format!("{name} (bootstrap)"), &format!("{value} ({text})"));
                stated.push(format!("{text} for {}", context.settings.terms.short(metric)));
            }
        }
        if !stated.is_empty() {
            parts.results.add(section, format!("The bootstrap intervals there were {}.", listed(stated)));
        }
    }
}
