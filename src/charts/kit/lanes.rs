//! This plot gives each class a lane of scores, drawn as dots, bars or bins.

use super::grid::TICK_SIZE;
use super::prelude::*;
use crate::model::score_axis::ScoreAxis;
use crate::stats::sweep::Sweep;

const MOST_DOTS: f64 = 600.0;
/// Up to this many distinct scores get a bar each, since bins would show false gaps between them.
const MOST_BARS: usize = 120;

pub struct Plot<'a> {
    pub sweep: &'a Sweep,
    pub axis: ScoreAxis<'a>,
    pub area: Area,
    pub lanes: [Lane; 2],
}

#[derive(Clone, Copy)]
pub struct Lane {
    positive: bool,
    /// The area lies below the lane's heading.
    pub area: Area,
}

impl<'a> Plot<'a> {
    pub fn new(frame: Frame, scene: Scene<'a>) -> Self {
        let sweep = scene.selected().sweep;
        // The page insets its slider's track by as much, so that the thumb sits under the line.
        let inset = frame.font;
        let (top, bottom) = (1.5 * frame.font, frame.height - 1.7 * frame.font);
        let area = Area { left: inset, top, right: frame.width - inset, bottom };
        let lanes = [0.0, 1.0].map(|row| {
            let top = area.top - 0.3 * frame.font + row * (area.height() + 0.3 * frame.font) / 2.0;
            let height = (area.height() + 0.3 * frame.font) / 2.0;
            let area = Area { top: top + 2.0 * frame.font, bottom: top + height, ..area };
            Lane { positive: row == 0.0, area }
        });
        Self { sweep, axis: ScoreAxis::new(sweep, scene.settings.scale), area, lanes }
    }

    pub fn x(&self, position: f64) -> f64 {
        self.area.left + position * self.area.width()
    }

    /// Returns how much of a lane's class lies in the steps after `from`, up to `to`.
    fn between(&self, lane: Lane, from: usize, to: usize) -> f64 {
        let (before, after) = (self.sweep.tp_fp(from), self.sweep.tp_fp(to));
        if lane.positive { after.0 - before.0 } else { after.1 - before.1 }
    }

    /// Returns the fewest pixels between neighbouring scores, or `None` when there are too many for a bar each.
    fn least_gap(&self) -> Option<f64> {
        let (last, width) = (self.sweep.last(), self.area.width());
        let gap = |step: usize| (self.axis.of_step(step) - self.axis.of_step(step + 1)).abs() * width;
        (last <= MOST_BARS).then(|| (1..last).map(gap).fold(width, f64::min))
    }

    /// Returns each row's step and place, stacked from the lane's floor, or `None` when they do not fit.
    fn dots(&self, lane: Lane, radius: f64) -> Option<Vec<(usize, Point)>> {
        let pitch = 2.08 * radius;
        let steps = (1..=self.sweep.last())
            .flat_map(|step| std::iter::repeat_n(step, self.between(lane, step - 1, step) as usize));
        let xs = steps.clone().map(|step| self.x(self.axis.of_step(step)));
        let place = |((step, x), level): ((usize, f64), usize)| {
            let fits = level < (lane.area.height() / pitch) as usize;
            fits.then_some((step, (x, lane.area.bottom - 1.0 - (level as f64 + 0.5) * pitch)))
        };
        steps.zip(xs.clone()).zip(levels(xs, pitch)).map(place).collect()
    }
}

/// Takes dots in the order of their places, and gives each the lowest level at which it overlaps no other.
pub fn levels(xs: impl Iterator<Item = f64>, pitch: f64) -> impl Iterator<Item = usize> {
    let mut last_x = Vec::<f64>::new();
    xs.map(move |x| {
        let level = last_x.iter().position(|last| (last - x).abs() >= pitch).unwrap_or(last_x.len());
        last_x.resize(last_x.len().max(level + 1), x);
        last_x[level] = x;
        level
    })
}

/// Draws the cases as dots, bars or bins. They are solid up to a step, which lies at the pixel `line`.
pub fn draw_marks(pen: &mut Pen, plot: &Plot, scene: Scene, step: usize, line: f64) {
    let colors = [pen.theme.positive, pen.theme.negative];
    if !scene.selected().summary.has_weights && draw_dots(pen, plot, step, colors) {
        return;
    }
    let Some(gap) = plot.least_gap().filter(|&gap| gap >= 2.5) else {
        return draw_bins(pen, plot, scene, line, colors);
    };
    for (lane, color) in plot.lanes.into_iter().zip(colors) {
        draw_bars(pen, plot, lane, step, gap, color);
    }
}

pub fn draw_axis(pen: &mut Pen, plot: &Plot) {
    draw_ticks(pen, plot.area, &plot.axis, plot.sweep);
    for Lane { area, .. } in plot.lanes {
        pen.rule((area.left, area.bottom), (area.right, area.bottom), pen.theme.axis(), 1.0);
    }
}

pub fn draw_ticks(pen: &mut Pen, area: Area, axis: &ScoreAxis, sweep: &Sweep) {
    let (theme, font) = (pen.theme, pen.frame.font);
    let most = ((area.width() / (4.5 * font)) as usize).max(4);
    let mut free_from = f64::NEG_INFINITY;
    for (position, score) in score_ticks(axis, sweep, most) {
        let (x, text) = (area.left + position * area.width(), plain(score));
        let half = pen.frame.text_width(&text) / 2.0;
        let centre = x.min(pen.frame.width - half).max(half);
        pen.rule((x, area.bottom), (x, area.bottom + 0.3 * font), theme.axis(), 1.0);
        if centre - half >= free_from {
            pen.text(
                &text,
                (centre, area.bottom + 1.1 * font),
                TextFormat::centred(theme.muted).sized(TICK_SIZE),
            );
            free_from = centre + half + 0.5 * font;
        }
    }
}

