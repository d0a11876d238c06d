//! The output passes what is read on to the core's loader.

use serde::Serialize;

use crate::fault::Result;
use crate::{Field, Layout};

pub trait Output {
    fn begin_text(&self, bytes: Option<f64>) -> Result<()>;
    fn text(&self, bytes: &[u8]) -> Result<()>;
    fn begin_sheet(&self, format: &str, layout: &Layout) -> Result<()>;
    fn rows(&self, lines: &[u32], numbers: &[f64], texts: &str) -> Result<()>;
    fn begin_fields(&self, format: &str, fields: &[Field], rows: usize) -> Result<()>;
    fn field(&self, index: usize, numbers: &[f64], texts: &str) -> Result<()>;
    /// Takes the fields' cells so far as a sample, and returns the fields that need not be read.
    fn end_sample(&self) -> Result<Vec<u32>>;
    /// Drops the table that was begun, and returns whether it would give a result.
    fn end_trial(&self) -> Result<bool>;
    fn remark(&self, remarks: &Remarks) -> Result<()>;
    fn list_sheets(&self, sheet: &str, sheets: &[String]);
    fn progress(&self, share: f64);
}

/// The core's type of the same name describes these fields.
#[derive(Serialize)]
pub struct Remarks {
    pub warnings: Vec<Warning>,
    pub rival_sheets: Vec<String>,
}

#[derive(Clone, Serialize)]
pub struct Warning {
    pub code: &'static str,
    pub message: String,
}

/// Joins the first few entries as a sentence does, and counts the others.
pub fn listed(entries: impl IntoIterator<Item = String>) -> String {
    const SHOWN: usize = 8;
    let mut entries = Vec::from_iter(entries);
    if entries.len() > SHOWN + 1 {
        let others = entries.drain(SHOWN..).count();
        entries.push(format!("{others} more"));
    }
    match entries.split_last() {
        Some((last, before @ [_, ..])) => format!("{} and {last}", before.join(", ")),
        _ => entries.concat(),
    }
}
