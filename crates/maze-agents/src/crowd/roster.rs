//! The crowd itself: its units, and what a caller can ask of them.

use grid_core::Scene;
use grid_geometry::Point;
use maze_search::{Maze, Movement};

use super::budget::{self, Work};
use super::error::CrowdError;
use super::flags::Flag;
use super::member::{Member, PATIENCE};
use super::navigation::kind::MAX_SIZE;
use super::navigation::space::{KindId, MAX_KINDS, Space};
use super::ticking::Ticker;
use super::unit::{Move, Status, Unit};
use super::world::World;
use crate::dice::Dice;
use crate::drawing::draw_agent;
use crate::pibt::Cell;

/// The pages of moves that are filled for each unit added. A crowd that is large enough to need a
/// whole map's moves at once then has them, and a small one does not pay for them.
const PAGES_PER_UNIT: usize = 16;

/// Units that walk one maze, a tick at a time, and never collide.
///
/// Each follows a cheapest route to its goal, and steps aside for those that are larger or have
/// been on their way for longer. Units, goals and the maze can all change between ticks.
///
/// ```
/// use maze_agents::{Crowd, Diagonals, Maze, Point, Status};
///
/// let mut crowd = Crowd::new(Maze::new(".....\n##.##".parse()?), Diagonals::Never)?;
/// let (west, east) = (Point::new(0, 0), Point::new(4, 0));
/// let (ann, bob) = (crowd.add(west)?, crowd.add(east)?);
/// crowd.set_goal(ann, east)?;
/// crowd.set_goal(bob, west)?;
/// for _ in 0..10 {
///     crowd.tick();
/// }
/// assert_eq!([crowd.status(ann)?, crowd.status(bob)?], [Status::Arrived; 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("PIBT", "lifelong"))]
pub struct Crowd {
    pub(super) world: World,
    pub(super) ticker: Ticker,
    /// The next unit's number.
    pub(super) added: u64,
    /// The seed of the next tick's dice.
    pub(super) seed: u64,
    pub(super) budget: Option<Work>,
}

impl Crowd {
    /// The ticks that a unit goes without getting any nearer before it is [`Status::Stuck`].
    pub const PATIENCE: u32 = PATIENCE;

    /// The most cells on a unit's side.
    pub const MAX_UNIT_SIZE: u32 = MAX_SIZE;
    /// The most different movements that the crowd and its units may have at once.
    pub const MAX_MOVEMENTS: usize = MAX_KINDS;

    /// A crowd with no units yet. Its units have `movement`, which may be just a
    /// [`Diagonals`](crate::Diagonals) rule, unless they are [given another](Crowd::add_with).
    ///
    /// # Errors
    ///
    /// If the movement makes no sense on this maze, or has a turn cost, a clearance or a size above
    /// [`Crowd::MAX_UNIT_SIZE`].
    pub fn new(maze: Maze, movement: impl Into<Movement>) -> Result<Self, CrowdError> {
        let world = World::new(Space::new(maze, movement.into())?);
        Ok(Self { world, ticker: Ticker::default(), added: 0, seed: 0, budget: None })
    }

    /// Breaks ties by this seed, in place of 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how much searching a tick may do, or with `None` restores the default. Units that it
    /// leaves with no route are [`Status::Waiting`], and `u64::MAX` leaves none.
    ///
    /// A unit of work is about one cell searched. A tick always makes one search if any is wanted,
    /// and finishes each that it begins for a single unit.
    pub fn set_budget(&mut self, work: impl Into<Option<u64>>) {
        self.budget = work.into().map(|work| work.clamp(1, budget::MOST as u64) as Work);
    }

    /// The searching that a tick may do. By default it grows with the number of units.
    pub fn budget(&self) -> u64 {
        let default = || budget::LEAST.max(budget::PER_UNIT * self.world.members.len() as Work);
        self.budget.unwrap_or_else(default) as u64
    }

    /// The movement of the units that are given no other.
    pub fn movement(&self) -> Movement {
        self.world.space.of(0).kind.movement
    }

    /// Adds an idle unit.
    ///
    /// # Errors
    ///
    /// If `point` is outside the maze, or the unit would not fit there or would overlap another.
    pub fn add(&mut self, point: Point) -> Result<Unit, CrowdError> {
        self.add_of_kind(point, 0)
    }

