//! A drawing, as a picture, as text or as colours.

use grid_core::{Rgb, Size};
use numpy::ndarray::Array3;
use numpy::{IntoPyArray, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::convert::shape;
use crate::errors::OrRaise;

/// A larger world is scaled down to this.
const LARGEST: Size = match Size::new(1024, 1024) {
    Ok(size) => size,
    Err(_) => unreachable!(),
};

/// The same for `print`, which takes two characters a cell.
const LARGEST_PRINTED: Size = match Size::new(100, 100) {
    Ok(size) => size,
    Err(_) => unreachable!(),
};

#[pyclass(frozen, module = "gridtrail._native")]
pub struct Scene(grid_core::Scene);

impl Scene {
    pub fn of(size: Size, draw: impl FnOnce(&mut grid_core::Scene)) -> Self {
        let mut scene = grid_core::Scene::new(size.bounds(), LARGEST);
        draw(&mut scene);
        Self(scene)
    }

    /// The drawing as text, with a last line to say so if it is scaled down.
    pub fn printed(size: Size, draw: impl FnOnce(&mut grid_core::Scene)) -> String {
        let mut scene = grid_core::Scene::new(size.bounds(), LARGEST_PRINTED);
        draw(&mut scene);
        let (shape, scale) = (shape(size), scene.scale());
        match scale {
            1 => scene.to_string(),
            _ => format!("{scene}shape {shape:?}, scaled down {scale} times\n"),
        }
    }
}

#[pymethods]
impl Scene {
    fn png<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let mut file = Vec::new();
        py.detach(|| grid_render::write_png(&mut file, &self.0)).or_raise()?;
        Ok(PyBytes::new(py, &file))
    }

    fn svg<'py>(&self, py: Python<'py>, title: &str) -> PyResult<Bound<'py, PyBytes>> {
        let mut file = Vec::new();
        py.detach(|| grid_render::write_svg(&mut file, &self.0, title)).or_raise()?;
        Ok(PyBytes::new(py, &file))
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    /// Red, green and blue for each cell.
    fn colors<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray3<u8>> {
        let (cells, (rows, cols)) = (self.0.cells().as_slice(), shape(self.0.cells().size()));
        let colors = Array3::from_shape_fn((rows, cols, 3), |(row, col, channel)| {
            let Rgb { red, green, blue } = cells[row * cols + col].color();
            [red, green, blue][channel]
        });
        colors.into_pyarray(py)
    }
}
