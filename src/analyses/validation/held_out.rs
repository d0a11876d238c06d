//! This question sets the rates on held-out rows against the apparent ones.

use super::splits::{SplitSettings, SplitValues, SplitsJob};
use crate::analyses::prelude::*;
use crate::metrics::goal::Aim;
use crate::model::formatted_number::FormattedNumber;
use crate::model::threshold::shown_at;
use crate::stats::split::{Balance, DEFAULT_FOLDS, Method};

pub const VALIDATE: OptionName = OptionName("validate");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Validation(pub SplitSettings);

#[derive(Serialize, Deserialize)]
pub struct ValidationResult {
    splits: usize,
    /// The training rows met the goal in this many splits.
    used: usize,
    /// The held-out rows met the goal's bound in the first number of splits, out of the second.
    bound_held: Option<[usize; 2]>,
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
    central: Option<Interval>,
    /// These are evenly spaced quantiles of the held-out values.
    pub values: Vec<f64>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ValidationView {
    pub method: String,
    pub thresholds: String,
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

const FIXED: &str = "The threshold is the same in every split, so this shows sampling variation. It cannot show \
    the optimism of a threshold that was picked by looking at these rows.";

fn quantiles(spread: &Spread) -> Vec<f64> {
    let shown = spread.values().len().min(100);
    (0..shown).filter_map(|at| spread.quantile((at as f64 + 0.5) / shown as f64).ok()).collect()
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
        let changes =
            rows.iter().map(|row| format!("{} goes from {} to {}", row.name, row.apparent, row.held_out));
        let (sweep, name) = (context.model(self.0.model).sweep, context.short_name(self.0.model));
        let [low, high] = sweep.in_score_order(result.central_steps).map(|step| shown_at(sweep, step));
        // With few splits, the central interval spans all of them.
        let spans_all = result.used as f64 * (1.0 - self.0.level) / 2.0 <= 1.0 + 1e-9;
        let middle = format!("middle {} of the splits", level(self.0.level));
        let thresholds = match result.used {
            1 => format!("The training rows chose {low}."),
            _ if spans_all => format!("The chosen threshold ranges from {low} to {high} (all splits)."),
            _ => format!("The chosen threshold ranges from {low} to {high} ({middle})."),
        };
        let assumed = self.0.goal.aim.metric().assumed_prevalence(&self.0.params);
        let assumed =
            assumed.map_or(String::new(), |share| format!(", at an assumed prevalence of {}", level(share)));
        let judged =
            format!("When {name} is tested on held-out rows, {}{assumed}.", listed(changes.collect()));
        let ranges =
            rows.iter().filter(|_| result.used > 1).map(|row| format!("{} {}", row.name, row.central));
        let mut sentences = match (self.0.fixed_step, listed(ranges.collect())) {
            (None, _) => vec![judged, thresholds.clone()],
            (Some(_), ranges) if ranges.is_empty() => vec![judged, FIXED.into()],
            (Some(_), ranges) => vec![judged, format!("The {middle} have {ranges}."), FIXED.into()],
        };
        if let Some([held, tested]) = result.bound_held.map(|both| both.map(|splits| count(splits as f64))) {
            sentences.push(format!("The held-out rows met the goal in {held} of {tested} splits."));
        }
        sentences.extend(self.shortfall(result, context));
        if result.used < result.splits {
            let unused = count((result.splits - result.used) as f64);
            sentences.push(format!("Left out: {unused} splits whose training rows could not meet the goal."));
        }
        ValidationView { method: self.method(result, context), thresholds, sentences, rows }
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
        let (section, ValidationView { method, sentences, .. }) = match result {
            Ok(result) => (Section::Point(model.index), self.view(&result, context)),
            Err(reason) => return parts.not_resampled(context, &[model.index], "validation", reason),
        };
        parts.text.add(section, format!("\n  Validation by {method}.\n  {}", sentences.join("\n  ")));
        let done =
            if self.0.fixed_step.is_some() { "the threshold was" } else { "the choice was repeated and" };
        parts.methods.add(section, format!("{done} tested on held-out rows, by {method}."));
        parts.results.add(section, sentences.join(" "));
    }
}

impl Validation {
    /// Says why the held-out rows miss the goal's bound on average, and what to do about it.
    fn shortfall(&self, result: &ValidationResult, context: Context) -> Option<String> {
        let (goal, summary) = (self.0.goal, &context.evaluation.summary);
        let held_out =
            result.measures.iter().find(|measure| measure.metric == goal.aim.metric())?.held_out.ok()?;
        let c = context.model(self.0.model).confusion;
        let (shortfall, cases, noun) = match goal.aim {
            Aim::MinTpr => (goal.bound - held_out, c.positives(), summary.positive_noun.as_str()),
            Aim::MaxFpr => (held_out - goal.bound, c.negatives(), summary.negative_noun.as_str()),
            Aim::MinSpecificity => (goal.bound - held_out, c.negatives(), summary.negative_noun.as_str()),
            Aim::MinPrecision => (goal.bound - held_out, c.predicted_positives(), "predicted positive"),
            _ => return None,
        };
        let remedy = match goal.aim.can_be_assured() && goal.assure.is_none() {
            true => "ask for the goal with a confidence level, or collect more such cases",
            false => "ask for more than you need, or collect more such cases",
        };
        let cause = format!("the threshold is fitted tightly to only {} {noun} cases", count(cases));
        (shortfall > 0.1 * goal.bound.min(1.0 - goal.bound) && shortfall > 0.005).then(|| {
            format!("The goal is missed because {cause}, and new ones often fall beyond it; {remedy}.")
        })
    }

    fn method(&self, result: &ValidationResult, context: Context) -> String {
        let (plan, splits) = (&self.0.plan, count(result.splits as f64));
        let has_own_folds = plan.folds.is_none() && context.model(self.0.model).summary.folds > 1;
        let (kind, share) = (if plan.stratify { "stratified" } else { "plain" }, percent(plan.train_share));
        let folds = plan.folds.unwrap_or(DEFAULT_FOLDS);
        let mut parts = vec![match plan.method {
            Method::Training => "the training rows themselves".into(),
            Method::Holdout => format!("one {kind} holdout, with {share} for training"),
            Method::Subsample => format!("{splits} {kind} random subsamples, with {share} for training"),
            Method::Kfold if has_own_folds => format!("the file's own {splits} folds"),
            Method::Kfold => format!("{kind} {folds}-fold cross-validation ({splits} splits)"),
            Method::Bootstrap => format!("{splits} {kind} bootstrap samples, each tested out of bag"),
        }];
        parts.extend(plan.balance.map(|balance| match balance {
            Balance::Over => "the minority class oversampled in training".into(),
            Balance::Under => "the majority class undersampled in training".into(),
        }));
        let cluster = context.conditions().cluster.as_ref();
        parts.extend(cluster.map(|column| format!("rows that share a value of {column} kept together")));
        parts.push(format!("seed {}", self.0.seed));
        parts.join("; ")
    }
}
