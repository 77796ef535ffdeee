//! Every switch set one way or the other, which divides the board into closed loops.
//!
//! Set to suit the body, they put the whole snake on one loop, and that loop is safe to follow for
//! ever. Throwing a switch between two loops joins them into one.

use alloc::vec::Vec;

use crate::lanes::{Lanes, Node, ROUND};

#[derive(Clone, Debug, Default)]
pub(crate) struct Circuit {
    successors: Vec<Node>,
    /// The nodes that need no joining.
    is_claimed: Vec<bool>,
    stack: Vec<Node>,
}

impl Circuit {
    /// A way to `food` that always exists: along the snake's loop, joining every loop that it passes.
    ///
    /// The loop only grows, and a lap that joins nothing has covered the board. So the way is found.
    pub(crate) fn tour(&mut self, lanes: &Lanes, body: &[Node], food: Node, path: &mut Vec<Node>) {
        self.set_switches(lanes, body);
        self.claim_nothing(lanes);
        let mut at = body[body.len() - 1];
        let mut length = self.claim_loop(at);
        path.clear();
        loop {
            length += self.join(lanes, at);
            at = self.successors[at];
            path.push(at);
            // Food may share a node with the tail. With no room to grow, it waits, unless it wins.
            if at == food && (length > body.len() || length == lanes.nodes()) {
                return;
            }
        }
    }

    /// Whether the snake `trail`, tail first, would shut any free node away from its head.
    pub(crate) fn has_pockets(&mut self, lanes: &Lanes, trail: &[Node]) -> bool {
        self.claim_nothing(lanes);
        trail.iter().for_each(|&node| self.is_claimed[node] = true);
        let mut claimed = trail.len();
        self.stack.extend(trail.last());
        while let Some(node) = self.stack.pop() {
            for next in lanes.next[node] {
                if !core::mem::replace(&mut self.is_claimed[next], true) {
                    self.stack.push(next);
                    claimed += 1;
                }
            }
        }
        claimed < lanes.nodes()
    }

    /// Rewrites the last `moves` of `trail` so that they also fill the pockets beside them.
    ///
    /// It follows a call of [`Circuit::has_pockets`] on the same trail, which must be longer than `moves`.
    pub(crate) fn fill_pockets(
        &mut self,
        lanes: &Lanes,
        trail: &[Node],
        moves: usize,
        free_at: &[u32],
        path: &mut Vec<Node>,
    ) {
        self.set_switches(lanes, trail);
        let (mut at, end) = (trail[trail.len() - 1 - moves], trail[trail.len() - 1]);
        path.clear();
        while at != end {
            let entrance = lanes.other(at, self.successors[at]);
            let is_free_in_time = |(node, time): (Node, u32)| free_at[node] <= time;
            if !self.is_claimed[entrance]
                && self.around(entrance).zip(path.len() as u32 + 1..).all(is_free_in_time)
            {
                self.join(lanes, at);
            }
            at = self.successors[at];
            path.push(at);
        }
    }

    fn claim_nothing(&mut self, lanes: &Lanes) {
        self.is_claimed.clear();
        self.is_claimed.resize(lanes.none(), false);
        self.is_claimed.push(true);
    }

    fn set_switches(&mut self, lanes: &Lanes, trail: &[Node]) {
        self.successors.clear();
        self.successors.extend(lanes.next.iter().map(|next| next[ROUND]));
        for pair in trail.windows(2) {
            if self.successors[pair[0]] != pair[1] {
                self.successors.swap(pair[0], lanes.partner(pair[0]));
            }
        }
    }

    /// Throws the switch at `node` if that joins an unclaimed loop, and gives the nodes gained.
    fn join(&mut self, lanes: &Lanes, node: Node) -> usize {
        let gained = self.claim_loop(lanes.other(node, self.successors[node]));
        if gained > 0 {
            self.successors.swap(node, lanes.partner(node));
        }
        gained
    }

    fn claim_loop(&mut self, mut node: Node) -> usize {
        let mut claimed = 0;
        while !core::mem::replace(&mut self.is_claimed[node], true) {
            (node, claimed) = (self.successors[node], claimed + 1);
        }
        claimed
    }

    fn around(&self, first: Node) -> impl Iterator<Item = Node> {
        core::iter::successors(Some(first), move |&node| {
            Some(self.successors[node]).filter(|&next| next != first)
        })
    }
}
