//! A colony's ticks, played from one script by one maze and by the `pathfinding` crate.

use std::time::{Duration, Instant};

use arrayvec::ArrayVec;
use gridtrail_benches::{Bench, Chance, Notes, Target};
use maze_search::{Diagonals, Map, Maze, Movement, Offset, Overlay, Point, Query, Searcher, Size};
use pathfinding::prelude::astar;

use crate::{any_point, assert_same_cost, zone};

const FLOORS: usize = 8;
const SIDE: i64 = 256;
const WIDTH: i64 = SIDE * FLOORS as i64;
const UNITS: usize = 300;
const TICKS: usize = 300;
const DANGER: u8 = 20;
const STAIR_COST: u32 = 3;
const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;

/// A unit's side, and what ground, road, water and each faction's door cost it, where 0 is a wall.
type Kind = (i64, [u8; 5]);

const KINDS: [Kind; 6] = [
    (1, [2, 1, 6, 2, 0]),
    (1, [2, 1, 6, 0, 2]),
    (1, [3, 2, 1, 3, 0]),
    (1, [3, 2, 1, 0, 3]),
    (2, [3, 1, 0, 3, 0]),
    (2, [3, 1, 0, 0, 3]),
];

fn movement((side, costs): Kind) -> Movement {
    let unit = Movement::from(Diagonals::NoCorners).agent_size(side as u32);
    (0..).zip(costs).fold(unit, |unit, (area, cost)| {
        unit.area_cost(area, if cost == 0 { f64::INFINITY } else { cost.into() })
    })
}

/// Rooms of 32 cells with a doorway in each side, of which a quarter belong to a faction; a road
/// through every other row and column of rooms; and ponds.
fn floor(chance: &mut Chance) -> Map {
    let size = Size::new(SIDE as u32, SIDE as u32).unwrap();
    let is_doorway = |at: i64| (14..18).contains(&(at % 32));
    let is_wall = |Point { x, y }| x % 32 == 0 && !is_doorway(y) || y % 32 == 0 && !is_doorway(x);
    let mut map = Map::from_fn(size, is_wall);
    for pond in (0..30).flat_map(|_| zone(any_point(size, chance))) {
        map.set_area(size.wrap(pond), 2).unwrap();
    }
    let owners = Vec::from_iter((0..256).map(|_| chance.below(8) as u8));
    for point @ Point { x, y } in size.points() {
        let owner = owners[(y / 14 % 16 * 16 + x / 14 % 16) as usize];
        if (x % 32 == 0 || y % 32 == 0) && owner < 2 {
            map.set_area(point, 3 + owner).unwrap();
        } else if (15..17).contains(&(x % 64)) || (15..17).contains(&(y % 64)) {
            map.set_area(point, 1).unwrap();
        }
    }
    map
}

/// Six stairs join each floor to the next, at crossroads.
fn colony(chance: &mut Chance) -> Map {
    let mut map = Map::from_floors((0..FLOORS).map(|_| floor(chance))).unwrap();
    for (floor, stair) in (1..FLOORS).flat_map(|floor| (0..6).map(move |stair| (floor, stair))) {
        let crossroads = (stair * 5 + floor as i64 % 2 * 2) % 16;
        let cell = Point::new(crossroads % 4 * 64 + 15, crossroads / 4 * 64 + 15);
        map.add_stairs((floor - 1, cell), (floor, cell), STAIR_COST.into()).unwrap();
    }
    map
}

#[derive(Clone, Copy)]
enum Edit {
    Wall(Point, bool),
    Area(Point, u8),
}

#[derive(Default)]
struct Tick {
    edits: Vec<Edit>,
    danger: Vec<Point>,
    /// Each with its kind of unit.
    jobs: Vec<(usize, [Point; 2])>,
}

