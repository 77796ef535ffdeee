//! What long work tells its caller, and when it may stop.

use core::ops::ControlFlow;

use crate::SearchError;

#[derive(Default)]
pub(crate) struct Watch<'a> {
    progress: Option<&'a mut dyn FnMut(f64) -> ControlFlow<()>>,
    /// The share of the caller's whole job that came before this work, and this work's own.
    span: (f64, f64),
    /// If there are any, the only cells whose distances are wanted.
    pub(crate) targets: &'a [u32],
}

impl<'a> Watch<'a> {
    pub(crate) fn new(progress: &'a mut dyn FnMut(f64) -> ControlFlow<()>) -> Self {
        Self { progress: Some(progress), span: (0.0, 1.0), targets: &[] }
    }

    pub(crate) fn is_heard(&self) -> bool {
        self.progress.is_some()
    }

    /// A watch over the `share` of the work that follows the first `done`.
    pub(crate) fn part<'b>(&'b mut self, done: f64, share: f64, targets: &'b [u32]) -> Watch<'b> {
        let progress = self.progress.as_mut().map(|progress| &mut **progress as _);
        Watch { progress, span: (done, share), targets }
    }

    pub(crate) fn report(&mut self, share: f64) -> Result<(), SearchError> {
        let share = self.span.0 + self.span.1 * share.min(1.0);
        match self.progress.as_mut().map(|progress| progress(share)) {
            Some(ControlFlow::Break(())) => Err(SearchError::Stopped),
            _ => Ok(()),
        }
    }
}
