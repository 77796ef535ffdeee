//! A number for each cell, written as a GeoTIFF, an Esri ASCII grid or a numpy array.

use std::io::{self, Write};
use std::path::Path;

use grid_geometry::Size;

use super::ascii_grid::USUAL_NODATA;
use crate::geo::{GeoKeys, Georeference};

/// A kind of file that a field's distances can be written as.
///
/// ```
/// use grid_formats::{RasterFormat, ReadOptions, Size};
///
/// let (format, mut file) = (RasterFormat::of_path("surface.asc").unwrap(), Vec::new());
/// format.write(&mut file, Size::new(3, 1)?, [0.0, 1.5, f64::INFINITY], None)?;
/// assert_eq!(ReadOptions::new().costs(true).read(&file)?.to_string(), "..#\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RasterFormat {
    /// 64-bit floats with no compression, where NaN is no data.
    Geotiff,
    /// Its reference system belongs in a `.prj` file beside it: see [`Crs::wkt`](crate::Crs::wkt).
    AsciiGrid,
    /// 64-bit floats, infinity too. It has no place on the earth.
    Npy,
}

impl RasterFormat {
    /// The format of a file whose name ends in `.tif`, `.tiff`, `.asc` or `.npy`.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "tif" | "tiff" => Some(Self::Geotiff),
            "asc" => Some(Self::AsciiGrid),
            "npy" => Some(Self::Npy),
            _ => None,
        }
    }

    /// Writes the `values` of a raster of `size`, row by row, to `out`, which should have a buffer. What
    /// is not finite is no data.
    ///
    /// # Errors
    ///
    /// If `out` fails, there are too few values, `place` is of another size, or an ASCII grid is not
    /// north up.
    pub fn write(
        self,
        mut out: impl Write,
        size: Size,
        values: impl IntoIterator<Item = f64, IntoIter: Clone>,
        place: Option<&Georeference>,
    ) -> io::Result<()> {
        let mut values = values.into_iter().take(size.area());
        if values.clone().count() < size.area() || place.is_some_and(|place| place.size() != size) {
            return Err(refusal("the values and their place must be of the raster's size"));
        }
        let (header, missing) = match self {
            Self::AsciiGrid => return write_ascii_grid(out, size, values, place),
            Self::Geotiff => (geotiff_header(size, place), f64::NAN),
            Self::Npy => (npy_header(size), f64::INFINITY),
        };
        out.write_all(&header)?;
        values.try_for_each(|value| {
            out.write_all(&if value.is_finite() { value } else { missing }.to_le_bytes())
        })
    }
}

fn write_ascii_grid(
    mut out: impl Write,
    size: Size,
    values: impl Iterator<Item = f64> + Clone,
    place: Option<&Georeference>,
) -> io::Result<()> {
    let (columns, rows) = (size.width(), f64::from(size.height()));
    let transform = place.map_or([0.0, 1.0, 0.0, rows, 0.0, -1.0], Georeference::transform);
    let (left, top, width, height) = match transform {
        [left, width, 0.0, top, 0.0, down] if width > 0.0 && down < 0.0 => {
            (left, top, width, -down)
        }
        _ => return Err(refusal("an ASCII grid has north up, and this raster has not; use .tif")),
    };
    writeln!(out, "ncols {columns}\nnrows {rows}")?;
    writeln!(out, "xllcorner {left}\nyllcorner {}", top - rows * height)?;
    match (width - height).abs() * rows <= 1e-6 * width {
        true => writeln!(out, "cellsize {width}")?,
        false => writeln!(out, "dx {width}\ndy {height}")?,
    }
    let least = values.clone().filter(|value| value.is_finite()).fold(0.0, f64::min);
    // With a decimal point here, GDAL never takes the grid for 32-bit integers.
    let nodata = format!("{:.1}", USUAL_NODATA.min((2.0 * least).floor()));
    writeln!(out, "NODATA_value {nodata}")?;
    (1_u32..).zip(values).try_for_each(|(count, value)| {
        let end = if count % columns == 0 { '\n' } else { ' ' };
        if value.is_finite() { write!(out, "{value}{end}") } else { write!(out, "{nodata}{end}") }
    })
}

/// Version 1.0 of `numpy.lib.format`, whose data starts at a multiple of 64 bytes.
fn npy_header(size: Size) -> Vec<u8> {
    let (width, height) = (size.width(), size.height());
    let text =
        format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    [&b"\x93NUMPY\x01\x00\x76\x00"[..], format!("{text:117}\n").as_bytes()].concat()
}

