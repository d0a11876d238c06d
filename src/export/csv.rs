//! The tables are CSV files with every number in full.

use super::cells::{FLAG_NOBODY, conditions, line, number, point_columns, released_place, text};
use super::thresholds;
use crate::analyses::analysis::Analysis;
use crate::analyses::recalibration::Maps;
use crate::analyses::row_list::RowList;
use crate::metrics::Metric;
use crate::metrics::curve::CurveMetric;
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::rows::RowEvaluation;

use crate::stats::calibration::observations;
use crate::stats::interval::{Interval, IntervalMethod};
use crate::text::numbers::{count, plain};
use crate::text::words::csv_quoted;
use crate::views::groups::{GroupAtThreshold, Groups, RATES};
use crate::views::net_benefit;

pub struct Table {
    pub name: &'static str,
    /// A table has no title where it does not apply.
    pub title: fn(Context) -> Option<String>,
    /// A long table comes in numbered pieces. The piece after the last one is empty.
    pub piece: fn(Context, usize) -> Vec<u8>,
}

pub const TABLES: [Table; 6] = [
    Table {
        name: "metrics.csv",
        title: |context| context.evaluation.summary.has_positive.then(|| "Metrics".into()),
        piece: |context, piece| if piece == 0 { metrics(context).into() } else { Vec::new() },
    },
    Table {
        name: "thresholds.csv",
        title: |context| {
            let lines = context.visible().map(|model| model.sweep.last() as f64 + 1.0).sum();
            context.evaluation.summary.has_positive.then(|| format!("All {} thresholds", count(lines)))
        },
        piece: thresholds::piece,
    },
    Table {
        name: "classes.csv",
        title: |context| context.evaluation.summary.class_reports.first().map(|_| "Classes".into()),
        piece: |context, piece| if piece == 0 { classes(context).into() } else { Vec::new() },
    },
    Table {
        name: "recalibration.csv",
        title: |context| {
            context
                .probability_lead()
                .filter(|_| context.settings.recalibrates)
                .map(|_| "Recalibration".into())
        },
        piece: |context, piece| if piece == 0 { recalibration(context).into() } else { Vec::new() },
    },
    Table {
        name: "groups.csv",
        title: |context| Groups::of(context, context.settings.selected).map(|_| "Groups".into()),
        piece: |context, piece| if piece == 0 { groups(context).into() } else { Vec::new() },
    },
    Table {
        name: "labels.csv",
        title: |context| context.evaluation.summary.label_reports.first().map(|_| "Labels".into()),
        piece: |context, piece| if piece == 0 { labels(context).into() } else { Vec::new() },
    },
];

fn point_cells(
    model: &ModelAtThreshold,
    threshold: Option<f64>,
    metrics: &[Metric],
) -> impl Iterator<Item = String> {
    let threshold = threshold.map_or(FLAG_NOBODY.into(), |_| number(threshold));
    let values =
        metrics.iter().map(|&metric| model.value(metric).ok()).chain([model.params.prevalence]).map(number);
    [text(model.name), threshold].into_iter().chain(model.confusion.into_array().map(plain)).chain(values)
}

fn ends(name: &str, interval: Option<Interval>) -> [(String, String); 2] {
    let (low, high) = interval.map(<(f64, f64)>::from).unzip();
    [(format!("{name}_low"), number(low)), (format!("{name}_high"), number(high))]
}

/// Writes rows of named cells under one header.
fn with_header(context: Context, rows: impl Iterator<Item = Vec<(String, String)>>) -> String {
    let mut lines = String::new();
    for cells in rows {
        let (columns, values): (Vec<_>, Vec<_>) = cells.into_iter().chain(conditions(context)).unzip();
        lines += &(if lines.is_empty() { line(columns) } else { String::new() } + &line(values));
    }
    lines
}

/// Names a column after a symbol in a formula, such as `cost_fn` after cFN.
fn symbol_column(symbol: &str) -> String {
    symbol.replace('β', "beta").replace('c', "cost_").replace('w', "weight_").to_lowercase()
}

