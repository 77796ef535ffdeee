use alloc::vec::Vec;

use grid_geometry::Point;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::Board;

/// Where a game's food comes from. One piece is on the board at a time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Food {
    /// These cells in turn. A piece that would land on the snake is discarded for good, and when
    /// the list runs out the game goes on without food, even on a full board.
    Listed(Vec<Point>),
    /// Each piece is drawn evenly from the free cells, and filling the board wins. A seed and the
    /// moves give the same pieces on every platform and in every version.
    Seeded(u64),
}

/// The stream that the PCG reference names as its default. Changing it changes all seeded food.
const STREAM: u64 = 0x0a02_bdbf_7bb3_c0a7;

/// A game's food, and how much of it has been served.
#[derive(Clone, Debug)]
pub(crate) enum Pantry {
    Listed { pieces: Vec<Point>, used: usize },
    Seeded { seed: u64, generator: Pcg32 },
}

impl Pantry {
    pub(crate) fn new(food: Food) -> Self {
        match food {
            Food::Listed(pieces) => Self::Listed { pieces, used: 0 },
            Food::Seeded(seed) => Self::Seeded { seed, generator: Pcg32::new(seed, STREAM) },
        }
    }

    /// The food that this was made from.
    pub(crate) fn to_food(&self) -> Food {
        match self {
            Self::Listed { pieces, .. } => Food::Listed(pieces.clone()),
            Self::Seeded { seed, .. } => Food::Seeded(*seed),
        }
    }

    pub(crate) fn is_seeded(&self) -> bool {
        matches!(self, Self::Seeded { .. })
    }

    pub(crate) fn reset(&mut self) {
        match self {
            Self::Listed { used, .. } => *used = 0,
            Self::Seeded { seed, .. } => *self = Self::new(Food::Seeded(*seed)),
        }
    }

    /// The next piece, on a free cell of `board`.
    pub(crate) fn serve(&mut self, board: &Board) -> Option<Point> {
        match self {
            Self::Listed { pieces, used } => {
                let rest = pieces[*used..].iter().copied();
                rest.inspect(|_| *used += 1).find(|&piece| board.is_free(piece))
            }
            Self::Seeded { .. } if board.is_full() => None,
            Self::Seeded { generator, .. } => board.nth_free(below(board.free_cells(), generator)),
        }
    }
}

/// An even draw from `0..bound`, by Lemire's method: scale 32 bits up, and draw again in the few
/// cases that would favour some results.
fn below(bound: u32, generator: &mut Pcg32) -> u32 {
    let uneven = bound.wrapping_neg() % bound;
    loop {
        let scaled = u64::from(generator.next_u32()) * u64::from(bound);
        if scaled as u32 >= uneven {
            return (scaled >> 32) as u32;
        }
    }
}
