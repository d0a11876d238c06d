//! The paragraph gives Methods and Results as a paper would have them.

use super::references::with_references;
use crate::analyses::draft::{Draft, Section};
use crate::metrics::Metric::{self, Npv, Precision, Specificity, Tpr};
use crate::metrics::goal::Goal;
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::evaluation::Summary;
use crate::model::threshold::Threshold;
use crate::stats::interval::IntervalMethod;
use crate::text::numbers::{count, decimal, level, percent, range};
use crate::text::words::{capitalised, listed, quoted, shortened};
use crate::views::decision::{goal_text, recommendation};
use crate::views::net_benefit;

/// The warnings with these codes are limitations that a reader of the paper should know.
const LIMITATIONS: [&str; 2] = ["repeated_ids", "censored_scores"];

pub fn paragraph(context: Context, draft: &Draft) -> String {
    let summary = &context.evaluation.summary;
    let lost =
        summary.left_out.iter().map(|it| format!("{} with {}", context.cases(it.rows as f64), it.reason));
    let lost = listed(lost.collect());
    let left_out = match (&summary.conditions.rows, lost.is_empty()) {
        (Some(rows), true) => format!("We report on the {} {rows}.", context.noun()),
        (Some(rows), false) => format!("We report on the {} {rows}, and excluded {lost}.", context.noun()),
        (None, true) => format!("No {} were excluded.", context.noun()),
        (None, false) => format!("We excluded {lost}."),
    };
    let (methods, results) = match summary.has_positive {
        true => (methods(context, draft), results(context, draft)),
        false if summary.class_reports.is_empty() => labels(summary),
        false => classes(summary),
    };
    let tool = format!("We used ROC Explorer {}.", env!("CARGO_PKG_VERSION"));
    with_references(format!(
        "Methods. {} {left_out} {tool}\n\nResults. {}",
        methods.join(" "),
        results.join(" ")
    ))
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
    let chosen = |goal: &Goal| format!("chosen from these data, for {}.", goal_text(goal, context));
    let origin = match goal {
        Some(_) if !context.has_point(index) => return None,
        Some(goal) if context.follows_goal(index) && context.conditions().chosen_on.is_some() => {
            let filter = context.conditions().chosen_on.clone().unwrap_or_default();
            format!(
                "chosen on the {} where {filter}, for {}. No other result uses them.",
                context.noun(),
                goal_text(&goal, context)
            )
        }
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
    let task = format!(
        "{names} against {label} by receiver operating characteristic (ROC) analysis, with {positive} as the positive class"
    );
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
        let of_auc = match model.summary.leading_interval(settings.level) {
            _ if model.summary.has_weights => {
                let is_resampled =
                    draft.models.get(&model.index).is_some_and(|it| !it["bootstrap"]["auc_ci"].is_null());
                let effect = if is_resampled {
                    "the only intervals are from the bootstrap"
                } else {
                    "no intervals or tests are given"
                };
                return Some(format!("the data are weighted, so {effect}."));
            }
            Ok((_, "Obuchowski")) => "Obuchowski's method for the AUC (Obuchowski 1997), and ",
            Ok((_, "Newcombe")) => {
                "Newcombe's score method for the AUC, which suits small samples (Newcombe 2006), and "
            }
            Ok(_) => "DeLong's method for the AUC (DeLong et al. 1988), and ",
            Err(_) => "",
        };
        let of_rates = match settings.interval {
            _ if model.summary.has_clusters => {
                "Wilson's score method (Wilson 1927) on the effective sample size"
            }
            IntervalMethod::Wilson => "Wilson's score method (Wilson 1927)",
            IntervalMethod::Exact => "the exact binomial method (Clopper and Pearson 1934)",
        };
        Some(format!("the {intervals} were computed by {of_auc}{of_rates} for proportions."))
    }));
    sentences.extend(
        summary
            .conditions
            .cluster
            .iter()
            .map(|it| format!("All intervals and tests allow for clustering by {it}.")),
    );
    sentences.extend(by_model(&|model| draft.methods.of(Section::Curve(model.index)).next()));
    let benefit = "net benefit was computed by decision curve analysis (Vickers and Elkin 2006).";
    sentences.extend(by_model(&|model| benefit_of(context, draft, model).map(|_| benefit.into())));
    sentences.extend(draft.methods.of(Section::AllModels));
    let pair_name = |pair: [usize; 2]| pair.map(|model| context.short_name(model)).join(" against ");
    let of_pair = |&pair: &[usize; 2]| (pair_name(pair), draft.methods.of(Section::Pair(pair)).next());
    sentences.extend(grouped(draft.pairs.keys().map(of_pair)));
    sentences.extend(by_model(&|model| origin(context, draft, model)));
    sentences.extend(by_model(&|model| draft.methods.of(Section::Point(model.index)).next()));
    let prevalence = settings.params.prevalence.map(level);
    sentences.extend(
        prevalence.map(|share| format!("Predictive values and net benefit assume a prevalence of {share}.")),
    );
    // Each pair, and each model's groups, state the same method.
    let mut seen = std::collections::HashSet::new();
    sentences.retain(|sentence| seen.insert(sentence.clone()));
    sentences
}

