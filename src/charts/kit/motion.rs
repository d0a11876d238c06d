//! A chart that moves is drawn at a moment, and tells the page about its timeline.

use serde::{Deserialize, Serialize};

use super::pen::{Frame, Point};
use super::scene::Scene;
use crate::metrics::Metric;

/// A moment holds what the viewer has done to a moving chart.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Moment {
    /// The time runs from 0 at the start to 1 at the end.
    pub time: f64,
    /// This dot is marked wherever it appears.
    pub pointed: Option<usize>,
    /// The student expects the ROC curve to pass through these points.
    pub sketch: Vec<(f64, f64)>,
    /// The cells that this metric ignores are faded.
    pub marks: Option<Metric>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Timeline {
    /// Where the time moves the threshold, this time agrees with the threshold even if the moment's does not.
    pub time: f64,
    /// The picture is at rest after each of these equal parts of the time.
    pub beats: usize,
    pub seconds: f64,
    pub caption: String,
    /// The note says that the dots are only a sample, if they are.
    pub note: Option<String>,
    /// These numbers of the moment replace the lesson variables of the same names.
    pub variables: Vec<(String, String)>,
    /// The page offers a slider if the user sets the threshold, and the time does not.
    pub has_slider: bool,
}

#[derive(Clone, Copy)]
pub struct Motion {
    pub timeline: fn(Scene) -> Timeline,
    /// The function gives the threshold's step at a time, if the time moves the threshold.
    pub step_at: fn(Scene, f64) -> Option<usize>,
    pub dot_at: fn(Frame, Scene, Point) -> Option<usize>,
}
