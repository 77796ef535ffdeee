//! A* over the corners, guided by their distances to a few far-flung ones (Goldberg and Harrelson, 2005).
//!
//! Invariant: two places are at least as far apart as their distances to any landmark differ.

use alloc::vec;
use alloc::vec::Vec;

use grid_geometry::{Bounds, Point};

use super::allowance::{Allowance, READS_PER_VISIT};
use super::corners::Corners;
use super::graph::{Edge, Graph, Grower};
use crate::cells::Spot;
use crate::scratch::{Scratch, make_room, touch};
use crate::uniform::Metric;

const FEWEST_LANDMARKS: usize = 4;
const MOST_LANDMARKS: usize = 64;
/// How many of them guide one search: those that say the most about its start.
const CONSULTED: usize = 6;
const NONE: u32 = u32::MAX;

// A corner's mark.
const SEEN: u8 = 1;
const SETTLED: u8 = 2;

/// What a search knows of a corner, which means something only if the corner is marked.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    cost: u32,
    estimate: u32,
    parent: u32,
}

/// A searcher's memory for landmarks.
#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// The direct hops from the start and from the end.
    links: [Vec<Edge>; 2],
    visits: Vec<Visit>,
}

impl Frontier {
    pub(super) fn warm_up(&mut self, corners: usize) {
        self.links.iter_mut().for_each(|links| touch(links, 256));
        touch(&mut self.visits, corners);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Landmarks {
    graph: Graph,
    /// For each landmark, every corner's distance. All are in the largest region; elsewhere it is 0.
    distances: Vec<Vec<u32>>,
}

impl Landmarks {
    /// `None` if the distances are too long to store.
    pub(super) fn new(graph: Graph, spots: &[Spot], allowance: Allowance) -> Option<Self> {
        let (mut grower, mut is_seen, mut largest) =
            (Grower::new(&graph), vec![false; spots.len()], Vec::new());
        for root in 0..spots.len() {
            if !is_seen[root] {
                grower.grow(root as u32, |_| true)?;
                grower.tree.iter().for_each(|twig| is_seen[twig.corner as usize] = true);
                if grower.tree.len() > largest.len() {
                    largest = grower.tree.iter().map(|twig| twig.corner).collect();
                }
            }
        }
        let reads_each = (spots.len() * READS_PER_VISIT + graph.edge_count()).max(1) as u64;
        let affordable = (allowance.reads / reads_each)
            .clamp(FEWEST_LANDMARKS as u64, MOST_LANDMARKS as u64)
            as usize;
        let point = |corner: u32| spots[corner as usize].point();
        let bounds = Bounds::around(largest.iter().copied().map(point))?;
        let mut distances = Vec::new();
        // A landmark helps the routes that it lies behind, so those on the rim help most.
        for place in around_rim(bounds, affordable.min(allowance.distances / spots.len())) {
            grower.grow(
                *largest.iter().min_by_key(|&&corner| point(corner).manhattan_distance(place))?,
                |_| true,
            )?;
            let mut from_landmark = vec![0; spots.len()];
            grower.tree.iter().for_each(|twig| from_landmark[twig.corner as usize] = twig.distance);
            distances.push(from_landmark);
        }
        Some(Self { graph, distances })
    }

    /// Lists the corners of a shortest route between `ends`.
    pub(super) fn route(
        &self,
        corners: &Corners,
        ends: [Spot; 2],
        Frontier { links, visits }: &mut Frontier,
        scratch: &mut Scratch,
        turns: &mut Vec<Spot>,
    ) -> Option<()> {
        links.iter_mut().zip(ends).try_for_each(|(links, end)| corners.link(end, links))?;
        let guides = self.guides(links);
        let estimate = |corner: u32| {
            let gaps = guides
                .iter()
                .flatten()
                .map(|guide| guide.distances[corner as usize].abs_diff(guide.to_end));
            gaps.fold(
                corners.metric.distance(corners.spots[corner as usize], ends[1]) as u32,
                u32::max,
            )
        };
        make_room(visits, corners.count());
        scratch.marks.reset(corners.count());
        scratch.queue.reset(Metric::STRAIGHT as f64 / 64.0);
        let (mut best, mut last) = (u32::MAX, NONE);
        let (mut corner, mut cost, mut edges) = (NONE, 0, &links[0][..]);
        'search: loop {
            for edge in edges {
                let (mark, visit) = (scratch.marks.get(edge.to), &mut visits[edge.to as usize]);
                if mark == 0 {
                    scratch.marks.set(edge.to, SEEN);
                    visit.estimate = estimate(edge.to);
                } else if visit.cost <= cost + edge.length {
                    continue;
                }
                (visit.cost, visit.parent) = (cost + edge.length, corner);
                scratch.queue.push(f64::from(visit.cost) + f64::from(visit.estimate), edge.to);
            }
            corner = loop {
                match scratch.queue.pop().filter(|&(total, _)| total < f64::from(best)) {
                    None => break 'search,
                    Some((_, corner)) if scratch.marks.get(corner) == SEEN => break corner,
                    Some(_) => {}
                }
            };
            scratch.marks.set(corner, SETTLED);
            scratch.explored.push(scratch.route.numbering.cell(corners.spots[corner as usize]));
            (cost, edges) = (visits[corner as usize].cost, self.graph.edges(corner));
            if let Some(link) =
                links[1].iter().find(|link| link.to == corner && cost + link.length < best)
            {
                (best, last) = (cost + link.length, corner);
            }
        }
        while last != NONE {
            turns.push(corners.spots[last as usize]);
            last = visits[last as usize].parent;
        }
        turns.reverse();
        (best < u32::MAX).then_some(())
    }

    fn guides(&self, links: &[Vec<Edge>; 2]) -> [Option<Guide<'_>>; CONSULTED] {
        let mut guides = [None::<Guide<'_>>; CONSULTED];
        for distances in &self.distances {
            let through = |links: &Vec<Edge>| {
                links.iter().map(|link| distances[link.to as usize] + link.length).min()
            };
            let [Some(to_start), Some(to_end)] = links.each_ref().map(through) else { break };
            let mut guide = Some(Guide { distances, to_end, gap: to_start.abs_diff(to_end) });
            for kept in &mut guides {
                if guide.map(|guide| guide.gap) > kept.map(|kept| kept.gap) {
                    core::mem::swap(kept, &mut guide);
                }
            }
        }
        guides
    }

    pub(super) fn memory(&self) -> usize {
        self.graph.memory() + self.distances.len() * self.graph.corners() * size_of::<u32>()
    }
}

/// About `count` points, evenly spaced along each side of `bounds`.
fn around_rim(bounds: Bounds, count: usize) -> impl Iterator<Item = Point> {
    let (first, last, per_side) = (bounds.top_left(), bounds.bottom_right(), count as i64 / 4);
    (0..per_side).flat_map(move |nth| {
        let (dx, dy) = ((last.x - first.x) * nth / per_side, (last.y - first.y) * nth / per_side);
        [
            (first.x + dx, first.y),
            (last.x, first.y + dy),
            (last.x - dx, last.y),
            (first.x, last.y - dy),
        ]
        .map(|(x, y)| Point::new(x, y))
    })
}

/// A landmark that one search consults.
#[derive(Clone, Copy)]
struct Guide<'a> {
    distances: &'a [u32],
    to_end: u32,
    /// What it says of the whole route.
    gap: u32,
}
