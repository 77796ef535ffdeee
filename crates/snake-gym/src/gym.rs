//! Many games, stepped together.

use alloc::vec::Vec;
use core::iter;
use core::ops::Range;

use snake_engine::{Direction, Game, Recording};

use crate::canvas::Layout;
use crate::env::{Env, Transition};
use crate::error::check_length;
use crate::{Autoreset, Buffers, Config, Episode, GymError};

/// 4 GiB, or what a 32-bit machine can address. More games than that can go in several gyms.
const MAX_BYTES: u64 = if usize::BITS > 32 { 1 << 32 } else { 1 << 30 };
/// Few enough that their canvases are still in the nearest cache when they are observed.
const GAMES_AT_ONCE: usize = 16;

/// Many games of snake, stepped by one call. The [crate's front page](crate) has an example.
///
/// A game's episodes depend on its own seed and actions alone. So to use several threads, give
/// each a gym: two of 500 games with the seeds 0 and 500 play as one of 1,000 with the seed 0.
#[derive(Clone, Debug)]
#[doc(alias = "VectorEnv")]
pub struct Gym {
    config: Config,
    layout: Layout,
    envs: Vec<Env>,
    /// Each game's canvas in turn.
    canvases: Vec<u8>,
    canvas_len: usize,
    observation_shape: Vec<usize>,
}

impl Gym {
    /// `games` games at the start of an episode, as [`reset`](Self::reset) with `seed` leaves them.
    ///
    /// # Errors
    ///
    /// If `games` or a limit is 0, a reward is not finite, the window is too large, the snake has
    /// no room to move, or the games and their observations would take more than 4 GiB.
    pub fn new(mut config: Config, games: usize, seed: u64) -> Result<Self, GymError> {
        config.check()?;
        let layout = Layout::new(config.game.board(), config.observation);
        let observation_shape = layout.observation_shape();
        let cells = config.game.board().size().area() as u64;
        let observed: u64 = observation_shape.iter().map(|&side| side as u64).product();
        let fixed = size_of::<Env>() as u64 + 2 * cells + layout.canvas_len() + observed;
        let logs = (config.record.unwrap_or(0) as u64).saturating_mul(2);
        let bytes = fixed.saturating_add(logs).saturating_mul(games as u64);
        if games == 0 {
            return Err(GymError::Zero { setting: "number of games" });
        } else if bytes > MAX_BYTES {
            return Err(GymError::TooLarge { games, bytes, limit: MAX_BYTES });
        }
        config.game.reset_with_seed(seed);
        if config.game.ended().is_some() {
            return Err(GymError::NothingToPlay);
        }
        let walls = layout.walls(config.game.board());
        let envs = (0..games).map(|_| Env::new(&config)).collect();
        let (canvases, canvas_len) = (walls.repeat(games), walls.len());
        let mut gym = Self { config, layout, envs, canvases, canvas_len, observation_shape };
        gym.reset(Some(seed));
        Ok(gym)
    }

    /// The number of games.
    #[doc(alias = "num_envs")]
    pub fn games(&self) -> usize {
        self.envs.len()
    }

    /// The shape of one game's [`Observation`](crate::Observation).
    pub fn observation_shape(&self) -> &[usize] {
        &self.observation_shape
    }

    /// The number of bytes in one game's observation.
    pub fn observation_len(&self) -> usize {
        self.observation_shape.iter().product()
    }

    /// Starts a new episode in every game. As in Gymnasium, game `i` takes the seed `seed + i`, and
    /// with no seed each goes on to the next of its own.
    pub fn reset(&mut self, seed: Option<u64>) {
        let canvases = self.canvases.chunks_exact_mut(self.canvas_len);
        for ((env, tiles), index) in self.envs.iter_mut().zip(canvases).zip(0..) {
            env.reset(seed.map(|seed| seed.wrapping_add(index)), &self.layout, tiles);
        }
    }

