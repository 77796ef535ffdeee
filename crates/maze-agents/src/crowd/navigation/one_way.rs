//! Whether a unit can get back from a move. Only its own route may take it through one that it cannot.

use alloc::collections::BTreeMap;

use super::space::{KindId, Space};
use crate::pibt::Cell;

/// Which one-way moves a unit can get back from, by any route. It holds until the next edit.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReturnCache(BTreeMap<(KindId, Cell, Cell), bool>);

impl ReturnCache {
    /// Whether a unit that moves from `from` to `to` can come back.
    #[inline]
    pub(crate) fn allows(&mut self, space: &Space, kind: KindId, from: Cell, to: Cell) -> bool {
        let grid = space.of(kind);
        let search = || {
            let movement = grid.kind.movement;
            space.maze.connected(space.point(to), space.point(from), movement) == Ok(true)
        };
        grid.has_move(to, from) || *self.0.entry((kind, from, to)).or_insert_with(search)
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}
