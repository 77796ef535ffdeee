//! Saving a crowd and restoring it.
//!
//! `stored.rs` is the form that every later release reads. It carries a `snapshot.rs` of the work in
//! progress, which follows the crowd's internals and is dropped by a release in which they differ.

mod runs;
mod snapshot;
mod soundness;
mod stored;

use alloc::vec::Vec;

use maze_search::{Maze, Movement};

use self::snapshot::Snapshot;
use self::soundness::ensure;
pub use self::stored::SavedCrowd;
use self::stored::{SavedUnit, Version};
use super::error::CrowdError;
use super::member::Member;
use super::navigation::kind::Kind;
use super::navigation::space::MAX_KINDS;
use super::roster::Crowd;

/// Units are numbered below this, so that JavaScript holds each number exactly.
const MOST_UNITS_ADDED: u64 = 1 << 53;

impl Crowd {
    /// The crowd as data. Given the same calls from here on, the crowd that [`Crowd::restore`] makes
    /// of it and this one make the same moves.
    ///
    /// To that end it rebuilds the maze's tables, so it takes about as long as restoring does.
    ///
    /// ```
    /// use maze_agents::{Crowd, Diagonals, Maze, Point};
    ///
    /// let mut crowd = Crowd::new(Maze::new("....\n....".parse()?), Diagonals::Never)?;
    /// let unit = crowd.add(Point::new(0, 0))?;
    /// crowd.set_goal(unit, Point::new(3, 1))?;
    /// let text = serde_json::to_string(&crowd.save()?)?;
    /// let mut restored = Crowd::restore(serde_json::from_str(&text)?)?;
    /// assert_eq!(restored.tick(), crowd.tick());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no memory for the tables, or for a copy of the map.
    pub fn save(&mut self) -> Result<SavedCrowd, CrowdError> {
        let prepared: Vec<Movement> = self.maze().prepared().collect();
        self.rebuild_caches(&prepared)?;
        let (world, space) = (&self.world, &self.world.space);
        let unit = |(member, &cell): (&Member, _)| SavedUnit {
            number: member.unit,
            movement: member.kind,
            position: space.point(cell),
            goal: member.goal.map(|goal| space.point(goal)),
            held: member.is_held,
        };
        Ok(SavedCrowd {
            version: Version,
            map: self.maze().map().try_clone()?,
            movements: space.kinds.iter().map(|kind| kind.movement).collect(),
            prepared,
            budget: self.budget.map(|work| work as u64),
            next_unit: self.added,
            units: world.members.iter().zip(world.floor.now()).map(unit).collect(),
            snapshot: Snapshot::of(self).encode(),
        })
    }

    /// The crowd that was [saved](Crowd::save). Its maze is prepared again if it was prepared then.
    ///
    /// # Errors
    ///
    /// If the data is damaged, or there is not enough memory.
    pub fn restore(saved: SavedCrowd) -> Result<Self, CrowdError> {
        let count = saved.movements.len();
        ensure((1..=MAX_KINDS).contains(&count), "it has no movement, or too many")?;
        ensure(saved.next_unit < MOST_UNITS_ADDED, "its units' numbers are too large")?;
        let mut crowd = Self::new(Maze::new(saved.map), saved.movements[0])?;
        for &movement in &saved.movements[1..] {
            let kind = Kind::new(crowd.maze(), movement)?;
            crowd.world.space.kinds.push(kind);
        }
        crowd.set_budget(saved.budget);
        crowd.added = saved.next_unit;
        saved.units.into_iter().try_for_each(|unit| crowd.restore_unit(unit))?;
        if let Some(snapshot) = Snapshot::decode(&saved.snapshot)? {
            snapshot.apply(&mut crowd)?;
        }
        crowd.rebuild_caches(&saved.prepared)?;
        Ok(crowd)
    }

    fn restore_unit(&mut self, saved: SavedUnit) -> Result<(), CrowdError> {
        let SavedUnit { number: unit, movement: kind, position, goal, held } = saved;
        let is_new = unit.number() < self.added && !self.world.indices.contains_key(&unit);
        ensure(is_new, "a unit's number is used twice")?;
        soundness::check_kind(&self.world, kind)?;
        let reason = "a unit is on another, or where it does not fit";
        let cell = self.vacancy(position, kind).map_err(|_| CrowdError::Damaged { reason })?;
        let member = Member::new(unit, kind, self.world.space.of(kind).kind.size);
        self.world.insert(Member { is_held: held, ..member }, cell);
        self.mark_held(self.world.members.len() - 1, held);
        self.set_goal(unit, goal)
    }

    /// Which of two equally cheap routes a search finds depends on the edits and the searches that
    /// its maze has seen. So the saved crowd and the restored one both start on a new maze.
    fn rebuild_caches(&mut self, prepared: &[Movement]) -> Result<(), CrowdError> {
        let mut maze = Maze::new(self.maze().map().try_clone()?);
        prepared.iter().try_for_each(|&movement| maze.prepare(movement).map(drop))?;
        self.world.space.maze = maze;
        self.world.returns.clear();
        self.refill_moves();
        Ok(())
    }
}
