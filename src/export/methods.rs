//! The paragraph's Methods put the procedure into words, with the sentences that the analyses have added.

use super::results::stated_rates;
use crate::metrics::Metric;
use crate::metrics::goal::{Aim, Goal};
use crate::model::context::Context;
use crate::model::optimism::RESAMPLES;
use crate::model::origin::DefaultRule;
use crate::model::procedure::{ModelProcedure, Procedure, ThresholdMethod};
use crate::report::parts::{ReportParts, Section};
use crate::report::sources::{CLOPPER_PEARSON, DELONG, NEWCOMBE_AUC, OBUCHOWSKI, WILSON, YOUDEN};
use crate::stats::auc_inference::AucMethod;
use crate::stats::interval::IntervalMethod;
use crate::text::numbers::level;
use crate::text::words::{listed, merged, quoted};
use crate::views::decision::goal_text;

/// Says which rows the results are for.
pub fn sample(context: Context, parts: &ReportParts) -> Vec<String> {
    let (conditions, noun, summary) =
        (parts.procedure.conditions, context.noun(), &context.evaluation.summary);
    let models =
        if summary.has_positive { context.visible_indices() } else { (0..summary.models.len()).collect() };
    let exclusions = |model: usize| {
        let lost = Some(context.exclusions(model)).filter(|lost| !lost.is_empty());
        (context.short_name(model), Vec::from_iter(lost.map(|lost| format!("we excluded {}.", listed(lost)))))
    };
    let mut lost = merged(models.into_iter().map(exclusions).collect());
    lost.extend(lost.is_empty().then(|| format!("No {noun} were excluded for missing values.")));
    let design = [
        conditions
            .kept
            .as_ref()
            .map(|filter| format!("The analysis was restricted to the {noun} with {filter}.")),
        conditions
            .set_aside
            .as_ref()
            .map(|filter| format!("We set aside the {noun} with {filter}, and report on the others.")),
        conditions
            .design
            .weight
            .as_ref()
            .map(|column| format!("The {noun} were weighted by {}.", quoted(column))),
    ];
    design.into_iter().flatten().chain(lost).collect()
}

pub fn methods(context: Context, parts: &ReportParts) -> Vec<String> {
    let procedure = &parts.procedure;
    let names = listed(procedure.models.iter().map(|model| context.short_name(model.index)).collect());
    let [label, positive] =
        [procedure.label, procedure.positive].map(|name| quoted(name.unwrap_or_default()));
    let mut sentences = vec![format!(
        "We assessed {names} against {label} by receiver operating characteristic (ROC) analysis, with {positive} as the positive class."
    )];
    sentences.extend(context.direction_sentence());
    if procedure.models.len() < procedure.candidates {
        let (candidates, these) =
            (procedure.candidates, if procedure.models.len() == 1 { "It was" } else { "They were" });
        sentences.push(format!(
            "{these} selected from {candidates} candidates, and no result was adjusted for that."
        ));
    }
    sentences.extend(sample(context, parts));
    let by_model = |clauses: &dyn Fn(&ModelProcedure) -> Vec<String>| {
        merged(
            procedure.models.iter().map(|model| (context.short_name(model.index), clauses(model))).collect(),
        )
    };
    sentences.extend(by_model(&|model| Vec::from_iter(threshold(context, parts, model))));
    sentences.push(measures(context, procedure));
    let prevalence = procedure.assumed_prevalence.map(level);
    sentences.extend(prevalence.map(|share| format!(
        "Measures at a threshold that depend on the prevalence assume one of {share}; the predictive values take their intervals from the likelihood ratios, by the log method."
    )));
    sentences.extend(by_model(&|model| Vec::from_iter(intervals(parts, model))));
    let dependence = procedure.conditions.dependence();
    sentences.extend(dependence.map(|words| format!("All intervals and tests allowed for {words}.")));
    sentences.extend(by_model(&|model| parts.methods.of(Section::Curve(model.index)).collect()));
    sentences.extend(by_model(&|model| parts.methods.of(Section::Point(model.index)).collect()));
    sentences.extend(parts.methods.of(Section::AllModels));
    let pair_name = |pair: [usize; 2]| pair.map(|model| context.short_name(model)).join(" against ");
    let of_pair = |&pair: &[usize; 2]| (pair_name(pair), parts.methods.of(Section::Pair(pair)).collect());
    sentences.extend(merged(parts.pairs.keys().map(of_pair).collect()));
    sentences
}

