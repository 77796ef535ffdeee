//! Customizable Route Planning on one level of square tiles, guided by landmarks (ALT).
//!
//! Each tile holds the shortest ways within it between the cells of its border. They form an overlay
//! graph with the same distances as the maze, so a search crosses a tile in one step, and an edit
//! changes only the tiles that hold it. Distances to and from landmarks give that search a heuristic
//! which is admissible and consistent.
//!
//! Daniel Delling, Andrew V. Goldberg, Thomas Pajor and Renato F. Werneck, "Customizable Route
//! Planning", Experimental Algorithms (SEA 2011), Lecture Notes in Computer Science 6630, Springer,
//! <https://doi.org/10.1007/978-3-642-20662-7_32>.

mod clique;
mod ends;
mod graph;
mod heuristic;
mod landmarks;
mod lanes;
mod layout;
mod overlay;
mod patch;
mod queue;
mod refusal;
mod scale;
mod search;
mod tables;
#[cfg(test)]
mod tests;
mod weight;

use alloc::boxed::Box;
use alloc::vec::Vec;

use grid_geometry::{Bounds, Size};

pub(crate) use self::graph::Graph;
use self::layout::Layout;
use self::refusal::Refusal;
use self::scale::Scale;
use self::tables::{Scratch, Tables};
use self::weight::Narrow;

#[derive(Clone, Debug)]
enum State {
    Unmade,
    Narrow(Box<Tables<Narrow>>),
    Wide(Box<Tables<f64>>),
    /// They would take so many bytes, which is too many.
    Refused(u64),
}

/// The tables for one [`Graph`].
#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    state: State,
    layout: Layout,
    budget: usize,
    /// The tiles that await repair, some perhaps twice, and the edits that they await it for.
    edited: Vec<usize>,
    edits: usize,
}

/// The memory that searches reuse.
#[derive(Clone, Debug, Default)]
pub(crate) struct TileSearch {
    narrow: Option<Box<Scratch<Narrow>>>,
    wide: Option<Box<Scratch<f64>>>,
}

impl Tiles {
    /// No tables yet. Repairs make them.
    pub(crate) fn new(size: Size, budget: usize) -> Self {
        let layout = Layout::new(size);
        Self { state: State::Unmade, layout, budget, edited: Vec::new(), edits: 0 }
    }

    pub(crate) fn is_made(&self) -> bool {
        matches!(self.state, State::Narrow(_) | State::Wide(_))
    }

    /// The bytes that the tables take, or else the bytes that they were refused.
    pub(crate) fn memory(&self) -> Result<u64, u64> {
        match &self.state {
            State::Unmade => Ok(0),
            State::Narrow(tables) => Ok(tables.memory()),
            State::Wide(tables) => Ok(tables.memory()),
            State::Refused(needed) => Err(*needed),
        }
    }

    /// Notes that these cells' costs, walls or moves have changed. They may reach off the map.
    pub(crate) fn invalidate(&mut self, bounds: Bounds) {
        self.edits = self.edits.saturating_add(1);
        if self.is_made() {
            let [from, to] = [bounds.top_left(), bounds.bottom_right()]
                .map(|point| [point.x, point.y].map(|at| usize::try_from(at).unwrap_or(0)));
            self.edited.extend(self.layout.covering(from, to));
            if self.edited.len() > 2 * self.layout.len() {
                self.list_edited_once();
            }
        }
    }

    fn list_edited_once(&mut self) {
        self.edited.sort_unstable();
        self.edited.dedup();
    }

    /// Whether there are edits that must be repaired before the next route.
    pub(crate) fn is_stale(&self) -> bool {
        !self.edited.is_empty()
    }

    /// Whether [`Tiles::repair`] has work left. With no new edit, that only makes routes quicker.
    pub(crate) fn has_work_left(&self) -> bool {
        match &self.state {
            State::Unmade => true,
            State::Narrow(tables) => self.is_stale() || tables.has_work_left(),
            State::Wide(tables) => self.is_stale() || tables.has_work_left(),
            State::Refused(_) => false,
        }
    }

    /// Does all the work that is left.
    pub(crate) fn complete(&mut self, graph: Graph<'_>) {
        while self.has_work_left() {
            self.edits = usize::MAX;
            self.repair(graph);
        }
    }

    /// Takes in every edit since the last repair, and does a share of the work that can wait. For
    /// each edit, or for none, that takes less time than a plain search across the map.
    pub(crate) fn repair(&mut self, graph: Graph<'_>) {
        self.list_edited_once();
        let edits = self.edits.max(self.edited.len());
        let repaired = match &mut self.state {
            State::Unmade => Err(Refusal::Range),
            State::Narrow(tables) => tables.repair(graph, &self.edited, edits),
            State::Wide(tables) => tables.repair(graph, &self.edited, edits),
            State::Refused(_) => Ok(()),
        };
        self.edited.clear();
        match (repaired, self.memory()) {
            (Err(Refusal::Range), _) => self.restart(graph),
            (Ok(()), Ok(bytes)) if bytes <= self.budget as u64 => self.edits = 0,
            (_, Ok(bytes) | Err(bytes)) => self.state = State::Refused(bytes),
        }
    }

    /// Begins empty tables: in narrow numbers if those hold the costs, unless those have just failed.
    fn restart(&mut self, graph: Graph<'_>) {
        let failed = match core::mem::replace(&mut self.state, State::Unmade) {
            State::Narrow(tables) => Some(tables.overlay.scale),
            _ => None,
        };
        let state = match Scale::narrow(graph).filter(|&scale| Some(scale) != failed) {
            Some(scale) => Tables::new(graph, scale, self.budget).map(State::Narrow),
            None => Tables::new(graph, Scale::wide(graph), self.budget).map(State::Wide),
        };
        self.state = state.unwrap_or_else(State::Refused);
    }

    /// Makes room, so that searches do not allocate.
    pub(crate) fn warm_up(&self, scratch: &mut TileSearch) {
        match &self.state {
            State::Narrow(tables) => tables.warm_up(scratch.narrow.get_or_insert_default()),
            State::Wide(tables) => tables.warm_up(scratch.wide.get_or_insert_default()),
            State::Unmade | State::Refused(_) => {}
        }
    }

    /// Appends the cells after `start` of a cheapest route to any goal, each of which has an extra
    /// cost of finishing there. It gives the goal's place in the list, and the cost of the moves.
    ///
    /// `None` leaves `cells` alone. There may be no route, the tables may be unfinished or, rarely,
    /// their numbers may not hold this one. So a plain search must have the last word.
    pub(crate) fn route(
        &self,
        graph: Graph<'_>,
        start: u32,
        goals: impl Iterator<Item = (u32, f64)>,
        scratch: &mut TileSearch,
        cells: &mut Vec<u32>,
    ) -> Option<(usize, f64)> {
        debug_assert!(!self.is_stale(), "edits await repair");
        match &self.state {
            State::Narrow(tables) => {
                tables.route(graph, start, goals, scratch.narrow.get_or_insert_default(), cells)
            }
            State::Wide(tables) => {
                tables.route(graph, start, goals, scratch.wide.get_or_insert_default(), cells)
            }
            State::Unmade | State::Refused(_) => None,
        }
    }
}
