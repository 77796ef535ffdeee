//! Allocation that fails with an error, and not an abort, when a table is too large.

use alloc::vec::Vec;

use bytemuck::Zeroable;

use crate::SearchError;

/// The system refused an allocation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfMemory;

impl From<OutOfMemory> for SearchError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

/// Fresh zeros come from the system untouched, so the parts that nothing writes take no memory.
pub(crate) fn zeros<T: Zeroable>(length: usize) -> Result<Vec<T>, OutOfMemory> {
    bytemuck::allocation::try_zeroed_vec(length).map_err(|()| OutOfMemory)
}

#[inline]
pub(crate) fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    list.try_reserve(more).map_err(|_| OutOfMemory)
}

/// Makes `table` hold `length` copies of `value`, in the memory that it has if that is enough.
pub(crate) fn refill<T: Clone>(
    table: &mut Vec<T>,
    length: usize,
    value: T,
) -> Result<(), OutOfMemory> {
    table.clear();
    table.try_reserve_exact(length).map_err(|_| OutOfMemory)?;
    table.resize(length, value);
    Ok(())
}

/// Makes `table` at least `length` long, dropping its contents if it must grow.
#[inline]
pub(crate) fn make_room<T: Zeroable>(table: &mut Vec<T>, length: usize) -> Result<(), OutOfMemory> {
    if table.len() < length {
        *table = Vec::new();
        *table = zeros(length)?;
    }
    Ok(())
}

/// Fills `table` to `length` if it can, so that the system supplies its pages now.
pub(crate) fn touch<T: Clone + Default>(table: &mut Vec<T>, length: usize) {
    table.clear();
    if reserve(table, length).is_ok() {
        // The compiler would see that fresh zeros need no zeroing.
        core::hint::black_box(table).resize(length, T::default());
    }
}
