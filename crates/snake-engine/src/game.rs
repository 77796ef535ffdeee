//! A game, from its start to its end.

use grid_core::{Map, Scene};
use grid_geometry::{Direction, Point, Size};

use crate::food::FoodSupply;
use crate::level::Level;
use crate::{Board, Ending, Food, GameError, Position, Rules, Step, parse_moves};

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
/// Clone it to look ahead. A clone is served the same food as the original would be, unless it is
/// [reseeded](Self::reseed).
///
/// ```
/// use snake_engine::{Direction, Ending, Food, Game, Rules, Size, Step};
///
/// let mut game = Game::new(Size::new(20, 12)?, Rules::new(), Food::Seeded(7))?;
/// assert_eq!(game.step(Direction::Right), Step::Moved);
/// assert_eq!(game.step(Direction::Up), Step::Ended(Ending::HitEdge));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    supply: FoodSupply,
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
        Self::checked(Level::open(size), rules, None, food)
    }

    /// A game among the walls of `level`, whose costs and ends play no part. The snake starts on
    /// the level's start or, if it has none, on its first open cell, row by row. The edges wrap if
    /// the rules or the level say so.
    ///
    /// # Errors
    ///
    /// If the start is in a wall, no cell is open, a listed piece of food is outside the board or
    /// in a wall, or the level has hexagons, floors, thin walls or portals, or wraps on one axis.
    pub fn on_level(level: &Map, rules: Rules, food: Food) -> Result<Self, GameError> {
        let rules = rules.wrap(rules.wraps() || level.wraps());
        Self::checked(Level::from_map(level, level.start())?, rules, None, food)
    }

    /// A game that starts from `position` among the walls of `level`, with a score of 0.
    ///
    /// The position's piece, if it has one, is served first, and then `food`. The game can be
    /// [reset](Self::reset) and [recorded](crate::Recording) like any other.
    ///
    /// ```
    /// use snake_engine::{Direction, Food, Game, Map, Point, Position, Rules, Size, Step};
    ///
    /// let body = [Point::new(2, 1), Point::new(1, 1), Point::new(1, 0)];
    /// let position = Position::new(body, Some(Point::new(3, 1)));
    /// let level = Map::new(Size::new(5, 3)?);
    /// let mut game = Game::from_position(&level, Rules::new(), &position, Food::Seeded(7))?;
    /// assert_eq!(game.step(Direction::Right), Step::Ate);
    /// assert_eq!((game.score(), game.board().length()), (1, 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the body is empty, leaves the open cells, has a gap or crosses itself; if the position's
    /// piece is not on a free cell; or if [`on_level`](Self::on_level) would refuse the level's
    /// shape or the food.
    pub fn from_position(
        level: &Map,
        rules: Rules,
        position: &Position,
        food: Food,
    ) -> Result<Self, GameError> {
        let rules = rules.wrap(rules.wraps() || level.wraps());
        let level = Level::from_map(level, None)?.with_body(position.body(), rules)?;
        let is_free = |&point: &Point| {
            level.size.contains(point) && !level.is_wall(point) && !position.body().contains(&point)
        };
        if let Some(point) = position.food().filter(|point| !is_free(point)) {
            return Err(GameError::FoodNotFree { point });
        }
        Self::checked(level, rules, position.food(), food)
    }

    fn checked(
        level: Level,
        rules: Rules,
        first: Option<Point>,
        food: Food,
    ) -> Result<Self, GameError> {
        if let Food::Listed(pieces) = &food {
            level.check_food(pieces)?;
        }
        Ok(Self::start(level, rules, FoodSupply::new(first, food)))
    }

    /// A new game, whose food is known to suit the level.
    pub(crate) fn start(level: Level, rules: Rules, supply: FoodSupply) -> Self {
        let mut board = Board::new(level, rules);
        supply.prepare(&mut board);
        let mut game = Self { board, supply, completed: 0, ended: None };
        game.reset();
        game
    }

    /// This game as it was before its first move.
    pub(crate) fn at_start(&self) -> Self {
        Self::start(self.board.level.clone(), self.board.rules(), self.supply.clone())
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
        self.board.food = self.supply.serve(&self.board);
        if self.board.is_full() && self.supply.is_seeded() {
            self.ended = Some(Ending::Won);
        }
    }

    /// Goes back to the start, with the same food. It allocates nothing.
    pub fn reset(&mut self) {
        self.board.reset();
        self.supply.reset();
        (self.completed, self.ended) = (0, None);
        self.serve();
    }

    /// Goes back to the start, with food from `seed`. It allocates only if the food was listed.
    pub fn reset_with_seed(&mut self, seed: u64) {
        let was_prepared = self.supply.is_seeded();
        self.supply.replace(Food::Seeded(seed));
        if !was_prepared {
            self.supply.prepare(&mut self.board);
        }
        self.reset();
    }

    /// Draws every later piece from `seed`, whether the food was seeded or listed. The board stays
    /// as it is, so one whose list has run out gets no more food.
    ///
    /// Reseed a clone before looking ahead with it, and it cannot see the food to come. The game
    /// remembers the change, so [`reset`](Self::reset) and a [`Recording`](crate::Recording) repeat
    /// the food that really appeared.
    ///
    /// ```
    /// use snake_engine::{Direction, Point, snake_game};
    ///
    /// let game = snake_game(9, 9, "", &[[0, 1], [8, 8]])?;
    /// let mut guess = game.clone();
    /// guess.reseed(1);
    /// assert_eq!(guess.board(), game.board());
    /// guess.step(Direction::Right);
    /// assert_ne!(guess.board().food(), Some(Point::new(8, 8)));
    /// # Ok::<(), snake_engine::GameError>(())
    /// ```
    pub fn reseed(&mut self, seed: u64) {
        self.supply.reseed(seed);
        self.supply.prepare(&mut self.board);
    }

    /// The walls, the snake and the piece of food.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of pieces eaten.
    #[inline]
    pub fn score(&self) -> u64 {
        (self.board.length() - self.board.level.behind.len()) as u64 - 1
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
