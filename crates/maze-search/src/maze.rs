use grid_core::{Map, MapError};
use grid_geometry::{Point, Size};

use crate::cells::{Numbering, Spot};
use crate::exits::Exits;
use crate::uniform::Index;

/// A [`Map`] that is ready to search, and can still be edited.
///
/// Making one takes a pass over the map and about three bytes a cell. An edit touches only the
/// cells around it and, when it opens a loop, the dead ends that the loop runs through. Any number
/// of threads can search one maze, each with its own [`Searcher`](crate::Searcher).
#[derive(Clone, Debug)]
pub struct Maze {
    map: Map,
    pub(crate) numbering: Numbering,
    pub(crate) exits: Exits,
    pub(crate) index: Index,
    pub(crate) prices: Prices,
    /// A hash of the map and every edit since, by which a paused search knows its maze.
    pub(crate) stamp: u64,
    pub(crate) is_edited: bool,
}

impl Maze {
    /// Makes `map` ready to search.
    pub fn new(map: Map) -> Self {
        let (size, walls) = (map.size(), map.walls());
        let (numbering, exits) = (Numbering::new(size), Exits::new(walls));
        let index = Index::new(&numbering, walls, &exits);
        let mut stamp = mix(size.width().into(), size.height().into());
        for y in 0..i64::from(size.height()) {
            let words = (0..size.width().into()).step_by(64).map(|x| walls.word(Point::new(x, y)));
            stamp = words.fold(stamp, mix);
        }
        let mut prices = Prices { least: f64::INFINITY, most: 0.0, uneven: 0 };
        match map.costs() {
            None => prices.add(1.0),
            Some(costs) => size.points().zip(costs.as_slice()).for_each(|(point, &cost)| {
                stamp = mix(stamp, cost.to_bits());
                if !walls.get(point) {
                    prices.add(cost);
                }
            }),
        }
        Self { map, numbering, exits, index, prices, stamp, is_edited: false }
    }

    /// The map, with every edit made.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Gives the map back.
    pub fn into_map(self) -> Map {
        self.map
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.map.size()
    }

    /// Blocks or opens a cell. It keeps its cost.
    ///
    /// # Errors
    ///
    /// If `point` is outside the maze.
    pub fn set_wall(&mut self, point: Point, is_wall: bool) -> Result<(), MapError> {
        let was_wall = self.map.is_wall(point);
        self.map.set_wall(point, is_wall)?;
        if was_wall != is_wall {
            let (spot, cost) = (Spot::of(point), self.map.cost(point).unwrap_or(1.0));
            self.exits.set_open(&self.numbering, spot, !is_wall);
            self.index.set_open(&self.numbering, &self.exits, spot, !is_wall);
            if is_wall {
                self.prices.remove(cost)
            } else {
                self.prices.add(cost)
            }
            self.note_edit(spot, is_wall.into());
        }
        Ok(())
    }

    /// Sets what it costs to enter a cell. A wall stays a wall.
    ///
    /// # Errors
    ///
    /// If `point` is outside the maze, or `cost` is not above 0 and at most [`Map::MAX_COST`].
    pub fn set_cost(&mut self, point: Point, cost: f64) -> Result<(), MapError> {
        let before = self.map.cost(point).unwrap_or(1.0);
        self.map.set_cost(point, cost)?;
        if before != cost {
            if !self.map.is_wall(point) {
                self.prices.remove(before);
                self.prices.add(cost);
            }
            self.note_edit(Spot::of(point), cost.to_bits());
        }
        Ok(())
    }

    /// Whether every open cell costs 1.
    pub(crate) fn is_uniform(&self) -> bool {
        self.prices.uneven == 0
    }

    fn note_edit(&mut self, spot: Spot, value: u64) {
        self.is_edited = true;
        self.stamp = mix(mix(self.stamp, self.numbering.cell(spot).into()), value);
    }
}

impl From<Map> for Maze {
    fn from(map: Map) -> Self {
        Self::new(map)
    }
}

/// Bounds on the open cells' costs. Edits may leave them loose, which slows a search but no more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prices {
    pub(crate) least: f64,
    pub(crate) most: f64,
    /// The open cells that cost other than 1.
    uneven: u32,
}

impl Prices {
    fn add(&mut self, cost: f64) {
        (self.least, self.most) = (self.least.min(cost), self.most.max(cost));
        self.uneven += u32::from(cost != 1.0);
    }

    fn remove(&mut self, cost: f64) {
        self.uneven -= u32::from(cost != 1.0);
        if self.uneven == 0 {
            (self.least, self.most) = (1.0, 1.0);
        }
    }
}

pub(crate) fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}
