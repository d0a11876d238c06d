//! The core of ROC Explorer reads files of labels and classifier scores, evaluates them, and draws the charts.
//!
//! [`Session`] is the whole public API. The web page, the `roc-explorer` command and Python run the same `Session`.
//!
//! ```
//! use roc_explorer::Session;
//!
//! let scores = "label,score\n1,0.9\n0,0.7\n1,0.6\n0,0.1\n";
//! let mut session = Session::open(&[("scores.csv", scores.as_bytes())])?;
//! let report = session.report(&[("threshold", "0.65")])?;
//! assert!(report.paragraph.contains("The AUC of score was 0.750"));
//! assert!(report.json.contains(r#""tpr":0.5"#));
//!
//! let error = session.report(&[("label", "outcome")]).unwrap_err();
//! assert!(error.to_string().starts_with("There is no column \"outcome\"."));
//! # Ok::<(), roc_explorer::Error>(())
//! ```

// Only the full wasm build calls everything, so dead code is looked for in that build.
#![cfg_attr(not(all(target_arch = "wasm32", feature = "full")), allow(dead_code, unused_imports))]
#![warn(missing_docs)]

mod analyses;
mod api;
mod charts;
#[cfg(feature = "full")]
mod export;
mod input;
#[cfg(feature = "full")]
mod learn;
mod list;
mod metrics;
mod model;
#[cfg(feature = "python")]
mod python;
#[cfg(feature = "full")]
mod quiz;
mod report;
mod resample;
mod stats;
mod text;
mod views;
#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(feature = "full")]
pub use api::report::Report;
pub use api::session::{Error, Session};

#[cfg(fuzzing)]
#[path = "../tests/fuzz/entry.rs"]
pub mod fuzz;

#[cfg(test)]
#[path = "../tests/core/mod.rs"]
mod tests;
