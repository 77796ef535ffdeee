//! How an agent that starts within its clearance of a wall gets clear.
//!
//! It takes the fewest moves that do, over open cells, and never goes nearer a wall. A breadth-first
//! search finds all such ways, and they become the only moves out of the cells that they cross. No
//! other move enters those cells, so the search proper needs no rule of its own to pick the cheapest.

use alloc::vec::Vec;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::configuration::inside;
use super::graph::Graph;
use super::maze_graph::MazeGraph;
use super::patch::Patch;
use crate::Overlay;
use crate::cells::{DirectionSet, Rect, Spot};
use crate::heuristic::{Anchor, Anchors};
use crate::memory::OutOfMemory;

#[derive(Clone, Copy, Debug)]
struct Reached {
    moves_made: u32,
    /// Grows with the distance to the nearest wall.
    room: f64,
    /// The moves that go on toward the nearest clear cells.
    onward: DirectionSet,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Escape {
    reached: HashMap<Spot, Reached, FxBuildHasher>,
    order: Vec<Spot>,
    /// The walls near the cells that are reached in up to `walls_cover` moves.
    walls: Anchors,
    walls_cover: u32,
}

impl Escape {
    /// Finds the ways from `start` to where the agent fits in `clear`. `open` is the same maze for the
    /// same agent with no clearance.
    pub(crate) fn find(
        &mut self,
        [clear, open]: [MazeGraph<'_>; 2],
        overlay: Option<&Overlay>,
        start: Spot,
    ) {
        self.reached.clear();
        self.order.clear();
        self.list_walls(clear, overlay, start, 8);
        self.reach(clear, start, 0);
        let (mut next, mut fewest) = (0, u32::MAX);
        while let Some(&spot) = self.order.get(next)
            && let Reached { moves_made, room, .. } = self.reached[&spot]
            && moves_made < fewest
        {
            next += 1;
            if moves_made == self.walls_cover {
                self.list_walls(clear, overlay, start, 2 * moves_made);
            }
            for direction in open.moves_of(open.numbering().cell(spot)) {
                let to = inside(open.map, spot.step(direction, 1)).unwrap_or(spot);
                let is_clear = clear.fits(to);
                if is_clear || self.room(clear, to) >= room {
                    let is_onward = self.reach(clear, to, moves_made + 1) == moves_made + 1;
                    let from = self.reached.entry(spot);
                    from.and_modify(|from| from.onward.0 |= u8::from(is_onward) << direction as u8);
                    fewest = if is_clear { moves_made + 1 } else { fewest };
                }
            }
        }
        self.drop_dead_ends(clear, start);
    }

    /// Gives the moves that `spot` is first reached in.
    fn reach(&mut self, graph: MazeGraph<'_>, spot: Spot, moves_made: u32) -> u32 {
        if !self.reached.contains_key(&spot) {
            let (room, onward) = (self.room(graph, spot), DirectionSet::default());
            self.reached.insert(spot, Reached { moves_made, room, onward });
            self.order.push(spot);
        }
        self.reached[&spot].moves_made
    }

    /// Keeps only the moves that lead to a clear cell, and the cells that have one.
    fn drop_dead_ends(&mut self, graph: MazeGraph<'_>, start: Spot) {
        for &spot in self.order.iter().rev() {
            let leads_out = |direction| {
                inside(graph.map, spot.step(direction, 1))
                    .is_some_and(|to| graph.fits(to) || self.reached[&to].onward.0 != 0)
            };
            let onward = self.reached[&spot].onward.keep(leads_out);
            self.reached.entry(spot).and_modify(|reached| reached.onward = onward);
        }
        self.order.retain(|spot| *spot == start || self.reached[spot].onward.0 != 0);
    }

    /// Writes the ways that were found into the query's `patch`.
    pub(crate) fn lay(&self, graph: MazeGraph<'_>, patch: &mut Patch) -> Result<(), OutOfMemory> {
        for spot in &self.order {
            let Reached { moves_made, onward, .. } = self.reached[spot];
            patch.set_moves((graph.map, graph.space), *spot, onward)?;
            patch.escape_moves = moves_made + 1;
        }
        Ok(())
    }

    fn room(&self, graph: MazeGraph<'_>, corner: Spot) -> f64 {
        let (plane, side) = (graph.plane(), graph.space.profile.side);
        let at = plane.project(corner);
        self.walls.least(f64::MAX, &|wall| plane.squared_gap(at, wall.rect.grown(side - 1, 0)))
    }

    fn list_walls(
        &mut self,
        graph: MazeGraph<'_>,
        overlay: Option<&Overlay>,
        start: Spot,
        moves: u32,
    ) {
        let (walls, plane) = (graph.space.walls(graph.map), graph.plane());
        let reach = moves as i32 - graph.space.footprint.extent.low.x;
        let window = Rect::at(start).grown(reach, reach);
        let window = match window.clipped(Rect::of(walls.size())) {
            clipped if clipped != window && plane.wraps() => Rect::of(walls.size()),
            clipped => clipped,
        };
        let is_wall = |spot: &Spot| {
            walls.get(spot.point())
                || overlay.is_some_and(|overlay| overlay.get(spot.point()) == f64::INFINITY)
        };
        let anchor = |wall| Anchor { rect: Rect::at(plane.project(wall)), cost: 0.0 };
        self.walls.leaves.clear();
        self.walls.leaves.extend(window.spots().filter(is_wall).map(anchor));
        self.walls.build();
        self.walls_cover = moves;
    }
}
