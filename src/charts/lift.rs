//! The lift chart shows how much richer in positives the selected cases are than all the cases.

use super::kit::prelude::*;
use super::kit::selection::BySelection;

fn kind(scene: Scene) -> BySelection {
    BySelection::new(Metric::Lift, scene)
}

pub const CHART: Definition = curve_chart::definition!("Lift chart", "Lift", kind, |pen, scene| {
    kind(scene).draw(pen, scene, [(0.0, 1.0), (1.0, 1.0)])
});
