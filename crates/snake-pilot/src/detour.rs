//! Reroutes a path round the far side of a *pocket*, by wall following. A pocket is a group of free
//! cells that the path would cut off from the head.
//!
//! A detour costs the pocket's perimeter, but filling it costs its area. What the detour encloses
//! lies beside its return lane, and so stays within the head's reach.

use alloc::vec::Vec;

use crate::cycles::CycleCover;
use crate::lanes::{ACROSS, Lanes, Node, ROUND};
use crate::snake::Snake;

/// Marks a node that the new path has entered.
const TAKEN: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Detour {
    /// For each node, the move on which the old path enters it, or 0. All 0 between calls.
    entered_at: Vec<u32>,
}

impl Detour {
    /// Writes to `path` a copy of `old`, with a detour round the first of the `pockets` that it passes.
    /// Returns false if there is no such detour that is safe.
    pub(crate) fn skirt(
        &mut self,
        lanes: &Lanes,
        snake: &Snake,
        pockets: &CycleCover,
        old: &[Node],
        path: &mut Vec<Node>,
    ) -> bool {
        self.entered_at.resize(snake.free_at.len(), 0);
        (1..).zip(old).for_each(|(time, &node)| self.entered_at[node] = time);
        path.clear();
        let has_rejoined = self.follow_wall(lanes, snake, pockets, old, path).is_some();
        old.iter().chain(&*path).for_each(|&node| self.entered_at[node] = 0);
        // The detour may be a short cut, so that the path reaches cells before the tail has left them.
        has_rejoined && (1..).zip(&*path).all(|(time, &node)| snake.free_at[node] <= time)
    }

    fn follow_wall(
        &mut self,
        lanes: &Lanes,
        snake: &Snake,
        pockets: &CycleCover,
        old: &[Node],
        path: &mut Vec<Node>,
    ) -> Option<()> {
        // The exit to prefer while following the wall, or `None` while still on the old path.
        let (mut at, mut wall) = (snake.head(), None);
        loop {
            let (time, exits) = (path.len() as u32 + 1, lanes.next[at]);
            let is_occupied =
                |node: Node, time| snake.free_at[node] > time || self.entered_at[node] == TAKEN;
            at = if let Some(side) = wall {
                // Crossing into a block of the body would cut off a new pocket on the other side.
                let arrival = time.max(old.len() as u32);
                let is_body_block =
                    lanes.block(exits[ACROSS]).into_iter().any(|node| is_occupied(node, arrival));
                let side: usize = if is_body_block { ROUND } else { side };
                [exits[side], exits[1 - side]].into_iter().find(|&node| !is_occupied(node, time))?
            } else {
                let planned = *old.get(path.len())?;
                let entrance = lanes.other(at, planned);
                let is_entrance = pockets.is_pocket(entrance)
                    && self.entered_at[entrance] == 0
                    && !is_occupied(entrance, time);
                wall = is_entrance.then(|| if entrance == exits[ROUND] { ROUND } else { ACROSS });
                if is_entrance { entrance } else { planned }
            };
            if wall.is_some() && self.entered_at[at] != 0 {
                path.extend_from_slice(&old[self.entered_at[at] as usize - 1..]);
                return Some(());
            }
            self.entered_at[at] = TAKEN;
            path.push(at);
        }
    }
}
