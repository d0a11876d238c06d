//! The calibration plot sets the observed share of positives against the predicted probability.

use super::measures::Calibration;
use crate::analyses::results::results_of;
use crate::charts::kit::prelude::*;
use crate::stats::sweep::Sweep;

pub const CHART: Definition = Definition {
    overlay: |pen, scene| curve_chart::draw_threshold(pen, scene, &grid(pen.frame, scene)),
    caption: |_, scene| {
        let band = format!("Shading: pointwise {} interval.", level(scene.settings.level));
        let key = "Line: restricted cubic spline. Dots: deciles. Bars: the scores of positives (up) and negatives (down).";
        vec![Some(key.into()), Some(band)]
    },
    figures: |scene| one_if(results_of::<Calibration>(scene.answers).next().is_some()),
    ..Definition::square("Calibration plot", draw)
};

/// The histograms of the scores take this many font sizes below the plot.
const HISTOGRAM: f64 = 2.6;

fn grid(frame: Frame, scene: Scene) -> Grid {
    let (frame, axis, strip) =
        (legend(frame, scene).above, curve_chart::probability_axis(scene), (HISTOGRAM * frame.font).round());
    Grid { strip, ..Grid::square(Frame { height: frame.height - strip, ..frame }, axis, axis) }
}

fn legend(frame: Frame, scene: Scene) -> Legend {
    Legend::of_models(frame, scene, scene.with_probabilities(), "O:E 0.000, slope 0.000")
}

pub fn draw_axes(pen: &mut Pen, scene: Scene, grid: &Grid) -> Labels {
    let y_title = format!("Observed share {}", scene.evaluation.summary.positive_noun);
    grid.draw(pen, "Predicted probability", &y_title);
    grid.draw_reference(pen, DIAGONAL, Some("ideal"))
}

fn draw(pen: &mut Pen, scene: Scene) {
    let (grid, theme) = (grid(pen.frame, scene), pen.theme);
    let (mut labels, models) = (draw_axes(pen, scene, &grid), scene.with_probabilities().count());
    let (mut entries, lead) = (Vec::new(), scene.probability_lead().map(|model| model.index));
    for model in scene.with_probabilities() {
        let mut results = results_of::<Calibration>(scene.answers);
        let Some((_, result)) = results.find(|(question, _)| question.model == model.index) else { continue };
        let color = theme.model(model.style);
        if lead == Some(model.index) {
            let band = result.curve.iter().map(|&[x, _, low, high]| [x, low, high]);
            pen.polygon(&grid.ribbon(band), color.mix(0.15));
            let deciles = result.deciles.iter().filter(|&&(x, y)| grid.x.holds(x) && grid.y.holds(y));
            for at in deciles.map(|&point| grid.at(point)) {
                pen.disc(at, pen.weight(2.6), color);
                labels.avoid(&[at]);
            }
            draw_histograms(pen, &grid, model.sweep);
        }
        let line = grid.line(&Vec::from_iter(result.curve.iter().map(|&[x, y, ..]| (x, y))));
        pen.path(&line, color, pen.weight(2.2), Theme::dashes(model.style));
        labels.name(&line, &scene.legend_name(model.index), color, models);
        entries.push(Entry::of(scene, &model, result.legend()));
    }
    curve_chart::threshold_line(scene, &grid).iter().for_each(|line| labels.avoid(line));
    labels.draw(pen);
    legend(pen.frame, scene).draw(pen, &entries);
}

/// Each class has a scale of its own, so that a rare one shows.
fn draw_histograms(pen: &mut Pen, grid: &Grid, sweep: &Sweep) {
    const BINS: usize = 50;
    let edge = |bin: usize| grid.x.high * bin as f64 / BINS as f64;
    let above =
        |bin: usize| <[f64; 2]>::from(sweep.tp_fp(if bin == BINS { 0 } else { sweep.step_at(edge(bin)) }));
    let middle = grid.area.bottom + 0.55 * grid.strip;
    for (class, color, reach) in [(0, pen.theme.positive, -0.45), (1, pen.theme.negative, 0.45)] {
        let cases = Vec::from_iter((0..BINS).map(|bin| above(bin)[class] - above(bin + 1)[class]));
        let most = cases.iter().copied().fold(0.0, f64::max);
        for (bin, cases) in cases.into_iter().enumerate().filter(|&(_, cases)| cases > 0.0) {
            let [left, right] = [bin, bin + 1].map(|bin| grid.at((edge(bin), 0.0)).0);
            let end = middle + reach * (grid.strip * cases / most).max(2.5);
            let bar = Area { left, right: right - 1.0, top: end.min(middle), bottom: end.max(middle) };
            pen.rectangle(bar, color);
        }
    }
}