/// Writes one line for each visible model, at its threshold.
fn metrics(context: Context) -> String {
    let cells = |model: ModelAtThreshold| {
        let (summary, level) = (model.summary, context.settings.level);
        let point = point_cells(&model, model.threshold.value(model.sweep), Metric::ALL);
        let mut cells = Vec::from_iter(point_columns(Metric::ALL).zip(point));
        cells.extend([("auc".into(), number(summary.auc.value)), ("level".into(), plain(level))]);
        let interval = summary.auc_interval(level).ok();
        cells.extend(ends("auc_delong", interval.filter(|_| !summary.has_clusters)));
        cells.extend(ends("auc_obuchowski", interval).into_iter().filter(|_| summary.has_clusters));
        cells.extend(ends("auc_newcombe", summary.score_interval(level).ok()));
        cells.push(("auc_p".into(), number(summary.auc_p.ok())));
        cells.push(("net_benefit".into(), number(net_benefit::of(context, &model).ok().map(|both| both[0]))));
        for (method, suffix) in [(IntervalMethod::Wilson, "_wilson"), (IntervalMethod::Exact, "_exact")] {
            for &metric in Metric::ALL.iter().filter(|metric| metric.is_proportion()) {
                cells.extend(ends(
                    &format!("{}{suffix}", metric.id()),
                    context.interval_by(metric, &model, method, level),
                ));
            }
        }
        for &metric in Metric::ALL.iter().filter(|metric| metric.log_variance.is_some()) {
            cells.extend(ends(metric.id(), context.interval(metric, &model)));
        }
        let of_curve =
            |&metric: &CurveMetric| (metric.id().into(), number(summary.curve_metric(metric).value));
        cells.extend(CurveMetric::ALL.iter().map(of_curve));
        let symbols = Metric::ALL.iter().flat_map(|metric| (metric.symbols)(&model.params));
        cells.extend(symbols.map(|(symbol, value)| (symbol_column(symbol), plain(value))));
        cells.sort_by_cached_key(|(column, _)| released_place(column));
        cells
    };
    with_header(context, context.visible().map(cells))
}

fn groups(context: Context) -> String {
    let cells = |it: &GroupAtThreshold, reference: &GroupAtThreshold| {
        let name = |it: &GroupAtThreshold| text(it.group.name.as_deref().unwrap_or_default());
        let mut cells = vec![("group".into(), name(it)), ("reference".into(), name(reference))];
        cells.extend(point_columns(Metric::ALL).zip(point_cells(
            &it.model,
            it.model.threshold.value(it.model.sweep),
            Metric::ALL,
        )));
        cells.extend([
            ("level".into(), plain(context.settings.level)),
            ("auc".into(), number(it.group.auc.ok())),
        ]);
        cells.extend(ends("auc", it.auc_interval(context.settings.level)));
        for (rate, id) in RATES.map(|rate| (rate, rate.id())) {
            let versus = it.versus(reference, context, rate);
            cells.extend(ends(id, context.interval(rate, &it.model)));
            cells.extend([
                (format!("{id}_ratio"), number(versus.ratio)),
                (format!("{id}_difference"), number(versus.difference)),
            ]);
            cells.extend(ends(
                &format!("{id}_difference"),
                versus.difference_ci.filter(|_| it.group.name != reference.group.name),
            ));
        }
        cells
    };
    let all = context.visible().filter_map(|model| Groups::of(context, model.index));
    with_header(
        context,
        all.flat_map(|groups| {
            Vec::from_iter(groups.all.iter().map(|it| cells(it, &groups.all[groups.reference])))
        }),
    )
}

fn labels(context: Context) -> String {
    let rows = context.evaluation.summary.label_reports.iter().flat_map(|report| {
        report.labels.iter().chain(&report.means).map(|it| {
            let values = [text(&report.name), text(&it.name)]
                .into_iter()
                .chain(it.figures().map(|figure| number(figure.value)));
            ["model", "label", "positives", "negatives", "auc", "average_precision"]
                .map(String::from)
                .into_iter()
                .zip(values)
                .collect()
        })
    });
    with_header(context, rows)
}

/// Maps each distinct score to its new probabilities. Of very many scores, it takes 100,000 and each isotonic block's start.
fn recalibration(context: Context) -> String {
    let mut lines = line(["model", "score", "logistic", "isotonic"].map(String::from));
    for model in context.with_probabilities() {
        let data = Vec::from_iter(observations(model.sweep));
        let maps = Maps::fit(&data);
        let starts_block =
            |score: f64| maps.blocks.binary_search_by(|block| block.0.total_cmp(&score)).is_ok();
        let stride = data.len().div_ceil(100_000);
        for (_, it) in data.iter().enumerate().filter(|(at, it)| at % stride == 0 || starts_block(it.x)) {
            lines += &line([
                text(model.name),
                plain(it.x),
                number(maps.logistic(it.x).ok()),
                plain(maps.isotonic(it.x)),
            ]);
        }
    }
    lines
}

fn classes(context: Context) -> String {
    let mut lines = String::new();
    for report in &context.evaluation.summary.class_reports {
        let predicted = report.classes.iter().map(|class| csv_quoted(&format!("predicted {}", class.name)));
        let columns = ["model", "true class"].into_iter().chain(report.macro_means.named().map(|it| it.0));
        lines += &line(columns.map(String::from).chain(predicted));
        for (class, row) in report.classes.iter().zip(&report.counts) {
            let metrics = class.metrics.named().map(|(_, figure)| number(figure.value));
            let counts = row.iter().map(|&rows| number(Some(rows)));
            lines += &line([text(&report.name), text(&class.name)].into_iter().chain(metrics).chain(counts));
        }
    }
    lines
}

pub fn rows(list: &RowList, rows: &RowEvaluation, context: Context) -> String {
    let Ok(found) = list.compute(rows, &[]) else { return String::new() };
    let list = list.view(&found, context);
    let lines = [&list.headings].into_iter().chain(&list.rows);
    lines.map(|cells| line(cells.iter().map(|cell| text(cell)))).collect()
}
