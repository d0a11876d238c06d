//! Two thresholds cut the cases into four corners. The page keeps both models' ranks, so that it can count these on every move.

use std::ops::Range;

use crate::analyses::comparison::pairs::{baseline_and_challenger, chosen_pair};
use crate::analyses::prelude::*;
use crate::model::rows::Order;
use crate::stats::blocks::in_blocks;
use crate::stats::ranked_rows::RankedRows;

pub const UNPAIRED: Undefined = Undefined("the models scored different cases");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Corners([usize; 2]);

#[derive(Serialize, Deserialize)]
pub struct PairRanks {
    pair: [usize; 2],
    /// Each class is in the order of the first model's steps.
    ranked: RankedRows,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CornersView {
    pub corners: Vec<Corner>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Corner {
    /// These say whether the baseline, and whether the challenger, predicts the corner's cases positive.
    pub are_predicted: [bool; 2],
    pub title: String,
    /// The first text counts the positive cases, and the second the negative ones.
    pub counts: [String; 2],
}

impl Corner {
    pub fn new(context: Context, pair: [usize; 2], are_predicted: [bool; 2], cases: [f64; 2]) -> Self {
        let [baseline, challenger] = pair.map(|model| context.legend_name(model));
        let (title, nouns) = match are_predicted {
            [false, true] => (format!("Only {challenger}"), ["TP gained", "FP added"]),
            [true, false] => (format!("Only {baseline}"), ["TP lost", "FP avoided"]),
            [true, true] => ("Both".into(), ["TP", "FP"]),
            [false, false] => ("Neither".into(), ["FN", "TN"]),
        };
        Self {
            are_predicted,
            title,
            counts: [0, 1].map(|class| format!("{} {}", count(cases[class]), nouns[class])),
        }
    }
}

impl PairRanks {
    /// Returns the weight of some rows, and of those among them that the second model predicts positive at a step.
    fn counted(&self, rows: Range<usize>, step: usize) -> [f64; 2] {
        let (slots, last) = (&self.ranked.models[1].slots, 2 * step as u32 + 1);
        if self.ranked.weights.is_some() || self.ranked.population.counts.is_some() {
            let weighted = rows.map(|row| (self.ranked.weight(row), f64::from(slots[row] <= last)));
            return weighted.fold([0.0; 2], |[all, predicted], (weight, flag)| {
                [all + weight, predicted + weight * flag]
            });
        }
        // A sum of flags lets the compiler use vector instructions.
        let slots = &slots[rows];
        let predicted = in_blocks(slots.len(), 0, |sum, block| {
            sum + slots[block].iter().map(|&slot| u32::from(slot <= last)).sum::<u32>()
        });
        [slots.len() as f64, predicted.into()]
    }

    /// Counts one class by whether the first model predicts its rows positive, and then by whether the second does.
    /// If the second model's sweep is of just these rows, `known` is what [`Self::counted`] would give for them all.
    fn cells(&self, rows: Range<usize>, steps: [usize; 2], known: Option<[f64; 2]>) -> [[f64; 2]; 2] {
        let cut = rows.start
            + self.ranked.models[0].slots[rows.clone()]
                .partition_point(|&slot| slot as usize / 2 <= steps[0]);
        let mut sides = [cut..rows.end, rows.start..cut].map(|rows| (rows, [0.0; 2]));
        let shorter = usize::from(sides[1].0.len() < sides[0].0.len());
        let own = self.counted(sides[shorter].0.clone(), steps[1]);
        let rest = known.map(|all| [all[0] - own[0], all[1] - own[1]]);
        (sides[shorter].1, sides[1 - shorter].1) =
            (own, rest.unwrap_or_else(|| self.counted(sides[1 - shorter].0.clone(), steps[1])));
        sides.map(|(_, [all, predicted])| [all - predicted, predicted])
    }

    fn view(&self, context: Context) -> Option<CornersView> {
        let pair = baseline_and_challenger(context).filter(|_| chosen_pair(context) == Some(self.pair))?;
        let (population, steps) = (&self.ranked.population, self.pair.map(|model| context.model(model).step));
        let c = context.model(self.pair[1]).confusion;
        let is_whole = self.ranked.weights.is_none()
            && population.counts.is_none()
            && c.total() == population.rows as f64;
        let classes = [
            (0..population.positive_rows, [c.positives(), c.tp]),
            (population.positive_rows..population.rows, [c.negatives(), c.fp]),
        ];
        let classes = classes.map(|(rows, known)| self.cells(rows, steps, is_whole.then_some(known)));
        let corner = |are_predicted @ [baseline, challenger]: [bool; 2]| {
            let [a, b] =
                if pair == self.pair { are_predicted } else { [challenger, baseline] }.map(usize::from);
            Corner::new(context, pair, are_predicted, classes.map(|cells| cells[a][b]))
        };
        Some(CornersView {
            corners: [[false, true], [true, true], [false, false], [true, false]].map(corner).into(),
        })
    }
}

impl Analysis for Corners {
    type Output = PairRanks;
    type View = CornersView;
    type Job = ();

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<PairRanks> {
        let mut ranked = rows.ranked_pair(self.0, Order::Canonical).ok_or(UNPAIRED)?;
        (ranked.population.clusters, ranked.population.folds) = (None, None);
        Ok(PairRanks { pair: self.0, ranked })
    }

    fn view(&self, ranks: &PairRanks, context: Context) -> CornersView {
        ranks.view(context).unwrap_or(CornersView { corners: Vec::new() })
    }

    fn live_view(context: Context) -> Option<CornersView> {
        context.evaluation.kept.borrow().as_ref()?.downcast_ref::<PairRanks>()?.view(context)
    }
}
