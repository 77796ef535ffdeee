//! GeoTIFF rasters.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    gridtrail_fuzz::read_raster(grid_formats::Format::Geotiff, input);
});
