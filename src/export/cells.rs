//! The CSV tables share these cells and columns.

use crate::metrics::Metric;
use crate::model::context::Context;
use crate::stats::confusion::Cells;
use crate::text::decimal;
use crate::text::numbers::plain;
use crate::text::words::csv_quoted;

pub const FLAG_NOBODY: &str = "flag nobody";

/// A script may read columns by position, so these keep their places and any other column follows them.
const RELEASED_COLUMNS: &str = "model auc auc_delong_low auc_delong_high average_precision threshold tp fn fp tn \
    tpr fpr precision accuracy specificity npv balanced_accuracy f1 f_beta mcc youden lr_positive lr_negative \
    weighted_accuracy flagged cost level tpr_wilson_low tpr_wilson_high specificity_wilson_low \
    specificity_wilson_high fpr_wilson_low fpr_wilson_high precision_wilson_low precision_wilson_high \
    npv_wilson_low npv_wilson_high";

pub fn released_place(column: &str) -> usize {
    RELEASED_COLUMNS.split(' ').take_while(|&name| name != column).count()
}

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

/// A table names the filter, the clusters and the columns of costs where there are any.
pub fn conditions(context: Context) -> Vec<(String, String)> {
    let conditions = context.conditions().clone();
    let costs = Cells::new("tp", "fn", "fp", "tn")
        .zip(conditions.costs)
        .map(|(cell, column)| (format!("cost_{cell}_column"), column));
    let all =
        [("filter".into(), conditions.rows), ("cluster".into(), conditions.cluster)].into_iter().chain(costs);
    all.filter_map(|(column, value)| Some((column, text(&value?)))).collect()
}

pub fn point_columns(metrics: &[Metric]) -> impl Iterator<Item = String> {
    let ids = metrics.iter().map(|metric| metric.id()).chain(["assumed_prevalence"]);
    ["model", "threshold", "tp", "fn", "fp", "tn"].into_iter().chain(ids).map(String::from)
}
