//! The kit holds what several charts share.

pub mod by_case;
pub mod by_group;
pub mod cells;
pub mod curve;
pub mod curve_chart;
pub mod definition;
#[cfg(feature = "full")]
pub mod estimates;
pub mod grid;
pub mod legend;
pub mod pen;
pub mod roc_layers;
pub mod scene;
pub mod selection;
pub mod theme;
