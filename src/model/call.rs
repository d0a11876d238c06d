//! A call holds all that a report's options say. The command reads it from flags, and the page from its state.

use super::evaluation::Evaluation;
use super::linked_thresholds::linked_thresholds;
use super::origin::Origin;
use super::settings::{ModelSettings, Settings};
use super::threshold::Threshold;
use crate::input::choices::Choices;
use crate::input::error::InputError;
use crate::text::words::{counted, quoted, quoted_list};

/// An option that code asks about has a constant of this type, so that a misspelt name does not compile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OptionName(pub &'static str);

pub const GOAL: OptionName = OptionName("goal");
pub const PRESPECIFIED: OptionName = OptionName("prespecified");

/// This is one value of `--threshold`.
#[derive(Clone, PartialEq)]
pub enum GivenThreshold {
    Default,
    Goal,
    Value(Threshold),
}

impl GivenThreshold {
    pub fn parse(text: &str) -> Option<Self> {
        let word = [Self::Default, Self::Goal].into_iter().find(|word| word.text() == text);
        word.or_else(|| Threshold::typed(text).map(Self::Value))
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Default => "default",
            Self::Goal => "goal",
            Self::Value(threshold) => threshold.text(),
        }
    }

    fn of(model: &ModelSettings) -> Self {
        match model.origin {
            Origin::Default => Self::Default,
            Origin::Goal => Self::Goal,
            Origin::Manual | Origin::Prespecified | Origin::Linked => Self::Value(model.threshold.clone()),
        }
    }
}

#[derive(Default)]
pub struct Call {
    pub choices: Choices,
    /// Each entry is NAME or FILE:NAME.
    pub sheets: Vec<String>,
    pub settings: Settings,
    /// There is one threshold for all models, or one for each.
    pub thresholds: Vec<GivenThreshold>,
    /// Each entry has a model's name and its prespecified threshold.
    pub pinned: Vec<(String, Threshold)>,
    /// The other models' thresholds are linked to that of the model with this name.
    pub lead: Option<String>,
    pub names: Vec<String>,
    /// The paragraph or the table of estimates is wanted, and each estimate there needs an interval.
    pub is_for_paper: bool,
    /// Figures are wanted, so the report also computes what only a chart shows.
    pub has_figures: bool,
    /// No output has the details of each pair of models, so they are not computed.
    pub omits_pairs: bool,
    pub given: Vec<OptionName>,
}

impl Call {
    pub fn has(&self, option: OptionName) -> bool {
        self.given.contains(&option)
    }

    /// Returns the call with which the command would show the same models as the page.
    pub fn of_page(mut choices: Choices, settings: Settings, evaluation: &Evaluation) -> Self {
        let (mut shown, mut is_renamed) = (Vec::new(), false);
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
            shown.push(model);
        }
        let (pinned, free): (Vec<&ModelSettings>, Vec<_>) =
            shown.iter().partition(|model| model.origin == Origin::Prespecified);
        let has_goal = free.iter().any(|model| model.origin == Origin::Goal);
        let implied = if has_goal { Origin::Goal } else { Origin::Default };
        let are_implied =
            free.iter().all(|model| model.origin == implied) && (has_goal || choices.choose_on.is_none());
        let thresholds = shown.iter().filter(|_| !are_implied).map(|model| GivenThreshold::of(model));
        Self {
            thresholds: thresholds.collect(),
            pinned: pinned.iter().map(|model| (model.name.clone(), model.threshold.clone())).collect(),
            names: shown.iter().filter(|_| is_renamed).map(|model| model.name.clone()).collect(),
            lead: settings.link.map(|_| settings.models[settings.selected].name.clone()),
            given: Vec::from_iter(has_goal.then_some(GOAL)),
            is_for_paper: false,
            has_figures: true,
            omits_pairs: false,
            sheets: Vec::new(),
            choices,
            settings,
        }
    }

    /// Completes the settings once the models are known. The command shows all of them.
    pub fn add_models(&mut self, evaluation: &Evaluation) -> Result<(), InputError> {
        let (starting, count) = (Settings::starting(evaluation), evaluation.sweeps.len());
        if ![0, 1, count].contains(&self.thresholds.len()) || ![0, count].contains(&self.names.len()) {
            let advice = "Give --name once for each, and --threshold once for each or once for all.";
            let message = format!("The files hold {}.", counted(count, "model"));
            return Err(InputError::new(message).advice(advice));
        }
        (self.settings.models, self.settings.scale) = (starting.models, starting.scale);
        self.settings.selected = starting.selected;
        let implied = if self.has(GOAL) { GivenThreshold::Goal } else { GivenThreshold::Default };
        let origin_of_values = if self.has(PRESPECIFIED) { Origin::Prespecified } else { Origin::Manual };
        for (at, model) in self.settings.models.iter_mut().enumerate() {
            model.style = Some(at);
            model.name = self.names.get(at).unwrap_or(&model.name).clone();
            match self.thresholds.get(at).or(self.thresholds.first()).unwrap_or(&implied) {
                GivenThreshold::Default => {}
                GivenThreshold::Goal => model.follow(Origin::Goal),
                GivenThreshold::Value(threshold) => {
                    model.threshold = threshold.clone().unambiguous(&evaluation.sweeps[at]);
                    model.origin = origin_of_values;
                }
            }
        }
        for (name, threshold) in &self.pinned {
            let at = self.model_named(name, "pin")?;
            let model = &mut self.settings.models[at];
            model.threshold = threshold.clone().unambiguous(&evaluation.sweeps[at]);
            (model.origin, model.replaced) = (Origin::Prespecified, None);
        }
        if let Some(name) = &self.lead {
            self.settings.selected = self.model_named(name, "link")?;
        }
        self.settings = linked_thresholds(evaluation, &self.settings);
        Ok(())
    }

    fn model_named(&self, name: &str, option: &str) -> Result<usize, InputError> {
        let names = Vec::from_iter(self.settings.models.iter().map(|model| &model.name));
        names.iter().position(|&known| known == name).ok_or_else(|| {
            InputError::new(format!("--{option} names {}, which is not a model.", quoted(name)))
                .advice(format!("The models are {}.", quoted_list(&names)))
        })
    }
}
