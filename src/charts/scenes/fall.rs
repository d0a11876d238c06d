use super::kit::prelude::*;

pub struct Fall;

/// The lanes leave the top of the frame to the crowd.
fn lanes<'a>(frame: Frame, shot: &'a Shot) -> Lanes<'a> {
    let (top, bottom) = (0.4 * frame.height, frame.height - 2.0 * frame.font);
    Lanes::within(frame, shot, Area { top, bottom, ..Lanes::usual_area(frame) })
}

impl Animation for Fall {
    const TITLE: &str = "Cases and their scores";
    const ABOUT: &str = "Each case is a dot, which falls to its score in the lane of its class.";
    const THRESHOLD: Thresholding = Thresholding::Unused;
    const BEATS: usize = 2;
    const SECONDS_PER_BEAT: f64 = 2.0;

    fn draw_base(pen: &mut Pen, shot: &Shot) {
        lanes(pen.frame, shot).draw(pen);
    }

    fn draw(pen: &mut Pen, shot: &Shot) -> Vec<Mark> {
        let (frame, usual) = (pen.frame, Lanes::usual_area(pen.frame));
        let lanes = lanes(frame, shot);
        let width = usual.width().min(0.9 * frame.height);
        let crowd = Area::around((usual.centre().0, 0.21 * frame.height), width, 0.32 * frame.height);
        let (place, radius) = packed(crowd, shot.dots.len(), 0.041 * width);
        // The crowd stands in no order, so that the order of the scores appears only as the dots fall.
        let mut order = shot.dots.clone();
        order.sort_by_key(|dot| (dot.id as u32 + 1).wrapping_mul(2_654_435_761));
        let mark = |(at, &dot): (usize, &Dot)| {
            let (home, beat) = (lanes.mark(dot, None), shot.beat - f64::from(!dot.is_positive));
            Mark { at: place(at), radius, ..home }.flown(
                home.at,
                home.radius,
                staggered(beat, at, order.len()),
            )
        };
        order.iter().enumerate().map(mark).collect()
    }

    fn caption(shot: &Shot) -> String {
        let (positives, negatives) = shot.model.sweep.totals();
        let [positives, negatives] = [(positives, true), (negatives, false)]
            .map(|(rows, is)| format!("{} {}", count(rows), shot.noun(is)));
        match shot.beat {
            0.0 => format!("{positives} and {negatives}, before their scores are known"),
            ..=1.0 => format!("The {positives} get their scores"),
            _ if shot.is_at_end() => format!("The scores of {positives} and {negatives}"),
            _ => format!("The {negatives} get their scores"),
        }
    }
}
