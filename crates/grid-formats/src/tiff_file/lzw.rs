//! A TIFF's LZW stream.
//!
//! The `tiff` crate's own reader takes `weezl`'s "no progress" for the end of the file, though it may
//! come with output. That refuses many tiles at the right edge of an image, which are read row by row.

use std::io::{self, Read};

use weezl::BitOrder;
use weezl::decode::Decoder;

/// The decoder holds fewer codes than this, so no more calls can pass with no byte taken or given.
const MOST_IDLE_CALLS: u32 = 8;

pub(super) struct Lzw<'a> {
    packed: &'a [u8],
    decoder: Decoder,
}

impl<'a> Lzw<'a> {
    pub(super) fn new(packed: &'a [u8]) -> Self {
        Self { packed, decoder: Decoder::with_tiff_size_switch(BitOrder::Msb, 8) }
    }
}

impl Read for Lzw<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut idle = 0;
        while idle < MOST_IDLE_CALLS && !buffer.is_empty() {
            let step = self.decoder.decode_bytes(self.packed, buffer);
            self.packed = &self.packed[step.consumed_in..];
            if step.consumed_out > 0 {
                return Ok(step.consumed_out);
            }
            step.status.map_err(io::Error::other)?;
            idle = if step.consumed_in > 0 { 0 } else { idle + 1 };
        }
        Ok(0)
    }
}
