//! Draws a path to the food that arrives by a deadline, keeping close to the body where it can.

use alloc::vec::Vec;

use crate::lanes::{ACROSS, Lanes, Node, ROUND};

const FAR: u32 = u32::MAX / 2;
/// A sketch goes against its own preference at one fork in this many.
const WHIM: u64 = 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sketcher {
    deadline: u32,
    /// The moves from each node to the food, through nodes that are free in time for the deadline.
    to_food: Vec<u32>,
    is_on_path: Vec<bool>,
    /// The queue of the search back from the food, or for each move of a path, the fork not taken.
    pending: Vec<Node>,
    chance: u64,
}

impl Sketcher {
    /// `free_at` holds, for each node, the first move that may enter it.
    pub(crate) fn aim(&mut self, lanes: &Lanes, free_at: &[u32], food: Node, deadline: u32) {
        self.deadline = deadline;
        self.is_on_path.resize(free_at.len(), false);
        self.to_food.clear();
        self.to_food.resize(free_at.len(), FAR);
        self.to_food[food] = 0;
        self.pending.clear();
        self.pending.push(food);
        let mut taken = 0;
        while let Some(&node) =
            self.pending.get(taken).filter(|&&node| self.to_food[node] < deadline)
        {
            let moves = self.to_food[node] + 1;
            for before in lanes.previous[node] {
                if self.to_food[before] == FAR && free_at[before] <= deadline - moves {
                    self.to_food[before] = moves;
                    self.pending.push(before);
                }
            }
            taken += 1;
        }
    }

    /// Writes a path from `head` that enters no node before it is free, and none twice. It may fail.
    pub(crate) fn sketch(
        &mut self,
        lanes: &Lanes,
        free_at: &[u32],
        head: Node,
        has_whims: bool,
        path: &mut Vec<Node>,
    ) -> bool {
        path.clear();
        self.pending.clear();
        let (none, mut at) = (lanes.none(), head);
        for _ in 0..3 * self.deadline + 20 {
            let [mut next, mut fork] =
                self.choices(lanes, free_at, at, path.len() as u32 + 1, has_whims);
            while next == none
                && let (Some(dead_end), Some(untried)) = (path.pop(), self.pending.pop())
            {
                self.is_on_path[dead_end] = false;
                (next, fork) = (untried, none);
            }
            at = next;
            if at == none {
                break;
            }
            path.push(at);
            self.pending.push(fork);
            self.is_on_path[at] = true;
            if self.to_food[at] == 0 {
                break;
            }
        }
        path.iter().for_each(|&node| self.is_on_path[node] = false);
        self.to_food[at] == 0
    }

    /// The possible moves from `at` as move number `time`, the better first.
    fn choices(
        &mut self,
        lanes: &Lanes,
        free_at: &[u32],
        at: Node,
        time: u32,
        has_whims: bool,
    ) -> [Node; 2] {
        let is_taken = |node: Node| free_at[node] > time || self.is_on_path[node];
        let is_possible =
            |node: Node| !is_taken(node) && time + self.to_food[node] <= self.deadline;
        let (round, across) = (lanes.next[at][ROUND], lanes.next[at][ACROSS]);
        match (is_possible(round), is_possible(across)) {
            (false, false) => [lanes.none(); 2],
            (true, false) => [round, lanes.none()],
            (false, true) => [across, lanes.none()],
            (true, true) => {
                let shelter = |node: Node| {
                    lanes.neighbors[node].into_iter().filter(|&side| is_taken(side)).count()
                };
                let prefers_across = shelter(across) >= shelter(round);
                // Knuth's multiplier. Any scramble that repeats from run to run would do.
                self.chance = self.chance.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                let is_whim = has_whims && (self.chance >> 33).is_multiple_of(WHIM);
                if prefers_across == is_whim { [round, across] } else { [across, round] }
            }
        }
    }
}
