//! This analysis plans how many cases a new study needs. Values that are not given come from the open data.

pub mod planning;
pub mod power;

use super::prelude::*;
use crate::model::evaluation::Evaluation;
use crate::model::option::entries;
use crate::stats::tails::normal_quantile;
use crate::text::numbers::significant;
use planning::Planning;
use power::{Test, auc_variance};

pub const DEFINITION: Definition = Definition { options: OPTIONS, ..Definition::EMPTY };

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SampleSizeSettings {
    /// No study is planned without these assumptions.
    pub planning: Option<Planning>,
    /// The plan waits here while its part of the page is folded.
    pub folded: Option<Planning>,
}

impl OwnSettings for SampleSizeSettings {
    fn is_valid(&self) -> bool {
        self.planning.iter().chain(&self.folded).all(Planning::is_valid)
    }
}

const OPTIONS: &[CommandOption] = &[option(
    "sample-size",
    "PLAN",
    "plan a study, from any of auc=0.8,other=0.85,correlation=0.5,ratio=2,power=0.8,width=0.1",
)
.read(read)
.write(write)
.for_two_classes()];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SampleSize {
    model: usize,
    pub auc: f64,
    pub other: f64,
    /// The ratio is negative cases for each positive one.
    pub ratio: f64,
    planning: Planning,
    level: f64,
}

/// Each aim has the positive cases that it needs, and the power or the width that the open data's size gives.
type Sizes = [(f64, f64); 3];

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SampleSizeView {
    sentences: Vec<String>,
    assumptions: String,
}

const WANTED: &str = "like auc=0.8,other=0.85,correlation=0.5,ratio=2,power=0.8,width=0.1, or any of those";

/// A cluster counts as one case, and weights give Kish's effective size.
fn independent_positives(evaluation: &Evaluation, model: usize) -> f64 {
    let variance = evaluation.summary.models[model].estimate.variance;
    variance.map_or(evaluation.sweeps[model].totals().0, |variance| variance.independent_cases().0)
}

fn read(call: &mut Call, text: &str) -> Parsed {
    let mut fields = json!(call.settings.analyses.sample_size.planning.unwrap_or_default());
    for (name, value) in entries(text, WANTED)? {
        *fields.get_mut(name).ok_or(WANTED)? = value.parse::<f64>().map_err(|_| WANTED)?.into();
    }
    let planning: Option<Planning> = serde_json::from_value(fields).ok();
    set(&mut call.settings.analyses.sample_size.planning, planning.filter(Planning::is_valid).ok_or(WANTED)?)
}

fn write(call: &Call) -> Vec<String> {
    let fields = json!(call.settings.analyses.sample_size.planning);
    let entry =
        |(name, value): (&String, &serde_json::Value)| Some(format!("{name}={}", plain(value.as_f64()?)));
    Vec::from_iter(fields.as_object().map(|fields| Vec::from_iter(fields.iter().filter_map(entry)).join(",")))
}

impl Analysis for SampleSize {
    type Output = Sizes;
    type View = SampleSizeView;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let Some(planning) = context.settings.analyses.sample_size.planning else { return Vec::new() };
        let question = |model: usize| {
            let (summary, c) = (context.model(model).summary, context.model(model).confusion);
            let auc = planning.auc.or(summary.auc.value.map(|auc| significant(auc, 2).clamp(0.01, 0.99)))?;
            let other =
                planning.other.unwrap_or(significant(if auc > 0.9 { auc - 0.05 } else { auc + 0.05 }, 3));
            let ratio = planning
                .ratio
                .or(summary.auc.value.map(|_| significant(c.negatives() / c.positives(), 2)))?;
            Some(Self { model, auc, other, ratio, planning, level: context.settings.level })
        };
        scope.models(context).into_iter().filter_map(question).collect()
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<Sizes> {
        let (Self { auc, other, ratio, level, .. }, Planning { power, width, correlation, .. }) =
            (*self, self.planning);
        let present = independent_positives(&rows.evaluation, self.model);
        let sizes = |test: Test| (test.positives(level, power), test.power(level, present));
        let unit_width = 2.0 * normal_quantile(level) * auc_variance(auc, ratio).sqrt();
        let precision = ((unit_width / width).powi(2), unit_width / present.sqrt());
        Ok([
            sizes(Test::against_chance(auc, ratio)),
            sizes(Test::difference([auc, other], correlation, ratio)),
            precision,
        ])
    }

    fn view(&self, sizes: &Sizes, context: Context) -> SampleSizeView {
        let (Planning { power, width, correlation, .. }, present) =
            (self.planning, count(independent_positives(context.evaluation, self.model).round()));
        let ([auc, other, ratio, width, correlation], power) =
            ([self.auc, self.other, self.ratio, width, correlation].map(plain), level(power));
        let aims = [
            format!("To show that an AUC of {auc} differs from 0.5 with {power} power"),
            format!("To tell AUCs of {auc} and {other} apart on the same cases with {power} power"),
            format!("To estimate an AUC of {auc} with a {} interval of width {width}", level(self.level)),
        ];
        let sentence = |(at, (aim, &(positives, now))): (usize, (String, &(f64, f64)))| {
            let [needed, negatives] = [positives, positives * self.ratio].map(|cases| count(cases.ceil()));
            let now = match at {
                2 => format!("a width of {}", decimal(now)),
                _ => format!("{} power", percent(now.min(0.999))),
            };
            match positives.is_finite() {
                true => format!(
                    "{aim}, a study needs {needed} positive and {negatives} negative cases. With {present} positives, it has {now}."
                ),
                false => format!("{aim}, no study is large enough."),
            }
        };
        let assumptions = format!(
            "This assumes independent cases, {ratio} negative ones for each positive one, normal scores with equal spreads, a correlation of \
             {correlation} between two scores, and two-sided tests at the {} level.",
            level(1.0 - self.level)
        );
        let sentences = aims.into_iter().zip(sizes).enumerate().map(sentence).collect();
        SampleSizeView { sentences, assumptions }
    }

    fn write(&self, sizes: Value<Sizes>, context: Context, parts: &mut ReportParts) {
        let Ok(sizes) = sizes else { return };
        let fields = &mut parts.model(self.model)["sample_size"];
        *fields = json!({ "auc": self.auc, "other": self.other, "ratio": self.ratio });
        for ((aim, present), (positives, now)) in
            [("chance", "power"), ("difference", "power"), ("width", "width")].into_iter().zip(sizes)
        {
            fields[aim] =
                json!({ "positives": positives, "negatives": positives * self.ratio, present: now });
        }
        let SampleSizeView { sentences, assumptions } = self.view(&sizes, context);
        parts.print(Section::Point(self.model), sentences.iter().chain([&assumptions]));
    }
}
