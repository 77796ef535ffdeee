//! The matrix of distances between many points: over the tiles' tables, or by a field for each point.

use alloc::vec::Vec;

use grid_geometry::Point;

use super::{FieldBuilder, Labels};
use crate::cells::Spot;
use crate::memory::{OutOfMemory, refill};
use crate::record::Record;
use crate::space::{Flow, Graph, MazeGraph};
use crate::tiles::TileMatrix;
use crate::trip::beyond_tiles;
use crate::watch::Watch;
use crate::{FieldQuery, Maze, Place, SearchError};

/// The points where the agent fits, and the place of each in its list.
fn open(
    graph: &MazeGraph<'_>,
    place: Place,
    points: &[Point],
) -> Result<(Vec<usize>, Vec<Spot>), SearchError> {
    let size = graph.map.size();
    match points.iter().find(|&&point| !size.contains(point)) {
        Some(&point) => Err(SearchError::Outside { place, point, size }),
        None => {
            let spots = points.iter().copied().map(Spot::of).enumerate();
            Ok(spots.filter(|&(_, spot)| graph.fits(spot)).unzip())
        }
    }
}

impl FieldBuilder {
    /// Row by row, with a row for each start. `query` brings the movement.
    pub(crate) fn distances(
        &mut self,
        mut query: FieldQuery,
        [starts, ends]: [&[Point]; 2],
        graph: MazeGraph<'_>,
        (record, watch): (&mut Record, &mut Watch<'_>),
    ) -> Result<Vec<f64>, SearchError> {
        let (rows, from) = open(&graph, Place::Start, starts)?;
        let (columns, to) = open(&graph, Place::End, ends)?;
        let (mut matrix, mut line) = (Vec::new(), Vec::new());
        refill(
            &mut matrix,
            starts.len().checked_mul(ends.len()).ok_or(OutOfMemory)?,
            f64::INFINITY,
        )?;
        let is_by_tables = beyond_tiles(&query.movement).is_none()
            && TileMatrix::pays(&graph, [from.len(), to.len()], Maze::MEMORY_BUDGET as u64);
        let mut tables = is_by_tables.then(|| TileMatrix::new(&graph, &from)).transpose()?;
        query.flow =
            if is_by_tables || to.len() < from.len() { Flow::Backward } else { Flow::Forward };
        let (sources, targets) =
            if query.flow == Flow::Forward { (&from, &to) } else { (&to, &from) };
        let cells = Vec::from_iter(targets.iter().map(|&spot| graph.numbering().cell(spot)));
        let (mut labels, count) = (Labels::default(), sources.len() as f64);
        refill(&mut line, targets.len(), 0.0)?;
        for (at, &source) in sources.iter().enumerate() {
            watch.report(at as f64 / count)?;
            if let Some(tables) = &mut tables {
                tables.column(&graph, source, &mut line)?;
            } else {
                query.sources = [(source.point(), 0.0)].into();
                record.explored.clear();
                let mut part = watch.part(at as f64 / count, 1.0 / count, &cells);
                self.fill(&mut labels, &query, graph, (record, &mut part))?;
                for (distance, &cell) in line.iter_mut().zip(&cells) {
                    *distance = labels.distance(cell).unwrap_or(f64::INFINITY);
                }
            }
            for (other, &distance) in line.iter().enumerate() {
                let (row, column) =
                    if query.flow == Flow::Forward { (at, other) } else { (other, at) };
                matrix[rows[row] * ends.len() + columns[column]] = distance;
            }
        }
        Ok(matrix)
    }
}
