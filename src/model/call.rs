//! A call holds all that a report's options say. The command reads it from flags, and the page from its state.

use super::evaluation::Evaluation;
use super::linked_thresholds::linked_thresholds;
use super::settings::{Settings, ThresholdLink};
use super::threshold::Threshold;
use crate::input::choices::Choices;
use crate::input::error::InputError;
use crate::text::words::{counted, quoted, quoted_list};

#[derive(Default)]
pub struct Call {
    pub choices: Choices,
    /// Each entry is NAME or FILE:NAME.
    pub sheets: Vec<String>,
    pub settings: Settings,
    /// There is one threshold for all models, or one for each.
    pub thresholds: Vec<Threshold>,
    /// Each entry has a model's name and its prespecified threshold.
    pub pinned: Vec<(String, Threshold)>,
    pub names: Vec<String>,
    /// These are the names of the options that were given.
    pub given: Vec<&'static str>,
}

impl Call {
    pub fn has(&self, option: &str) -> bool {
        self.given.contains(&option)
    }

    /// Returns the call with which the command would show the same models as the page.
    pub fn of_page(mut choices: Choices, settings: Settings, evaluation: &Evaluation) -> Self {
        let (mut thresholds, mut names, mut is_renamed) = (Vec::new(), Vec::new(), false);
        for (model, summary) in settings.models.iter().zip(&evaluation.summary.models) {
            if model.style.is_none() && evaluation.summary.has_positive {
                choices.removed.push(summary.key.clone());
                continue;
            }
            // The page shows such a model without a question, and so must the command.
            if summary.auc.value.is_some_and(|auc| auc < 0.5)
                && !summary.lower
                && !choices.higher.contains(&summary.direction_key)
            {
                choices.higher.push(summary.direction_key.clone());
            }
            is_renamed |= model.name != summary.name;
            names.push(model.name.clone());
            thresholds.extend((settings.link != Some(ThresholdLink::Goal)).then(|| model.threshold.clone()));
        }
        names.retain(|_| is_renamed);
        let pinned = settings.models.iter().filter(|model| model.is_prespecified && model.style.is_some());
        let pinned = pinned.map(|model| (model.name.clone(), model.threshold.clone())).collect();
        Self { choices, settings, thresholds, pinned, names, ..Self::default() }
    }

    /// Completes the settings once the models are known. The command shows all of them.
    pub fn add_models(&mut self, evaluation: &Evaluation) -> Result<(), InputError> {
        let (starting, count) = (Settings::starting(evaluation), evaluation.sweeps.len());
        if ![0, 1, count].contains(&self.thresholds.len()) || ![0, count].contains(&self.names.len()) {
            let advice = "Give --name once for each, and --threshold once for each or once for all.";
            return Err(
                InputError::new(format!("The files hold {}.", counted(count, "model"))).advice(advice)
            );
        }
        (self.settings.models, self.settings.scale) = (starting.models, starting.scale);
        self.settings.selected = starting.selected;
        let are_prespecified = self.has("prespecified");
        for (at, model) in self.settings.models.iter_mut().enumerate() {
            model.style = Some(at);
            model.name = self.names.get(at).unwrap_or(&model.name).clone();
            let given = self.thresholds.get(at).or(self.thresholds.first());
            model.threshold = given.unwrap_or(&model.threshold).clone().unambiguous(&evaluation.sweeps[at]);
            model.is_prespecified = are_prespecified;
        }
        for (name, threshold) in &self.pinned {
            let names = Vec::from_iter(self.settings.models.iter().map(|model| &model.name));
            let Some(at) = names.iter().position(|&it| it == name) else {
                let message = format!("--pin names {}, which is not a model.", quoted(name));
                return Err(
                    InputError::new(message).advice(format!("The models are {}.", quoted_list(&names)))
                );
            };
            let model = &mut self.settings.models[at];
            (model.threshold, model.is_prespecified) =
                (threshold.clone().unambiguous(&evaluation.sweeps[at]), true);
        }
        self.settings = linked_thresholds(evaluation, &self.settings);
        Ok(())
    }
}
