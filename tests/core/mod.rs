//! These tests run natively and in a browser. The snapshots run only natively, and the canvas test only in a browser.

#[cfg(target_arch = "wasm32")]
mod canvas;
mod charts;
mod checks;
mod claims;
mod class_columns;
mod comparing;
mod count_tables;
mod design;
mod direct_labels;
mod error_rates;
mod evidence;
mod fast_paths;
mod fast_reading;
mod fast_resampling;
mod forms;
mod given;
mod goals;
mod groups;
mod invariance;
mod json_files;
mod lab;
mod lists;
mod number_texts;
mod origins;
mod proc;
mod questions;
mod reading;
mod reports;
mod risk;
mod roles;
mod scenes;
mod scikit_learn;
mod segments;
mod several_files;
mod simulations;
mod slices;
mod slider;
mod splits;
mod strict;
mod sweeps;
mod teaching;
mod text_files;
mod verdicts;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
