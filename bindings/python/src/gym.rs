//! Many games of snake, stepped into arrays.

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use snake_engine::Direction;
use snake_gym::{Buffers, Config, Observation, Rewards};

use crate::action_log::ActionLog;
use crate::convert::{self, Any, choice, number, whole};
use crate::errors::OrRaise;
use crate::options::Keywords;
use crate::scene::Scene;
use crate::snake::Game;

type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// An episode's seed, and its actions.
type Played<'py> = (u64, Bound<'py, PyBytes>);

#[pyclass(module = "gridtrail._native")]
pub struct Gym {
    gym: snake_gym::Gym,
    /// For pickles.
    log: ActionLog,
}

fn read_rewards(given: &Any<'_>) -> PyResult<Rewards> {
    let mut rewards = Rewards::new();
    for (name, value) in given.cast::<PyDict>()?.iter().filter(|(_, value)| !value.is_none()) {
        let name = name.extract()?;
        let set = match name {
            "food" => Rewards::food,
            "death" => Rewards::death,
            "win" => Rewards::win,
            "starvation" => Rewards::starvation,
            "step" => Rewards::step,
            _ => {
                let known = "food, death, win, starvation and step";
                return Err(PyValueError::new_err(format!("rewards: {name:?} is none of {known}")));
            }
        };
        rewards = set(rewards, number(name, &value)? as f32);
    }
    Ok(rewards)
}

#[pymethods]
impl Gym {
    #[new]
    fn new(game: &Game, games: &Any<'_>, options: &Keywords<'_>) -> PyResult<Self> {
        let mut config = Config::new(game.game.clone());
        for (name, value) in options.iter().filter(|(_, value)| !value.is_none()) {
            let (name, value) = (name.extract()?, &value);
            config = match name {
                "radius" => config.observation(Observation::Window { radius: whole(name, value)? }),
                "rewards" => config.rewards(read_rewards(value)?),
                "starvation_limit" => config.starvation_limit(Some(whole(name, value)?)),
                "max_episode_steps" => config.step_limit(Some(whole(name, value)?)),
                "autoreset" => config.autoreset(choice(name, value)?),
                "record" => config.record(whole(name, value)?),
                _ => return Err(PyTypeError::new_err(format!("there is no setting {name:?}"))),
            };
        }
        let gym = snake_gym::Gym::new(config, whole("num_envs", games)?, 0).or_raise()?;
        Ok(Self { gym, log: ActionLog::default() })
    }

    /// A game's last episode, if that was recorded, and its present one.
    fn history<'py>(&self, py: Python<'py>, game: usize) -> PyResult<Vec<Played<'py>>> {
        let now = self.gym.episode(game).or_raise()?;
        let action =
            |way: &Direction| Direction::ALL.iter().position(|it| it == way).unwrap_or(0) as u8;
        let recording = self.gym.last_recording(game).ok().flatten();
        let last = recording.as_ref().zip(self.gym.last_episode(game).or_raise()?);
        let last = last.map(|(it, last)| (last.seed(), it.moves().iter().map(action).collect()));
        let episodes =
            last.into_iter().chain([(now.seed(), self.log.get(game, now.steps() as usize))]);
        Ok(episodes.map(|(seed, actions)| (seed, PyBytes::new(py, &actions))).collect())
    }

    fn replay(&mut self, game: usize, seed: u64, actions: &[u8]) -> PyResult<()> {
        let moves = actions.iter().map(|&action| Direction::ALL.get(usize::from(action)).copied());
        let moves: Option<Vec<_>> = moves.collect();
        let moves = moves.ok_or_else(|| PyValueError::new_err("actions run from 0 to 3"))?;
        self.gym.replay(game, seed, &moves).or_raise()?;
        self.log.set(game, self.gym.games(), actions);
        Ok(())
    }

    fn observation_shape(&self) -> Vec<usize> {
        self.gym.observation_shape().to_vec()
    }

    fn reset_game(&mut self, game: usize, seed: Option<Any<'_>>) -> PyResult<()> {
        self.gym.reset_game(game, seed.as_ref().map(convert::seed).transpose()?).or_raise()
    }

    fn observe(&self, mut observations: PyReadwriteArrayDyn<'_, u8>) -> PyResult<()> {
        self.gym.observe(observations.as_slice_mut()?).or_raise()
    }

    /// Gives the rewards, the terminations and the truncations.
    fn step<'py>(
        &mut self,
        actions: PyReadonlyArray1<'py, i64>,
        mut observations: PyReadwriteArrayDyn<'py, u8>,
        mut finals: Option<PyReadwriteArrayDyn<'py, u8>>,
    ) -> PyResult<(Column<'py, f32>, Column<'py, bool>, Column<'py, bool>)> {
        let (py, actions, games) = (actions.py(), actions.as_slice()?, self.gym.games());
        if actions.iter().fold(0, |all, action| all | action) & !3 != 0 {
            let action = actions.iter().find(|&action| action & !3 != 0).unwrap_or(&0);
            return Err(PyValueError::new_err(format!("actions run from 0 to 3, not {action}")));
        }
        let actions: Vec<u8> = actions.iter().map(|&action| action as u8).collect();
        let (mut rewards, mut ended, mut cut) =
            (vec![0.0; games], vec![false; games], vec![false; games]);
        let mut buffers =
            Buffers::new(observations.as_slice_mut()?, &mut rewards, &mut ended, &mut cut);
        if let Some(finals) = &mut finals {
            buffers = buffers.final_observations(finals.as_slice_mut()?);
        }
        py.detach(|| self.gym.step(&actions, buffers)).or_raise()?;
        let episodes = (0..games).filter_map(|game| self.gym.episode(game).ok());
        self.log.push(&actions, || episodes.map(|it| it.steps()).max().unwrap_or(0) as usize);
        let flags = |flags| PyArray1::from_vec(py, flags);
        Ok((PyArray1::from_vec(py, rewards), flags(ended), flags(cut)))
    }

    fn score(&self, game: usize) -> PyResult<u64> {
        Ok(self.gym.game(game).or_raise()?.score())
    }

    /// The last episode's score where `ended` is set, and 0 elsewhere.
    fn scores<'py>(&self, ended: PyReadonlyArray1<'py, bool>) -> PyResult<Column<'py, i64>> {
        let mut scores = vec![0; self.gym.games()];
        for (game, _) in ended.as_slice()?.iter().enumerate().filter(|&(_, &ended)| ended) {
            let episode = self.gym.last_episode(game).or_raise()?;
            scores[game] = episode.map_or(0, |episode| episode.score() as i64);
        }
        Ok(PyArray1::from_vec(ended.py(), scores))
    }

    fn safe_moves<'py>(&self, py: Python<'py>) -> PyResult<Column<'py, bool>> {
        let mut masks = vec![false; self.gym.games() * 4];
        self.gym.safe_moves(&mut masks).or_raise()?;
        Ok(PyArray1::from_vec(py, masks))
    }

    fn last_game(&self, game: usize) -> PyResult<Option<Game>> {
        let recording = self.gym.last_recording(game).or_raise()?;
        let last = recording.zip(self.gym.last_episode(game).or_raise()?);
        last.map(|(recording, episode)| Game::seeded(&recording, episode.seed())).transpose()
    }

    fn scene(&self, game: usize) -> PyResult<Scene> {
        let game = self.gym.game(game).or_raise()?;
        Ok(Scene::of(game.board().size(), |scene| game.draw(scene)))
    }
}