/// A tag, its type, the size of one value, and the values.
struct Entry(u16, u16, usize, Vec<u8>);

impl Entry {
    fn text(tag: u16, text: &str) -> Self {
        Self(tag, 2, 1, text.bytes().chain([0]).collect())
    }

    fn shorts(tag: u16, values: &[u16]) -> Self {
        Self(tag, 3, 2, values.iter().flat_map(|value| value.to_le_bytes()).collect())
    }

    fn longs(tag: u16, values: impl IntoIterator<Item = u32>) -> Self {
        Self(tag, 4, 4, values.into_iter().flat_map(u32::to_le_bytes).collect())
    }

    fn doubles(tag: u16, values: &[f64]) -> Self {
        Self(tag, 12, 8, values.iter().flat_map(|value| value.to_le_bytes()).collect())
    }
}

/// All that comes before the cells. The `tiff` crate's encoder needs a file that it can seek in, or
/// else the whole raster once more in memory. The largest raster has 2 GiB, so offsets fit 32 bits.
fn geotiff_header(size: Size, place: Option<&Georeference>) -> Vec<u8> {
    const STRIP_BYTES: u32 = 1 << 16;
    let (width, height) = (size.width(), size.height());
    let rows = (STRIP_BYTES / 8 / width).clamp(1, height);
    let tops = || (0..height).step_by(rows as usize);
    let header = |first_cell: u32| {
        let mut entries = vec![
            Entry::longs(256, [width]),
            Entry::longs(257, [height]),
            Entry::shorts(258, &[64]), // BitsPerSample
            Entry::shorts(259, &[1]),  // Compression: none
            Entry::shorts(262, &[1]),  // PhotometricInterpretation: black is zero
            Entry::longs(273, tops().map(|top| first_cell + top * width * 8)), // StripOffsets
            Entry::shorts(277, &[1]),  // SamplesPerPixel
            Entry::longs(278, [rows]), // RowsPerStrip
            Entry::longs(279, tops().map(|top| rows.min(height - top) * width * 8)), // StripByteCounts
            Entry::shorts(339, &[3]), // SampleFormat: float
        ];
        entries.extend(place.into_iter().flat_map(geotiff_place));
        entries.push(Entry::text(42113, "nan")); // GDAL_NODATA
        directory(&entries)
    };
    header(header(0).len() as u32)
}

fn geotiff_place(place: &Georeference) -> Vec<Entry> {
    let mut entries = match place.transform() {
        [left, width, 0.0, top, 0.0, down] if width > 0.0 && down < 0.0 => vec![
            Entry::doubles(33550, &[width, -down, 0.0]), // ModelPixelScale
            Entry::doubles(33922, &[0.0, 0.0, 0.0, left, top, 0.0]), // ModelTiepoint
        ],
        [left, a, b, top, c, d] => {
            let matrix = [[a, b, 0.0, left], [c, d, 0.0, top], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            vec![Entry::doubles(34264, matrix.as_flattened())] // ModelTransformation
        }
    };
    if let Some(GeoKeys { directory, numbers, texts }) = GeoKeys::of(place.crs()) {
        entries.push(Entry::shorts(34735, &directory));
        entries.extend((!numbers.is_empty()).then(|| Entry::doubles(34736, &numbers)));
        entries.extend((!texts.is_empty()).then(|| Entry::text(34737, &texts)));
    }
    entries
}

/// The file's header, one directory, and the values that do not fit in its entries.
fn directory(entries: &[Entry]) -> Vec<u8> {
    let mut file = [&b"II*\0\x08\0\0\0"[..], &(entries.len() as u16).to_le_bytes()].concat();
    let (end, mut long_values) = (file.len() + 12 * entries.len() + 4, Vec::new());
    for Entry(tag, kind, width, bytes) in entries {
        file.extend([tag, kind].into_iter().flat_map(|field| field.to_le_bytes()));
        file.extend(((bytes.len() / width) as u32).to_le_bytes());
        if bytes.len() <= 4 {
            file.extend(bytes.iter().chain(&[0; 4]).take(4));
        } else {
            file.extend(((end + long_values.len()) as u32).to_le_bytes());
            long_values.extend_from_slice(bytes);
            long_values.resize(long_values.len().next_multiple_of(2), 0);
        }
    }
    [file, vec![0; 4], long_values].concat()
}

fn refusal(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, cause)
}
