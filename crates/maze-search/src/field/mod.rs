//! Building and repairing fields: by sweeps over tiles where they cover much of the maze, and else
//! cell by cell.

mod distances;
mod repair;
mod searched;
mod trace;

use alloc::vec::Vec;

use self::repair::Repairer;
use self::searched::Searched;
use crate::cells::{DirectionSet, Numbering, Spot};
use crate::history::Edit;
use crate::kernel::{ROUNDING, SEED};
use crate::memory::{OutOfMemory, refill};
use crate::record::Record;
use crate::route::BY_PORTAL;
use crate::space::{Graph, MazeGraph, inside, unless_free};
use crate::tiles::{Surface, SurfaceSweeper};
use crate::trip::beyond_tiles;
use crate::watch::Watch;
use crate::{FieldQuery, SearchError};

/// A swept field clears a table of the whole maze, which pays if its range may hold one cell in so many.
const CELLS_PER_REACHED: f64 = 8.0;

/// A field's distances and steps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    pub(crate) numbering: Numbering,
    /// What is added to every cost, since a search knows none below 0.
    pub(crate) offset: f64,
    /// Which of the two forms holds them. The other keeps its memory for the next field.
    is_swept: bool,
    surface: Surface,
    searched: Searched,
}

impl Labels {
    #[inline]
    pub(crate) fn distance(&self, cell: u32) -> Option<f64> {
        let distance = match self.is_swept {
            true => {
                self.surface.distances.get(cell as usize).copied().filter(|&it| it < f64::INFINITY)
            }
            false => self.searched.best(cell).map(|(total, _)| unless_free(total)),
        };
        distance.map(|distance| distance + self.offset)
    }

    #[inline]
    pub(crate) fn is_reached(&self, cell: u32) -> bool {
        if self.is_swept { self.surface.is_reached(cell) } else { self.distance(cell).is_some() }
    }

    /// Every cell's distance. A swept field gives up its own table.
    pub(crate) fn take_distances(&mut self) -> Result<Vec<f64>, OutOfMemory> {
        if self.is_swept && !self.surface.distances.is_empty() {
            return Ok(self.surface.take_distances(self.offset));
        }
        let mut distances = Vec::new();
        refill(&mut distances, self.numbering.size.area(), f64::INFINITY)?;
        for (cell, distance) in self.cells().filter_map(|cell| Some((cell, self.distance(cell)?))) {
            distances[cell as usize] = distance;
        }
        Ok(distances)
    }

    /// Leaves no cell reached.
    pub(crate) fn clear(&mut self, query: &FieldQuery) {
        self.is_swept = false;
        self.searched.clear(query);
    }

    /// Where the step from `cell` leads, and whether that is through a portal.
    #[inline]
    pub(crate) fn next(&self, cell: u32) -> Option<(Spot, bool)> {
        if self.is_swept {
            return self
                .surface
                .next(&self.numbering, cell)
                .filter(|_| self.surface.is_reached(cell));
        }
        let link = Some(self.searched.best(cell)?.1.link).filter(|&link| link != SEED)?;
        let next = self.searched.turns.cell(link & !BY_PORTAL);
        Some((self.numbering.spot(next), link & BY_PORTAL != 0))
    }

    /// The moves out of a cell that is reached.
    #[inline]
    pub(crate) fn moves(&self, cell: u32) -> DirectionSet {
        if self.is_swept { self.surface.moves(cell) } else { self.searched.moves.get(cell) }
    }

    /// In order, the cells that may be reached.
    pub(crate) fn cells(&self) -> impl Iterator<Item = u32> + Clone {
        let swept = if self.is_swept { self.surface.area() as u32 } else { 0 };
        (0..swept).chain(self.searched.cells())
    }

    /// Leaves no cell reached, and checks the query.
    fn begin(&mut self, query: &FieldQuery, graph: &impl Graph) -> Result<(), SearchError> {
        self.numbering = *graph.numbering();
        self.clear(query);
        self.offset = query.least_value();
        query.check(graph)
    }

