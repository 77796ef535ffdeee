//! A field over a whole maze, by the sweeps of a search with no goal. GIS tools call it a cost surface.
//!
//! Invariant: a cell's step leads to a neighbour whose distance, plus the move, is no more than its own.
//! That distance is strictly lower, except among free cells, where steps are given last and form a tree.

mod repair;
mod spread;
mod visit;

use alloc::vec::Vec;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

pub(crate) use self::spread::SurfaceSweeper;
use crate::cells::{DirectionSet, Numbering, Spot, direction_at, direction_of};
use crate::memory::{OutOfMemory, reserve};
use crate::space::{Edge, MazeGraph};

/// The steps that are not a direction. A cell is *unrouted* until free cells are given their steps.
const UNROUTED: u8 = 8;
const BY_LINK: u8 = 9;
const SOURCE: u8 = 10;
/// Only once the distances have been taken away.
const UNREACHED: u8 = 11;

/// Every cell's distance and step, row by row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surface {
    /// Infinite where a cell is not reached.
    pub(crate) distances: Vec<f64>,
    steps: Vec<u8>,
    /// Where each step through a portal leads.
    links: HashMap<u32, u32, FxBuildHasher>,
    /// A copy of the maze's, since a field outlives its search.
    moves: Vec<u8>,
}

impl Surface {
    /// Leaves no cell reached.
    pub(crate) fn clear(&mut self, graph: &MazeGraph<'_>) -> Result<(), OutOfMemory> {
        let area = graph.map.size().area();
        // All three are asked for before any is written, so that too large a map is refused at once.
        self.distances.clear();
        self.steps.clear();
        self.moves.clear();
        self.links.clear();
        reserve(&mut self.distances, area)?;
        reserve(&mut self.steps, area)?;
        reserve(&mut self.moves, area)?;
        self.distances.resize(area, f64::INFINITY);
        self.steps.resize(area, SOURCE);
        match graph.patch {
            Some(_) => self.moves.extend((0..area as u32).map(|cell| graph.moves_of(cell).0)),
            None => self.moves.extend_from_slice(&graph.space.moves),
        }
        Ok(())
    }

    /// Where the step from a reached cell leads, and whether that is through a portal.
    #[inline]
    pub(crate) fn next(&self, numbering: &Numbering, cell: u32) -> Option<(Spot, bool)> {
        match self.steps[cell as usize] {
            BY_LINK => Some((numbering.spot(*self.links.get(&cell)?), true)),
            UNROUTED.. => None,
            step => {
                let next = numbering.spot(cell).step(direction_at(step), 1).point();
                let is_inside = numbering.size.contains(next);
                Some((Spot::of(if is_inside { next } else { numbering.size.wrap(next) }), false))
            }
        }
    }

    #[inline]
    pub(crate) fn moves(&self, cell: u32) -> DirectionSet {
        DirectionSet(self.moves[cell as usize])
    }

    /// How many cells it has.
    pub(crate) fn area(&self) -> usize {
        self.steps.len()
    }

    #[inline]
    pub(crate) fn is_reached(&self, cell: u32) -> bool {
        match self.distances.get(cell as usize) {
            Some(&distance) => distance < f64::INFINITY,
            None => self.steps[cell as usize] != UNREACHED,
        }
    }

    /// Gives up the distances, each with `offset` added, and keeps the steps.
    pub(crate) fn take_distances(&mut self, offset: f64) -> Vec<f64> {
        for (step, distance) in self.steps.iter_mut().zip(&mut self.distances) {
            *step = if *distance < f64::INFINITY { *step } else { UNREACHED };
            *distance += offset;
        }
        core::mem::take(&mut self.distances)
    }

    /// Makes `edge`, seen from `at`, the step of `at`.
    fn set_step(&mut self, (cell, at): (u32, Spot), edge: Edge) {
        let direction = edge.heading.and_then(|_| direction_of(at, edge.spot));
        self.steps[cell as usize] = direction.map_or(BY_LINK, |direction| direction as u8);
        self.links.extend(direction.is_none().then_some((cell, edge.cell)));
    }
}
