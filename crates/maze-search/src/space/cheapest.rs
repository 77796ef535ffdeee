//! The least cost of the cells where an agent fits, which scales the estimate of every search.
//!
//! One cell that is far cheaper than the rest would make that estimate useless. So a few such cells
//! are set apart as *outliers*: a route enters each at most once, and the estimate allows for that.
//!
//! Invariant: what it reports depends on the map alone, and not on the edits that led there.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};
use grid_core::BitGrid;
use grid_geometry::Point;

use crate::vectors;

const MOST_OUTLIERS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cheapest {
    /// The lowest cost that more than [`MOST_OUTLIERS`] cells are at or under, and how many are at it.
    threshold: f64,
    ties: u32,
    /// The costs under it, in order, and then infinity.
    under: [f64; MOST_OUTLIERS + 1],
    /// How many cells cost other than 1.
    pub(crate) uneven: u32,
}

impl Cheapest {
    /// For a maze without costs.
    pub(crate) const ONE: Self = Self { threshold: 1.0, ties: 1 << 30, ..Self::EMPTY };
    const EMPTY: Self = Self {
        threshold: f64::INFINITY,
        ties: 0,
        under: [f64::INFINITY; MOST_OUTLIERS + 1],
        uneven: 0,
    };

    /// `costs` is empty if all are 1.
    pub(crate) fn of(costs: &[f64], blocked: &BitGrid) -> Self {
        if costs.is_empty() {
            return Self::ONE;
        }
        dispatch!(vectors::level(), simd => Self::survey(simd, costs, blocked))
    }

    #[inline(always)]
    fn survey<S: Simd>(simd: S, costs: &[f64], blocked: &BitGrid) -> Self {
        let mut found = Self::EMPTY;
        for (y, row) in (0..).zip(costs.chunks_exact(blocked.size().width() as usize)) {
            for (x, run) in (0..).step_by(64).zip(row.chunks(64)) {
                let mut open = !blocked.word(Point::new(x, y)) & u64::MAX >> (64 - run.len());
                let [mut under, mut ties, mut ones] = [0; 3];
                for (shift, &eight) in (0..).step_by(8).zip(run.as_chunks::<8>().0) {
                    let eight = f64x8::load_array(simd, eight);
                    under |= eight.simd_lt(found.threshold).to_bitmask() << shift;
                    ties |= eight.simd_eq(found.threshold).to_bitmask() << shift;
                    ones |= eight.simd_eq(1.0).to_bitmask() << shift;
                }
                if under & open == 0 {
                    let counted = open & !u64::MAX.unbounded_shl(run.len() as u32 / 8 * 8);
                    found.ties += (ties & counted).count_ones();
                    found.uneven += (!ones & counted).count_ones();
                    open &= !counted;
                }
                while open != 0 {
                    found.add(run[open.trailing_zeros() as usize]);
                    open &= open - 1;
                }
            }
        }
        found
    }

    #[inline]
    fn count_under(&self, cost: f64) -> usize {
        self.under.iter().take_while(|&&under| under < cost).count()
    }

    #[inline]
    pub(crate) fn add(&mut self, cost: f64) {
        self.uneven += u32::from(cost != 1.0);
        self.ties += u32::from(cost == self.threshold);
        if cost < self.threshold {
            let at = self.count_under(cost);
            self.under[at..].rotate_right(1);
            self.under[at] = cost;
            if self.under[MOST_OUTLIERS] < f64::INFINITY {
                self.threshold = self.under[MOST_OUTLIERS];
                let kept = self.count_under(self.threshold);
                self.ties = (self.under.len() - kept) as u32;
                self.under[kept..].fill(f64::INFINITY);
            }
        }
    }

    /// Says whether the threshold is still known.
    #[inline]
    pub(crate) fn remove(&mut self, cost: f64) -> bool {
        self.uneven -= u32::from(cost != 1.0);
        self.ties -= u32::from(cost == self.threshold);
        if cost < self.threshold {
            let at = self.count_under(cost);
            self.under[at] = f64::INFINITY;
            self.under[at..].rotate_left(1);
        }
        self.threshold == f64::INFINITY
            || self.ties as usize + self.count_under(self.threshold) > MOST_OUTLIERS
    }

    /// The least cost but for the outliers, and how many of those there are.
    #[inline]
    pub(crate) fn least(&self) -> (f64, u32) {
        if self.threshold == f64::INFINITY {
            return (if self.under[0] < f64::INFINITY { self.under[0] } else { 1.0 }, 0);
        }
        let outliers = self.count_under(self.threshold / 2.0);
        (self.under[outliers].min(self.threshold), outliers as u32)
    }
}
