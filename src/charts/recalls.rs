use super::kit::estimates::draw;
use super::prelude::*;

pub const DEFINITION: Definition =
    Definition::wide("Estimates of recall", |pen, scene| draw(pen, scene, "Recall", |it| &it.recalls));
