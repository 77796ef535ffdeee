//! The flags that say which board a snake plays on, and by which rules.

use std::path::{Path, PathBuf};

use clap::Args;
use grid_formats::ReadOptions;
use snake_engine::{Food, Game, Map, Position, Recording, Rules, Size};

use crate::failure::Failure;
use crate::maze_file::read_maze_file;

/// A board that suits an 80 × 24 terminal.
const DEFAULT_ROWS: u64 = 16;
const DEFAULT_COLS: u64 = 24;

#[derive(Debug, Args)]
pub(crate) struct BoardArgs {
    /// The board's height
    #[arg(long, value_name = "R", requires = "cols", allow_negative_numbers = true)]
    rows: Option<u64>,
    /// The board's width
    #[arg(long, value_name = "C", requires = "rows", allow_negative_numbers = true)]
    cols: Option<u64>,
    /// Leave by one edge and come back by the opposite one
    #[arg(long)]
    wrap: bool,
    /// Forbid entering the cell that the tail is leaving
    #[arg(long)]
    strict_tail: bool,
    /// Take the size, the walls and the start from a maze file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rows", "cols"])]
    level: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadOptions,
}

impl BoardArgs {
    /// Whether the flags give the board's size. If not, [`BoardArgs::game`] picks one.
    pub(crate) fn is_sized(&self) -> bool {
        self.rows.is_some() || self.level.is_some()
    }

    pub(crate) fn game(&self, food: Food) -> Result<Game, Failure> {
        self.check_reading()?;
        let rules = self.added_to(Rules::new());
        if let Some(path) = &self.level {
            let game = Game::on_level(&self.read_level(path)?, rules, food);
            return game.map_err(|error| Failure::new(error).in_file(path));
        }
        let (rows, cols) = (self.rows.unwrap_or(DEFAULT_ROWS), self.cols.unwrap_or(DEFAULT_COLS));
        let size = Size::from_u64(cols, rows)
            .map_err(|error| Failure::new(error).hint("change --rows or --cols"))?;
        Game::new(size, rules, food).map_err(Failure::new)
    }

    /// `recording` with the rules and the level that the flags add to it.
    pub(crate) fn amend(&self, recording: Recording) -> Result<Recording, Failure> {
        self.check_reading()?;
        if !self.wrap && !self.strict_tail && self.level.is_none() {
            return Ok(recording);
        }
        let recorded = recording.game();
        let board = recorded.board();
        let (rules, food) = (self.added_to(board.rules()), Food::Listed(recording.food().to_vec()));
        // A level brings its own start, which can stand in only for a snake of one cell.
        let position = Position::new(board.body(), None);
        let start = |level: &Map| match board.length() {
            1 => Game::on_level(level, rules, food),
            _ => Game::from_position(level, rules, &position, food),
        };
        let game = match &self.level {
            Some(path) => {
                let level = self.read_level(path)?;
                check_same_size(level.size(), board.size()).map_err(|error| error.in_file(path))?;
                start(&level).map_err(|error| Failure::new(error).in_file(path))?
            }
            None => start(&board.level()).map_err(Failure::new)?,
        };
        Ok(Recording::new(&game, recording.moves().iter().copied()))
    }

    fn check_reading(&self) -> Result<(), Failure> {
        if self.level.is_none() && self.reading != ReadOptions::new() {
            let cause = "a flag says how to read a level, but there is no level";
            return Err(Failure::new(cause).hint("name one with --level"));
        }
        Ok(())
    }

    fn added_to(&self, rules: Rules) -> Rules {
        let strict_tail = self.strict_tail || rules.has_strict_tail();
        rules.wrap(self.wrap || rules.wraps()).strict_tail(strict_tail)
    }

    fn read_level(&self, path: &Path) -> Result<Map, Failure> {
        Ok(read_maze_file(path, None, self.reading.clone().gaps_in_text(false))?.into_map())
    }
}

fn check_same_size(level: Size, game: Size) -> Result<(), Failure> {
    if level == game {
        return Ok(());
    }
    let [level, game] =
        [level, game].map(|size| format!("{} high and {} wide", size.height(), size.width()));
    Err(Failure::new(format_args!("the level is {level}, but the game's board is {game}")))
}
