//! Which hops into a corner can go on to another corner as part of a shortest route.
//!
//! A direct hop's moves can be made in any order. So if any move of one hop and any move of the next
//! could together be cut short, no shortest route has the two in a row. A cell that faces a slanting
//! wall sees a corner at each step of it, and this rules out nearly all of those.

use alloc::vec::Vec;

use super::corners::Corners;
use super::graph::Graph;
use crate::cells::Spot;
use crate::uniform::Metric;

/// Hops with the same moves: by the sign of each axis, and by which axis is longer.
const KINDS: u32 = 27;

#[inline]
fn kind(from: Spot, to: Spot) -> u32 {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    (13 + 9 * dx.signum() + 3 * dy.signum() + (dx.abs() - dy.abs()).signum()) as u32
}

/// The one or two moves that a hop of this kind is made of.
fn moves(metric: Metric, kind: u32) -> impl Iterator<Item = Spot> + Clone {
    let [x, y, lean] = [kind / 9, kind / 3 % 3, kind % 3].map(|digit| digit as i32 - 1);
    let example = Spot { x: x * (2 + lean), y: y * 2 };
    metric
        .lines(Spot::default(), example)
        .into_iter()
        .filter(|line| line.moves > 0)
        .map(|line| line.step)
}

/// For each corner, a bit for each kind of hop into it that some edge can follow.
#[derive(Clone, Debug)]
pub(super) struct Taut(Vec<u32>);

impl Taut {
    pub(super) fn new(graph: &Graph, corners: &Corners) -> Self {
        let metric = corners.metric;
        let followable = |(corner, &spot): (u32, &Spot)| {
            let is_tight =
                |(last, next): (Spot, Spot)| match (metric, last.x * next.x + last.y * next.y) {
                    (Metric::Manhattan, alignment) => alignment >= 0,
                    (_, 0) if last.x * last.y == 0 => {
                        let inside =
                            Spot { x: spot.x - last.x + next.x, y: spot.y - last.y + next.y };
                        corners.is_blocked(inside)
                    }
                    (_, alignment) => alignment > 0,
                };
            let follows = |into: u32, onward: u32| {
                moves(metric, into)
                    .all(|last| moves(metric, onward).all(|next| is_tight((last, next))))
            };
            let onward = graph.edges(corner).iter().fold(0_u32, |kinds, edge| {
                kinds | 1 << kind(spot, corners.spots[edge.to as usize])
            });
            let is_followable =
                |&into: &u32| (0..KINDS).any(|kind| onward >> kind & 1 == 1 && follows(into, kind));
            (0..KINDS).filter(is_followable).fold(0, |kinds, into| kinds | 1 << into)
        };
        Self((0..).zip(&corners.spots).map(followable).collect())
    }

    /// Whether an edge can follow the hop `from` a cell to `corner`, which is at `spot`.
    #[inline]
    pub(super) fn leads_on(&self, from: Spot, corner: u32, spot: Spot) -> bool {
        self.0[corner as usize] >> kind(from, spot) & 1 == 1
    }
}
