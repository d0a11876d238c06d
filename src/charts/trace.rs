use super::kit::by_case;
use super::kit::prelude::*;

pub const CHART: Definition = Definition {
    overlay: |pen, scene| by_case::draw_so_far(pen, scene, false),
    ..by_case::definition("ROC curve so far", |pen, scene| by_case::draw_base(pen, scene, false))
};