/// A unit walks a cell a tick, and takes a new job when it arrives. The first jobs are under way.
fn script(map: &Map, only_builds: bool, chance: &mut Chance) -> Vec<Tick> {
    let mut game = Ours::new(map, false);
    let on_floor = |floor: u32, chance: &mut Chance| {
        map.point_on(floor as usize, any_point(map.floor_size(), chance)).unwrap()
    };
    let place = |maze: &Maze, kind: usize, floor: u32, chance: &mut Chance| loop {
        let point = on_floor(floor, chance);
        if maze.fits(point, movement(KINDS[kind])).unwrap() {
            break point;
        }
    };
    let any_floor = |chance: &mut Chance| chance.below(FLOORS as u32);
    let mut units = Vec::from_iter((0..UNITS).map(|unit| {
        (
            place(&game.maze, unit % KINDS.len(), any_floor(chance), chance),
            chance.below(180) as usize,
        )
    }));
    let zones = [(); 10].map(|()| (any_floor(chance), any_point(map.floor_size(), chance)));
    let mut ticks = Vec::new();
    for now in 0..TICKS {
        let mut tick = Tick::default();
        for _ in 0..20 {
            let point = on_floor(any_floor(chance), chance);
            tick.edits.push(match chance.below(4) {
                _ if only_builds => Edit::Wall(point, true),
                0 => Edit::Area(point, chance.below(2) as u8),
                choice => Edit::Wall(point, choice > 1),
            });
        }
        for (floor, centre) in zones {
            let cells = zone(centre + Offset::new(now as i64, 0));
            let on_map = |cell| map.point_on(floor as usize, map.floor_size().wrap(cell)).unwrap();
            tick.danger.extend(cells.map(on_map));
        }
        game.play(&tick, &mut Vec::new());
        for (unit, (at, due)) in units.iter_mut().enumerate().filter(|(_, unit)| unit.1 <= now) {
            let (kind, own) = (unit % KINDS.len(), (at.x / SIDE) as u32);
            if !game.maze.fits(*at, movement(KINDS[kind])).unwrap() {
                *at = place(&game.maze, kind, own, chance);
            }
            let floor = if chance.below(4) == 0 { any_floor(chance) } else { own };
            let job = (kind, [*at, place(&game.maze, kind, floor, chance)]);
            tick.jobs.push(job);
            game.route(job);
            *due = now + game.searcher.route().moves().max(30);
            *at = game.searcher.route().points().last().unwrap_or(*at);
        }
        ticks.push(tick);
    }
    ticks
}

trait Game {
    fn edit(&mut self, edit: Edit);
    fn set_danger(&mut self, cells: &[Point]);
    /// Infinity if there is no route.
    fn route(&mut self, job: (usize, [Point; 2])) -> f64;

    fn play(&mut self, tick: &Tick, costs: &mut Vec<f64>) -> Duration {
        let began = Instant::now();
        tick.edits.iter().for_each(|&edit| self.edit(edit));
        self.set_danger(&tick.danger);
        costs.extend(tick.jobs.iter().map(|&job| self.route(job)));
        began.elapsed()
    }
}

struct Ours {
    maze: Maze,
    searcher: Searcher,
    overlay: Overlay,
    movements: [Movement; 6],
}

impl Ours {
    fn new(map: &Map, prepares: bool) -> Self {
        let (mut maze, mut searcher) = (Maze::new(map.clone()), Searcher::new());
        let movements = KINDS.map(movement);
        for movement in movements.into_iter().filter(|_| prepares) {
            maze.prepare(movement).unwrap();
            searcher.warm_up_for(&maze, movement);
        }
        Self { maze, searcher, overlay: Overlay::new(), movements }
    }
}

impl Game for Ours {
    fn edit(&mut self, edit: Edit) {
        match edit {
            Edit::Wall(point, is_wall) => self.maze.set_wall(point, is_wall).unwrap(),
            Edit::Area(point, area) => self.maze.set_area(point, area).unwrap(),
        }
    }

    fn set_danger(&mut self, cells: &[Point]) {
        self.overlay.clear();
        cells.iter().for_each(|&cell| self.overlay.set(cell, DANGER.into()).unwrap());
    }

    fn route(&mut self, (kind, [start, end]): (usize, [Point; 2])) -> f64 {
        let query = Query::new(start, end).movement(self.movements[kind]).overlay(&self.overlay);
        let _ = self.searcher.search(&self.maze, &query).unwrap();
        self.searcher.route().cost()
    }
}

/// Flat lists that all kinds share. A stair leads straight up or down, which the estimate counts on.
struct Theirs {
    walls: Vec<bool>,
    areas: Vec<u8>,
    danger: Vec<u8>,
    endangered: Vec<Point>,
    /// For each cell, a bit for a stair down and one for a stair up.
    stairs: Vec<u8>,
}

fn index(Point { x, y }: Point) -> usize {
    (y * WIDTH + x) as usize
}

impl Theirs {
    fn new(map: &Map) -> Self {
        let walls = map.size().points().map(|point| map.is_wall(point)).collect();
        let [danger, mut stairs] = [(); 2].map(|()| vec![0; map.size().area()]);
        for portal in map.portals() {
            stairs[index(portal.exit())] |= 1;
            stairs[index(portal.entrance())] |= 2;
        }
        let areas = map.areas().unwrap().as_slice().to_vec();
        Self { walls, areas, danger, endangered: Vec::new(), stairs }
    }

