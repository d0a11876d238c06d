//! This module reads the files that hold named arrays: those of NumPy, R and SPSS.

mod array;
mod budget;
mod column;
mod matrices;
pub mod numpy;
pub mod r;
mod r_folds;
mod r_stream;
pub mod spss;
mod tables;

pub use budget::Budget;
pub use tables::{Arrays, Field};
