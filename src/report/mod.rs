//! Plain data: settings in, everything that is shown or exported out. The page and the command share it.

pub mod analysis;
pub mod axis;
pub mod facts;
pub mod format;
pub mod json;
pub mod metrics;
pub mod options;
pub mod point;
pub mod preview;
pub mod text;
pub mod threshold;
pub mod view;
pub mod weights;
