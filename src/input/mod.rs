//! From files to samples, in stages: decode the bytes, split the text, type the cells, assign the roles.
//!
//! A [`table::Table`] keeps enough of every cell for any role, so a reading can change without the file.

pub mod cell;
pub mod column;
pub mod decode;
pub mod error;
pub mod infer;
pub mod limits;
pub mod names;
pub mod parse;
pub mod table;
