//! These layers add folds, bands, the convex hull, the iso-cost line and the who-wins strip to the ROC chart.

use crate::analyses::bootstrap::Bootstrap;
use crate::analyses::crossings::Crossings;
use crate::analyses::folds::Folds;
use crate::analyses::results::results_of;
use crate::charts::prelude::*;
use crate::metrics::Metric;
use crate::model::settings::letter;
use crate::stats::confusion::Confusion;
use crate::stats::roc;
use crate::views::hull;

pub fn crossings(scene: Scene) -> impl Iterator<Item = f64> {
    let all = results_of::<Crossings>(scene.answers).flat_map(|(_, found)| found.fprs);
    let axis = scene.fpr_axis();
    all.filter(move |&fpr| axis.holds(fpr))
}

pub fn caption(scene: Scene) -> Vec<Option<String>> {
    let (level, layers) = (level(scene.settings.level), scene.layers);
    let folds = results_of::<Folds>(scene.answers).find(|_| layers.folds);
    let band = results_of::<Bootstrap>(scene.answers).next();
    vec![
        scene.difference().map(|(question, _)| {
            let [a, b] = question.pair.map(|model| letter(scene.model(model).style));
            format!("Strip: {a} against {b}, by a {level} simultaneous bootstrap band.")
        }),
        band.map(|_| format!("Shading: {level} pointwise bootstrap bands.")),
        folds.map(|_| "Faint: folds. Dotted: their mean, shaded by one SD. Bold: pooled.".into()),
        (layers.hull || layers.cost_line).then(|| "Wide grey line: convex hull.".into()),
        crossings(scene).next().map(|_| "×: a crossing.".into()),
    ]
}

pub fn draw_beneath(pen: &mut Pen, scene: Scene, grid: &Grid) {
    let answers = if scene.layers.folds { scene.answers } else { &[] };
    for (question, folds) in results_of::<Folds>(answers) {
        let color = pen.theme.model(scene.model(question.model).style);
        let spread = folds.mean_curve.iter().map(|&[fpr, mean, sd]| [fpr, mean - sd, mean + sd]);
        pen.polygon(&grid.ribbon(spread), color.mix(0.1));
        for curve in &folds.curves {
            pen.path(&grid.line(curve), color.mix(0.25), pen.weight(0.8), None);
        }
        let mean: Vec<_> = folds.mean_curve.iter().map(|&[fpr, mean, _]| (fpr, mean)).collect();
        pen.path(&grid.line(&mean), color, pen.weight(1.3), Some((1.0, 1.6)));
    }
    for (question, band) in results_of::<Bootstrap>(scene.answers) {
        let color = pen.theme.model(scene.model(question.model).style);
        pen.polygon(&grid.ribbon(band.points.into_iter()), color.mix(0.17));
    }
    if scene.layers.hull || scene.layers.cost_line {
        let corners: Vec<_> = hull::corners(scene.context).iter().map(|corner| corner.at).collect();
        pen.path(&grid.line(&corners), pen.theme.muted.mix(0.35), pen.weight(4.5), None);
        if scene.layers.cost_line {
            draw_cost_line(pen, scene, grid, &corners);
        }
    }
    draw_strip(pen, scene, grid);
}

