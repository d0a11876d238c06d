//! These tables belong to no one analysis. An analysis lists its own.

use super::thresholds;
use crate::analyses::DEFINITIONS;
use crate::metrics::Metric;
use crate::metrics::curve::CurveMetric;
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::option::written;
use crate::report::table::{
    Content, Table, ends, line, number, point_cells, text, unless_unmet, with_header,
};
use crate::stats::interval::IntervalMethod;
use crate::text::numbers::{count, plain};
use crate::text::words::csv_quoted;

const TABLES: &[Table] = &[
    Table {
        name: "metrics.csv",
        title: |context| context.evaluation.summary.has_positive.then(|| "Metrics".into()),
        content: Content::Whole(metrics),
    },
    Table {
        name: "thresholds.csv",
        title: |context| {
            let lines = context.visible().map(|model| model.sweep.last() as f64 + 1.0).sum();
            context.evaluation.summary.has_positive.then(|| format!("All {} thresholds", count(lines)))
        },
        content: Content::InPieces(thresholds::piece),
    },
    Table {
        name: "classes.csv",
        title: |context| context.evaluation.summary.class_reports.first().map(|_| "Classes".into()),
        content: Content::Whole(classes),
    },
    Table {
        name: "labels.csv",
        title: |context| context.evaluation.summary.label_reports.first().map(|_| "Labels".into()),
        content: Content::Whole(labels),
    },
];

pub fn tables() -> Vec<&'static Table> {
    TABLES.iter().chain(DEFINITIONS.iter().flat_map(|analysis| analysis.tables)).collect()
}

/// Names a column after a symbol in a formula, such as `cost_fn` after cFN.
fn symbol_column(symbol: &str) -> String {
    symbol.replace('β', "beta").replace('c', "cost_").replace('w', "weight_").to_lowercase()
}

/// Writes one line for each visible model, at its threshold.
fn metrics(context: Context) -> String {
    let cells = |model: ModelAtThreshold| {
        let (summary, level) = (model.summary, context.settings.level);
        let mut cells = point_cells(&model);
        cells.push(("net_benefit".into(), number(model.net_benefit().ok().map(|benefit| benefit.of_model))));
        cells.push(("auc".into(), number(summary.auc.value)));
        let of_curve =
            |&metric: &CurveMetric| (metric.id().into(), number(summary.curve_metric(metric).value));
        cells.extend(CurveMetric::ALL.iter().map(of_curve));
        cells.extend([("auc_p".into(), number(summary.auc_p.ok())), ("level".into(), plain(level))]);
        let interval =
            summary.estimate.interval(level).ok().filter(|_| !summary.has_weights).map(|found| found.0);
        let has_clusters = context.conditions().dependence().is_some();
        cells.extend(ends("auc_delong", interval.filter(|_| !summary.has_clusters)));
        cells.extend(
            ends("auc_obuchowski", interval.filter(|_| summary.has_clusters))
                .into_iter()
                .filter(|_| has_clusters),
        );
        cells.extend(ends("auc_newcombe", summary.estimate.score_interval(level).ok().map(|found| found.0)));

        for rate in [Metric::Tpr, Metric::Fpr] {
            cells.push((format!("{}_corrected", rate.id()), number(context.corrected_value(rate, &model))));
        }
        cells.extend(ends("net_benefit", context.net_benefit_interval(&model)));
        for (method, suffix) in [(IntervalMethod::Wilson, "_wilson"), (IntervalMethod::Exact, "_exact")] {
            for &metric in Metric::ALL.iter().filter(|metric| metric.is_proportion()) {
                let interval = context.interval_by(metric, &model, method);
                cells.extend(ends(&format!("{}{suffix}", metric.id()), interval));
            }
        }
        for &metric in Metric::ALL.iter().filter(|metric| metric.log_variance.is_some()) {
            cells.extend(ends(metric.id(), context.interval(metric, &model)));
        }
        let symbols = Metric::ALL.iter().flat_map(|metric| (metric.symbols)(&model.params));
        let mut cells = unless_unmet(context, model.index, cells, |column| {
            CurveMetric::ALL.iter().any(|metric| metric.id() == column)
        });
        cells.extend(symbols.map(|(symbol, value)| (symbol_column(symbol), plain(value))));
        cells.push(("origin".into(), written(context.settings.models[model.index].origin).concat()));
        cells
    };
    with_header(context, context.visible().map(cells))
}

fn labels(context: Context) -> String {
    let rows = context.evaluation.summary.label_reports.iter().flat_map(|report| {
        report.labels.iter().chain(&report.means).map(|label| {
            let columns = ["model", "label", "positives", "negatives", "auc", "average_precision"];
            let numbers = label.numbers().map(|value| number(value.value));
            let values = [text(&report.name), text(&label.name)].into_iter().chain(numbers);
            columns.map(String::from).into_iter().zip(values).collect()
        })
    });
    with_header(context, rows)
}

fn classes(context: Context) -> String {
    let mut lines = String::new();
    for report in &context.evaluation.summary.class_reports {
        let predicted = report.classes.iter().map(|class| csv_quoted(&format!("predicted {}", class.name)));
        let columns =
            ["model", "true class"].into_iter().chain(report.macro_means.named().map(|named| named.0));
        lines += &line(columns.map(String::from).chain(predicted));
        for (class, row) in report.classes.iter().zip(&report.counts) {
            let metrics = class.metrics.named().map(|(_, value)| number(value.value));
            let counts = row.iter().map(|&rows| number(Some(rows)));
            lines += &line([text(&report.name), text(&class.name)].into_iter().chain(metrics).chain(counts));
        }
    }
    lines
}
