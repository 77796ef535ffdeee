//! Moves the large units, and decides who gives way when a unit meets a large or held one.
//!
//! It is priority inheritance, as in PIBT. Units take their turns by priority, and one that is blocked
//! lends its turn to each blocker. But one move seldom takes a unit out of a large one's path. So a
//! blocker that rests, or waits for a unit in that chain of inheritance, is given a *retreat*: a whole
//! path out of the way. It is pushed one cell only if it cannot follow that. A unit that is making its
//! way through others flags the next cells of its path as a *lane*, which others keep out of.
//!
//! A *small* unit covers one cell. A *place* is a position of a unit's top-left cell. The *requester*
//! is the last unit in the chain: the one whose blocker is being moved.
//!
//! The invariant: a large unit enters only cells that are not reserved, and whose occupants have
//! already chosen to leave. No unit of one cell enters a cell that a large one is on.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::detours::detour;
use super::retreats;
use super::steering::steer;
use crate::crowd::budget::Work;
use crate::crowd::flags::Flag;
use crate::crowd::member::{Member, PathState, Priority};
use crate::crowd::navigation::search_tree::SearchTree;
use crate::crowd::routing::pathfinder::Pathfinder;
use crate::crowd::world::World;
use crate::pibt::{Cell, Pibt};

/// The longest chain of inheritance, which bounds the recursion.
const LONGEST_CHAIN: usize = 48;
/// A priority that has been inherited this often starts no more retreats. Otherwise, in a packed
/// crowd, retreats would keep causing others long after the first unit had passed.
const MOST_INHERITANCES: u32 = 2;
/// The ticks without progress for which a unit takes detours. For three times as long it then
/// takes none, since they may be leading it in circles.
const DETOUR_TICKS: u32 = 16;
/// A unit that is kept waiting looks for a detour once in so many ticks.
const DETOUR_PERIOD: u32 = 8;
/// A resting unit must retreat farther than this many moves only if there is no quicker way round it.
const SHORT_RETREAT: u32 = 6;
/// After being blocked for this many ticks, the first unit of a chain gives up its priority.
const LONGEST_LEAD: u32 = 32;
/// The moves of lane that a large unit claims when nobody is in its way.
const SHORT_LANE: usize = 2;

#[derive(Clone, Debug, Default)]
pub(crate) struct RightOfWay {
    order: Vec<(Reverse<Priority>, usize)>,
    stages: Vec<Stage>,
    /// The chain of inheritance: the members whose turns are under way. Each is blocked by the next.
    chain: Vec<usize>,
    tree: SearchTree,
}

/// How far a member has got on this tick.
#[derive(Clone, Copy, Debug, Default)]
struct Stage {
    has_begun: bool,
    has_lane: bool,
}

impl RightOfWay {
    /// Reserves the moves of the large units and of those that retreat, within about `credit` work.
    pub(crate) fn direct(
        &mut self,
        world: &mut World,
        pibt: &mut Pibt,
        pathfinder: &mut Pathfinder,
        credit: Work,
    ) {
        self.order.clear();
        for index in 0..world.members.len() {
            retreats::check(world, index);
            let member = &world.members[index];
            let needs_turn = |next| {
                member.size > 1
                    || member.retreat.is_some()
                    || world.flags.has(next, Flag::UNPUSHABLE)
            };
            if member.active_path().ahead(1).is_some_and(needs_turn) {
                self.order.push((Reverse(member.priority()), index));
            } else {
                world.members[index].progress.blocked = 0;
            }
        }
        self.order.sort_unstable();
        self.stages.clear();
        self.stages.resize(world.members.len(), Stage::default());
        let Self { order, stages, chain, tree } = self;
        let mut turns = Turns { world, pibt, pathfinder, stages, chain, tree, credit };
        order.iter().for_each(|&(_, index)| turns.take_turn(index, Demand::None));
    }
}

/// What is asked of a member on its turn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Demand {
    None,
    /// To get off the place that the requester wants, or to work toward that.
    MakeWay(Cell),
    /// To get off that place with this move.
    Sidestep(Cell),
}

