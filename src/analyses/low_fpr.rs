//! This analysis gives the TPR at some fixed FPRs, such as those that a security or a screening system must keep.

use super::prelude::*;
use crate::metrics::goal::{Aim, Goal};
use crate::model::bounds::SHARE;
use crate::model::context::ModelAtThreshold;
use crate::model::threshold::shown_at;
use crate::stats::tpr_at_fpr;

pub const DEFINITION: Definition = Definition { options: OPTIONS, ..Definition::EMPTY };

const MOST_FPRS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LowFprSettings {
    pub fprs: Vec<f64>,
}

impl OwnSettings for LowFprSettings {
    fn is_valid(&self) -> bool {
        self.fprs.len() <= MOST_FPRS && self.fprs.iter().all(|&fpr| SHARE.contain(fpr))
    }
}

const OPTIONS: &[CommandOption] =
    &[option("at-fpr", "X,Y", "the TPR at each of these FPRs, such as 0.05,0.01,0.001")
        .read(|call, text| {
            let fprs: Option<Vec<f64>> = text.split(',').map(|fpr| SHARE.parse(fpr.trim()).ok()).collect();
            let own = fprs.map(|fprs| LowFprSettings { fprs }).filter(LowFprSettings::is_valid);
            set(
                &mut call.settings.analyses.low_fpr,
                own.ok_or("up to 20 numbers between 0 and 1, such as 0.01,0.001")?,
            )
        })
        .write(|call| {
            vec![Vec::from_iter(call.settings.analyses.low_fpr.fprs.iter().copied().map(plain)).join(",")]
        })
        .for_two_classes()];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LowFpr {
    model: usize,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LowFprView {
    /// Each row has a model's name, and then its TPR at each FPR.
    rows: Vec<Vec<String>>,
}

struct Point {
    step: usize,
    tpr: f64,
    interval: Option<Interval>,
}

/// An FPR has a TPR only if it allows a false positive among so many negatives.
fn negatives_needed(fpr: f64) -> f64 {
    (fpr.recip() * (1.0 - 1e-12)).ceil()
}

fn point(context: Context, model: &ModelAtThreshold, fpr: f64) -> Option<Point> {
    let (_, negatives) = model.sweep.both_classes().ok()?;
    // Weights do not say how many negatives there are.
    let negatives = model.summary.estimate.variance.map_or(negatives, |variance| variance.cases.1);
    (negatives.round() >= negatives_needed(fpr)).then_some(())?;
    let step = Goal { aim: Aim::MaxFpr, bound: fpr, assure: None }
        .choose(model.sweep, &model.params, Ok(()))
        .ok()?
        .step;
    let interval =
        tpr_at_fpr::interval(model.sweep, model.adjustments.moments.as_ref(), fpr, context.settings.level);
    Some(Point { step, tpr: roc::point(model.sweep, step).1, interval })
}

fn text(point: Option<&Point>, fpr: f64, model: &ModelAtThreshold) -> String {
    match (point, model.sweep.both_classes()) {
        (Some(point), _) => with_interval(percent(point.tpr), point.interval, percent),
        (None, Err(reason)) => format!("undefined: {}", reason.0),
        (None, Ok(_)) => {
            let kind = if model.summary.has_weights { "effective " } else { "" };
            format!("undefined: needs {} {kind}negatives", count(negatives_needed(fpr)))
        }
    }
}

impl Analysis for LowFpr {
    type Output = ();
    type View = LowFprView;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let is_asked = !context.settings.analyses.low_fpr.fprs.is_empty();
        scope.reported(context).filter(|_| is_asked).map(|model| Self { model }).collect()
    }

    fn compute(&self, _: &RowEvaluation, _: &[f64]) -> Value<()> {
        Ok(())
    }

    fn view(&self, (): &(), context: Context) -> LowFprView {
        let row = |model: ModelAtThreshold| {
            let fprs = context.settings.analyses.low_fpr.fprs.iter();
            let cells = fprs.map(|&fpr| text(point(context, &model, fpr).as_ref(), fpr, &model));
            [context.short_name(model.index)].into_iter().chain(cells).collect()
        };
        LowFprView { rows: context.visible().map(row).collect() }
    }

    fn live_view(context: Context) -> Option<LowFprView> {
        Some(Self { model: context.settings.selected }.view(&(), context))
    }

    fn write(&self, _: Value<()>, context: Context, parts: &mut ReportParts) {
        let (model, section, terms) =
            (context.model(self.model), Section::Curve(self.model), context.settings.terms);
        let (mut fields, mut stated) = (Vec::new(), Vec::new());
        for &fpr in &context.settings.analyses.low_fpr.fprs {
            let (found, place) = (point(context, &model, fpr), format!("{} {}", terms.fpr(), level(fpr)));
            let (found, measure) = (found.as_ref(), format!("{} at {place}", terms.heading(Metric::Tpr)));
            fields.push(json!({
                "fpr": fpr, "threshold": number_json(found.and_then(|point| model.sweep.threshold(point.step))),
                "tpr": found.map(|point| point.tpr), "tpr_ci": found.and_then(|point| point.interval),
                "negatives_needed": negatives_needed(fpr),
            }));
            let (value, note) = found.map_or(("".into(), text(None, fpr, &model)), |point| {
                let interval = point
                    .interval
                    .map(|ends| format!("{} CI {}; ", level(context.settings.level), range(ends, percent)));
                (
                    percent(point.tpr),
                    format!(
                        "{}threshold {}",
                        interval.unwrap_or_default(),
                        shown_at(model.sweep, point.step)
                    ),
                )
            });
            parts.text.add(section, table_line(&measure, &value, &note));
            parts.estimate(section, &measure, &text(found, fpr, &model));
            let estimate =
                found.map(|point| with_ci(point.tpr, point.interval, percent, context.settings.level));
            stated.extend(estimate.map(|estimate| format!("{estimate} at {place}")));
        }
        parts.model(self.model)["at_fpr"] = fields.into();
        if !stated.is_empty() {
            parts.results.add(section, format!("Its {} was {}.", terms.tpr(), listed(stated)));
            let method = "joined Wilson's interval with the binomial limits of the threshold.";
            parts.methods.add(
                section,
                format!("the intervals of the {} at a fixed {} {method}", terms.tpr(), terms.fpr()),
            );
        }
    }
}
