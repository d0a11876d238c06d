//! This module turns Python's objects into the cells of src/input/parse/typed.rs.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PyString};

/// A larger integer is not exact as a double, so it crosses as text.
const LARGEST_EXACT: u64 = 1 << 53;

/// Returns the numbers and the texts. `simplified` makes a float, an int, a string or None of any other object.
#[pyfunction]
pub fn cells_of<'py>(
    values: &Bound<'py, PyList>,
    simplified: &Bound<'py, PyAny>,
) -> PyResult<(Bound<'py, PyArray1<f64>>, String)> {
    let (mut numbers, mut texts) = (Vec::with_capacity(values.len()), String::new());
    for mut value in values {
        let is_simple = value.is_instance_of::<PyString>()
            || value.is_instance_of::<PyFloat>()
            || value.is_exact_instance_of::<PyInt>()
            || value.is_none();
        if !is_simple {
            value = simplified.call1((value,))?;
        }
        let number = match value.cast::<PyFloat>() {
            Ok(number) => number.value(),
            Err(_) => exact_integer(&value).unwrap_or(f64::NAN),
        };
        if number.is_nan() {
            if !value.is_none() && !value.is_instance_of::<PyFloat>() {
                push_printable(&mut texts, &value.str()?.to_string_lossy());
            }
            texts.push('\0');
        }
        numbers.push(number);
    }
    Ok((numbers.into_pyarray(values.py()), texts))
}

fn exact_integer(value: &Bound<PyAny>) -> Option<f64> {
    let integer: i64 = value.cast::<PyInt>().ok()?.extract().ok()?;
    (integer.unsigned_abs() < LARGEST_EXACT).then_some(integer as f64)
}

fn push_printable(texts: &mut String, text: &str) {
    match text.contains(char::is_control) {
        true => texts.push_str(&text.replace(char::is_control, " ")),
        false => texts.push_str(text),
    }
}