    pub(crate) fn fill_by_search(
        &mut self,
        query: &FieldQuery,
        graph: &mut impl Graph,
        (record, watch): (&mut Record, &mut Watch<'_>),
    ) -> Result<(), SearchError> {
        self.begin(query, graph)?;
        self.searched.restart(query, self.offset, graph);
        self.searched.spread(graph, record, watch)
    }
}

/// A searcher's memory for building and repairing fields.
#[derive(Clone, Debug, Default)]
pub(crate) struct FieldBuilder {
    sweeper: SurfaceSweeper,
    repairer: Repairer,
    /// The cells that edits have reached.
    changed: Vec<u32>,
}

impl FieldBuilder {
    pub(crate) fn fill(
        &mut self,
        labels: &mut Labels,
        query: &FieldQuery,
        mut graph: MazeGraph<'_>,
        (record, watch): (&mut Record, &mut Watch<'_>),
    ) -> Result<(), SearchError> {
        let across = 2.0 * query.range / graph.least.of_any_move();
        let most_reached = query.sources.len() as f64 * (1.0 + across * across);
        let is_small = most_reached * CELLS_PER_REACHED < graph.map.size().area() as f64;
        if is_small || beyond_tiles(&query.movement).is_some() {
            if query.range == f64::INFINITY && watch.targets.is_empty() {
                // Labels are made as cells are reached, so a lack of room would show only near the end.
                let states = if graph.has_diagonals() { 8 } else { 4 };
                let open = graph.map.size().area() - graph.map.walls().count();
                labels.searched.check_room(open.saturating_mul(states))?;
            }
            return labels.fill_by_search(query, &mut graph, (record, watch));
        }
        labels.begin(query, &graph)?;
        self.sweeper.begin(&graph, query.flow, (query.range - labels.offset) * ROUNDING)?;
        labels.surface.clear(&graph)?;
        labels.is_swept = true;
        self.sweep(labels, query, &graph, watch)
    }

    pub(crate) fn repair<'a>(
        &mut self,
        labels: &mut Labels,
        query: &FieldQuery,
        (graph, edits): (MazeGraph<'_>, impl Iterator<Item = &'a Edit>),
        record: &mut Record,
    ) -> Result<(), SearchError> {
        query.check(&graph)?;
        self.changed.clear();
        let spots = edits.flat_map(|edit| graph.space.reach_of(edit.spot).spots());
        for cell in
            spots.filter_map(|spot| inside(graph.map, spot)).map(|at| labels.numbering.cell(at))
        {
            // A portal from a cell that was just blocked is no edge now, but may have been a step.
            let exits = graph.space.links_at(cell, query.flow).iter().map(|link| link.far);
            self.changed.extend(exits.chain([cell]));
        }
        self.changed.sort_unstable();
        self.changed.dedup();
        if !labels.is_swept {
            let field = (&mut labels.searched, query, labels.offset);
            return self.repairer.repair(field, graph, &mut self.changed, record);
        }
        self.sweeper.begin(&graph, query.flow, (query.range - labels.offset) * ROUNDING)?;
        self.sweeper.mend(&mut labels.surface, &graph, &self.changed, query.blocked_sources);
        self.sweep(labels, query, &graph, &mut Watch::default())
    }

    fn sweep(
        &mut self,
        labels: &mut Labels,
        query: &FieldQuery,
        graph: &MazeGraph<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<(), SearchError> {
        for &(source, value) in &query.sources {
            if query.blocked_sources || graph.fits(Spot::of(source)) {
                self.sweeper.seed(
                    &mut labels.surface,
                    graph,
                    Spot::of(source),
                    value - labels.offset,
                );
            }
        }
        self.sweeper.spread(&mut labels.surface, graph, watch)
    }
}
