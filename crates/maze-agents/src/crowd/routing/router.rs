//! Spends a tick's budget on the paths that are wanted most.
//!
//! Units with no path come first, then those whose path is suspect, and among each those that
//! have waited longest. At least one is served on every tick. Many that share a goal share a field.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::flow_field::FlowField;
use super::pathfinder::{Pathfinder, approaches, crosses, find_corridor_blockers};
use crate::crowd::budget::{self, BACKGROUND_SHARE, PER_FIELD_CELL, Work};
use crate::crowd::flags::Flag;
use crate::crowd::member::{Member, PathState};
use crate::crowd::navigation::search_tree::SearchTree;
use crate::crowd::path::Path;
use crate::crowd::world::World;

/// The fewest units that share a field.
const LEAST_SHARERS: usize = 8;
/// A field that reaches a unit has about this many cells, times the square of the unit's moves.
const FIELD_CELLS: Work = 3;
/// A field has room for so many cells from the start, since copying it to grow would stall a tick.
const RESERVED_CELLS: usize = 1 << 20;
/// The ticks of waiting after which a suspect path is as urgent as one that is missing.
const SUSPECT_DELAY: u32 = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Router {
    pub(crate) field: Option<FlowField>,
    /// The last member whose stale path was found again.
    pub(crate) cursor: usize,
    /// The work that refreshing has taken from the ticks to come.
    pub(crate) debt: u32,
    /// The members that want a search, the most urgent first.
    wanting: Vec<(Reverse<u32>, u32)>,
    /// The last field's memory.
    spare: SearchTree,
}

impl Router {
    /// Serves the members that want a search, and returns what is left of `credit`.
    pub(crate) fn serve(
        &mut self,
        world: &mut World,
        pathfinder: &mut Pathfinder,
        mut credit: Work,
    ) -> Work {
        self.wanting.sort();
        self.wanting.dedup();
        credit -= self.serve_by_field(world, credit - credit / BACKGROUND_SHARE);
        for turn in 0..self.wanting.len() {
            let index = self.wanting[turn].1 as usize;
            let member = &world.members[index];
            if member.path_state <= PathState::Stale
                || self.field.as_ref().is_some_and(|it| serves(it, member))
            {
                continue;
            }
            let work = pathfinder.route(world, index);
            credit -= work;
            let member = &mut world.members[index];
            if member.path.is_empty() && member.slot.is_some() {
                world.set_slot(index, None);
                world.slots.is_unsettled = true;
                world.members[index].reroute();
                credit -= pathfinder.route(world, index);
            } else if self.field.is_none() && self.is_worth_a_field(world, index, work) {
                self.begin_field(world, index);
                credit -= self.serve_by_field(world, credit);
            }
            if credit <= 0 {
                break;
            }
        }
        for (_, index) in self.wanting.drain(..) {
            let Member { path_state, progress, .. } = &mut world.members[index as usize];
            progress.waited =
                progress.waited.saturating_add((*path_state > PathState::Stale).into());
        }
        credit
    }

    /// Lists a member if it wants a search, as it does if its next move has been blocked.
    #[inline]
    pub(crate) fn survey(&mut self, world: &mut World, index: usize) {
        let member = &mut world.members[index];
        if let (Some(here), Some(next)) = (member.path.ahead(0), member.path.ahead(1))
            && !world.space.of(member.kind).has_move(here, next)
        {
            member.reroute();
        } else if member.path.is_running_out() {
            member.request_path(PathState::Suspect);
        }
        if member.path_state > PathState::Stale {
            let head_start =
                if member.path_state == PathState::Missing { SUSPECT_DELAY } else { 0 };
            let urgency = member.progress.waited.saturating_add(head_start);
            self.wanting.push((Reverse(urgency), index as u32));
        }
    }

    /// Whether the member's peers would take more work than a field, if each took as much as it did.
    fn is_worth_a_field(&self, world: &World, index: usize, work: Work) -> bool {
        let member = &world.members[index];
        let Some(goal) = member.goal.filter(|_| member.slot.is_none()) else { return false };
        let moves = Work::from(member.path.moves_left());
        let cells = (FIELD_CELLS * moves * moves).min(world.space.area() as Work);
        let pays = |sharers: usize| {
            sharers >= LEAST_SHARERS && sharers as Work * work > PER_FIELD_CELL * cells
        };
        let is_peer = |&&(_, other): &&(_, u32)| {
            let other = &world.members[other as usize];
            (other.goal, other.kind, other.slot) == (member.goal, member.kind, None)
                && other.path_state > PathState::Stale
        };
        moves > 0
            && pays(world.slots.sharers(goal))
            && pays(self.wanting.iter().filter(is_peer).count())
    }

