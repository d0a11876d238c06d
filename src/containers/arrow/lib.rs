//! This crate gives the items that ambers uses the paths that they have in arrow.

pub use arrow_buffer as buffer;
pub use {arrow_array as record_batch, arrow_schema as datatypes, arrow_schema as error};

pub mod array {
    pub use arrow_array::builder::*;
    pub use arrow_array::*;
}
