use alloc::vec::Vec;
use core::str::FromStr;

use grid_geometry::Direction;

use crate::parse::parse;
use crate::rope::check_knots;
use crate::{RopeError, Trail, tables};

/// How many cells the last of `knots` knots stands on, the start included, as the head follows `commands`.
///
/// ```
/// assert_eq!(rope_sim::tail_visits("R 4\nU 4", 2)?, 7);
/// assert_eq!(rope_sim::tail_visits("R 1000000000", 10)?, 999_999_992);
/// # Ok::<(), rope_sim::RopeError>(())
/// ```
///
/// # Errors
///
/// If a line is not a command, or `knots` is 0 or above [`Rope::MAX_KNOTS`](crate::Rope::MAX_KNOTS).
pub fn tail_visits(commands: &str, knots: usize) -> Result<u64, RopeError> {
    commands.parse::<Commands>()?.tail_visits(knots)
}

/// A direction in the low two bits, and a count above them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Command(u32);

impl Command {
    #[inline]
    pub(crate) const fn new(direction: Direction, count: u32) -> Self {
        Self(count << 2 | direction as u32)
    }

    #[inline]
    pub(crate) fn direction(self) -> Direction {
        match self.0 & 3 {
            0 => Direction::Up,
            1 => Direction::Down,
            2 => Direction::Left,
            _ => Direction::Right,
        }
    }

    /// The same command with a count of at most 3, as a number below 16.
    #[inline]
    pub(crate) fn cut_to_three(self) -> usize {
        self.0.min(3 << 2 | self.0 & 3) as usize
    }

    /// The count, or 0 if the command goes another way.
    #[inline]
    pub(crate) fn count_going(self, direction: Direction) -> u32 {
        self.count() * u32::from(self.0 & 3 == direction as u32)
    }

    #[inline]
    pub(crate) fn count(self) -> u32 {
        self.0 >> 2
    }
}

/// Moves for a rope's head, read once to serve any number of ropes.
///
/// As text, each line is a letter (`U`, `D`, `L` or `R`, in either case) and a count, such as `R 4`
/// or `r4`. Blank lines, lines that begin with `#`, and a title above the first command are skipped.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Commands(Vec<Command>);

impl Commands {
    /// The highest count in a command.
    pub const MAX_COUNT: u32 = 1_000_000_000;
    /// The most commands. With the highest count, positions stay far inside an `i64`.
    pub const MAX_COMMANDS: usize = 1 << 25;

    /// How many cells the last of `knots` knots stands on, the start included.
    ///
    /// Time and memory follow the number of commands, whatever their counts.
    ///
    /// # Errors
    ///
    /// If `knots` is 0 or above [`Rope::MAX_KNOTS`](crate::Rope::MAX_KNOTS).
    pub fn tail_visits(&self, knots: usize) -> Result<u64, RopeError> {
        check_knots(knots)?;
        match tables::tail_visits(&self.0, knots) {
            Some(visits) => Ok(visits),
            None => self.tail_trail(knots).map(|trail| trail.visits()),
        }
    }

    /// The trail of the last of `knots` knots. The knots behind one make no difference to it, so this
    /// is also the trail of that knot in any longer rope.
    ///
    /// # Errors
    ///
    /// As [`Commands::tail_visits`].
    pub fn tail_trail(&self, knots: usize) -> Result<Trail, RopeError> {
        Trail::new(&self.0, knots)
    }

    /// The sum of the counts.
    pub fn steps(&self) -> u64 {
        self.0.iter().map(|command| u64::from(command.count())).sum()
    }

    /// Every single step, to give to a [`Rope`](crate::Rope).
    pub fn directions(&self) -> impl Iterator<Item = Direction> + Clone {
        self.0.iter().flat_map(|command| (0..command.count()).map(|_| command.direction()))
    }

    /// The commands that make only the first `steps` steps.
    #[must_use]
    pub fn first_steps(&self, mut steps: u64) -> Self {
        let cut = |command: &Command| {
            let count = (steps > 0).then(|| steps.min(command.count().into()))?;
            steps -= count;
            Some(Command::new(command.direction(), count as u32))
        };
        Self(self.0.iter().map_while(cut).collect())
    }
}

impl FromStr for Commands {
    type Err = RopeError;

    fn from_str(text: &str) -> Result<Self, RopeError> {
        parse(text).map(Self)
    }
}
