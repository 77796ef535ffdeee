//! `gridtrail snake play`.

use std::hash::{BuildHasher, RandomState};

use crossterm::event::KeyCode;
use snake_engine::{Direction, Ending, Food, Game, Recording, TurnQueue};

use super::board_args::BoardArgs;
use super::file::{RecordArgs, keep};
use super::run::summary;
use super::screen::{self, Show};
use super::speed::Speed;
use super::view::{View, ending};
use crate::failure::Failure;
use crate::help::briefly;
use crate::output::print;
use crate::picture::PictureArgs;

/// Play snake in the terminal
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gridtrail snake play --rows 12 --cols 20 --wrap --record game.json"
)]
#[command(mut_args = briefly(&["seed", "speed", "rows", "cols", "wrap", "level", "record"]))]
pub(crate) struct Args {
    /// The same seed gives the same food [default: new for each game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Moves a second; + and - change it
    #[arg(long, value_name = "N", default_value = "8", value_parser = Speed::parse)]
    speed: Speed,
    #[command(flatten)]
    record: RecordArgs,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    board: BoardArgs,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let game = args.board.game(Food::Seeded(args.seed.unwrap_or_else(new_seed)))?;
    let mut player = Player::new(game, args.speed, args.seed);
    let shown = screen::run(&mut player);
    let recording = player.recording();
    keep(&recording, shown, &args.record, &args.picture)?;
    if args.record.is_printed() {
        return Ok(());
    }
    print(|out| writeln!(out, "{}", summary(&recording.replay())))
}

fn new_seed() -> u64 {
    RandomState::new().hash_one(())
}

struct Player {
    game: Game,
    seed: Option<u64>,
    turns: TurnQueue,
    moves: Vec<Direction>,
    /// The game before the last restart.
    previous: Option<Recording>,
    speed: Speed,
    is_paused: bool,
}

impl Player {
    fn new(game: Game, speed: Speed, seed: Option<u64>) -> Self {
        Self {
            game,
            seed,
            turns: TurnQueue::new(),
            moves: Vec::new(),
            previous: None,
            speed,
            is_paused: false,
        }
    }

    /// The last game in which a move was made.
    fn recording(&self) -> Recording {
        let previous = self.previous.clone().filter(|_| self.moves.is_empty());
        previous.unwrap_or_else(|| Recording::new(&self.game, self.moves.iter().copied()))
    }

    fn restart(&mut self) {
        self.previous = Some(self.recording());
        self.game.reset_with_seed(self.seed.unwrap_or_else(new_seed));
        self.turns.clear();
        self.moves.clear();
        self.is_paused = false;
    }

    fn steer(&mut self, direction: Direction) {
        self.is_paused = false;
        self.turns.press(direction, self.game.board());
    }
}

