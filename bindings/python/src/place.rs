//! Where a ROS map or a raster lies, and rasters that keep that place.

use std::fs::File;
use std::io::{BufWriter, ErrorKind, Write};
use std::path::PathBuf;

use grid_core::Size;
use grid_formats::{Crs, Georeference, Placement, RasterFormat, Unit};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{Any, Pairs, is_point, point_or_points, points};
use crate::errors::OrRaise;

/// The resolution and the origin of a ROS map.
pub type Pose = (f64, [f64; 3]);

#[pyclass(frozen, module = "gridtrail._native")]
pub struct Place(pub Georeference);

#[pymethods]
impl Place {
    #[staticmethod]
    fn of_frame(shape: (u32, u32), pose: Pose) -> PyResult<Self> {
        let ((rows, cols), (resolution, origin)) = (shape, pose);
        let frame = Placement::new(Size::new(cols, rows).or_raise()?, resolution, origin)
            .ok_or_else(|| PyValueError::new_err("the resolution or the origin is out of range"))?;
        Ok(Self(frame.into()))
    }

    #[staticmethod]
    fn of_raster(shape: (u32, u32), transform: [f64; 6], system: &str) -> PyResult<Self> {
        let crs =
            serde_json::from_str(system).map_err(|it| PyValueError::new_err(it.to_string()))?;
        let raster = Georeference::new(Size::new(shape.1, shape.0).or_raise()?, transform, crs)
            .ok_or_else(|| PyValueError::new_err("the transform gives the cells no area"))?;
        Ok(Self(raster))
    }

    fn cells_at(
        &self,
        xs: PyReadonlyArray1<'_, f64>,
        ys: PyReadonlyArray1<'_, f64>,
    ) -> PyResult<Pairs> {
        let cell = |(&x, &y): (&f64, &f64)| match x.is_finite() && y.is_finite() {
            true => Ok(self.0.cell_at(x, y)),
            false => Err(PyValueError::new_err(format!("({x}, {y}) is not a position"))),
        };
        xs.as_slice()?.iter().zip(ys.as_slice()?).map(cell).collect()
    }

    /// The centres of one cell or of many, and whether it was one.
    fn centers_of<'py>(&self, cells: &Any<'py>) -> PyResult<(Bound<'py, PyArray2<f64>>, bool)> {
        let center = |cell| self.0.center_of(cell);
        let centers = Vec::from_iter(point_or_points(cells)?.into_iter().map(center));
        Ok((Array2::from(centers).into_pyarray(cells.py()), is_point(cells)))
    }

    fn geojson(&self, cells: &Any<'_>, cost: f64) -> PyResult<String> {
        Ok(self.0.geojson(points(cells)?, cost))
    }

    fn crs(&self) -> Option<String> {
        self.0.crs().name()
    }

    fn wkt(&self) -> Option<String> {
        self.0.crs().wkt()
    }

    fn has_system(&self) -> bool {
        self.0.crs().is_known()
    }

    fn unit(&self) -> &'static str {
        self.0.crs().unit().symbol()
    }

    fn cell_size(&self) -> (f64, f64) {
        (self.0.cell_size().height, self.0.cell_size().width)
    }

    fn resolution(&self) -> Option<f64> {
        self.0.resolution()
    }
}

/// A reference system as the text that a `Georeference` keeps, and pickles.
pub fn stored(crs: &Crs) -> String {
    serde_json::json!(crs).to_string()
}

#[pyfunction]
pub fn reference_system(name: Option<&str>, unit: Option<&str>) -> PyResult<String> {
    let unit = unit.map(|symbol| {
        let unit = Unit::ALL.into_iter().find(|unit| unit.symbol() == symbol);
        unit.ok_or_else(|| PyValueError::new_err("unit is one of m, ft and deg"))
    });
    let code = name.and_then(|name| name.to_ascii_uppercase().strip_prefix("EPSG:")?.parse().ok());
    let crs = match (name, code, unit.transpose()?) {
        (None, _, unit) => Some(Crs::in_unit(unit.unwrap_or_default())),
        (_, Some(code), unit) => unit.map(|unit| Crs::from_epsg(code, unit)),
        (Some(wkt), _, unit) => Crs::from_wkt(wkt).filter(|it| unit.is_none_or(|u| u == it.unit())),
    };
    let wanted = "crs is well-known text, or a code such as \"EPSG:32616\" with its unit=";
    crs.as_ref().map(stored).ok_or_else(|| PyValueError::new_err(wanted))
}

/// Writes to `draft` in the format that `name` asks for. The interpreter lock stays held, since
/// another thread could write to the array.
#[pyfunction]
pub fn write_raster(
    draft: PathBuf,
    name: PathBuf,
    values: PyReadonlyArray2<'_, f64>,
    place: Option<&Place>,
) -> PyResult<()> {
    let format = RasterFormat::of_path(&name)
        .ok_or_else(|| PyValueError::new_err("a raster's name ends in .tif, .asc or .npy"))?;
    let size = Size::from_u64(values.shape()[1] as u64, values.shape()[0] as u64).or_raise()?;
    let mut out = Interruptible(values.py(), File::create(draft)?);
    let mut out = BufWriter::with_capacity(1 << 20, &mut out);
    let (values, place) = (values.as_slice()?.iter().copied(), place.map(|place| &place.0));
    format.write(&mut out, size, values, place).and_then(|()| out.flush()).map_err(|error| {
        match error.kind() {
            ErrorKind::InvalidInput => PyValueError::new_err(error.to_string()),
            _ => error.into(),
        }
    })
}

/// A file that fails at Ctrl-C.
struct Interruptible<'py>(Python<'py>, File);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.check_signals().map_err(std::io::Error::other)?;
        self.1.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.1.flush()
    }
}
