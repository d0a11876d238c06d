//! The paragraph gives Methods and Results as a paper would have them.

use crate::analyses::draft::{Draft, Section};
use crate::metrics::Metric::{self, Npv, Precision, Specificity, Tpr};
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::evaluation::Summary;
use crate::model::threshold::Threshold;
use crate::text::numbers::{count, decimal, level, percent, range};
use crate::text::words::{counted, listed, quoted, shortened};
use crate::views::decision::{goal_text, recommendation};

/// The warnings with these codes are limitations that a reader of the paper should know.
const LIMITATIONS: [&str; 3] = ["interval_too_narrow", "repeated_ids", "censored_scores"];

/// Only the user knows whether a threshold was prespecified. A threshold that a goal chose never was.
pub fn paragraph(context: Context, draft: &Draft, is_prespecified: bool) -> String {
    let summary = &context.evaluation.summary;
    let lost = summary.left_out.iter().map(|it| format!("{} with {}", counted(it.rows, "row"), it.reason));
    let lost = listed(lost.collect());
    let left_out = if lost.is_empty() { "No row was left out." } else { &format!("We left out {lost}.") };
    let (methods, results) = match summary.has_positive {
        true => (methods(context, draft, is_prespecified), results(context, draft)),
        false => classes(summary),
    };
    let tool = format!("The analysis was made with ROC Explorer {}.", env!("CARGO_PKG_VERSION"));
    format!("Methods. {} {left_out} {tool}\n\nResults. {}", methods.join(" "), results.join(" "))
}

fn methods(context: Context, draft: &Draft, is_prespecified: bool) -> Vec<String> {
    let (summary, settings) = (&context.evaluation.summary, context.settings);
    let (visible, candidates) = (context.visible_indices(), settings.models.len());
    let names = listed(visible.iter().map(|&model| context.short_name(model)).collect());
    let (label, positive) = (quoted(&summary.label), quoted(&summary.positive));
    let task = format!("{names} against {label} by ROC analysis, with {positive} as the positive class");
    let mut sentences = vec![format!("We assessed {task}.")];
    if visible.len() < candidates {
        sentences.push(format!("That is a pick from {candidates} candidates, which no result allows for."));
    }
    sentences.push("The area under the curve (AUC) is by trapezoids.".into());
    let interval = format!("{} confidence interval (CI)", level(settings.level));
    sentences.push(match context.visible().any(|model| model.summary.has_weights) {
        true => "Weighted rows have no intervals or tests.".into(),
        false => format!("Its {interval} is DeLong's, and those of rates are Wilson's."),
    });
    sentences.extend(draft.methods.of(Section::AllModels));
    let is_usual = context.visible().all(|model| *model.threshold == Threshold::usual());
    let is_assured = settings.follows_goal() && settings.goal.confidence().is_some();
    let goal = goal_text(&settings.goal, &settings.params);
    let (choice, is_optimistic) = match () {
        _ if settings.follows_goal() => (format!("chosen from these data, for {goal}"), !is_assured),
        _ if is_prespecified => ("fixed beforehand".into(), false),
        _ if is_usual => ("left at the usual 0.5".into(), false),
        _ => ("chosen from these data".into(), true),
    };
    sentences.push(format!("Each threshold was {choice}."));
    if is_assured {
        sentences.push("That assurance is one-sided, and rests on order statistics.".into());
    }
    let validated = Vec::from_iter(visible.iter().flat_map(|&model| draft.methods.of(Section::Point(model))));
    if is_optimistic && validated.is_empty() {
        sentences.push("The rates at it are therefore likely to be optimistic.".into());
    }
    sentences.extend(validated);
    let prevalence = settings.params.prevalence.map(level);
    sentences.extend(prevalence.map(|share| format!("Predictive values assume a prevalence of {share}.")));
    // Each model and each pair states its method, and most of those are the same.
    sentences.dedup();
    sentences
}

fn results(context: Context, draft: &Draft) -> Vec<String> {
    let (rows, confidence) = (&context.selected().summary.rows, context.settings.level);
    let have_same_rows = context.visible().all(|model| model.summary.rows == *rows);
    let mut sentences = Vec::from_iter(have_same_rows.then(|| format!("There were {rows}.")));
    for model @ ModelAtThreshold { index, summary, .. } in context.visible() {
        let name = context.short_name(index);
        sentences.extend((!have_same_rows).then(|| format!("For {name} there were {}.", summary.rows)));
        let interval = summary.auc_interval(confidence).map(|ends| range(ends, decimal));
        let interval = interval.map_or(String::new(), |ends| format!(" ({} CI {ends})", level(confidence)));
        sentences.push(format!("The AUC of {name} was {}{interval}.", summary.auc.text));
        sentences.extend(draft.results.of(Section::Auc(index)));
        sentences.extend(draft.results.of(Section::Curve(index)));
        let has_point = context.has_point(index);
        sentences.push(if has_point { point(context, &model) } else { recommendation(context, index).text });
        sentences.extend(draft.results.of(Section::Point(index)));
    }
    sentences.extend(draft.results.of(Section::AllModels));
    let limitations = draft.warnings.iter().filter(|warning| LIMITATIONS.contains(&warning.code.as_str()));
    sentences.extend(limitations.map(|warning| warning.message.clone()));
    sentences
}

fn point(context: Context, model: &ModelAtThreshold) -> String {
    let rate = |(name, metric): (&str, Metric)| {
        let counted = metric.fraction(&model.confusion).zip(context.interval(metric, model));
        let detail = counted.map_or(String::new(), |((part, whole), ends)| {
            format!(" ({}/{}; CI {})", count(part), count(whole), range(ends, percent))
        });
        format!("{name} {}{detail}", metric.text(&model.confusion, &context.settings.params))
    };
    let rates = [("sensitivity", Tpr), ("specificity", Specificity), ("PPV", Precision), ("NPV", Npv)];
    let side = if model.summary.lower { "less" } else { "more" };
    let rule = match model.threshold {
        Threshold::Nobody => "nobody".into(),
        threshold => format!("{} or {side}", threshold.shown(model.sweep)),
    };
    format!("Calling {rule} positive gave {}.", listed(rates.map(rate).into()))
}

fn classes(summary: &Summary) -> (Vec<String>, Vec<String>) {
    let methods = format!(
        "We assessed the predicted classes against {}; where there are scores, the highest is the prediction. \
         Macro means are plain means over the classes that have rows, each taken against the rest.",
        quoted(&summary.label)
    );
    let results = summary.class_reports.iter().map(|it| {
        let (name, means) = (shortened(&it.name, 60), &it.macro_means);
        let areas = format!(", macro AUC {}, Hand and Till's AUC {}", means.auc.text, it.hand_till.text);
        let areas = if it.hand_till.value.is_some() { &areas } else { "" };
        let (rows, accuracy, f1) = (&it.rows, &it.accuracy.text, &means.f1.text);
        format!("On {rows}, {name} had accuracy {accuracy}{areas} and macro F1 {f1}.")
    });
    (vec![methods], results.collect())
}
