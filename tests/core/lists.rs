//! These laws hold for every metric and chart, so a new one is tested as soon as it is listed.

use proptest::sample::select;
use serde_json::json;

use super::given::*;
use crate::charts::Chart;
use crate::metrics::Metric;
use crate::metrics::curve::CurveMetric;
use crate::metrics::goal::search;
use crate::metrics::params::MetricParams;

#[check]
fn every_id_is_the_serde_name() {
    Metric::ALL.iter().for_each(|metric| assert_eq!(json!(metric), metric.id()));
    CurveMetric::ALL.iter().for_each(|metric| assert_eq!(json!(metric), metric.id()));
}

#[check]
fn no_two_charts_tables_or_options_share_a_name() {
    let lists: [Vec<&str>; 3] = [
        Chart::all().iter().map(|chart| chart.id).collect(),
        crate::export::csv::tables().iter().map(|table| table.name).collect(),
        crate::api::options::all().map(|option| option.name).collect(),
    ];
    for names in lists {
        assert_eq!(std::collections::BTreeSet::from_iter(&names).len(), names.len(), "{names:?}");
    }
}

#[check]
fn the_search_finds_the_best_value_of_every_metric() {
    for_all(1500, (any_rows(), any_params(), select(vec![0.0, 0.5, 2.0])), |(rows, params, beta)| {
        let (sweep, params) = (rows.sweep(), MetricParams { beta, ..params });
        for &metric in Metric::ALL {
            let value = |step| Some(metric.sign() * metric.of(&sweep.confusion(step), &params).ok()?);
            let scanned = (0..=sweep.last()).filter_map(value).reduce(f64::max);
            let found = search(&sweep, metric, &params).highest_above(f64::NEG_INFINITY);
            assert_eq!(found.is_some(), scanned.is_some(), "{metric:?}");
            if let Some(((found, step), scanned)) = found.zip(scanned) {
                assert!(scanned - found <= 1e-12 * scanned.abs().max(1.0), "{metric:?}: {found} < {scanned}");
                assert_eq!(value(step), Some(found), "{metric:?}");
            }
        }
    });
}
