//! The core's tests. All but the snapshots run natively and, through wasm-bindgen-test, in a browser.

#[cfg(target_arch = "wasm32")]
mod canvas;
mod charts;
mod class_columns;
mod comparing;
mod fast_paths;
mod given;
mod goals;
mod json_files;
mod lab;
mod proc;
mod reading;
mod scikit_learn;
mod simulations;
mod slider;
mod splits;
mod sweeps;
mod text_files;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
