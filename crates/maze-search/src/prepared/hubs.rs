//! Hub labels, which give a route between corners with no search.
//!
//! Invariant: for any two joined corners, some hub on a shortest route between them is in the labels
//! of both. Each hub has a tree of shortest routes that holds every corner whose label holds the hub.

use alloc::vec;
use alloc::vec::Vec;

use super::allowance::Allowance;
use super::corners::Corners;
use super::graph::{Edge, Graph, lay_out};
use super::hub_order::HubOrder;
use super::labelling::{Entry, Labelling};
use crate::cells::Spot;
use crate::scratch::make_room;

/// No real graph's labels are shorter, so a graph too large for these need not be tried.
const SHORTEST_MEAN_LABEL: usize = 20;

/// A corner in a hub's tree. The hub is its own parent.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    corner: u32,
    parent: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Hubs {
    spots: Vec<Spot>,
    /// Where each corner's label begins, and where the last one's ends.
    firsts: Vec<u32>,
    entries: Vec<Entry>,
    /// For each entry, its corner's node in its hub's tree.
    entry_nodes: Vec<u32>,
    nodes: Vec<Node>,
}

impl Hubs {
    /// `None` if the labels, or the work of making them, would pass the allowance.
    pub(super) fn new(graph: &Graph, corners: &Corners, allowance: Allowance) -> Option<Self> {
        if graph.corners() > allowance.labels / SHORTEST_MEAN_LABEL {
            return None;
        }
        let (mut labelling, mut order) =
            (Labelling::new(graph, allowance), HubOrder::new(graph.corners()));
        let (mut nodes, mut slots) = (Vec::new(), Vec::new());
        for _ in 0..graph.corners() {
            let hub = order.next(&mut labelling)?;
            let (tree, first) = (labelling.add_hub(hub)?, nodes.len() as u32);
            lay_out(tree, &mut slots);
            nodes.resize(nodes.len() + tree.len(), Node::default());
            for (twig, slot) in tree.iter().zip(&slots) {
                let parent = first + slots[twig.parent as usize].place;
                nodes[(first + slot.place) as usize] = Node { corner: twig.corner, parent };
            }
        }
        drop(order);
        nodes.shrink_to_fit();

        let (mut entries, mut firsts) = (Vec::with_capacity(nodes.len()), Vec::from([0]));
        for label in labelling.labels {
            entries.extend(label);
            firsts.push(entries.len() as u32);
        }
        // Trees and labels are both in order of hub.
        let (mut entry_nodes, mut next_entry) = (vec![0; nodes.len()], firsts.clone());
        for (at, node) in (0..).zip(&nodes) {
            let entry = &mut next_entry[node.corner as usize];
            entry_nodes[*entry as usize] = at;
            *entry += 1;
        }
        Some(Self { spots: corners.spots.clone(), firsts, entries, entry_nodes, nodes })
    }

    /// Lists the corners of a shortest route between two cells, given the `links` of each.
    ///
    /// `via_hub` is all zeros between calls. Meanwhile it holds, for each hub, the start's distance
    /// above the entry that gave it, with all bits flipped so that 0 is farthest.
    pub(super) fn route(
        &self,
        links: &[Vec<Edge>; 2],
        via_hub: &mut Vec<u64>,
        turns: &mut Vec<Spot>,
    ) -> Option<()> {
        make_room(via_hub, self.spots.len());
        for link in &links[0] {
            for (at, entry) in self.label(link.to) {
                let known = &mut via_hub[entry.hub as usize];
                *known =
                    (*known).max(!(u64::from(link.length + entry.distance) << 32 | u64::from(at)));
            }
        }
        let (mut least, mut meeting) = (u64::from(u32::MAX), None);
        for link in &links[1] {
            for (at, entry) in self.label(link.to) {
                let known = !via_hub[entry.hub as usize];
                let total = (known >> 32) + u64::from(link.length + entry.distance);
                if total < least {
                    (least, meeting) = (total, Some([known as u32, at]));
                }
            }
        }
        for link in &links[0] {
            self.label(link.to).for_each(|(_, entry)| via_hub[entry.hub as usize] = 0);
        }

        let [from_start, from_end] = meeting?.map(|entry| self.entry_nodes[entry as usize]);
        self.climb(from_start, turns);
        turns.pop();
        let half = turns.len();
        self.climb(from_end, turns);
        turns[half..].reverse();
        Some(())
    }

    #[inline]
    fn label(&self, corner: u32) -> impl Iterator<Item = (u32, &Entry)> {
        let (first, end) = (self.firsts[corner as usize], self.firsts[corner as usize + 1]);
        (first..end).zip(&self.entries[first as usize..end as usize])
    }

    fn climb(&self, mut at: u32, turns: &mut Vec<Spot>) {
        loop {
            let Node { corner, parent } = self.nodes[at as usize];
            turns.push(self.spots[corner as usize]);
            if parent == at {
                return;
            }
            at = parent;
        }
    }

    pub(super) fn memory(&self) -> usize {
        let per_entry = size_of::<Entry>() + size_of::<u32>() + size_of::<Node>();
        size_of_val(&self.spots[..])
            + size_of_val(&self.firsts[..])
            + self.entries.len() * per_entry
    }
}
