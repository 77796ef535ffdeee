//! The distance to the nearest of any number of goals, by way of portals if those are nearer.
//!
//! Invariant: it is the cost of finishing if there were no walls and every cell were cheapest, or
//! less. So it is admissible.

use alloc::vec::Vec;

use super::anchors::{Anchor, Anchors};
use super::distance::{Distance, Plane, Target, greater, lesser};
use super::portals::Portals;
use crate::cells::{Rect, Spot};
use crate::kernel::{Heuristic, Pages};

/// The side of a block of cells that share one short list of the anchors that may be nearest.
const BLOCK: i32 = 16;
const LONGEST_LIST: usize = 24;

#[derive(Clone, Copy, Debug, Default)]
enum Shortlist {
    #[default]
    Unknown,
    Range(u32, u32),
    TooLong,
}

/// How the nearest anchor is found without walking the whole hierarchy.
#[derive(Clone, Copy, Debug, Default)]
enum Shortcut {
    /// The only anchor is this cell of a flat square grid, with what it costs to finish there.
    Cell([f64; 2], f64),
    Only(Target),
    #[default]
    None,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Estimate {
    pub(crate) distance: Distance,
    anchors: Anchors,
    blocks_across: u32,
    shortlists: Pages<Shortlist>,
    listed: Vec<Target>,
    shortcut: Shortcut,
    portals: Portals,
}

impl Estimate {
    /// Begins again, on a grid that is `width` wide. [`Estimate::finish`] follows the goals.
    #[inline]
    pub(crate) fn reset(&mut self, distance: Distance, width: u32) {
        (self.distance, self.blocks_across) = (distance, width.div_ceil(BLOCK as u32));
        self.anchors.leaves.clear();
    }

    /// Adds projected goals, where it costs `cost` more to finish. Those added in order merge into few.
    #[inline]
    pub(crate) fn add(&mut self, rect: Rect, cost: f64) {
        let (plane, leaves) = (self.distance.plane, &mut self.anchors.leaves);
        leaves.push(Anchor { rect, cost });
        while let [.., one, other] = &mut leaves[..]
            && one.cost == other.cost
            && !plane.is_hex()
            && abut(one.rect, other.rect)
        {
            one.rect = one.rect.union(other.rect);
            leaves.pop();
        }
    }

    /// Adds the links that are worth going to, after the goals, for a search from `start`.
    #[inline]
    pub(crate) fn add_links(
        &mut self,
        start: Spot,
        links: impl ExactSizeIterator<Item = ([Spot; 2], f64)>,
    ) {
        self.portals.add_to(&mut self.anchors, &self.distance, (start, usize::MAX), links);
    }

    #[inline]
    pub(crate) fn finish(&mut self) {
        let Distance { plane, discount, .. } = self.distance;
        self.anchors.leaves.iter_mut().for_each(|anchor| anchor.cost -= discount);
        self.shortcut = match self.anchors.leaves[..] {
            [Anchor { rect: Rect { low, high }, cost }]
                if low == high && cost >= 0.0 && plane == Plane::default() =>
            {
                Shortcut::Cell([low.x.into(), low.y.into()], cost)
            }
            [Anchor { rect, cost }] => Shortcut::Only(Target::new(plane, rect, cost)),
            _ => Shortcut::None,
        };
        if let Shortcut::None = self.shortcut {
            self.anchors.build();
            self.shortlists.clear();
            self.listed.clear();
        }
    }

    fn nearest(&mut self, spot: Spot) -> f64 {
        let block = (spot.y / BLOCK) as u32 * self.blocks_across + (spot.x / BLOCK) as u32;
        let shortlist = match self.shortlists.get(block) {
            Shortlist::Unknown => self.make_shortlist(block, spot),
            known => known,
        };
        let at = self.distance.plane.project(spot);
        match shortlist {
            Shortlist::Range(first, end) => (self.listed[first as usize..end as usize].iter())
                .map(|target| target.from(&self.distance, at))
                .fold(f64::INFINITY, lesser),
            _ => self.anchors.least(f64::INFINITY, &|anchor| anchor.from(&self.distance, at)),
        }
    }

    /// No anchor is nearest anywhere in a block if, from the middle, it is a block's width farther.
    #[cold]
    fn make_shortlist(&mut self, block: u32, spot: Spot) -> Shortlist {
        let middle = |at: i32| at / BLOCK * BLOCK + BLOCK / 2;
        let Self { distance, anchors, listed, .. } = self;
        let at = distance.plane.project(Spot { x: middle(spot.x), y: middle(spot.y) });
        let across = if distance.plane.is_hex() { 2 * BLOCK + 2 } else { BLOCK };
        let measure = |anchor: &Anchor| anchor.from(distance, at);
        let limit =
            anchors.least(f64::MAX, &measure) + distance.across(across.into(), BLOCK.into());
        let floor = |x: i32| distance.plane.floor_width().map(|width| x / width as i32);
        let spans_floors = floor(middle(spot.x) - BLOCK / 2) != floor(middle(spot.x) + BLOCK / 2);
        let limit = if spans_floors { f64::MAX } else { limit };
        let first = listed.len();
        let mut keep = |Anchor { rect, cost }| {
            listed.push(Target::new(distance.plane, rect, cost));
            listed.len() <= first + LONGEST_LIST
        };
        let shortlist = if anchors.list(0..anchors.leaves.len(), limit, &measure, &mut keep) {
            Shortlist::Range(first as u32, listed.len() as u32)
        } else {
            listed.truncate(first);
            Shortlist::TooLong
        };
        if let Ok(known) = self.shortlists.get_mut(block) {
            *known = shortlist;
        }
        shortlist
    }
}

impl Heuristic<Spot> for Estimate {
    #[inline(always)]
    fn estimate(&mut self, spot: Spot) -> f64 {
        let estimate = match &self.shortcut {
            Shortcut::Cell([x, y], cost) => {
                return self
                    .distance
                    .across((f64::from(spot.x) - x).abs(), (f64::from(spot.y) - y).abs())
                    + cost;
            }
            Shortcut::Only(only) => only.from(&self.distance, self.distance.plane.project(spot)),
            Shortcut::None => self.nearest(spot),
        };
        greater(estimate, 0.0)
    }
}

/// Whether `other` goes on to the right of `one`, or below it, and together they are a rectangle.
fn abut(one: Rect, other: Rect) -> bool {
    let rows = |rect: Rect| (rect.low.y, rect.high.y);
    let columns = |rect: Rect| (rect.low.x, rect.high.x);
    rows(one) == rows(other) && one.high.x + 1 == other.low.x
        || columns(one) == columns(other) && one.high.y + 1 == other.low.y
}
