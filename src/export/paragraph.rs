//! The paragraph gives Methods and Results as a paper would have them.

use super::methods::methods;
use crate::input::warning::WarningCode;
use crate::metrics::Metric::{self, Npv, Precision, Specificity, Tpr};
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::evaluation::Summary;
use crate::model::labels::LabelSummary;
use crate::model::threshold::Threshold;
use crate::report::parts::{ReportParts, Section};
use crate::stats::auc_inference::AucMethod;
use crate::text::numbers::{count, decimal, level, percent, range};
use crate::text::words::{listed, quoted, shortened};
use crate::views::decision::recommendation;

/// The warnings with these codes are limitations that a reader of the paper should know.
const LIMITATIONS: [WarningCode; 4] = [
    WarningCode::RepeatedIds,
    WarningCode::SplitsPooled,
    WarningCode::ClustersShared,
    WarningCode::CensoredScores,
];

pub fn paragraph(context: Context, parts: &ReportParts) -> String {
    let (summary, procedure) = (&context.evaluation.summary, &parts.procedure);
    let lost = procedure
        .left_out
        .iter()
        .map(|loss| format!("{} with {}", context.cases(loss.rows as f64), loss.reason));
    let lost = listed(lost.collect());
    let left_out = match (&procedure.conditions.rows, lost.is_empty()) {
        (Some(rows), true) => format!("We report on the {} {rows}.", context.noun()),
        (Some(rows), false) => format!("We report on the {} {rows}, and excluded {lost}.", context.noun()),
        (None, true) => format!("No {} were excluded.", context.noun()),
        (None, false) => format!("We excluded {lost}."),
    };
    let (methods, results) = match summary.has_positive {
        true => (methods(context, parts), results(context, parts)),
        false if summary.class_reports.is_empty() => labels(summary),
        false => classes(summary),
    };
    let tool = format!("We used ROC Explorer {}.", env!("CARGO_PKG_VERSION"));
    let text = format!("Methods. {} {left_out} {tool}\n\nResults. {}", methods.join(" "), results.join(" "));
    let references = parts.references();
    if references.is_empty() { text } else { format!("{text}\n\nReferences.\n{}", references.join("\n")) }
}

fn results(context: Context, parts: &ReportParts) -> Vec<String> {
    let (rows, confidence) = (&context.selected().summary.rows, context.settings.level);
    let have_same_rows = context.visible().all(|model| model.summary.rows == *rows);
    let sample = |model: &ModelAtThreshold| {
        let (summary, c) = (&context.evaluation.summary, model.confusion);
        let weight = format!("a total weight of {}", count(c.total()));
        let size = if model.summary.has_weights { weight } else { context.cases(c.total()) };
        let positives =
            format!("{} {}{}", count(c.positives()), summary.positive_noun, summary.positive_note());
        format!("{size}: {positives} and {} {}", count(c.negatives()), summary.negative_noun)
    };
    let mut sentences =
        Vec::from_iter(have_same_rows.then(|| format!("The sample had {}.", sample(&context.selected()))));
    for model @ ModelAtThreshold { index, summary, .. } in context.visible() {
        let name = context.short_name(index);
        sentences
            .extend((!have_same_rows).then(|| format!("For {name}, the sample had {}.", sample(&model))));
        let interval = summary.leading_interval(confidence).map_or(String::new(), |(ends, method)| {
            let other = summary
                .estimate
                .interval(confidence)
                .ok()
                .map(|(ends, _)| ends)
                .filter(|_| method == AucMethod::Newcombe);
            let other =
                other.map_or(String::new(), |ends| format!("; by DeLong's method {}", range(ends, decimal)));
            format!(" ({} CI {}{other})", level(confidence), range(ends, decimal))
        });
        sentences.push(format!("The AUC of {name} was {}{interval}.", summary.auc.text));
        sentences.extend(parts.results.of(Section::Auc(index)));
        sentences.extend(parts.results.of(Section::Curve(index)));
        let has_point = context.has_point(index);
        sentences.push(if has_point { point(context, &model) } else { recommendation(context, index).text });
        sentences.extend(parts.results.of(Section::Point(index)));
    }
    sentences.extend(parts.results.of(Section::AllModels));
    let limitations = parts.warnings.iter().filter(|warning| LIMITATIONS.contains(&warning.code));
    sentences.extend(limitations.map(|warning| warning.message.clone()));
    sentences
}

fn point(context: Context, model: &ModelAtThreshold) -> String {
    let rate = |metric: Metric| {
        let name = context.settings.terms.short(metric);
        let counted = metric.fraction(&model.confusion).zip(context.interval(metric, model));
        let detail = counted.map_or(String::new(), |((part, whole), ends)| {
            let corrected = context.corrected(model).and_then(|c| metric.of(&c, &model.params).ok());
            let corrected =
                corrected.map_or(String::new(), |value| format!("corrected {}, ", percent(value)));
            format!(" ({}/{}; {corrected}CI {})", count(part), count(whole), range(ends, percent))
        });
        let assumed = metric.assumed_prevalence(&context.settings.params);
        let detail =
            assumed.map_or(detail, |share| format!(" (at an assumed prevalence of {})", level(share)));
        format!("{name} was {}{detail}", metric.text(&model.confusion, &context.settings.params))
    };
    let rates = [Tpr, Specificity, Precision, Npv];
    let side = if model.summary.lower { "less" } else { "more" };
    let rule = match model.threshold {
        Threshold::None => "With no case predicted positive".into(),
        threshold => format!("With scores of {} or {side} predicted positive", threshold.shown(model.sweep)),
    };
    format!("{rule}, {}.", listed(rates.map(rate).into()))
}

fn classes(summary: &Summary) -> (Vec<String>, Vec<String>) {
    let methods = format!(
        "We assessed the predicted classes against {}; where there are scores, the highest is the prediction. \
         Macro means are plain means over the classes that have rows, each taken against the rest.",
        quoted(&summary.label)
    );
    let results = summary.class_reports.iter().map(|report| {
        let (name, means) = (shortened(&report.name, 60), &report.macro_means);
        let areas = format!(", macro AUC {}, Hand and Till's AUC {}", means.auc.text, report.hand_till.text);
        let areas = if report.hand_till.value.is_some() { &areas } else { "" };
        let (rows, accuracy, f1) = (&report.rows, &report.accuracy.text, &means.f1.text);
        let result = format!("On {rows}, {name} had accuracy {accuracy}{areas} and macro F1 {f1}.");
        [result].into_iter().chain(report.notes.clone()).collect::<Vec<_>>().join(" ")
    });
    (vec![methods], results.collect())
}

fn labels(summary: &Summary) -> (Vec<String>, Vec<String>) {
    let methods = "We assessed each label as a problem of two classes. The macro mean is the plain mean over the labels, \
        and the micro mean pools all pairs of a case and a label.";
    let results = summary.label_reports.iter().map(|report| {
        let [of_macro, micro] = report.means.each_ref().map(|mean| &mean.auc.text);
        let (rows, name) = (&report.rows, shortened(&report.name, 60));
        let auc = |label: &LabelSummary| format!("{} for {}", label.auc.text_or("undefined"), shortened(&label.name, 60));
        let each = listed(report.labels.iter().map(auc).collect());
        let note = report.note.as_ref().map_or(String::new(), |note| format!(" {note}"));
        format!("On {rows}, {name} had a macro AUC of {of_macro} and a micro AUC of {micro}. The AUC was {each}.{note}")
    });
    (vec![methods.into()], results.collect())
}
