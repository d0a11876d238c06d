//! The key shows the stroke of the model whose number is the scene's index.

use super::kit::legend;
use super::kit::prelude::*;
use crate::analyses::verdict::style_of;

pub const CHART: Definition = Definition::wide("Key", |pen, scene| {
    let is_compared = cfg!(feature = "full") && scene.layers.compares;
    let style =
        if is_compared { style_of(scene.context, scene.index) } else { scene.model(scene.index).style };
    legend::key(pen, (1.0, pen.frame.height / 2.0), style)
});
