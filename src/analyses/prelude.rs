//! The file of an analysis starts with `use crate::analyses::prelude::*`.

pub use serde::{Deserialize, Serialize};
pub use serde_json::json;

pub use super::analysis::{Analysis, Scope};
pub use super::definition::{Definition, OwnSettings, ScriptLines};
pub use crate::charts::kit::definition::chart;
pub use crate::input::warning::{Warning, WarningCode};
pub use crate::metrics::Metric;
pub use crate::model::call::{Call, OptionName};
pub use crate::model::context::Context;
pub use crate::model::option::{CommandOption, Parsed, named, option, set, written};
pub use crate::model::rows::RowEvaluation;
pub use crate::model::settings::Settings;
pub use crate::report::parts::{ReportParts, Section, number_json, table_line, threshold_range_json};
pub use crate::report::sources::Source;
pub use crate::stats::interval::{Interval, Spread};
pub use crate::stats::{Undefined, Value, require, roc};
pub use crate::text::numbers::{
    count, decimal, decimal_or_undefined, equals, level, p_value, percent, plain, range, rate, with_ci,
    with_interval,
};
pub use crate::text::voice::Voice;
pub use crate::text::words::listed;
