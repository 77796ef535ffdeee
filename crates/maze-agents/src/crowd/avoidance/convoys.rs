//! Large units that follow one another share the priority of the first.
//!
//! Otherwise the right of way at a narrow place would change sides after every unit, and each
//! change drives the other side out again.

use crate::crowd::member::{Convoy, Priority};
use crate::crowd::world::World;

/// The ticks for which a unit keeps its leader's priority after it was last close behind it.
const MEMORY: u32 = 96;
/// How many moves ahead a unit looks for a leader.
const SIGHT: usize = 3;
/// The moves over which a unit's heading is taken.
const HEADING: usize = 8;

/// Lets a member take the priority of a unit just ahead that goes the same way, if that is higher.
pub(crate) fn join(world: &mut World, index: usize) {
    let member = &world.members[index];
    let Some(ahead) = member.path.cells().take(1 + SIGHT).last().filter(|_| member.size > 1) else {
        return;
    };
    let heading = |index: usize, skipped: usize| {
        let cells = world.members[index].path.cells().take(skipped + HEADING);
        let [from, to] =
            [cells.clone().nth(skipped), cells.last()].map(|it| it.map(|it| world.space.point(it)));
        Some(to? - from?)
    };
    let leads = |&other: &usize| {
        let headings = heading(index, SIGHT).zip(heading(other, 0));
        world.members[other].size > 1
            && headings.is_some_and(|(a, b)| a.dx * b.dx + a.dy * b.dy > 0)
    };
    let best = world
        .others_at(index, ahead)
        .filter(leads)
        .map(|it| world.members[it].own_priority())
        .max();
    let priority = best
        .map(|priority| Priority { seniority: priority.seniority.saturating_sub(1), ..priority });
    if let Some(priority) = priority.filter(|&priority| priority >= member.own_priority()) {
        world.members[index].convoy = Some(Convoy { priority, ticks: MEMORY }.into());
    }
}