    /// Adds an idle unit with a movement of its own. A large unit's point is its top-left cell.
    ///
    /// ```
    /// use maze_agents::{Crowd, Diagonals, Map, Maze, Point, Size};
    ///
    /// let mut crowd = Crowd::new(Maze::new(Map::new(Size::new(9, 6)?)), Diagonals::NoCorners)?;
    /// let tank = crowd.add_with(Point::new(0, 0), crowd.movement().agent_size(2))?;
    /// assert_eq!(crowd.unit_at(Point::new(1, 1)), Some(tank));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Crowd::new`] and [`Crowd::add`], or past [`Crowd::MAX_MOVEMENTS`].
    pub fn add_with(
        &mut self,
        point: Point,
        movement: impl Into<Movement>,
    ) -> Result<Unit, CrowdError> {
        // A new kind may take the number of one that has no units left.
        let (kind, is_new) = self.world.space.intern(movement.into())?;
        if is_new {
            self.world.returns.clear();
            self.ticker.router.field.take_if(|field| field.kind == kind);
        }
        self.add_of_kind(point, kind)
    }

    fn add_of_kind(&mut self, point: Point, kind: KindId) -> Result<Unit, CrowdError> {
        let (cell, unit) = (self.vacancy(point, kind)?, Unit::new(self.added));
        self.added += 1;
        self.world.insert(Member::new(unit, kind, self.world.space.of(kind).kind.size), cell);
        self.warm_up(kind, 1);
        Ok(unit)
    }

    /// The cell at `point`, if a unit of this kind can be put there.
    pub(super) fn vacancy(&self, point: Point, kind: KindId) -> Result<Cell, CrowdError> {
        let (space, grid) = (&self.world.space, self.world.space.of(kind));
        let cell = space.cell(point)?;
        if self.maze().map().is_wall(point) {
            return Err(CrowdError::Blocked { point });
        }
        if !grid.fits(cell) {
            return Err(CrowdError::DoesNotFit { point, size: grid.kind.size });
        }
        grid.footprint(cell).try_for_each(|covered| self.check_vacant(space.point(covered)))?;
        Ok(cell)
    }

    /// Fills the caches for so many more units of a kind, so that no tick need.
    fn warm_up(&mut self, kind: KindId, units: usize) {
        let Space { maze, kinds, .. } = &mut self.world.space;
        let kind = &mut kinds[usize::from(kind)];
        if kind.is_cold() {
            self.ticker.pathfinder.warm_up(maze, kind.movement);
        }
        kind.prefetch(maze, PAGES_PER_UNIT * units);
    }

    /// Drops all that is known of the moves, and finds them again.
    pub(super) fn refill_moves(&mut self) {
        for id in 0..self.world.space.kinds.len() {
            let kind = &mut self.world.space.kinds[id];
            kind.clear();
            if let users @ 1.. = kind.users {
                self.warm_up(id as KindId, users);
            }
        }
    }

    /// Removes a unit.
    ///
    /// # Errors
    ///
    /// If there is no such unit.
    pub fn remove(&mut self, unit: Unit) -> Result<(), CrowdError> {
        self.hold(unit, false)?;
        let index = self.index(unit)?;
        self.ticker.jams.release(&mut self.world, index);
        self.world.remove(index);
        Ok(())
    }

    /// Gives a unit a goal, or with `None` makes it idle. Its route is found on the next tick,
    /// if the budget allows.
    ///
    /// Any number of units may share a goal. One on a wall is [`Status::Unreachable`].
    ///
    /// # Errors
    ///
    /// If there is no such unit, or the goal is outside the maze.
    pub fn set_goal(
        &mut self,
        unit: Unit,
        goal: impl Into<Option<Point>>,
    ) -> Result<(), CrowdError> {
        let index = self.index(unit)?;
        let goal = goal.into().map(|goal| self.world.space.cell(goal)).transpose()?;
        if goal != self.world.members[index].goal {
            self.world.set_goal(index, goal);
        }
        Ok(())
    }

    /// Makes a unit stay where it is, or lets it go on. Others take a held unit for a wall. It
    /// keeps its goal.
    ///
    /// # Errors
    ///
    /// If there is no such unit.
    pub fn hold(&mut self, unit: Unit, is_held: bool) -> Result<(), CrowdError> {
        let (index, world) = (self.index(unit)?, &mut self.world);
        if world.members[index].is_held == is_held {
            return Ok(());
        }
        self.ticker.jams.release(world, index);
        world.set_slot(index, None);
        let member = &mut world.members[index];
        (member.is_held, member.retreat) = (is_held, None);
        member.start_afresh();
        for cell in world.footprint(index, world.cell(index)).filter(|_| is_held) {
            world.flags.note_change(cell);
        }
        self.mark_held(index, is_held);
        self.note_change(!is_held);
        Ok(())
    }