impl Show for Player {
    fn view(&self) -> View<'_> {
        let state = match (self.game.ended(), ending(&self.game)) {
            (Some(Ending::Won), Some(why)) => {
                Some(format!("You win! {why} Press r to play again."))
            }
            (_, Some(why)) => Some(format!("Game over. {why} Press r to play again.")),
            _ if self.moves.is_empty() => Some("Press an arrow key to start.".to_owned()),
            _ => self.is_paused.then(|| "Paused. Press p to go on.".to_owned()),
        };
        let keys = "arrows/wasd/hjkl steer  p pause  +/- speed  r restart  q quit";
        View { game: &self.game, speed: self.speed, state, keys }
    }

    fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Up | KeyCode::Char('w' | 'k') => self.steer(Direction::Up),
            KeyCode::Down | KeyCode::Char('s' | 'j') => self.steer(Direction::Down),
            KeyCode::Left | KeyCode::Char('a' | 'h') => self.steer(Direction::Left),
            KeyCode::Right | KeyCode::Char('d' | 'l') => self.steer(Direction::Right),
            KeyCode::Char('p' | ' ') => self.is_paused = !self.is_paused,
            KeyCode::Char('r') => self.restart(),
            key => self.speed = self.speed.after(key),
        }
    }

    fn tick(&mut self) {
        for _ in 0..self.speed.moves_per_tick() {
            if !self.is_paused
                && self.game.ended().is_none()
                && let Some(direction) = self.turns.next_move(self.game.board())
            {
                self.moves.push(direction);
                self.game.step(direction);
            }
        }
    }

    fn pause(&mut self) {
        self.is_paused = true;
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args as _, FromArgMatches};
    use crossterm::event::{KeyEvent, KeyModifiers};
    use snake_engine::{Point, Rules, Size};

    use super::screen::{handle, screenshot};
    use super::*;

    fn player() -> Player {
        let food = Food::Listed([(1, 0), (2, 0), (5, 2)].map(|(x, y)| Point::new(x, y)).to_vec());
        Player::new(
            Game::new(Size::new(6, 3).unwrap(), Rules::new(), food).unwrap(),
            Speed(8),
            Some(1),
        )
    }

    /// A full stop is a tick of the clock, and anything else is a key.
    fn type_in(player: &mut Player, keys: &str) {
        for key in keys.chars() {
            if key == '.' {
                player.tick()
            } else {
                assert!(handle(KeyCode::Char(key).into(), player))
            }
        }
    }

    #[test]
    fn a_game_from_the_first_key_to_its_end() {
        let mut player = player();
        let screens = ["..", "D..+p..", "sa...."].map(|keys| {
            type_in(&mut player, keys);
            screenshot(&mut player, 64, 8)
        });
        insta::assert_snapshot!(screens.join("\n"));
    }

    #[test]
    fn a_narrow_terminal_still_shows_how_to_quit() {
        let screen = screenshot(&mut player(), 30, 8);
        assert_eq!(
            screen.trim_end().lines().last().unwrap().trim(),
            "+/- speed  r restart  q quit"
        );
    }

    #[test]
    fn two_keys_in_one_tick_are_two_turns_and_never_a_reversal() {
        let mut player = player();
        type_in(&mut player, "l..h.jh..");
        assert_eq!(player.moves.iter().map(|way| way.letter()).collect::<String>(), "RRRDL");
        assert_eq!(player.game.ended(), None);
    }

    #[test]
    fn a_small_terminal_says_so_and_pauses() {
        let mut player = player();
        type_in(&mut player, "d.");
        assert!(screenshot(&mut player, 60, 7).contains("too small"));
        screenshot(&mut player, 1, 1);
        type_in(&mut player, "...");
        assert!(screenshot(&mut player, 60, 8).contains("Paused"));
        assert_eq!(player.game.completed(), 1);
    }

    #[test]
    fn only_a_game_with_a_move_replaces_a_file_and_it_does_even_if_the_terminal_fails() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.json");
        std::fs::write(&path, "old").unwrap();
        let command = Args::augment_args(clap::Command::new("play"));
        let matches = command.get_matches_from(["play", "--record", path.to_str().unwrap()]);
        let (args, mut player) = (Args::from_arg_matches(&matches).unwrap(), player());
        let mut saved_after = |keys, shown: Result<(), Failure>| {
            type_in(&mut player, keys);
            let is_shown = shown.is_ok();
            let kept = keep(&player.recording(), shown, &args.record, &args.picture);
            assert_eq!(kept.is_ok(), is_shown);
            std::fs::read_to_string(&path).unwrap()
        };
        assert_eq!(saved_after("..r.", Ok(())), "old");
        assert!(saved_after("d..", Err(Failure::new("closed"))).contains(r#""moves":"RR""#));
    }

    #[test]
    fn quitting_after_a_restart_keeps_the_game_that_was_played() {
        let mut player = player();
        type_in(&mut player, "d..rr..");
        assert_eq!((player.game.completed(), player.recording().replay().score()), (0, 2));
        let control = |letter| KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL);
        assert!(
            [
                control('c'),
                control('C'),
                KeyCode::Char('Q').into(),
                KeyCode::Char('q').into(),
                KeyCode::Esc.into()
            ]
            .into_iter()
            .all(|key| !handle(key, &mut player))
        );
    }
}
