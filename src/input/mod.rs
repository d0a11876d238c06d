//! This module turns files into a dataset: it decodes bytes, splits text, reads cells and assigns roles. A
//! [`table::Table`] keeps enough of each cell for any role, so roles can change without rereading the file.

pub mod cell;
pub mod column;
pub mod dates;
pub mod decode;
mod dictionary;
pub mod error;
pub mod heap;
pub mod infer;
pub mod limits;
mod marks;
pub mod names;
mod packed;
pub mod parse;
pub mod table;
mod texts;
pub mod unicode;
pub mod vectors;