struct Turns<'a> {
    world: &'a mut World,
    pibt: &'a mut Pibt,
    pathfinder: &'a mut Pathfinder,
    stages: &'a mut [Stage],
    chain: &'a mut Vec<usize>,
    tree: &'a mut SearchTree,
    credit: Work,
}

impl Turns<'_> {
    fn member(&self, index: usize) -> &Member {
        &self.world.members[index]
    }

    fn is_pending(&self, index: usize) -> bool {
        !self.stages[index].has_begun
            && !self.world.floor.is_decided(index)
            && !self.member(index).is_held
    }

    /// The units that a member would overlap on `place`.
    fn blockers(&self, index: usize, place: Option<Cell>) -> Vec<usize> {
        let mut blockers: Vec<_> =
            place.into_iter().flat_map(|it| self.world.others_at(index, it)).collect();
        blockers.sort_unstable();
        blockers.dedup();
        blockers
    }

    fn take_turn(&mut self, index: usize, demand: Demand) {
        if !self.is_pending(index) || self.chain.len() >= LONGEST_CHAIN {
            return;
        }
        self.stages[index].has_begun = true;
        let is_advancing =
            !matches!(demand, Demand::Sidestep(_)) && self.follow_path(index, demand);
        let blocked = &mut self.world.members[index].progress.blocked;
        *blocked = if is_advancing { 0 } else { blocked.saturating_add(1) };
        match (self.member(index).size, demand) {
            (1, Demand::None) if self.member(index).retreat.is_none() => {}
            (1, _) => self.steer_small(index, demand),
            _ if is_advancing => {}
            (_, Demand::MakeWay(place) | Demand::Sidestep(place))
                if self.sidestep(index, place) => {}
            _ => self.reserve(index, self.world.cell(index)),
        }
    }

    /// Clears the next place of a member's path, and says whether it is clear. A large member takes it.
    fn follow_path(&mut self, index: usize, demand: Demand) -> bool {
        self.revise_path(index);
        let (world, member) = (&*self.world, self.member(index));
        let Some(next) = member.active_path().ahead(1) else { return false };
        let is_in_lane = |cell| world.touches(index, cell, Flag::LANE);
        if demand == Demand::None
            && member.retreat.is_none()
            && is_in_lane(next)
            && !is_in_lane(world.cell(index))
        {
            return false;
        }
        for passer in retreats::passers(self.world, index, &[index]) {
            self.claim_lane(passer, retreats::LANE);
        }
        let blockers = self.blockers(index, Some(next));
        let leads = self.chain.is_empty() && blockers.iter().any(|&it| self.is_pending(it));
        if leads && self.member(index).progress.blocked % LONGEST_LEAD == LONGEST_LEAD - 1 {
            self.world.members[index].stand_down();
        }
        self.chain.push(index);
        blockers.iter().for_each(|&blocker| self.clear(index, blocker, next));
        self.chain.pop();
        if self.member(index).size == 1 {
            return !self.world.flags.has(next, Flag::UNPUSHABLE);
        }
        let is_clear =
            self.member(index).active_path().ahead(1) == Some(next) && self.is_clear(index, next);
        if is_clear {
            self.reserve(index, next);
        }
        self.claim_lane(
            index,
            if is_clear && self.member(index).retreat.is_none() {
                SHORT_LANE
            } else {
                retreats::LANE
            },
        );
        is_clear
    }

    /// Has a member retreat if it waits for a unit that waits for it, or else go round what will
    /// not move.
    fn revise_path(&mut self, index: usize) {
        let (member, blockers) =
            (self.member(index), self.blockers(index, self.member(index).active_path().ahead(1)));
        if blockers.iter().any(|blocker| self.chain.contains(blocker)) {
            self.retreat(index);
            return;
        }
        let blocked = member.progress.blocked;
        let others = || blockers.iter().map(|&other| self.member(other));
        let is_obstacle = |other: &Member| {
            let stands = other.active_path().moves_left() == 0
                && (other.slot.is_some() || !other.is_pushable());
            (member.size > 1 || !other.is_pushable())
                && (stands || member.size == 1 && other.progress.blocked == 0)
        };
        let makes_way =
            |other: &Member| other.retreat.as_ref().is_some_and(|it| it.passer == member.unit);
        if member.retreat.is_none()
            && self.credit > 0
            && blocked % DETOUR_PERIOD == 0
            && (member.progress.stalled / DETOUR_TICKS).is_multiple_of(4)
            && others().any(is_obstacle)
            && !others().any(makes_way)
        {
            self.credit -= detour(self.world, index, self.tree);
        }
    }

    /// Gets `blocker` off the place that the requester wants, unless `blocker` outranks it.
    fn clear(&mut self, index: usize, blocker: usize, place: Cell) {
        let (member, other) = (self.member(index), self.member(blocker));
        if other.is_held && member.retreat.is_some() {
            return retreats::end(self.world, index);
        }
        if other.is_held && member.progress.blocked % DETOUR_PERIOD == 0 {
            return self.world.members[index].request_path(PathState::Suspect);
        }
        if !self.is_pending(blocker)
            || member.size == 1 && other.size == 1
            || member.active_path().ahead(1) != Some(place)
        {
            return;
        }
        let priority = self.chain.iter().map(|&it| self.member(it).priority()).max();
        let is_in_chain = |unit| self.chain.iter().any(|&it| self.member(it).unit == unit);
        let must_retreat = match (&other.retreat, other.active_path().ahead(1)) {
            (Some(retreat), None)
                if Some(retreat.priority) > priority && !is_in_chain(retreat.passer) =>
            {
                return;
            }
            (_, None) => true,
            // A small unit that is walking away needs no retreat.
            (None, Some(next)) if other.size == 1 => {
                member.progress.blocked > 0
                    || self.world.footprint(index, place).any(|cell| cell == next)
            }
            _ => false,
        };
        if must_retreat {
            self.retreat(blocker);
        }
        if self.member(index).active_path().ahead(1) == Some(place) {
            self.take_turn(blocker, Demand::MakeWay(place));
        }
    }

    /// Sends a member out of the paths of the chain. If it rests, the requester may go round it instead.
    fn retreat(&mut self, index: usize) {
        if self.credit <= 0
            || self
                .chain
                .iter()
                .any(|&it| self.member(it).priority().inheritances >= MOST_INHERITANCES)
        {
            return;
        }
        let (retreat, work) = retreats::find(self.world, index, self.chain, self.tree);
        self.credit -= work;
        let moves = retreat.as_ref().map_or(u32::MAX, |retreat| retreat.path.moves_left());
        let rests = self.member(index).slot == Some(self.world.cell(index)) || retreat.is_none();
        let can_stay =
            rests && moves > SHORT_RETREAT && self.goes_round(index, moves.saturating_mul(2));
        if !can_stay && retreat.is_some() {
            self.world.members[index].retreat = retreat;
        }
    }

    /// Routes the requester round `blocker`, if that adds at most `extra` moves.
    fn goes_round(&mut self, blocker: usize, extra: u32) -> bool {
        let [index] = self.chain[..] else { return false };
        let member = self.member(index);
        if member.retreat.is_some()
            || member.progress.detour > 2 * SHORT_RETREAT
            || !member.progress.blocked.is_multiple_of(2 * DETOUR_PERIOD)
        {
            return false;
        }
        let cells: Vec<Cell> = self.world.footprint(blocker, self.world.cell(blocker)).collect();
        let (is_found, work) = self.pathfinder.route_round(self.world, index, &cells, extra);
        self.credit -= work;
        is_found
    }

    /// The cells that the requester would cover on `place`.
    fn wanted(&self, place: Cell) -> Vec<Cell> {
        self.chain.last().into_iter().flat_map(|&it| self.world.footprint(it, place)).collect()
    }

    /// Runs PIBT from a small member. The cells that the requester wants are closed meanwhile, so that
    /// it pushes nobody there, unless its own retreat lies that way.
    fn steer_small(&mut self, index: usize, demand: Demand) {
        let member = self.member(index);
        let way_out = member.retreat.as_ref().and_then(|retreat| retreat.path.ahead(1));
        let mut closed = match demand {
            Demand::None => Vec::new(),
            Demand::MakeWay(place) | Demand::Sidestep(place) => self.wanted(place),
        };
        if matches!(demand, Demand::MakeWay(_))
            && way_out.is_some_and(|next| closed.contains(&next))
        {
            closed.clear();
        }
        closed.retain(|&cell| !self.world.floor.is_reserved(cell));
        closed.iter().for_each(|&cell| self.world.floor.set_closed(cell, true));
        steer(self.world, self.pibt, [index].into_iter());
        let floor = &mut self.world.floor;
        for cell in closed {
            floor.set_closed(cell, floor.has_move(cell, cell));
        }
    }

    /// Moves a large member one cell, off the place that the requester wants, if those
    /// that it then blocks can do the same. Says whether it moves.
    fn sidestep(&mut self, index: usize, place: Cell) -> bool {
        let (wanted, tie_break) = (self.wanted(place), self.world.dice.bits());
        let (world, here) = (&*self.world, self.world.cell(index));
        let is_possible = |cell| {
            let can_leave =
                |other| other == index || self.is_pending(other) || world.floor.is_decided(other);
            !wanted.contains(&cell)
                && !world.floor.is_reserved(cell)
                && world.floor.occupant(cell).is_none_or(can_leave)
        };
        let key = |to: Cell| {
            let in_lanes =
                world.footprint(index, to).filter(|&it| world.flags.has(it, Flag::LANE)).count();
            let is_off_way = world.members[index].active_path().ahead(1) != Some(to);
            (
                world.others_at(index, to).count() + in_lanes,
                is_off_way,
                tie_break.rotate_left(to),
                to,
            )
        };
        let moves = world.grid(index).two_way_moves(here);
        let mut moves: Vec<_> =
            moves.filter(|&to| world.footprint(index, to).all(is_possible)).map(key).collect();
        moves.sort_unstable();
        self.chain.push(index);
        let to = moves.into_iter().map(|(.., to)| to).find(|&to| {
            self.blockers(index, Some(to)).into_iter().all(|blocker| {
                self.take_turn(blocker, Demand::Sidestep(to));
                self.world.floor.is_decided(blocker)
                    && self.world.floor.next()[blocker] != self.world.cell(blocker)
            }) && self.is_clear(index, to)
        });
        self.chain.pop();
        to.inspect(|&to| self.reserve(index, to)).is_some()
    }

    /// Whether a large member can move to `place`.
    fn is_clear(&self, index: usize, place: Cell) -> bool {
        let (world, floor) = (&*self.world, &self.world.floor);
        let has_chosen = |other| other == index || floor.is_decided(other);
        let is_free =
            |cell| !floor.is_reserved(cell) && floor.occupant(cell).is_none_or(has_chosen);
        world.grid(index).has_move(world.cell(index), place)
            && world.footprint(index, place).all(is_free)
    }

    fn reserve(&mut self, index: usize, place: Cell) {
        self.world.footprint(index, place).for_each(|cell| self.world.close(cell));
        self.world.floor.reserve(index, place);
    }

    /// Flags the next `moves` places of a member's path as a lane.
    fn claim_lane(&mut self, index: usize, moves: usize) {
        if !core::mem::replace(&mut self.stages[index].has_lane, moves > SHORT_LANE) {
            let World { space, members, flags, .. } = &mut *self.world;
            let member = &members[index];
            // A small unit's own cell is flagged too, since only a unit that is in a lane may use it.
            for place in member.active_path().cells().take(1 + moves).skip((member.size > 1).into())
            {
                space.footprint(place, member.size.into()).for_each(|cell| flags.add_lane(cell));
            }
        }
    }
}
