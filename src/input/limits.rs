//! These input limits are above normal use and fit in a 4 GB wasm heap. docs/files.md lists them.

use super::error::InputError;

pub const SCORES: usize = 40_000_000;
/// This leaves room for an unused embedding. The limit on models applies to the columns in use.
pub const COLUMNS: usize = 10_000;
pub const VECTOR_ENTRIES: usize = 1_000;
pub const LINE_BYTES: usize = 1 << 20;
pub const CLASSES: usize = 1_000;
pub const JSON_DEPTH: usize = 32;
pub const MODELS: usize = 1_000;
pub const COMPARED_MODELS: usize = 50;
pub const GROUPS: usize = 1_000;
pub const PERIODS: usize = 20_000;
pub const TEXT_BYTES: u64 = 3_000_000_000;
pub const TABLE_BYTES: usize = 1_200_000_000;

const GROUP_ROWS: &str = "Group the rows by label and score in your database or script, and open that table with a \
    column named count: it may represent any number of rows.";

pub fn too_many_scores() -> InputError {
    InputError::new("There are more than 40 million scores (lines multiplied by models), which is the limit.")
        .advice(GROUP_ROWS)
}

pub fn too_many_columns() -> InputError {
    InputError::new("There are more than 10,000 columns, which is the limit.")
        .advice("Export only the label and the scores, with one row for each case.")
}

pub fn too_many_models() -> InputError {
    InputError::new("There are more than 1,000 models, which is the limit.")
        .advice("Check which column names the models, or export fewer.")
}

pub fn line_too_long() -> InputError {
    InputError::new("This line is longer than 1 MB, which is the limit.")
        .advice("Put each case on a line of its own, and check for a quote that is never closed.")
}

pub fn too_much_text() -> InputError {
    InputError::new("The text is longer than 3 GB, which is the limit.").advice(GROUP_ROWS)
}

pub fn too_much_memory() -> InputError {
    InputError::new("The cells take more than 1.2 GB of memory, which is the limit.")
        .advice("Export only the label and the scores, without long text columns.")
}

pub fn nested_too_deep() -> InputError {
    InputError::new("The JSON is nested more than 32 levels deep, which is the limit.")
        .advice("Export a list of flat records.")
}

pub fn value_too_long() -> InputError {
    InputError::new("A value or record is longer than 1 MB, which is the limit.")
        .advice("Export a list of flat records.")
}
