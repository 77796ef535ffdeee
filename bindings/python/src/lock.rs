//! A lock that no forked child finds held.
//!
//! A child has only the thread that forked, so a lock that another thread held would stay held for
//! good. So a fork waits until every thread has let go of these locks, and keeps them out meanwhile.

use std::cell::Cell;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{PoisonError, RwLock};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

const POLL: Duration = Duration::from_micros(200);

/// The threads that hold a lock or wait for one.
static INSIDE: AtomicUsize = AtomicUsize::new(0);
/// The threads that are about to fork.
static FORKING: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// The passes that this thread holds.
    static PASSES: Cell<usize> = const { Cell::new(0) };
}

/// No fork happens while one of these exists.
struct Pass;

impl Pass {
    fn try_new() -> Option<Self> {
        let held = PASSES.replace(PASSES.get() + 1);
        let pass = Self;
        if held == 0 {
            INSIDE.fetch_add(1, SeqCst);
        }
        (held > 0 || FORKING.load(SeqCst) == 0).then_some(pass)
    }

    fn new() -> Self {
        loop {
            match Self::try_new() {
                Some(pass) => return pass,
                None => thread::sleep(POLL),
            }
        }
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        if PASSES.replace(PASSES.get() - 1) == 1 {
            INSIDE.fetch_sub(1, SeqCst);
        }
    }
}

#[pyfunction]
pub fn before_fork(py: Python<'_>) {
    FORKING.fetch_add(1, SeqCst);
    if INSIDE.load(SeqCst) > 0 {
        py.detach(|| {
            while INSIDE.load(SeqCst) > 0 {
                thread::sleep(POLL);
            }
        });
    }
}

#[pyfunction]
pub fn after_fork_in_parent() {
    FORKING.fetch_sub(1, SeqCst);
}

/// The counts may include threads that were only being turned away.
#[pyfunction]
pub fn after_fork_in_child() {
    INSIDE.store(0, SeqCst);
    FORKING.store(0, SeqCst);
}

/// No thread waits for this lock while it holds the interpreter's, or the other way round.
pub struct Lock<T>(RwLock<T>);

impl<T> Lock<T> {
    pub const fn new(value: T) -> Self {
        Self(RwLock::new(value))
    }

    pub fn into_inner(self) -> T {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn read<R>(&self, work: impl FnOnce(&T) -> R) -> R {
        let _pass = Pass::new();
        work(&self.0.read().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn write<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let _pass = Pass::new();
        work(&mut self.0.write().unwrap_or_else(PoisonError::into_inner))
    }

    /// For work so short that giving up the interpreter lock would cost more, unless it must wait.
    pub fn briefly<R: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut T) -> R + Send) -> R
    where
        T: Send + Sync,
    {
        if let Some(_pass) = Pass::try_new()
            && let Ok(mut value) = self.0.try_write()
        {
            return work(&mut value);
        }
        py.detach(|| self.write(work))
    }
}
