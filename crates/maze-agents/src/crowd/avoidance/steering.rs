//! Moves the units of one cell: each takes the next move of its path if that is free, and PIBT
//! settles the rest. A unit judges its other moves from its path alone.

use alloc::vec::Vec;

use crate::crowd::flags::{CellFlags, Flag};
use crate::crowd::member::Member;
use crate::crowd::navigation::directions::{OFFSETS, STRAIGHT};
use crate::crowd::navigation::nav_grid::NavGrid;
use crate::crowd::navigation::one_way::ReturnCache;
use crate::crowd::navigation::space::{KindId, Space};
use crate::crowd::world::World;
use crate::dice::Dice;
use crate::pibt::{Cell, Floor, Guide, Pibt, is_free};

/// A move's loss is what it adds to the unit's journey. Waiting loses this much.
const TICK: i32 = STRAIGHT as i32;
/// The loss of driving a unit from its slot. It is less than a tick, so that no unit waits instead.
const SHOVE: i32 = TICK - 4;
/// The loss of stepping into a lane.
const LANE: i32 = 8 * TICK;
/// The loss of a move after which the path must be found again.
const LOST: i32 = 4 * TICK;
/// The most that a move's cost adds to its loss, so that a key fits 32 bits.
const MOST_LOSS: f32 = (1 << 17) as f32;
/// A key is a move's loss, above three flags, four bits of chance, and the direction.
const LOSS_SHIFT: u32 = 10;
/// The key of a move that is not to be made.
const BARRED: i32 = i32::MAX & !7;

/// Reserves a cell for each pushable member of `order`, and for those that it pushes.
pub(crate) fn steer(world: &mut World, pibt: &mut Pibt, order: impl Iterator<Item = usize>) {
    let World { space, members, floor, flags, returns, dice, .. } = world;
    let mut steering = Steering { space, members, flags, returns, dice, kind: 0 };
    for index in order {
        if floor.is_decided(index) {
            continue;
        }
        match steering.clear_move(index, floor) {
            Some(next) => floor.reserve(index, next),
            None => _ = pibt.decide(&mut steering, floor, index),
        }
    }
}

struct Steering<'a> {
    space: &'a Space,
    members: &'a [Member],
    flags: &'a CellFlags,
    returns: &'a mut ReturnCache,
    dice: &'a mut Dice,
    /// The kind of the unit last ranked.
    kind: KindId,
}

impl Steering<'_> {
    /// The next cell of a member's path, if nothing is against its going there.
    #[inline(always)]
    fn clear_move(&self, agent: usize, floor: &Floor) -> Option<Cell> {
        let member = &self.members[agent];
        let (next, grid) = (member.active_path().ahead(1)?, self.space.of(member.kind));
        (is_free(self, floor, agent, next)
            && floor.occupant(next).is_none_or(|other| floor.is_decided(other))
            && !self.flags.has(next, Flag::LANE.or(Flag::UNPUSHABLE))
            && !member.is_queueing
            && grid.has_move(floor.now()[agent], next)
            && !grid.is_corridor(next))
        .then_some(next)
    }

    /// The key of each direction that is open to a member.
    #[inline]
    fn weigh(&mut self, agent: usize, pusher: Option<usize>, floor: &Floor) -> [i32; 8] {
        let (member, here) = (&self.members[agent], floor.now()[agent]);
        let (grid, way) = (self.space.of(member.kind), member.active_path());
        let mut keys: [i32; 8] = core::array::from_fn(|direction| BARRED | direction as i32);
        let mut open = self.open_directions(grid, here, floor);
        if open == 0 {
            return keys;
        }
        let (rejoins, lengths) = (way.rejoins(grid), lengths(grid, here, way.ahead(1)));
        let wanted =
            [2, 3].map(|moves| pusher.and_then(|it| self.members[it].active_path().ahead(moves)));
        // The longer it is driven along, the more it will pay to get out of the way.
        let hindrance = TICK * (1 + 2 * member.progress.shoves.min(1 << 10) as i32);
        let chance = self.dice.bits();
        while open != 0 {
            let direction = open.trailing_zeros() as usize & 7;
            open &= open - 1;
            let cell = grid.directions().after(here, direction);
            let change = rejoins.as_ref().and_then(|it| it.change(direction)).map(i32::from);
            let Some(change) = change.or_else(|| self.stray(agent, cell, floor)) else { continue };
            let (is_next, is_wanted) = (way.ahead(1) == Some(cell), wanted.contains(&Some(cell)));
            let is_occupied = floor.occupant(cell).is_some();
            let mut loss = lengths[direction] + change;
            loss += hindrance * i32::from(is_wanted & (loss > 0));
            if self.flags.has(cell, Flag::SLOT.or(Flag::LANE)) {
                loss = self.with_courtesy(loss, agent, cell, floor);
            }
            let flags =
                i32::from(is_wanted) << 2 | i32::from(is_occupied) << 1 | i32::from(!is_next);
            keys[direction] = loss << LOSS_SHIFT
                | flags << 7
                | ((chance >> (4 * direction) & 15) as i32) << 3
                | direction as i32;
        }
        keys
    }

    /// A bit for each move out of `here` to a cell that is not reserved, or under an unpushable unit.
    #[inline]
    fn open_directions(&self, grid: NavGrid<'_>, here: Cell, floor: &Floor) -> u8 {
        let exits = grid.exits(here);
        (0..8).fold(exits, |open, direction| {
            let cell = if exits >> direction & 1 == 1 {
                grid.directions().after(here, direction)
            } else {
                here
            };
            open & !(u8::from(floor.is_reserved(cell) | self.flags.has(cell, Flag::UNPUSHABLE))
                << direction)
        })
    }

    /// What is added to the journey by a move that does not rejoin the path nearby. Only a unit
    /// that is pushed makes one, and only if it can get back.
    fn stray(&mut self, agent: usize, to: Cell, floor: &Floor) -> Option<i32> {
        let (member, here) = (&self.members[agent], floor.now()[agent]);
        let is_allowed =
            floor.is_reserved(here) && self.returns.allows(self.space, member.kind, here, to);
        is_allowed.then_some(if member.active_path().is_empty() { 0 } else { LOST })
    }

    /// Adds to a move's loss for a unit that rests on `to`, or has claimed it as its lane.
    fn with_courtesy(&self, loss: i32, agent: usize, to: Cell, floor: &Floor) -> i32 {
        let (member, here) = (&self.members[agent], floor.now()[agent]);
        let is_resting = floor.occupant(to).is_some_and(|it| self.members[it].slot == Some(to));
        let is_own_way = member.active_path().ahead(1) == Some(to) && !member.is_queueing;
        let is_leaving = || {
            member.retreat.is_some()
                || self.flags.has(here, Flag::LANE)
                || self.space.of(member.kind).is_corridor(here)
        };
        let keeps_out = self.flags.has(to, Flag::LANE) && !(is_own_way && is_leaving());
        loss.max(if is_resting { SHOVE } else { loss }) + LANE * i32::from(keeps_out)
    }

    /// Adds a member's moves through portals and across seams: first if on its way, and else last.
    #[cold]
    fn add_links(&mut self, agent: usize, floor: &Floor, choices: &mut Vec<Cell>, first: usize) {
        let (member, here) = (&self.members[agent], floor.now()[agent]);
        for link in self.space.of(member.kind).links(here) {
            if self.flags.has(link.to, Flag::UNPUSHABLE) {
                continue;
            }
            if member.active_path().ahead(1) == Some(link.to) {
                choices.insert(first, link.to);
            } else if self.stray(agent, link.to, floor).is_some() {
                choices.push(link.to);
            }
        }
    }
}

