//! Methods and Results, as a paper would have them.

use super::areas::{auc_interval, partial_text};
use super::compare::Comparison;
use super::decision::{answer, goal_text};
use super::dossier::Dossier;
use super::metrics::interval;
use super::threshold::Threshold;
use super::view::Shown;
use crate::stats::metric::Metric;
use crate::text::numbers::{self, count, decimal, level, percent};
use crate::text::words::listed;
use crate::text::words::{counted, quoted, shortened};

/// Only the user knows whether a threshold was fixed before these data were seen; a goal's never was.
pub fn paragraph(dossier: &Dossier, was_fixed: bool) -> String {
    let summary = &dossier.study.analysis.summary;
    let lost = summary.left_out.iter().map(|it| format!("{} with {}", counted(it.rows, "row"), it.reason));
    let left_out = match summary.left_out.is_empty() {
        true => "No row was left out.".into(),
        false => format!("We left out {}.", listed(lost.collect())),
    };
    let (methods, results) =
        if summary.has_positive { (methods(dossier, was_fixed), results(dossier)) } else { classes(dossier) };
    let tool = format!("The analysis was made with ROC Explorer {}.", env!("CARGO_PKG_VERSION"));
    format!("Methods. {} {left_out} {tool}\n\nResults. {}", methods.join(" "), results.join(" "))
}

fn methods(dossier: &Dossier, was_fixed: bool) -> Vec<String> {
    let (analysis, view) = (&dossier.study.analysis, dossier.view);
    let (summary, level) = (&analysis.summary, level(view.level));
    let mut said = vec![format!(
        "We assessed {} against {} by ROC analysis, with {} as the positive class.",
        listed(view.shown(analysis).map(|model| view.short_name(model.index)).collect()),
        quoted(&summary.label),
        quoted(&summary.positive)
    )];
    if view.shown(analysis).count() < view.models.len() {
        said.push(format!(
            "That is a pick from {} candidates, which no result allows for.",
            view.models.len()
        ));
    }
    said.push(match view.shown(analysis).any(|model| summary.models[model.index].has_weights) {
        true => "The area under the curve (AUC) is by trapezoids. Weighted rows have no intervals or tests.".into(),
        false => format!("The area under the curve (AUC) is by trapezoids. Its {level} confidence interval (CI) is DeLong's, and those of rates are Wilson's."),
    });
    if dossier.comparisons.iter().any(|(it, _)| it.p.is_some()) {
        let holm = if dossier.comparisons.len() > 1 { ", with Holm's adjustment" } else { "" };
        said.push(format!("AUCs were compared by DeLong's two-sided test{holm}."));
    }
    said.extend(
        dossier
            .findings
            .differences
            .first()
            .map(|band| format!("The curves were compared by a {}", band.method)),
    );
    let is_usual = view.shown(analysis).all(|it| view.models[it.index].threshold == Threshold::usual());
    said.push(match (dossier.follows_goal(), was_fixed) {
        (true, _) => {
            format!("Each threshold was chosen from these data, for {}.", goal_text(&view.goal, &view.stakes))
        }
        (false, true) => "Each threshold was fixed beforehand.".into(),
        (false, false) if is_usual => "Each threshold was left at the usual 0.5.".into(),
        (false, false) => "Each threshold was chosen from these data.".into(),
    });
    if dossier.follows_goal() && view.goal.confidence().is_some() {
        said.push("That assurance is one-sided, and rests on order statistics.".into());
    }
    said.extend(match dossier.findings.validations.first() {
        Some(validation) => {
            Some(format!("The choice was repeated and judged on held-out rows, by {}.", validation.method))
        }
        None => {
            (if dossier.follows_goal() { view.goal.confidence().is_none() } else { !was_fixed && !is_usual })
                .then(|| "The rates at it are therefore likely to be optimistic.".into())
        }
    });
    said.extend(
        view.stakes
            .prevalence
            .map(|it| format!("Predictive values assume a prevalence of {}.", numbers::level(it))),
    );
    said
}

