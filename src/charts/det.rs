//! The detection error tradeoff plots the two error rates on normal deviate (probit) axes.

use super::kit::curve::Curve;
use super::kit::prelude::*;
use crate::metrics::curve::CurveMetric::Eer;
use crate::stats::tails::normal_quantile;

pub const CHART: Definition = Definition {
    describe: |scene| {
        curve_chart::describe(scene, &Det::of(scene), |model| {
            format!("equal error rate {}", model.curve_metric(Eer).text)
        })
    },
    caption: |frame, scene| {
        let axes = "EER: equal error rate. The axes are probit scales, with rates of 0 and 100% drawn at their ends.";
        vec![curve_chart::caption(frame, scene, &Det::of(scene)), Some(axes.into())]
    },
    ..curve_chart::definition!("Detection error tradeoff", "DET", Det::of, draw)
};

/// A probit scale has no zero, so the axes start at a rate below that of a single error.
struct Det {
    lowest: f64,
}

impl Det {
    fn of(scene: Scene) -> Self {
        let class_sizes = scene.visible().flat_map(|model| <[f64; 2]>::from(model.sweep.totals()));
        let digits = class_sizes.fold(99.0, f64::max).log10().floor().min(9.0);
        Self { lowest: 10f64.powf(-1.0 - digits) }
    }

    fn probit(&self, rate: f64) -> f64 {
        let from_middle = 2.0 * rate.clamp(self.lowest, 1.0 - self.lowest) - 1.0;
        normal_quantile(from_middle.abs()).copysign(from_middle)
    }
}

impl CurveKind for Det {
    fn grid(&self, frame: Frame, scene: Scene) -> Grid {
        let axis = Axis::linear(self.probit(0.0), self.probit(1.0));
        Grid::square(curve_chart::legend(frame, scene, false).above, axis, axis)
    }

    fn on_axes(&self, (fpr, tpr): (f64, f64)) -> (f64, f64) {
        (self.probit(fpr), self.probit(1.0 - tpr))
    }

    /// Tied scores make a straight piece of the ROC curve, which is bent on these axes.
    fn join(&self, curve: &Curve, steps: &[usize]) -> Vec<Point> {
        let mut points = Vec::from_iter(steps.first().map(|&step| curve.at(step)));
        for ends in steps.windows(2) {
            let [from, to] = [ends[0], ends[1]].map(|step| self.rates(curve.tally, step));
            let is_bent = from.0 != to.0 && from.1 != to.1;
            let width = curve.at(ends[1]).0 - curve.at(ends[0]).0;
            let pieces = if is_bent { (width / 2.0).ceil().max(1.0) } else { 1.0 };
            let along = |share: f64| (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
            let bends =
                (1..pieces as usize).map(|piece| curve.grid.at(self.on_axes(along(piece as f64 / pieces))));
            points.extend(bends.chain([curve.at(ends[1])]));
        }
        points
    }
}

fn draw(pen: &mut Pen, scene: Scene) {
    let det = Det::of(scene);
    let grid = det.grid(pen.frame, scene);
    let percents = [0.0001, 0.01, 0.1, 1.0, 5.0, 20.0, 50.0, 80.0, 95.0, 99.0, 99.9];
    let inside =
        percents.into_iter().filter(|percent: &f64| percent.min(100.0 - percent) > 101.0 * det.lowest);
    let ticks = Vec::from_iter(inside.map(|percent| (det.probit(percent / 100.0), plain(percent))));
    grid.draw_ticked(pen, ("False positive rate, %", &ticks), ("False negative rate, %", &ticks));
    let chance = [det.on_axes((0.0, 0.0)), det.on_axes((1.0, 1.0))];
    if let Some(labels) = curve_chart::draw_chance(pen, scene, &det, &grid, chance) {
        let legend = curve_chart::legend(pen.frame, scene, false);
        curve_chart::draw_curves(pen, scene, &det, &grid, &legend, labels, |model| {
            format!("EER {}", model.summary.curve_metric(Eer).text_or("none"))
        });
    }
}
