use grid_core::{Map, Scene};
use grid_geometry::{Direction, Point, Size};

use crate::food::Pantry;
use crate::level::Level;
use crate::{Board, Ending, Food, GameError, Rules, Step, parse_moves};

/// Plays `moves` under the default rules, and returns the game as they leave it.
///
/// Each piece of `food` is written `[row, col]`, and `moves` is read by [`parse_moves`].
///
/// ```
/// let game = snake_engine::snake_game(1, 4, "RRLR", &[[0, 1], [0, 2]])?;
/// assert_eq!((game.score(), game.completed()), (2, 2));
/// assert_eq!(game.ended(), Some(snake_engine::Ending::HitSelf));
/// # Ok::<(), snake_engine::GameError>(())
/// ```
///
/// # Errors
///
/// If the board is empty or too large, a piece is outside it, or a letter names no direction.
pub fn snake_game(rows: u32, cols: u32, moves: &str, food: &[[i64; 2]]) -> Result<Game, GameError> {
    let pieces = food.iter().map(|&[row, col]| Point::from_row_col(row, col)).collect();
    let mut game =
        Game::new(Size::from_rows_cols(rows, cols)?, Rules::new(), Food::Listed(pieces))?;
    game.play(parse_moves(moves)?);
    Ok(game)
}

/// A game of snake: a [`Board`], the food to come and the score.
///
/// Clone it to look ahead. A clone is served the same food as the original would be.
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    pantry: Pantry,
    completed: u64,
    ended: Option<Ending>,
}

impl Game {
    /// A game on a board with no walls. The snake starts as the top-left cell.
    ///
    /// # Errors
    ///
    /// If a listed piece of food is outside the board.
    pub fn new(size: Size, rules: Rules, food: Food) -> Result<Self, GameError> {
        Self::checked(Level::open(size), rules, food)
    }

    /// A game among the walls of `level`, whose costs and ends play no part. The snake starts on
    /// the level's start or, if it has none, on its first open cell, row by row.
    ///
    /// # Errors
    ///
    /// If the start is in a wall, no cell is open, or a listed piece of food is outside the board
    /// or in a wall.
    pub fn on_level(level: &Map, rules: Rules, food: Food) -> Result<Self, GameError> {
        Self::checked(Level::from_map(level)?, rules, food)
    }

    fn checked(level: Level, rules: Rules, food: Food) -> Result<Self, GameError> {
        if let Food::Listed(pieces) = &food {
            level.check_food(pieces)?;
        }
        Ok(Self::start(level, rules, food))
    }

    /// A new game, whose food is known to suit the level.
    pub(crate) fn start(level: Level, rules: Rules, food: Food) -> Self {
        let board = Board::new(level, rules, &food);
        let mut game = Self { board, pantry: Pantry::new(food), completed: 0, ended: None };
        game.serve();
        game
    }

    /// This game as it was before its first move.
    pub(crate) fn at_start(&self) -> Self {
        Self::start(self.board.level.clone(), self.board.rules(), self.pantry.to_food())
    }

    /// Makes one move, in constant time and with no allocation.
    ///
    /// A fatal move is not counted and leaves the board as it was. Once the game has ended, every
    /// move changes nothing and returns the same ending.
    #[inline]
    pub fn step(&mut self, direction: Direction) -> Step {
        if let Some(ending) = self.ended {
            return Step::Ended(ending);
        }
        let next = match self.board.target(direction) {
            Ok(next) => next,
            Err(ending) => return Step::Ended(*self.ended.insert(ending)),
        };
        let eats = self.board.food == Some(next);
        self.board.advance(next, direction, eats);
        self.completed += 1;
        if !eats {
            return Step::Moved;
        }
        self.serve();
        self.ended.map_or(Step::Ate, Step::Ended)
    }

    /// Makes `moves` in turn, until they run out or the game ends.
    pub fn play(&mut self, moves: impl IntoIterator<Item = Direction>) {
        for direction in moves {
            if let Step::Ended(_) = self.step(direction) {
                break;
            }
        }
    }

    fn serve(&mut self) {
        self.board.food = self.pantry.serve(&self.board);
        if self.board.is_full() && self.pantry.is_seeded() {
            self.ended = Some(Ending::Won);
        }
    }

    /// Goes back to the start, with the same food. It allocates nothing.
    pub fn reset(&mut self) {
        self.board.reset();
        self.pantry.reset();
        (self.completed, self.ended) = (0, None);
        self.serve();
    }

    /// Goes back to the start, with food from `seed`. It allocates only if the food was listed.
    pub fn reset_with_seed(&mut self, seed: u64) {
        if self.pantry.is_seeded() {
            self.pantry = Pantry::new(Food::Seeded(seed));
            self.reset();
        } else {
            *self = Self::start(self.board.level.clone(), self.board.rules(), Food::Seeded(seed));
        }
    }

    /// The walls, the snake and the piece of food.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of pieces eaten.
    #[inline]
    pub fn score(&self) -> u64 {
        self.board.length() as u64 - 1
    }

    /// The number of moves finished, which leaves out a fatal one.
    #[inline]
    pub fn completed(&self) -> u64 {
        self.completed
    }

    /// Why the game is over, if it is.
    #[inline]
    pub fn ended(&self) -> Option<Ending> {
        self.ended
    }

    /// Draws the board, as [`Board::draw`] does.
    pub fn draw(&self, scene: &mut Scene) {
        self.board.draw(scene);
    }
}
