//! Resampling is a set of numbered replicates. Each has its own random stream, so any number of workers gives
//! the same result.

pub mod count_table;
pub mod curves;
pub mod job;
