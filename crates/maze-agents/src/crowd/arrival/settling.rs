//! Gives each unit that nears its goal a *slot* to rest on: the goal itself, or the nearest free
//! place. A unit's *peers* are those with the same goal.
//!
//! Units of one cell take the free slots nearest the goal first. They can reach an inner one from any
//! side, by exchanging slots with the peers in their way (`swapping.rs`). A large unit cannot do that,
//! so it takes the best place that it can walk to.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::rings::{BASE_CELLS, Rings, is_free};
use crate::crowd::budget::Work;
use crate::crowd::flags::Flag;
use crate::crowd::member::{Member, PathState};
use crate::crowd::navigation::search_tree::SearchTree;
use crate::crowd::routing::pathfinder::Pathfinder;
use crate::crowd::world::World;
use crate::pibt::Cell;

/// Within this many moves of a goal that is taken, a unit that meets any slot claims its own.
const NEAR_GOAL: u32 = 12;
/// The cells that a unit searches for a better slot, once it has found one that it can walk to.
const MOST_NEARBY_CELLS: usize = 256;
/// The ticks without progress after which a unit gives up a slot that is not its goal.
const GIVE_UP_TICKS: u32 = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Settler {
    rings: Rings,
    nearby: SearchTree,
    /// The members that may need a slot.
    arrivals: Vec<usize>,
    /// The members that have a slot, or that the last [`Settler::claim`] left with no path.
    pub(crate) slotted: Vec<usize>,
}

impl Settler {
    /// Adds a member to `slotted` or `arrivals`. If it is walking to its slot, its neighbours may
    /// need slots too.
    #[inline]
    pub(crate) fn survey(&mut self, world: &World, index: usize) {
        let member = &world.members[index];
        if member.slot.is_some() {
            self.slotted.push(index);
        }
        match (member.slot, member.path.ahead(1)) {
            (Some(_), None) => {}
            (Some(_), Some(_)) => {
                let is_behind = |&other: &usize| needs_slot(world, other);
                self.arrivals.extend(beside(world, index).chain([index]).filter(is_behind));
            }
            (None, Some(next))
                if member.path.moves_left() > 1 && !world.touches(index, next, Flag::SLOT) => {}
            (None, _) => self.arrivals.extend(needs_slot(world, index).then_some(index)),
        }
    }

    /// Finds a slot for each member that has come up to its goal or to its peers, within about
    /// `allowed` work. Returns the work done.
    pub(crate) fn claim(
        &mut self,
        world: &mut World,
        pathfinder: &mut Pathfinder,
        allowed: Work,
    ) -> Work {
        let key = |it: &Member| Reverse((it.goal, it.kind, it.path.moves_left()));
        let mut arrivals = core::mem::take(&mut self.arrivals);
        arrivals.sort_unstable_by_key(|&index| (key(&world.members[index]), index));
        self.rings.center = None;
        let (mut work, mut followers) = (0, Vec::new());
        while let Some(index) = followers.pop().or_else(|| arrivals.pop()) {
            let is_new = world.members[index].slot.is_none();
            if needs_slot(world, index)
                && !self.take_goal(world, index, &mut work)
                && work <= allowed
            {
                work += self.take_place_near(world, pathfinder, index);
            }
            let Member { slot, path_state, .. } = world.members[index];
            if is_new && (slot.is_some() || path_state == PathState::Missing) {
                self.slotted.push(index);
            }
            if is_new && slot.is_some() {
                // In a queue, each claim leads to the next.
                followers.extend(beside(world, index));
            }
        }
        work
    }

    /// Gives a member its goal for a slot, unless that is taken. Units that have only settled
    /// there, for other goals, must leave.
    fn take_goal(&mut self, world: &mut World, index: usize, work: &mut Work) -> bool {
        let Member { goal: Some(goal), slot: None, ref path, .. } = world.members[index] else {
            return false;
        };
        let is_heading_there = path.end() == Some(goal) || world.cell(index) == goal;
        let is_ours = |cell| world.slots.taken_for(&world.flags, cell) == Some(goal);
        if world.touches(index, goal, Flag::HELD) || world.footprint(index, goal).any(is_ours) {
            return false;
        }
        if world.touches(index, goal, Flag::SLOT) {
            let covers = |cell| world.footprint(index, goal).any(|own| own == cell);
            let overlaps = |&other: &usize| {
                world.members[other].slot.is_some_and(|it| world.footprint(other, it).any(covers))
            };
            let others: Vec<usize> = self.slotted.iter().copied().filter(overlaps).collect();
            *work += self.slotted.len() as Work / 4;
            if others.iter().any(|&other| world.members[other].slot == world.members[other].goal) {
                return false;
            }
            others.into_iter().for_each(|other| evict(world, other));
        }
        settle(world, index, goal);
        if world.cell(index) == goal {
            world.members[index].path.set([goal].into_iter());
            world.members[index].note_search();
        } else if !is_heading_there {
            world.members[index].reroute();
        }
        true
    }

    fn take_place_near(
        &mut self,
        world: &mut World,
        pathfinder: &mut Pathfinder,
        index: usize,
    ) -> Work {
        let Member { goal: Some(goal), slot, size, .. } = world.members[index] else { return 0 };
        let mut work = 0;
        world.set_slot(index, None);
        if size == 1 && slot.is_none() {
            let free = self.rings.nearest_free(world, index, goal);
            work += core::mem::take(&mut self.rings.work);
            if let Some(free) = free {
                settle(world, index, free);
                world.members[index].reroute();
                work += pathfinder.route(world, index);
                if !world.members[index].path.is_empty() {
                    return work;
                }
                world.set_slot(index, None);
                world.members[index].reroute();
            }
        }
        if let Some(place) = walk_to_free(world, index, goal, &mut self.nearby) {
            settle(world, index, self.nearby.nodes[place].cell);
            let member = &mut world.members[index];
            member.reroute();
            member.path.splice(0, self.nearby.path(place));
            member.note_search();
            member.progress.detour = member.path.moves_left();
        } else if slot.is_some() {
            world.members[index].reroute();
        }
        work + self.nearby.nodes.len() as Work * Work::from(size.pow(2) + 1)
    }

