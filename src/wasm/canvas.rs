use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::charts::kit::pen::{Frame, Pen, UNITS_PER_DEVICE_PIXEL};

/// Clears a canvas, sizes it to the frame and lends a pen for it.
pub fn paint(canvas: HtmlCanvasElement, frame: Frame, draw: impl FnOnce(&mut Pen)) -> Result<(), JsValue> {
    let [width, height] = [frame.width, frame.height].map(|side| (side * frame.ratio).round() as u32);
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.expect("a canvas has a 2D context").dyn_into()?;
    let scale = 1.0 / UNITS_PER_DEVICE_PIXEL;
    context.set_transform(scale, 0.0, 0.0, scale, 0.0, 0.0)?;
    context.clear_rect(0.0, 0.0, f64::from(width) / scale, f64::from(height) / scale);
    context.set_line_join("round");
    let mut backend = CanvasBackend::with_canvas_object(canvas).expect("a canvas has a 2D context");
    draw(&mut Pen::new(&mut backend, frame));
    Ok(())
}
