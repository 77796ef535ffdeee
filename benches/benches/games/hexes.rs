//! Routes and ranges by turns on hexagons, against the `pathfinding` crate.

use arrayvec::ArrayVec;
use gridtrail_benches::{Bench, Chance, Target};
use maze_search::{
    Direction8, EdgeCost, FieldQuery, HexLayout, Map, Maze, Point, Pricing, Query, Rule, Searcher,
    Size,
};
use pathfinding::prelude::{astar, dijkstra_all};

const WIDTH: u32 = 128;
const HEIGHT: u32 = 80;
const CASES: usize = 100;
/// Each turn's movement points. A road costs 1, plains 2, forest 4, and crossing a river 4 more.
const POINTS: u32 = 12;
const LAYOUT: HexLayout = HexLayout::OddR;

/// What a move costs, with the points that it wastes.
#[inline]
fn by_turns(so_far: u32, cost: u32, is_zone: bool) -> u32 {
    let left = POINTS - so_far % POINTS;
    let (wasted, left) = if cost > left { (left, POINTS) } else { (0, left) };
    wasted + if is_zone { left } else { cost }
}

fn index(point: Point) -> u32 {
    point.y as u32 * WIDTH + point.x as u32
}

fn neighbors(map: &Map, point: Point) -> ArrayVec<Point, 6> {
    Direction8::ALL.into_iter().filter_map(|way| map.neighbor(point, way)).collect()
}

fn map(chance: &mut Chance) -> Map {
    let mut map = Map::from_fn(Size::new(WIDTH, HEIGHT).unwrap(), |_| chance.below(12) == 0);
    map.set_hex(Some(LAYOUT)).unwrap();
    let basin = |Point { x, y }| (x + y / 3 % 5) / 20;
    let is_road = |Point { x, y }| y % 16 == 8 || x % 24 == 12;
    for from in map.size().points() {
        let is_forest = !is_road(from) && chance.below(3) == 0;
        map.set_cost(from, if is_forest { 4.0 } else { 2.0 }).unwrap();
        for to in neighbors(&map, from) {
            if is_road(from) && is_road(to) {
                map.set_wall(from, false).unwrap();
                map.set_edge_cost(from, to, EdgeCost::new().with_scale(0.5)).unwrap();
            } else if basin(from) != basin(to) {
                map.set_edge_cost(from, to, EdgeCost::new().with_extra(4.0)).unwrap();
            }
        }
    }
    map
}

/// Each cell's moves are listed ahead. `pathfinding` does not tell its caller the cost so far, and a
/// state for each number of points left would slow it, so the least arrival at each cell is kept here.
struct Theirs {
    moves: Vec<ArrayVec<(u32, u32), 6>>,
    zones: Vec<bool>,
    arrivals: Vec<u32>,
}

impl Theirs {
    fn successors(&mut self, cell: u32, most: u32) -> ArrayVec<(u32, u32), 6> {
        let (so_far, mut successors) = (self.arrivals[cell as usize], ArrayVec::new());
        for &(next, cost) in &self.moves[cell as usize] {
            let cost = by_turns(so_far, cost, self.zones[next as usize]);
            if so_far + cost <= most {
                self.arrivals[next as usize] = self.arrivals[next as usize].min(so_far + cost);
                successors.push((next, cost));
            }
        }
        successors
    }

    fn route(&mut self, [start, end]: [Point; 2]) -> f64 {
        self.arrivals[index(start) as usize] = 0;
        let point = |cell: u32| Point::new((cell % WIDTH).into(), (cell / WIDTH).into());
        let estimate = |&cell: &u32| LAYOUT.distance(point(cell), end) as u32;
        let is_end = |&cell: &u32| cell == index(end);
        let found = astar(&index(start), |&cell| self.successors(cell, u32::MAX), estimate, is_end);
        self.arrivals.fill(u32::MAX);
        found.map_or(f64::INFINITY, |(_, cost)| cost.into())
    }

