//! One game of a gym: its episodes, their rewards and their limits.

use alloc::vec::Vec;
use core::mem;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use snake_engine::{Direction, Ending, Game, Step};

use crate::canvas::Layout;
use crate::{Config, Episode, Tile};

/// The stream that leads from one episode's seed to the next. Any but the food's own would do.
const SEED_STREAM: u64 = 1;

/// What a step gave.
#[derive(Clone, Copy, Default)]
pub(crate) struct Transition {
    pub(crate) reward: f32,
    pub(crate) terminated: bool,
    pub(crate) truncated: bool,
}

/// One game. Its methods take its canvas, and keep it a true picture of the board.
#[derive(Clone, Debug)]
pub(crate) struct Env {
    pub(crate) game: Game,
    pub(crate) is_over: bool,
    pub(crate) episode: Episode,
    moves_since_meal: u64,
    /// Empty unless the gym records.
    pub(crate) moves: Vec<Direction>,
    pub(crate) last_episode: Option<Episode>,
    pub(crate) last_moves: Vec<Direction>,
}

impl Env {
    pub(crate) fn new(config: &Config) -> Self {
        let log = || Vec::with_capacity(config.record.unwrap_or(0));
        Self {
            game: config.game.clone(),
            is_over: false,
            episode: Episode::new(0),
            moves_since_meal: 0,
            moves: log(),
            last_episode: None,
            last_moves: log(),
        }
    }

    /// Starts an episode. With no `seed`, its seed follows from that of the one before.
    pub(crate) fn reset(&mut self, seed: Option<u64>, layout: &Layout, tiles: &mut [u8]) {
        let seed = seed.unwrap_or_else(|| Pcg32::new(self.episode.seed, SEED_STREAM).next_u64());
        layout.erase(tiles, self.game.board());
        self.game.reset_with_seed(seed);
        layout.draw(tiles, self.game.board());
        (self.episode, self.moves_since_meal, self.is_over) = (Episode::new(seed), 0, false);
        self.moves.clear();
    }

    /// Makes a move in an episode that is not over.
    #[inline]
    pub(crate) fn step(
        &mut self,
        direction: Direction,
        config: &Config,
        layout: &Layout,
        tiles: &mut [u8],
    ) -> Transition {
        let (head, tail) = (self.game.board().head(), self.game.board().tail());
        let step = self.game.step(direction);
        let (board, rewards) = (self.game.board(), &config.rewards);
        let (mut reward, mut is_starved) = (rewards.step, false);
        match step {
            Step::Moved => {
                layout.paint(tiles, head, Tile::Body);
                layout.paint(tiles, tail, Tile::Empty);
                layout.draw_ends(tiles, board);
                self.moves_since_meal += 1;
                is_starved = self.moves_since_meal == config.starvation_limit;
                reward += if is_starved { rewards.starvation } else { 0.0 };
            }
            Step::Ate | Step::Ended(Ending::Won) => {
                layout.paint(tiles, head, Tile::Body);
                layout.draw_ends(tiles, board);
                layout.paint_food(tiles, board, Tile::Food);
                self.moves_since_meal = 0;
                reward += rewards.food + if step == Step::Ate { 0.0 } else { rewards.win };
            }
            _ => reward += rewards.death,
        }
        if config.record.is_some() {
            self.moves.push(direction);
        }
        self.episode.steps += 1;
        self.episode.total_reward += f64::from(reward);
        let terminated = matches!(step, Step::Ended(_));
        let truncated = is_starved || self.episode.steps == config.step_limit;
        if terminated || truncated {
            self.finish();
        }
        Transition { reward, terminated, truncated }
    }

    fn finish(&mut self) {
        let (score, ending) = (self.game.score(), self.game.ended());
        (self.is_over, self.last_episode) = (true, Some(Episode { score, ending, ..self.episode }));
        mem::swap(&mut self.moves, &mut self.last_moves);
    }

    #[inline]
    pub(crate) fn write_safe_moves(&self, mask: &mut [bool]) {
        for (is_safe, direction) in mask.iter_mut().zip(Direction::ALL) {
            *is_safe = self.game.board().is_safe(direction);
        }
    }
}
