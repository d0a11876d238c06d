//! The bootstrap gives a percentile interval for the threshold that a goal chooses.

use super::held_out::{Validation, ValidationResult, ValidationView};
use super::splits::{SplitSettings, SplitsJob};
use crate::analyses::prelude::*;
use crate::model::threshold::shown_at;
use crate::resample::curves::BOOTSTRAP;
use crate::stats::split::SplitPlan;

/// This is a validation by the stratified bootstrap, of which only the chosen thresholds are reported.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ThresholdInterval(Validation);

impl Analysis for ThresholdInterval {
    type Output = ValidationResult;
    type View = ValidationView;
    type Job = SplitsJob;

    const RESAMPLED_BY: Option<OptionName> = Some(BOOTSTRAP);

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let plan = SplitPlan { repeats: Some(context.settings.resamples), ..SplitPlan::default() };
        let is_chosen_here = |&model: &usize| {
            context.breakdown(model).chosen_on.is_none()
                && context.follows_goal(model)
                && context.has_point(model)
        };
        let question = |model| Self(Validation(SplitSettings { plan, ..SplitSettings::of(context, model) }));
        scope.reported(context).filter(is_chosen_here).map(question).collect()
    }

    fn job(&self, rows: &RowEvaluation) -> Value<Option<SplitsJob>> {
        self.0.job(rows)
    }

    fn compute(&self, rows: &RowEvaluation, replicates: &[f64]) -> Value<ValidationResult> {
        self.0.compute(rows, replicates)
    }

    fn view(&self, result: &ValidationResult, context: Context) -> ValidationView {
        self.0.view(result, context)
    }

    fn write(&self, result: Value<ValidationResult>, context: Context, parts: &mut ReportParts) {
        let model = context.model(self.0.0.model);
        match result {
            Err(reason) => parts.not_resampled(context, &[model.index], "interval for its threshold", reason),
            Ok(result) => {
                let range = threshold_range_json(model.sweep, result.central_steps);
                parts.model(model.index)["bootstrap"]["threshold_ci"] = range;
                let thresholds = self.view(&result, context).thresholds;
                parts.text.add(Section::Point(model.index), format!("  Bootstrap: {thresholds}"));
                let [low, high] =
                    model.sweep.in_score_order(result.central_steps).map(|step| shown_at(model.sweep, step));
                let share = level(context.settings.level);
                let sentence = format!(
                    "When the threshold was chosen again in bootstrap resamples, the middle {share} of the choices lay from {low} to {high}."
                );
                parts.results.add(Section::Point(model.index), sentence);
            }
        }
    }
}
