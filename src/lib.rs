//! The core of ROC Explorer: it reads score files, does all the arithmetic and draws every chart.
//!
//! Imports go one way: `stats` <- `input` and `learn` <- `report` <- `plot` <- `wasm`. The crate exports nothing to
//! Rust; its interfaces are the page and the command.

// Only the wasm build has a caller, so that is the build in which dead code is found.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod input;
mod learn;
mod plot;
mod report;
mod stats;
mod text;
#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(fuzzing)]
#[path = "../tests/fuzz/entry.rs"]
pub mod fuzz;

#[cfg(test)]
#[path = "../tests/core/mod.rs"]
mod tests;
