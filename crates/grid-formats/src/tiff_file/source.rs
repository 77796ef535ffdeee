//! A TIFF's bytes, shown to the `tiff` crate so that it gives the numbers as they are stored.
//!
//! That crate decodes pictures: it refuses a palette and a mask, inverts "white is zero", drops extra
//! bands, and needs a C library for Zstandard. So every image is shown as plain grey, and Zstandard and
//! [LZW](super::lzw) as no compression.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use ruzstd::decoding::StreamingDecoder;
use tiff::tags::PhotometricInterpretation;

use super::lzw::Lzw;

/// An image, its mask, and an overview of each at every scale.
pub(crate) const MOST_IMAGES: usize = 64;
const COMPRESSION: u64 = 259;
const PHOTOMETRIC: u64 = 262;
const LZW: u64 = 5;
const ZSTANDARD: u64 = 50000;
/// White is zero, black is zero, RGB, a palette, and a mask.
const SHOWN_AS_GREY: [u64; 5] = [0, 1, 2, 3, 4];

pub(crate) struct Source<'a> {
    file: Cursor<&'a [u8]>,
    /// The place of each byte that is shown as another, and that other.
    patches: Vec<(u64, u8)>,
    /// Each image's own compression, where it is shown as none.
    compressions: [Option<u64>; MOST_IMAGES],
    colors: Option<PhotometricInterpretation>,
    /// What is read in place of the file.
    unpacked: Option<Box<dyn Read + 'a>>,
}

impl<'a> Source<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let (file, compressions) = (Cursor::new(bytes), [None; MOST_IMAGES]);
        let mut source =
            Self { file, patches: Vec::new(), compressions, colors: None, unpacked: None };
        // The decoder reports whatever is broken here.
        _ = source.patch_directories();
        source
    }

    /// What the first image's numbers stand for, if it is shown as grey.
    pub(crate) fn colors(&self) -> Option<PhotometricInterpretation> {
        self.colors
    }

    /// Walks the directories of TIFF 6.0, section 2, whose fields are twice as wide in a BigTIFF.
    fn patch_directories(&mut self) -> Option<()> {
        let bytes = *self.file.get_ref();
        let is_little_endian = bytes.starts_with(b"II");
        let number = |at: u64, width: u64| {
            let field = bytes.get(usize::try_from(at).ok()?..)?.get(..width as usize)?.iter();
            let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
            Some(if is_little_endian { field.rfold(0, append) } else { field.fold(0, append) })
        };
        let (word, count_width) = if number(2, 2)? == 43 { (8, 8) } else { (4, 2) };
        let mut link = word;
        for image in 0..MOST_IMAGES {
            let directory = number(link, word).filter(|&at| at != 0)?;
            let entries = u16::try_from(number(directory, count_width)?).ok()?;
            link = directory + count_width;
            let mut patched = Vec::new();
            for _ in 0..entries {
                let (tag, at) = (number(link, 2)?, link + 4 + word);
                let width = if number(link + 2, 2)? == 3 { 2 } else { 4 };
                let value = number(at, width)?;
                let is_unpacked_here = tag == COMPRESSION && [LZW, ZSTANDARD].contains(&value);
                let is_coloured = tag == PHOTOMETRIC && SHOWN_AS_GREY.contains(&value);
                if (is_unpacked_here || is_coloured) && !patched.contains(&tag) {
                    // 1 is both "no compression" and "black is zero".
                    let lowest = if is_little_endian { at } else { at + width - 1 };
                    self.patches.extend((at..at + width).map(|at| (at, u8::from(at == lowest))));
                    if is_unpacked_here {
                        self.compressions[image] = Some(value);
                    } else if image == 0 {
                        self.colors = PhotometricInterpretation::from_u16(value as u16);
                    }
                    patched.push(tag);
                }
                link += 4 + 2 * word;
            }
        }
        Some(())
    }

    /// Until [`end_chunk`](Self::end_chunk), gives the chunk of `image` that has `length` bytes at `offset`.
    pub(super) fn begin_chunk(&mut self, image: usize, offset: u64, length: u64) -> io::Result<()> {
        let bytes = *self.file.get_ref();
        let [start, end] =
            [offset, offset.saturating_add(length)].map(|at| at.min(bytes.len() as u64) as usize);
        let packed = &bytes[start..end];
        self.unpacked = match self.compressions[image] {
            Some(LZW) => Some(Box::new(Lzw::new(packed))),
            Some(_) => Some(Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?)),
            None => None,
        };
        Ok(())
    }

    pub(super) fn end_chunk(&mut self) {
        self.unpacked = None;
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(unpacked) = &mut self.unpacked {
            return unpacked.read(buffer);
        }
        let (start, length) = (self.file.position(), self.file.read(buffer)?);
        for &(at, byte) in
            self.patches.iter().filter(|(at, _)| at.wrapping_sub(start) < length as u64)
        {
            buffer[(at - start) as usize] = byte;
        }
        Ok(length)
    }
}

impl Seek for Source<'_> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.file.seek(place)
    }
}