    fn begin_field(&mut self, world: &World, index: usize) {
        let Member { goal: Some(goal), kind, .. } = world.members[index] else { return };
        let mut tree = core::mem::take(&mut self.spare);
        let ends = approaches(world, index, goal, &mut tree);
        tree.clear(world.space.area());
        tree.nodes.reserve(world.space.area().min(RESERVED_CELLS));
        self.field = Some(FlowField::toward(kind, goal, tree, &ends));
    }

    /// Spreads the field and hands out its paths, for about `allowed` work. Returns the work done.
    fn serve_by_field(&mut self, world: &mut World, allowed: Work) -> Work {
        let Some(field) = &mut self.field else { return 0 };
        let wanting = self.wanting.iter().map(|&(_, index)| index as usize);
        let mut sharers: Vec<usize> =
            wanting.filter(|&it| serves(field, &world.members[it])).collect();
        let (mut work, mut has_failed) = (0, false);
        loop {
            sharers.retain(|&index| {
                let Some(place) = field.settled(world.cell(index)).filter(|_| work <= allowed)
                else {
                    return true;
                };
                let is_sound = hand_out(field, place, world, index);
                work += 4 * budget::of_steps(world.members[index].path.moves_left() as usize);
                has_failed |= !is_sound;
                false
            });
            if work > allowed || sharers.is_empty() || field.is_complete() {
                break;
            }
            let (grid, flags) = (world.space.of(field.kind), &world.flags);
            let is_held = |cell| flags.any(grid.footprint(cell), Flag::HELD);
            let stride = (sharers.len() as Work).max(256).saturating_mul(4).min(allowed - work + 1);
            work += field.spread(grid, is_held, stride) + budget::of_steps(sharers.len());
        }
        let is_reached = |&index: &usize| field.settled(world.cell(index)).is_some();
        if has_failed
            || sharers.is_empty()
            || field.is_complete() && !sharers.iter().any(is_reached)
        {
            self.spare = self.field.take().map(|field| field.tree).unwrap_or_default();
        }
        work
    }

    /// Finds some of the stale paths again, in turn, for about `allowed` work a tick.
    pub(crate) fn refresh(
        &mut self,
        world: &mut World,
        pathfinder: &mut Pathfinder,
        allowed: Work,
    ) {
        let mut debt = Work::from(self.debt) - allowed;
        for _ in 0..world.members.len() {
            if debt >= 0 {
                break;
            }
            self.cursor = if self.cursor < world.members.len() - 1 { self.cursor + 1 } else { 0 };
            let member = &world.members[self.cursor];
            if member.path_state == PathState::Stale
                && member.path.moves_left() > 1
                && member.progress.detour == 0
                && member.retreat.is_none()
            {
                debt += pathfinder.route(world, self.cursor);
                if world.members[self.cursor].path.is_empty() {
                    // Its slot may be what it cannot reach.
                    world.members[self.cursor].request_path(PathState::Suspect);
                }
            }
        }
        self.debt = debt.clamp(0, u32::MAX.into()) as u32;
    }
}

fn serves(field: &FlowField, member: &Member) -> bool {
    (member.goal, member.kind, member.slot) == (Some(field.goal), field.kind, None)
        && member.path_state > PathState::Stale
}

/// Gives a member the path from the field's node at `place`, unless a change has blocked it.
fn hand_out(field: &FlowField, place: usize, world: &mut World, index: usize) -> bool {
    let mut path = Path::default();
    path.set(field.tree.path(place));
    let grid = world.grid(index);
    let mut moves = path.cells().zip(path.cells().skip(1));
    if field.is_outdated
        && (!moves.all(|(from, to)| grid.has_move(from, to))
            || crosses(world, index, &path, Flag::HELD))
    {
        return false;
    }
    drop(moves);
    let is_obstructed = find_corridor_blockers(world, index, &path, &mut Vec::new()) > 0.0;
    let member = &mut world.members[index];
    member.path = path;
    member.note_search();
    if field.is_outdated || is_obstructed {
        member.request_path(PathState::Stale);
    }
    true
}
