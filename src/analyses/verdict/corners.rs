//! Two thresholds cut the cases into four corners. The page keeps both models' ranks, so that it can count these on every move.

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
    ranked: RankedRows,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CornersView {
    /// The corners go from the upper left to the lower right.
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
    /// Counts some rows by whether the first model predicts them positive, and then by whether the second does.
    fn counted(&self, rows: std::ops::Range<usize>, steps: [usize; 2]) -> [[f64; 2]; 2] {
        let ([a, b], [last_a, last_b]) = (
            [0, 1].map(|side| &self.ranked.models[side].slots[rows.clone()]),
            steps.map(|step| 2 * step as u32 + 1),
        );
        if self.ranked.weights.is_some() || self.ranked.population.counts.is_some() {
            let mut cells = [[0.0; 2]; 2];
            for (at, row) in rows.enumerate() {
                cells[usize::from(a[at] <= last_a)][usize::from(b[at] <= last_b)] += self.ranked.weight(row);
            }
            return cells;
        }
        // Sums of flags let the compiler use vector instructions.
        let sums = in_blocks(a.len(), [0; 3], |sums, block| {
            a[block.clone()].iter().zip(&b[block]).fold(sums, |[first, second, both], (&a, &b)| {
                let (a, b) = (u32::from(a <= last_a), u32::from(b <= last_b));
                [first + a, second + b, both + (a & b)]
            })
        });
        let [first, second, both] = sums.map(f64::from);
        [[a.len() as f64 - first - second + both, second - both], [first - both, both]]
    }

    fn view(&self, context: Context) -> Option<CornersView> {
        let pair = baseline_and_challenger(context).filter(|_| chosen_pair(context) == Some(self.pair))?;
        let (population, steps) = (&self.ranked.population, self.pair.map(|model| context.model(model).step));
        let classes = [0..population.positive_rows, population.positive_rows..population.rows]
            .map(|rows| self.counted(rows, steps));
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
        let mut ranked = rows.ranked_pair(self.0, Order::Any).ok_or(UNPAIRED)?;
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
