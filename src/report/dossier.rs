//! Everything that a report says about the drawn models. The JSON, the text and the paragraph are made from it.

use super::areas::narrow_intervals;
use super::cases::{Disagreement, disagreement};
use super::compare::{Comparison, MOST_MODELS, comparisons};
use super::decision::answer;
use super::findings::Findings;
use super::folds::{FoldReport, folds};
use super::job::{Outcome, Task};
use super::options::Options;
use super::study::Study;
use super::validation::Validation;
use super::view::{Hold, View};
use crate::input::error::Warning;
use crate::stats::split::SplitPlan;
use crate::text::words::quoted;

pub struct Dossier<'a> {
    pub study: &'a Study,
    pub view: &'a View,
    pub findings: Findings,
    /// The goal's choice under the stratified bootstrap.
    pub choices: Vec<Validation>,
    pub folds: Vec<FoldReport>,
    pub comparisons: Vec<(Comparison, Option<Disagreement>)>,
    pub warnings: Vec<Warning>,
}

impl<'a> Dossier<'a> {
    /// `findings` are the resampling that has been done already.
    pub fn new(study: &'a Study, view: &'a View, findings: Findings) -> Self {
        let (analysis, warnings) = (&study.analysis, study.analysis.summary.warnings.clone());
        let mut dossier = Self {
            study,
            view,
            findings,
            choices: Vec::new(),
            folds: Vec::new(),
            comparisons: Vec::new(),
            warnings,
        };
        if !analysis.summary.has_positive {
            return dossier;
        }
        let is_hidden = |name: &String| {
            analysis
                .summary
                .models
                .iter()
                .zip(&view.models)
                .any(|(own, it)| own.name == *name && it.style.is_none())
        };
        dossier.warnings.retain(|warning| !warning.model.as_ref().is_some_and(is_hidden));
        dossier.warnings.extend(narrow_intervals(analysis, view));
        for model in view.shown(analysis) {
            dossier.folds.extend(folds(study, model.index, &[]));
            if !dossier.has_point(model.index) {
                let message = format!("{}: {}", quoted(model.name), answer(analysis, view, model.index).text);
                dossier.warnings.push(Warning::new("goal_unmet", message).about(model.name));
            }
        }
        if view.shown(analysis).count() > MOST_MODELS {
            dossier.warnings.push(Warning::new(
                "too_many_to_compare",
                "Pairs are compared for at most 50 models. Pick some.",
            ));
        }
        for comparison in comparisons(study, view) {
            let has_points = comparison.pair.iter().all(|&model| dossier.has_point(model));
            let disagreement = has_points.then(|| disagreement(study, view, comparison.pair, 0)).flatten();
            dossier.comparisons.push((comparison, disagreement));
        }
        dossier
    }

    pub fn follows_goal(&self) -> bool {
        self.view.hold == Some(Hold::Goal)
    }

    pub fn has_point(&self, model: usize) -> bool {
        !self.follows_goal() || self.view.choice(&self.study.analysis, model).is_ok()
    }

    /// Does the resampling that the options ask for.
    pub fn resample(&mut self, options: &Options) {
        let view = self.view;
        let usual = SplitPlan { seed: view.plan.seed, repeats: Some(view.resamples), ..SplitPlan::default() };
        for model in 0..view.models.len() {
            if options.bootstrap.is_some() {
                if let Some(Outcome::Curves(bands)) =
                    self.perform(view, Task::Curves(vec![model]), model, "bootstrap interval")
                {
                    self.findings.bands.extend(bands);
                }
                let choosing = (self.follows_goal() && self.has_point(model))
                    .then(|| View { plan: usual, ..view.clone() });
                if let Some(Ok(Outcome::Validation(choice))) =
                    choosing.map(|view| Task::Validation(model).perform(self.study, &view))
                {
                    self.choices.push(*choice);
                }
            }
            if options.validate.is_some()
                && let Some(Outcome::Validation(validation)) =
                    self.perform(view, Task::Validation(model), model, "validation")
            {
                self.findings.validations.push(*validation);
            }
        }
        for (comparison, _) in self.comparisons.iter().filter(|_| options.bootstrap.is_some()) {
            if let Ok(Outcome::Difference(band)) = Task::Difference(comparison.pair).perform(self.study, view)
            {
                self.findings.differences.push(band);
            }
        }
    }

    fn perform(&mut self, view: &View, task: Task, model: usize, noun: &str) -> Option<Outcome> {
        let name = &view.models[model].name;
        let warn = |reason: &crate::stats::Undefined| {
            let message = format!("{} has no {noun}, because {}.", quoted(name), reason.0);
            self.warnings.push(Warning::new("not_resampled", message).about(name));
        };
        task.perform(self.study, view).inspect_err(warn).ok()
    }
}
