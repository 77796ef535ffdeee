//! One movement that some units have, and its moves out of every cell.
//!
//! The maze is asked for the moves a page of cells at a time, when a unit first comes near. So
//! every rule of a move stays in `maze-search`, and a tick reads only bits.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::sync::atomic::AtomicU16;
use core::sync::atomic::Ordering::Relaxed;

use grid_geometry::Point;
use maze_search::{Maze, Movement};
use spin::Once;

use super::directions::Directions;
use crate::crowd::error::CrowdError;
use crate::pibt::Cell;

/// The most cells on a unit's side.
pub(crate) const MAX_SIZE: u32 = 4;

/// The cells of a page, which have consecutive numbers.
pub(crate) const PAGE: usize = 32;

/// A cell's summary is a bit for each direction in which it has a move, below these flags.
pub(crate) const FITS: u16 = 1 << 8;
pub(crate) const HAS_LINKS: u16 = 1 << 9;
/// Its page has more than one cost for a direction.
pub(crate) const IS_UNEVEN: u16 = 1 << 10;
const IS_KNOWN: u16 = 1 << 11;

/// A move to a cell that is not a neighbour: through a portal, or across a seam.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) cost: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Page {
    /// Each direction's cost, where that is the same for all the cells.
    even_costs: [f32; 8],
    uneven_costs: Option<Box<[[f32; 8]; PAGE]>>,
    /// In order of their cells.
    links: Box<[Link]>,
}

impl Page {
    /// The page that begins with the cell `first`. It also writes those cells' summaries.
    #[cold]
    fn new(maze: &Maze, movement: &Movement, first: usize, summaries: &[AtomicU16]) -> Self {
        let (size, directions) = (maze.size(), Directions::new(maze.size().width()));
        let (mut bits, mut links) = ([IS_KNOWN; PAGE], Vec::new());
        let mut costs = [[f32::INFINITY; 8]; PAGE];
        let can_stand =
            |&at: &Point| maze.map().is_open(at) && maze.fits(at, *movement) == Ok(true);
        for place in 0..PAGE {
            let Some(point) = size.point_at(first + place).filter(can_stand) else { continue };
            bits[place] |= FITS;
            for (to, cost) in maze.neighbors(point, *movement).into_iter().flatten() {
                let from = (first + place) as Cell;
                let to = to.y as Cell * size.width() + to.x as Cell;
                let cost = (cost as f32).clamp(f32::MIN_POSITIVE, f32::MAX);
                match directions.between(from, to) {
                    Some(direction) => {
                        bits[place] |= 1 << direction;
                        costs[place][direction] = cost.min(costs[place][direction]);
                    }
                    None if to != from => {
                        bits[place] |= HAS_LINKS;
                        links.push(Link { from, to, cost });
                    }
                    None => {}
                }
            }
        }
        links.sort_by(|a, b| (a.from, a.to).cmp(&(b.from, b.to)).then(a.cost.total_cmp(&b.cost)));
        links.dedup_by_key(|link| (link.from, link.to));
        let least =
            |direction| costs.iter().map(|cell| cell[direction]).fold(f32::INFINITY, f32::min);
        let even_costs: [f32; 8] = core::array::from_fn(least);
        let is_even = |cell: &[f32; 8]| {
            cell.iter().zip(even_costs).all(|(&cost, even)| cost == even || cost == f32::INFINITY)
        };
        let uneven_costs = (!costs.iter().all(is_even)).then(|| Box::new(costs));
        let flags = if uneven_costs.is_some() { IS_UNEVEN } else { 0 };
        summaries[first..]
            .iter()
            .zip(bits)
            .for_each(|(summary, bits)| summary.store(bits | flags, Relaxed));
        Self { even_costs, uneven_costs, links: links.into() }
    }

    /// The cost of the move in each direction that is an exit.
    #[inline]
    pub(crate) fn costs(&self, cell: Cell) -> &[f32; 8] {
        self.uneven_costs.as_ref().map_or(&self.even_costs, |costs| &costs[cell as usize % PAGE])
    }

