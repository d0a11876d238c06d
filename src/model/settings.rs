//! The settings are all that the user has chosen about an evaluation. www/state/stored.ts has their stored form.

use serde::{Deserialize, Serialize};

use super::bounds;
use super::evaluation::{Evaluation, ModelSummary};
use super::manuscript::Manuscript;
use super::matrix_layout::MatrixLayout;
use super::origin::Origin;
use super::score_axis::{Scale, ScoreAxis};
use super::threshold::Threshold;
use crate::analyses::AnalysisSettings;
use crate::input::kind::{self, Standing};
use crate::metrics::Metric;
use crate::metrics::goal::Goal;
use crate::metrics::params::MetricParams;
use crate::metrics::terms::Terms;
use crate::stats::interval::IntervalMethod;
use crate::stats::sweep::Sweep;

/// A setting stands here only if several analyses or the first screen read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Settings {
    pub selected: usize,
    pub models: Vec<ModelSettings>,
    pub goal: Goal,
    pub link: Option<ThresholdLink>,
    pub params: MetricParams,
    /// Scores from 0 to 1 count as probabilities in a report, unless the user says that they are not.
    pub are_probabilities: bool,

    /// Every interval has this confidence level.
    pub level: f64,
    pub interval: IntervalMethod,
    pub resamples: u32,
    pub seed: u32,

    pub scale: Scale,
    /// This metric is charted against the threshold. By default it is the goal's.
    pub charted: Option<Metric>,
    /// The ROC chart shows this range of FPR.
    pub zoom: [f64; 2],
    pub log: bool,
    pub terms: Terms,
    pub matrix: MatrixLayout,

    /// Each requirement is a text such as "auc>=0.8".
    pub requirements: Vec<String>,
    pub manuscript: Manuscript,
    pub analyses: AnalysisSettings,
}

/// A link ties the other models' thresholds to the selected model's FPR, TPR, selection rate or score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum ThresholdLink {
    Fpr,
    Tpr,
    Flagged,
    Score,
}

impl ThresholdLink {
    pub fn text(self, terms: Terms) -> &'static str {
        match self {
            Self::Fpr => terms.fpr(),
            Self::Tpr => terms.tpr(),
            Self::Flagged => terms.short(Metric::Flagged),
            Self::Score => "threshold",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ModelSettings {
    pub name: String,
    /// The style picks the colour and the dashes. A hidden model has none.
    pub style: Option<usize>,
    pub threshold: Threshold,
    pub origin: Origin,
    /// A goal or a link has replaced this threshold, and the user can go back to it.
    pub replaced: Option<ReplacedThreshold>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ReplacedThreshold {
    pub threshold: Threshold,
    pub origin: Origin,
}

impl ModelSettings {
    /// Lets a goal or a link set the threshold from now on, unless it is prespecified.
    pub fn follow(&mut self, origin: Origin) {
        if ![origin, Origin::Prespecified].contains(&self.origin) {
            self.replaced
                .get_or_insert(ReplacedThreshold { threshold: self.threshold.clone(), origin: self.origin });
            self.origin = origin;
        }
    }

    fn is_valid(&self) -> bool {
        self.style < Some(10_000)
            && self.threshold.is_readable()
            && self.replaced.as_ref().is_none_or(|replaced| replaced.threshold.is_readable())
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            selected: 0,
            models: Vec::new(),
            goal: Goal::default(),
            link: None,
            params: MetricParams::default(),
            are_probabilities: true,
            level: 0.95,
            interval: IntervalMethod::default(),
            resamples: 2000,
            seed: 1,
            scale: Scale::Score,
            charted: None,
            zoom: [0.0, 1.0],
            log: false,
            terms: Terms::default(),
            matrix: MatrixLayout::default(),
            requirements: Vec::new(),
            manuscript: Manuscript::default(),
            analyses: AnalysisSettings::default(),
        }
    }
}

impl Settings {
    pub fn starting(evaluation: &Evaluation) -> Self {
        let models = &evaluation.summary.models;
        let visible = shown_first(models, (0..models.len()).collect());
        let models = models.iter().enumerate().map(|(index, model)| ModelSettings {
            name: model.name.clone(),
            style: visible.iter().position(|&shown| shown == index),
            threshold: model.default_threshold.threshold.clone(),
            origin: Origin::Default,
            replaced: None,
        });
        let scale = if is_crowded(&evaluation.sweeps[visible[0]]) { Scale::Rank } else { Scale::Score };
        Self { selected: visible[0], models: models.collect(), scale, ..Self::default() }
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom != [0.0, 1.0]
    }

    pub fn charted(&self) -> Metric {
        self.charted.unwrap_or(self.goal.aim.metric())
    }

    /// Checks settings from a link or a saved file, which may be damaged or meant for other data.
    pub fn is_valid_for(&self, evaluation: &Evaluation) -> bool {
        self.models.len() == evaluation.sweeps.len()
            && self.models.get(self.selected).is_some_and(|model| model.style.is_some())
            && self.models.iter().all(ModelSettings::is_valid)
            && bounds::is_goal(&self.goal)
            && bounds::are_params(&self.params)
            && bounds::SHARE.contain(self.level)
            && bounds::RESAMPLES.contain(self.resamples)
            && bounds::is_fpr_range(self.zoom)
            && self.analyses.is_valid()
    }
}

pub fn shown_first(models: &[ModelSummary], among: Vec<usize>) -> Vec<usize> {
    let standing =
        |model: &ModelSummary| Standing { kind: model.kind, auc: model.auc.value, p: model.rough_p };
    kind::shown_first(among, &Vec::from_iter(models.iter().map(standing)))
}

/// Tells whether four fifths of many scores would fall on a twentieth of the slider.
fn is_crowded(sweep: &Sweep) -> bool {
    let axis = ScoreAxis::new(sweep, Scale::Score);
    let place = |share: f64| axis.of_step(sweep.first_step(|step| sweep.share(step) >= share));
    sweep.last() > 1000
        && [0.0, 0.2].iter().any(|from| (place(from + 0.001) - place(from + 0.799)).abs() < 0.05)
}
