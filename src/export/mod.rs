//! These writers turn an evaluation into files. Each one loops over the lists of metrics, analyses or charts.

pub mod csv;
pub mod estimates;
pub mod figures;
pub mod json;
mod methods;
pub mod paragraph;
mod ranking;
pub mod requirements;
pub mod script;
pub mod text;
pub mod thresholds;
