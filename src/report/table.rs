//! A table is a CSV file with every number in full. All tables share these cells and columns.

use crate::metrics::Metric;
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::threshold::NO_THRESHOLD;
use crate::stats::confusion::Cells;
use crate::stats::interval::Interval;
use crate::text::decimal;
use crate::text::numbers::plain;
use crate::text::words::csv_quoted;

pub struct Table {
    pub name: &'static str,
    /// A table has no title where it does not apply.
    pub title: fn(Context) -> Option<String>,
    pub content: Content,
}

pub enum Content {
    Whole(fn(Context) -> String),
    /// A long table comes in numbered pieces. The piece after the last one is empty.
    InPieces(fn(Context, usize) -> Vec<u8>),
}

impl Table {
    pub fn piece(&self, context: Context, piece: usize) -> Vec<u8> {
        match self.content {
            Content::Whole(write) if piece == 0 => write(context).into(),
            Content::Whole(_) => Vec::new(),
            Content::InPieces(write) => write(context, piece),
        }
    }
}

/// Each cell of a row has its column's name and its text.
pub type Row = Vec<(String, String)>;

/// A spreadsheet would run text that starts like a formula, unless an apostrophe comes first.
pub fn text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r', '\n']);
    csv_quoted(&if is_formula && decimal::parse(text).is_none() { format!("'{text}") } else { text.into() })
}

/// A spreadsheet takes -Infinity for a formula too, unless a space comes first.
pub fn number(value: Option<f64>) -> String {
    let written = |value| if value == f64::NEG_INFINITY { "\" -Infinity\"".into() } else { plain(value) };
    value.map_or(String::new(), written)
}

pub fn line(cells: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(cells).join(",") + "\r\n"
}

/// A table names the positive class, and the filter, clusters, weights and columns of costs where there are any.
pub fn conditions(context: Context) -> Row {
    let (summary, conditions) = (&context.evaluation.summary, context.conditions().clone());
    let [label, positive] =
        [&summary.label, &summary.positive].map(|name| summary.has_positive.then(|| name.clone()));
    let costs = Cells::new("tp", "fn", "fp", "tn")
        .zip(conditions.costs)
        .map(|(cell, column)| (format!("cost_{cell}_column"), column));
    let all = [
        ("label_column", label),
        ("positive_class", positive),
        ("weight_column", conditions.design.weight),
        ("filter", conditions.rows),
        ("cluster", conditions.cluster),
        ("repeats", conditions.repeats),
    ];
    let all = all.map(|(column, value)| (column.into(), value)).into_iter().chain(costs);
    all.filter_map(|(column, value)| Some((column, text(&value?)))).collect()
}

pub fn point_columns() -> impl Iterator<Item = String> {
    let ids = Metric::ALL.iter().map(|metric| metric.id()).chain(["assumed_prevalence", "direction"]);
    ["model", "threshold", "tp", "fn", "fp", "tn"].into_iter().chain(ids).map(String::from)
}

pub fn point_cells(model: &ModelAtThreshold) -> Row {
    let threshold = model.threshold_value().map_or(NO_THRESHOLD.into(), |score| number(Some(score)));
    let values = Metric::ALL.iter().map(|&metric| model.value(metric).ok()).chain([model.params.prevalence]);
    let cells = [text(model.name), threshold].into_iter().chain(model.confusion.into_array().map(plain));
    point_columns().zip(cells.chain(values.map(number)).chain([direction(model)])).collect()
}

/// Says which scores mean positive.
pub fn direction(model: &ModelAtThreshold) -> String {
    if model.summary.lower { "lower" } else { "higher" }.into()
}

/// A model that cannot meet its goal has no operating point, as in the JSON. `kept` names the cells that need none.
pub fn unless_unmet(context: Context, model: usize, mut cells: Row, kept: fn(&str) -> bool) -> Row {
    let is_kept = |column: &str| {
        ["model", "direction", "level", "assumed_prevalence"].contains(&column)
            || column.starts_with("auc")
            || kept(column)
    };
    if !context.has_point(model) {
        cells.iter_mut().filter(|(column, _)| !is_kept(column)).for_each(|(_, cell)| cell.clear());
    }
    cells
}

pub fn ends(name: &str, interval: Option<Interval>) -> [(String, String); 2] {
    let (low, high) = interval.map(<(f64, f64)>::from).unzip();
    [(format!("{name}_low"), number(low)), (format!("{name}_high"), number(high))]
}

/// Writes rows under one header, each with the conditions at its end.
pub fn with_header(context: Context, rows: impl Iterator<Item = Row>) -> String {
    let mut lines = String::new();
    for cells in rows {
        let (columns, values): (Vec<_>, Vec<_>) = cells.into_iter().chain(conditions(context)).unzip();
        lines += &(if lines.is_empty() { line(columns) } else { String::new() } + &line(values));
    }
    lines
}
