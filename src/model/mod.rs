//! An evaluation holds what is true at any threshold, and the settings hold what the user has chosen.

pub mod adjustments;
pub mod bounds;
pub mod breakdown;
pub mod call;
pub mod classes;
pub mod conditions;
pub mod context;
pub mod evaluation;
pub mod formatted_number;
mod intervals;
pub mod labels;
pub mod last;
pub mod linked_thresholds;
pub mod manuscript;
pub mod matrix_layout;
pub mod net_benefit;
pub mod optimism;
pub mod option;
pub mod origin;
pub mod procedure;
pub mod rows;
pub mod score_axis;
pub mod settings;
pub mod threshold;
