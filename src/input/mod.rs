//! From files to samples, in stages: decode the bytes, split the text, type the cells, assign the roles.
//!
//! A [`table::Table`] keeps enough of every cell for any role, so a reading can change without the file.

pub mod cell;
pub mod column;
pub mod decimal;
pub mod limits;
pub mod reading;
pub mod table;
pub mod text;
pub mod trouble;
