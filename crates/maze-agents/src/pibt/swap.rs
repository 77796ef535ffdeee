//! PIBT's swap step: two agents that must pass in a corridor back out to a junction together.
//!
//! It only reorders an agent's choices, so it can never cause a collision.
//!
//! Keisuke Okumura, "Improving LaCAM for Scalable Eventually Optimal Multi-Agent Pathfinding",
//! IJCAI 2023, pages 243–251, <https://doi.org/10.24963/ijcai.2023/28>.

use super::floor::{Cell, Floor};
use super::guide::Guide;

/// What lies beyond a move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Beyond {
    DeadEnd,
    Corridor(Cell),
    Junction,
}

/// The agent that `agent` should back away from, instead of taking the first of its `choices`.
#[inline]
pub(super) fn partner(
    guide: &mut impl Guide,
    floor: &Floor,
    agent: usize,
    choices: &[Cell],
) -> Option<usize> {
    let (here, best) = (floor.now()[agent], choices[0]);
    if best == here || guide.is_wide(best) || beyond(guide, floor, here, best) == Beyond::Junction {
        return None;
    }
    let ahead = floor.occupant(best).filter(|&other| !floor.is_decided(other));
    let ahead = ahead.filter(|&other| must_pass(guide, floor, [agent, other], here, best));
    // An agent that would follow this one in, and then have to pass it, goes first.
    let partner = ahead.or_else(|| {
        let beside = choices[1..].iter().filter_map(|&cell| floor.occupant(cell));
        let mut beside = beside.filter(|&other| other != agent);
        beside.find(|&other| must_pass(guide, floor, [other, agent], here, best))
    });
    partner.filter(|_| leads_to_junction(guide, floor, best, here))
}

/// Whether pushing one agent down the corridor that begins with this move would leave it on the
/// wrong side of the other.
fn must_pass(
    guide: &mut impl Guide,
    floor: &Floor,
    [pusher, pushed]: [usize; 2],
    mut from: Cell,
    mut to: Cell,
) -> bool {
    let mut lead = 0;
    while guide.heads(pusher, from, to, lead) {
        match beyond(guide, floor, from, to) {
            Beyond::Junction => return false,
            Beyond::DeadEnd => return !guide.heads(pushed, from, to, lead),
            Beyond::Corridor(next) => (from, to, lead) = (to, next, lead + 1),
        }
    }
    guide.goal(pusher) == Some(from)
        && match guide.goal(pushed) {
            // Two that share a goal may arrive in either order.
            Some(goal) => goal != from && !guide.heads(pushed, from, to, lead),
            None => !has_room(guide, floor, from, to),
        }
}

fn leads_to_junction(guide: &impl Guide, floor: &Floor, from: Cell, to: Cell) -> bool {
    corridor(guide, floor, from, to).any(|(_, beyond)| beyond == Beyond::Junction)
}

fn has_room(guide: &impl Guide, floor: &Floor, from: Cell, to: Cell) -> bool {
    corridor(guide, floor, from, to)
        .any(|(cell, beyond)| beyond == Beyond::Junction || floor.occupant(cell).is_none())
}

/// The cells from `to` up to a junction or a dead end, or once round a ring.
fn corridor(
    guide: &impl Guide,
    floor: &Floor,
    from: Cell,
    to: Cell,
) -> impl Iterator<Item = (Cell, Beyond)> {
    let first = (to, beyond(guide, floor, from, to));
    core::iter::successors(Some(first), move |&(cell, onward)| match onward {
        Beyond::Corridor(next) if next != from && next != to => {
            Some((next, beyond(guide, floor, cell, next)))
        }
        _ => None,
    })
}

/// A bay in which an agent rests is no way on.
#[inline]
fn beyond(guide: &impl Guide, floor: &Floor, from: Cell, to: Cell) -> Beyond {
    let is_taken_bay = |cell: Cell| {
        floor.occupant(cell).is_some_and(|agent| guide.rests(agent, cell))
            && guide.neighbors(cell).nth(1).is_none()
    };
    let mut ways = guide.neighbors(to).filter(|&cell| cell != from && !is_taken_bay(cell));
    match (ways.next(), ways.next()) {
        (None, _) => Beyond::DeadEnd,
        (Some(next), None) => Beyond::Corridor(next),
        _ => Beyond::Junction,
    }
}
