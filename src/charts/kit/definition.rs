//! A definition holds all that the page and the command need to know of one chart.

use serde::Serialize;

use super::grid::Grid;
use super::motion::Motion;
use super::pen::{Frame, Pen, Point};
use super::scene::Scene;

/// A hit is the threshold that a place on a chart stands for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Hit {
    pub model: usize,
    pub step: usize,
    /// The place is on an operating point, so a finger there drags it and does not scroll.
    pub is_held: bool,
}

/// A chart is a definition under its id, which names its figure and stands in links and lessons.
#[derive(Clone, Copy)]
pub struct Chart {
    pub id: &'static str,
    definition: &'static Definition,
}

pub const fn chart(id: &'static str, definition: &'static Definition) -> Chart {
    Chart { id, definition }
}

impl std::ops::Deref for Chart {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        self.definition
    }
}

pub struct Definition {
    pub title: &'static str,
    /// A chart with a label is offered in the switch above the ROC curve.
    pub switch_label: Option<&'static str>,
    pub is_square: bool,
    /// The user can rename the axes of a chart that has a pair of them.
    pub has_axes: bool,
    /// The user can leave the strip below the ROC curves out of a figure, but not out of a chart that is about it.
    pub keeps_strip: bool,
    /// A figure of several charts is this many times as wide as usual.
    pub scale: f64,
    /// The base may not depend on any threshold, because only the overlay is drawn again as the slider moves.
    pub base: fn(&mut Pen, Scene),
    pub overlay: fn(&mut Pen, Scene),
    /// The flag is true during a drag, which stays with the selected model.
    pub hit: fn(Frame, Scene, Point, bool) -> Option<Hit>,
    /// A chart gives its grid if a pointer picks values on it, such as the FPRs of a zoom.
    pub grid: Option<fn(Frame, Scene) -> Grid>,
    /// The description is for screen readers.
    pub describe: fn(Scene) -> String,
    /// An exported figure has no page around it, so these sentences explain it.
    pub caption: fn(Frame, Scene) -> Vec<Option<String>>,
    /// The function gives the index of each figure that a report includes.
    pub figures: fn(Scene) -> Vec<usize>,
    pub motion: Option<Motion>,
}

impl Definition {
    pub const fn wide(title: &'static str, base: fn(&mut Pen, Scene)) -> Self {
        Self {
            title,
            switch_label: None,
            is_square: false,
            has_axes: true,
            keeps_strip: false,
            scale: 1.0,
            base,
            overlay: |_, _| {},
            hit: |_, _, _, _| None,
            grid: None,
            describe: |_| String::new(),
            caption: |_, _| Vec::new(),
            figures: |_| Vec::new(),
            motion: None,
        }
    }

    pub const fn square(title: &'static str, base: fn(&mut Pen, Scene)) -> Self {
        Self { is_square: true, ..Self::wide(title, base) }
    }

    /// Returns the values at a place, and how much of each one pixel spans.
    pub fn values_at(&self, frame: Frame, scene: Scene, (x, y): Point) -> Option<[Point; 2]> {
        let grid = self.grid?(frame, scene);
        let (across, up) = (grid.area.width(), grid.area.height());
        let pixel = ((grid.x.high - grid.x.low) / across, (grid.y.high - grid.y.low) / up);
        Some([(grid.x_at(x), grid.y.value((grid.area.bottom - y) / up)), pixel])
    }

    /// Returns the FPR at a place, rounded to the precision that a pixel has.
    pub fn fpr_at(&self, frame: Frame, scene: Scene, x: f64) -> Option<f64> {
        let grid = self.grid?(frame, scene);
        let unit = 10f64.powf((grid.x_at(x + 4.0) - grid.x_at(x - 4.0)).max(1e-12).log10().floor());
        let rounded = crate::text::numbers::significant((grid.x_at(x) / unit).round() * unit, 10);
        Some(if x <= grid.area.left { scene.settings.zoom[0] } else { rounded.min(1.0) })
    }
}

pub fn one_if(is_included: bool) -> Vec<usize> {
    Vec::from_iter(is_included.then_some(0))
}

pub fn one_for_two_classes(scene: Scene) -> Vec<usize> {
    one_if(scene.evaluation.summary.has_positive)
}
