//! How soon each node could be reached, and from that, how good a position is.
//!
//! These are estimates: they let the snake wait where it is for a cell to come free. They rank safe
//! plans, and have no part in what makes a plan safe.

use alloc::vec::Vec;

use crate::lanes::{Lanes, Node};

/// A far cell is likely to stay far for several meals, so a distance `d` counts as `d + d² / PATIENCE`.
const PATIENCE: u64 = 200;
/// The weight of the body's outline, each side of it by how long it will last. A short one is compact.
const OUTLINE_WEIGHT: f64 = 0.5;

const UNSEEN: u32 = 0;
/// A part of the body that has not yet moved on, and one that the flood is waiting beside.
const HELD: u32 = 1;
const AWAITED: u32 = 2;
/// A part of the body that has moved on, and that the flood has not reached.
const VACATED: u32 = 3;
const SEEN: u32 = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Outlook {
    states: Vec<u32>,
    queue: Vec<Node>,
}

impl Outlook {
    /// The fewest moves in which the snake `trail`, tail first, might reach the free node `food`.
    pub(crate) fn soonest(&mut self, lanes: &Lanes, trail: &[Node], food: Node) -> u32 {
        let mut soonest = 0;
        self.flood(lanes, trail, |time, _, states| {
            soonest = time;
            states[food] != SEEN
        });
        soonest
    }

    /// Roughly, the moves that the shape of `trail` will add to the meals to come.
    pub(crate) fn burden(&mut self, lanes: &Lanes, trail: &[Node]) -> f64 {
        let free = lanes.nodes().saturating_sub(trail.len());
        let (mut left, mut sum) = (free, 0);
        self.flood(lanes, trail, |time, reached, _| {
            sum += reached as u128 * u128::from(u64::from(time) * (PATIENCE + u64::from(time)));
            left -= reached;
            left > 0
        });
        let distance = sum as f64 / (PATIENCE * free.max(1) as u64) as f64;

        self.states.fill(0);
        self.states[lanes.none()] = u32::MAX;
        (1..).zip(trail).for_each(|(life, &node)| self.states[node] = life);
        let exposure = |(life, &node): (u32, &Node)| {
            lanes.neighbors[node]
                .into_iter()
                .map(|side| u64::from(life.saturating_sub(self.states[side])))
                .sum::<u64>()
        };
        distance
            + OUTLINE_WEIGHT * (1..).zip(trail).map(exposure).sum::<u64>() as f64
                / trail.len() as f64
    }

    /// Spreads from the head a move at a time, for as long as `goes_on` says so. That is told the
    /// time, how many free nodes were just reached, and every node's state.
    fn flood(
        &mut self,
        lanes: &Lanes,
        trail: &[Node],
        mut goes_on: impl FnMut(u32, usize, &[u32]) -> bool,
    ) {
        let Self { states, queue } = self;
        states.clear();
        states.resize(lanes.none(), UNSEEN);
        states.push(SEEN);
        trail.iter().for_each(|&node| states[node] = HELD);
        queue.resize(lanes.none() + 3, 0);
        queue[0] = trail[trail.len() - 1];
        let (mut first, mut end) = (0, 1);
        for time in 1..=2 * lanes.none() {
            let (layer, mut reached) = (first..end, 0);
            if let Some(&leaving) = trail.get(time - 1) {
                queue[end] = leaving;
                end += usize::from(states[leaving] == AWAITED);
                states[leaving] = if states[leaving] == AWAITED { SEEN } else { VACATED };
            }
            first = layer.end;
            for at in layer {
                // Which nodes are new is too irregular to branch on.
                for next in lanes.next[queue[at]] {
                    let state = states[next] as usize % 8;
                    states[next] = [SEEN, AWAITED, AWAITED, SEEN, SEEN, SEEN, SEEN, SEEN][state];
                    queue[end] = next;
                    end += usize::from(state == UNSEEN as usize)
                        | usize::from(state == VACATED as usize);
                    reached += usize::from(state == UNSEEN as usize);
                }
            }
            if !goes_on(time as u32, reached, states) {
                break;
            }
        }
    }
}
