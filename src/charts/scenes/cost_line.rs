use super::kit::prelude::*;
use crate::charts::kit::iso_cost::IsoCost;
use crate::metrics::goal;
use crate::model::threshold::shown_at;
use crate::stats::roc;
use crate::text::numbers::significant;

pub struct CostLine;

struct Slide {
    lines: IsoCost,
    cheapest: usize,
    /// The line passes through this point, on its way from the corner without errors to the cheapest step.
    through: (f64, f64),
}

fn slide(shot: &Shot) -> Option<Slide> {
    let (lines, sweep) = (IsoCost::new(shot.model)?, shot.model.sweep);
    let cheapest = goal::best(sweep, Metric::Cost, &shot.model.params).ok()?.step;
    let through = between((0.0, 1.0), roc::point(sweep, cheapest), shot.beat / shot.beats as f64);
    Some(Slide { lines, cheapest, through })
}

impl Animation for CostLine {
    const TITLE: &str = "The iso-cost line meets the curve";
    const ABOUT: &str =
        "A line of equal cost slides from the top left corner until it touches the ROC curve.";
    const THRESHOLD: Thresholding = Thresholding::Unused;
    const BEATS: usize = 4;
    const SECONDS_PER_BEAT: f64 = 0.9;

    fn draw(pen: &mut Pen, shot: &Shot) -> Vec<Mark> {
        let (lanes, plot, sweep) =
            (Lanes::new(pen.frame, shot), Plot::below_lanes(pen.frame), shot.model.sweep);
        let (slide, color) = (slide(shot), pen.theme.model(0));
        pen.path(&plot.curve(sweep, sweep.last()), pen.theme.ink, pen.weight(2.2), None);
        if let Some(Slide { lines, cheapest, through }) = &slide {
            // The lines of the earlier beats stay, so that a still frame shows the way too.
            for beat in 1..shot.beat.ceil() as usize {
                let earlier = between((0.0, 1.0), *through, beat as f64 / shot.beat);
                pen.path(&lines.through(&plot.grid, earlier), color.mix(0.25), pen.weight(1.2), None);
            }
            pen.path(&lines.through(&plot.grid, *through), color, pen.weight(2.6), None);
            // At the start the line only touches the plot, so a short piece of it is drawn outside too.
            let (centre, (across, up)) = (plot.grid.at(*through), lines.direction());
            let (across, up) = (across * plot.grid.area.width(), up * plot.grid.area.height());
            let reach = 1.6 * pen.frame.font / across.hypot(up);
            pen.path(
                &[-reach, reach].map(|way| (centre.0 + way * across, centre.1 - way * up)),
                color,
                pen.weight(2.6),
                None,
            );
            pen.ring(centre, pen.weight(9.0), color, pen.weight(2.6));
            if shot.is_at_end() {
                lanes.draw_threshold_at(pen, *cheapest);
            }
        }
        let mut marks = lanes.marks(slide.filter(|_| shot.is_at_end()).map(|slide| slide.cheapest));
        let (steps, radius) =
            (Vec::from_iter(shot.dots.iter().map(|dot| dot.step)), 0.8 * plot.radius(pen.frame, shot));
        for (id, at) in plot.places(sweep, &steps).into_iter().enumerate() {
            marks.push(Mark { at, radius, ..marks[id] });
        }
        marks
    }

    fn caption(shot: &Shot) -> String {
        let Some(Slide { lines, cheapest, through }) = slide(shot) else {
            return "These costs give no straight iso-cost line".into();
        };
        let cost = (Metric::Cost.format)(lines.cost(through));
        if shot.is_at_end() {
            format!(
                "Lowest cost: {cost} for each case, at the threshold {}",
                shown_at(shot.model.sweep, cheapest)
            )
        } else {
            format!("The line costs {cost} for each case, and misses the curve")
        }
    }

    fn variables(shot: &Shot) -> Vec<(String, String)> {
        let direction = IsoCost::new(shot.model).map(|lines| lines.direction());
        Vec::from_iter(direction.map(|(across, up)| ("slope".into(), plain(significant(up / across, 3)))))
    }
}
