//! Hexagons, wrapping edges, portals and floors.

use std::collections::{HashMap, HashSet};
use std::iter::repeat_with;
use std::time::Duration;

use grid_geometry::Offset;
use gridtrail_benches::{Bench, Chance, Target};
use maze_search::{Diagonals, Grid, HexLayout, Map, Maze, Point, Portal, Size};

use crate::course::{Source, connected, near_ends};
use crate::shaped_peer::ShapedPeer;
use crate::timing::{Ends, race, router, timed};
use crate::{PEER, SIDE};

const QUERIES: usize = 40;
const TURNS: usize = 10;
const NEAR: u32 = 10;
const FLOORS: u32 = 8;
const FLOOR_SIDE: u32 = 256;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Hexagons,
    Wrap,
    Portals,
    Floors,
}

const SHAPES: [(Shape, &str); 4] = [
    (Shape::Hexagons, "hexagons"),
    (Shape::Wrap, "wrap"),
    (Shape::Portals, "50 portals"),
    (Shape::Floors, "8 floors, 350 stairs"),
];

/// The map with its shape, and the same cells as one flat map of squares.
fn maps(shape: Shape, source: &Source) -> [Map; 2] {
    let mut chance = Chance::new(5);
    let flat = match shape {
        Shape::Floors => {
            let whole = source.map(FLOORS * FLOOR_SIDE);
            part(&whole, Offset::new(0, 0), Size::new(FLOORS * FLOOR_SIDE, FLOOR_SIDE).unwrap())
        }
        _ => source.map(SIDE),
    };
    let mut map = flat.clone();
    let (mut taken, mut cells) = (HashSet::new(), repeat_with(|| chance.open_point(&flat)));
    match shape {
        Shape::Hexagons => map.set_hex(Some(HexLayout::OddR)).unwrap(),
        Shape::Wrap => map.set_wrap(true).unwrap(),
        Shape::Portals => {
            let ends = Vec::from_iter(cells.filter(|&cell| taken.insert(cell)).take(100));
            ends.chunks(2)
                .for_each(|ends| map.add_portal(Portal::two_way(ends[0], ends[1])).unwrap());
        }
        Shape::Floors => {
            let (size, up) =
                (Size::new(FLOOR_SIDE, FLOOR_SIDE).unwrap(), Offset::new(FLOOR_SIDE.into(), 0));
            map = Map::from_floors((0..FLOORS).map(|floor| part(&flat, up * floor.into(), size)))
                .unwrap();
            let is_free = |&foot: &Point| {
                flat.is_open(foot + up) && taken.insert(foot) & taken.insert(foot + up)
            };
            for foot in cells.by_ref().filter(is_free).take(350) {
                map.add_portal(Portal::two_way(foot, foot + up)).unwrap();
            }
        }
    }
    [map, flat]
}

fn part(map: &Map, corner: Offset, size: Size) -> Map {
    let cost = |point: Point| map.cost(point + corner).filter(|_| map.is_open(point + corner));
    Map::from_costs(Grid::from_fn(size, |point| cost(point).unwrap_or(0.0))).unwrap()
}

struct Row {
    name: String,
    shape: Shape,
    source: Source,
    diagonals: Diagonals,
}

impl Row {
    /// Pairs that are connected with and without the shape.
    fn far_ends(&self, mazes: &[Maze; 2]) -> Vec<Ends> {
        let mut ends = connected(&mazes[1], Diagonals::Never.into(), 2 * QUERIES, |_, chance| {
            chance.open_point(mazes[1].map())
        });
        ends.retain(|&[start, end]| mazes[0].connected(start, end, self.diagonals) == Ok(true));
        ends.truncate(QUERIES);
        ends
    }

    fn mazes(&self) -> [Maze; 2] {
        maps(self.shape, &self.source).map(Maze::new)
    }
}

pub(crate) fn run(bench: &mut Bench) {
    let sources = [Source::Noise, Source::Patches];
    let rows = Vec::from_iter(SHAPES.into_iter().flat_map(|(shape, name)| {
        let diagonals =
            if shape == Shape::Hexagons { Diagonals::Never } else { Diagonals::NoCorners };
        sources.clone().map(|source| Row {
            name: format!("{name}, {}", source.name()),
            shape,
            source,
            diagonals,
        })
    }));

    let mut table = bench.table("terrain/shapes unprepared", PEER).target(Target::Faster(12.0));
    for row in &rows {
        table.record(&row.name, |_| {
            let mazes = row.mazes();
            let peer = ShapedPeer::new(mazes[0].map(), row.diagonals);
            race(
                &row.far_ends(&mazes),
                [3, 1],
                [&mut router(&mazes[0], row.diagonals), &mut |ends| peer.route(ends)],
            )
        });
    }
    drop(table);

    let mut table = bench
        .table(&format!("terrain/shapes within {NEAR} cells"), PEER)
        .target(Target::Faster(1.0));
    for row in &rows {
        table.record(&row.name, |_| {
            let [maze, _] = row.mazes();
            let (peer, mut ends) = (
                ShapedPeer::new(maze.map(), row.diagonals),
                near_ends(&maze, row.diagonals.into(), NEAR, 500),
            );
            ends.retain(|&[start, end]| maze.map().floor_bounds(start).contains(end));
            race(&ends, [3, 3], [&mut router(&maze, row.diagonals), &mut |ends| peer.route(ends)])
        });
    }
    drop(table);

    let mut table = bench
        .table("terrain/shapes prepared", "the same map when flat")
        .target(Target::Within(2.0));
    for row in &rows {
        table.record(&row.name, |notes| {
            let mut mazes = row.mazes();
            let ends = row.far_ends(&mazes);
            notes.time("set-up", timed(|| mazes[0].prepare(row.diagonals).unwrap()).0);
            mazes[1].prepare(row.diagonals).unwrap();
            let mut sides = mazes.each_ref().map(|maze| {
                let peer = ShapedPeer::new(maze.map(), row.diagonals);
                let costs: HashMap<_, _> =
                    ends.iter().map(|&ends| (ends, peer.route(ends))).collect();
                (router(maze, row.diagonals), costs, Duration::MAX)
            });
            // A turn has several passes, since the first finds the other maze's tables in the cache.
            for _ in 0..TURNS {
                for (router, costs, least) in &mut sides {
                    *least = race(&ends, [5, 1], [router, &mut |ends| costs[&ends]])[0].min(*least);
                }
            }
            sides.map(|(.., least)| least)
        });
    }
}
