//! The key shows the stroke of the style whose number is the scene's index.

use super::kit::legend;
use super::kit::prelude::*;

pub const CHART: Definition = Definition::wide("Key", |pen, scene| {
    legend::key(pen, (1.0, pen.frame.height / 2.0), if scene.is_lone() { 0 } else { scene.index })
});