fn results(context: Context, draft: &Draft) -> Vec<String> {
    let (rows, confidence) = (&context.selected().summary.rows, context.settings.level);
    let have_same_rows = context.visible().all(|model| model.summary.rows == *rows);
    let sample = |model: &ModelAtThreshold| {
        let (Summary { positive_noun, negative_noun, label, positive, .. }, c) =
            (&context.evaluation.summary, model.confusion);
        let which = if positive_noun == positive {
            String::new()
        } else {
            format!(" ({} = {})", shortened(label, 24), shortened(positive, 24))
        };
        let size = if model.summary.has_weights {
            format!("a total weight of {}", count(c.total()))
        } else {
            context.cases(c.total())
        };
        format!(
            "{size}: {} {positive_noun}{which} and {} {negative_noun}",
            count(c.positives()),
            count(c.negatives())
        )
    };
    let mut sentences =
        Vec::from_iter(have_same_rows.then(|| format!("The sample had {}.", sample(&context.selected()))));
    for model @ ModelAtThreshold { index, summary, .. } in context.visible() {
        let name = context.short_name(index);
        sentences
            .extend((!have_same_rows).then(|| format!("For {name}, the sample had {}.", sample(&model))));
        let interval = summary.leading_interval(confidence).map_or(String::new(), |(ends, name)| {
            let other = summary.auc_interval(confidence).ok().filter(|_| name == "Newcombe");
            let other =
                other.map_or(String::new(), |ends| format!("; by DeLong's method {}", range(ends, decimal)));
            format!(" ({} CI {}{other})", level(confidence), range(ends, decimal))
        });
        sentences.push(format!("The AUC of {name} was {}{interval}.", summary.auc.text));
        sentences.extend(draft.results.of(Section::Auc(index)));
        sentences.extend(draft.results.of(Section::Curve(index)));
        let has_point = context.has_point(index);
        sentences.push(if has_point { point(context, &model) } else { recommendation(context, index).text });
        sentences.extend(benefit_of(context, draft, &model));
        sentences.extend(draft.results.of(Section::Point(index)));
    }
    sentences.extend(draft.results.of(Section::AllModels));
    let limitations = draft.warnings.iter().filter(|warning| LIMITATIONS.contains(&warning.code.as_str()));
    sentences.extend(limitations.map(|warning| warning.message.clone()));
    sentences
}

/// Net benefit goes with calibration, since both take the scores for probabilities.
fn benefit_of(context: Context, draft: &Draft, model: &ModelAtThreshold) -> Option<String> {
    draft.models.get(&model.index)?.get("calibration").filter(|_| context.has_point(model.index))?;
    let [own, all] = net_benefit::of(context, model).ok()?.map(decimal);
    Some(format!("The net benefit there was {own}, against {all} for treating all."))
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

fn labels(summary: &Summary) -> (Vec<String>, Vec<String>) {
    let methods = "We assessed each label as a problem of two classes. The macro mean is the plain mean over the labels, \
        and the micro mean pools all pairs of a case and a label.";
    let results = summary.label_reports.iter().map(|it| {
        let ([of_macro, micro], name) = (it.means.each_ref().map(|mean| &mean.auc.text), shortened(&it.name, 60));
        let each = listed(it.labels.iter().map(|it| format!("{} for {}", it.auc.text_or("undefined"), shortened(&it.name, 60))).collect());
        let note = it.note.as_ref().map_or(String::new(), |note| format!(" {note}"));
        format!("On {}, {name} had a macro AUC of {of_macro} and a micro AUC of {micro}. The AUC was {each}.{note}", it.rows)
    });
    (vec![methods.into()], results.collect())
}
