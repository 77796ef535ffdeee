//! How a knot follows: the rule for one link between a leader and its follower.
//!
//! The leader is always one of nine offsets from its follower, and makes one of nine moves (staying
//! included). So a link is a finite-state transducer, which turns its leader's moves into its follower's.

use grid_geometry::{Direction, Offset};

/// An offset of at most one cell on each axis: a move, or the gap from a follower to its leader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unit(pub(crate) u8);

impl Unit {
    pub(crate) const COUNT: usize = 9;
    pub(crate) const ZERO: Self = Self::new(0, 0);

    const fn new(dx: i64, dy: i64) -> Self {
        Self(((dy + 1) * 3 + dx + 1) as u8)
    }

    pub(crate) const fn of(direction: Direction) -> Self {
        Self::new(direction.offset().dx, direction.offset().dy)
    }

    #[inline]
    pub(crate) const fn offset(self) -> Offset {
        Offset::new(self.0 as i64 % 3 - 1, self.0 as i64 / 3 - 1)
    }
}

/// The new gap and the follower's move, after a leader's move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reaction {
    pub(crate) gap: Unit,
    pub(crate) follower_move: Unit,
}

pub(crate) const fn react(gap: Unit, leader_move: Unit) -> Reaction {
    let (dx, dy) =
        (gap.offset().dx + leader_move.offset().dx, gap.offset().dy + leader_move.offset().dy);
    if dx.abs() <= 1 && dy.abs() <= 1 {
        return Reaction { gap: Unit::new(dx, dy), follower_move: Unit::ZERO };
    }
    Reaction {
        gap: Unit::new(dx - dx.signum(), dy - dy.signum()),
        follower_move: Unit::new(dx.signum(), dy.signum()),
    }
}

/// [`react`] for every gap and move.
pub(crate) const REACTIONS: [[Reaction; Unit::COUNT]; Unit::COUNT] = {
    let mut table = [[react(Unit::ZERO, Unit::ZERO); Unit::COUNT]; Unit::COUNT];
    let mut at = 0;
    while at < 81 {
        table[at / 9][at % 9] = react(Unit(at as u8 / 9), Unit(at as u8 % 9));
        at += 1;
    }
    table
};
