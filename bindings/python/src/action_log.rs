//! The latest actions of many games, from which their episodes can be played again.
//!
//! A row for each step costs next to nothing. A list for each game, as a recording gym keeps, makes
//! steps take half as long again.

use std::collections::VecDeque;

/// The fewest steps between two looks for rows to drop.
const STEPS_PER_TRIM: usize = 64;

#[derive(Default)]
pub struct ActionLog {
    /// The latest step first, with four games to a byte.
    rows: VecDeque<Vec<u8>>,
    trim_at: usize,
}

impl ActionLog {
    /// `longest` counts the steps of the longest episode that is going on.
    pub fn push(&mut self, actions: &[u8], longest: impl FnOnce() -> usize) {
        let pack = |four: &[u8]| four.iter().rfold(0, |byte, action| byte << 2 | action);
        let (fours, rest) = actions.as_chunks::<4>();
        self.rows.push_front(fours.iter().map(|four| pack(four)).chain([pack(rest)]).collect());
        if self.rows.len() >= self.trim_at {
            self.rows.truncate(longest());
            self.trim_at = self.rows.len() + STEPS_PER_TRIM;
        }
    }

    /// One game's last `steps` actions, in order.
    pub fn get(&self, game: usize, steps: usize) -> Vec<u8> {
        self.rows.iter().take(steps).rev().map(|row| row[game / 4] >> (game % 4 * 2) & 3).collect()
    }

    /// Makes these the last actions of one of so many `games`.
    pub fn set(&mut self, game: usize, games: usize, actions: &[u8]) {
        self.rows.resize_with(self.rows.len().max(actions.len()), || vec![0; games / 4 + 1]);
        let shift = game % 4 * 2;
        for (row, action) in self.rows.iter_mut().zip(actions.iter().rev()) {
            row[game / 4] = row[game / 4] & !(3 << shift) | action << shift;
        }
    }
}