    /// After an edit or a departure, moves the settled units nearer their goals, and frees the slots
    /// that are cut off from them. Returns the work done.
    pub(crate) fn move_up(&mut self, world: &mut World) -> Work {
        if !core::mem::take(&mut world.slots.is_unsettled) {
            return 0;
        }
        let key = |(index, it): (usize, &Member)| {
            (it.slot? != it.goal? && !it.is_held).then_some((it.goal?, it.kind, index))
        };
        let mut settled: Vec<_> = world.members.iter().enumerate().filter_map(key).collect();
        settled.sort_unstable();
        self.rings.center = None;
        for group in settled.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            self.move_group_up(world, group[0].0, group.iter().map(|&(.., index)| index));
        }
        core::mem::take(&mut self.rings.work)
    }

    fn move_group_up(&mut self, world: &mut World, goal: Cell, group: impl Iterator<Item = usize>) {
        let mut by_depth = Vec::new();
        for index in group {
            self.rings.center_on(world, index, goal);
            match world.members[index].slot.and_then(|slot| self.rings.depth(world, slot)) {
                Some(depth) => by_depth.push((depth, index)),
                None => evict(world, index),
            }
        }
        by_depth.sort_unstable();
        if let Some(&(_, nearest)) = by_depth.first().filter(|it| world.members[it.1].size > 1) {
            let slot = world.members[nearest].slot;
            world.set_slot(nearest, None);
            if is_free(world, nearest, goal, goal) {
                world.members[nearest].reroute();
                return settle(world, nearest, goal);
            }
            return world.set_slot(nearest, slot);
        }
        for node in &self.rings.tree.nodes {
            let Some(&(depth, farthest)) = by_depth.last() else { break };
            if node.cost as u32 >= depth {
                break;
            }
            if is_free(world, farthest, goal, node.cell) {
                world.members[farthest].reroute();
                settle(world, farthest, node.cell);
                by_depth.pop();
            }
        }
    }
}

/// The units that are one move from a member.
fn beside(world: &World, index: usize) -> impl Iterator<Item = usize> {
    world.grid(index).moves(world.cell(index)).filter_map(|(cell, _)| world.floor.occupant(cell))
}

fn needs_slot(world: &World, index: usize) -> bool {
    let member = &world.members[index];
    let Some(goal) = member.goal.filter(|_| !member.is_held) else { return false };
    if let Some(slot) = member.slot {
        return slot != goal && member.progress.stalled >= GIVE_UP_TICKS && !member.is_scripted;
    }
    let Some(next) = member.path.ahead(1) else {
        return world.cell(index) == goal
            || !member.path.is_empty() && member.path_state < PathState::Suspect;
    };
    let left = member.path.moves_left();
    let is_peer = |other: usize| {
        world.members[other].goal == Some(goal) && world.members[other].slot.is_some()
    };
    let is_ours = |cell| world.slots.taken_for(&world.flags, cell) == Some(goal);
    let is_at_peers =
        || world.others_at(index, next).any(is_peer) || world.footprint(index, next).any(is_ours);
    let is_goal_taken = || {
        left <= NEAR_GOAL
            && world.touches(index, next, Flag::SLOT)
            && world.touches(index, goal, Flag::SLOT)
    };
    // A suspect path may no longer lead to the goal.
    member.path_state < PathState::Suspect && (left == 1 || is_at_peers() || is_goal_taken())
}

fn settle(world: &mut World, index: usize, slot: Cell) {
    world.set_slot(index, Some(slot));
    if world.members[index].size == 1 && world.grid(index).moves(slot).len() == 2 {
        // It plugs a corridor, so routes through this cell may no longer be the best.
        world.flags.note_change(slot);
    }
}

/// Makes a member head for its goal again.
fn evict(world: &mut World, index: usize) {
    world.set_slot(index, None);
    world.members[index].reroute();
}

/// The free place that is nearest the goal, of those that a member can walk to and back from
/// without crossing a slot. If it is among slots, it first walks out of them. Returns an index
/// in `tree`.
fn walk_to_free(world: &World, index: usize, goal: Cell, tree: &mut SearchTree) -> Option<usize> {
    let (mut best, mut next) = (None, 0);
    tree.reset_to(world.space.area(), world.cell(index));
    while let Some(node) = tree.nodes.get(next).copied() {
        if is_free(world, index, goal, node.cell) {
            let key = (world.space.gap(node.cell, goal), next);
            best = Some(best.map_or(key, |best| key.min(best)));
        }
        let can_cross = !world.touches(index, node.cell, Flag::SLOT) || best.is_none();
        if can_cross
            && tree.nodes.len() < if best.is_some() { MOST_NEARBY_CELLS } else { BASE_CELLS }
        {
            let moves = world.grid(index).two_way_moves(node.cell);
            moves
                .filter(|&to| !world.touches(index, to, Flag::HELD))
                .for_each(|to| tree.branch(next, to));
        }
        next += 1;
    }
    best.map(|(_, place)| place)
}
