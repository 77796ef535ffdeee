//! Long work that Ctrl-C can stop. Python hears a signal only when it is asked to look.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(20);
/// Work on so few cells, or bytes, is over before anyone could press a key.
const QUICK: usize = 1 << 14;

/// Set once nobody is waiting for the work. Beside it are the bits of the share that is done.
#[derive(Clone, Default)]
pub struct Stop(Arc<(AtomicBool, AtomicU64)>);

impl Stop {
    pub fn is_set(&self) -> bool {
        self.0.0.load(Ordering::Relaxed)
    }

    /// Takes the `share` of the work that is done, and says whether to go on.
    pub fn heed(&self, share: f64) -> ControlFlow<()> {
        self.0.1.store(share.to_bits(), Ordering::Relaxed);
        if self.is_set() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Does `work` without the interpreter lock, and on a thread of its own unless `amount` is small.
///
/// Ctrl-C ends the wait at once. Work that cannot heed its [`Stop`] runs on unheard to its end.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    amount: usize,
    work: impl FnOnce(&Stop) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    watch(py, amount, None, work)
}

/// As [`run`], and calls `progress` on the caller's thread with the share that is done, and last with 1.
pub fn watch<T: Send + 'static>(
    py: Python<'_>,
    amount: usize,
    progress: Option<&Bound<'_, PyAny>>,
    work: impl FnOnce(&Stop) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let report =
        |share: f64| progress.map_or(Ok(()), |progress| progress.call1((share,)).map(drop));
    let finish = |answer| report(1.0).map(|()| answer);
    let stop = Stop::default();
    if amount <= QUICK {
        return py.detach(|| work(&stop)).and_then(finish);
    }
    let ((sender, mut receiver), heard) = (mpsc::channel(), stop.clone());
    thread::Builder::new().spawn(move || _ = sender.send(work(&heard)))?;
    loop {
        // A receiver may not be shared between threads, so it is lent exclusively.
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(POLL)) {
            Ok(result) => return result.and_then(finish),
            Err(RecvTimeoutError::Timeout) => {
                let share = f64::from_bits(stop.0.1.load(Ordering::Relaxed));
                let heard = py.check_signals().and_then(|()| report(share));
                heard.inspect_err(|_| stop.0.0.store(true, Ordering::Relaxed))?;
            }
            Err(error) => return Err(PyRuntimeError::new_err(error.to_string())),
        }
    }
}
