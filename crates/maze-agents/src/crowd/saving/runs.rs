//! A path is serialised as runs of equal steps, which is a fraction of the size of its cells.

use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::crowd::path::{HORIZON, Path};
use crate::pibt::Cell;

#[derive(Serialize, Deserialize)]
struct Runs {
    start: Cell,
    /// What a step adds to the cell's number, and how many such steps follow one another.
    runs: Vec<(i32, u16)>,
    beyond: u32,
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = self.cells().zip(self.cells().skip(1));
        let steps: Vec<i32> = moves.map(|(from, to)| to as i32 - from as i32).collect();
        let runs = steps.chunk_by(i32::eq).map(|run| (run[0], run.len() as u16)).collect();
        self.ahead(0).map(|start| Runs { start, runs, beyond: self.beyond }).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Path {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut path = Self::default();
        let Some(Runs { start, runs, beyond }) = Option::deserialize(deserializer)? else {
            return Ok(path);
        };
        let moves: u64 = runs.iter().map(|run| u64::from(run.1)).sum();
        if moves > HORIZON as u64 || runs.iter().any(|run| run.0 == 0) {
            return Err(D::Error::custom("a path is too long, or stands still"));
        }
        let steps = runs.iter().flat_map(|&(step, count)| core::iter::repeat_n(step, count.into()));
        let cells = steps.scan(start, |cell, step| {
            *cell = cell.wrapping_add_signed(step);
            Some(*cell)
        });
        path.set([start].into_iter().chain(cells));
        path.beyond = beyond;
        Ok(path)
    }
}
