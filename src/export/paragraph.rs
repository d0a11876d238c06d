//! The paragraph gives Methods and Results as a paper would have them.

use crate::analyses::draft::{Draft, Section};
use crate::metrics::Metric::{self, Npv, Precision, Specificity, Tpr};
use crate::metrics::goal::Goal;
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::evaluation::Summary;
use crate::model::threshold::Threshold;
use crate::text::numbers::{count, decimal, level, percent, range};
use crate::text::words::{capitalised, counted, listed, quoted, shortened};
use crate::views::decision::{goal_text, recommendation};

/// The warnings with these codes are limitations that a reader of the paper should know.
const LIMITATIONS: [&str; 3] = ["interval_too_narrow", "repeated_ids", "censored_scores"];

pub fn paragraph(context: Context, draft: &Draft) -> String {
    let summary = &context.evaluation.summary;
    let lost = summary.left_out.iter().map(|it| format!("{} with {}", counted(it.rows, "row"), it.reason));
    let lost = listed(lost.collect());
    let left_out = if lost.is_empty() { "No row was left out." } else { &format!("We left out {lost}.") };
    let (methods, results) = match summary.has_positive {
        true => (methods(context, draft), results(context, draft)),
        false => classes(summary),
    };
    let tool = format!("The analysis was made with ROC Explorer {}.", env!("CARGO_PKG_VERSION"));
    format!("Methods. {} {left_out} {tool}\n\nResults. {}", methods.join(" "), results.join(" "))
}

/// Writes each distinct clause once, and names its subjects unless it is true of all of them.
fn grouped(clauses: impl Iterator<Item = (String, Option<String>)>) -> Vec<String> {
    let (clauses, mut sentences) = (Vec::from_iter(clauses), Vec::new());
    for (at, clause) in clauses.iter().enumerate().filter_map(|(at, it)| Some((at, it.1.as_ref()?))) {
        let shares = |other: &&(String, Option<String>)| other.1.as_ref() == Some(clause);
        let subjects = Vec::from_iter(clauses.iter().filter(shares).map(|it| it.0.clone()));
        if clauses[..at].iter().any(|it| shares(&it)) {
            continue;
        }
        sentences.push(match subjects.len() == clauses.len() {
            true => capitalised(clause),
            false => format!("For {}, {clause}", listed(subjects)),
        });
    }
    sentences
}

/// Says how a model's threshold was chosen, if it has one.
fn origin(context: Context, draft: &Draft, model: &ModelAtThreshold) -> Option<String> {
    let (index, goal) = (model.index, context.goal_of(model.index));
    let is_validated = goal.is_some() && draft.methods.of(Section::Point(index)).next().is_some();
    let bias = if is_validated { "" } else { " The rates at it are therefore likely to be optimistic." };
    let chosen = |goal: &Goal| format!("chosen from these data, for {}.", goal_text(goal, context.settings));
    let origin = match goal {
        Some(_) if !context.has_point(index) => return None,
        Some(goal) if goal.confidence().is_some() => {
            chosen(&goal) + " That assurance is one-sided, and rests on order statistics."
        }
        Some(goal) => chosen(&goal) + bias,
        None if context.settings.models[index].is_prespecified => "prespecified.".into(),
        None if *model.threshold == Threshold::usual() => "left at the usual 0.5.".into(),
        None => format!("chosen from these data.{bias}"),
    };
    Some(format!("the threshold was {origin}"))
}

fn methods(context: Context, draft: &Draft) -> Vec<String> {
    let (summary, settings) = (&context.evaluation.summary, context.settings);
    let (visible, candidates) = (context.visible_indices(), settings.models.len());
    let names = listed(visible.iter().map(|&model| context.short_name(model)).collect());
    let (label, positive) = (quoted(&summary.label), quoted(&summary.positive));
    let task = format!("{names} against {label} by ROC analysis, with {positive} as the positive class");
    let mut sentences = vec![format!("We assessed {task}.")];
    if visible.len() < candidates {
        sentences.push(format!(
            "These were selected from {candidates} candidates, and no result is adjusted for that."
        ));
    }
    sentences.push("The area under the curve (AUC) was computed by the trapezoidal rule.".into());
    let by_model = |clause: &dyn Fn(&ModelAtThreshold) -> Option<String>| {
        grouped(context.visible().map(|model| (context.short_name(model.index), clause(&model))))
    };
    let intervals = format!("{} confidence intervals (CI)", level(settings.level));
    sentences.extend(by_model(&|model| {
        Some(match model.summary.auc_interval(settings.level) {
            _ if model.summary.has_weights => {
                "the rows have weights, so no intervals or tests are given.".into()
            }
            Ok(_) => format!("the {intervals} are by DeLong's method for the AUC and by Wilson's for rates."),
            Err(_) => format!("the {intervals} of rates are by Wilson's method."),
        })
    }));
    sentences.extend(draft.methods.of(Section::AllModels));
    let pair_name = |pair: [usize; 2]| pair.map(|model| context.short_name(model)).join(" against ");
    let of_pair = |&pair: &[usize; 2]| (pair_name(pair), draft.methods.of(Section::Pair(pair)).next());
    sentences.extend(grouped(draft.pairs.keys().map(of_pair)));
    sentences.extend(by_model(&|model| origin(context, draft, model)));
    sentences.extend(by_model(&|model| draft.methods.of(Section::Point(model.index)).next()));
    let prevalence = settings.params.prevalence.map(level);
    sentences.extend(prevalence.map(|share| format!("Predictive values assume a prevalence of {share}.")));
    // Each pair states the same method.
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
    let rate = |metric: Metric| {
        let name = context.settings.terms.short(metric);
        let counted = metric.fraction(&model.confusion).zip(context.interval(metric, model));
        let detail = counted.map_or(String::new(), |((part, whole), ends)| {
            format!(" ({}/{}; CI {})", count(part), count(whole), range(ends, percent))
        });
        let assumed = metric.assumed_prevalence(&context.settings.params);
        let detail = assumed.map_or(detail, |it| format!(" (at an assumed prevalence of {})", level(it)));
        format!("{name} was {}{detail}", metric.text(&model.confusion, &context.settings.params))
    };
    let rates = [Tpr, Specificity, Precision, Npv];
    let side = if model.summary.lower { "less" } else { "more" };
    let rule = match model.threshold {
        Threshold::Nobody => "With no case predicted positive".into(),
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
    let results = summary.class_reports.iter().map(|it| {
        let (name, means) = (shortened(&it.name, 60), &it.macro_means);
        let areas = format!(", macro AUC {}, Hand and Till's AUC {}", means.auc.text, it.hand_till.text);
        let areas = if it.hand_till.value.is_some() { &areas } else { "" };
        let (rows, accuracy, f1) = (&it.rows, &it.accuracy.text, &means.f1.text);
        let result = format!("On {rows}, {name} had accuracy {accuracy}{areas} and macro F1 {f1}.");
        [result].into_iter().chain(it.notes.clone()).collect::<Vec<_>>().join(" ")
    });
    (vec![methods], results.collect())
}
