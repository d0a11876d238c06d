//! A chart as an SVG document.

use plotters::backend::SVGBackend;
use plotters_backend::DrawingBackend;

use super::pen::{Frame, Pen, UNITS_PER_DEVICE_PIXEL};
use super::{Chart, Scene};

pub fn render(chart: &Chart, scene: Scene, frame: Frame) -> String {
    let mut document = String::new();
    let [width, height] =
        [frame.width, frame.height].map(|side| (side * frame.ratio * UNITS_PER_DEVICE_PIXEL) as u32);
    {
        let mut backend = SVGBackend::with_string(&mut document, (width, height));
        let mut pen = Pen::new(&mut backend, frame);
        pen.font_boost = 1.24;
        chart.draw_figure(&mut pen, scene);
        backend.present().expect("writing to a string cannot fail");
    }
    // The view box stays in fine units; the size goes back to pixels.
    let size = format!(r#"width="{}" height="{}" stroke-linejoin="round""#, frame.width, frame.height);
    document.replacen(&format!(r#"width="{width}" height="{height}""#), &size, 1)
}