/// Spells out each term that the Results abbreviate.
fn measures(context: Context, procedure: &Procedure) -> String {
    let terms = context.settings.terms;
    let spelled_out = |rate: Metric| {
        let name = terms.first_name(rate);
        name[..1].to_lowercase() + &name[1..]
    };
    let has_point = procedure.models.iter().any(|model| model.threshold.is_some());
    let rates = has_point.then(|| {
        format!(", and at the threshold the {}", listed(stated_rates(terms).map(spelled_out).collect()))
    });
    format!(
        "We computed the area under the curve (AUC) by the trapezoidal rule{}.",
        rates.unwrap_or_default()
    )
}

fn intervals(parts: &ReportParts, model: &ModelProcedure) -> Option<String> {
    let procedure = &parts.procedure;
    let of_auc = model.auc_interval.map(|method| match method {
        AucMethod::DeLong => format!("DeLong's method for the AUC ({})", parts.cite(&DELONG)),
        AucMethod::Obuchowski => format!("Obuchowski's method for the AUC ({})", parts.cite(&OBUCHOWSKI)),
        AucMethod::LogitObuchowski => {
            format!(
                "Obuchowski's variance for the AUC ({}) on the logit scale with Student's t",
                parts.cite(&OBUCHOWSKI)
            )
        }
        AucMethod::EffectiveNewcombe => {
            format!(
                "Newcombe's score method ({}) on the effective sample sizes for the AUC",
                parts.cite(&NEWCOMBE_AUC)
            )
        }
        AucMethod::Newcombe => format!(
            "Newcombe's score method for the AUC, which suits small samples ({})",
            parts.cite(&NEWCOMBE_AUC)
        ),
    });
    let size = if model.has_clusters || model.has_weights { " on the effective sample size" } else { "" };
    let of_rates = model.threshold.map(|_| match procedure.interval {
        IntervalMethod::Wilson => {
            format!("Wilson's score method ({}){size} for proportions", parts.cite(&WILSON))
        }
        IntervalMethod::Exact => {
            format!("the exact binomial method ({}){size} for proportions", parts.cite(&CLOPPER_PEARSON))
        }
    });
    let methods = of_auc.into_iter().chain(of_rates).reduce(|a, b| format!("{a}, and {b}"))?;
    Some(format!("the {} confidence intervals (CI) were computed by {methods}.", level(procedure.level)))
}

/// Says how a model's threshold was set, if it has one.
fn threshold(context: Context, parts: &ReportParts, model: &ModelProcedure) -> Option<String> {
    let aim = |goal: Goal| {
        let source = (goal.aim == Aim::Youden).then(|| format!(" ({})", parts.cite(&YOUDEN)));
        goal_text(&goal, context) + &source.unwrap_or_default()
    };
    let fitted = |goal: Goal| {
        let caveat = match goal.confidence() {
            Some(_) => " That assurance is one-sided, and rests on order statistics.".into(),
            None if model.is_corrected => format!(
                " The optimism of the rates there was estimated by choosing again in {RESAMPLES} bootstrap resamples, and their intervals are for the corrected rates."
            ),
            None => String::new(),
        };
        format!("chosen from these data, for {}.{caveat}", aim(goal))
    };
    let method = model.threshold?;
    let how = match method {
        ThresholdMethod::Goal { goal, chosen_on: Some(filter) } => {
            let (noun, aim) = (context.noun(), aim(goal));
            format!("chosen on the {noun} with {filter}, for {aim}.")
        }
        ThresholdMethod::Goal { goal, chosen_on: None } => fitted(goal),
        ThresholdMethod::Default(DefaultRule::Youden) => fitted(Goal::default()),
        ThresholdMethod::Default(DefaultRule::YoudenElsewhere) => {
            format!("chosen on {} that no other result uses, for {}.", context.noun(), aim(Goal::default()))
        }
        ThresholdMethod::Default(DefaultRule::Probabilities) => "left at the usual 0.5.".into(),
        ThresholdMethod::Default(DefaultRule::Logits) => {
            "left at 0, as is usual for logits and margins.".into()
        }
        ThresholdMethod::Default(DefaultRule::Middle) => "left at the middle score.".into(),
        ThresholdMethod::Default(DefaultRule::Predictions(column)) => {
            format!("the one that reproduces the predicted classes in {}.", quoted(column))
        }
        ThresholdMethod::Manual => {
            "set manually. Unless it was fixed beforehand, the rates at it are likely to be optimistic."
                .into()
        }
        ThresholdMethod::Prespecified | ThresholdMethod::Linked { .. } => method.note(context)? + ".",
    };
    Some(format!("the threshold was {how}"))
}
