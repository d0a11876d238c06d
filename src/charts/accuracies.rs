use super::kit::estimates::draw;
use super::prelude::*;

pub const DEFINITION: Definition =
    Definition::wide("Estimates of accuracy", |pen, scene| draw(pen, scene, "Accuracy", |it| &it.accuracies));
