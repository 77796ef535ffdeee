//! The finished hub labels, laid out so that a query reads only the part of each that can matter.
//!
//! Invariant: a label's entries are in order of the bearing on which the route to the hub sets out. A
//! route that arrives on one bearing can go on by only a few, so most of the label is skipped.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::bearing::{BEARINGS, Bearing, Fan, Onward, Posts};
use super::corners::Corners;
use super::forest::Forest;
use super::graph::Graph;
use super::labelling;
use crate::cells::Spot;

/// A hub, by its number as a corner, how far away it is, and the way there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub(super) hub: u32,
    pub(super) distance: u32,
    /// The labelled corner's node in the hub's tree.
    pub(super) node: u32,
}

/// Where one corner's entries are. It has none for itself.
#[derive(Clone, Copy, Debug, Default)]
struct Label {
    first: u32,
    /// How many come before those of each bearing, and how many there are.
    before: [u16; BEARINGS + 1],
    posts: Posts,
}

#[derive(Clone, Debug)]
pub(super) struct Labels {
    labels: Vec<Label>,
    entries: Vec<Entry>,
    onward: Onward,
}

impl Labels {
    /// `found` has each corner's entries in the order of the forest's trees. `None` if one has too many.
    pub(super) fn new(
        found: Vec<Vec<labelling::Entry>>,
        forest: &Forest,
        corners: &Corners,
    ) -> Option<Self> {
        let spot = |corner: u32| corners.spots[corner as usize];
        let mut labels = Vec::with_capacity(found.len());
        let mut entries = Vec::with_capacity(forest.node_count() - found.len());
        for own in found {
            u16::try_from(own.len()).ok()?;
            labels.push(Label { first: entries.len() as u32, ..Label::default() });
            // A corner is the last hub in its own label.
            let others = own[..own.len() - 1].iter();
            entries
                .extend(others.map(|entry| Entry { distance: entry.distance, ..Entry::default() }));
        }
        let mut filled = vec![0; labels.len()];
        for (hub, node, corner) in forest.branches() {
            let entry =
                &mut entries[labels[corner as usize].first as usize + filled[corner as usize]];
            (entry.hub, entry.node) = (hub, node);
            filled[corner as usize] += 1;
        }
        for ((corner, label), count) in (0..).zip(&mut labels).zip(filled) {
            let bearing = |entry: &Entry| {
                Bearing::of(spot(corner), spot(forest.next_corner(entry.node))).index()
            };
            let own = &mut entries[label.first as usize..][..count];
            own.sort_by_cached_key(bearing);
            label.before =
                core::array::from_fn(|at| own.partition_point(|entry| bearing(entry) < at) as u16);
            label.posts = Posts::around(spot(corner), |spot| corners.is_blocked(spot));
        }
        Some(Self { labels, entries, onward: Onward::new(corners.metric) })
    }

    /// For each corner, the hops into it that some edge can follow. A cell that faces a slanting wall
    /// sees a corner at each step of it, and nearly none of those hops can be followed.
    pub(super) fn entrances(&self, graph: &Graph, spots: &[Spot]) -> Vec<Fan> {
        let entrance = |(corner, label): (u32, &Label)| {
            let edges = graph.edges(corner).iter();
            let exits: Fan = edges
                .map(|edge| Bearing::of(spots[corner as usize], spots[edge.to as usize]))
                .collect();
            Fan::from_fn(|into| self.onward.after(into, label.posts).meets(exits))
        };
        (0..).zip(&self.labels).map(entrance).collect()
    }

    /// The entries of `corner`, at `spot`, that a shortest route `from` a cell could go on by.
    #[inline]
    pub(super) fn beyond(
        &self,
        from: Spot,
        corner: u32,
        spot: Spot,
    ) -> impl Iterator<Item = Range<usize>> {
        let Label { first, before, posts } = &self.labels[corner as usize];
        let fan = if from == spot {
            Fan::ALL
        } else {
            self.onward.after(Bearing::of(from, spot), *posts)
        };
        let place = move |bearing: usize| *first as usize + usize::from(before[bearing]);
        fan.runs().map(move |run| place(run.start)..place(run.end))
    }

    #[inline]
    pub(super) fn entries(&self, places: Range<usize>) -> &[Entry] {
        &self.entries[places]
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.labels[..]) + size_of_val(&self.entries[..])
    }
}
