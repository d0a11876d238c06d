//! The analyses and the writers in `export` make a report from these parts.

pub mod decision;
pub mod parts;
pub mod point;
pub mod sources;
pub mod table;
