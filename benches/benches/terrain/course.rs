//! Maps with costs, seeded or real, and the ends of routes on them.

use std::fs;
use std::path::PathBuf;

use grid_core::Grid;
use grid_formats::{ReadOptions, read_scenarios};
use grid_geometry::Offset;
use gridtrail_benches::Chance;
use maze_search::{Diagonals, Map, Maze, Movement, Point, Size};

#[derive(Clone)]
pub(crate) enum Source {
    /// Costs from 1 to 9 at random, and a tenth walls.
    Noise,
    /// Smooth hills of five costs, and a few rocks.
    Patches,
    /// Plains with many woods, between rivers and their shallows.
    Rivers,
    /// A text map, whose scenario file gives the ends.
    Real(PathBuf),
}

impl Source {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Noise => "seeded noise".to_owned(),
            Self::Patches => "seeded patches".to_owned(),
            Self::Rivers => "seeded rivers".to_owned(),
            Self::Real(path) => path.file_stem().unwrap().to_string_lossy().into_owned(),
        }
    }

    /// A seeded map has so many cells a side.
    pub(crate) fn map(&self, side: u32) -> Map {
        let (size, mut chance) = (Size::new(side, side).unwrap(), Chance::new(1));
        let (hills, rocks) =
            (smooth_noise(side, 48, &mut chance), smooth_noise(side, 10, &mut chance));
        let band = |height: f64, bands: &[(f64, f64)], rest| {
            bands.iter().find(|band| height < band.0).map_or(rest, |band| band.1)
        };
        let costs = match self {
            Self::Noise => Grid::from_fn(size, |_| chance.below(10).into()),
            Self::Patches => Grid::from_fn(size, |at| {
                let cost =
                    band(hills(at), &[(0.35, 1.0), (0.5, 2.0), (0.63, 3.0), (0.76, 5.0)], 9.0);
                if rocks(at) > 0.83 { 0.0 } else { cost }
            }),
            Self::Rivers => Grid::from_fn(size, |at| {
                let land = if rocks(at) > 0.63 { 0.0 } else { 1.0 };
                band((hills(at) - 0.35).abs(), &[(0.08, 6.0), (0.12, 3.0)], land)
            }),
            Self::Real(path) => {
                return ReadOptions::new().costs(true).read(&fs::read(path).unwrap()).unwrap();
            }
        };
        Map::from_costs(costs).unwrap()
    }

    /// So many pairs of connected cells, from all over the map.
    pub(crate) fn far_ends(&self, maze: &Maze, count: usize) -> Vec<[Point; 2]> {
        if let Self::Real(path) = self {
            let rows = read_scenarios(&fs::read(path.with_extension("scen")).unwrap()).unwrap();
            return rows.iter().take(count).map(|row| [row.start(), row.end()]).collect();
        }
        connected(maze, Diagonals::Never.into(), count, |_, chance| chance.open_point(maze.map()))
    }
}

/// So many pairs of connected cells that are at most `gap` apart along each axis.
pub(crate) fn near_ends(
    maze: &Maze,
    movement: Movement,
    gap: u32,
    count: usize,
) -> Vec<[Point; 2]> {
    connected(maze, movement, count, |start, chance| {
        let [dx, dy] = [(); 2].map(|()| i64::from(chance.below(2 * gap + 1)) - i64::from(gap));
        start + Offset::new(dx, dy)
    })
}

pub(crate) fn connected(
    maze: &Maze,
    movement: Movement,
    count: usize,
    end: impl Fn(Point, &mut Chance) -> Point,
) -> Vec<[Point; 2]> {
    let mut chance = Chance::new(2);
    let pairs = std::iter::repeat_with(|| {
        let start = chance.open_point(maze.map());
        [start, end(start, &mut chance)]
    });
    let is_joined = |&[start, end]: &[Point; 2]| maze.connected(start, end, movement) == Ok(true);
    pairs.filter(is_joined).take(count).collect()
}

/// Heights from 0 to 1 that blend between random ones so many cells apart.
fn smooth_noise(side: u32, spacing: u32, chance: &mut Chance) -> impl Fn(Point) -> f64 + use<> {
    let posts = (side / spacing + 2) as usize;
    let heights: Vec<_> =
        (0..posts * posts).map(|_| f64::from(chance.below(1000)) / 1000.0).collect();
    move |point| {
        let [x, y] = [point.x, point.y].map(|at| at as f64 / f64::from(spacing));
        let blend = |low: f64, high: f64, at: f64| low + (high - low) * at.fract();
        let row = |first: usize| blend(heights[first], heights[first + 1], x);
        let first = y as usize * posts + x as usize;
        blend(row(first), row(first + posts), y)
    }
}
