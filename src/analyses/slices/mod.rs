//! This analysis searches the descriptive columns for slices in which a model, or a challenger's gain, is weak.
//!
//! One half of the rows ranks the slices, and only the other half tests them, so the search needs no correction.

mod column;
mod job;
mod ranking;
mod rows;
mod test;
mod words;

pub use words::{SlicesView, gains};

use super::comparison::pairs::{baseline_and_challenger, compared, named_baseline};
use super::prelude::*;
use super::verdict::measure::Measure;
use job::{Findings, SearchJob};

pub const DEFINITION: Definition = Definition { options: OPTIONS, ..Definition::EMPTY };

const SLICES: OptionName = OptionName("slices");

const OPTIONS: &[CommandOption] = &[SLICES
    .option("", "search the other columns for where a model is weak, or with --baseline its gain")
    .read(|call, _| set(&mut call.choices.keeps_features, true))
    .write(|call| written(call.has(SLICES)))
    .for_two_classes_if(|call| call.choices.multi_label)];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Search {
    /// This is one model, or the baseline and a challenger.
    models: Vec<usize>,
    /// Each model's threshold is at this step, if a measure needs one.
    steps: Vec<usize>,
    measures: Vec<Measure>,
    /// A report searches each of these models or challengers, so each has its share of the tests.
    compared: Vec<usize>,
    level: f64,
    seed: u32,
}

impl Search {
    fn new(context: Context, models: Vec<usize>) -> Self {
        let rates = [Metric::Fnr, Metric::Fpr].map(Measure::Point);
        let has_points = models.iter().all(|&model| context.has_point(model));
        // A gain in most measures changes with the prevalence, and a slice must not be found for that alone.
        let measures = match (models.len(), Measure::shown(context)) {
            _ if !context.evaluation.summary.has_positive => vec![Measure::ClassAccuracy],
            _ if !has_points => vec![Measure::Auc],
            (1, _) => vec![rates[0], rates[1], Measure::Auc],
            (_, own @ Measure::Point(Metric::Tpr | Metric::Fnr | Metric::Fpr | Metric::Specificity)) => {
                vec![own]
            }
            (_, Measure::Point(_)) => rates.into(),
            _ => vec![Measure::Auc],
        };
        let step = |&model: &usize| {
            if matches!(measures[0], Measure::Point(_)) { context.model(model).step } else { 0 }
        };
        let Settings { level, seed, .. } = *context.settings;
        Self {
            steps: models.iter().map(step).collect(),
            models,
            measures,
            compared: compared(context),
            level,
            seed,
        }
    }

    /// Returns the number of models or of challengers that a report searches.
    fn subjects(&self) -> usize {
        (self.compared.len() + 1 - self.models.len()).max(1)
    }

    fn of_models(context: Context, scope: Scope) -> Vec<Self> {
        let models = match scope {
            Scope::Screen if context.evaluation.summary.has_positive => vec![context.settings.selected],
            Scope::Screen => compared(context).into_iter().take(1).collect(),
            Scope::Report(_) => {
                compared(context).into_iter().filter(|_| named_baseline(context).is_none()).collect()
            }
        };
        models.into_iter().map(|model| Self::new(context, vec![model])).collect()
    }

    fn of_gains(context: Context, scope: Scope) -> Vec<Self> {
        let against =
            |model: usize| Some([named_baseline(context).filter(|&baseline| baseline != model)?, model]);
        let pairs = match scope {
            Scope::Screen => Vec::from_iter(baseline_and_challenger(context)),
            Scope::Report(_) => compared(context).into_iter().filter_map(against).collect(),
        };
        pairs.into_iter().map(|pair| Self::new(context, pair.into())).collect()
    }
}

/// The two searches differ only in their questions. The page starts each one by itself.
macro_rules! search {
    ($name:ident, $questions:path) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        pub struct $name(Search);

        impl Analysis for $name {
            type Output = Findings;
            type View = SlicesView;
            type Job = SearchJob;

            const RESAMPLED_BY: Option<OptionName> = Some(SLICES);
            const TAKES_MANY_CLASSES: bool = true;

            fn questions(context: Context, scope: Scope) -> Vec<Self> {
                $questions(context, scope).into_iter().map(Self).collect()
            }

            fn job(&self, rows: &RowEvaluation) -> Value<Option<SearchJob>> {
                SearchJob::new(&self.0, rows).map(Some)
            }

            fn compute(&self, rows: &RowEvaluation, replicates: &[f64]) -> Value<Findings> {
                Findings::new(&self.0, rows, replicates)
            }

            fn view(&self, findings: &Findings, context: Context) -> SlicesView {
                SlicesView::new(&self.0, findings, context)
            }

            fn write(&self, findings: Value<Findings>, context: Context, parts: &mut ReportParts) {
                words::write(&self.0, findings, context, parts);
            }
        }
    };
}

search!(ModelSlices, Search::of_models);
search!(GainSlices, Search::of_gains);
