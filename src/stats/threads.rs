//! A native host may lend the core several threads, and may stop its work. In wasm, all work runs where it is called.
//!
//! Threads are started for each piece of work, since a lasting pool would hang in a process that was forked.

use std::cell::RefCell;
use std::panic::resume_unwind;
use std::sync::{Arc, Mutex};

const IS_NATIVE: bool = cfg!(not(target_arch = "wasm32"));

/// A thread is worth starting for this many rows.
const ROWS_EACH: usize = 1 << 16;

#[derive(Clone)]
pub struct Budget {
    pub threads: usize,
    pub must_stop: Arc<dyn Fn() -> bool + Send + Sync>,
}

/// Work that must stop unwinds with this value.
pub struct Stopped;

thread_local! {
    static BUDGET: RefCell<Option<Budget>> = const { RefCell::new(None) };
}

fn budget() -> Option<Budget> {
    if IS_NATIVE { BUDGET.with_borrow(Clone::clone) } else { None }
}

impl Budget {
    /// Does some work within this budget.
    pub fn spend<T>(self, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<Budget>);
        impl Drop for Restore {
            fn drop(&mut self) {
                BUDGET.set(self.0.take());
            }
        }
        let _earlier = Restore(BUDGET.replace(Some(self)));
        work()
    }
}

/// Long work calls this often, so that it can be stopped.
#[inline]
pub fn checkpoint() {
    if budget().is_some_and(|budget| (budget.must_stop)()) {
        resume_unwind(Box::new(Stopped));
    }
}

/// Returns the number of threads that work on so many rows should use.
#[inline]
pub fn for_rows(rows: usize) -> usize {
    budget().map_or(1, |budget| budget.threads.min(rows / ROWS_EACH).max(1))
}

/// Does the work on each task, and returns the results in order. All the tasks together touch about `rows` rows.
#[inline]
pub fn map<T: Send, R: Send>(rows: usize, tasks: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let threads = for_rows(rows).min(tasks.len());
    let Some(whole) = budget().filter(|_| threads > 1) else { return tasks.into_iter().map(work).collect() };
    let share = Budget { threads: whole.threads / threads, ..whole };
    let queue = Mutex::new(tasks.into_iter().enumerate());
    let next = || queue.lock().ok()?.next();
    let serve = || {
        share.clone().spend(|| Vec::from_iter(std::iter::from_fn(next).map(|(at, task)| (at, work(task)))))
    };
    let mut results = std::thread::scope(|scope| {
        // A system may refuse more threads, and this one then does their share too.
        let start = |_| std::thread::Builder::new().spawn_scoped(scope, serve).ok();
        let helpers = Vec::from_iter((1..threads).filter_map(start));
        let own = serve();
        let others =
            helpers.into_iter().flat_map(|helper| helper.join().unwrap_or_else(|cause| resume_unwind(cause)));
        Vec::from_iter(others.chain(own))
    });
    results.sort_unstable_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