    #[inline]
    pub(crate) fn links(&self, cell: Cell) -> &[Link] {
        let rest = &self.links[self.links.partition_point(|link| link.from < cell)..];
        &rest[..rest.partition_point(|link| link.from == cell)]
    }
}

pub(crate) struct Kind {
    pub(crate) movement: Movement,
    pub(crate) size: u32,
    /// The units that have it. With none, its place can go to another kind.
    pub(crate) users: usize,
    /// Atomic only so that a shared reference can fill it.
    summaries: Vec<AtomicU16>,
    pages: Vec<Once<Page>>,
    /// The pages that [`Kind::prefetch`] has been over.
    prefetched: usize,
}

impl Kind {
    pub(crate) fn new(maze: &Maze, movement: Movement) -> Result<Self, CrowdError> {
        // The maze says here whether the movement suits it, so that no later call can fail.
        maze.fits(Point::ZERO, movement)?;
        let refusal = |option| CrowdError::Unsupported { option };
        if movement.turn_cost(0.0) != movement {
            return Err(refusal("a turn cost"));
        }
        if movement.clearance(0.0) != movement {
            return Err(refusal("a clearance"));
        }
        let size = (1..=MAX_SIZE).find(|&size| movement.agent_size(size) == movement);
        Ok(Self::blank(movement, size.ok_or(refusal("a size above 4"))?, maze.size().area()))
    }

    fn blank(movement: Movement, size: u32, cells: usize) -> Self {
        let summaries = core::iter::repeat_with(AtomicU16::default).take(cells).collect();
        let pages = core::iter::repeat_with(Once::new).take(cells.div_ceil(PAGE)).collect();
        Self { movement, size, users: 0, summaries, pages, prefetched: 0 }
    }

    /// A cell's summary, or 0 if it is off the map.
    #[inline(always)]
    pub(crate) fn summary(&self, maze: &Maze, cell: Cell) -> u16 {
        match self.summaries.get(cell as usize).map(|summary| summary.load(Relaxed)) {
            Some(0) => self.first_summary(maze, cell),
            summary => summary.unwrap_or(0),
        }
    }

    #[cold]
    fn first_summary(&self, maze: &Maze, cell: Cell) -> u16 {
        self.page(maze, cell);
        self.summaries[cell as usize].load(Relaxed)
    }

    #[inline]
    pub(crate) fn page(&self, maze: &Maze, cell: Cell) -> &Page {
        let number = cell as usize / PAGE;
        self.pages[number]
            .call_once(|| Page::new(maze, &self.movement, number * PAGE, &self.summaries))
    }

    pub(crate) fn is_cold(&self) -> bool {
        self.prefetched == 0
    }

    /// Fills a few more pages, ahead of need.
    pub(crate) fn prefetch(&mut self, maze: &Maze, pages: usize) {
        let end = self.pages.len().min(self.prefetched + pages);
        (self.prefetched..end).for_each(|number| _ = self.page(maze, (number * PAGE) as Cell));
        self.prefetched = end;
    }

    /// Drops every page.
    pub(crate) fn clear(&mut self) {
        *self = Self {
            users: self.users,
            ..Self::blank(self.movement, self.size, self.summaries.len())
        };
    }

    /// Drops what is known of the moves out of `cell`.
    pub(crate) fn forget(&mut self, cell: Cell) {
        let number = cell as usize / PAGE;
        if self.pages[number].is_completed() {
            self.pages[number] = Once::new();
            self.summaries[number * PAGE..].iter_mut().take(PAGE).for_each(|it| *it.get_mut() = 0);
        }
    }
}

impl Clone for Kind {
    fn clone(&self) -> Self {
        let summaries = self.summaries.iter().map(|it| it.load(Relaxed).into()).collect();
        let page = |page: &Once<Page>| page.get().cloned().map_or_else(Once::new, Once::from);
        Self { summaries, pages: self.pages.iter().map(page).collect(), ..*self }
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.movement.fmt(f)
    }
}
