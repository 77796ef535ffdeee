//! Prepared routes by a table of areas and under an overlay, against our own without.

use gridtrail_benches::{Bench, Chance, Peer, Target};
use maze_search::{Diagonals, Map, Maze, Movement, Offset, Overlay, Point, Query, Searcher, Size};

use crate::{any_point, assert_same_cost, zone};

const CASES: usize = 60;
const ROUTES_A_TICK: usize = 3;
const DIAGONALS: Diagonals = Diagonals::NoCorners;
const AREA_COSTS: [f64; 5] = [2.0, 1.0, 3.0, 5.0, 9.0];
const DANGER: f64 = 20.0;

/// The cells that an overlay has in a tick.
type Scatter = fn(Size, usize) -> Vec<Point>;

struct World {
    /// With areas, prepared and not, and with their costs written in.
    prepared: Maze,
    unprepared: Maze,
    written: Maze,
    movement: Movement,
    searcher: Searcher,
    overlay: Overlay,
    ends: Vec<[Point; 2]>,
    /// For each tick, the overlay's cells.
    cells: Vec<Vec<Point>>,
    /// What `pathfinding` finds for each route, with no overlay and with that of its tick.
    answers: Vec<[f64; 2]>,
}

impl World {
    fn new(side: u32, scatter: Scatter) -> Self {
        let (size, mut chance) = (Size::new(side, side).unwrap(), Chance::new(1));
        let mut map = Map::from_fn(size, |_| chance.below(20) == 0);
        let mut written = map.clone();
        for point @ Point { x, y } in size.points() {
            let area = (x / 37 * 7 + y / 29 * (x / 53 + 1)) as usize % AREA_COSTS.len();
            map.set_area(point, area as u8).unwrap();
            written.set_cost(point, AREA_COSTS[area]).unwrap();
        }
        let ends = Vec::from_iter((0..CASES).map(|_| [(); 2].map(|()| chance.open_point(&map))));
        let cells = Vec::from_iter((0..CASES / ROUTES_A_TICK).map(|tick| scatter(size, tick)));
        let answer = |(case, &ends): (usize, _)| {
            let mut raised = written.clone();
            for &cell in &cells[case / ROUTES_A_TICK] {
                raised.set_cost(cell, written.cost(cell).unwrap() + DANGER).unwrap();
            }
            [&written, &raised].map(|map| Peer::new(map, DIAGONALS).route(ends).unwrap())
        };
        let answers = ends.iter().enumerate().map(answer).collect();
        let movement =
            (0..).zip(AREA_COSTS).fold(Movement::from(DIAGONALS), |movement, (area, cost)| {
                movement.area_cost(area, cost)
            });
        let [mut prepared, unprepared, mut written] = [map.clone(), map, written].map(Maze::new);
        prepared.prepare(movement).unwrap();
        written.prepare(DIAGONALS).unwrap();
        let (searcher, overlay) = Default::default();
        let mut world = Self {
            prepared,
            unprepared,
            written,
            movement,
            searcher,
            overlay,
            ends,
            cells,
            answers,
        };
        world.lay(0);
        world
    }

    fn lay(&mut self, tick: usize) {
        self.overlay.clear();
        self.cells[tick].iter().for_each(|&cell| self.overlay.set(cell, DANGER).unwrap());
    }

    fn route(&mut self, case: usize, on: On) {
        let query = Query::new(self.ends[case][0], self.ends[case][1]);
        let (maze, query) = match on {
            On::Written => (&self.written, query.movement(DIAGONALS)),
            On::Areas => (&self.prepared, query.movement(self.movement)),
            On::Overlay => (&self.prepared, query.movement(self.movement).overlay(&self.overlay)),
            On::Unprepared => {
                (&self.unprepared, query.movement(self.movement).overlay(&self.overlay))
            }
        };
        let _ = self.searcher.search(maze, &query).unwrap();
        let has_overlay = matches!(on, On::Overlay | On::Unprepared);
        assert_same_cost(
            self.searcher.route().cost(),
            self.answers[case][usize::from(has_overlay)],
        );
    }

    fn tick(&mut self, tick: usize, on: On) {
        self.lay(tick);
        (0..ROUTES_A_TICK).for_each(|route| self.route(tick * ROUTES_A_TICK + route, on));
    }
}

#[derive(Clone, Copy)]
enum On {
    Written,
    Areas,
    Overlay,
    Unprepared,
}

fn scattered(size: Size, count: usize, shift: usize) -> Vec<Point> {
    let (mut chance, shift) = (Chance::new(2), Offset::new(shift as i64, 0));
    (0..count).map(|_| size.wrap(any_point(size, &mut chance) + shift)).collect()
}

fn zones(size: Size, tick: usize) -> Vec<Point> {
    scattered(size, 10, tick).into_iter().flat_map(zone).map(|cell| size.wrap(cell)).collect()
}

pub(crate) fn run(bench: &mut Bench) {
    let hundred: Scatter = |size, _| scattered(size, 100, 0);
    for (name, peer, most, [ours, theirs]) in [
        ("area costs", "the costs written in", 1.2, [On::Areas, On::Written]),
        ("an overlay of 100 cells", "no overlay", 2.0, [On::Overlay, On::Areas]),
    ] {
        let mut table = bench.table(name, peer).cases(CASES).target(Target::Within(most));
        for side in [256, 512] {
            table.compare(
                &format!("{side}²"),
                |_| World::new(side, hundred),
                |world, case| world.route(case, ours),
                |world, case| world.route(case, theirs),
            );
        }
    }
    let table = bench.table("an overlay of 1,300 cells that move", "not prepared");
    let mut table = table.cases(CASES / ROUTES_A_TICK).target(Target::Within(1.0));
    let units: Scatter = |size, tick| scattered(size, 1300, tick);
    for (name, scatter) in [("ten zones", zones as Scatter), ("scattered", units)] {
        table.compare(
            &format!("256², {name}"),
            |_| World::new(256, scatter),
            |world, tick| world.tick(tick, On::Overlay),
            |world, tick| world.tick(tick, On::Unprepared),
        );
    }
}
