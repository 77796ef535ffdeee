//! Hub labels, which give a route between corners with no search.
//!
//! Invariant: for any two joined corners, some hub on a shortest route between them is in the labels
//! of both. Each hub has a tree of shortest routes that holds every corner whose label holds the hub.

use alloc::vec;
use alloc::vec::Vec;
use core::{iter, slice};

use super::allowance::Allowance;
use super::corners::Corners;
use super::graph::{Edge, Graph, lay_out};
use super::hub_order::HubOrder;
use super::labelling::{Entry, Labelling};
use crate::cells::Spot;
use crate::scratch::make_room;

/// No real graph's labels are shorter, so a graph too large for these need not be tried.
const SHORTEST_MEAN_LABEL: usize = 20;

/// With no more links than this, ruling some out costs more than it saves.
const FEW_LINKS: usize = 16;

/// A route through a hub: its length, and the hub's entries on the start's side and the end's.
struct Meeting {
    length: u64,
    entries: [u32; 2],
}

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
}

impl Hubs {
    /// `None` if the labels, or the work of making them, would pass the allowance.
    pub(super) fn new(graph: &Graph, allowance: Allowance) -> Option<Self> {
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
        Some(Self { firsts, entries, entry_nodes, nodes })
    }

    /// Lists the corners of a shortest route between `ends`, given the `links` of each.
    pub(super) fn route(
        &self,
        corners: &Corners,
        ends: [Spot; 2],
        links: &mut [Vec<Edge>; 2],
        via_hub: &mut Vec<u64>,
        turns: &mut Vec<Spot>,
    ) -> Option<()> {
        make_room(via_hub, corners.count());
        if links[0].len() + links[1].len() > FEW_LINKS {
            // Any route rules out the links that would be longer even across open ground.
            let at_least = |side: usize, link: &Edge| {
                u64::from(link.length)
                    + corners.metric.distance(corners.spots[link.to as usize], ends[1 - side])
                        as u64
            };
            let likeliest = |side: usize| {
                links[side]
                    .iter()
                    .min_by_key(|link| at_least(side, link) * 8 - u64::from(link.length))
                    .map(slice::from_ref)
            };
            let known = self.meet([likeliest(0)?, likeliest(1)?], via_hub)?.length;
            (0..2).for_each(|side| links[side].retain(|link| at_least(side, link) <= known));
        }
        let meeting = self.meet([&links[0], &links[1]], via_hub)?;
        let [from_start, from_end] = meeting.entries.map(|entry| self.entry_nodes[entry as usize]);
        turns.extend(self.climb(from_start).map(|corner| corners.spots[corner as usize]));
        turns.pop();
        let half = turns.len();
        turns.extend(self.climb(from_end).map(|corner| corners.spots[corner as usize]));
        turns[half..].reverse();
        Some(())
    }

    /// The best hub that a link of each side shares.
    ///
    /// `via_hub` is all zeros between calls. Meanwhile it holds, for each hub, one side's distance
    /// above the entry that gave it, with all bits flipped so that 0 is farthest.
    fn meet(&self, links: [&[Edge]; 2], via_hub: &mut [u64]) -> Option<Meeting> {
        let (written, mut writes) = (usize::from(links[1].len() < links[0].len()), 0);
        for link in links[written] {
            writes += self.label(link.to).len();
            for (at, entry) in self.label(link.to) {
                let known = &mut via_hub[entry.hub as usize];
                *known =
                    (*known).max(!(u64::from(link.length + entry.distance) << 32 | u64::from(at)));
            }
        }
        let mut best = Meeting { length: u32::MAX.into(), entries: [0; 2] };
        for link in links[1 - written] {
            for (at, entry) in self.label(link.to) {
                let known = !via_hub[entry.hub as usize];
                let length = (known >> 32) + u64::from(link.length + entry.distance);
                if length < best.length {
                    best = Meeting { length, entries: [known as u32, at] };
                }
            }
        }
        if writes > self.firsts.len() / 4 {
            via_hub[..self.firsts.len() - 1].fill(0);
        } else {
            links[written]
                .iter()
                .flat_map(|link| self.label(link.to))
                .for_each(|(_, entry)| via_hub[entry.hub as usize] = 0);
        }
        best.entries.swap(0, written);
        (best.length < u32::MAX.into()).then_some(best)
    }

    #[inline]
    fn label(&self, corner: u32) -> impl ExactSizeIterator<Item = (u32, &Entry)> {
        let (first, end) = (self.firsts[corner as usize], self.firsts[corner as usize + 1]);
        (first..end).zip(&self.entries[first as usize..end as usize])
    }

    /// The corners from a node up to its hub.
    fn climb(&self, node: u32) -> impl Iterator<Item = u32> {
        let parent =
            |&at: &u32| Some(self.nodes[at as usize].parent).filter(|&parent| parent != at);
        iter::successors(Some(node), parent).map(|at| self.nodes[at as usize].corner)
    }

    pub(super) fn memory(&self) -> usize {
        let per_entry = size_of::<Entry>() + size_of::<u32>() + size_of::<Node>();
        size_of_val(&self.firsts[..]) + self.entries.len() * per_entry
    }
}