    /// What it costs to stand at `cell`, which is `x` and `y` on its floor, or 0.
    fn cost(&self, (side, costs): Kind, cell: i64, [x, y]: [i64; 2]) -> u32 {
        if x < 0 || y < 0 || x + side > SIDE || y + side > SIDE {
            return 0;
        }
        let mut most = 0;
        for part in &[0, 1, WIDTH, WIDTH + 1][..(side * side) as usize] {
            let part = (cell + part) as usize;
            let cost = costs[usize::from(self.areas[part])];
            if cost == 0 || self.walls[part] {
                return 0;
            }
            most = most.max(cost + self.danger[part]);
        }
        most.into()
    }

    fn moves(&self, kind: Kind, cell: u32) -> ArrayVec<(u32, u32), 10> {
        let (cell, mut moves) = (i64::from(cell), ArrayVec::new());
        let (x, y) = (cell % SIDE, cell / WIDTH);
        for (bit, next) in [(1, cell - SIDE), (2, cell + SIDE)] {
            if self.stairs[cell as usize] & bit != 0 && self.cost(kind, next, [x, y]) > 0 {
                moves.push((next as u32, STAIR_COST * STRAIGHT));
            }
        }
        let mut enter = |dx: i64, dy: i64, length: u32| {
            let next = cell + dy * WIDTH + dx;
            let cost = self.cost(kind, next, [x + dx, y + dy]);
            moves.extend((cost > 0).then_some((next as u32, cost * length)));
            cost > 0
        };
        let rows = [(-1, enter(0, -1, STRAIGHT)), (1, enter(0, 1, STRAIGHT))];
        for dx in [-1, 1] {
            if enter(dx, 0, STRAIGHT) {
                rows.iter().filter(|row| row.1).for_each(|&(dy, _)| _ = enter(dx, dy, DIAGONAL));
            }
        }
        moves
    }
}

impl Game for Theirs {
    fn edit(&mut self, edit: Edit) {
        match edit {
            Edit::Wall(point, is_wall) => self.walls[index(point)] = is_wall,
            Edit::Area(point, area) => self.areas[index(point)] = area,
        }
    }

    fn set_danger(&mut self, cells: &[Point]) {
        self.endangered.drain(..).for_each(|cell| self.danger[index(cell)] = 0);
        cells.iter().for_each(|&cell| self.danger[index(cell)] = DANGER);
        self.endangered.extend(cells);
    }

    fn route(&mut self, (kind, ends): (usize, [Point; 2])) -> f64 {
        let [start, end] = ends.map(|point| index(point) as u32);
        let (side, width) = (SIDE as u32, WIDTH as u32);
        let estimate = |&cell: &u32| {
            let across = (cell % side).abs_diff(end % side);
            let down = (cell / width).abs_diff(end / width);
            let floors = (cell % width / side).abs_diff(end % width / side);
            (across.max(down) + floors * STAIR_COST) * STRAIGHT
                + across.min(down) * (DIAGONAL - STRAIGHT)
        };
        let found = astar(&start, |&cell| self.moves(KINDS[kind], cell), estimate, |&at| at == end);
        found.map_or(f64::INFINITY, |(_, cost)| f64::from(cost) / f64::from(STRAIGHT))
    }
}

fn race(only_builds: bool, notes: &mut Notes) -> [Duration; 2] {
    let mut chance = Chance::new(1);
    let map = colony(&mut chance);
    let (ticks, mut answers) = (script(&map, only_builds, &mut chance), Vec::new());
    let mut peer = Theirs::new(&map);
    let theirs: Duration = ticks.iter().map(|tick| peer.play(tick, &mut answers)).sum();
    let runs = [(); 3].map(|()| {
        let (mut game, mut costs) = (Ours::new(&map, true), Vec::new());
        let times = Vec::from_iter(ticks.iter().map(|tick| game.play(tick, &mut costs)));
        costs.iter().zip(&answers).for_each(|(&ours, &theirs)| assert_same_cost(ours, theirs));
        times
    });
    // Each tick's median, so that the worst is the search's and not the machine's.
    let times = Vec::from_iter((0..TICKS).map(|tick| {
        let mut times = runs.each_ref().map(|run| run[tick]);
        times.sort();
        times[1]
    }));
    let (ours, worst) =
        (times.iter().sum::<Duration>() / TICKS as u32, times.iter().max().unwrap());
    notes.text("routes a tick", format_args!("{:.1}", answers.len() as f64 / TICKS as f64));
    notes.text("worst tick", format_args!("{:.1}× the mean", worst.div_duration_f64(ours)));
    [ours, theirs / TICKS as u32]
}

pub(crate) fn run(bench: &mut Bench) {
    let mut table = bench.table("a colony's tick", "pathfinding").target(Target::Faster(40.0));
    table.record("walls and roads come and go", |notes| race(false, notes));
    table.record("walls are only built", |notes| race(true, notes));
}
