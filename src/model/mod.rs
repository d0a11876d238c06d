//! An evaluation holds what is true at any threshold, and the settings hold what the user has chosen.

pub mod bounds;
pub mod call;
pub mod classes;
pub mod context;
pub mod evaluation;
pub mod figure;
pub mod linked_thresholds;
pub mod manuscript;
pub mod matrix_layout;
pub mod planning;

pub mod option;
pub mod rows;
pub mod score_axis;
pub mod settings;
pub mod threshold;
