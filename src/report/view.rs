//! What the user has set on the screen.

use serde::{Deserialize, Serialize};

use super::analysis::Analysis;
use super::axis::{Scale, ScoreAxis};
use super::bands::PLACES;
use super::threshold::Threshold;
use crate::stats::confusion::Confusion;
use crate::stats::goal::{Choice, Goal, Unmet};
use crate::stats::metric::{Metric, MetricParams};
use crate::stats::split::SplitPlan;
use crate::stats::sweep::Sweep;
use crate::text::numbers::significant;
use crate::text::words::shortened;

/// More models than this are listed, and only the best few drawn at first.
const DRAWN_WHOLE: usize = 6;
const DRAWN_OF_MANY: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct View {
    pub selected: usize,
    pub models: Vec<ModelView>,
    pub scale: Scale,
    pub stakes: MetricParams,
    pub goal: Goal,
    /// What sets the thresholds, apart from the slider.
    pub hold: Option<Hold>,
    /// Against the threshold; otherwise the goal's metric is.
    pub charted: Option<Metric>,
    /// To compare; otherwise those with the first two letters.
    pub pair: Option<[usize; 2]>,
    /// The range of FPR on show.
    pub zoom: [f64; 2],
    pub log: bool,
    /// Of every interval.
    pub level: f64,
    /// For bootstrap bands.
    pub resamples: u32,
    /// For validating the goal. Its seed serves all resampling.
    pub plan: SplitPlan,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    /// Each model stands at its own point for the goal.
    Goal,
    /// The others follow the selected model in this.
    Fpr,
    Tpr,
    Flagged,
    Score,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ModelView {
    pub name: String,
    /// Picks the colour, dashes and letter. A hidden model has none.
    pub style: Option<usize>,
    pub threshold: Threshold,
}

/// A way to set the selected model's threshold.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Move {
    /// By distinct scores, to the right on the score axis.
    Scores(i32),
    /// By a share of the rows, to the right on the score axis.
    Share(f64),
    /// To a place on the score axis, from 0 to 1.
    Position(f64),
    Step(usize),
    Typed(String),
}

/// A model that is drawn.
pub struct Shown<'a> {
    pub index: usize,
    pub name: &'a str,
    pub style: usize,
    pub sweep: &'a Sweep,
    pub step: usize,
}

impl View {
    pub fn starting(analysis: &Analysis) -> Self {
        let models = &analysis.summary.models;
        let mut drawn: Vec<usize> = (0..models.len()).collect();
        if drawn.len() > DRAWN_WHOLE {
            drawn.sort_by_key(|&index| models[index].rank);
            drawn.truncate(DRAWN_OF_MANY);
        }
        let models = models.iter().enumerate().map(|(index, model)| ModelView {
            name: model.name.clone(),
            style: drawn.iter().position(|&it| it == index),
            threshold: model.start.clone(),
        });
        Self {
            selected: drawn[0],
            models: models.collect(),
            scale: if is_crowded(&analysis.sweeps[drawn[0]]) { Scale::Rank } else { Scale::Score },
            stakes: MetricParams::default(),
            goal: Goal::default(),
            hold: None,
            charted: None,
            pair: None,
            zoom: [0.0, 1.0],
            log: false,
            level: 0.95,
            resamples: 2000,
            plan: SplitPlan::default(),
        }
    }

    pub fn short_name(&self, model: usize) -> String {
        shortened(&self.models[model].name, 60)
    }

    pub fn pair(&self) -> Option<[usize; 2]> {
        let is_drawn = |model: &usize| self.models.get(*model).is_some_and(|model| model.style.is_some());
        let mut drawn = Vec::from_iter((0..self.models.len()).filter(is_drawn));
        drawn.sort_by_key(|&model| self.models[model].style);
        self.pair
            .filter(|pair| pair[0] < pair[1] && pair.iter().all(is_drawn))
            .or_else(|| drawn.first_chunk().map(|&[a, b]| [a.min(b), a.max(b)]))
    }

    pub fn charted(&self) -> Metric {
        self.charted.unwrap_or(self.goal.aim.metric())
    }

    pub fn choice(&self, analysis: &Analysis, model: usize) -> Result<Choice, Unmet> {
        self.goal.choose(&analysis.sweeps[model], &self.stakes, analysis.summary.models[model].has_weights)
    }

    /// The ends of the FPR axis. A log axis has no zero, so it starts below a single false alarm.
    pub fn fpr_range(&self, analysis: &Analysis) -> [f64; 2] {
        let [from, to] = self.zoom;
        if !self.log || from > 0.0 {
            return self.zoom;
        }
        let negatives = self.shown(analysis).map(|model| model.sweep.totals().1).fold(10.0, f64::max);
        [10f64.powf(-negatives.log10().ceil()).min(to / 10.0), to]
    }

    /// The places at which curves are compared, evenly spaced on the axis.
    pub fn fprs(&self, analysis: &Analysis) -> Vec<f64> {
        let [from, to] = self.fpr_range(analysis);
        let at =
            |share: f64| if self.log { from * (to / from).powf(share) } else { from + (to - from) * share };
        (1..=PLACES).map(|place| significant(at(place as f64 / (PLACES + 1) as f64), 12)).collect()
    }

    pub fn shown<'a>(&'a self, analysis: &'a Analysis) -> impl Iterator<Item = Shown<'a>> {
        self.models.iter().zip(&analysis.sweeps).enumerate().filter_map(|(index, (model, sweep))| {
            Some(Shown {
                index,
                name: &model.name,
                style: model.style?,
                sweep,
                step: model.threshold.step(sweep),
            })
        })
    }

    pub fn threshold(&self) -> &Threshold {
        &self.models[self.selected].threshold
    }

    pub fn confusion(&self, analysis: &Analysis) -> Confusion {
        let sweep = &analysis.sweeps[self.selected];
        sweep.confusion(self.threshold().step(sweep))
    }

    /// `None` when typed text is no threshold.
    pub fn moved(&self, analysis: &Analysis, how: &Move) -> Option<Threshold> {
        let sweep = &analysis.sweeps[self.selected];
        let step = self.threshold().step(sweep);
        let rightward = if sweep.lower() { 1 } else { -1 };
        let moved = match *how {
            Move::Typed(ref text) => return Threshold::typed(text),
            Move::Step(step) => step,
            Move::Position(position) => ScoreAxis::new(sweep, self.scale).nearest(position),
            Move::Scores(scores) => step.saturating_add_signed(rightward * scores as isize),
            Move::Share(share) => {
                let target = sweep.share(step) + rightward as f64 * share;
                if target > sweep.share(step) {
                    sweep.first_step(|step| sweep.share(step) >= target - 1e-12)
                } else {
                    sweep.first_step(|step| sweep.share(step) > target + 1e-12).saturating_sub(1)
                }
            }
        };
        let is_press = moved == step && matches!(how, Move::Step(_)) && self.hold.is_some();
        Some(if is_press { self.threshold().clone() } else { Threshold::at(sweep, moved.min(sweep.last())) })
    }
}

/// Whether four fifths of many scores would fall on a twentieth of the slider.
fn is_crowded(sweep: &Sweep) -> bool {
    let axis = ScoreAxis::new(sweep, Scale::Score);
    let place = |share: f64| axis.of_step(sweep.first_step(|step| sweep.share(step) >= share));
    sweep.last() > 1000
        && [0.0, 0.2].iter().any(|from| (place(from + 0.001) - place(from + 0.799)).abs() < 0.05)
}

pub fn letter(style: usize) -> String {
    if style < 26 { char::from(b'A' + style as u8).into() } else { (style + 1).to_string() }
}
