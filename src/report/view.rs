//! What the user has set on the screen.

use serde::{Deserialize, Serialize};

use super::analysis::Analysis;
use super::axis::{Scale, ScoreAxis};
use super::threshold::Threshold;
use crate::stats::confusion::Confusion;
use crate::stats::metric::Stakes;
use crate::stats::sweep::Sweep;

/// More models than this are listed, and only the best few drawn at first.
const DRAWN_WHOLE: usize = 6;
const DRAWN_OF_MANY: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct View {
    pub selected: usize,
    pub models: Vec<ModelView>,
    pub scale: Scale,
    pub stakes: Stakes,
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
        Self { selected: drawn[0], models: models.collect(), scale: Scale::Score, stakes: Stakes::default() }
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
        let step = match *how {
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
        Some(Threshold::at(sweep, step.min(sweep.last())))
    }
}

pub fn letter(style: usize) -> String {
    if style < 26 { char::from(b'A' + style as u8).into() } else { (style + 1).to_string() }
}
