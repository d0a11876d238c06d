//! A pen draws plotters' elements at fractional positions.
//!
//! plotters knows only whole coordinates, which makes curves wobble. So the backend is given units of a
//! quarter of a device pixel, and the canvas or SVG scales them back. Straight lines snap to device pixels.

use plotters::element::{Circle, DashedPathElement, Drawable, PathElement, Polygon, Rectangle, Text};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontDesc, FontFamily, FontStyle, FontTransform, RGBAColor, ShapeStyle, TextStyle};
use plotters_backend::{BackendCoord, DrawingBackend};
use serde::{Deserialize, Serialize};

use super::theme::Theme;

pub const UNITS_PER_DEVICE_PIXEL: f64 = 4.0;
/// www/font/font.ts gives the first name to the bundled font. The others are for programs that cannot load it.
const FONTS: &str = "BundledInter, Inter, Helvetica, Arial, sans-serif";

/// A point is in CSS pixels.
pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Frame {
    pub width: f64,
    pub height: f64,
    /// The ratio is device pixels per CSS pixel.
    pub ratio: f64,
    /// Margins and strokes grow with this font size.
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
    pub fn around((x, y): Point, width: f64, height: f64) -> Self {
        Self {
            left: x - width / 2.0,
            top: y - height / 2.0,
            right: x + width / 2.0,
            bottom: y + height / 2.0,
        }
    }

    pub fn centre(&self) -> Point {
        ((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    pub fn overlaps(&self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// Returns the distance to the nearest of the points, which is zero for one inside.
    pub fn distance<'a>(&self, points: impl IntoIterator<Item = &'a Point>) -> f64 {
        let beyond = |at: f64, low: f64, high: f64| {
            if at < low {
                low - at
            } else if at > high {
                at - high
            } else {
                0.0
            }
        };
        let squared = |&(x, y): &Point| {
            beyond(x, self.left, self.right).powi(2) + beyond(y, self.top, self.bottom).powi(2)
        };
        points
            .into_iter()
            .map(squared)
            .fold(f64::INFINITY, |least, own| if own < least { own } else { least })
            .sqrt()
    }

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

/// A surface puts a backend behind a pointer, so that the charts are compiled once for all backends.
pub trait Surface {
    fn put(&mut self, shape: Shape);
}

/// An element is given its points as it is drawn, so it needs none of its own.
const UNPLACED: [(); 0] = [];

fn draw<B: DrawingBackend>(backend: &mut B, element: impl Drawable<B>, points: impl AsRef<[BackendCoord]>) {
    // Every size is absolute, so the parent's is never asked for.
    let drawn = element.draw(points.as_ref().iter().copied(), backend, (0, 0));
    assert!(drawn.is_ok(), "the chart could not be drawn");
}

impl<B: DrawingBackend> Surface for B {
    fn put(&mut self, shape: Shape) {
        match shape {
            Shape::Path(points, style, None) => draw(self, PathElement::new(UNPLACED, style), points),
            Shape::Path(points, style, Some((dash, gap))) => {
                draw(self, DashedPathElement::new(UNPLACED, dash, gap, style), points)
            }
            Shape::Polygon(points, style) => draw(self, Polygon::new(UNPLACED, style), points),
            Shape::Rectangle(corners, style) => draw(self, Rectangle::new(corners, style), corners),
            Shape::Circle(at, radius, style) => draw(self, Circle::new(at, radius, style), [at]),
            Shape::Text(text, at, style) => draw(self, Text::new(text, at, style), [at]),
        }
    }
}

/// Text is always centred vertically on its point.
#[derive(Clone, Copy)]
pub struct TextFormat {
    pub color: RGBAColor,
    pub align: HPos,
    /// The size is relative to the frame's font.
    pub size: f64,
    pub bold: bool,
    pub upright: bool,
}

impl TextFormat {
    pub fn left(color: RGBAColor) -> Self {
        Self { color, align: HPos::Left, size: 1.0, bold: false, upright: false }
    }

    pub fn centred(color: RGBAColor) -> Self {
        Self { align: HPos::Center, ..Self::left(color) }
    }

    pub fn right(color: RGBAColor) -> Self {
        Self { align: HPos::Right, ..Self::left(color) }
    }

    pub fn sized(self, size: f64) -> Self {
        Self { size, ..self }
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
    /// The frame's upper left corner lies here on the surface.
    pub origin: Point,
    /// The user's titles replace those of the x and the y axis.
    pub axis_titles: [Option<String>; 2],
}

impl<'a> Pen<'a> {
    pub fn new(surface: &'a mut dyn Surface, frame: Frame) -> Self {
        let theme = Theme::new(frame.dark);
        Self { surface, frame, theme, font_boost: 1.0, origin: (0.0, 0.0), axis_titles: [None, None] }
    }

    /// Scales a stroke width with the font size.
    pub fn weight(&self, at_13px: f64) -> f64 {
        at_13px * self.frame.font / 13.0
    }

    fn units(&self, pixels: f64) -> i32 {
        (pixels * self.frame.ratio * UNITS_PER_DEVICE_PIXEL).round() as i32
    }

    fn at(&self, (x, y): Point) -> BackendCoord {
        (self.units(x + self.origin.0), self.units(y + self.origin.1))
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
        let length = |widths: f64| self.units(widths * width) as u32;
        let dashes = dashes.map(|(dash, gap)| (length(dash), length(gap)));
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

    /// Draws a sharp horizontal or vertical line.
    pub fn rule(&mut self, from: Point, to: Point, color: RGBAColor, width: f64) {
        let width = self.snapped(width).max(1.0 / self.frame.ratio);
        let left = self.snapped(from.0.min(to.0) - width / 2.0);
        let top = self.snapped(from.1.min(to.1) - width / 2.0);
        let (across, down) = (self.snapped((to.0 - from.0).abs()), self.snapped((to.1 - from.1).abs()));
        self.rectangle(Area { left, top, right: left + across + width, bottom: top + down + width }, color);
    }

    pub fn disc(&mut self, centre: Point, radius: f64, color: RGBAColor) {
        self.surface.put(Shape::Circle(self.at(centre), self.units(radius) as u32, Self::fill(color)));
    }

    /// Jitters dots vertically in a fixed pattern, so that equal values do not hide one another.
    pub fn scatter(&mut self, xs: impl Iterator<Item = f64>, y: f64, height: f64, color: RGBAColor) {
        for (at, x) in xs.enumerate() {
            self.disc((x, y + ((at as f64 * 0.618 + 0.5).fract() - 0.5) * height), self.weight(2.6), color);
        }
    }

    pub fn ring(&mut self, centre: Point, radius: f64, color: RGBAColor, width: f64) {
        let radius = self.units(radius - width / 2.0) as u32;
        self.surface.put(Shape::Circle(self.at(centre), radius, self.stroke(color, width)));
    }

    pub fn text(&mut self, text: &str, at: Point, how: TextFormat) {
        let size = f64::from(self.units(self.frame.font * how.size)) * self.font_boost;
        let weight = if how.bold { FontStyle::Bold } else { FontStyle::Normal };
        let font = FontDesc::new(FontFamily::Name(FONTS), size, weight);
        let font = if how.upright { font.transform(FontTransform::Rotate270) } else { font };
        let style = font.color(&how.color).pos(Pos::new(how.align, VPos::Center));
        let printable = String::from_iter(crate::text::words::printable(text));
        let at = self.at((self.snapped(at.0), self.snapped(at.1)));
        self.surface.put(Shape::Text(&printable, at, style));
    }
}

impl Frame {
    /// Overestimates the font's widths a little. Measuring would need a DOM, and would differ between the canvas and SVG.
    pub fn text_width(&self, text: &str) -> f64 {
        let width = |c: char| match c {
            ' ' | '.' | ',' | ':' | 'i' | 'j' | 'l' => 0.29,
            't' | 'f' | 'r' | '(' | ')' => 0.39,
            'm' | 'w' | 'M' | 'W' | '%' | '\u{2e80}'.. => 0.98,
            'A'..='Z' => 0.72,
            '0'..='9' => 0.66,
            _ => 0.61,
        };
        self.font * text.chars().map(width).sum::<f64>()
    }

    pub fn widest(&self, texts: impl IntoIterator<Item: AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.text_width(text.as_ref())).fold(0.0, f64::max)
    }

    /// Cuts the middle out of a text that is too wide, because long names tend to differ at their ends.
    pub fn fitted(&self, text: &str, width: f64) -> String {
        if self.text_width(text) <= width {
            return text.into();
        }
        let letters: Vec<char> = text.chars().collect();
        let keeping = |count: usize| {
            let start = String::from_iter(&letters[..count.div_ceil(2)]);
            let end = String::from_iter(&letters[letters.len() - count / 2..]);
            format!("{}…{}", start.trim_end(), end.trim_start())
        };
        let mut longest_first = (1..letters.len().min(100)).rev().map(keeping);
        longest_first.find(|short| self.text_width(short) <= width).unwrap_or("…".into())
    }
}
