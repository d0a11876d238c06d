//! This module turns files into a dataset. `parse` makes tables of bytes, `gather` puts together the tables that are
//! parts of one, `infer` decides on a [`reading::Reading`], and `build` follows it. A [`table::Table`] keeps enough of
//! each cell for any role, so roles can change without rereading the file.

pub mod build;
pub mod cell;
pub mod choices;
mod class_names;
pub mod classes;
pub mod clusters;
pub mod column;
pub mod dates;
pub mod decode;
mod dictionary;
pub mod error;
pub mod filter;
pub mod gather;
pub mod heap;
pub mod infer;
mod keyed;
pub mod kind;
pub mod limits;
pub mod lookup;
mod marks;
pub mod names;
mod packed;
pub mod parse;
pub mod prelude;
mod profile;
pub mod question;
pub mod reading;
pub mod reason;
pub mod scale;
pub mod splits;
pub mod table;
mod texts;
pub mod unicode;
pub mod vectors;
pub mod warning;
