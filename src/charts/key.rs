//! The key shows the stroke of the model whose number is the scene's index.

use super::kit::legend;
use super::kit::prelude::*;
use crate::analyses::verdict::style_in;

pub const CHART: Definition = Definition::wide("Key", |pen, scene| {
    legend::key(pen, (1.0, pen.frame.height / 2.0), style_in(scene, scene.index))
});
