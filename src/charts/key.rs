//! The key shows the stroke and the letter of the style whose number is the scene's index.

use super::kit::legend;
use super::prelude::*;

pub const DEFINITION: Definition =
    Definition::wide("Key", |pen, scene| legend::key(pen, (1.0, pen.frame.height / 2.0), scene.index));
