//! Games to keep, and to play again.

#[cfg(feature = "serde")]
mod lists;
#[cfg(feature = "serde")]
mod numbers;
#[cfg(feature = "serde")]
mod wire;

use alloc::vec::Vec;

use grid_geometry::{Direction, Point};

use crate::food::FoodSupply;
use crate::level::Level;
use crate::{Food, Game, Rules, Step};

/// All that is needed to play a game again: its level, its rules, its moves and the food that
/// appeared. It never depends on a random generator.
///
/// With the `serde` feature it is written in this form, which every later version will read. The
/// format must name its fields and types, as JSON, YAML and CBOR do.
///
/// ```json
/// {"version": 1, "rows": 2, "cols": 3, "wrap": true, "strict_tail": true, "start": [1, 0],
///  "walls": [".#.", "..."], "food": [[1, 1]], "moves": "RRU"}
/// ```
///
/// Cells are `[row, col]`. Only `rows`, `cols` and `moves` must be there. Fields that are not
/// listed here are skipped, and an unknown `version` is refused.
///
/// A snake that starts longer than one cell is written as version 2, where `start_body` lists its
/// cells, head first, in place of `start`.
///
/// ```
/// use snake_engine::{Food, Game, Recording, Rules, Size, parse_moves};
///
/// let mut game = Game::new(Size::new(4, 3)?, Rules::new(), Food::Seeded(7))?;
/// let moves = parse_moves("RRRDLLLDRRR")?;
/// game.play(moves.iter().copied());
/// assert_eq!(Recording::new(&game, moves).replay().board(), game.board());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    level: Level,
    rules: Rules,
    /// Open cells of the level.
    food: Vec<Point>,
    moves: Vec<Direction>,
}

impl Recording {
    /// The latest version that can be read. Every earlier one can be too.
    pub const LATEST_VERSION: u32 = 2;

    /// Records what `moves` do to `game` from its start, wherever it stands now.
    ///
    /// So a program need only keep its list of moves. A fatal move is recorded; later ones are not.
    pub fn new(game: &Game, moves: impl IntoIterator<Item = Direction>) -> Self {
        let mut game = game.at_start();
        let (mut food, mut made) = (Vec::from_iter(game.board().food()), Vec::new());
        for direction in moves {
            if game.ended().is_some() {
                break;
            }
            made.push(direction);
            if game.step(direction) == Step::Ate {
                food.extend(game.board().food());
            }
        }
        Self { level: game.board().level.clone(), rules: game.board().rules(), food, moves: made }
    }

    /// The game before its first move, to step through [`moves`](Self::moves).
    ///
    /// Its food is listed, so a game that was won ends on a [full](crate::Board::is_full) board
    /// with no [`Ending`](crate::Ending).
    pub fn game(&self) -> Game {
        Game::start(
            self.level.clone(),
            self.rules,
            FoodSupply::new(None, Food::Listed(self.food.clone())),
        )
    }

    /// The game after its last move.
    pub fn replay(&self) -> Game {
        let mut game = self.game();
        game.play(self.moves.iter().copied());
        game
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// The pieces of food, in order.
    pub fn food(&self) -> &[Point] {
        &self.food
    }
}