fn results(dossier: &Dossier) -> Vec<String> {
    let (analysis, view) = (&dossier.study.analysis, dossier.view);
    let rows = Vec::from_iter(view.shown(analysis).map(|model| &analysis.summary.models[model.index].rows));
    let have_same_rows = rows.iter().all(|it| *it == rows[0]);
    let mut said = Vec::from_iter(have_same_rows.then(|| format!("There were {}.", rows[0])));
    for model in view.shown(analysis) {
        let (summary, name) = (&analysis.summary.models[model.index], view.short_name(model.index));
        said.extend((!have_same_rows).then(|| format!("For {name} there were {}.", summary.rows)));
        let interval = auc_interval(summary, view.level)
            .map(|it| format!(" ({} CI {})", level(view.level), numbers::range(it, decimal)));
        said.push(format!("The AUC of {name} was {}{}.", summary.auc.text, interval.unwrap_or_default()));
        said.extend(
            dossier
                .folds
                .iter()
                .filter(|it| it.model == model.index)
                .map(|it| format!("By fold: {}.", it.text)),
        );
        said.push(if dossier.has_point(model.index) {
            point(dossier, &model)
        } else {
            answer(analysis, view, model.index).text
        });
        let validations = dossier.findings.validations.iter().filter(|it| it.model == model.index);
        said.extend(validations.flat_map(|it| it.sentences.clone()));
    }
    said.extend(partial_text(analysis, view));
    said.extend(dossier.comparisons.iter().map(|(it, _)| comparison(dossier, it)));
    said.extend(
        dossier.findings.differences.iter().map(|band| format!("Along the curves: {}", band.verdict)),
    );
    let doubts = dossier
        .warnings
        .iter()
        .filter(|it| ["interval_too_narrow", "repeated_ids", "censored_scores"].contains(&it.code.as_str()));
    said.extend(doubts.map(|warning| warning.message.clone()));
    said
}

/// It names the pair among several, and the AUCs where the shared rows give others than those above.
fn comparison(dossier: &Dossier, it: &Comparison) -> String {
    let ([a, b], models) =
        (it.pair.map(|model| dossier.view.short_name(model)), &dossier.study.analysis.summary.models);
    match it.aucs {
        [Some(of_a), Some(of_b)] if it.aucs != it.pair.map(|model| models[model].auc.value) => format!(
            "On the {} rows that both scored, the AUC was {} for {a} and {} for {b}. {}",
            count(it.rows),
            decimal(of_a),
            decimal(of_b),
            it.sentence
        ),
        _ if dossier.comparisons.len() > 1 => format!("{a} against {b}: {}", it.sentence),
        _ => it.sentence.clone(),
    }
}

fn point(dossier: &Dossier, model: &Shown) -> String {
    let (view, c) = (dossier.view, model.sweep.confusion(model.step));
    let summary = &dossier.study.analysis.summary.models[model.index];
    let rates = [
        ("sensitivity", Metric::Tpr),
        ("specificity", Metric::Specificity),
        ("PPV", Metric::Precision),
        ("NPV", Metric::Npv),
    ];
    let rates = rates.map(|(name, metric)| {
        let detail = metric.fraction(&c).zip(interval(metric, &c, view, summary)).map(
            |((part, whole, _), interval)| {
                format!(" ({}/{}; CI {})", count(part), count(whole), numbers::range(interval, percent))
            },
        );
        format!(
            "{name} {}{}",
            metric.of(&c, &view.stakes).map_or("undefined".into(), percent),
            detail.unwrap_or_default()
        )
    });
    let threshold = &view.models[model.index].threshold;
    let rule = match threshold.value(model.sweep) {
        Some(_) => format!(
            "Calling {} or {} positive",
            threshold.shown(model.sweep),
            if summary.lower { "less" } else { "more" }
        ),
        None => "Calling nobody positive".into(),
    };
    format!("{rule} gave {}.", listed(rates.into()))
}

fn classes(dossier: &Dossier) -> (Vec<String>, Vec<String>) {
    let summary = &dossier.study.analysis.summary;
    let methods = format!(
        "We assessed the predicted classes against {}; where there are scores, the highest is the prediction. Macro means are plain means over the classes that have rows, each taken against the rest.",
        quoted(&summary.label)
    );
    let results = summary.class_reports.iter().map(|it| {
        let areas = it.hand_till.value.map(|_| {
            format!(", macro AUC {}, Hand and Till's AUC {}", it.macro_means[3].text, it.hand_till.text)
        });
        let name = shortened(&it.name, 60);
        format!(
            "On {}, {name} had accuracy {}{} and macro F1 {}.",
            it.rows,
            it.accuracy.text,
            areas.unwrap_or_default(),
            it.macro_means[2].text
        )
    });
    (vec![methods], results.collect())
}
