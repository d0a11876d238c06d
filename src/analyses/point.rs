//! An operating point has the same JSON fields wherever it stands: under a model, a group or the choosing rows.

use serde_json::{Value as Json, json};

use super::draft::number_json;
use crate::metrics::Metric;
use crate::model::context::{Context, ModelAtThreshold};
use crate::views::net_benefit;

pub fn point_json(context: Context, model: &ModelAtThreshold) -> Json {
    let (c, threshold) = (&model.confusion, number_json(model.threshold.value(model.sweep)));
    let mut fields = json!({ "threshold": threshold, "tp": c.tp, "fp": c.fp, "fn": c.fn_, "tn": c.tn });
    for &metric in Metric::ALL {
        fields[metric.id()] = model.value(metric).ok().into();
        if metric.has_interval() {
            fields[format!("{}_ci", metric.id())] = json!(context.interval(metric, model));
        }
    }
    for (at, name) in ["net_benefit", "net_benefit_all"].into_iter().enumerate() {
        fields[name] = net_benefit::of(context, model).ok().map(|both| both[at]).into();
    }
    fields
}
