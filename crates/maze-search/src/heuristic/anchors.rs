//! A bounding volume hierarchy, which finds the nearest of many rectangles without measuring most.

use alloc::vec::Vec;
use core::ops::Range;

use super::distance::Distance;
use crate::cells::{Rect, Spot};

/// Projected spots, and what it costs to finish from any of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Anchor {
    pub(crate) rect: Rect,
    pub(crate) cost: f64,
}

impl Anchor {
    /// Makes an estimate 0 on any map.
    pub(crate) const EVERYWHERE: Self = Self {
        rect: Rect { low: Spot { x: 0, y: 0 }, high: Spot { x: i32::MAX, y: i32::MAX } },
        cost: 0.0,
    };

    /// What it costs to finish here, from a projected spot.
    #[inline(always)]
    pub(super) fn from(&self, distance: &Distance, at: Spot) -> f64 {
        distance.between(at, self.rect) + self.cost
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { rect: self.rect.union(other.rect), cost: self.cost.min(other.cost) }
    }
}

/// Its queries take a `measure` that is no higher for the union of anchors than for any of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Anchors {
    /// After a change, [`Anchors::build`] must come before any query.
    pub(crate) leaves: Vec<Anchor>,
    /// The union of each range of leaves, at the place where that range is halved.
    unions: Vec<Anchor>,
}

impl Anchors {
    pub(crate) fn build(&mut self) {
        self.unions.resize(self.leaves.len(), Anchor::default());
        split(&mut self.leaves, &mut self.unions);
    }

    /// The least measure of any anchor, or `limit` if that is less.
    #[inline]
    pub(crate) fn least(&self, limit: f64, measure: &impl Fn(&Anchor) -> f64) -> f64 {
        let all = 0..self.leaves.len();
        match self.measure(&all, measure) {
            least if least < limit => self.descend(all, least, limit, measure),
            _ => limit,
        }
    }

    fn descend(
        &self,
        range: Range<usize>,
        least: f64,
        mut limit: f64,
        measure: &impl Fn(&Anchor) -> f64,
    ) -> f64 {
        if range.len() == 1 {
            return least;
        }
        let mut halves = halves(range).map(|half| (self.measure(&half, measure), half));
        if halves[1].0 < halves[0].0 {
            halves.swap(0, 1);
        }
        for (least, half) in halves {
            if least < limit {
                limit = self.descend(half, least, limit, measure);
            }
        }
        limit
    }

    /// Shows `keep` each anchor whose measure is at most `limit`, and says whether it kept them all.
    pub(crate) fn list(
        &self,
        range: Range<usize>,
        limit: f64,
        measure: &impl Fn(&Anchor) -> f64,
        keep: &mut impl FnMut(Anchor) -> bool,
    ) -> bool {
        if self.measure(&range, measure) > limit {
            true
        } else if range.len() == 1 {
            keep(self.leaves[range.start])
        } else {
            halves(range).into_iter().all(|half| self.list(half, limit, measure, keep))
        }
    }

    #[inline]
    fn measure(&self, range: &Range<usize>, measure: &impl Fn(&Anchor) -> f64) -> f64 {
        match range.len() {
            0 => f64::INFINITY,
            1 => measure(&self.leaves[range.start]),
            length => measure(&self.unions[range.start + length / 2]),
        }
    }
}

fn halves(range: Range<usize>) -> [Range<usize>; 2] {
    let middle = range.start + range.len() / 2;
    [range.start..middle, middle..range.end]
}

/// Halves `leaves` across their longer side, and so on down.
fn split(leaves: &mut [Anchor], unions: &mut [Anchor]) {
    let middle = leaves.len() / 2;
    let Some(all) = leaves.iter().copied().reduce(Anchor::union).filter(|_| middle > 0) else {
        return;
    };
    let Rect { low, high } = all.rect;
    let is_wide = high.x - low.x > high.y - low.y;
    leaves.select_nth_unstable_by_key(middle, |leaf| match is_wide {
        true => leaf.rect.low.x,
        false => leaf.rect.low.y,
    });
    split(&mut leaves[..middle], &mut unions[..middle]);
    split(&mut leaves[middle..], &mut unions[middle..]);
    unions[middle] = all;
}
