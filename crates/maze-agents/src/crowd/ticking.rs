//! The order of a tick: paths first, then the choice of moves, and then the moves themselves.
//!
//! A large crowd does not fit the processor's cache, so the parts do not each go through it. Two
//! surveys list the few units that each part is concerned with.

use alloc::vec::Vec;

use super::arrival::settling::Settler;
use super::arrival::swapping::swap_slots;
use super::avoidance::corridors::Gates;
use super::avoidance::jams::Jams;
use super::avoidance::retreats;
use super::avoidance::right_of_way::RightOfWay;
use super::avoidance::steering::steer;
use super::budget::{BACKGROUND_SHARE, Work};
use super::routing::pathfinder::Pathfinder;
use super::routing::router::Router;
use super::routing::validation::Validation;
use super::unit::Move;
use super::world::World;
use crate::pibt::Pibt;

/// The parts of a tick, each with what it keeps from one to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Ticker {
    pub(super) pathfinder: Pathfinder,
    pub(super) validation: Validation,
    pub(super) router: Router,
    pub(super) jams: Jams,
    settler: Settler,
    gates: Gates,
    right_of_way: RightOfWay,
    pibt: Pibt,
    /// Each small member that is on its way: its age, inverted, above its index.
    order: Vec<u64>,
    moves: Vec<Move>,
}

impl Ticker {
    pub(super) fn tick(&mut self, world: &mut World, budget: Work) -> &[Move] {
        let credit = self.update_paths(world, budget);
        // Units that are already on their way keep a share, however many are waiting.
        self.choose_moves(world, (credit / 2).max(budget / 4).max(1));
        self.make_moves(world);
        &self.moves
    }

    /// Returns what is left of the budget.
    fn update_paths(&mut self, world: &mut World, budget: Work) -> Work {
        let Self { pathfinder, validation, router, settler, .. } = self;
        let background = (budget / BACKGROUND_SHARE).max(1);
        let mut credit = budget - validation.run(world, background) - settler.move_up(world);
        settler.slotted.clear();
        for index in 0..world.members.len() {
            router.survey(world, index);
            settler.survey(world, index);
        }
        credit -= settler.claim(world, pathfinder, budget / 2);
        // A unit that has just gained or lost a slot needs a path on this tick too.
        settler.slotted.iter().for_each(|&index| router.survey(world, index));
        credit = router.serve(world, pathfinder, credit);
        if credit > 0 {
            router.refresh(world, pathfinder, background);
        }
        swap_slots(world, &settler.slotted);
        credit - background
    }

    fn choose_moves(&mut self, world: &mut World, credit: Work) {
        self.order.clear();
        let mut has_unpushable = false;
        for index in 0..world.members.len() {
            let member = &mut world.members[index];
            member.is_queueing = false;
            has_unpushable |=
                !member.is_pushable() || member.retreat.is_some() || member.progress.blocked > 0;
            if member.size == 1 && member.active_path().moves_left() > 0 {
                self.order.push(u64::from(!member.progress.age) << 32 | index as u64);
                self.jams.survey(member, index);
                self.gates.survey(world, index);
            }
        }
        self.jams.direct(world, credit);
        self.gates.direct(world);
        if has_unpushable {
            self.right_of_way.direct(world, &mut self.pibt, &mut self.pathfinder, credit);
        }
        self.order.sort_unstable();
        if self.gates.has_queue {
            self.order.retain(|&key| !world.members[key as u32 as usize].is_queueing);
        }
        steer(world, &mut self.pibt, self.order.iter().map(|&key| key as u32 as usize));
    }

    fn make_moves(&mut self, world: &mut World) {
        self.moves.clear();
        let mut large = Vec::new();
        for index in 0..world.members.len() {
            if world.members[index].retreat.is_some() {
                retreats::update(world, index);
            }
            let (member, floor) = (&mut world.members[index], &world.floor);
            let (from, to, grid) =
                (floor.now()[index], floor.next()[index], world.space.of(member.kind));
            if floor.is_decided(index) && from != to {
                member.note_move(grid, to);
                let [from, to] = [from, to].map(|cell| world.space.point(cell));
                self.moves.push(Move { unit: member.unit, from, to });
                if member.size > 1 {
                    large.push(index);
                }
            } else {
                member.progress.shoves = 0;
            }
            member.note_tick();
        }
        // Members are in order of unit but for removals, and this sort is quick on such a list.
        self.moves.sort_by_key(|step| step.unit);
        large.iter().for_each(|&index| world.cover(index, false));
        world.floor.advance();
        large.iter().for_each(|&index| world.cover(index, true));
        world.reopen();
        world.flags.clear_lanes();
    }
}
