//! This question sets the rates on held-out rows against the apparent ones.

use super::sentences::FIXED;
use super::splits::{SplitSettings, SplitValues, SplitsJob};
use crate::analyses::prelude::*;
use crate::metrics::goal::Aim;
use crate::model::formatted_number::FormattedNumber;

pub const VALIDATE: OptionName = OptionName("validate");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Validation(pub SplitSettings);

#[derive(Serialize, Deserialize)]
pub struct ValidationResult {
    pub splits: usize,
    /// The training rows met the goal in this many splits.
    pub used: usize,
    /// The held-out rows met the goal's bound in the first number of splits, out of the second.
    pub bound_held: Option<[usize; 2]>,
    /// These are TPR, FPR, and the goal's metric if that is another.
    pub measures: Vec<Measure>,
    /// These are evenly spaced quantiles of the chosen steps.
    pub steps: Vec<f64>,
    pub central_steps: [usize; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Measure {
    pub metric: Metric,
    pub apparent: Value,
    pub held_out: Value,
    pub central: Option<Interval>,
    /// These are evenly spaced quantiles of the held-out values.
    pub values: Vec<f64>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ValidationView {
    pub method: String,
    pub thresholds: String,
    /// The page leads with the answer and its evidence. The text report has the sentences.
    answer: String,
    evidence: Vec<String>,
    #[serde(skip)]
    sentences: Vec<String>,
    rows: Vec<HeldOutRow>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct HeldOutRow {
    name: &'static str,
    apparent: String,
    /// This is the mean over the splits.
    held_out: String,
    central: String,
}

fn quantiles(spread: &Spread) -> Vec<f64> {
    let shown = spread.values().len().min(100);
    (0..shown).filter_map(|at| spread.quantile((at as f64 + 0.5) / shown as f64).ok()).collect()
}

fn changes(rows: &[HeldOutRow]) -> String {
    listed(
        rows.iter()
            .map(|row| format!("{} goes from {} to {}", row.name, row.apparent, row.held_out))
            .collect(),
    )
}

fn ranges(rows: &[HeldOutRow]) -> String {
    listed(rows.iter().map(|row| format!("{} {}", row.name, row.central)).collect())
}

impl Validation {
    /// A fixed threshold has the same mean on held-out rows, so its answer is the spread.
    fn answer(&self, result: &ValidationResult, rates: &[HeldOutRow]) -> String {
        match (result.bound_held, self.0.fixed_step) {
            (Some([held, tested]), _) => {
                format!("Held-out rows meet the goal in {} of splits.", percent(held as f64 / tested as f64))
            }
            (None, Some(_)) if result.used > 1 => {
                format!("Held-out samples give {}.", ranges(rates))
            }
            _ => format!("On held-out rows, {}.", changes(rates)),
        }
    }
}

impl Analysis for Validation {
    type Output = ValidationResult;
    type View = ValidationView;
    type Job = SplitsJob;

    const RESAMPLED_BY: Option<OptionName> = Some(VALIDATE);

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        scope.models(context).into_iter().map(|model| Self(SplitSettings::of(context, model))).collect()
    }

    fn job(&self, rows: &RowEvaluation) -> Value<Option<SplitsJob>> {
        SplitsJob::new(rows, self.0).map(Some)
    }

    fn compute(&self, rows: &RowEvaluation, replicates: &[f64]) -> Value<ValidationResult> {
        let SplitSettings { model, goal, fixed_step, params, level, .. } = self.0;
        let SplitValues { splits, steps, central_steps, held_out } = SplitValues::new(replicates, level)?;
        let (sweep, model) = (&rows.evaluation.sweeps[model], &rows.dataset.models[model]);
        let choice = goal.choose(sweep, &params, model.independence());
        let step = fixed_step.or(choice.ok().map(|choice| choice.step));
        let step = step.ok_or(Undefined("all the rows together do not meet the goal"));
        let measures = self.0.metrics().into_iter().zip(&held_out).map(|(metric, spread)| Measure {
            metric,
            apparent: step.and_then(|step| metric.of(&sweep.confusion(step), &params)),
            held_out: spread.mean(),
            central: spread.middle(level).ok().filter(|_| spread.values().len() > 1),
            values: quantiles(spread),
        });
        let ([_, _, of_goal], used) = (held_out.each_ref().map(Spread::values), steps.values().len());
        let is_floor = matches!(goal.aim, Aim::MinTpr | Aim::MinSpecificity | Aim::MinPrecision);
        let sign = if is_floor { 1.0 } else { -1.0 };
        let has_own_metric = !matches!(goal.aim, Aim::MinTpr | Aim::MaxFpr) && fixed_step.is_none();
        let held = of_goal.iter().filter(|&&value| sign * (value - goal.bound) >= -1e-12).count();
        let is_bound_tested = goal.aim.has_bound() && used > 1 && !of_goal.is_empty();
        Ok(ValidationResult {
            splits,
            used,
            bound_held: is_bound_tested.then_some([held, of_goal.len()]),
            measures: measures.take(2 + usize::from(has_own_metric)).collect(),
            steps: quantiles(&steps),
            central_steps,
        })
    }

    fn view(&self, result: &ValidationResult, context: Context) -> ValidationView {
        let terms = context.settings.terms;
        let rows = Vec::from_iter(result.measures.iter().map(
            |&Measure { metric, apparent, held_out, central, .. }| {
                let [apparent, held_out] =
                    [apparent, held_out].map(|value| FormattedNumber::new(value, metric.format).text);
                let central =
                    central.map_or("one split has no spread".into(), |ends| range(ends, metric.format));
                HeldOutRow { name: terms.short(metric), apparent, held_out, central }
            },
        ));
        let name = context.short_name(self.0.model);
        let (middle, thresholds) = (self.middle(), self.thresholds(result, context, Voice::Screen));
        let assumed = self.0.goal.aim.metric().assumed_prevalence(&self.0.params);
        let assumed =
            assumed.map_or(String::new(), |share| format!(", at an assumed prevalence of {}", level(share)));
        let judged = format!("When {name} is tested on held-out rows, {}{assumed}.", changes(&rows));
        let answer = self.answer(result, &rows[..2]);
        let mut sentences = match self.0.fixed_step {
            None => vec![judged, thresholds.clone()],
            Some(_) if result.used > 1 => {
                vec![judged, format!("The {middle} have {}.", ranges(&rows)), FIXED.into()]
            }
            Some(_) => vec![judged, FIXED.into()],
        };
        sentences.extend(self.tallies(result));
        sentences.extend(self.shortfall(result, context));
        // The evidence leaves out what the answer has said.
        let evidence = match self.0.fixed_step {
            Some(_) if result.used > 1 => vec![format!("These ranges hold the {middle}."), FIXED.into()],
            _ => sentences[usize::from(result.bound_held.is_none() && assumed.is_empty())..].to_vec(),
        };
        ValidationView { method: self.method(result, context), thresholds, answer, evidence, sentences, rows }
    }

    fn write(&self, result: Value<ValidationResult>, context: Context, parts: &mut ReportParts) {
        let (model, found) = (context.model(self.0.model), result.as_ref().ok());
        let rates = |pick: fn(&Measure) -> Value| {
            let value = |metric| pick(found?.measures.iter().find(|measure| measure.metric == metric)?).ok();
            let [tpr, fpr, goal] = self.0.metrics().map(value);
            json!({ "tpr": tpr, "fpr": fpr, "goal": goal })
        };
        parts.model(model.index)["validation"] = json!({
            "splits": found.map_or(0, |result| result.splits),
            "used": found.map_or(0, |result| result.used),
            "apparent": rates(|measure| measure.apparent),
            "held_out": rates(|measure| measure.held_out),
            "threshold_range": found.map(|result| threshold_range_json(model.sweep, result.central_steps)),
        });
        let (section, result) = match result {
            Ok(result) => (Section::Point(model.index), result),
            Err(reason) => return parts.not_resampled(context, &[model.index], "validation", reason),
        };
        let ValidationView { method, sentences, .. } = self.view(&result, context);
        parts.text.add(section, format!("\n  Validation by {method}.\n  {}", sentences.join("\n  ")));
        let done = if self.0.fixed_step.is_some() {
            "the threshold was"
        } else {
            "the choice of the threshold was repeated and"
        };
        parts.methods.add(section, format!("{done} tested on held-out {}, by {method}.", context.noun()));
        parts.results.add(section, self.for_paper(&result, context).join(" "));
    }
}
