//! A recogniser or a check needs most of these names, so it imports them together.

pub use super::ask::{ask_role, which_column};
pub use super::fit::Fit;
pub use super::proposal::{Evidence, Proposal};
pub use crate::input::kind::Kind;
pub use crate::input::names::{is_noun, polarity};
pub use crate::input::prelude::*;
pub use crate::input::profile::{ENOUGH_ROWS, full_names, quoted_names, sampled};
pub use crate::input::reading::{Source, Unit};
pub use crate::input::reason::Reason;
