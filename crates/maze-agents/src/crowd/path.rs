//! The next part of a unit's route, which stays joined to the unit however it is pushed about.

use alloc::vec::Vec;

use super::navigation::nav_grid::NavGrid;
use super::navigation::rejoining::{MERGE_POINTS, Rejoins};
use crate::pibt::Cell;

/// The most moves that are kept, so that memory follows the units and not the maze.
pub(super) const HORIZON: usize = 1024;

/// The cells that are kept in place.
const HEAD: usize = 12;

/// Stands for the cells past a path's end. It is no cell's neighbour.
const PAST_END: Cell = 1 << 30;

/// Empty for a unit that has nowhere to go.
///
/// Both parts are backward, so that the unit's own cell is on top. Reading a tail misses the
/// processor's cache, so the head is filled several cells at a time. The invariant: the head has
/// at least [`MERGE_POINTS`] cells, or else the tail has none.
#[derive(Clone, Debug, Default)]
pub(super) struct Path {
    head: [Cell; HEAD],
    head_len: u8,
    tail: Vec<Cell>,
    /// The moves of the route that are past the horizon.
    pub(super) beyond: u32,
}

impl Path {
    pub(super) fn clear(&mut self) {
        self.set(core::iter::empty());
    }

    pub(super) fn set(&mut self, mut route: impl Iterator<Item = Cell>) {
        self.tail.clear();
        self.tail.extend(route.by_ref().take(HORIZON + 1));
        self.tail.reverse();
        (self.head_len, self.beyond) = (0, route.count() as u32);
        self.fill_head();
    }

    /// Replaces the first `moves` moves. `path` goes backward, from where they end.
    pub(super) fn splice(&mut self, moves: usize, path: impl Iterator<Item = Cell>) {
        self.tail.extend_from_slice(&self.head[..core::mem::take(&mut self.head_len).into()]);
        self.tail.truncate(self.tail.len().saturating_sub(moves + 1));
        self.tail.extend(path);
        let excess = self.tail.len().saturating_sub(HORIZON + 1);
        self.tail.drain(..excess);
        self.beyond = self.beyond.saturating_add(excess as u32);
        self.fill_head();
    }

    /// Fills the head, but for room to step back twice.
    fn fill_head(&mut self) {
        let kept = usize::from(self.head_len);
        let added = self.tail.len().min(HEAD - 2 - kept);
        self.head.copy_within(..kept, added);
        let rest = self.tail.len() - added;
        self.head[..added].copy_from_slice(&self.tail[rest..]);
        self.tail.truncate(rest);
        self.head_len += added as u8;
    }

    /// Drops the first `count` cells, which are in the head.
    #[inline]
    fn advance(&mut self, count: usize) {
        self.head_len -= count as u8;
        if usize::from(self.head_len) < MERGE_POINTS && !self.tail.is_empty() {
            self.fill_head();
        }
    }

    /// Puts `cell` before the first.
    #[inline]
    fn push(&mut self, cell: Cell) {
        let has_room = self.len() <= HORIZON;
        match self.head.get_mut(usize::from(self.head_len)).filter(|_| has_room) {
            Some(top) => (*top, self.head_len) = (cell, self.head_len + 1),
            None => self.splice(0, self.ahead(0).into_iter().chain([cell])),
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.head_len == 0
    }

    /// The number of cells that are kept.
    #[inline]
    pub(super) fn len(&self) -> usize {
        usize::from(self.head_len) + self.tail.len()
    }

    #[inline]
    pub(super) fn moves_left(&self) -> u32 {
        self.beyond.saturating_add(self.len().saturating_sub(1) as u32)
    }

    /// Whether the horizon is near enough that the route should be found again.
    #[inline]
    pub(super) fn is_running_out(&self) -> bool {
        self.beyond > 0 && self.len() < HORIZON / 2
    }

    /// The cells in order, from the unit's own.
    #[inline]
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<'_> {
        self.tail.iter().chain(&self.head[..self.head_len.into()]).rev().copied()
    }

    /// The cell that is this many moves on.
    #[inline]
    pub(super) fn ahead(&self, moves: usize) -> Option<Cell> {
        match usize::from(self.head_len).checked_sub(moves + 1) {
            Some(place) => self.head.get(place).copied(),
            None => self.tail.get(self.len().checked_sub(moves + 1)?).copied(),
        }
    }

    #[inline]
    pub(super) fn end(&self) -> Option<Cell> {
        self.tail.first().copied().or((!self.is_empty()).then_some(self.head[0]))
    }

    /// The ways back on to it, unless it is empty.
    #[inline]
    pub(super) fn rejoins(&self, grid: NavGrid<'_>) -> Option<Rejoins> {
        let merge_points = || core::array::from_fn(|moves| self.ahead(moves).unwrap_or(PAST_END));
        (!self.is_empty()).then(|| Rejoins::new(grid, &merge_points()))
    }

    /// Follows the unit's move to `cell`, and says whether that was on the path. The path is
    /// lost if no move leads back to it.
    #[inline]
    pub(super) fn follow(&mut self, grid: NavGrid<'_>, cell: Cell) -> bool {
        let is_on_path = self.ahead(1) == Some(cell);
        if is_on_path {
            self.advance(1);
        } else if let Some(own) = self.ahead(0) {
            self.rejoin(grid, own, cell);
        }
        is_on_path
    }

    fn rejoin(&mut self, grid: NavGrid<'_>, own: Cell, cell: Cell) {
        let direction = grid.directions().between(own, cell);
        let moves = direction.and_then(|direction| self.rejoins(grid)?.merge_point(direction));
        let Some(moves) = moves.or_else(|| grid.has_move(cell, own).then_some(0)) else {
            return self.clear();
        };
        self.advance(moves);
        if self.ahead(0) != Some(cell) {
            self.push(cell);
        }
    }

    /// Exchanges destinations with `other`, the path of the unit on the next cell.
    pub(super) fn exchange(&mut self, other: &mut Self) {
        let Some(own) = self.ahead(0) else { return };
        let is_head_on = other.ahead(1) == Some(own);
        core::mem::swap(self, other);
        other.advance(1);
        if is_head_on { self.advance(1) } else { self.push(own) }
    }
}
