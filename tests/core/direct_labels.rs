//! These tests record what a chart draws, and check its direct labels against all of its lines.

use super::charts::FRAME;
use super::given::*;
use crate::charts::kit::pen::{Area, Frame, Pen, Point, Shape, Surface, UNITS_PER_DEVICE_PIXEL};
use crate::charts::kit::scene::{ChartLayers, Scene};
use crate::model::settings::Settings;
use crate::stats::random::stream;

const NAMES: [&str; 5] = ["candidate", "gradient_boosting_v2", "old", "logistic regression", "m5"];

#[derive(Default)]
struct Recording {
    lines: Vec<Vec<Point>>,
    texts: Vec<(String, Point)>,
}

impl Surface for Recording {
    fn put(&mut self, shape: Shape) {
        let pixels = |(x, y): (i32, i32)| [x, y].map(|at| f64::from(at) / UNITS_PER_DEVICE_PIXEL).into();
        match shape {
            Shape::Path(points, ..) => self.lines.push(points.into_iter().map(pixels).collect()),
            Shape::Text(text, at, _) => self.texts.push((text.into(), pixels(at))),
            _ => {}
        }
    }
}

fn crosses(line: &[Point], area: Area) -> bool {
    line.windows(2).any(|ends| {
        let along = |share: f64| {
            (ends[0].0 + share * (ends[1].0 - ends[0].0), ends[0].1 + share * (ends[1].1 - ends[0].1))
        };
        (0..=400).any(|at| area.contains(along(f64::from(at) / 400.0)))
    })
}

#[check]
fn each_curve_is_named_once_and_no_label_touches_a_line_or_another_label() {
    for seed in 0..40 {
        let (mut random, names) = (stream(seed, 0), &NAMES[..2 + seed as usize % 4]);
        // Some seeds give curves that nearly coincide, and others give curves that lie far apart.
        let step = [0.002, 0.02, 0.07][seed as usize % 3];
        let rows = (0..names.len()).map(|at| binormal(&mut random, [80, 200], 0.92 - step * at as f64));
        let rows = Vec::from_iter(rows);
        let models = Vec::from_iter(names.iter().zip(&rows).map(|(&name, rows)| (name, &rows.scores[..])));
        let evaluation = evaluate(&csv(&rows[0].classes, &models));
        let settings = Settings::starting(&evaluation);
        let layers = ChartLayers { hides_legend: true, teaches: true, ..ChartLayers::default() };
        let scene = Scene { layers, ..scene(&evaluation, &settings, &[]) };
        for (id, side) in [("roc", 420.0), ("roc", 320.0), ("pr", 420.0), ("det", 420.0), ("gains", 420.0)] {
            let (mut drawn, frame) = (Recording::default(), Frame { width: side, height: side, ..FRAME });
            (chart(id).base)(&mut Pen::new(&mut drawn, frame), scene);
            let case = format!("{id} at {side} px with seed {seed}");
            let is_label = |text: &str| names.contains(&text) || text == "chance";
            let labels = Vec::from_iter(drawn.texts.iter().filter(|(text, _)| is_label(text)));
            for model in scene.visible() {
                assert_eq!(labels.iter().filter(|label| label.0 == model.name).count(), 1, "{case}");
            }
            // The letters are narrower and lower than the room that the layout gives them.
            let ink = |(text, at): &(String, Point)| Area::around(*at, 0.85 * frame.text_width(text), 10.0);
            for (at, label) in labels.iter().enumerate() {
                assert!(!drawn.lines.iter().any(|line| crosses(line, ink(label))), "{}: {case}", label.0);
                assert!(!labels[..at].iter().any(|other| ink(other).overlaps(ink(label))), "{case}");
            }
        }
    }
}

#[check]
fn only_a_lone_curve_that_teaches_has_its_area_shaded() {
    for (text, teaches, is_shaded) in [(TWENTY, true, true), (TWENTY, false, false), (BIOPSIES, true, false)]
    {
        let evaluation = evaluate(text);
        let (settings, layers) =
            (Settings::starting(&evaluation), ChartLayers { teaches, ..Default::default() });
        let scene = Scene { layers, ..scene(&evaluation, &settings, &[]) };
        let drawn = crate::export::figures::screen_svg(chart("roc"), scene, FRAME);
        assert_eq!((drawn.contains("<polygon"), drawn.contains("chance")), (is_shaded, teaches));
    }
}
