//! Direct labels name each curve where it runs, in a place that no line and no other label takes.

use plotters::style::{Color, RGBAColor};

use super::pen::{Area, Pen, Point, TextFormat};

/// More curves than this leave no room for their names, so only a legend tells them apart.
pub const MOST_LABELLED: usize = 5;

/// A label stands this many font sizes from its curve, or else at the end of a leader line of one of these lengths.
const BESIDE: f64 = 0.65;
const LEADERS: [f64; 5] = [1.8, 3.2, 5.5, 8.5, 12.0];
const DIRECTIONS: [Point; 8] =
    [(0.7, 0.7), (-0.7, -0.7), (0.7, -0.7), (-0.7, 0.7), (0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0)];
const ANCHORS: usize = 40;
/// Operating points are usually near the middle of a curve, so a label prefers this later share of its length.
const PREFERRED: f64 = 0.65;

struct Line {
    /// These points are evenly spaced along the line.
    points: Vec<Point>,
    label: Option<(String, TextFormat)>,
}

struct Place {
    merit: f64,
    area: Area,
    leader: Option<[Point; 2]>,
}

pub struct Labels {
    area: Area,
    font: f64,
    lines: Vec<Line>,
    taken: Vec<Area>,
    leaders: Vec<Point>,
}

impl Labels {
    pub fn new(pen: &Pen, area: Area) -> Self {
        Self { area, font: pen.frame.font, lines: Vec::new(), taken: Vec::new(), leaders: Vec::new() }
    }

    /// Keeps the labels off a line.
    pub fn avoid(&mut self, line: &[Point]) {
        self.lines.push(Line { points: self.sampled(line), label: None });
    }

    /// Keeps the labels out of an area.
    pub fn reserve(&mut self, area: Area) {
        self.taken.push(area);
    }

    /// Names a line that the curves are compared with, such as that of chance.
    pub fn note(&mut self, line: &[Point], text: &str, color: RGBAColor) {
        let label = Some((text.into(), TextFormat::centred(color).sized(0.9)));
        self.lines.push(Line { points: self.sampled(line), label });
    }

    /// Names a curve that is one of `curves`, unless there are too many.
    pub fn name(&mut self, line: &[Point], name: &str, color: RGBAColor, curves: usize) {
        let label = (curves <= MOST_LABELLED).then(|| (name.into(), TextFormat::centred(color).bold()));
        // A long name fits in fewer places, so it comes before the shorter ones.
        let is_longer = |other: &&Line| {
            other.label.as_ref().is_some_and(|(text, how)| how.bold && text.len() > name.len())
        };
        let at = self.lines.iter().take_while(is_longer).count();
        self.lines.insert(at, Line { points: self.sampled(line), label });
    }

    /// The curves' names take their places before the notes do. A label that fits nowhere is left out.
    pub fn draw(mut self, pen: &mut Pen) {
        for (is_curve, gaps) in
            [true, false].into_iter().flat_map(|is_curve| [(is_curve, &[BESIDE][..]), (is_curve, &LEADERS)])
        {
            for at in 0..self.lines.len() {
                let Some((text, how)) =
                    self.lines[at].label.as_ref().filter(|label| label.1.bold == is_curve)
                else {
                    continue;
                };
                let (text, how) = (pen.frame.fitted(text, 0.7 * self.area.width()), *how);
                let size = (pen.frame.text_width(&text) * how.size, self.font * how.size);
                let places = gaps.iter().filter_map(|&gap| self.place(at, size, gap));
                let Some(Place { area, leader, .. }) = places.max_by(|a, b| a.merit.total_cmp(&b.merit))
                else {
                    continue;
                };
                pen.text(&text, area.centre(), how);
                if let Some(ends) = leader {
                    pen.path(&ends, how.color.mix(0.7), pen.weight(0.9), None);
                    pen.disc(ends[0], pen.weight(2.0), how.color);
                    self.leaders.extend(self.sampled(&ends));
                }
                self.taken.push(area);
                self.lines[at].label = None;
            }
        }
    }

    fn sampled(&self, line: &[Point]) -> Vec<Point> {
        let (step, mut points, mut due) = (0.4 * self.font, Vec::new(), 0.0);
        for ends in line.windows(2) {
            let (from, across, down) = (ends[0], ends[1].0 - ends[0].0, ends[1].1 - ends[0].1);
            let length = (across * across + down * down).sqrt();
            while due < length {
                points.push((from.0 + across * due / length, from.1 + down * due / length));
                due += step;
            }
            due -= length;
        }
        points.extend(line.last());
        points
    }

    /// Returns the free place at this gap that can least be taken for another line's label.
    fn place(&self, own: usize, (width, height): (f64, f64), gap: f64) -> Option<Place> {
        let (points, font, has_leader) = (&self.lines[own].points, self.font, gap > BESIDE);
        let others =
            || self.lines.iter().enumerate().filter(|line| line.0 != own).flat_map(|line| &line.1.points);
        let mut best: Option<Place> = None;
        for (at, &anchor) in points.iter().enumerate().step_by(points.len() / ANCHORS + 1) {
            let apart = Area::around(anchor, 0.0, 0.0).distance(others()) / font;
            for (across, down) in DIRECTIONS {
                let near = (anchor.0 + across * gap * font, anchor.1 + down * gap * font);
                let side = |direction: f64| direction.round() / 2.0;
                let centre = (near.0 + side(across) * width, near.1 + side(down) * height);
                let area = Area::around(centre, width, height);
                if !self.is_free(area, points) {
                    continue;
                }
                let room = area.distance(others()) / font;
                let is_clear = match has_leader {
                    true => room > 0.4 && self.can_lead([anchor, near]),
                    false => room > gap + 0.35 && apart > 0.3,
                };
                let astray = at as f64 / points.len() as f64 - PREFERRED;
                let merit = room.min(2.0) + 3.0 * apart.min(0.8) - 12.0 * astray * astray - 0.3 * gap;
                if is_clear && best.as_ref().is_none_or(|best| merit > best.merit) {
                    best = Some(Place { merit, area, leader: has_leader.then_some([anchor, near]) });
                }
            }
        }
        best
    }

    fn is_free(&self, area: Area, own: &[Point]) -> bool {
        let (margin, bounds) = (0.35 * self.font, self.area);
        let grown = Area::around(area.centre(), area.width() + margin, area.height() + margin);
        bounds.contains((grown.left, grown.top))
            && bounds.contains((grown.right, grown.bottom))
            && !self.taken.iter().any(|taken| taken.overlaps(grown))
            && area.distance(own.iter().chain(&self.leaders)) > margin
    }

    /// A leader line may cross curves, but no label and no other leader line.
    fn can_lead(&self, ends: [Point; 2]) -> bool {
        let (points, margin) = (self.sampled(&ends), 0.35 * self.font);
        self.taken.iter().all(|taken| taken.distance(&points) > margin)
            && points.iter().all(|&point| Area::around(point, 0.0, 0.0).distance(&self.leaders) > margin)
    }
}
