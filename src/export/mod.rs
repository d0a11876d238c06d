//! These writers turn an evaluation into files. Each one loops over the lists of metrics, analyses or charts.

pub mod csv;
pub mod decision_report;
pub mod estimates;
pub mod figures;
pub mod json;
pub mod markup;
mod methods;
mod overview;
pub mod paragraph;
pub mod requirements;
mod results;
pub mod script;
pub mod text;
pub mod thresholds;
