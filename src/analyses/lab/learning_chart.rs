//! The learning curve shows accuracy against training size. The scene's index marks one size.

use super::experiments::{Lab, LabResult, LearningPoint, threshold_index};
use crate::analyses::results::results_of;
use crate::charts::kit::prelude::*;

pub const CHART: Definition = Definition {
    grid: Some(|frame, scene| grid(frame, &points(scene))),
    caption: |_, _| {
        vec![Some("The lines show the mean of the repeats, and the shading shows their range.".into())]
    },
    ..Definition::wide("Learning curve", draw)
};

fn points(scene: Scene) -> Vec<LearningPoint> {
    let Some((_, LabResult::Learning(mut curves))) = results_of::<Lab>(scene.answers).next() else {
        return Vec::new();
    };
    curves.swap_remove(threshold_index(scene.context))
}

fn grid(frame: Frame, points: &[LearningPoint]) -> Grid {
    let mut y = Axis::around(points.iter().flat_map(|point| [point.training, point.held_out]).flatten());
    y.high = y.high.min(1.0);
    let rows = points.first().zip(points.last()).map_or(1.0, |(first, last)| first.rows + last.rows);
    Grid::wide(frame, Axis::linear(0.0, rows), y, [5.0, 0.8, 1.0])
}

fn draw(pen: &mut Pen, scene: Scene) {
    let points = points(scene);
    let (grid, Some(last)) = (grid(pen.frame, &points), points.last()) else { return };
    let (area, font, theme) = (grid.area, pen.frame.font, pen.theme);
    let x_ticks = grid.x.labelled(area.width() / 3.0, font, count);
    let y_ticks = grid.y.labelled(area.height() / 2.0, font, level);
    let y_title = format!("Accuracy at {}", plain(scene.settings.analyses.lab.threshold));
    grid.draw_ticked(pen, ("Training rows", &x_ticks), (&y_title, &y_ticks));
    let marked = points.get(scene.index).unwrap_or(last);
    let x = grid.at((marked.rows, 0.0)).0;
    pen.rule((x, area.top), (x, area.bottom), theme.ink, pen.weight(1.5));
    // The legend keeps to the side that the marker leaves free.
    let fits_right = x + 11.0 * font < area.right;
    let left = if fits_right { x.max(area.left + 0.3 * area.width()) + font } else { x - 10.5 * font };
    for (style, name) in ["held-out rows", "training rows"].into_iter().enumerate() {
        let color = theme.model(style);
        let of = |point: &LearningPoint| [point.held_out, point.training][style];
        let extents = points.iter().map(|point| [point.rows, of(point)[0], of(point)[2]]);
        pen.polygon(&grid.ribbon(extents), color.mix(0.15));
        let line: Vec<_> = points.iter().map(|point| grid.at((point.rows, of(point)[1]))).collect();
        pen.path(&line, color, pen.weight(2.3), Theme::dashes(style));
        pen.disc(grid.at((marked.rows, of(marked)[1])), 0.35 * font, color);
        let y = area.bottom - (0.9 + 1.3 * style as f64) * font;
        pen.path(&[(left, y), (left + 1.6 * font, y)], color, pen.weight(2.3), Theme::dashes(style));
        pen.text(name, (left + 2.0 * font, y), TextFormat::left(theme.ink));
    }
}