/// Returns false, and draws nothing, when there are too many rows.
fn draw_dots(pen: &mut Pen, plot: &Plot, step: usize, colors: [RGBAColor; 2]) -> bool {
    if plot.sweep.confusion(0).total() > MOST_DOTS {
        return false;
    }
    let radii = std::iter::successors(Some(pen.weight(8.0)), |radius| Some(radius * 0.94));
    let fitting = radii.take_while(|&radius| radius >= pen.weight(2.4)).find_map(|radius| {
        Some((radius, [plot.dots(plot.lanes[0], radius)?, plot.dots(plot.lanes[1], radius)?]))
    });
    let Some((radius, lanes)) = fitting else { return false };
    for (dots, color) in lanes.into_iter().zip(colors) {
        for (own_step, at) in dots {
            if own_step <= step {
                pen.disc(at, radius, color)
            } else {
                pen.ring(at, radius, color, (0.28 * radius).max(1.0))
            }
        }
    }
    true
}

/// The smallest bar stays visible.
fn bar_top(lane: Lane, rows: f64, most: f64) -> f64 {
    lane.area.bottom - if rows > 0.0 { (lane.area.height() * rows / most).max(2.0) } else { 0.0 }
}

fn draw_bars(pen: &mut Pen, plot: &Plot, lane: Lane, step: usize, gap: f64, color: RGBAColor) {
    let steps = 1..=plot.sweep.last();
    let most = steps.clone().map(|own| plot.between(lane, own - 1, own)).fold(0.0, f64::max);
    let half = (0.42 * gap).min(0.8 * pen.frame.font);
    // The lanes have scales of their own, which the counts make plain.
    let has_counts = pen.frame.text_width(&count(most)) < gap;
    for own in steps {
        let (x, floor) = (plot.x(plot.axis.of_step(own)), lane.area.bottom);
        let rows = plot.between(lane, own - 1, own);
        let top = bar_top(lane, rows, if has_counts { 1.3 * most } else { most });
        if has_counts && rows > 0.0 {
            let how = TextFormat::centred(pen.theme.muted).sized(0.85);
            pen.text(&count(rows), (x, top - 0.55 * pen.frame.font), how);
        }
        let bar = Area { left: x - half, right: x + half, top, bottom: floor };
        pen.rectangle(bar, color.mix(if own <= step { 1.0 } else { 0.14 }));
        if own > step && top < floor {
            let outline = [(bar.left, floor), (bar.left, top), (bar.right, top), (bar.right, floor)];
            pen.path(&outline, color, 1.0, None);
        }
    }
}

/// Each lane has a scale of its own, so that a rare class shows.
fn draw_bins(pen: &mut Pen, plot: &Plot, scene: Scene, line: f64, colors: [RGBAColor; 2]) {
    let wanted = 3.0 * (plot.sweep.last() as f64).cbrt() + 10.0;
    let bins = wanted.min(plot.area.width() / 6.0).max(1.0) as usize;
    let edges = (0..=bins).map(|bin| bin as f64 / bins as f64);
    // The outer bins end where the scores do, and not at the axis's margin.
    let [first, last] = [1, plot.sweep.last()].map(|step| plot.axis.of_step(step));
    let x = |edge: f64| plot.x(edge.max(first.min(last)).min(first.max(last)));
    let find = || edges.clone().map(|edge| plot.axis.reaching(edge).saturating_sub(1)).collect();
    let steps = scene.evaluation.bin_edges.get((scene.settings.selected, plot.axis.scale, bins), find);
    let edges = Vec::from_iter(edges.map(x).zip(steps.iter().copied()));
    for (lane, color) in plot.lanes.into_iter().zip(colors) {
        let rows =
            Vec::from_iter(edges.windows(2).map(|ends| plot.between(lane, ends[0].1, ends[1].1).abs()));
        let (most, floor) = (rows.iter().copied().fold(0.0, f64::max), lane.area.bottom);
        let mut outline = vec![(x(0.0), floor)];
        for (ends, rows) in edges.windows(2).zip(rows) {
            outline.extend([ends[0].0, ends[1].0].map(|x| (x, bar_top(lane, rows, most))));
        }
        outline.push((x(1.0), floor));
        // Each side is one shape, because a shape for each bar would take a third of a frame.
        for is_left in [true, false] {
            let within = |x: f64| if is_left { x.min(line) } else { x.max(line) };
            let side = Vec::from_iter(outline.iter().map(|&(x, y)| (pen.snapped(within(x)), pen.snapped(y))));
            pen.polygon(&side, color.mix(if is_left == plot.sweep.lower() { 1.0 } else { 0.14 }));
        }
        let (width, centred) = (pen.snapped(1.0), |at: f64| pen.snapped(at) + pen.snapped(1.0) / 2.0);
        let outline: Vec<Point> = outline.into_iter().map(|(x, y)| (centred(x), centred(y))).collect();
        let on_floor = centred(floor);
        for hill in outline.chunk_by(|a, b| a.1 < on_floor || b.1 < on_floor) {
            pen.path(hill, color, width, None);
        }
    }
}
