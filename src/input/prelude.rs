//! Most files of the four stages need these names, so they import them together.

pub use super::cell::{is_digit, is_number, label_key};
pub use super::choices::{Choices, Role};
pub use super::classes::Classes;
pub use super::column::Column;
pub use super::error::{InputError, Result};
pub use super::keyed::Keyed;
pub use super::limits;
pub use super::lookup::{find_column, full_name};
pub use super::names::Name;
pub use super::profile::Profile;
pub use super::question::{Answer, Question};
pub use super::reading::FileReading;
pub use super::table::Table;
pub use super::warning::{Warning, WarningCode};
pub use crate::stats::sample::{ClassIndex, LEFT_OUT};
pub use crate::text::words::{counted, quoted, quoted_list};
