//! This boundary to Python only converts and delegates. python/roc_explorer/_native.pyi has its types.

mod call;
mod cells;
mod files;
mod leaving;
mod loader;
mod math;
#[cfg(target_os = "linux")]
mod memory;
mod session;
mod stored;
mod widget;
mod widget_start;

use pyo3::prelude::*;

use crate::api::options;

/// Returns each option's name and placeholder, and whether it may be given more than once.
#[pyfunction]
fn option_table() -> Vec<(&'static str, &'static str, bool)> {
    let is_repeated = |subject: fn(&str) -> Option<&str>| subject("a:b=c") != Some("");
    options::all().map(|option| (option.name, option.placeholder, is_repeated(option.subject))).collect()
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("HELP", options::help())?;
    module.add("FONT", &include_bytes!("../../www/font/inter.woff2")[..])?;
    module.add("Refusal", module.py().get_type::<call::Refusal>())?;
    module.add_function(wrap_pyfunction!(option_table, module)?)?;
    module.add_function(wrap_pyfunction!(cells::cells_of, module)?)?;
    module.add_class::<loader::Loader>()?;
    module.add_class::<session::Session>()?;
    module.add_class::<widget::WidgetSession>()
}
