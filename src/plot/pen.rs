//! Draws plotters' elements at fractional positions.
//!
//! plotters knows only whole coordinates, which makes curves wobble. So the backend is given units of a
//! quarter of a device pixel, and the canvas or SVG scales them back. Straight lines snap to device pixels.

use plotters::element::{Circle, DashedPathElement, Drawable, PathElement, Polygon, Rectangle, Text};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontDesc, FontFamily, FontStyle, FontTransform, RGBAColor, ShapeStyle, TextStyle};
use plotters_backend::{BackendCoord, DrawingBackend};
use serde::Deserialize;

use super::theme::Theme;

pub const UNITS_PER_DEVICE_PIXEL: f64 = 4.0;
const FONTS: &str = "system-ui, Helvetica, Arial, sans-serif";

/// In CSS pixels.
pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Frame {
    pub width: f64,
    pub height: f64,
    /// Device pixels per CSS pixel.
    pub ratio: f64,
    /// The size of the labels, which margins and strokes follow.
    pub font: f64,
    pub dark: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }
}

pub enum Shape<'a> {
    Path(Vec<BackendCoord>, ShapeStyle, Option<(u32, u32)>),
    Polygon(Vec<BackendCoord>, ShapeStyle),
    Rectangle([BackendCoord; 2], ShapeStyle),
    Circle(BackendCoord, u32, ShapeStyle),
    Text(&'a str, BackendCoord, TextStyle<'a>),
}

/// A backend behind a pointer, so that the charts are compiled once for all backends.
pub trait Surface {
    fn put(&mut self, shape: Shape);
}

impl<B: DrawingBackend> Surface for B {
    fn put(&mut self, shape: Shape) {
        // Every size is absolute, so the parent's is never asked for.
        let parent = (0, 0);
        let drawn = match shape {
            Shape::Path(points, style, None) => {
                PathElement::new([(); 0], style).draw(points.into_iter(), self, parent)
            }
            Shape::Path(points, style, Some((dash, gap))) => {
                DashedPathElement::new([(); 0], dash, gap, style).draw(points.into_iter(), self, parent)
            }
            Shape::Polygon(points, style) => {
                Polygon::new([(); 0], style).draw(points.into_iter(), self, parent)
            }
            Shape::Rectangle(corners, style) => {
                Rectangle::new(corners, style).draw(corners.into_iter(), self, parent)
            }
            Shape::Circle(at, radius, style) => {
                Circle::new(at, radius, style).draw([at].into_iter(), self, parent)
            }
            Shape::Text(text, at, style) => Text::new(text, at, style).draw([at].into_iter(), self, parent),
        };
        assert!(drawn.is_ok(), "the chart could not be drawn");
    }
}

/// How a piece of text is set. It is centred on its point from top to bottom.
#[derive(Clone, Copy)]
pub struct Type {
    pub color: RGBAColor,
    pub align: HPos,
    /// Relative to the frame's font.
    pub size: f64,
    pub bold: bool,
    pub upright: bool,
}

impl Type {
    pub fn new(color: RGBAColor, align: HPos) -> Self {
        Self { color, align, size: 1.0, bold: false, upright: false }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

pub struct Pen<'a> {
    surface: &'a mut dyn Surface,
    pub frame: Frame,
    pub theme: Theme,
    /// plotters' SVG backend shrinks fonts; this undoes it.
    pub font_boost: f64,
}

impl<'a> Pen<'a> {
    pub fn new(surface: &'a mut dyn Surface, frame: Frame) -> Self {
        Self { surface, frame, theme: Theme::new(frame.dark), font_boost: 1.0 }
    }

    /// A stroke width that grows with the type.
    pub fn weight(&self, at_13px: f64) -> f64 {
        at_13px * self.frame.font / 13.0
    }

    fn units(&self, pixels: f64) -> i32 {
        (pixels * self.frame.ratio * UNITS_PER_DEVICE_PIXEL).round() as i32
    }

    fn at(&self, (x, y): Point) -> BackendCoord {
        (self.units(x), self.units(y))
    }

    pub fn snapped(&self, pixels: f64) -> f64 {
        (pixels * self.frame.ratio).round() / self.frame.ratio
    }

    fn corners(&self, points: &[Point]) -> Vec<BackendCoord> {
        let mut corners: Vec<BackendCoord> = points.iter().map(|&point| self.at(point)).collect();
        corners.dedup();
        corners
    }

