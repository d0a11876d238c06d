//! The lessons' scenes show each case as one dot, which keeps its identity as it moves.
//!
//! A scene is a pure function of the data, the threshold and the time, so any frame can be drawn alone.

mod kit;

mod area;
mod cost_line;
mod deal;
mod fall;
mod multiply;
mod resample;
mod sort;
mod sweep;

use super::kit::definition::{Chart, chart};
use kit::animation::definition;

pub const SCENES: &[Chart] = &[
    chart("fall", &definition::<fall::Fall>()),
    chart("sort", &definition::<sort::Sort>()),
    chart("sweep", &definition::<sweep::Sweeping>()),
    chart("area", &definition::<area::PairGrid>()),
    chart("multiply", &definition::<multiply::Multiply>()),
    chart("cost_line", &definition::<cost_line::CostLine>()),
    chart("resample", &definition::<resample::Resample>()),
    chart("deal", &definition::<deal::Deal>()),
];
