//! The kit holds what several scenes share.

pub mod animation;
mod cells;
mod clock;
mod dots;
mod lanes;
mod marks;
mod plot;

/// The file of a scene starts with `use super::kit::prelude::*`.
pub mod prelude {
    pub use super::animation::{Animation, Shot, Thresholding};
    pub use super::cells::{Matrix, packed};
    pub use super::dots::Dot;
    pub use super::lanes::Lanes;
    pub use super::marks::{Fill, Mark, between, eased, staggered};
    pub use super::plot::Plot;
    pub use crate::charts::kit::prelude::*;
}
