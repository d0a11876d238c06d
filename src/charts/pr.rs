use super::kit::curve::Curve;
use super::kit::prelude::*;
use crate::metrics::curve::CurveMetric::AveragePrecision;
use crate::stats::tally::Tally;
use crate::stats::{Value, pr};

pub const CHART: Definition = Definition {
    describe: |scene| {
        curve_chart::describe(scene, &Pr::of(scene), |model| match scene.settings.params.prevalence {
            Some(assumed) => format!("drawn for an assumed prevalence of {}", level(assumed)),
            None => format!("average precision {}", model.curve_metric(AveragePrecision).text),
        })
    },
    caption: |frame, scene| {
        let assumed = scene.settings.params.prevalence.map_or("", |_| " at the assumed prevalence");
        vec![
            Some(format!("AP: average precision{assumed}.")),
            curve_chart::caption(frame, scene, &Pr::of(scene)),
        ]
    },
    ..curve_chart::definition!("Precision-recall curve", "PR", Pr::of, draw)
};

pub struct Pr {
    assumed_prevalence: Option<f64>,
}

impl Pr {
    pub fn of(scene: Scene) -> Self {
        Self { assumed_prevalence: scene.settings.params.prevalence }
    }

    /// At the assumed prevalence, each negative row counts this many times.
    fn negative_weight(&self, tally: &Tally) -> f64 {
        let (positives, negatives) = tally.totals();
        self.assumed_prevalence.map_or(1.0, |assumed| positives * (1.0 - assumed) / (negatives * assumed))
    }
}

impl CurveKind for Pr {
    fn grid(&self, frame: Frame, scene: Scene) -> Grid {
        Grid::square(curve_chart::legend(frame, scene, false).above, Axis::UNIT, Axis::UNIT)
    }

    fn metrics(&self) -> [Metric; 2] {
        [Metric::Tpr, Metric::Precision]
    }

    /// Precision is undefined at step 0, where no row is predicted positive.
    fn first_step(&self, tally: &Tally) -> Value<usize> {
        match self.assumed_prevalence {
            None if tally.totals().0 > 0.0 => Ok(1),
            _ => tally.both_classes().map(|_| 1),
        }
    }

    fn rates(&self, tally: &Tally, step: usize) -> (f64, f64) {
        pr::point(tally, step, self.negative_weight(tally))
    }

    /// Precision zigzags, but stays between its values with only the new negatives and only the new positives.
    fn height(&self, curve: &Curve, from: usize, to: usize) -> f64 {
        let ((tp_from, fp_from), (tp_to, fp_to)) = (curve.tally.tp_fp(from), curve.tally.tp_fp(to));
        let [fp_from, fp_to] = [fp_from, fp_to].map(|fp| fp * self.negative_weight(curve.tally));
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
    let (kind, c) = (Pr::of(scene), scene.selected().confusion);
    let (grid, terms) = (kind.grid(pen.frame, scene), scene.settings.terms);
    let y_title = at_prevalence(&terms.heading(Metric::Precision), kind.assumed_prevalence);
    grid.draw(pen, terms.recall(), &y_title);
    let chance =
        kind.assumed_prevalence.unwrap_or(if c.positives() > 0.0 { c.positives() / c.total() } else { 0.0 });
    if let Some(labels) = curve_chart::draw_chance(pen, scene, &kind, &grid, [(0.0, chance), (1.0, chance)]) {
        let legend = curve_chart::legend(pen.frame, scene, false);
        curve_chart::draw_curves(pen, scene, &kind, &grid, &legend, labels, |model| {
            let value = |_| pr::average_precision(model.sweep, kind.negative_weight(model.sweep));
            format!("AP {}", kind.first_step(model.sweep).and_then(value).map_or("none".into(), decimal))
        });
    }
}
