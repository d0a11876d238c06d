//! The file of a chart starts with `use super::prelude::*`.

pub use plotters::style::text_anchor::HPos;
pub use plotters::style::{Color, RGBAColor};

pub use super::kit::curve::CurveKind;
pub use super::kit::curve_chart;
pub use super::kit::definition::{Definition, Hit, one_for_two_classes, one_if};
pub use super::kit::grid::{Axis, Grid, score_ticks};
pub use super::kit::legend::{Entry, Legend};
pub use super::kit::pen::{Area, Frame, Pen, Point, TextFormat};
pub use super::kit::scene::Scene;
pub use super::kit::theme::Theme;
pub use crate::text::numbers::{count, decimal, level, plain};
