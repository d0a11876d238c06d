//! Programs rely on the fields of the JSON report, so a field may be added but never renamed or removed.

use serde_json::{Value as Json, json};

use crate::metrics::curve::CurveMetric;
use crate::model::classes::ClassReport;
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::labels::LabelReport;
use crate::model::origin::Origin;
use crate::report::parts::ReportParts;
use crate::report::point::point_json;
use crate::stats::auc_inference::AucEstimate;

pub fn report(context: Context, mut parts: ReportParts) -> Json {
    let summary = &context.evaluation.summary;
    let models: Json = match summary.has_positive {
        true => context
            .visible()
            .map(|visible| model(context, &visible, parts.model(visible.index).take()))
            .collect(),
        false => summary
            .class_reports
            .iter()
            .map(|report| classes(report, parts.model(report.model).take()))
            .chain(summary.label_reports.iter().map(labels))
            .collect(),
    };
    let procedure = &parts.procedure;
    let mut report = json!({
        "format": 1,
        "label": procedure.label,
        "positive": procedure.positive,
        "selected": summary.has_positive.then(|| context.model(context.lead()).name),
        "level": procedure.level,
        "interval": procedure.interval,
        "filter": procedure.conditions.rows,
        "cluster": procedure.conditions.cluster,
        "repeats": procedure.conditions.repeats,
        "assumed_prevalence": procedure.assumed_prevalence,
    });
    // These are moved in, because the macro would copy what can be very long lists.
    report["models"] = models;
    report["comparisons"] = parts.pairs.into_values().collect();
    parts.lists.into_iter().for_each(|(name, list)| report[name] = list.into());
    report["warnings"] = json!(parts.warnings);
    report
}

fn model(context: Context, model: &ModelAtThreshold, of_analyses: Json) -> Json {
    let (summary, (positives, negatives)) = (model.summary, model.sweep.totals());
    let methods = [AucEstimate::interval, AucEstimate::score_interval, AucEstimate::leading_interval];
    let [usual, score, leading] =
        methods.map(|method| Some(method(&summary.estimate, context.settings.level).ok()?.0));
    let mut fields = json!({
        "name": model.name, "lower": summary.lower,
        "positives": positives, "negatives": negatives, "dropped": summary.dropped,
        "auc": summary.auc.value, "auc_ci": usual, "auc_ci_score": score, "auc_ci_leading": leading,
        "auc_p": summary.auc_p.ok(),
    });
    for &metric in CurveMetric::ALL {
        fields[metric.id()] = summary.curve_metric(metric).value.into();
    }
    extend(&mut fields, of_analyses);
    fields["point"] = point(context, model.index);
    fields
}

fn extend(fields: &mut Json, more: Json) {
    if let (Json::Object(fields), Json::Object(more)) = (fields, more) {
        fields.extend(more);
    }
}

/// The point is null with many classes, and where the model cannot meet the goal.
pub fn point(context: Context, index: usize) -> Json {
    if !context.evaluation.summary.has_positive || !context.has_point(index) {
        return Json::Null;
    }
    let (model, origin) = (&context.model(index), context.settings.models[index].origin);
    let mut fields = point_json(context, model);
    fields["tie"] = context.is_tie(index).into();
    fields["prespecified"] = (origin == Origin::Prespecified).into();
    fields["origin"] = json!(origin);
    fields
}

fn classes(report: &ClassReport, of_analyses: Json) -> Json {
    let names = Vec::from_iter(report.classes.iter().map(|class| &class.name));
    let mut fields = json!({ "names": names, "matrix": report.counts, "accuracy": report.accuracy.value });
    for (at, (name, mean)) in report.macro_means.named().into_iter().enumerate() {
        fields[name] = report.classes.iter().map(|class| class.metrics.named()[at].1.value).collect();
        fields[format!("macro_{name}")] = mean.value.into();
    }
    fields["hand_till_auc"] = report.hand_till.value.into();
    extend(&mut fields, of_analyses);
    json!({ "name": report.name, "dropped": report.dropped, "classes": fields })
}

fn labels(report: &LabelReport) -> Json {
    let each = |at: usize| Vec::from_iter(report.labels.iter().map(|label| label.numbers()[at].value));
    let [of_macro, micro] = &report.means;
    let fields = json!({
        "names": Vec::from_iter(report.labels.iter().map(|label| &label.name)),
        "positives": each(0), "negatives": each(1), "auc": each(2), "average_precision": each(3),
        "macro_auc": of_macro.auc.value, "macro_average_precision": of_macro.average_precision.value,
        "micro_auc": micro.auc.value, "micro_average_precision": micro.average_precision.value,
    });
    json!({ "name": report.name, "labels": fields })
}
