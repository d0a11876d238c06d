//! The paragraph's Results state each estimate with its interval, and the sentences that the analyses have added.

use crate::metrics::Metric;
use crate::metrics::terms::Terms;
use crate::model::context::{Context, ModelAtThreshold};
use crate::report::parts::{ReportParts, Section};
use crate::stats::auc_inference::AucMethod;
use crate::text::numbers::{count, decimal, level, percent, range, with_ci};
use crate::text::words::listed;
use crate::views::decision::recommendation;

pub fn stated_rates(terms: Terms) -> impl Iterator<Item = Metric> {
    terms.main_metrics().into_iter().filter(|&metric| metric != Metric::Accuracy)
}

pub fn results(context: Context, parts: &ReportParts) -> Vec<String> {
    let have_same_rows = context.have_same_rows();
    let mut sentences = Vec::from_iter(
        have_same_rows.then(|| format!("The sample had {}.", sample(context, &context.selected()))),
    );
    for model @ ModelAtThreshold { index, .. } in context.visible() {
        let name = context.short_name(index);
        sentences.extend(
            (!have_same_rows).then(|| format!("For {name}, the sample had {}.", sample(context, &model))),
        );
        sentences.push(format!("The AUC of {name} was {}.", auc(context, &model)));
        sentences.extend(parts.results.of(Section::Auc(index)));
        sentences.extend(parts.results.of(Section::Curve(index)));
        sentences.push(if context.has_point(index) {
            point(context, &model)
        } else {
            format!("No threshold was set. {}", recommendation(context, index).text)
        });
        sentences.extend(parts.results.of(Section::Point(index)));
    }
    sentences.extend(parts.results.of(Section::AllModels));
    sentences
}

fn sample(context: Context, model: &ModelAtThreshold) -> String {
    let (summary, [positives, negatives], c) =
        (&context.evaluation.summary, model.summary.cases, model.confusion);
    let weights = model
        .summary
        .has_weights
        .then(|| format!(", with total weights of {} and {}", count(c.positives()), count(c.negatives())));
    let positive = format!("{} {}{}", count(positives), summary.positive_noun, summary.positive_note());
    let size = context.cases(positives + negatives);
    format!(
        "{size}: {positive} and {} {}{}",
        count(negatives),
        summary.negative_noun,
        weights.unwrap_or_default()
    )
}

fn auc(context: Context, ModelAtThreshold { summary, .. }: &ModelAtThreshold) -> String {
    let confidence = context.settings.level;
    let interval = match (summary.leading_interval(confidence), summary.estimate.interval(confidence)) {
        (Ok((ends, AucMethod::Newcombe)), Ok((usual, _))) => {
            format!(
                "{} CI {}; by DeLong's method {}",
                level(confidence),
                range(ends, decimal),
                range(usual, decimal)
            )
        }
        (Ok((ends, _)), _) => format!("{} CI {}", level(confidence), range(ends, decimal)),
        (Err(reason), _) if summary.auc.value.is_some() => format!("no interval, because {}", reason.0),
        _ => return summary.auc.text.clone(),
    };
    format!("{} ({interval})", summary.auc.text)
}

fn point(context: Context, model: &ModelAtThreshold) -> String {
    let (terms, confidence, corrected) =
        (context.settings.terms, context.settings.level, context.corrected(model));
    let apparent = |rate: Metric| {
        let fraction =
            rate.fraction(&model.confusion).filter(|&(_, whole)| whole > 0.0 && !model.summary.has_weights);
        let counts = match rate.assumed_prevalence(&model.params) {
            Some(share) => Some(format!("at a prevalence of {}", level(share))),
            None => fraction.map(|(part, whole)| format!("{}/{}", count(part), count(whole))),
        };
        // An interval lies around the corrected rate, if there is one.
        let interval = context.interval(rate, model).filter(|_| corrected.is_none());
        let interval = interval.map(|ends| format!("{} CI {}", level(confidence), range(ends, percent)));
        let detail = counts.into_iter().chain(interval).reduce(|a, b| format!("{a}; {b}"));
        format!(
            "{} was {}{}",
            terms.short(rate),
            model.text(rate),
            detail.map_or(String::new(), |detail| format!(" ({detail})"))
        )
    };
    let corrected = corrected.map(|_| {
        let stated = |rate: Metric| {
            let value = context.corrected_value(rate, model)?;
            Some(format!(
                "{} was {}",
                terms.short(rate),
                with_ci(value, context.interval(rate, model), percent, confidence)
            ))
        };
        format!(" Corrected for optimism, {}.", listed(stated_rates(terms).filter_map(stated).collect()))
    });
    let side = if model.summary.lower { "less" } else { "more" };
    let rule = match model.threshold_value() {
        None => "With no case predicted positive".into(),
        Some(_) => format!("With scores of {} or {side} predicted positive", model.threshold_text()),
    };
    format!(
        "{rule}, {}.{}",
        listed(stated_rates(terms).map(apparent).collect()),
        corrected.unwrap_or_default()
    )
}
