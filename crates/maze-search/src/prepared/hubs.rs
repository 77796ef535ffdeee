//! Hub labels, which give a route between corners with no search.
//!
//! Invariant: for any two joined corners, some hub on a shortest route between them is in the labels
//! of both. Each hub has a tree of shortest routes that holds every corner whose label holds the hub.

use alloc::vec;
use alloc::vec::Vec;
use core::iter;

use super::allowance::Allowance;
use super::corners::Corners;
use super::graph::{Edge, Graph, lay_out};
use super::hub_order::HubOrder;
use super::labelling::{Entry, Labelling};
use super::taut::Taut;
use crate::cells::Spot;
use crate::scratch::make_room;

/// Labels are not shorter than this in a graph that is nearly a tree, and in one that is a mesh. So a
/// graph too large for such labels need not be tried.
const SHORTEST_IN_TREE: usize = 20;
const SHORTEST_IN_MESH: usize = 70;
/// A mesh has more edges than this from each corner.
const MESH_EDGES: usize = 4;

/// A corner in a hub's tree. The hub is its own parent.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    corner: u32,
    parent: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Hubs {
    /// Where each corner's label begins, and where the last one's ends.
    firsts: Vec<u32>,
    entries: Vec<Entry>,
    /// For each entry, its corner's node in its hub's tree.
    entry_nodes: Vec<u32>,
    nodes: Vec<Node>,
    taut: Taut,
}

impl Hubs {
    /// `None` if the labels, or the work of making them, would pass the allowance.
    pub(super) fn new(graph: &Graph, corners: &Corners, allowance: &mut Allowance) -> Option<Self> {
        let is_mesh = graph.edge_count() > MESH_EDGES * graph.corners();
        if graph.corners()
            > allowance.labels / if is_mesh { SHORTEST_IN_MESH } else { SHORTEST_IN_TREE }
        {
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
        Some(Self { firsts, entries, entry_nodes, nodes, taut: Taut::new(graph, corners) })
    }

    /// Lists the corners of a shortest route between `ends`, given the `links` of each.
    ///
    /// `via_hub` is all zeros between calls. Meanwhile it holds, for each hub, the start's distance
    /// above the entry that gave it, with all bits flipped so that 0 is farthest.
    pub(super) fn route(
        &self,
        corners: &Corners,
        ends: [Spot; 2],
        links: &[Vec<Edge>; 2],
        via_hub: &mut Vec<u64>,
        turns: &mut Vec<Spot>,
    ) -> Option<()> {
        make_room(via_hub, corners.count());
        let label = |side: usize, link: &Edge| {
            let (first, end) = (self.firsts[link.to as usize], self.firsts[link.to as usize + 1]);
            // A corner that leads to no other may still be the only one. It is its own last hub.
            let leads_on = self.taut.leads_on(ends[side], link.to, corners.spots[link.to as usize]);
            let first = if leads_on { first } else { end - 1 };
            (first..end).zip(&self.entries[first as usize..end as usize])
        };
        let mut writes = 0;
        for link in &links[0] {
            for (at, entry) in label(0, link) {
                let known = &mut via_hub[entry.hub as usize];
                *known =
                    (*known).max(!(u64::from(link.length + entry.distance) << 32 | u64::from(at)));
                writes += 1;
            }
        }
        let (mut least, mut meeting) = (u64::from(u32::MAX), None);
        for link in &links[1] {
            for (at, entry) in label(1, link) {
                let known = !via_hub[entry.hub as usize];
                let length = (known >> 32) + u64::from(link.length + entry.distance);
                if length < least {
                    (least, meeting) = (length, Some([known as u32, at]));
                }
            }
        }
        if writes > corners.count() / 8 {
            via_hub[..corners.count()].fill(0);
        } else {
            links[0]
                .iter()
                .flat_map(|link| label(0, link))
                .for_each(|(_, entry)| via_hub[entry.hub as usize] = 0);
        }

        let [from_start, from_end] = meeting?.map(|entry| self.entry_nodes[entry as usize]);
        turns.extend(self.climb(from_start).map(|corner| corners.spots[corner as usize]));
        turns.pop();
        let half = turns.len();
        turns.extend(self.climb(from_end).map(|corner| corners.spots[corner as usize]));
        turns[half..].reverse();
        Some(())
    }

    /// The corners from a node up to its hub.
    fn climb(&self, node: u32) -> impl Iterator<Item = u32> {
        let parent =
            |&at: &u32| Some(self.nodes[at as usize].parent).filter(|&parent| parent != at);
        iter::successors(Some(node), parent).map(|at| self.nodes[at as usize].corner)
    }

    pub(super) fn memory(&self) -> usize {
        let per_entry = size_of::<Entry>() + size_of::<u32>() + size_of::<Node>();
        2 * size_of_val(&self.firsts[..]) + self.entries.len() * per_entry
    }
}
