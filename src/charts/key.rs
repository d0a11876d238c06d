//! The key shows the stroke and the letter of the style whose number is the scene's index.

use super::kit::legend;
use super::kit::prelude::*;

pub const CHART: Definition = Definition::wide("Key", |pen, scene| {
    let (is_lone, at) = (scene.is_lone(), (1.0, pen.frame.height / 2.0));
    legend::key(pen, at, if is_lone { 0 } else { scene.index }, !is_lone)
});
