//! The numbers in a TIFF, for rasters and for a ROS map's picture alike.

mod band;
mod lzw;
mod source;

use grid_geometry::Size;
use tiff::decoder::{Decoder, Limits};
use tiff::{TiffError, TiffUnsupportedError};

pub(crate) use self::band::decode_band;
#[cfg(feature = "geotiff")]
pub(crate) use self::source::MOST_IMAGES;
use self::source::Source;
use crate::choices::Format;
use crate::error::FormatError;

pub(crate) type Tiff<'a> = Decoder<Source<'a>>;

/// No compression here packs better: Zstandard stores 128 KiB of one byte in 4.
const BEST_RATIO: usize = 1 << 15;

pub(crate) fn open(bytes: &[u8]) -> Result<(Tiff<'_>, Size), FormatError> {
    let mut tiff = Decoder::new(Source::new(bytes))?;
    let (width, height) = tiff.dimensions()?;
    let (size, mut limits) = (Size::new(width, height)?, Limits::default());
    // The whole image may be one strip.
    let strip = size.area().saturating_mul(8).max(limits.decoding_buffer_size);
    limits.decoding_buffer_size = strip.min(bytes.len().saturating_mul(BEST_RATIO));
    limits.intermediate_buffer_size = usize::MAX;
    Ok((tiff.with_limits(limits), size))
}

impl From<TiffError> for FormatError {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::UnsupportedError(TiffUnsupportedError::UnsupportedCompressionMethod(_)) => {
                Self::Unsupported {
                    kind: "a TIFF with a compression other than LZW, Deflate, PackBits or Zstandard",
                    advice: "save it again with gdal_translate -co COMPRESS=DEFLATE",
                }
            }
            TiffError::IoError(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
                invalid("it is cut short")
            }
            _ => invalid(error),
        }
    }
}

pub(crate) fn invalid(cause: impl std::fmt::Display) -> FormatError {
    FormatError::invalid(Format::Geotiff, format_args!("cannot read the TIFF: {cause}"))
}
