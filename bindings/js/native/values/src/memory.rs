//! Growing the module's memory ahead of need.

use wasm_bindgen::prelude::*;

/// Leaves the allocator with so many `bytes` free in one piece, if the memory can grow that far.
/// Nothing writes to them, so the system supplies no pages yet.
#[wasm_bindgen]
pub fn reserve(bytes: usize) {
    let mut block = Vec::<u8>::new();
    if block.try_reserve_exact(bytes).is_ok() {
        std::hint::black_box(&mut block);
    }
}
