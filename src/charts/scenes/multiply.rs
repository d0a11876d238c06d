use super::kit::prelude::*;
use crate::metrics::params::MetricParams;
use crate::stats::confusion::Confusion;
use crate::text::numbers::percent;
use crate::views::lesson_variables::counts;
use crate::views::metric::worked;

pub struct Multiply;

/// The ROC curve takes this share of the width, and the matrix the rest.
const PLOT_SHARE: f64 = 0.41;

/// Each beat doubles the negatives. They count from the moment at which the copies appear.
fn confusion(shot: &Shot) -> Confusion {
    let (c, copies) = (shot.model.confusion, shot.beat.ceil().exp2());
    Confusion::new(c.tp, c.fn_, copies * c.fp, copies * c.tn)
}

/// The scene sets the prevalence itself, so an assumed one does not apply.
fn params(shot: &Shot) -> MetricParams {
    MetricParams { prevalence: None, ..shot.model.params }
}

fn text(shot: &Shot, metric: Metric) -> String {
    metric.text(&confusion(shot), &params(shot))
}

fn prevalence(shot: &Shot) -> String {
    percent(confusion(shot).positives() / confusion(shot).total())
}

fn plot(frame: Frame) -> Plot {
    let rest = Lanes::rest(frame);
    Plot::within(frame, Area { top: rest.top + frame.font, right: PLOT_SHARE * frame.width, ..rest }, 1.0)
}

impl Animation for Multiply {
    const TITLE: &str = "Prevalence changes precision";
    const ABOUT: &str =
        "The negatives are doubled four times. The ROC curve stays the same, and the precision falls.";
    const THRESHOLD: Thresholding = Thresholding::ByUser;
    const BEATS: usize = 4;
    const SECONDS_PER_BEAT: f64 = 1.6;
    const MOST_DOTS: usize = 20;

    fn draw_base(pen: &mut Pen, shot: &Shot) {
        Lanes::new(pen.frame, shot).draw(pen);
        plot(pen.frame).draw_axes(pen, shot);
        pen.path(
            &plot(pen.frame).curve(shot.model.sweep, shot.model.sweep.last()),
            pen.theme.ink,
            pen.weight(2.2),
            None,
        );
    }

    fn draw(pen: &mut Pen, shot: &Shot) -> Vec<Mark> {
        let (frame, model, lanes) = (pen.frame, shot.model, Lanes::new(pen.frame, shot));
        lanes.draw_threshold(pen, 0.0);
        let rest = Lanes::rest(frame);
        pen.disc(plot(frame).at_step(model.sweep, model.step), pen.weight(5.5), pen.theme.model(0));
        let cells = Area { left: PLOT_SHARE * frame.width, bottom: rest.bottom - 2.0 * frame.font, ..rest };
        let matrix = Matrix::new(frame, shot, cells);
        matrix.draw(pen, shot, confusion(shot).into_array().map(Some), [false; 4]);
        draw_precision(
            pen,
            shot,
            Area { top: cells.bottom + 0.4 * frame.font, bottom: rest.bottom, ..cells },
        );

        let mut marks = lanes.marks(Some(model.step));
        let (after, progress) = (shot.beat.ceil().exp2() as usize, 1.5 * shot.progress());
        let copies = [after.div_ceil(2), after];
        let sizes = [0, 1, 2, 3].map(|cell| Matrix::dots(shot, cell).len());
        for cell in 0..4 {
            let dots = Matrix::dots(shot, cell);
            let [(old, old_radius), (new, radius)] = copies.map(|copies| {
                let room = (copies * sizes[2].max(sizes[3])).max(sizes[0].max(sizes[1]));
                packed(matrix.inside(cell), room, 0.9 * frame.font)
            });
            let [before, now] = copies.map(|copies| if cell < 2 { dots.len() } else { copies * dots.len() });
            for at in 0..now {
                let original =
                    Mark { at: old(at % before), radius: old_radius, ..marks[dots[at % dots.len()].id] };
                marks.push(original.flown(new(at), radius, progress));
            }
        }
        marks
    }

    fn caption(shot: &Shot) -> String {
        let terms = shot.scene.settings.terms;
        format!(
            "Prevalence {}: {} {}, {} {}",
            prevalence(shot),
            terms.tpr(),
            text(shot, Metric::Tpr),
            terms.short(Metric::Precision),
            text(shot, Metric::Precision)
        )
    }

    fn variables(shot: &Shot) -> Vec<(String, String)> {
        let (c, params) = (confusion(shot), params(shot));
        let of_metric = |&metric: &Metric| {
            [
                (metric.id().into(), text(shot, metric)),
                (format!("{}_worked", metric.id()), worked(metric, &c, &params)),
            ]
        };
        let counts = counts(&c).map(|(name, text)| (name.into(), text));
        counts.into_iter().chain(Metric::ALL.iter().flat_map(of_metric)).collect()
    }
}

/// The bar holds all predicted positives, divided by their true class.
fn draw_precision(pen: &mut Pen, shot: &Shot, area: Area) {
    let (c, font) = (confusion(shot), pen.frame.font);
    let name =
        format!("{} {}", shot.scene.settings.terms.heading(Metric::Precision), text(shot, Metric::Precision));
    pen.text(&name, (area.left + 0.15 * font, area.centre().1), TextFormat::left(pen.theme.ink).bold());
    if c.predicted_positives() > 0.0 {
        let bar = Area {
            left: area.left + 8.8 * font,
            top: area.top + 0.25 * font,
            right: area.right - 0.15 * font,
            bottom: area.bottom - 0.25 * font,
        };
        pen.rectangle(bar, pen.theme.negative);
        pen.rectangle(
            Area { right: bar.left + bar.width() * c.tp / c.predicted_positives(), ..bar },
            pen.theme.positive,
        );
    }
}
