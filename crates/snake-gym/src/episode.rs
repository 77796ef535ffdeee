//! The summary of an episode.

use snake_engine::Ending;

/// The summary of a finished episode. [`Gym::last_episode`](crate::Gym::last_episode) gives one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Episode {
    pub(crate) seed: u64,
    pub(crate) score: u64,
    pub(crate) steps: u64,
    pub(crate) total_reward: f64,
    pub(crate) ending: Option<Ending>,
}

impl Episode {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, score: 0, steps: 0, total_reward: 0.0, ending: None }
    }

    /// The seed of its food. A game that is reset with it plays the episode again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The number of pieces eaten.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The number of moves, a fatal one included.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The sum of its rewards.
    #[doc(alias = "return")]
    pub fn total_reward(&self) -> f64 {
        self.total_reward
    }

    /// What terminated it, or `None` if it was only truncated.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }
}
