//! The bootstrap gives one model intervals for its areas. A pointwise band around its ROC curve goes with them.

use super::NO_SPREAD;
use crate::analyses::prelude::*;
use crate::metrics::curve::CurveMetric;
use crate::resample::curves::{AREAS, BOOTSTRAP, BandSettings, CurvesJob};
use crate::stats::interval::logit_interval;
use crate::stats::tails::student_quantile;
use crate::stats::tpr_at_fpr;
use crate::text::words::capitalised;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Bootstrap {
    pub model: usize,
    band: BandSettings,
}

#[derive(Serialize, Deserialize)]
pub struct CurveBand {
    areas: [Option<Interval>; AREAS],
    /// Independent rows also get the AUC's percentile interval, as in pROC. It leads only in large samples.
    percentile: Option<Interval>,
    /// Each point has an FPR, and the lowest and highest TPR of the interval there.
    pub points: Vec<[f64; 3]>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BootstrapView {
    name: String,
    /// These are the intervals of the AUC, the average precision and, after a zoom, the standardised partial AUC.
    intervals: Vec<String>,
}

impl Analysis for Bootstrap {
    type Output = CurveBand;
    type View = BootstrapView;
    type Job = CurvesJob;

    const RESAMPLED_BY: Option<OptionName> = Some(BOOTSTRAP);

    fn questions(context: Context, _: Scope) -> Vec<Self> {
        let band = BandSettings::of(context);
        context.visible_indices().into_iter().map(|model| Self { model, band }).collect()
    }

    fn job(&self, rows: &RowEvaluation) -> Value<Option<CurvesJob>> {
        CurvesJob::new(rows, &[self.model], self.band).map(Some)
    }

    fn compute(&self, rows: &RowEvaluation, replicates: &[f64]) -> Value<CurveBand> {
        let (evaluation, level) = (&rows.evaluation, self.band.level);
        let estimate = evaluation.summary.models[self.model].estimate;
        let (positives, negatives) = estimate.variance?.independent_cases();
        let fewer = positives.min(negatives).max(2.0);
        // Percentile intervals cover too seldom in small samples, where the bootstrap also understates the spread.
        let errors = student_quantile(level, fewer - 1.0) * (fewer / (fewer - 1.0)).sqrt();
        // No resample ranks a positive higher than the sample does. So the average precision's standard error is
        // at least the binomial one of Boyd, Eng and Page (2013).
        let least = [0.0, (replicates[1] * (1.0 - replicates[1]) / positives).sqrt(), 0.0];
        let mut areas: [_; AREAS] = std::array::from_fn(|column| {
            let resamples = Spread::new(replicates.chunks(AREAS).skip(1).map(|values| values[column]));
            let error = resamples.deviation().ok().filter(|&error| error > 1e-12)?;
            logit_interval(replicates[column], errors * error.max(least[column]))
        });
        let aucs = Spread::new(replicates.chunks(AREAS).skip(1).map(|values| values[0]));
        let percentile = estimate.independent.and(aucs.middle(level).ok()).filter(|[low, high]| low < high);
        if !estimate.has_few_cases() {
            areas[0] = percentile.or(areas[0]);
        }
        // No resample shows how a rare or a heavy case that was not sampled would have scored.
        if let (Some([low, high]), Ok((ends, _))) = (areas[0], estimate.leading_interval(level))
            && (estimate.has_few_cases() || estimate.variance?.is_weighted)
        {
            areas[0] = Some([low.min(ends[0]), high.max(ends[1])]);
        }
        let (sweep, moments) =
            (&evaluation.sweeps[self.model], evaluation.breakdowns[self.model].whole.moments.as_ref());
        let point = |fpr: f64| {
            let [low, high] = tpr_at_fpr::interval(sweep, moments, fpr, level)?;
            Some([fpr, low, high])
        };
        Ok(CurveBand {
            areas,
            percentile,
            points: self.band.grid.points().into_iter().filter_map(point).collect(),
        })
    }

    fn view(&self, band: &CurveBand, context: Context) -> BootstrapView {
        let text = |area: &Option<Interval>| area.map_or(NO_SPREAD.into(), |ends| range(ends, decimal));
        let intervals =
            band.areas.iter().take(if context.settings.is_zoomed() { 3 } else { 2 }).map(text).collect();
        BootstrapView { name: context.short_name(self.model), intervals }
    }

    fn write(&self, band: Value<CurveBand>, context: Context, parts: &mut ReportParts) {
        let [auc, precision, partial] = band.as_ref().map_or([None; AREAS], |band| band.areas);
        parts.model(self.model)["bootstrap"] = json!({
            "auc_ci": band.as_ref().ok().and_then(|band| band.percentile).or(auc), "auc_ci_leading": auc,
            "threshold_ci": null, "average_precision_ci": precision, "partial_auc_ci": partial,
        });
        let intervals = match band {
            Ok(band) => self.view(&band, context).intervals,
            Err(reason) => {
                parts.not_resampled(context, &[self.model], "bootstrap interval", reason);
                Vec::new()
            }
        };
        let is_resampled = !intervals.is_empty();
        let (model, section, confidence) =
            (context.model(self.model), Section::Auc(self.model), level(self.band.level));
        for (name, interval) in ["AUC", "average precision", "standardised partial AUC"].iter().zip(intervals)
        {
            let note = format!("{confidence} bootstrap interval {interval}");
            parts.text.add(section, table_line(&capitalised(name), "", &note));
        }
        let in_sample = context.settings.params.prevalence.map_or("", |_| " at the sample's prevalence");
        let standardised =
            roc::partial_auc(model.sweep, self.band.zoom).ok().filter(|_| context.settings.is_zoomed());
        let fprs = format!("{} {}", context.settings.terms.fpr(), range(self.band.zoom, plain));
        let estimates = [
            (
                format!("average precision{in_sample}"),
                model.summary.curve_metric(CurveMetric::AveragePrecision).value,
                precision,
            ),
            (format!("standardised partial AUC over {fprs}"), standardised.map(|areas| areas.1), partial),
        ];
        let mut stated = Vec::new();
        for (name, value, interval) in estimates {
            let Some(value) = value else { continue };
            let lack = if interval.is_some() { "" } else { " (no interval)" };
            parts.estimate(
                section,
                &format!("{} (bootstrap)", capitalised(&name)),
                &with_interval(decimal(value), interval, decimal),
            );
            stated.push(format!("{name} was {}{lack}", with_ci(value, interval, decimal, self.band.level)));
        }
        let of_auc =
            auc.map(|ends| format!("The bootstrap gave the AUC an interval of {}.", range(ends, decimal)));
        let own = (!stated.is_empty()).then(|| format!("The {}.", stated.join(", and the ")));
        of_auc.into_iter().chain(own).for_each(|sentence| parts.results.add(section, sentence));
        let others = if standardised.is_some() {
            "average precision and the partial AUC"
        } else {
            "average precision"
        };
        let (resamples, seed) = (count(self.band.resamples.into()), self.band.seed);
        let method = format!(
            "the intervals of the {others} came from {resamples} stratified bootstrap resamples (seed {seed})."
        );
        if is_resampled {
            parts.methods.add(Section::Curve(self.model), method);
        }
    }
}
