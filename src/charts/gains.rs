//! The cumulative gains chart shows the share of positives found against the share of cases selected.

use super::kit::prelude::*;
use super::kit::selection::BySelection;

fn kind(scene: Scene) -> BySelection {
    BySelection::new(Metric::Tpr, scene)
}

pub const CHART: Definition = curve_chart::definition!("Cumulative gains", "Gains", kind, |pen, scene| {
    kind(scene).draw(pen, scene, DIAGONAL)
});
