//! This table sets all models of more than two classes side by side.

use super::measure::Measure;
use super::sample::{Sample, Source};
use super::score::Scorer;
use super::words::short_name;
use crate::analyses::comparison::agreement::Agreement;
use crate::analyses::prelude::*;
use crate::metrics::params::MetricParams;
use crate::stats::interval::{IntervalMethod, exact, wilson};
use crate::text::words::aligned;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassTable {
    level: f64,
    method: IntervalMethod,
}

#[derive(Serialize, Deserialize)]
pub struct ModelNumbers {
    accuracy_interval: Option<Interval>,
    log_loss: Option<f64>,
    /// Each fold has its name and its accuracy.
    folds: Vec<(String, f64)>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassTableView {
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl ModelNumbers {
    /// Returns the mean and the standard deviation of the folds' accuracies.
    fn over_folds(&self) -> Option<(f64, f64)> {
        let spread = Spread::new(self.folds.iter().map(|fold| fold.1));
        spread.mean().ok().zip(spread.deviation().ok())
    }
}

fn value(sample: &Sample, measure: Measure) -> Option<f64> {
    Scorer { sample, copies: None, params: &MetricParams::default() }.value(measure, 0, 0).ok()
}

impl ClassTable {
    fn numbers(&self, source: &Source) -> ModelNumbers {
        let cases = source.cases().0;
        let sample = source.sample(&cases, Measure::ClassLogLoss);
        // The accuracy is the lead over a model that is always wrong, so it has that lead's design effect.
        let mut agreement = Agreement::new(sample.units());
        (0..sample.rows()).for_each(|row| {
            agreement.add(row, [sample.is_right(0, 0, row), false], false, sample.ranked.weight(row))
        });
        let [.., all] = agreement.tests(self.level);
        let method = if self.method == IntervalMethod::Exact { exact } else { wilson };
        let mut folds = Vec::new();
        if let Some(all) = &source.anchor().cases.folds {
            let mut members = vec![Vec::new(); all.names.len()];
            cases.iter().for_each(|&case| members[all.of_case[case as usize] as usize].push(case));
            let accuracy =
                |cases: &[u32]| value(&source.sample(cases, Measure::ClassAccuracy), Measure::ClassAccuracy);
            folds.extend(
                all.names
                    .iter()
                    .zip(members)
                    .filter_map(|(name, cases)| Some((name.clone(), accuracy(&cases)?))),
            );
        }
        let right = |accuracy: f64| {
            if sample.units().is_some() { accuracy * all.effective_cases } else { all.only[0] }
        };
        let interval =
            all.difference.map(|accuracy| method(right(accuracy), all.effective_cases, self.level));
        ModelNumbers {
            accuracy_interval: interval.filter(|ends| ends[0] <= ends[1]),
            log_loss: value(&sample, Measure::ClassLogLoss),
            folds,
        }
    }
}

impl Analysis for ClassTable {
    type Output = Vec<ModelNumbers>;
    type View = ClassTableView;
    type Job = ();

    const TAKES_MANY_CLASSES: bool = true;

    fn questions(context: Context, _: Scope) -> Vec<Self> {
        let question = Self { level: context.settings.level, method: context.settings.interval };
        Vec::from_iter((!context.evaluation.summary.has_positive).then_some(question))
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<Vec<ModelNumbers>> {
        let reports = rows.evaluation.summary.class_reports.iter();
        Ok(reports.map(|report| self.numbers(&Source::of(rows, &[report.model])[0])).collect())
    }

    fn view(&self, numbers: &Vec<ModelNumbers>, context: Context) -> ClassTableView {
        let accuracy = format!("Accuracy ({} CI)", level(self.level));
        let headings = ["Model", &accuracy, "Macro F1", "Macro AUC", "Log loss", "Folds' mean accuracy (SD)"]
            .map(String::from);
        let cells = Vec::from_iter(context.evaluation.summary.class_reports.iter().zip(numbers).map(
            |(report, own)| {
                let means =
                    [&report.macro_means.f1, &report.macro_means.auc].map(|mean| mean.value.map(decimal));
                let [f1, auc] = means;
                let accuracy = with_interval(report.accuracy.text.clone(), own.accuracy_interval, percent);
                let folds = own.over_folds().map(|(mean, sd)| format!("{} ({})", percent(mean), percent(sd)));
                [
                    Some(short_name(context, report.model)),
                    Some(accuracy),
                    f1,
                    auc,
                    own.log_loss.map(decimal),
                    folds,
                ]
            },
        ));
        let filled =
            Vec::from_iter((0..headings.len()).filter(|&at| cells.iter().any(|row| row[at].is_some())));
        let row = |cells: &[Option<String>; 6]| {
            filled.iter().map(|&at| cells[at].clone().unwrap_or("none".into())).collect()
        };
        ClassTableView {
            headings: filled.iter().map(|&at| headings[at].clone()).collect(),
            rows: cells.iter().map(row).collect(),
        }
    }

    fn write(&self, numbers: Value<Vec<ModelNumbers>>, context: Context, parts: &mut ReportParts) {
        let numbers = numbers.unwrap_or_default();
        for (report, own) in context.evaluation.summary.class_reports.iter().zip(&numbers) {
            let (names, accuracies): (Vec<_>, Vec<_>) = own.folds.iter().cloned().unzip();
            let (mean, sd) = own.over_folds().unzip();
            let folds = (!names.is_empty())
                .then(|| json!({ "names": names, "accuracy": accuracies, "mean": mean, "sd": sd }));
            *parts.model(report.model) = json!({ "accuracy_ci": own.accuracy_interval, "log_loss": number_json(own.log_loss), "folds": folds });
            let interval = own.accuracy_interval.map(|ends| {
                format!(
                    "The accuracy of {} had a {} CI of {}.",
                    short_name(context, report.model),
                    level(self.level),
                    range(ends, percent)
                )
            });
            interval.into_iter().for_each(|sentence| parts.results.add(Section::AllModels, sentence));
        }
        let method = if self.method == IntervalMethod::Exact { "Clopper-Pearson" } else { "Wilson" };
        let adjustment =
            context.evaluation.summary.models[context.evaluation.summary.class_reports[0].model].adjustment();
        parts.methods.add(Section::AllModels, format!("The accuracy has a {adjustment}{method} interval."));
        let ClassTableView { headings, rows } = self.view(&numbers, context);
        parts.text.add(
            Section::AllModels,
            "\n".to_string() + &aligned(&[vec![headings], rows].concat()).join("\n"),
        );
    }
}
