//! A figure is a chart on paper, with both of its layers and a caption.

use plotters::backend::SVGBackend;
use plotters_backend::DrawingBackend;
use serde::{Deserialize, Serialize};

use crate::charts::Chart;
use crate::charts::kit::pen::{Area, Frame, Pen, TextFormat, UNITS_PER_DEVICE_PIXEL};
use crate::charts::kit::scene::{ChartLayers, Scene};
use crate::model::manuscript::TitlePart;

const CAPTION_SIZE: f64 = 0.85;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Medium {
    Paper,
    Slide,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FigureFile {
    pub name: String,
    title: String,
    has_axes: bool,
    pub frame: Frame,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Figure {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "ChartName"))]
    pub chart: Chart,
    pub index: usize,
}

/// Returns the figures that a report includes.
pub fn figures(scene: Scene) -> Vec<Figure> {
    let of_chart =
        |chart: Chart| (chart.figures)(scene).into_iter().map(move |index| Figure { chart, index });
    Chart::all().into_iter().flat_map(of_chart).collect()
}

pub fn figure_file(chart: Chart, scene: Scene, medium: Medium) -> FigureFile {
    let is_one_of_several = scene.index > 0 && (chart.figures)(scene).contains(&scene.index);
    let number = if is_one_of_several { format!(" {}", scene.index + 1) } else { String::new() };
    let [width, height, font] = match (medium, chart.is_square) {
        (Medium::Paper, true) => [480.0, 528.0, 13.0],
        (Medium::Paper, false) => [576.0, 384.0, 13.0],
        (Medium::Slide, true) => [672.0, 720.0, 21.0],
        (Medium::Slide, false) => [1056.0, 624.0, 22.0],
    };
    let [width, height] = [width, height].map(|side: f64| (side * chart.scale).round());
    let name = format!("{}{number}", chart.id).replace(['_', ' '], "-");
    let title = format!("{}{number}", chart.title);
    let frame = Frame { width, height, font, ratio: 1.0, dark: false };
    FigureFile { name, title, has_axes: chart.has_axes, frame }
}

pub fn draw_figure(pen: &mut Pen, chart: Chart, scene: Scene) {
    let manuscript = &scene.settings.manuscript;
    let hides_strip = manuscript.omits_strip && !chart.keeps_strip;
    let scene = Scene {
        layers: ChartLayers {
            hides_legend: false,
            hides_strip,
            teaches: false,
            is_plain: true,
            ..scene.layers
        },
        ..scene
    };
    let page = Area { left: 0.0, top: 0.0, right: pen.frame.width, bottom: pen.frame.height };
    pen.rectangle(page, pen.theme.paper);
    let caption = Vec::from_iter(
        (chart.caption)(pen.frame, scene).into_iter().flatten().chain(scene.subject_sentences()),
    );
    if !manuscript.omits_captions {
        pen.frame.height -= draw_caption(pen, &caption.join(" "));
    }
    if let Some(title) = manuscript.title(chart.id, TitlePart::Title) {
        let (frame, height) = (pen.frame, (2.0 * pen.frame.font).round());
        let how = TextFormat::centred(pen.theme.ink).bold();
        pen.text(&frame.fitted(&title, 0.9 * frame.width), (frame.width / 2.0, 0.6 * height), how);
        (pen.origin.1, pen.frame.height) = (height, frame.height - height);
    }
    pen.axis_titles = [TitlePart::X, TitlePart::Y].map(|part| manuscript.title(chart.id, part));
    (chart.base)(pen, scene);
    (chart.overlay)(pen, scene);
}

pub fn svg(chart: Chart, scene: Scene, frame: Frame) -> String {
    drawn_as_svg(frame, &|pen| draw_figure(pen, chart, scene))
}

/// Returns the chart as the page draws it, for the time before the page can.
pub fn screen_svg(chart: Chart, scene: Scene, frame: Frame) -> String {
    drawn_as_svg(frame, &|pen| [chart.base, chart.overlay].into_iter().for_each(|layer| layer(pen, scene)))
}

fn drawn_as_svg(frame: Frame, draw: &dyn Fn(&mut Pen)) -> String {
    let mut document = String::new();
    let [width, height] =
        [frame.width, frame.height].map(|side| (side * frame.ratio * UNITS_PER_DEVICE_PIXEL) as u32);
    {
        let mut backend = SVGBackend::with_string(&mut document, (width, height));
        let mut pen = Pen::new(&mut backend, frame);
        pen.font_boost = 1.24;
        draw(&mut pen);
        backend.present().expect("writing to a string cannot fail");
    }
    // The view box stays in the pen's fine units, while the size goes back to pixels.
    let size = format!(r#"width="{}" height="{}" stroke-linejoin="round""#, frame.width, frame.height);
    document.replacen(&format!(r#"width="{width}" height="{height}""#), &size, 1)
}

/// Wraps the text at the foot of the frame, and returns the height that it took.
fn draw_caption(pen: &mut Pen, text: &str) -> f64 {
    let (frame, mut lines) = (pen.frame, Vec::<String>::new());
    let fits = |line: &str| CAPTION_SIZE * frame.text_width(line) < frame.width - frame.font;
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| fits(&format!("{line} {word}"))) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    let pitch = 1.25 * CAPTION_SIZE * frame.font;
    let height = (pitch * (lines.len() as f64 + 0.7)).round();
    for (at, line) in lines.iter().enumerate() {
        let y = frame.height - height + (at as f64 + 0.9) * pitch;
        pen.text(line, (0.5 * frame.font, y), TextFormat::left(pen.theme.muted).sized(CAPTION_SIZE));
    }
    height
}