    /// The sum of the costs of all cells in range.
    fn range(&mut self, start: Point, turns: u32) -> f64 {
        self.arrivals[index(start) as usize] = 0;
        let reached = dijkstra_all(&index(start), |&cell| self.successors(cell, turns * POINTS));
        for &cell in reached.keys().chain([&index(start)]) {
            self.arrivals[cell as usize] = u32::MAX;
        }
        reached.values().map(|&(_, cost)| cost).sum::<u32>().into()
    }
}

struct Game {
    maze: Maze,
    searcher: Searcher,
    theirs: Theirs,
    ends: Vec<[Point; 2]>,
    answers: Vec<f64>,
}

fn rule<'a>(maze: &'a Maze, zones: &'a [bool]) -> Rule<impl Pricing + use<'a>> {
    let rule = Rule::on(maze, 1.0, |step| {
        let is_zone = zones[index(step.to()) as usize];
        Some(by_turns(step.so_far() as u32, step.cost() as u32, is_zone).into())
    });
    rule.unwrap()
}

impl Game {
    /// With no `turns`, it asks for routes.
    fn new(turns: Option<u32>) -> Self {
        let mut chance = Chance::new(1);
        let mut map = map(&mut chance);
        let (cells, mut zones) = (map.size().area(), vec![false; map.size().area()]);
        for _enemy in 0..150 {
            let enemy = chance.open_point(&map);
            map.set_wall(enemy, true).unwrap();
            neighbors(&map, enemy).into_iter().for_each(|cell| zones[index(cell) as usize] = true);
        }
        let moves_from = |from| {
            let open = neighbors(&map, from).into_iter().filter(|&to| map.is_open(to));
            ArrayVec::from_iter(open.map(|to| {
                let edge = map.edge_cost(from, to).unwrap_or_default();
                (index(to), (map.cost(to).unwrap() * edge.scale() + edge.extra()) as u32)
            }))
        };
        let moves = map.size().points().map(moves_from).collect();
        let theirs = Theirs { moves, zones, arrivals: vec![u32::MAX; cells] };
        let ends = (0..CASES).map(|_| [(); 2].map(|()| chance.open_point(&map))).collect();
        let (maze, searcher) = (Maze::new(map), Searcher::new());
        let mut game = Self { maze, searcher, theirs, ends, answers: Vec::new() };
        game.answers = (0..CASES).map(|case| game.ask_theirs(case, turns)).collect();
        game
    }

    fn ask_theirs(&mut self, case: usize, turns: Option<u32>) -> f64 {
        match turns {
            Some(turns) => self.theirs.range(self.ends[case][0], turns),
            None => self.theirs.route(self.ends[case]),
        }
    }

    fn ask_ours(&mut self, case: usize, turns: Option<u32>) -> f64 {
        let (rule, [start, end]) = (rule(&self.maze, &self.theirs.zones), self.ends[case]);
        let Some(turns) = turns else {
            let _ = self.searcher.search_by(&rule, &Query::new(start, end)).unwrap();
            return self.searcher.route().cost();
        };
        let query = FieldQuery::outward_from([start]).range((turns * POINTS).into());
        self.searcher.field_by(&rule, &query).unwrap().reached().map(|(_, cost)| cost).sum()
    }
}

pub(crate) fn run(bench: &mut Bench) {
    let table = bench.table("turns on hexagons", "pathfinding");
    let mut table = table.cases(CASES).target(Target::Faster(2.0));
    for (name, turns) in
        [("a route", None), ("one turn's range", Some(1)), ("three turns'", Some(3))]
    {
        table.compare(
            name,
            |_| Game::new(turns),
            |game, case| assert_eq!(game.ask_ours(case, turns), game.answers[case]),
            |game, case| assert_eq!(game.ask_theirs(case, turns), game.answers[case]),
        );
    }
}