    /// Starts a new episode in one game, with `seed` or else the next of its own.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn reset_game(&mut self, game: usize, seed: Option<u64>) -> Result<(), GymError> {
        self.env(game)?;
        let tiles = &mut self.canvases[game * self.canvas_len..][..self.canvas_len];
        self.envs[game].reset(seed, &self.layout, tiles);
        Ok(())
    }

    /// Makes one move in every game. The actions 0 to 3 are up, down, left and right, as in
    /// [`Direction::ALL`]. A fatal move leaves the board, and so the observation, as it was.
    ///
    /// # Errors
    ///
    /// If a slice has the wrong length, an action is over 3, or autoreset is disabled and a game
    /// awaits its reset. No game has then moved.
    pub fn step(&mut self, actions: &[u8], mut buffers: Buffers<'_>) -> Result<(), GymError> {
        let length = self.observation_len();
        self.check_actions(actions)?;
        buffers.check(self.games(), length)?;
        // Reading a canvas just after a write to it stalls the processor, so a few games move first.
        for first in (0..self.games()).step_by(GAMES_AT_ONCE) {
            let games = first..self.games().min(first + GAMES_AT_ONCE);
            games
                .clone()
                .for_each(|game| self.step_game(game, actions[game], length, &mut buffers));
            self.observe_games(
                games.clone(),
                &mut buffers.observations[first * length..games.end * length],
            );
        }
        Ok(())
    }

    /// Writes all but the game's observation.
    #[inline]
    fn step_game(&mut self, game: usize, action: u8, length: usize, buffers: &mut Buffers<'_>) {
        let (config, layout, env) = (&self.config, &self.layout, &mut self.envs[game]);
        let tiles = &mut self.canvases[game * self.canvas_len..][..self.canvas_len];
        let transition = if env.is_over {
            env.reset(None, layout, tiles);
            Transition::default()
        } else {
            env.step(Direction::ALL[usize::from(action)], config, layout, tiles)
        };
        if env.is_over {
            if let Some(finals) = &mut buffers.final_observations {
                let last = iter::once((&*tiles, env.game.board().head()));
                layout.observe(last, &mut finals[game * length..][..length]);
            }
            if config.autoreset == Autoreset::SameStep {
                env.reset(None, layout, tiles);
            }
        }
        buffers.rewards[game] = transition.reward;
        buffers.terminations[game] = transition.terminated;
        buffers.truncations[game] = transition.truncated;
        if let Some(masks) = &mut buffers.safe_moves {
            env.write_safe_moves(&mut masks[game * 4..][..4]);
        }
    }

    fn observe_games(&self, games: Range<usize>, observations: &mut [u8]) {
        let canvases = self.canvases[games.start * self.canvas_len..].chunks_exact(self.canvas_len);
        let heads = self.envs[games].iter().map(|env| env.game.board().head());
        self.layout.observe(canvases.zip(heads), observations);
    }

    fn check_actions(&self, actions: &[u8]) -> Result<(), GymError> {
        check_length("actions", actions.len(), self.games())?;
        // A pass with no early exit takes many actions at once.
        if actions.iter().fold(0, |all, action| all | action) > 3
            && let Some(game) = actions.iter().position(|&action| action > 3)
        {
            return Err(GymError::UnknownAction { game, action: actions[game] });
        }
        if self.config.autoreset == Autoreset::Disabled
            && let Some(game) = self.envs.iter().position(|env| env.is_over)
        {
            return Err(GymError::NeedsReset { game });
        }
        Ok(())
    }

    /// Writes every game's observation as it stands, such as after a reset.
    ///
    /// # Errors
    ///
    /// Unless there are [`observation_len`](Self::observation_len) bytes for each game.
    pub fn observe(&self, observations: &mut [u8]) -> Result<(), GymError> {
        let length = self.observation_len();
        check_length("observations", observations.len(), self.games() * length)?;
        self.observe_games(0..self.games(), observations);
        Ok(())
    }

    /// Writes, for each game and each of the four actions, whether the snake would survive it.
    ///
    /// # Errors
    ///
    /// Unless there are four entries for each game.
    #[doc(alias = "action_mask")]
    pub fn safe_moves(&self, masks: &mut [bool]) -> Result<(), GymError> {
        check_length("safe moves", masks.len(), self.games() * 4)?;
        let games = self.envs.iter().zip(masks.chunks_exact_mut(4));
        games.for_each(|(env, mask)| env.write_safe_moves(mask));
        Ok(())
    }

    /// A game as it stands, to draw or to inspect.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn game(&self, game: usize) -> Result<&Game, GymError> {
        Ok(&self.env(game)?.game)
    }

    /// The latest of a game's episodes to be terminated or truncated, if any has been.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn last_episode(&self, game: usize) -> Result<Option<Episode>, GymError> {
        Ok(self.env(game)?.last_episode)
    }

    /// The episode that a game is in, as far as it has got.
    ///
    /// # Errors
    ///
    /// If there is no such game, or the gym was not set to [record](Config::record).
    pub fn recording(&self, game: usize) -> Result<Recording, GymError> {
        let env = self.recorded_env(game)?;
        let moves = if env.is_over { &env.last_moves } else { &env.moves };
        Ok(Recording::new(&env.game, moves.iter().copied()))
    }

    /// The whole of a game's [last episode](Self::last_episode), if it has had one.
    ///
    /// ```
    /// use snake_gym::{Buffers, Config, Ending, Food, Game, Gym, Rules, Size};
    ///
    /// let game = Game::new(Size::new(4, 3)?, Rules::new(), Food::Seeded(0))?;
    /// let mut gym = Gym::new(Config::new(game).record(1000), 1, 0)?;
    /// for action in [3, 3, 0] {
    ///     gym.step(&[action], Buffers::new(&mut [0; 60], &mut [0.0], &mut [false], &mut [false]))?;
    /// }
    /// let replay = gym.last_recording(0)?.ok_or("no episode is over")?.replay();
    /// assert_eq!((replay.completed(), replay.ended()), (2, Some(Ending::HitEdge)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such game, or the gym was not set to [record](Config::record).
    pub fn last_recording(&self, game: usize) -> Result<Option<Recording>, GymError> {
        let env = self.recorded_env(game)?;
        Ok(env.last_episode.map(|episode| {
            let mut game = self.config.game.clone();
            game.reset_with_seed(episode.seed);
            Recording::new(&game, env.last_moves.iter().copied())
        }))
    }

    /// The episode that a game is in, or has just ended, as far as it has got.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn episode(&self, game: usize) -> Result<Episode, GymError> {
        let Env { game, episode, .. } = self.env(game)?;
        Ok(Episode { score: game.score(), ending: game.ended(), ..*episode })
    }

    /// Starts an episode in one game with `seed`, and makes `moves` until it is over. Given the seed
    /// and the moves of an [`episode`](Self::episode) in a gym like this one, it has the same future.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn replay(&mut self, game: usize, seed: u64, moves: &[Direction]) -> Result<(), GymError> {
        self.reset_game(game, Some(seed))?;
        let tiles = &mut self.canvases[game * self.canvas_len..][..self.canvas_len];
        let env = &mut self.envs[game];
        for &direction in moves {
            if env.is_over {
                break;
            }
            env.step(direction, &self.config, &self.layout, tiles);
        }
        Ok(())
    }

    fn env(&self, game: usize) -> Result<&Env, GymError> {
        self.envs.get(game).ok_or(GymError::NoSuchGame { game, games: self.games() })
    }

    fn recorded_env(&self, game: usize) -> Result<&Env, GymError> {
        self.config.record.ok_or(GymError::NotRecording).and_then(|_| self.env(game))
    }
}
