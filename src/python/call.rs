//! Each call from Python runs without the GIL, on all cores, and stops on Ctrl-C.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::input::error::{InputError, Result};
use crate::stats::threads::Budget;

pyo3::create_exception!(roc_explorer, Refusal, PyException, "The argument is an input error as JSON.");

/// Each look for a signal takes the GIL, so it is done only this often.
const PATIENCE: Duration = Duration::from_millis(50);

/// Python may hand an object to any thread, so the core's state stands behind a lock.
pub struct Shared<T>(Mutex<T>);

// SAFETY: The state is not `Send` only because it holds `Rc`s. All the clones of one `Rc` stay inside one state, since
// the core has no static that holds one, and `call` returns only what is `Send`. The lock gives them one thread at a time.
unsafe impl<T> Send for Shared<T> {}
// SAFETY: The state is reached only through the lock.
unsafe impl<T> Sync for Shared<T> {}

impl<T> Shared<T> {
    /// The state must share no `Rc` with anything outside it.
    pub fn new(state: T) -> Self {
        Self(Mutex::new(state))
    }

    pub fn call<R: Send>(&self, py: Python, work: impl FnOnce(&mut T) -> Result<R> + Send) -> PyResult<R> {
        let signal = Arc::new(OnceLock::new());
        let outcome = py.detach(|| {
            // The core changes its state only after a step has ended, so work that was stopped leaves it whole.
            let locked = || work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
            catch_unwind(AssertUnwindSafe(|| budget(Arc::clone(&signal)).spend(locked)))
        });
        if let Some(raised) = signal.get() {
            return Err(raised.clone_ref(py));
        }
        let finished = outcome.map_err(|panic| {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            PyRuntimeError::new_err(format!(
                "ROC Explorer hit a fault of its own: {}",
                cause.unwrap_or("unknown")
            ))
        });
        Ok(finished??)
    }
}

fn budget(signal: Arc<OnceLock<PyErr>>) -> Budget {
    static CORES: OnceLock<usize> = OnceLock::new();
    let cores = *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get));
    // joblib sets this variable in its workers, so that they do not each take all the cores.
    let asked = std::env::var("OMP_NUM_THREADS").ok().and_then(|text| text.parse().ok());
    let (caller, last_look) = (thread::current().id(), Mutex::new(Instant::now()));
    let must_stop = move || {
        if thread::current().id() == caller
            && let Ok(mut last_look) = last_look.try_lock()
            && last_look.elapsed() > PATIENCE
        {
            if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
                signal.get_or_init(|| raised);
            }
            *last_look = Instant::now();
        }
        signal.get().is_some()
    };
    Budget {
        threads: asked.map_or(cores, |asked: usize| asked.clamp(1, cores)),
        must_stop: Arc::new(must_stop),
    }
}

impl From<InputError> for PyErr {
    fn from(error: InputError) -> Self {
        Refusal::new_err(to_json(&error))
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data serialises")
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text)
        .map_err(|cause| InputError::new(format!("These settings are damaged: {cause}.")))
}
