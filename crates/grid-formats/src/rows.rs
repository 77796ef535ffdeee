//! Gathers cells, row by row, into a map whose size is not known beforehand.

use grid_core::{BitGrid, Grid, Map};
use grid_geometry::{Point, Size};

use crate::error::FormatError;
use crate::legend::{Legend, Meaning, Place};
use crate::memory::{check_room, reserve};
use crate::options::ReadOptions;

pub(crate) const MOST_ENDS: usize = 1 << 20;

pub(crate) struct Rows<'a> {
    options: &'a ReadOptions,
    padding: Meaning,
    /// A bit for each cell so far, with no gap between rows.
    walls: Vec<u64>,
    /// For each cell up to the last that has one. They are heights in a file of those.
    costs: Vec<f64>,
    areas: Vec<u8>,
    start: Option<usize>,
    ends: Vec<usize>,
    cells: usize,
    width: usize,
    height: usize,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(legend: &'a Legend<'_>) -> Self {
        let options = legend.options();
        Self {
            options,
            padding: legend.padding(),
            walls: Vec::new(),
            costs: Vec::new(),
            areas: Vec::new(),
            start: None,
            ends: Vec::new(),
            cells: 0,
            width: 0,
            height: 0,
        }
    }

    /// The map of `size` whose cell at each `x` and `y` is what `meaning` says.
    pub(crate) fn fill(
        size: Size,
        legend: &'a Legend<'_>,
        mut meaning: impl FnMut(usize, usize, Place) -> Result<Meaning, FormatError>,
    ) -> Result<Map, FormatError> {
        let mut rows = Self::new(legend);
        for y in 0..size.height() as usize {
            for x in 0..size.width() as usize {
                let place = Place { line: y + 1, column: x + 1 };
                rows.push(meaning(x, y, place)?, place)?;
            }
            rows.end_row(y + 1)?;
        }
        rows.into_map()
    }

    /// The rows that have ended.
    pub(crate) fn height(&self) -> usize {
        self.height
    }

    /// The cells in the row being read.
    pub(crate) fn row_length(&self) -> usize {
        self.cells - self.width * self.height
    }

    #[inline]
    pub(crate) fn push(&mut self, meaning: Meaning, place: Place) -> Result<(), FormatError> {
        let cell = self.cells;
        if cell.is_multiple_of(64) {
            if cell == Size::MAX_CELLS as usize {
                return Err(past_limit(place, cell, "cells"));
            }
            reserve(&mut self.walls, cell / 64 + 1)?;
            self.walls.push(0);
        }
        self.walls[cell / 64] |= u64::from(matches!(meaning, Meaning::Wall)) << (cell % 64);
        self.cells += 1;
        if matches!(meaning, Meaning::Open | Meaning::Wall) {
            Ok(())
        } else {
            self.note(cell, meaning, place)
        }
    }

    /// Markers that the options replace are only open cells, however many there are.
    fn note(&mut self, cell: usize, meaning: Meaning, place: Place) -> Result<(), FormatError> {
        if let Some(cost) = meaning.cost() {
            reserve(&mut self.costs, cell + 1)?;
            self.costs.resize(cell, if self.options.as_heights { f64::NAN } else { 1.0 });
            self.costs.push(cost);
        }
        match meaning {
            Meaning::Area { area, .. } => {
                reserve(&mut self.areas, cell + 1)?;
                self.areas.resize(cell, 0);
                self.areas.push(area);
            }
            Meaning::Start
                if self.options.start.is_none() && self.start.replace(cell).is_some() =>
            {
                return Err(FormatError::SecondStart { line: place.line, column: place.column });
            }
            Meaning::End if self.ends.len() == MOST_ENDS => {
                return Err(past_limit(place, MOST_ENDS, "ends"));
            }
            Meaning::End if self.options.ends.is_empty() => self.ends.push(cell),
            _ => {}
        }
        Ok(())
    }

    /// Ends a row, after filling it out to `width`.
    pub(crate) fn end_padded_row(&mut self, line: usize, width: usize) -> Result<(), FormatError> {
        (self.row_length()..width)
            .try_for_each(|at| self.push(self.padding, Place { line, column: at + 1 }))?;
        self.end_row(line)
    }

    /// Ends a row, which must be as long as the first. A row with no cells is skipped.
    pub(crate) fn end_row(&mut self, line: usize) -> Result<(), FormatError> {
        match self.row_length() {
            0 => {}
            length if self.height == 0 || length == self.width => {
                (self.width, self.height) = (length, self.height + 1)
            }
            length => {
                let (row, expected) = (self.height + 1, self.width);
                return Err(FormatError::RaggedRow {
                    line,
                    row,
                    length,
                    expected,
                    by_header: false,
                });
            }
        }
        Ok(())
    }

    pub(crate) fn into_map(mut self) -> Result<Map, FormatError> {
        if self.height == 0 {
            return Err(FormatError::Empty);
        }
        let size = Size::from_u64(self.width as u64, self.height as u64)?;
        let point = |cell| size.point_at(cell).unwrap_or_default();
        // The walls, and the masks with which the way in is looked for, take a bit a cell each.
        check_room(size.area() as u64)?;
        let mut walls = BitGrid::new(size);
        for y in 0..self.height {
            for x in (0..self.width).step_by(64) {
                let cell = y * self.width + x;
                let word =
                    |at: usize| u128::from(self.walls.get(cell / 64 + at).copied().unwrap_or(0));
                walls.set_word(
                    Point::new(x as i64, y as i64),
                    ((word(1) << 64 | word(0)) >> (cell % 64)) as u64,
                );
            }
        }
        let mut map = Map::from_walls(walls);
        if self.options.as_heights {
            reserve(&mut self.costs, size.area())?;
            self.costs.resize(size.area(), f64::NAN);
            map.set_heights(Grid::from_vec(size, self.costs).ok_or(FormatError::Empty)?)?;
        } else {
            map.set_zero(self.options.zero.unwrap_or_default());
            size.points().zip(self.costs).try_for_each(|(at, cost)| map.set_cost(at, cost))?;
        }
        size.points().zip(self.areas).try_for_each(|(point, area)| map.set_area(point, area))?;
        self.start.into_iter().try_for_each(|cell| map.set_start(point(cell)))?;
        self.ends.into_iter().try_for_each(|cell| map.add_end(point(cell)))?;
        Ok(map)
    }
}

fn past_limit(place: Place, limit: usize, things: &'static str) -> FormatError {
    FormatError::PastLimit { line: place.line, limit: limit as u64, things }
}
