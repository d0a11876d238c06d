//! This test draws on a real canvas.

use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::charts::FRAME;
use super::given::*;
use crate::charts::kit::pen::Frame;
use crate::model::settings::Settings;
use crate::wasm::canvas::paint;

#[check]
fn the_threshold_line_is_sharp_at_any_pixel_ratio() {
    let evaluation = evaluate(TWENTY);
    let settings = Settings::starting(&evaluation);
    let scene = scene(&evaluation, &settings, &[]);
    for (ratio, device_pixels) in [(1.0, 2), (1.5, 3), (2.0, 4)] {
        let document = web_sys::window().unwrap().document().unwrap();
        let canvas: HtmlCanvasElement = document.create_element("canvas").unwrap().unchecked_into();
        paint(canvas.clone(), Frame { ratio, ..FRAME }, |pen| (chart("scores").overlay)(pen, scene)).unwrap();
        assert_eq!(f64::from(canvas.width()), FRAME.width * ratio);
        let context: CanvasRenderingContext2d = canvas.get_context("2d").unwrap().unwrap().unchecked_into();
        let row = context.get_image_data(0.0, 80.0 * ratio, FRAME.width * ratio, 1.0).unwrap().data();
        let inked: Vec<u8> = row.chunks(4).map(|pixel| pixel[3]).filter(|&alpha| alpha > 20).collect();
        assert_eq!(inked, vec![255; device_pixels]);
    }
}
