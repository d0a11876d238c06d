//! A procedure describes what was done: which rows were kept, how each threshold was set, and which methods were used.
//!
//! The screen and every export take these facts from here, so that none can contradict another.

use super::conditions::Conditions;
use super::context::Context;
use super::origin::{DefaultRule, Origin};
use super::settings::ThresholdLink;
use crate::metrics::goal::Goal;
use crate::stats::auc_inference::AucMethod;
use crate::stats::interval::IntervalMethod;
use crate::text::words::{counted, listed, shortened};

pub struct Procedure<'a> {
    /// A file of several labels has no single one.
    pub label: Option<&'a str>,
    /// There is no positive class while all the classes or labels are reported together.
    pub positive: Option<&'a str>,
    pub conditions: &'a Conditions,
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
            candidates: settings.models.len(),
            level: settings.level,
            interval: settings.interval,
            assumed_prevalence: settings.params.prevalence,
            models: models.collect(),
        }
    }
}

impl Context<'_> {
    /// Names the models in which a lower score means positive, if any is reported.
    pub fn direction_sentence(self) -> Option<String> {
        let lower =
            self.visible().filter(|model| model.summary.lower && self.evaluation.summary.has_positive);
        let names = Vec::from_iter(lower.map(|model| self.short_name(model.index)));
        (!names.is_empty()).then(|| format!("Lower scores of {} indicate the positive class.", listed(names)))
    }

    /// Returns the sentences with which a table, a figure or a script says what its numbers are about.
    pub fn subject_sentences(self) -> Vec<String> {
        let (summary, conditions, noun) = (&self.evaluation.summary, self.conditions(), self.noun());
        let [label, positive] = [&summary.label, &summary.positive].map(|name| shortened(name, 40));
        let sentences = [
            summary.has_positive.then(|| format!("Positive class: {label} = {positive}.")),
            self.direction_sentence(),
            conditions.kept.as_ref().map(|filter| format!("Only {noun} with {filter} are included.")),
            conditions
                .set_aside
                .as_ref()
                .map(|filter| format!("The results leave out the {noun} with {filter}.")),
            conditions
                .design
                .weight
                .as_ref()
                .map(|column| format!("The {noun} are weighted by {}.", shortened(column, 40))),
            conditions.dependence().map(|words| format!("Any intervals allow for {words}.")),
        ];
        sentences.into_iter().flatten().collect()
    }

    /// Returns a text such as "9 patients with no score" for each cause that took cases from a model.
    pub fn exclusions(self, model: usize) -> Vec<String> {
        let own = &self.evaluation.summary.models[model];
        let lack = if own.has_plain_rows { "no label" } else { "no label, count or weight" };
        let causes = [(own.dropped - own.unscored, lack), (own.unscored, "no score")].into_iter();
        let lost = causes
            .filter(|cause| cause.0 > 0.0)
            .map(|(cases, cause)| format!("{} with {cause}", self.cases(cases)));
        lost.chain((own.unreadable > 0).then(|| counted(own.unreadable, "unreadable record"))).collect()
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
