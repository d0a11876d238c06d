//! Learners are trained on a plane's points. They score those points, and a grid that covers the plane.

mod chart;

use super::prelude::*;
use crate::input::build::Dataset;
use crate::learn::learner::Learner;
use crate::learn::plane::{Plane, PlanePoint};
use crate::model::evaluation::Evaluation;

pub const DEFINITION: Definition =
    Definition { charts: &[chart("boundary", &chart::CHART)], ..Definition::EMPTY };

/// The grid has this many nodes on each side.
pub const NODES: usize = 101;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Boundaries {
    pub plane: Plane,
    pub learners: Vec<Learner>,
    /// The matrix and the curve usually count the test points.
    pub counts_training: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Trained {
    pub of_points: Vec<f64>,
    /// The nodes are in rows, from the lower left corner.
    pub of_nodes: Vec<f32>,
    aucs: LearnerAucs,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LearnerAucs {
    training: String,
    test: String,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BoundariesView {
    aucs: Vec<LearnerAucs>,
}

impl Boundaries {
    pub fn is_counted(&self, point: &PlanePoint) -> bool {
        point.3 != self.counts_training
    }

    pub fn node(&self, column: f64, row: f64) -> (f64, f64) {
        let along = |[low, high]: [f64; 2], at: f64| low + (high - low) * at / (NODES - 1) as f64;
        (along(self.plane.ranges[0], column), along(self.plane.ranges[1], row))
    }

    /// This needs no file, so a worker without rows can run it.
    pub fn train(&self) -> Value<Vec<Trained>> {
        let points = &self.plane.points;
        let nodes = (0..NODES * NODES).map(|at| self.node((at % NODES) as f64, (at / NODES) as f64).into());
        let places: Vec<[f64; 2]> = points.iter().map(|point| [point.0, point.1]).chain(nodes).collect();
        let asked = Vec::from_iter(places.iter().map(|place| &place[..]));
        let (train, is_positive): (Vec<_>, Vec<_>) = points
            .iter()
            .zip(&asked)
            .filter(|(point, _)| !point.3)
            .map(|(point, &place)| (place, point.2))
            .unzip();
        let trained = |learner: &Learner| {
            let mut of_points = learner.scores(&train, &is_positive, &asked)?;
            let of_nodes = of_points.split_off(points.len()).into_iter().map(|score| score as f32).collect();
            let auc = |is_test| {
                let dataset = self.dataset([(String::new(), &of_points)], is_test);
                Evaluation::new(&dataset).summary.models[0].auc.text.clone()
            };
            Some(Trained { aucs: LearnerAucs { training: auc(false), test: auc(true) }, of_points, of_nodes })
        };
        let has = |cell| points.iter().any(|point| (point.2, point.3) == cell);
        let is_whole = [false, true].iter().all(|&class| has((class, false)) && has((class, true)));
        let all = is_whole.then(|| self.learners.iter().map(trained).collect()).flatten();
        all.ok_or(Undefined("the training set and the test set each need both classes"))
    }

    fn dataset<'a>(
        &self,
        models: impl IntoIterator<Item = (String, &'a Vec<f64>)>,
        is_test: bool,
    ) -> Dataset {
        let kept = || self.plane.points.iter().enumerate().filter(|(_, point)| point.3 == is_test);
        let models = models.into_iter().map(|(name, all)| (name, kept().map(|(at, _)| all[at]).collect()));
        Dataset::of_scores(kept().map(|(_, point)| point.2.into()).collect(), models.collect())
    }

    pub fn evaluation(&self, trained: &[Trained]) -> Evaluation {
        let models =
            self.learners.iter().zip(trained).map(|(learner, result)| (learner.name(), &result.of_points));
        let mut evaluation = Evaluation::new(&self.dataset(models, !self.counts_training));
        [evaluation.summary.negative_noun, evaluation.summary.positive_noun] = self.plane.classes.clone();
        evaluation
    }
}

impl Analysis for Boundaries {
    type Output = Vec<Trained>;
    type View = BoundariesView;
    type Job = ();

    fn compute(&self, _: &RowEvaluation, _: &[f64]) -> Value<Vec<Trained>> {
        self.train()
    }

    fn view(&self, trained: &Vec<Trained>, _: Context) -> Self::View {
        BoundariesView { aucs: trained.iter().map(|learner| learner.aucs.clone()).collect() }
    }
}
