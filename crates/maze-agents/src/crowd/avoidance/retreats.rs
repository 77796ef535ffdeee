//! Finds a unit a refuge out of another's path, and lets it go on once that one has passed.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::crowd::budget::Work;
use crate::crowd::flags::Flag;
use crate::crowd::member::{PathState, Priority, Retreat};
use crate::crowd::navigation::one_way::ReturnCache;
use crate::crowd::navigation::search_tree::{Node, Problem, SearchTree};
use crate::crowd::path::Path;
use crate::crowd::world::World;
use crate::pibt::{Cell, NONE};

/// How many of a passer's next moves are cleared at a time.
pub(crate) const LANE: usize = 24;
/// The most units whose paths one refuge must be clear of.
const MOST_PASSERS: usize = 6;
/// The most places that are tried.
const LIMIT: usize = 1500;
/// The moves that it is worth to go round a large unit, and round one of the passers.
const LARGE_PENALTY: f64 = 4.0;
const PASSER_PENALTY: f64 = 1000.0;
/// The clear places that are passed over on the way out past the passer. The passer needs a refuge
/// of its own before the end of that way.
const WAY_OUT: usize = 96;
/// The ticks for which a passer stands still before a retreat is called off, at least.
const PATIENCE: u32 = 6;

struct Refuge<'a> {
    world: &'a World,
    returns: &'a mut ReturnCache,
    index: usize,
    passers: &'a [usize],
    /// The clear places found behind a passer, and the last of them.
    behind: (usize, Cell),
}

impl Problem for Refuge<'_> {
    fn moves(&mut self, node: Node, moves: &mut Vec<(Cell, f64)>) {
        let (space, kind) = (&self.world.space, self.world.members[self.index].kind);
        for (to, _) in space.of(kind).moves(node.cell) {
            if self.returns.allows(space, kind, node.cell, to) {
                moves.push((to, if space.flanks(node.cell, to).is_some() { 1.25 } else { 1.0 }));
            }
        }
    }

    fn penalty(&self, cell: Cell) -> Option<f64> {
        let mut penalty: f64 = 0.0;
        for other in self.world.others_at(self.index, cell) {
            let member = &self.world.members[other];
            penalty = penalty.max(match member.size {
                _ if member.is_held => return None,
                _ if self.passers.contains(&other) => PASSER_PENALTY,
                1 => 1.0,
                _ => LARGE_PENALTY,
            });
        }
        Some(penalty)
    }

    fn is_end(&mut self, node: Node) -> bool {
        if self.world.touches(self.index, node.cell, Flag::TO_CLEAR)
            || self.world.others_at(self.index, node.cell).next().is_some()
        {
            return false;
        }
        if node.cost >= PASSER_PENALTY {
            self.behind = (self.behind.0 + 1, node.cell);
        }
        node.cost < PASSER_PENALTY || self.behind.0 >= WAY_OUT
    }
}

/// A way for a member out of the paths of `chain`, in which each unit waits for the next, and the
/// last for this member. Also returns the work done.
pub(crate) fn find(
    world: &mut World,
    index: usize,
    chain: &[usize],
    tree: &mut SearchTree,
) -> (Option<Box<Retreat>>, Work) {
    let passers = passers(world, index, chain);
    let Some(&passer) = passers.first() else { return (None, 0) };
    mark_lanes(world, &passers, true);
    let mut returns = core::mem::take(&mut world.returns);
    let mut problem =
        Refuge { world, returns: &mut returns, index, passers: &passers, behind: (0, NONE) };
    tree.reset_to(world.space.area(), world.cell(index));
    let end = tree.search(&mut problem, LIMIT);
    let end = end.or_else(|| (problem.behind.0 > 0).then(|| tree.find(problem.behind.1))?);
    world.returns = returns;
    mark_lanes(world, &passers, false);
    let work = (passers.len() * LANE + tree.nodes.len() * 6) as Work;
    let Some(end) = end else { return (None, work) };

    let mut path = Path::default();
    path.splice(0, tree.path(end));
    let priority = chain.iter().map(|&it| world.members[it].priority()).max();
    let retreat = priority.map(|priority| Retreat {
        moves_to_pass: moves_to_pass(world, index, &path, passer),
        patience: patience(world).saturating_add(path.moves_left()),
        path,
        passer: world.members[passer].unit,
        priority: Priority { inheritances: priority.inheritances.saturating_add(1), ..priority },
    });
    (retreat.map(Box::new), work)
}

