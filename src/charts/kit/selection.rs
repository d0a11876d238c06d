//! The gains and lift charts plot a metric against the share of cases that are predicted positive.

use super::grid::Line;
use super::prelude::*;
use crate::metrics::params::MetricParams;
use crate::stats::Value;
use crate::stats::tally::Tally;

pub struct BySelection {
    metric: Metric,
    params: MetricParams,
}

impl BySelection {
    pub fn new(metric: Metric, scene: Scene) -> Self {
        Self { metric, params: scene.settings.params }
    }

    pub fn draw(&self, pen: &mut Pen, scene: Scene, chance: Line) {
        let (grid, terms) = (self.grid(pen.frame, scene), scene.settings.terms);
        let x_title = at_prevalence(&terms.heading(Metric::Flagged), self.params.prevalence);
        grid.draw(pen, &x_title, terms.name(self.metric));
        if let Some(labels) = curve_chart::draw_chance(pen, scene, self, &grid, chance) {
            let legend = curve_chart::legend(pen.frame, scene, false);
            curve_chart::draw_curves(pen, scene, self, &grid, &legend, labels, |_| String::new());
        }
    }
}

impl CurveKind for BySelection {
    /// No lift can exceed one over the prevalence.
    fn grid(&self, frame: Frame, scene: Scene) -> Grid {
        let lifts = scene.visible().map(|model| self.params.prevalence.unwrap_or(model.prevalence()).recip());
        let y = if self.metric == Metric::Lift { Axis::around(lifts.chain([0.0, 1.0])) } else { Axis::UNIT };
        Grid::square(curve_chart::legend(frame, scene, false).above, Axis::UNIT, y)
    }

    fn metrics(&self) -> [Metric; 2] {
        [Metric::Flagged, self.metric]
    }

    fn first_step(&self, tally: &Tally) -> Value<usize> {
        tally.both_classes().map(|_| usize::from(self.metric == Metric::Lift))
    }

    fn rates(&self, tally: &Tally, step: usize) -> (f64, f64) {
        self.metrics().map(|metric| metric.of(&tally.confusion(step), &self.params).unwrap_or(0.0)).into()
    }
}
