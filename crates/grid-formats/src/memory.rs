//! Allocation that fails with an error, and not an abort, when a file's cells do not fit.

use std::hint::black_box;

use crate::error::FormatError;

/// Makes room for `list` to hold `length` items. It grows by doubling, unless it must grow by more.
#[inline]
pub(crate) fn reserve<T>(list: &mut Vec<T>, length: usize) -> Result<(), FormatError> {
    let bytes = (length as u64).saturating_mul(size_of::<T>() as u64);
    let more = length.saturating_sub(list.len());
    list.try_reserve(more).map_err(|_| FormatError::OutOfMemory { bytes })
}

/// `vec![value; length]`.
#[cfg(any(feature = "geotiff", feature = "ldtk", feature = "ros", feature = "tiled"))]
pub(crate) fn filled<T: Clone>(length: usize, value: T) -> Result<Vec<T>, FormatError> {
    let mut list = Vec::new();
    reserve(&mut list, length)?;
    list.resize(length, value);
    Ok(list)
}

/// Goes before work that takes up to `bytes` and has no way to fail, such as a decoder's.
pub(crate) fn check_room(bytes: u64) -> Result<(), FormatError> {
    let mut room = Vec::<u8>::new();
    reserve(&mut room, usize::try_from(bytes).unwrap_or(usize::MAX))?;
    black_box(room);
    Ok(())
}
