//! Reads the route off a finished search, by going from the start to ever lower labels.
//!
//! Invariant: each step goes to a label that is strictly lower, so it ends, whatever edits have done
//! to the labels. It prices every move afresh, so the route is one that can be walked now.

use core::mem::replace;

use grid_geometry::{Direction8, Offset};

use super::lanes::{Number, Square};
use super::leg::TileLeg;
use super::ports::{LINKS, LinkEnd, Ports};
use super::search::{Context, Search};
use super::table::FACES;
use crate::Route;
use crate::cells::ones;
use crate::memory::OutOfMemory;
use crate::route::BY_PORTAL;
use crate::space::tiling::{Local, SIDE, Window};
use crate::space::{Flow, Goal, Graph, Link, MazeGraph};

/// A way on from a cell.
#[derive(Clone, Copy)]
enum Way {
    Finish(Goal),
    /// To this neighbour.
    Move(u32, Direction8),
    Link(Link),
    /// By a tile's table, from a cell of that tile to a lane of a face.
    Table(u32, Local, usize, usize),
}

/// One step of a route, to be priced.
#[derive(Clone, Copy, Debug)]
pub(super) enum Hop {
    Move(Direction8),
    Link(f64),
}

/// The best way on that is known so far.
struct Choice<N> {
    /// The label that a way must lead to less than.
    label: N,
    /// What the rest of the route costs that way, in the search's units.
    total: f64,
    way: Option<(Way, N)>,
}

impl<N: Number> Choice<N> {
    #[inline(always)]
    fn offer(&mut self, way: Way, label: N, weight: f64) {
        if label < self.label && label.into() + weight < self.total {
            (self.total, self.way) = (label.into() + weight, Some((way, label)));
        }
    }

    /// Whether the way is as cheap as the label promised, so that none can be better.
    #[inline(always)]
    fn is_tight(&self) -> bool {
        self.total <= self.label.into()
    }
}

