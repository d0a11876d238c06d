use super::kit::curve::Curve;
use super::prelude::*;
use crate::metrics::Metric;
use crate::metrics::curve::CurveMetric::AveragePrecision;
use crate::model::evaluation::ModelSummary;
use crate::stats::tally::Tally;
use crate::stats::{NO_POSITIVES, Value, pr};

pub const DEFINITION: Definition = Definition {
    switch_label: Some("PR"),
    overlay: |pen, scene| curve_chart::draw_points(pen, scene, &Pr),
    hit: |frame, scene, at, is_dragging| curve_chart::hit(frame, scene, &Pr, at, is_dragging),
    describe: |scene| {
        let summarise =
            |it: &ModelSummary| format!("average precision {}", it.curve_metric(AveragePrecision).text);
        curve_chart::describe(scene, &Pr, summarise)
    },
    caption: |frame, scene| vec![curve_chart::caption(frame, scene, &Pr)],
    figures: one_for_two_classes,
    ..Definition::square("Precision and recall", draw)
};

struct Pr;

impl CurveKind for Pr {
    fn grid(&self, frame: Frame, _: Scene) -> Grid {
        Grid::square(frame, Axis::UNIT, Axis::UNIT)
    }

    fn metrics(&self) -> [Metric; 2] {
        [Metric::Tpr, Metric::Precision]
    }

    /// Precision is undefined at step 0, where no row is predicted positive.
    fn first_step(&self, tally: &Tally) -> Value<usize> {
        if tally.totals().0 > 0.0 { Ok(1) } else { Err(NO_POSITIVES) }
    }

    fn rates(&self, tally: &Tally, step: usize) -> (f64, f64) {
        pr::point(tally, step)
    }

    /// Precision zigzags, but stays between its values with only the new negatives and only the new positives.
    fn height(&self, curve: &Curve, from: usize, to: usize) -> f64 {
        let ((tp_from, fp_from), (tp_to, fp_to)) = (curve.tally.tp_fp(from), curve.tally.tp_fp(to));
        (tp_to / (tp_to + fp_from) - tp_from / (tp_from + fp_to)) * curve.grid.area.height()
    }

    /// Each precision holds for the recall that it gained, so the curve is a staircase.
    fn join(&self, curve: &Curve, steps: &[usize]) -> Vec<Point> {
        let mut left = curve.grid.area.left;
        let points = steps.iter().map(|&step| curve.at(step));
        points.flat_map(|(x, y)| [(std::mem::replace(&mut left, x), y), (x, y)]).collect()
    }
}

fn draw(pen: &mut Pen, scene: Scene) {
    let (grid, c) = (Pr.grid(pen.frame, scene), scene.selected().confusion);
    let positive = &scene.evaluation.summary.positive_noun;
    grid.draw(pen, &format!("Recall: share of {positive} found"), "Precision");
    let prevalence = if c.positives() > 0.0 { c.positives() / c.total() } else { 0.0 };
    if curve_chart::draw_chance(pen, scene, &Pr, &grid, [(0.0, prevalence), (1.0, prevalence)]) {
        curve_chart::draw_curves(pen, scene, &Pr, &grid, AveragePrecision.name, |model| {
            (model.summary.curve_metric(AveragePrecision), None)
        });
    }
}
