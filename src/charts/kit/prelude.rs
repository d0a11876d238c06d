//! The file of a chart starts with `use crate::charts::kit::prelude::*`.

pub use plotters::style::text_anchor::HPos;
pub use plotters::style::{Color, RGBAColor};

pub use super::curve::CurveKind;
pub use super::curve_chart;
pub use super::definition::{Definition, Hit, one_for_two_classes, one_if};
pub use super::grid::{Axis, DIAGONAL, Grid, score_ticks};
pub use super::labels::Labels;
pub use super::legend::{Entry, Legend};
pub use super::pen::{Area, Frame, Pen, Point, TextFormat};
pub use super::scene::Scene;
pub use super::theme::Theme;
pub use crate::metrics::Metric;
pub use crate::metrics::params::at_prevalence;
pub use crate::model::context::ModelAtThreshold;
pub use crate::text::numbers::{count, decimal, level, plain};
