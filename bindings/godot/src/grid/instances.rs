//! Finds a grid's lock from the engine's pointer to it, without borrowing the object each time.

#![expect(unsafe_code, reason = "the engine names an object by a C pointer")]

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::private::{Storage, as_storage};
use godot::sys;

use super::class::GridtrailGrid2D;
use crate::state::Shared;

pub(super) type Instance = sys::GDExtensionClassInstancePtr;

/// How many grids have been freed. While it stands, an address still names the same grid.
static FREED: AtomicU64 = AtomicU64::new(0);

impl Drop for GridtrailGrid2D {
    fn drop(&mut self) {
        FREED.fetch_add(1, Ordering::Release);
    }
}

#[derive(Clone, Copy)]
struct Known {
    instance: Instance,
    freed: u64,
    shared: *const Shared,
}

thread_local! {
    /// The grids last used, newest first. One loop may use a few, such as one for each kind of unit.
    static KNOWN: [Cell<Option<Known>>; 4] = const { [const { Cell::new(None) }; 4] };
}

/// # Safety
///
/// `instance` must be a grid that outlives `'a`.
#[inline(always)]
pub(super) unsafe fn shared<'a>(instance: Instance) -> &'a Shared {
    let freed = FREED.load(Ordering::Acquire);
    let is_it = |known: &Known| (known.instance, known.freed) == (instance, freed);
    let known = KNOWN.with(|slots| slots.iter().filter_map(Cell::get).find(is_it));
    let known = known.unwrap_or_else(|| {
        // SAFETY: it is a live grid.
        let storage = unsafe { as_storage::<GridtrailGrid2D>(instance) };
        let known = Known { instance, freed, shared: Arc::as_ptr(&storage.get().shared) };
        KNOWN.with(|slots| {
            slots.windows(2).rev().for_each(|pair| pair[1].set(pair[0].get()));
            slots[0].set(Some(known));
        });
        known
    });
    // SAFETY: the pointer came from this grid, which never replaces its `Arc`.
    unsafe { &*known.shared }
}