impl<N: Number> Search<N> {
    /// Adds the leg's cells to `route`, and gives their cost. It is `None` if an edit has cut the way.
    pub(super) fn trace(
        &mut self,
        context: Context<'_, N>,
        (leg, is_edited): (&TileLeg<'_>, bool),
        route: &mut Route,
    ) -> Option<f64> {
        let (mut cell, mut label) = (context.graph.numbering().cell(leg.start), self.best);
        let (start, first) = (cell, route.cells.len());
        self.hops.clear();
        loop {
            if is_edited {
                self.sweep_spoilt_tiles(context, cell).ok()?;
            }
            let way;
            (way, label) = self.choose(context, leg.goals, cell, label)?;
            match way {
                Way::Finish(goal) => {
                    let cost = price(context.graph, (start, &route.cells[first..]), &self.hops);
                    route.cells.extend(goal.last_move.map(|(end, _)| end));
                    return Some(cost + goal.cost);
                }
                Way::Move(to, direction) => {
                    route.cells.push(to);
                    self.hops.push(Hop::Move(direction));
                    cell = to;
                }
                Way::Link(link) => {
                    route.push(link.far | BY_PORTAL);
                    self.hops.push(Hop::Link(link.cost));
                    cell = link.far;
                }
                Way::Table(tile, mut local, face, lane) => {
                    let ports = Ports::of(context.graph.space, tile);
                    let tree = context.tables?.tables[tile as usize].tree(face, lane);
                    tree.prefetch();
                    let last = ports.local(ports.get(face)?, lane);
                    while local != last {
                        let direction = tree.direction(local);
                        local = local.wrapping_add(LOCAL_STEPS[direction as usize]);
                        cell = ports.window.cell(local);
                        route.cells.push(cell);
                        self.hops.push(Hop::Move(direction));
                    }
                }
            }
        }
    }

    /// Labels the cells of the tiles at `cell` that were crossed by a table which is now spoilt.
    #[cold]
    fn sweep_spoilt_tiles(
        &mut self,
        context: Context<'_, N>,
        cell: u32,
    ) -> Result<(), OutOfMemory> {
        let space = context.graph.space;
        for (tile, _) in space.tiling.covering(space.numbering.spot(cell)) {
            let is_fresh =
                context.tables.is_some_and(|tables| tables.tables[tile as usize].is_fresh);
            if let Some(place) = self.frontier.tiles.place_of(tile)
                && self.frontier.tiles.values[place].relaxed != [0; FACES]
                && !is_fresh
            {
                self.sweep(context, place, &Ports::of(space, tile))?;
            }
        }
        Ok(())
    }

    /// The best way on from `cell`, which has this `label`, and the label where it leads.
    #[inline(always)]
    fn choose(
        &self,
        context: Context<'_, N>,
        goals: &[Goal],
        cell: u32,
        label: N,
    ) -> Option<(Way, N)> {
        let (graph, space) = (context.graph, context.graph.space);
        let mut choice = Choice { label, total: f64::INFINITY, way: None };
        for (tile, local) in space.tiling.covering(space.numbering.spot(cell)) {
            let Some(state) = self.frontier.tiles.get(tile) else { continue };
            if state.has_goal {
                let here = &goals[goals.partition_point(|goal| goal.cell < cell)..];
                let here = here.iter().take_while(|goal| goal.cell == cell);
                let goal = here.min_by_key(|goal| goal.cost.to_bits());
                if let Some(&goal) =
                    goal.filter(|goal| N::at_most(goal.cost * self.scale.units) <= label)
                {
                    return Some((Way::Finish(goal), label));
                }
            }
            match state.interior {
                Some(interior) => {
                    let labels = &self.frontier.interiors[interior as usize];
                    self.offer_moves(
                        context,
                        (&space.tiling.window(tile), local),
                        labels,
                        &mut choice,
                    );
                }
                None => drop(self.offer_table(context, (tile, local), state.relaxed, &mut choice)),
            }
            if choice.is_tight() {
                return choice.way;
            }
        }
        for link in graph.links_at(cell, Flow::Forward) {
            let far = LinkEnd::at(space, link.far)?;
            if let Some(port) = self.frontier.ports.get(far.port) {
                choice.offer(
                    Way::Link(link),
                    port.labels.0[far.lane],
                    link.cost * self.scale.units,
                );
            }
        }
        choice.way
    }

    #[inline(always)]
    fn offer_moves(
        &self,
        Context { graph, .. }: Context<'_, N>,
        (window, local): (&Window, Local),
        labels: &Square<N>,
        choice: &mut Choice<N>,
    ) {
        let (cell, x, y) =
            (window.cell(local), usize::from(local) % SIDE, usize::from(local) / SIDE);
        for direction in graph.moves_of(cell) {
            let Offset { dx, dy } = direction.offset();
            let next = local.wrapping_add(LOCAL_STEPS[direction as usize]);
            if window.holds(x.wrapping_add_signed(dx as isize), y.wrapping_add_signed(dy as isize))
                && labels[next] < choice.label
            {
                let to = window.cell(next);
                let cost = graph.move_cost(cell, direction, to);
                choice.offer(
                    Way::Move(to, direction),
                    labels[next],
                    cost * self.scale.of(direction),
                );
            }
        }
    }

    #[inline(always)]
    fn offer_table(
        &self,
        context: Context<'_, N>,
        (tile, local): (u32, Local),
        relaxed: [u16; FACES],
        choice: &mut Choice<N>,
    ) -> Option<()> {
        let space = context.graph.space;
        let table = Some(&context.tables?.tables[tile as usize]).filter(|table| table.is_fresh)?;
        let ports = Ports::of(space, tile);
        let on_side = ports.window.sides_of(local).find(|&(face, _)| ports.get(face).is_some());
        let (own_face, own_lane) =
            on_side.or_else(|| Some((LINKS, space.links.find((tile, local))?.1)))?;
        for face in (0..FACES).filter(|&face| relaxed[face] != 0) {
            let labels = &self.frontier.ports.get(ports.get(face)?.number)?.labels;
            for lane in ones(relaxed[face] & table.nodes.open[face]) {
                let distance = table.row(face, lane)[own_face].0[own_lane % SIDE];
                if distance < N::INFINITE {
                    choice.offer(
                        Way::Table(tile, local, face, lane),
                        labels.0[lane],
                        distance.into(),
                    );
                }
            }
        }
        Some(())
    }
}

/// What `hops` cost from a start, through these cells. In a loop of their own, the reads of the costs
/// miss the cache together and not one after another.
fn price(graph: &MazeGraph<'_>, (mut from, cells): (u32, &[u32]), hops: &[Hop]) -> f64 {
    let costs = cells.iter().zip(hops).map(|(&to, &hop)| match (replace(&mut from, to), hop) {
        (from, Hop::Move(direction)) => graph.move_cost(from, direction, to),
        (_, Hop::Link(cost)) => cost,
    });
    costs.fold(0.0, |total, cost| total + cost)
}

/// What each direction adds to a [`Local`].
const LOCAL_STEPS: [Local; 8] = {
    let (mut steps, mut at) = ([0; 8], 0);
    while at < 8 {
        let offset = Direction8::ALL[at].offset();
        steps[at] = (offset.dy * SIDE as i64 + offset.dx) as Local;
        at += 1;
    }
    steps
};
