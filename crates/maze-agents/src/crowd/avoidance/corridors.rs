//! Makes units queue outside a corridor while others are coming through it the other way.
//!
//! Otherwise the two would meet inside, and each in turn would drive the other side out. A unit
//! inside a corridor never queues, so no two wait for one another. One that has queued for long
//! closes the far end, so that the corridor drains and its side has a turn.

use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::crowd::member::{Member, Progress};
use crate::crowd::navigation::search_tree::{Node, SearchTree};
use crate::crowd::world::World;
use crate::pibt::Cell;

/// The moves from a corridor within which a unit queues for it.
const APPROACH: usize = 16;
/// How far from the corridor, or from a unit that queues, the next such unit is looked for.
const SPACING: f64 = 2.0;
/// The ticks of queueing after which a unit closes the far end.
const TURN: u32 = 96;
/// The ticks of queueing after which a unit goes in regardless.
const LONGEST_WAIT: u32 = 3 * TURN;
/// The ticks without progress after which a unit inside keeps nobody out.
const STALLED: u32 = 12;

/// The move into a corridor, which is closed to units that have queued less than `claim`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Gate {
    mouth: Cell,
    inside: Cell,
    claim: Reverse<(u32, usize)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Gates {
    gates: Vec<Gate>,
    tree: SearchTree,
    /// Whether any unit may queue on this tick.
    pub(crate) has_queue: bool,
}

impl Gates {
    /// Notes the gate that a small member on its way closes, if it closes one.
    #[inline]
    pub(crate) fn survey(&mut self, world: &mut World, index: usize) {
        let Progress { queued, stalled, .. } = world.members[index].progress;
        if world.grid(index).is_corridor(world.cell(index)) {
            self.gates
                .extend((stalled < STALLED).then(|| far_end(world, index, LONGEST_WAIT)).flatten());
            world.members[index].progress.queued = 0;
        } else if (TURN..LONGEST_WAIT).contains(&queued) {
            let gate = far_end(world, index, queued);
            world.members[index].progress.queued = if gate.is_some() { queued } else { 0 };
            self.gates.extend(gate);
        }
    }

    /// Makes the members queue that are about to go in at those gates.
    pub(crate) fn direct(&mut self, world: &mut World) {
        self.has_queue = !self.gates.is_empty();
        self.gates.sort_unstable();
        self.gates.dedup_by_key(|gate| (gate.mouth, gate.inside));
        for gate in self.gates.drain(..) {
            close(gate, world, &mut self.tree);
        }
    }
}

/// The gate at the far end of the corridor that a member is in, or is about to enter.
fn far_end(world: &World, index: usize, queued: u32) -> Option<Gate> {
    let (grid, cells) = (world.grid(index), world.members[index].path.cells());
    let entry = cells.clone().take(APPROACH).position(|cell| grid.is_corridor(cell))?;
    for (inside, mouth) in cells.clone().zip(cells.skip(1)).skip(entry) {
        if !grid.is_corridor(mouth) {
            return Some(Gate { mouth, inside, claim: Reverse((queued, index)) });
        }
        // A unit ahead that goes the same way names the gate, so a corridor is walked only once.
        let leads = |it: &Member| it.path.ahead(1).is_some_and(|next| next != inside);
        if entry == 0 && world.floor.occupant(mouth).is_some_and(|it| leads(&world.members[it])) {
            break;
        }
    }
    None
}

/// Stops the units that are about to go in at `gate`. A node's cost is its distance from the last.
fn close(gate: Gate, world: &mut World, tree: &mut SearchTree) {
    let Reverse(claim) = gate.claim;
    let (kind, mut next) = (world.members[claim.1].kind, 0);
    tree.reset_to(world.space.area(), gate.mouth);
    while let Some(Node { cell, mut cost, .. }) = tree.nodes.get(next).copied() {
        if let Some(index) = world.floor.occupant(cell) {
            let member = &mut world.members[index];
            let cells = member.path.cells().take(APPROACH);
            let enters = cells.clone().zip(cells.skip(1)).any(|it| it == (gate.mouth, gate.inside));
            let queued = member.progress.queued;
            let is_free = member.size == 1 && member.retreat.is_none() && !member.is_scripted;
            if enters && is_free && queued < LONGEST_WAIT && (queued, index) < claim {
                member.is_queueing = true;
                world.flags.add_lane(gate.mouth);
                world.flags.add_lane(gate.inside);
                cost = 0.0;
            }
        }
        let grid = world.space.of(kind);
        for (cell, _) in grid.moves(cell).filter(|_| cost < SPACING) {
            if tree.find(cell).is_none() && !grid.is_corridor(cell) {
                tree.offer(Node { cell, parent: next as u32, cost: cost + 1.0 });
            }
        }
        next += 1;
    }
}
