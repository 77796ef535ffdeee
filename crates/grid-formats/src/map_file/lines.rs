//! The layout of a map file: a line for each field and each row of walls, and no more, since
//! `serde_json`'s pretty printer would give every cost a line.

use std::io::{Result, Write};

use serde_json::ser::{CompactFormatter, Formatter};

/// The fields of objects that are nested deeper than this share a line.
const BROKEN_DEPTH: usize = 2;

#[derive(Default)]
pub(super) struct Lines {
    /// The objects that are open.
    depth: usize,
    is_in_array: bool,
}

fn new_line<W: Write + ?Sized>(out: &mut W, depth: usize) -> Result<()> {
    write!(out, "\n{:1$}", "", 2 * depth)
}

impl Formatter for Lines {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.depth += 1;
        out.write_all(b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> Result<()> {
        self.is_in_array = false;
        CompactFormatter.begin_object_key(out, is_first)?;
        if self.depth <= BROKEN_DEPTH { new_line(out, self.depth) } else { Ok(()) }
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(if self.depth <= BROKEN_DEPTH { b": " } else { b":" })
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.depth -= 1;
        if self.depth < BROKEN_DEPTH {
            new_line(out, self.depth)?;
        }
        out.write_all(b"}")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> Result<()> {
        self.is_in_array = true;
        CompactFormatter.begin_array_value(out, is_first)
    }

    fn begin_string<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        if self.is_in_array {
            new_line(out, self.depth + 1)?;
        }
        out.write_all(b"\"")
    }

    /// `1` for `1.0` halves most files.
    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, value: f64) -> Result<()> {
        match f64::from(value as i32).to_bits() == value.to_bits() {
            true => CompactFormatter.write_i32(out, value as i32),
            false => CompactFormatter.write_f64(out, value),
        }
    }
}
