//! A game of snake, and its pilot.

use std::path::PathBuf;

use grid_core::{Direction, Map, Point};
use grid_formats::{decode_text, strict_json};
use pyo3::prelude::*;
use snake_engine::{Food, Position, Recording, Rules, parse_moves};

use crate::convert::{self, Any, Pairs, RowCol, flag, points, row_col, shape, size};
use crate::errors::OrRaise;
use crate::files;
use crate::maze::Maze;
use crate::scene::Scene;

/// Each change of seed, after the number of moves that it follows.
type Reseeds = Vec<(usize, u64)>;

/// A seed, or a list of pieces.
#[derive(Clone, IntoPyObject, FromPyObject)]
enum Supply {
    Seeded(u64),
    Listed(Vec<RowCol>),
}

impl Supply {
    fn listing(pieces: &[Point]) -> Self {
        Self::Listed(pieces.iter().copied().map(row_col).collect())
    }

    fn food(&self) -> Food {
        match self {
            &Self::Seeded(seed) => Food::Seeded(seed),
            Self::Listed(pieces) => {
                Food::Listed(pieces.iter().map(|&(row, col)| Point::new(col, row)).collect())
            }
        }
    }
}

/// A game with its history. A recording holds all of that but the food still to come.
#[pyclass(module = "gridtrail._native")]
#[derive(Clone)]
pub struct Game {
    pub game: snake_engine::Game,
    moves: Vec<Direction>,
    supply: Supply,
    reseeds: Reseeds,
}

impl Game {
    fn start(
        level: &Map,
        rules: Rules,
        body: Option<Vec<Point>>,
        supply: Supply,
    ) -> PyResult<Self> {
        let game = match body.map(|body| Position::new(body, None)) {
            Some(position) => {
                snake_engine::Game::from_position(level, rules, &position, supply.food())
            }
            None => snake_engine::Game::on_level(level, rules, supply.food()),
        };
        Ok(Self { game: game.or_raise()?, moves: Vec::new(), supply, reseeds: Vec::new() })
    }

    fn replay(recording: &Recording, supply: Supply, reseeds: Reseeds) -> PyResult<Self> {
        let start = recording.game();
        let (board, mut moves) = (start.board(), recording.moves().iter().copied());
        let body = Some(board.body().collect());
        let mut game = Self::start(&board.level(), board.rules(), body, supply)?;
        for (after, seed) in reseeds {
            game.make(moves.by_ref().take(after.saturating_sub(game.moves.len())));
            game.set_seed(seed);
        }
        game.make(moves);
        Ok(game)
    }

    /// A recorded game whose food came from `seed`.
    pub fn seeded(recording: &Recording, seed: u64) -> PyResult<Self> {
        Self::replay(recording, Supply::Seeded(seed), Vec::new())
    }

    fn make(&mut self, moves: impl IntoIterator<Item = Direction>) {
        for direction in moves {
            if self.game.ended().is_some() {
                break;
            }
            self.moves.push(direction);
            self.game.step(direction);
        }
    }

    fn set_seed(&mut self, seed: u64) {
        self.reseeds.push((self.moves.len(), seed));
        self.game.reseed(seed);
    }
}

#[pymethods]
impl Game {
    /// `level` is a maze or a shape, and `food` is a seed unless it `is_listed`.
    #[new]
    fn new(
        level: &Any<'_>,
        food: &Any<'_>,
        is_listed: bool,
        body: Option<Any<'_>>,
        wrap: &Any<'_>,
        strict_tail: &Any<'_>,
    ) -> PyResult<Self> {
        let level = match level.cast::<Maze>() {
            Ok(maze) => maze.get().copy_map(maze.py())?,
            Err(_) => Map::new(size(&level.get_item(0)?, &level.get_item(1)?)?),
        };
        let supply = match is_listed {
            true => Supply::listing(&points(food)?),
            false => Supply::Seeded(convert::seed(food)?),
        };
        let rules = Rules::new().wrap(flag("wrap", wrap)?);
        let rules = rules.strict_tail(flag("strict_tail", strict_tail)?);
        Self::start(&level, rules, body.as_ref().map(points).transpose()?, supply)
    }

    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        files::read(py, path, |_, bytes| {
            let text = decode_text(bytes).or_raise()?;
            let strict = strict_json(&text);
            let recording: Recording =
                serde_json::from_str(strict.as_deref().unwrap_or(&text)).or_raise()?;
            Self::replay(&recording, Supply::listing(recording.food()), Vec::new())
        })
    }

    #[staticmethod]
    fn load(recording: &str, supply: Supply, reseeds: Reseeds) -> PyResult<Self> {
        Self::replay(&serde_json::from_str(recording).or_raise()?, supply, reseeds)
    }

    fn store(&self) -> PyResult<(String, Supply, Reseeds)> {
        Ok((self.recording()?, self.supply.clone(), self.reseeds.clone()))
    }

    fn recording(&self) -> PyResult<String> {
        serde_json::to_string(&Recording::new(&self.game, self.moves.iter().copied())).or_raise()
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn play(&mut self, moves: &str) -> PyResult<()> {
        self.make(parse_moves(moves).or_raise()?);
        Ok(())
    }

    fn reseed(&mut self, seed: &Any<'_>) -> PyResult<()> {
        self.set_seed(convert::seed(seed)?);
        Ok(())
    }

    fn shape(&self) -> (usize, usize) {
        shape(self.game.board().size())
    }

    fn level(&self) -> Maze {
        self.game.board().level().into()
    }

    fn score(&self) -> u64 {
        self.game.score()
    }

    fn completed(&self) -> u64 {
        self.game.completed()
    }

    fn ended(&self) -> Option<String> {
        self.game.ended().map(|ending| ending.to_string())
    }

    fn head(&self) -> RowCol {
        row_col(self.game.board().head())
    }

    fn body(&self) -> Pairs {
        self.game.board().body().collect()
    }

    fn food(&self) -> Option<RowCol> {
        self.game.board().food().map(row_col)
    }

    fn safe_moves(&self) -> String {
        let is_safe = |&way: &Direction| self.game.board().is_safe(way);
        Direction::ALL.into_iter().filter(is_safe).map(Direction::letter).collect()
    }

    fn scene(&self) -> Scene {
        Scene::of(self.game.board().size(), |scene| self.game.draw(scene))
    }

    fn text(&self) -> String {
        Scene::printed(self.game.board().size(), |scene| self.game.draw(scene))
    }
}

#[pyclass(module = "gridtrail._native")]
pub struct Pilot(snake_pilot::Pilot);

impl Pilot {
    fn choose(&mut self, game: &Game) -> Option<Direction> {
        game.game.ended().is_none().then(|| self.0.next_move(game.game.board()))?
    }
}

#[pymethods]
impl Pilot {
    #[new]
    fn new(game: &Game) -> PyResult<Self> {
        snake_pilot::Pilot::new(game.game.board()).or_raise().map(Self)
    }

    fn next_move(&mut self, py: Python<'_>, game: &Game) -> Option<char> {
        py.detach(|| self.choose(game)).map(Direction::letter)
    }

    /// Plays up to the next meal, and says whether there was one.
    fn eat(&mut self, py: Python<'_>, game: &mut Game) -> bool {
        let score = game.score();
        py.detach(|| {
            while game.score() == score
                && let Some(direction) = self.choose(game)
            {
                game.make([direction]);
            }
            game.score() > score
        })
    }
}