/// The length of the move in each direction, stretched by how much costlier it is than that to `next`.
#[inline]
fn lengths(grid: NavGrid<'_>, here: Cell, next: Option<Cell>) -> [i32; 8] {
    let length = |(dx, dy)| i32::from(if dx * dy == 0 { STRAIGHT } else { grid.diagonal_length() });
    let lengths = OFFSETS.map(length);
    let Some(costs) = grid.uneven_costs(here) else { return lengths };
    let rates: [f32; 8] =
        core::array::from_fn(|direction| costs[direction] / lengths[direction] as f32);
    let on_path = next
        .and_then(|next| grid.directions().between(here, next))
        .map(|direction| rates[direction]);
    let rate = on_path.unwrap_or_else(|| rates.into_iter().fold(f32::INFINITY, f32::min));
    core::array::from_fn(|direction| {
        lengths[direction].max((costs[direction] / rate + 0.5).min(MOST_LOSS) as i32)
    })
}

impl Guide for Steering<'_> {
    #[inline]
    fn neighbors(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.space.of(self.kind).two_way_moves(cell).filter(|&to| !self.flags.has(to, Flag::HELD))
    }

    #[inline]
    fn is_wide(&self, cell: Cell) -> bool {
        self.space.of(self.kind).exits(cell).count_ones() >= 4
    }

    fn rank(
        &mut self,
        agent: usize,
        pusher: Option<usize>,
        floor: &Floor,
        choices: &mut Vec<Cell>,
    ) {
        let (member, here, first) = (&self.members[agent], floor.now()[agent], choices.len());
        self.kind = member.kind;
        if let Some(next) = pusher.and_then(|_| self.clear_move(agent, floor)) {
            return choices.extend([next, here]);
        }
        let (grid, keys) = (self.space.of(member.kind), self.weigh(agent, pusher, floor));
        let wait =
            if member.active_path().moves_left() == 0 { i32::MIN } else { TICK << LOSS_SHIFT };
        // Counting the lesser keys sorts them with no branch to mispredict.
        let lesser = |than: i32| keys.iter().map(|&key| usize::from(key < than)).sum::<usize>();
        let mut ranked = [here; 16];
        for (direction, &key) in keys.iter().enumerate() {
            ranked[(lesser(key) + usize::from(key >= wait)) & 15] =
                grid.directions().after(here, direction);
        }
        choices.extend_from_slice(&ranked);
        choices.truncate(first + 1 + lesser(BARRED));
        if grid.has_links(here) {
            self.add_links(agent, floor, choices, first);
        }
    }

    fn heads(&mut self, agent: usize, from: Cell, to: Cell, lead: usize) -> bool {
        let way = self.members[agent].active_path();
        let is_move = |at| way.ahead(at) == Some(from) && way.ahead(at + 1) == Some(to);
        (lead.saturating_sub(1)..=lead + 1).any(is_move)
    }

    #[inline]
    fn goal(&self, agent: usize) -> Option<Cell> {
        let member = &self.members[agent];
        let way = member.active_path();
        if way.beyond == 0 { way.end() } else { member.target() }
    }

    fn can_follow(&self, agent: usize, from: Cell, to: Cell) -> bool {
        let (member, grid) = (&self.members[agent], self.space.of(self.members[agent].kind));
        member.is_pushable() && grid.has_move(from, to) && grid.has_move(to, from)
    }

    #[inline]
    fn crossing(&self, from: Cell, to: Cell) -> Option<[Cell; 2]> {
        self.space.flanks(from, to)
    }
}
