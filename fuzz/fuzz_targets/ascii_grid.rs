//! Esri ASCII grids, and the `.prj` text that may follow a form feed.
#![no_main]

use grid_formats::{Crs, Format};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    gridtrail_fuzz::read_raster(Format::AsciiGrid, input);
    let prj = input.rsplit(|&byte| byte == b'\x0c').next().unwrap_or_default();
    if let Some(crs) = Crs::from_wkt(&String::from_utf8_lossy(prj)) {
        assert!(crs.name().is_some());
    }
});