    pub(super) fn mark_held(&mut self, index: usize, is_held: bool) {
        self.world.cover(index, true);
        for cell in self.world.footprint(index, self.world.cell(index)) {
            self.world.flags.set(cell, Flag::HELD, is_held);
            self.ticker.pathfinder.set_blocked(self.world.space.point(cell), is_held);
        }
    }

    /// Notes that the maze or the held units have changed, in a way that may have opened a route.
    pub(super) fn note_change(&mut self, may_open: bool) {
        self.ticker.validation.has_opening |= may_open;
        self.world.slots.is_unsettled = true;
        self.ticker.router.field.iter_mut().for_each(|field| field.is_outdated = true);
    }

    /// Moves every unit at once, by one move at most, and returns the moves in order of unit.
    ///
    /// No two units overlap, swap cells or cross on a diagonal. One may follow another
    /// into the cell that it leaves.
    pub fn tick(&mut self) -> &[Move] {
        let budget = self.budget() as Work;
        self.world.dice = Dice::new(self.seed);
        self.seed = self.world.dice.seed();
        self.ticker.tick(&mut self.world, budget)
    }

    /// The units, in the order in which they were added.
    pub fn units(&self) -> impl ExactSizeIterator<Item = Unit> + Clone {
        self.world.indices.keys().copied()
    }

    /// Where the units are, in the order of [`Crowd::units`].
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Point> + Clone {
        let world = &self.world;
        world.indices.values().map(|&index| world.space.point(world.cell(index)))
    }

    /// The unit that covers `point`.
    pub fn unit_at(&self, point: Point) -> Option<Unit> {
        let index = self.world.floor.occupant(self.world.space.cell(point).ok()?)?;
        Some(self.world.members[index].unit)
    }

    /// Where a unit is.
    ///
    /// # Errors
    ///
    /// If there is no such unit.
    pub fn position(&self, unit: Unit) -> Result<Point, CrowdError> {
        Ok(self.world.space.point(self.world.floor.now()[self.index(unit)?]))
    }

    /// A unit's goal, if it has one.
    ///
    /// # Errors
    ///
    /// If there is no such unit.
    pub fn goal(&self, unit: Unit) -> Result<Option<Point>, CrowdError> {
        Ok(self.world.members[self.index(unit)?].goal.map(|goal| self.world.space.point(goal)))
    }

    /// A unit's movement.
    ///
    /// # Errors
    ///
    /// If there is no such unit.
    pub fn movement_of(&self, unit: Unit) -> Result<Movement, CrowdError> {
        Ok(self.world.grid(self.index(unit)?).kind.movement)
    }

    /// How a unit is getting on. Whether a goal can be reached is known once it has been searched
    /// for, on a later tick.
    ///
    /// # Errors
    ///
    /// If there is no such unit.
    pub fn status(&self, unit: Unit) -> Result<Status, CrowdError> {
        let index = self.index(unit)?;
        Ok(self.world.members[index].status(self.world.floor.now()[index]))
    }

    /// Draws the units and their goals. Draw the map first.
    pub fn draw(&self, scene: &mut Scene) {
        for (member, &cell) in self.world.members.iter().zip(self.world.floor.now()) {
            let goal = member.goal.map(|goal| self.world.space.point(goal));
            for covered in self.world.space.footprint(cell, member.size.into()) {
                draw_agent(scene, member.unit.number(), self.world.space.point(covered), goal);
            }
        }
    }

    /// The maze, with every edit made.
    pub fn maze(&self) -> &Maze {
        &self.world.space.maze
    }

    /// Gives the maze back.
    pub fn into_maze(self) -> Maze {
        self.world.space.maze
    }

    fn index(&self, unit: Unit) -> Result<usize, CrowdError> {
        self.world.indices.get(&unit).copied().ok_or(CrowdError::Unknown { unit })
    }

    pub(super) fn check_vacant(&self, point: Point) -> Result<(), CrowdError> {
        self.unit_at(point).map_or(Ok(()), |unit| Err(CrowdError::Occupied { point, unit }))
    }
}
