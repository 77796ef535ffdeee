//! How long an online search runs on a prepared maze before the tiles take over its leg.
//!
//! A route over the tiles has a fixed cost, which an easy leg does not repay. So the online method
//! gets enough expansions for the legs on which it is quicker, and none where those are few. The
//! numbers are tuned on the `terrain` benchmark, and change only the speed. Distances are in cells.

use core::iter::successors;

use super::layer::View;
use super::query::Query;
use crate::prepared::Tables;
use crate::space::Goal;

/// Up to this distance A* is quicker whatever the costs, and gets so many expansions.
const BESIDE: (u64, u64) = (8, 400);
/// Up to this distance, A* that starts on the cheapest ground may go straight to the goal.
const STRAIGHT_RUN: u64 = 48;
/// Enough for A* to find that a low maximum cost rules the goal out.
const UNDER_A_CAP: u64 = 64;

/// Jumping usually beats the tiles where at most one cell in so many is costly.
const CELLS_PER_RARE: u64 = 512;
/// The jumps that take about as long as a short route over the tiles, where costs are rare.
const JUMPS: u64 = 320;
/// Among scattered walls, jumping is quicker only up to this distance, and gets so many jumps.
const NEAR_IN_CLUTTER: (u64, u64) = (32, 128);
const FAR_IN_CLUTTER: u64 = 32;
/// A start that is so far up a dead end is taken to be in a maze with few loops, where jumping wins.
const DEEP: usize = 12;

pub(super) fn of_a_star(view: &View<'_>, query: &Query, start: u32, goals: &[Goal]) -> u64 {
    let distance = distance(view, start, goals);
    if distance <= BESIDE.0 {
        BESIDE.1
    } else if distance <= STRAIGHT_RUN && view.graph.cost(start) == view.graph.cost_range[0] {
        2 * distance
    } else if query.max_cost < f64::INFINITY {
        UNDER_A_CAP
    } else {
        0
    }
}

/// `None` if the tiles never take over.
pub(super) fn of_jumps(
    tables: &Tables,
    view: &View<'_>,
    start: u32,
    goals: &[Goal],
) -> Option<u64> {
    rivals_jumps(tables, view).then_some(())?;
    let (distance, (near, jumps)) = (distance(view, start, goals), NEAR_IN_CLUTTER);
    if tables.is_cluttered {
        return Some(if distance <= near { jumps } else { FAR_IN_CLUTTER });
    }
    let (dead_ends, numbering) = (&view.index().ok()?.dead_ends, &view.graph.space.numbering);
    let parent = |&cell: &u32| Some(numbering.step(cell, dead_ends.toward_parent(cell)?));
    let is_deep = successors(Some(start), parent).nth(DEEP).is_some();
    // The more cells are costly, the longer a jump takes and the more of them a leg needs.
    (!is_deep).then(|| 2 + (JUMPS + 2 * distance) * rarity(view).pow(2) / CELLS_PER_RARE.pow(2))
}

/// Whether the tiles are worth their upkeep on a maze where a search can jump. With no costs they
/// are not worth repairing, and with rare ones not worth making.
pub(super) fn rivals_jumps(tables: &Tables, view: &View<'_>) -> bool {
    match view.uneven {
        0 => !tables.awaits_repair() && tables.has_tiles(),
        _ => rarity(view) < CELLS_PER_RARE || tables.has_tiles(),
    }
}

/// The cells for each that is costly, up to [`CELLS_PER_RARE`].
fn rarity(view: &View<'_>) -> u64 {
    let rarity = (view.graph.map.size().area() as u64).checked_div(view.uneven.into());
    rarity.map_or(CELLS_PER_RARE, |rarity| rarity.min(CELLS_PER_RARE))
}

/// The Chebyshev distance to the nearest goal. Goals that are too many to list may be at the start.
fn distance(view: &View<'_>, start: u32, goals: &[Goal]) -> u64 {
    let numbering = &view.graph.space.numbering;
    let (from, spots) = (numbering.spot(start), goals.iter().map(|goal| numbering.spot(goal.cell)));
    spots.map(|to| to.x.abs_diff(from.x).max(to.y.abs_diff(from.y))).min().unwrap_or(0).into()
}
