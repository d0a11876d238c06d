use super::kit::by_case;
use super::kit::prelude::*;

pub const CHART: Definition = Definition {
    overlay: |pen, scene| by_case::draw_so_far(pen, scene, true),
    ..by_case::definition("Pairs under the curve", |pen, scene| by_case::draw_base(pen, scene, true))
};
