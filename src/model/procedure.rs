//! A procedure describes what was done: which rows were kept, how each threshold was set, and which methods were used.
//!
//! The screen and every export take these facts from here, so that none can contradict another.

use super::conditions::Conditions;
use super::context::Context;
use super::origin::{DefaultRule, Origin};
use super::settings::ThresholdLink;
use crate::input::build::skipped_rows::LeftOut;
use crate::metrics::goal::Goal;
use crate::stats::auc_inference::AucMethod;
use crate::stats::interval::IntervalMethod;

pub struct Procedure<'a> {
    /// A file of several labels has no single one.
    pub label: Option<&'a str>,
    /// There is no positive class while all the classes or labels are reported together.
    pub positive: Option<&'a str>,
    pub conditions: &'a Conditions,
    pub left_out: &'a [LeftOut],
    /// The reported models were selected from this many.
    pub candidates: usize,
    pub level: f64,
    pub interval: IntervalMethod,
    pub assumed_prevalence: Option<f64>,
    pub models: Vec<ModelProcedure<'a>>,
}

#[derive(Clone, Copy)]
pub struct ModelProcedure<'a> {
    pub index: usize,
    pub has_weights: bool,
    pub has_clusters: bool,
    pub auc_interval: Option<AucMethod>,
    /// A model that cannot meet its goal has no threshold.
    pub threshold: Option<ThresholdMethod<'a>>,
    /// The rates have been corrected for the choice of the threshold.
    pub is_corrected: bool,
}

/// This is a threshold's [`Origin`], together with the settings that the origin refers to.
#[derive(Clone, Copy)]
pub enum ThresholdMethod<'a> {
    Default(&'a DefaultRule),
    Manual,
    Prespecified,
    /// Without a filter in `chosen_on`, the goal is met on the reported rows.
    Goal {
        goal: Goal,
        chosen_on: Option<&'a str>,
    },
    Linked {
        link: ThresholdLink,
        lead: usize,
    },
}

impl<'a> Procedure<'a> {
    pub fn of(context: Context<'a>) -> Self {
        let (summary, settings) = (&context.evaluation.summary, context.settings);
        let models = context.visible().filter(|_| summary.has_positive).map(|model| ModelProcedure {
            index: model.index,
            has_weights: model.summary.has_weights,
            has_clusters: model.summary.has_clusters,
            auc_interval: model.summary.leading_interval(settings.level).ok().map(|(_, method)| method),
            threshold: context.has_point(model.index).then(|| ThresholdMethod::of(context, model.index)),
            is_corrected: context.has_point(model.index) && context.corrected(&model).is_some(),
        });
        Self {
            label: summary.label_reports.is_empty().then_some(&summary.label),
            positive: summary.has_positive.then_some(&summary.positive),
            conditions: &summary.conditions,
            left_out: &summary.left_out,
            candidates: settings.models.len(),
            level: settings.level,
            interval: settings.interval,
            assumed_prevalence: settings.params.prevalence,
            models: models.collect(),
        }
    }
}

impl<'a> ThresholdMethod<'a> {
    pub fn of(context: Context<'a>, model: usize) -> Self {
        let (settings, summary) = (context.settings, &context.evaluation.summary);
        match (settings.models[model].origin, settings.link) {
            (Origin::Default, _) => Self::Default(&summary.models[model].default_threshold.rule),
            (Origin::Prespecified, _) => Self::Prespecified,
            (Origin::Goal, _) => {
                Self::Goal { goal: settings.goal, chosen_on: summary.conditions.chosen_on.as_deref() }
            }
            (Origin::Linked, Some(link)) => Self::Linked { link, lead: settings.selected },
            (Origin::Manual | Origin::Linked, _) => Self::Manual,
        }
    }

    /// Returns the goal that was optimised on the reported rows, which makes their rates optimistic.
    pub fn fitted_goal(self) -> Option<Goal> {
        match self {
            Self::Default(DefaultRule::Youden) => Some(Goal::default()),
            Self::Goal { goal, chosen_on: None } => Some(goal),
            _ => None,
        }
    }

    /// Returns a few words to stand beside the threshold. The user's own number needs none.
    pub fn note(self, context: Context) -> Option<String> {
        Some(match self {
            Self::Default(rule) => rule.text(),
            Self::Manual => return None,
            Self::Prespecified => "prespecified".into(),
            Self::Goal { chosen_on: None, .. } => "chosen on these rows".into(),
            Self::Goal { chosen_on: Some(filter), .. } => format!("chosen where {filter}"),
            Self::Linked { link, lead } => {
                let (measure, lead) = (link.text(context.settings.terms), context.short_name(lead));
                format!("set to give the same {measure} as {lead}")
            }
        })
    }
}
