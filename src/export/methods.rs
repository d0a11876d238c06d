//! The paragraph's Methods put the procedure into words, with the sentences that the analyses have added.

use crate::metrics::goal::{Aim, Goal};
use crate::model::context::Context;
use crate::model::optimism::RESAMPLES;
use crate::model::origin::DefaultRule;
use crate::model::procedure::{ModelProcedure, ThresholdMethod};
use crate::report::parts::{ReportParts, Section};
use crate::report::sources::{CLOPPER_PEARSON, DELONG, NEWCOMBE_AUC, OBUCHOWSKI, WILSON, YOUDEN};
use crate::stats::auc_inference::AucMethod;
use crate::stats::interval::IntervalMethod;
use crate::text::numbers::level;
use crate::text::words::{capitalised, listed, quoted};
use crate::views::decision::goal_text;

pub fn methods(context: Context, parts: &ReportParts) -> Vec<String> {
    let procedure = &parts.procedure;
    let names = listed(procedure.models.iter().map(|model| context.short_name(model.index)).collect());
    let [label, positive] =
        [procedure.label, procedure.positive].map(|name| quoted(name.unwrap_or_default()));
    let mut sentences = vec![format!(
        "We assessed {names} against {label} by receiver operating characteristic (ROC) analysis, with {positive} as the positive class."
    )];
    if procedure.models.len() < procedure.candidates {
        let candidates = procedure.candidates;
        sentences.push(format!(
            "These were selected from {candidates} candidates, and no result is adjusted for that."
        ));
    }
    sentences.push("The area under the curve (AUC) was computed by the trapezoidal rule.".into());
    let by_model = |clauses: &dyn Fn(&ModelProcedure) -> Vec<String>| {
        merged(
            procedure.models.iter().map(|model| (context.short_name(model.index), clauses(model))).collect(),
        )
    };
    sentences.extend(by_model(&|model| vec![intervals(parts, model)]));
    let dependence = procedure.conditions.dependence();
    sentences.extend(dependence.map(|words| format!("All intervals and tests allow for {words}.")));
    sentences.extend(by_model(&|model| parts.methods.of(Section::Curve(model.index)).collect()));
    sentences.extend(parts.methods.of(Section::AllModels));
    let pair_name = |pair: [usize; 2]| pair.map(|model| context.short_name(model)).join(" against ");
    let of_pair = |&pair: &[usize; 2]| (pair_name(pair), parts.methods.of(Section::Pair(pair)).collect());
    sentences.extend(merged(parts.pairs.keys().map(of_pair).collect()));
    sentences.extend(by_model(&|model| Vec::from_iter(threshold(context, parts, model))));
    sentences.extend(by_model(&|model| parts.methods.of(Section::Point(model.index)).collect()));
    let prevalence = procedure.assumed_prevalence.map(level);
    sentences.extend(
        prevalence.map(|share| format!("Predictive values and net benefit assume a prevalence of {share}.")),
    );
    // An analysis may state the same method for each model.
    let mut seen = std::collections::HashSet::new();
    sentences.retain(|sentence| seen.insert(sentence.clone()));
    sentences
}

/// Makes a sentence of each clause, which names its subjects unless it is true of all of them.
fn merged(subjects: Vec<(String, Vec<String>)>) -> Vec<String> {
    let mut distinct: Vec<&String> = Vec::new();
    for clause in subjects.iter().flat_map(|(_, clauses)| clauses) {
        if !distinct.contains(&clause) {
            distinct.push(clause);
        }
    }
    let sentence = |clause: &String| {
        let sharing = subjects.iter().filter(|(_, clauses)| clauses.contains(clause));
        let names = Vec::from_iter(sharing.map(|(name, _)| name.clone()));
        let is_general = names.len() == subjects.len();
        if is_general { capitalised(clause) } else { format!("For {}, {clause}", listed(names)) }
    };
    distinct.into_iter().map(sentence).collect()
}

fn intervals(parts: &ReportParts, model: &ModelProcedure) -> String {
    let procedure = &parts.procedure;
    let of_auc = model.auc_interval.map_or(String::new(), |method| match method {
        AucMethod::DeLong => format!("DeLong's method for the AUC ({}), and ", parts.cite(&DELONG)),
        AucMethod::Obuchowski => {
            format!("Obuchowski's method for the AUC ({}), and ", parts.cite(&OBUCHOWSKI))
        }
        AucMethod::LogitObuchowski => {
            format!(
                "Obuchowski's variance for the AUC ({}) on the logit scale with Student's t, and ",
                parts.cite(&OBUCHOWSKI)
            )
        }
        AucMethod::EffectiveNewcombe => {
            format!(
                "Newcombe's score method ({}) on the effective sample sizes for the AUC, and ",
                parts.cite(&NEWCOMBE_AUC)
            )
        }
        AucMethod::Newcombe => {
            let citation = parts.cite(&NEWCOMBE_AUC);
            format!("Newcombe's score method for the AUC, which suits small samples ({citation}), and ")
        }
    });
    let of_rates = match procedure.interval {
        IntervalMethod::Wilson => format!("Wilson's score method ({})", parts.cite(&WILSON)),
        IntervalMethod::Exact => format!("the exact binomial method ({})", parts.cite(&CLOPPER_PEARSON)),
    };
    let size = if model.has_clusters || model.has_weights { " on the effective sample size" } else { "" };
    format!(
        "the {} confidence intervals (CI) were computed by {of_auc}{of_rates}{size} for proportions.",
        level(procedure.level)
    )
}

/// Says how a model's threshold was set, if it has one.
fn threshold(context: Context, parts: &ReportParts, model: &ModelProcedure) -> Option<String> {
    let aim = |goal: Goal| {
        if goal.aim == Aim::Youden {
            parts.cite(&YOUDEN);
        }
        goal_text(&goal, context)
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
            format!("chosen on the {noun} where {filter}, for {aim}. No other result uses them.")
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
