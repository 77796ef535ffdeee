//! Units with the same goal are interchangeable, so instead of passing one another they exchange
//! slots.

use crate::crowd::member::Member;
use crate::crowd::navigation::space::Space;
use crate::crowd::world::World;

/// Exchanges the slots of peers of which one would otherwise have to pass the other.
pub(crate) fn swap_slots(world: &mut World, slotted: &[usize]) {
    let World { space, members, floor, .. } = world;
    // Each exchange lowers the sum of the squares of the moves left, so this ends.
    let mut has_swapped = true;
    while core::mem::take(&mut has_swapped) {
        for mut index in slotted.iter().copied() {
            while let Some(other) = members[index].path.ahead(1).and_then(|it| floor.occupant(it))
                && let Ok([member, peer]) = members.get_disjoint_mut([index, other])
                && must_pass(member, peer)
                && are_interchangeable(space, member, peer)
            {
                member.exchange(peer);
                (index, has_swapped) = (other, true);
            }
        }
    }
}

fn must_pass(member: &Member, ahead: &Member) -> bool {
    member.goal == ahead.goal
        && (member.path.moves_left() > ahead.path.moves_left().saturating_add(1)
            || ahead.path.ahead(1) == member.path.ahead(0))
}

fn are_interchangeable(space: &Space, a: &Member, b: &Member) -> bool {
    let can_swap = |it: &Member| {
        let is_free = it.is_pushable() && !it.is_scripted && it.retreat.is_none();
        is_free && it.slot.is_some() && !it.path.is_empty() && it.path.beyond == 0
    };
    let can_walk = |it: &Member, other: &Member| {
        let (grid, cells) = (space.of(it.kind), other.path.cells());
        cells.clone().all(|cell| grid.fits(cell))
            && cells.clone().zip(cells.skip(1)).all(|(from, to)| grid.has_move(from, to))
    };
    can_swap(a) && can_swap(b) && (a.kind == b.kind || can_walk(a, b) && can_walk(b, a))
}
