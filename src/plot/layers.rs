//! What the open tab adds to the ROC chart: folds, bands, the hull, the cost line and the strip of who wins.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::Scene;
use super::grid::Grid;
use super::pen::{Area, Frame, Pen, Point, Type};
use crate::report::hull;
use crate::report::view::letter;
use crate::stats::confusion::Confusion;
use crate::stats::metric::Metric;
use crate::stats::roc;

pub fn draw_beneath(pen: &mut Pen, scene: Scene, grid: &Grid) {
    let findings = scene.findings;
    for folds in &findings.folds {
        let color = pen.theme.model(scene.style(folds.model));
        let spread =
            folds.mean_curve.iter().map(|&[fpr, mean, deviation]| [fpr, mean - deviation, mean + deviation]);
        pen.polygon(&grid.ribbon(spread), color.mix(0.1));
        folds
            .curves
            .iter()
            .for_each(|curve| pen.path(&grid.line(curve), color.mix(0.25), pen.weight(0.8), None));
        let mean: Vec<_> = folds.mean_curve.iter().map(|&[fpr, mean, _]| (fpr, mean)).collect();
        pen.path(&grid.line(&mean), color, pen.weight(1.3), Some((1.0, 1.6)));
    }
    for band in &findings.bands {
        pen.polygon(
            &grid.ribbon(band.band.iter().copied()),
            pen.theme.model(scene.style(band.model)).mix(0.17),
        );
    }
    if findings.hull || findings.cost_line {
        let corners: Vec<_> =
            hull::corners(scene.analysis, scene.view).iter().map(|corner| corner.at).collect();
        pen.path(&grid.line(&corners), pen.theme.muted.mix(0.35), pen.weight(4.5), None);
        if findings.cost_line {
            draw_cost_line(pen, scene, grid, &corners);
        }
    }
    draw_strip(pen, scene, grid);
}

/// All points on it cost the same as the cheapest corner of the hull.
fn draw_cost_line(pen: &mut Pen, scene: Scene, grid: &Grid, corners: &[(f64, f64)]) -> Option<()> {
    let (positives, negatives) = scene.analysis.sweeps[scene.view.selected].both_classes().ok()?;
    let cost = |(fpr, tpr): (f64, f64)| {
        let c = Confusion::new(
            tpr * positives,
            (1.0 - tpr) * positives,
            fpr * negatives,
            (1.0 - fpr) * negatives,
        );
        Metric::Cost.of(&c, &scene.view.stakes).unwrap_or(0.0)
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
    pen.text("equal cost", at, Type { size: 0.9, ..Type::new(pen.theme.ink, HPos::Left) });
    Some(())
}

pub fn draw_above(pen: &mut Pen, scene: Scene, grid: &Grid) {
    let Some(pair) = scene.view.pair() else { return };
    for &fpr in scene.findings.crossings.iter().filter(|&&fpr| grid.x.holds(fpr)) {
        let [a, b] = pair.map(|model| roc::tpr_at(&scene.analysis.sweeps[model], fpr));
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
    let Some(band) = scene.difference() else { return };
    // Each place of the band stands for the FPRs that are nearest to it.
    let half = grid.area.width() / (band.points.len() + 1) as f64 / 2.0;
    let (top, bottom) = (grid.area.bottom + 3.0, grid.area.bottom + grid.strip + 1.0);
    let pair = band.pair.map(|model| scene.style(model));
    for stretch in &band.stretches {
        let [left, right] =
            [(stretch.from, -half), (stretch.to, half)].map(|(fpr, more)| grid.at((fpr, 0.0)).0 + more);
        let style = stretch.leader.map(|model| scene.style(model));
        pen.rectangle(
            Area { left, top, right, bottom },
            style.map_or(pen.theme.grid, |style| pen.theme.model(style)),
        );
        let other = pair.into_iter().find(|&it| Some(it) != style).map(letter).unwrap_or_default();
        let texts = match style.map(letter) {
            Some(own) => [format!("{own} better than {other}"), format!("{own} better"), own],
            None => [
                format!("cannot tell {} from {}", letter(pair[0]), letter(pair[1])),
                "cannot tell".into(),
                "?".into(),
            ],
        };
        let how = Type {
            size: 0.85,
            bold: style.is_some(),
            ..Type::new(if style.is_some() { pen.theme.paper } else { pen.theme.muted }, HPos::Center)
        };
        if let Some(text) = texts.iter().find(|text| pen.frame.text_width(text) < right - left) {
            pen.text(text, ((left + right) / 2.0, (top + bottom) / 2.0 + 0.5), how);
        }
    }
}
