//! The kit holds what several charts share.

pub mod by_case;
pub mod cells;
pub mod curve;
pub mod curve_chart;
pub mod definition;
pub mod grid;
pub mod iso_cost;
pub mod labels;
pub mod lanes;
pub mod legend;
pub mod motion;
pub mod pen;
pub mod prelude;
pub mod scene;
pub mod selection;
pub mod theme;
