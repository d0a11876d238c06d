//! The text report opens with its answer: what was read, the design, and each model's AUC and operating point.

use super::estimates::{Column, side_by_side};
use crate::metrics::Metric;
use crate::metrics::curve::CurveMetric;
use crate::metrics::params::MetricParams;
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::procedure::ModelProcedure;
use crate::report::parts::{ReportParts, Section, Standing};
use crate::text::numbers::{count, decimal, decimal_or_undefined, level, p_value, range, with_interval};
use crate::text::words::{aligned, merged, quoted, quoted_list, shortened};
use crate::views::budget::overrun;
use crate::views::decision::{origin_text, recommendation};
use crate::views::design;
use crate::views::metric::describe;

pub fn overview(context: Context, parts: &ReportParts, files: &[&str]) -> Vec<String> {
    let (summary, procedure) = (&context.evaluation.summary, &parts.procedure);
    let files = match files {
        [first, _, _, _, ..] => format!("{first} + {} more", files.len() - 1),
        _ => files.join(", "),
    };
    let rows = context.have_same_rows().then(|| format!(": {}", context.selected().summary.rows));
    let mut lines = vec![
        format!("{}{}.", shortened(&files, 200), rows.unwrap_or_default()),
        format!(
            "Label: {}. Positive class: {}. {}",
            quoted(&summary.label),
            quoted(&summary.positive),
            design::sentence(context)
        ),
    ];
    let features =
        || format!("Features, which --role score=COLUMN adds as models: {}.", quoted_list(&summary.features));
    lines.extend((!summary.features.is_empty()).then(features));
    let table = if procedure.models.len() > 2 { ranking(context, parts) } else { columns(context) };
    lines.extend([String::new()].into_iter().chain(aligned(&table)).chain([String::new()]));
    let origin = |model: &ModelProcedure| {
        let tie = if context.is_tie(model.index) { " (the strictest of several that tie)" } else { "" };
        let clause = match model.threshold {
            Some(method) => format!("threshold: {}{tie}.", origin_text(method, context)),
            None => format!("no threshold. {}", recommendation(context, model.index).text),
        };
        (context.short_name(model.index), vec![clause])
    };
    lines.extend(merged(procedure.models.iter().map(origin).collect()));
    lines.extend(parts.text.of(Section::AllModels));
    let assumed = procedure.assumed_prevalence.map(level).map(|share| {
        format!("Metrics that depend on the prevalence assume {share}, but average precision does not.")
    });
    let is_corrected = procedure.models.len() <= 2 && procedure.models.iter().any(|model| model.is_corrected);
    lines.extend(
        assumed
            .into_iter()
            .chain(is_corrected.then(|| {
                "→ gives a rate corrected for the choice of the threshold on the same rows.".into()
            })),
    );
    lines
}

/// A metric with parameters is listed only when the user has set them.
pub fn has_own_parameters(metric: Metric, model: &ModelAtThreshold) -> bool {
    (metric.symbols)(&model.params) != (metric.symbols)(&MetricParams::default())
}

fn column(context: Context, model: &ModelAtThreshold) -> Column {
    let (summary, settings) = (model.summary, context.settings);
    let interval = summary.leading_interval(settings.level).ok().map(|found| found.0);
    let mut cells = vec![(String::new(), context.legend_name(model.index))];
    let size =
        || format!("{} ({} positive)", count(summary.cases[0] + summary.cases[1]), count(summary.cases[0]));
    cells.extend((!context.have_same_rows()).then(|| ("Rows".into(), size())));
    cells.push(("AUC".into(), with_interval(summary.auc.text_or("undefined").into(), interval, decimal)));
    let average = CurveMetric::AveragePrecision;
    cells.push((average.name.into(), summary.curve_metric(average).text_or("undefined").into()));
    if !context.has_point(model.index) {
        return cells;
    }
    cells.push(("Threshold".into(), model.rule_text()));
    cells.push(("TP / FN / FP / TN".into(), model.confusion.into_array().map(count).join(" / ")));
    let main = settings.terms.main_metrics();
    let is_asked = |metric: Metric| {
        has_own_parameters(metric, model)
            || context.follows_goal(model.index) && settings.goal.aim.metric() == metric
    };
    let asked = Metric::ALL.iter().copied().filter(|&metric| !main.contains(&metric) && is_asked(metric));
    for metric in main.into_iter().chain(asked) {
        let view = describe(context, model, metric);
        let corrected = context
            .corrected_value(metric, model)
            .filter(|_| view.corrected.is_some())
            .map(|value| format!(" → {}", (metric.format)(value)));
        let interval = view.interval.map(|interval| format!(" ({interval})"));
        cells.push((
            view.heading,
            model.text(metric) + &corrected.unwrap_or_default() + &interval.unwrap_or_default(),
        ));
    }
    let budget =
        overrun(context, model, model.threshold_value()).filter(|_| context.follows_goal(model.index));
    cells.extend(budget.map(|found| {
        ("Over the budget".into(), format!("{} of {} periods", count(found.exceeding), count(found.periods)))
    }));
    cells
}

fn columns(context: Context) -> Vec<Vec<String>> {
    side_by_side(&Vec::from_iter(context.visible().map(|model| column(context, &model))))
}

/// Three models or more get a row each, best first.
fn ranking(context: Context, parts: &ReportParts) -> Vec<Vec<String>> {
    let (standings, settings) = (&parts.standings, context.settings);
    let [interval, tpr, fpr] =
        [format!("{} CI", level(settings.level)), settings.terms.tpr().into(), settings.terms.fpr().into()];
    let mut headings =
        vec!["Model".into(), "AUC".into(), interval, "Holm p vs best".into(), "Threshold".into(), tpr, fpr];
    headings.extend(
        parts
            .shared_rows
            .into_iter()
            .flat_map(|rows| ["Rows".into(), format!("AUC on {} shared", count(rows))]),
    );
    let cells = |standing: &Standing| {
        let (model, best) = (context.model(standing.model), standings[0].model);
        let pair = [model.index.min(best), model.index.max(best)];
        let at_point = |text: String| if context.has_point(model.index) { text } else { "none".into() };
        let own = [
            context.legend_name(model.index),
            model.summary.auc.text_or("undefined").into(),
            model
                .summary
                .leading_interval(settings.level)
                .map_or("none".into(), |found| range(found.0, decimal)),
            parts.corrected_p.get(&pair).copied().map_or(String::new(), p_value),
            at_point(model.rule_text()),
            at_point(model.text(Metric::Tpr)),
            at_point(model.text(Metric::Fpr)),
        ];
        let shared =
            parts.shared_rows.map(|_| [count(model.confusion.total()), decimal_or_undefined(standing.auc)]);
        own.into_iter().chain(shared.into_iter().flatten()).collect()
    };
    [headings].into_iter().chain(standings.iter().map(cells)).collect()
}
