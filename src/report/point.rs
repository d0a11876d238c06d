//! An operating point has the same JSON fields wherever it stands: under a model, or under a subset of its rows.

use serde_json::{Value as Json, json};

use super::parts::number_json;
use crate::metrics::Metric;
use crate::model::context::{Context, ModelAtThreshold};

pub fn point_json(context: Context, model: &ModelAtThreshold) -> Json {
    let (c, threshold) = (&model.confusion, number_json(model.threshold_value()));
    let mut fields = json!({ "threshold": threshold, "tp": c.tp, "fp": c.fp, "fn": c.fn_, "tn": c.tn });
    for &metric in Metric::ALL {
        fields[metric.id()] = model.value(metric).ok().into();
        if metric.has_interval() {
            fields[format!("{}_ci", metric.id())] = json!(context.interval(metric, model));
        }
    }
    let benefit = model.net_benefit().ok();
    fields["net_benefit"] = benefit.map(|benefit| benefit.of_model).into();
    fields["net_benefit_ci"] = json!(context.net_benefit_interval(model));
    fields["net_benefit_all"] = benefit.map(|benefit| benefit.of_treating_all).into();
    fields["net_benefit_all_ci"] = json!(benefit.and_then(|_| context.treating_all_interval(model)));
    let corrected = |&metric: &Metric| (metric.id(), context.corrected_value(metric, model));
    fields["corrected"] =
        context.corrected(model).map_or(Json::Null, |_| Metric::ALL.iter().map(corrected).collect());
    fields
}
