//! For each hub, the tree of shortest routes to it from the corners whose labels hold it.

use alloc::vec::Vec;
use core::iter;

use super::graph::{Slot, Twig, lay_out};

/// A corner in a hub's tree. The hub comes first in its tree, and is its own parent.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    corner: u32,
    parent: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Forest {
    nodes: Vec<Node>,
}

impl Forest {
    /// `slots` is scratch.
    pub(super) fn plant(&mut self, tree: &[Twig], slots: &mut Vec<Slot>) {
        let first = self.nodes.len() as u32;
        lay_out(tree, slots);
        self.nodes.resize(self.nodes.len() + tree.len(), Node::default());
        for (twig, slot) in tree.iter().zip(&*slots) {
            let parent = first + slots[twig.parent as usize].place;
            self.nodes[(first + slot.place) as usize] = Node { corner: twig.corner, parent };
        }
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.nodes.shrink_to_fit();
    }

    pub(super) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The hub, the number and the corner of every node but the hubs' own, tree by tree.
    pub(super) fn branches(&self) -> impl Iterator<Item = (u32, u32, u32)> {
        let mut hub = 0;
        (0..).zip(&self.nodes).filter_map(move |(at, &Node { corner, parent })| {
            if parent == at {
                hub = corner;
            }
            (parent != at).then_some((hub, at, corner))
        })
    }

    /// The corner that comes after `node` on the way to its hub.
    pub(super) fn next_corner(&self, node: u32) -> u32 {
        self.nodes[self.nodes[node as usize].parent as usize].corner
    }

    /// The corners from `node` up to its hub, which is left out. A node that does not exist has none.
    #[inline]
    pub(super) fn climb(&self, mut node: u32) -> impl Iterator<Item = u32> {
        iter::from_fn(move || {
            let &Node { corner, parent } = self.nodes.get(node as usize)?;
            (core::mem::replace(&mut node, parent) != parent).then_some(corner)
        })
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.nodes[..])
    }
}
