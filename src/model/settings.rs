//! The settings are all that the user has chosen about an evaluation. www/state/stored.ts has their stored form.

use super::manuscript::Manuscript;
use super::matrix_layout::MatrixLayout;
use super::planning::Planning;
use crate::metrics::terms::Terms;
use crate::stats::interval::IntervalMethod;

use serde::{Deserialize, Serialize};

use super::bounds;
use super::evaluation::{Evaluation, ModelSummary};
use super::score_axis::{Scale, ScoreAxis};
use super::threshold::Threshold;
use crate::input::kind::{self, Standing};
use crate::metrics::Metric;
use crate::metrics::goal::Goal;
use crate::metrics::params::MetricParams;
use crate::stats::split::{Method, SplitPlan};
use crate::stats::sweep::Sweep;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Settings {
    pub selected: usize,
    pub models: Vec<ModelSettings>,
    pub scale: Scale,
    pub params: MetricParams,
    pub goal: Goal,
    pub link: Option<ThresholdLink>,
    /// This metric is charted against the threshold. By default it is the goal's.
    pub charted: Option<Metric>,
    /// These two models are compared. By default they are those with the first two letters.
    pub pair: Option<[usize; 2]>,
    /// The ROC chart shows this range of FPR.
    pub zoom: [f64; 2],
    pub log: bool,
    /// Every interval has this confidence level.
    pub level: f64,
    pub resamples: u32,
    /// The plan splits the rows for validation. Its seed serves all resampling.
    pub plan: SplitPlan,
    pub interval: IntervalMethod,
    /// These are the goals of the rule-out and the rule-in threshold.
    pub zones: Option<[f64; 2]>,
    /// Scores from 0 to 1 count as probabilities in a report, unless the user says that they are not.
    pub omits_calibration: bool,
    pub recalibrates: bool,
    pub planning: Option<Planning>,
    /// The other groups are compared with this one. By default it is the largest.
    pub reference: Option<String>,
    /// Each requirement is a text such as "auc>=0.8".
    pub requirements: Vec<String>,
    pub manuscript: Manuscript,
    pub terms: Terms,
    pub matrix: MatrixLayout,
    /// The estimation lab predicts positive from this score.
    pub lab_threshold: f64,
}

/// A link ties each model's threshold to the goal, or to the selected model's FPR, TPR, selection rate or score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum ThresholdLink {
    Goal,
    Fpr,
    Tpr,
    Flagged,
    Score,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ModelSettings {
    pub name: String,
    /// The style picks the colour, the dashes and the letter. A hidden model has none.
    pub style: Option<usize>,
    pub threshold: Threshold,
    /// Only the user knows that a threshold was fixed before the data were seen. Nothing moves such a threshold.
    #[serde(default)]
    pub is_prespecified: bool,
    /// A link has replaced this threshold, and the user can go back to it.
    #[serde(default)]
    pub before_link: Option<Threshold>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            selected: 0,
            models: Vec::new(),
            scale: Scale::Score,
            params: MetricParams::default(),
            goal: Goal::default(),
            link: None,
            charted: None,
            pair: None,
            zoom: [0.0, 1.0],
            log: false,
            level: 0.95,
            resamples: 2000,
            plan: SplitPlan::default(),
            interval: IntervalMethod::default(),
            zones: None,
            omits_calibration: false,
            recalibrates: false,
            planning: None,
            reference: None,
            requirements: Vec::new(),
            manuscript: Manuscript::default(),
            terms: Terms::default(),
            matrix: MatrixLayout::default(),
            lab_threshold: 0.5,
        }
    }
}

impl Settings {
    pub fn starting(evaluation: &Evaluation) -> Self {
        let models = &evaluation.summary.models;
        let visible = shown_first(models, (0..models.len()).collect());
        let models = models.iter().enumerate().map(|(index, model)| ModelSettings {
            name: model.name.clone(),
            style: visible.iter().position(|&it| it == index),
            threshold: model.start.clone(),
            is_prespecified: false,
            before_link: None,
        });
        let scale = if is_crowded(&evaluation.sweeps[visible[0]]) { Scale::Rank } else { Scale::Score };
        Self { selected: visible[0], models: models.collect(), scale, ..Self::default() }
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom != [0.0, 1.0]
    }

    pub fn follows_goal(&self) -> bool {
        self.link == Some(ThresholdLink::Goal)
    }

    pub fn charted(&self) -> Metric {
        self.charted.unwrap_or(self.goal.aim.metric())
    }

    /// Checks settings from a link or a saved file, which may be damaged or meant for other data.
    pub fn is_valid_for(&self, evaluation: &Evaluation) -> bool {
        let (plan, params) = (&self.plan, &self.params);
        let shares = [self.goal.assure, params.prevalence, Some(self.level), Some(plan.train_share)];
        self.models.len() == evaluation.sweeps.len()
            && self.models.get(self.selected).is_some_and(|model| model.style.is_some())
            && self.models.iter().all(|it| it.style < Some(10_000) && it.threshold.is_readable())
            && self.models.iter().flat_map(|it| &it.before_link).all(Threshold::is_readable)
            && shares.into_iter().flatten().all(|share| bounds::SHARE.contain(share))
            && self.zones.into_iter().flatten().all(|it| bounds::RATE.contain(it))
            && (!self.goal.aim.has_bound() || bounds::of_aim(self.goal.aim).contain(self.goal.bound))
            && bounds::RATE.contain(self.lab_threshold)
            && self.planning.is_none_or(|it| it.is_valid())
            && bounds::BETA.contain(params.beta)
            && params.weights.into_array().into_iter().all(|weight| bounds::WEIGHT.contain(weight))
            && params.costs.into_array().into_iter().all(|cost| bounds::COST.contain(cost))
            && bounds::is_fpr_range(self.zoom)
            && bounds::RESAMPLES.contain(self.resamples)
            && plan.method != Method::Training
            && plan.repeats.is_none_or(|repeats| bounds::REPEATS.contain(repeats))
            && plan.folds.is_none_or(|folds| bounds::FOLDS.contain(folds))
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

pub fn letter(style: usize) -> String {
    if style < 26 { char::from(b'A' + style as u8).into() } else { (style + 1).to_string() }
}