    fn stroke(&self, color: RGBAColor, width: f64) -> ShapeStyle {
        ShapeStyle { color, filled: false, stroke_width: self.units(width).max(1) as u32 }
    }

    fn fill(color: RGBAColor) -> ShapeStyle {
        ShapeStyle { color, filled: true, stroke_width: 0 }
    }

    /// `dashes` are (dash, gap) in stroke widths.
    pub fn path(&mut self, points: &[Point], color: RGBAColor, width: f64, dashes: Option<(f64, f64)>) {
        let points = self.corners(points);
        if points.len() < 2 {
            return;
        }
        let dashes =
            dashes.map(|(dash, gap)| (self.units(dash * width) as u32, self.units(gap * width) as u32));
        self.surface.put(Shape::Path(points, self.stroke(color, width), dashes));
    }

    pub fn polygon(&mut self, points: &[Point], color: RGBAColor) {
        self.surface.put(Shape::Polygon(self.corners(points), Self::fill(color)));
    }

    pub fn rectangle(&mut self, area: Area, color: RGBAColor) {
        let corners = [(area.left, area.top), (area.right, area.bottom)];
        let corners = corners.map(|(x, y)| self.at((self.snapped(x), self.snapped(y))));
        self.surface.put(Shape::Rectangle(corners, Self::fill(color)));
    }

    /// A sharp level or upright line.
    pub fn rule(&mut self, from: Point, to: Point, color: RGBAColor, width: f64) {
        let width = self.snapped(width).max(1.0 / self.frame.ratio);
        let (left, top) =
            (self.snapped(from.0.min(to.0) - width / 2.0), self.snapped(from.1.min(to.1) - width / 2.0));
        let (across, down) = (self.snapped((to.0 - from.0).abs()), self.snapped((to.1 - from.1).abs()));
        self.rectangle(Area { left, top, right: left + across + width, bottom: top + down + width }, color);
    }

    pub fn disc(&mut self, centre: Point, radius: f64, color: RGBAColor) {
        self.surface.put(Shape::Circle(self.at(centre), self.units(radius) as u32, Self::fill(color)));
    }

    pub fn ring(&mut self, centre: Point, radius: f64, color: RGBAColor, width: f64) {
        let radius = self.units(radius - width / 2.0) as u32;
        self.surface.put(Shape::Circle(self.at(centre), radius, self.stroke(color, width)));
    }

    pub fn text(&mut self, text: &str, at: Point, how: Type) {
        let size = f64::from(self.units(self.frame.font * how.size)) * self.font_boost;
        let font = FontDesc::new(
            FontFamily::Name(FONTS),
            size,
            if how.bold { FontStyle::Bold } else { FontStyle::Normal },
        );
        let font = if how.upright { font.transform(FontTransform::Rotate270) } else { font };
        let style = font.color(&how.color).pos(Pos::new(how.align, VPos::Center));
        let printable: String =
            text.chars().filter(|&c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}')).collect();
        let at = self.at((self.snapped(at.0), self.snapped(at.1)));
        self.surface.put(Shape::Text(&printable, at, style));
    }
}

impl Frame {
    /// A generous guess: measuring would need a DOM, and would differ between the canvas and SVG.
    pub fn text_width(&self, text: &str) -> f64 {
        let width = |c: char| match c {
            ' ' | '.' | ',' | ':' | 'i' | 'j' | 'l' | 't' | 'f' | 'r' | '(' | ')' => 0.36,
            'm' | 'w' | 'M' | 'W' | '%' | '\u{2e80}'.. => 0.98,
            'A'..='Z' => 0.7,
            _ => 0.61,
        };
        self.font * text.chars().map(width).sum::<f64>()
    }

    /// The text, without its middle where it would be wider than this: long names tend to differ at their ends.
    pub fn fitted(&self, text: &str, width: f64) -> String {
        if self.text_width(text) <= width {
            return text.into();
        }
        let letters: Vec<char> = text.chars().collect();
        let keeping = |count: usize| {
            let [start, end] =
                [&letters[..count.div_ceil(2)], &letters[letters.len() - count / 2..]].map(String::from_iter);
            format!("{}…{}", start.trim_end(), end.trim_start())
        };
        (1..letters.len().min(100))
            .rev()
            .map(keeping)
            .find(|short| self.text_width(short) <= width)
            .unwrap_or("…".into())
    }
}
