//! These writers turn an evaluation into files. Each one loops over the lists of metrics, analyses or charts.

pub mod csv;
pub mod figures;
pub mod json;
pub mod paragraph;
pub mod text;