/// The units of `chain`, last first, and then those that they in turn make room for.
pub(crate) fn passers(world: &World, index: usize, chain: &[usize]) -> Vec<usize> {
    let mut passers: Vec<usize> = chain.iter().rev().copied().take(MOST_PASSERS).collect();
    let mut next = 0;
    while let Some(&passer) = passers.get(next).filter(|_| passers.len() < MOST_PASSERS) {
        let retreat = world.members[passer].retreat.as_ref();
        let other = retreat.and_then(|it| world.indices.get(&it.passer).copied());
        passers.extend(other.filter(|other| *other != index && !passers.contains(other)));
        next += 1;
    }
    passers.retain(|&passer| passer != index);
    passers
}

fn mark_lanes(world: &mut World, passers: &[usize], is_set: bool) {
    let World { space, members, flags, .. } = world;
    for member in passers.iter().map(|&passer| &members[passer]) {
        for place in member.active_path().cells().take(LANE + 1) {
            let cells = space.footprint(place, member.size.into());
            cells.for_each(|cell| flags.set(cell, Flag::TO_CLEAR, is_set));
        }
    }
}

/// The moves after which `passer` has left behind all of a member's path to its refuge.
fn moves_to_pass(world: &mut World, index: usize, path: &Path, passer: usize) -> u32 {
    let flag = |world: &mut World, is_set| {
        for place in path.cells() {
            let cells = world.footprint(index, place);
            cells.for_each(|cell| world.flags.set(cell, Flag::TO_CLEAR, is_set));
        }
    };
    flag(world, true);
    let way = world.members[passer].active_path().cells().take(2 * LANE).enumerate();
    let last = way.filter(|&(_, cell)| world.touches(passer, cell, Flag::TO_CLEAR)).last();
    flag(world, false);
    last.map_or(1, |(moves, _)| moves as u32 + 1)
}

/// It varies, so that two units do not thwart each other in step for ever.
fn patience(world: &mut World) -> u32 {
    PATIENCE + world.dice.below(PATIENCE as usize) as u32
}

/// Ends a member's retreat if it can no longer be followed.
pub(crate) fn check(world: &mut World, index: usize) {
    let Some(Retreat { path, .. }) = world.members[index].retreat.as_deref() else { return };
    let is_barred = |next| !world.grid(index).has_move(world.cell(index), next);
    if path.is_empty() || path.ahead(1).is_some_and(is_barred) {
        end(world, index);
    }
}

/// Ends a member's retreat if its passer has passed, or is not coming. Call it before units move.
pub(crate) fn update(world: &mut World, index: usize) {
    let Some(retreat) = &world.members[index].retreat else { return };
    let passer = world.indices.get(&retreat.passer).copied();
    let is_coming = passer.is_some_and(|it| world.members[it].active_path().moves_left() > 0);
    let has_move =
        |it: usize| world.floor.is_decided(it) && world.floor.next()[it] != world.cell(it);
    let has_passer_moved = passer.is_some_and(has_move);
    let renewed = if has_passer_moved { patience(world) } else { 0 };
    let Some(retreat) = &mut world.members[index].retreat else { return };
    retreat.priority.age = retreat.priority.age.saturating_add(1);
    retreat.moves_to_pass = retreat.moves_to_pass.saturating_sub(has_passer_moved.into());
    retreat.patience = retreat.patience.saturating_sub(1).max(renewed);
    let has_passed = retreat.moves_to_pass == 0;
    if has_passed || !is_coming || retreat.patience == 0 {
        end(world, index);
        // A unit that this one let out of a dead end has now got behind it.
        let unit = world.members[index].unit;
        let makes_room =
            |&it: &usize| world.members[it].retreat.as_ref().is_some_and(|it| it.passer == unit);
        if let Some(passer) = passer.filter(makes_room).filter(|_| has_passed) {
            end(world, passer);
        }
    }
}

pub(crate) fn end(world: &mut World, index: usize) {
    let member = &mut world.members[index];
    member.retreat = None;
    if !member.path.is_empty() {
        member.request_path(PathState::Stale);
    }
}