/// All points on the iso-cost line cost the same as the cheapest corner of the hull.
fn draw_cost_line(pen: &mut Pen, scene: Scene, grid: &Grid, corners: &[(f64, f64)]) -> Option<()> {
    // Costs that differ from row to row give no straight line.
    let (positives, negatives) = scene
        .selected()
        .sweep
        .both_classes()
        .ok()
        .filter(|_| scene.selected().adjustments.costs.is_none())?;
    let cost = |(fpr, tpr): (f64, f64)| {
        let (fnr, tnr) = (1.0 - tpr, 1.0 - fpr);
        let c = Confusion::new(tpr * positives, fnr * positives, fpr * negatives, tnr * negatives);
        Metric::Cost.of(&c, &scene.settings.params).unwrap_or(0.0)
    };
    let (up, across) = (cost((1.0, 0.0)) - cost((0.0, 0.0)), cost((0.0, 0.0)) - cost((0.0, 1.0)));
    let (x, y) = corners.iter().copied().min_by(|&a, &b| cost(a).total_cmp(&cost(b)))?;
    let reach = Some(2.0 / up.max(across)).filter(|_| up.min(across) >= 0.0 && up.max(across) > 0.0)?;
    let line = grid.line(&[(x - reach * across, y - reach * up), (x + reach * across, y + reach * up)]);
    pen.path(&line, pen.theme.ink, pen.weight(1.3), None);
    let (start, end, font) = (line.first()?, line.last()?, pen.frame.font);
    // The curves lie below and to the right of the line, so the other side is free where there is room.
    let (room_left, room_above) = (end.0 - grid.area.left, start.1 - grid.area.top);
    let at = if room_left > 5.5 * font && room_above > 2.0 * font {
        (grid.area.left + 0.3 * font, grid.area.top + 0.7 * font)
    } else if start.1 - end.1 > end.0 - start.0 {
        (end.0, end.1 - 0.5 * font)
    } else {
        (start.0 + 0.3 * font, (start.1 + 0.9 * font).min(grid.area.bottom - font))
    };
    pen.text("equal cost", at, TextFormat::left(pen.theme.ink).sized(0.9));
    Some(())
}

pub fn draw_above(pen: &mut Pen, scene: Scene, grid: &Grid) {
    let Some(pair) = scene.pair() else { return };
    for fpr in crossings(scene) {
        let [a, b] = pair.map(|model| roc::tpr_at(&scene.evaluation.sweeps[model], fpr));
        cross(pen, grid.at((fpr, a.min(b))));
    }
}

pub fn cross(pen: &mut Pen, (x, y): Point) {
    let arm = 0.24 * pen.frame.font;
    for slope in [-arm, arm] {
        pen.path(&[(x - arm, y - slope), (x + arm, y + slope)], pen.theme.ink, pen.weight(1.2), None);
    }
}

/// Lays out a grid in the frame, leaving room for the strip if there is one.
pub fn above_strip(frame: Frame, scene: Scene, lay_out: impl FnOnce(Frame) -> Grid) -> Grid {
    let strip = if scene.difference().is_some() { (1.35 * frame.font).round() } else { 0.0 };
    Grid { strip, ..lay_out(Frame { height: frame.height - strip, ..frame }) }
}

pub fn draw_strip(pen: &mut Pen, scene: Scene, grid: &Grid) {
    let Some((question, band)) = scene.difference() else { return };
    // Each point of the band stands for the FPRs that are nearest to it.
    let half = grid.area.width() / (band.points.len() + 1) as f64 / 2.0;
    let (top, bottom) = (grid.area.bottom + 3.0, grid.area.bottom + grid.strip + 1.0);
    let [a, b] = question.pair.map(|model| letter(scene.model(model).style));
    for region in &band.regions {
        let (left, right) = (grid.at((region.from, 0.0)).0 - half, grid.at((region.to, 0.0)).0 + half);
        let color = region.leader.map(|model| pen.theme.model(scene.model(model).style));
        pen.rectangle(Area { left, top, right, bottom }, color.unwrap_or(pen.theme.grid));
        let (own, other) = if region.leader == Some(question.pair[0]) { (&a, &b) } else { (&b, &a) };
        let texts = match region.leader {
            Some(_) => [format!("{own} better than {other}"), format!("{own} better"), own.clone()],
            None => [format!("cannot tell {a} from {b}"), "cannot tell".into(), "?".into()],
        };
        let ink = if color.is_some() { pen.theme.paper } else { pen.theme.muted };
        let how = TextFormat { size: 0.85, bold: color.is_some(), ..TextFormat::centred(ink) };
        if let Some(text) = texts.iter().find(|text| pen.frame.text_width(text) < right - left) {
            pen.text(text, ((left + right) / 2.0, (top + bottom) / 2.0 + 0.5), how);
        }
    }
}
