//! `gridtrail snake auto`.

use rayon::prelude::*;
use serde::Serialize;
use snake_engine::{Ending, Food, Game, Recording};
use snake_pilot::Pilot;

use super::board_args::BoardArgs;
use super::file::{RecordArgs, keep};
use super::speed::Speed;
use super::watch::Watcher;
use super::{animation, screen};
use crate::failure::Failure;
use crate::help::briefly;
use crate::jobs::Jobs;
use crate::output::{Count, Format, print, print_json};
use crate::picture::PictureArgs;
use crate::progress::progress_bar;

/// Let the autopilot play
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridtrail snake auto --rows 10 --cols 10 --games 100")]
#[command(mut_args = briefly(&["games", "seed", "watch", "rows", "cols", "level", "format", "picture"]))]
pub(crate) struct Args {
    /// How many games; --record and --picture keep the first
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The first game's food; each further game takes the next seed
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Show one game in the terminal as it is played
    #[arg(long, conflicts_with = "games")]
    watch: bool,
    /// Moves a second while watching; + and - change it
    #[arg(long, value_name = "N", default_value = "40", value_parser = Speed::parse)]
    speed: Speed,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<Jobs>,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    record: RecordArgs,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    board: BoardArgs,
}

/// Whole numbers, so that the order in which games are added makes no difference.
#[derive(Default)]
struct Tally {
    wins: u32,
    /// The games that were left before they ended.
    stopped: u32,
    moves: u128,
    squared_moves: u128,
    first: Option<Recording>,
}

impl Tally {
    fn of(game: &Game, first: Option<Recording>) -> Self {
        let moves = u128::from(game.completed());
        Self {
            wins: (game.ended() == Some(Ending::Won)).into(),
            stopped: game.ended().is_none().into(),
            moves,
            squared_moves: moves * moves,
            first,
        }
    }

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            stopped: self.stopped + other.stopped,
            moves: self.moves + other.moves,
            squared_moves: self.squared_moves + other.squared_moves,
            first: self.first.or(other.first),
        }
    }

    fn one_game(&self) -> String {
        let moves = Count(self.moves as u64, "move");
        match self.stopped {
            0 => format!("Won {} of 1 game, in {moves}.", self.wins),
            _ => format!("Stopped after {moves}."),
        }
    }
}

#[derive(Serialize)]
struct Json {
    games: u32,
    wins: u32,
    mean_moves: f64,
    /// Of the mean. One game has none.
    standard_error: Option<f64>,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let game = args.board.game(Food::Seeded(args.seed))?;
    let pilot = Pilot::new(game.board())
        .map_err(|error| Failure::new(error).hint("lower --rows or --cols"))?;
    let tally = if args.watch { watch(args, game, pilot)? } else { play_all(args, &game, &pilot)? };
    if let Some(recording) = &tally.first {
        args.record.write(recording)?;
        animation::write(&args.picture, recording)?;
    }
    if args.record.is_printed() {
        return Ok(());
    }

    let (games, wins, count) = (args.games, tally.wins, f64::from(args.games));
    let mean_moves = tally.moves as f64 / count;
    let variance = (tally.squared_moves as f64 / count - mean_moves * mean_moves).max(0.0);
    let standard_error = (games > 1).then(|| (variance / (count - 1.0)).sqrt());
    match (args.format, standard_error) {
        (Format::Json, _) => print_json(&Json { games, wins, mean_moves, standard_error }),
        (_, None) => print(|out| writeln!(out, "{}", tally.one_game())),
        (_, Some(error)) => print(|out| {
            writeln!(
                out,
                "Won {wins} of {games} games, in a mean of {mean_moves:.1} ± {error:.1} moves."
            )
        }),
    }
}

fn play_all(args: &Args, game: &Game, pilot: &Pilot) -> Result<Tally, Failure> {
    let pool = args.jobs.unwrap_or_else(Jobs::one_for_each_core).pool(args.games.into())?;
    let progress = progress_bar(args.games.into(), "games");
    let play = |nth: u32| {
        let (mut game, mut pilot) = (game.clone(), pilot.clone());
        game.reset_with_seed(args.seed.wrapping_add(nth.into()));
        let is_kept = nth == 0 && (args.record.is_given() || args.picture.get().is_some());
        let moves: Vec<_> = pilot.play(&mut game).filter(|_| is_kept).collect();
        progress.inc(1);
        Tally::of(&game, is_kept.then(|| Recording::new(&game, moves)))
    };
    Ok(pool
        .install(|| (0..args.games).into_par_iter().map(play).reduce(Tally::default, Tally::add)))
}

fn watch(args: &Args, mut game: Game, pilot: Pilot) -> Result<Tally, Failure> {
    let mut watcher = Watcher::new(game.clone(), Vec::new(), Some(pilot), args.speed);
    let shown = screen::run(&mut watcher);
    let moves = watcher.into_moves();
    game.play(moves.iter().copied());
    keep(&Recording::new(&game, moves), shown, &args.record, &args.picture)?;
    Ok(Tally::of(&game, None))
}

#[cfg(test)]
mod tests {
    use grid_geometry::{Direction, Size};
    use snake_engine::Rules;

    use super::*;

    #[test]
    fn a_game_that_was_left_is_not_called_lost() {
        let mut game = Game::new(Size::new(6, 3).unwrap(), Rules::new(), Food::Seeded(1)).unwrap();
        game.play([Direction::Right; 2]);
        assert_eq!(Tally::of(&game, None).one_game(), "Stopped after 2 moves.");
        game.play([Direction::Up]);
        assert_eq!(Tally::of(&game, None).one_game(), "Won 0 of 1 game, in 2 moves.");
    }
}
