//! The tables are CSV files with every number in full.

use crate::analyses::analysis::Analysis;
use crate::analyses::recalibration::Maps;
use crate::analyses::row_list::RowList;
use crate::metrics::Metric;
use crate::metrics::curve::CurveMetric;
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::rows::RowEvaluation;

use crate::stats::calibration::observations;
use crate::stats::confusion::Cells;
use crate::stats::interval::{Interval, IntervalMethod};
use crate::stats::roc::thinned;
use crate::text::decimal;
use crate::text::numbers::{count, plain};
use crate::text::words::csv_quoted;
use crate::views::groups::{GroupAtThreshold, Groups, RATES};
use crate::views::net_benefit;

pub struct Table {
    pub name: &'static str,
    /// A table has no title where it does not apply.
    pub title: fn(Context) -> Option<String>,
    /// A long table comes in numbered pieces. The piece after the last one is empty.
    pub piece: fn(Context, usize) -> String,
}

pub const TABLES: [Table; 6] = [
    Table {
        name: "metrics.csv",
        title: |context| context.evaluation.summary.has_positive.then(|| "Metrics".into()),
        piece: |context, piece| if piece == 0 { metrics(context) } else { String::new() },
    },
    Table {
        name: "thresholds.csv",
        title: |context| {
            let lines = context.visible().map(|model| model.sweep.last() as f64 + 1.0).sum();
            context.evaluation.summary.has_positive.then(|| format!("All {} thresholds", count(lines)))
        },
        piece: thresholds,
    },
    Table {
        name: "classes.csv",
        title: |context| context.evaluation.summary.class_reports.first().map(|_| "Classes".into()),
        piece: |context, piece| if piece == 0 { classes(context) } else { String::new() },
    },
    Table {
        name: "recalibration.csv",
        title: |context| {
            context
                .probability_lead()
                .filter(|_| context.settings.recalibrates)
                .map(|_| "Recalibration".into())
        },
        piece: |context, piece| if piece == 0 { recalibration(context) } else { String::new() },
    },
    Table {
        name: "groups.csv",
        title: |context| Groups::of(context, context.settings.selected).map(|_| "Groups".into()),
        piece: |context, piece| if piece == 0 { groups(context) } else { String::new() },
    },
    Table {
        name: "labels.csv",
        title: |context| context.evaluation.summary.label_reports.first().map(|_| "Labels".into()),
        piece: |context, piece| if piece == 0 { labels(context) } else { String::new() },
    },
];

const LINES_PER_PIECE: usize = 10_000;

/// A script may read columns by position, so these keep their places and any other column follows them.
const RELEASED_COLUMNS: &str = "model auc auc_delong_low auc_delong_high average_precision threshold tp fn fp tn \
    tpr fpr precision accuracy specificity npv balanced_accuracy f1 f_beta mcc youden lr_positive lr_negative \
    weighted_accuracy flagged cost level tpr_wilson_low tpr_wilson_high specificity_wilson_low \
    specificity_wilson_high fpr_wilson_low fpr_wilson_high precision_wilson_low precision_wilson_high \
    npv_wilson_low npv_wilson_high";

fn released_place(column: &str) -> usize {
    RELEASED_COLUMNS.split(' ').take_while(|&name| name != column).count()
}

/// A spreadsheet would run text that starts like a formula, unless an apostrophe comes first.
fn text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r', '\n']);
    csv_quoted(&if is_formula && decimal::parse(text).is_none() { format!("'{text}") } else { text.into() })
}

/// A spreadsheet takes -Infinity for a formula too, unless a space comes first.
fn number(value: Option<f64>) -> String {
    let written = |value| if value == f64::NEG_INFINITY { "\" -Infinity\"".into() } else { plain(value) };
    value.map_or(String::new(), written)
}

fn line(cells: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(cells).join(",") + "\r\n"
}

/// A table names the filter, the clusters and the columns of costs where there are any.
fn conditions(context: Context) -> Vec<(String, String)> {
    let conditions = context.conditions().clone();
    let costs = Cells::new("tp", "fn", "fp", "tn")
        .zip(conditions.costs)
        .map(|(cell, column)| (format!("cost_{cell}_column"), column));
    let all =
        [("filter".into(), conditions.rows), ("cluster".into(), conditions.cluster)].into_iter().chain(costs);
    all.filter_map(|(column, value)| Some((column, text(&value?)))).collect()
}

fn point_columns(metrics: &[Metric]) -> impl Iterator<Item = String> {
    let ids = metrics.iter().map(|metric| metric.id()).chain(["assumed_prevalence"]);
    ["model", "threshold", "tp", "fn", "fp", "tn"].into_iter().chain(ids).map(String::from)
}

fn point_cells(
    model: &ModelAtThreshold,
    threshold: Option<f64>,
    metrics: &[Metric],
) -> impl Iterator<Item = String> {
    let threshold = threshold.map_or("flag nobody".into(), |_| number(threshold));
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

/// Returns the header of the table of thresholds, and a function that writes the line for a model's step.
fn threshold_lines(context: Context) -> (String, impl Fn(&ModelAtThreshold, usize) -> String + use<>) {
    let mut metrics = Metric::ALL.to_vec();
    metrics.sort_by_key(|metric| released_place(metric.id()));
    let (columns, values): (Vec<_>, Vec<_>) = conditions(context).into_iter().unzip();
    (line(point_columns(&metrics).chain(columns)), move |model: &ModelAtThreshold, step| {
        line(
            point_cells(&model.at_step(step), model.sweep.threshold(step), &metrics)
                .chain(values.iter().cloned()),
        )
    })
}

fn thresholds(context: Context, piece: usize) -> String {
    let (header, line_of) = threshold_lines(context);
    let mut lines = if piece == 0 { header } else { String::new() };
    let (mut first, mut left) = (piece * LINES_PER_PIECE, LINES_PER_PIECE);
    for model in context.visible() {
        for step in (first..=model.sweep.last()).take(left) {
            lines += &line_of(&model, step);
            left -= 1;
        }
        first = first.saturating_sub(model.sweep.last() + 1);
    }
    lines
}

/// Estimates the size of the table of all thresholds from a hundred lines of each model.
pub fn threshold_bytes(context: Context) -> f64 {
    let (header, line_of) = threshold_lines(context);
    let of_model = |model: ModelAtThreshold| {
        let (last, stride) = (model.sweep.last(), model.sweep.last() / 100 + 1);
        (0..=last).step_by(stride).map(|step| (line_of(&model, step).len() * stride) as f64).sum::<f64>()
    };
    header.len() as f64 + context.visible().map(of_model).sum::<f64>()
}

/// Leaves out thresholds only between two lines whose four counts differ by at most 0.5%, so the tails stay whole.
pub fn thinned_thresholds(context: Context) -> String {
    let (mut lines, line_of) = threshold_lines(context);
    for model in context.visible() {
        let counts = |step: usize| model.sweep.confusion(step).into_array();
        let is_close = |(a, b): (f64, f64)| (a - b).abs() <= 0.005 * a.min(b);
        let is_small = |from, to| counts(from).into_iter().zip(counts(to)).all(is_close);
        lines.extend(thinned(0, model.sweep.last(), is_small).into_iter().map(|step| line_of(&model, step)));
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
