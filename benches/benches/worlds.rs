//! A caller's own rule and states, and every best cell, against the `pathfinding` crate.

use arrayvec::ArrayVec;
use gridtrail_benches::{Bench, Chance, Peer, Target};
use maze_search::{
    Algorithm, Diagonals, Direction, Generator, Maze, Outcome, Point, Query, Rule, Searcher, Size,
    Style, solve_states,
};
use pathfinding::prelude::astar;

const SIDE: i32 = 512;
const CASES: usize = 12;

type Cell = (i32, i32);

/// The same map for both sides.
struct World {
    maze: Maze,
    searcher: Searcher,
    peer: Peer,
    /// What a rule reads. 0 is a wall.
    costs: Vec<u8>,
    ends: Vec<[Point; 2]>,
    answers: Vec<f64>,
    diagonals: Diagonals,
}

fn cell(point: Point) -> Cell {
    (point.x as i32, point.y as i32)
}

fn index((x, y): Cell) -> usize {
    (y * SIDE + x) as usize
}

impl World {
    /// One cell in ten is a wall, and the rest cost from 1 to 9.
    fn new(diagonals: Diagonals) -> Self {
        let (size, mut chance) = (Size::new(SIDE as u32, SIDE as u32).unwrap(), Chance::new(1));
        let mut map = Generator::new(size).unwrap().style(Style::Blocks).density(10).generate();
        size.points().for_each(|point| map.set_cost(point, (1 + chance.below(9)).into()).unwrap());
        let ends =
            Vec::from_iter((0..CASES).map(|_| [chance.open_point(&map), chance.open_point(&map)]));
        let costs = size
            .points()
            .map(|point| map.cost(point).unwrap() as u8 * u8::from(map.is_open(point)))
            .collect();
        let peer = Peer::new(&map, diagonals);
        let answers = ends.iter().map(|&ends| peer.route(ends).unwrap()).collect();
        Self {
            maze: Maze::new(map),
            searcher: Searcher::new(),
            peer,
            costs,
            ends,
            answers,
            diagonals,
        }
    }

    fn query(&self, case: usize) -> Query {
        Query::new(self.ends[case][0], self.ends[case][1]).movement(self.diagonals)
    }

    fn check(&self, case: usize, cost: f64) {
        assert!(
            (cost - self.answers[case]).abs() <= cost * 1e-6,
            "{cost} is not {}",
            self.answers[case]
        );
    }

    fn peer(&mut self, case: usize) {
        self.check(case, self.peer.route(self.ends[case]).unwrap());
    }

    fn search(&mut self, case: usize, all_best: bool) {
        let query = self.query(case).algorithm(Algorithm::AStar).all_best(all_best);
        assert_eq!(self.searcher.search(&self.maze, &query), Ok(Outcome::Found));
        assert!(!all_best || self.searcher.best_cells().len() > self.searcher.route().moves());
        self.check(case, self.searcher.route().cost());
    }

    fn search_by_rule(&mut self, case: usize) {
        let cost =
            |_, to| Some(self.costs[index(cell(to))]).filter(|&cost| cost > 0).map(f64::from);
        let (rule, query) = (Rule::new(self.maze.size(), 1.0, cost).unwrap(), self.query(case));
        assert_eq!(self.searcher.search_by(&rule, &query), Ok(Outcome::Found));
        self.check(case, self.searcher.route().cost());
    }
}

fn flat(bench: &mut Bench) {
    type Side = fn(&mut World, usize);
    let (one, all): (Side, Side) =
        (|world, case| world.search(case, false), |world, case| world.search(case, true));
    for (name, peer_name, target, ours, peer) in [
        (
            "worlds rule",
            "pathfinding",
            Target::Faster(2.0),
            World::search_by_rule as Side,
            World::peer as Side,
        ),
        ("worlds every best cell", "one route by A*", Target::Within(3.0), all, one),
    ] {
        let mut table = bench.table(name, peer_name).cases(CASES).target(target);
        for diagonals in [Diagonals::Never, Diagonals::NoCorners] {
            table.compare(diagonals.name(), |_| World::new(diagonals), ours, peer);
        }
    }
}

/// The rule of Advent of Code 2023, day 17. Both sides have the same moves and the same estimate.
fn straight_runs(bench: &mut Bench) {
    type Run = (Direction, u8);
    let (size, end, mut chance) =
        (Size::new(141, 141).unwrap(), Point::new(140, 140), Chance::new(4));
    let costs = Vec::from_iter(size.points().map(|_| 1 + chance.below(9)));
    let mut table = bench.table("worlds straight runs", "pathfinding").target(Target::Faster(3.0));
    for (shortest, longest) in [(0, 3), (4, 10)] {
        let moves = |at: Point, (last, length): Run| {
            let ways = Direction::ALL.into_iter().filter(move |&way| match way == last {
                true => length < longest,
                false => way != last.opposite() && (length == 0 || length >= shortest),
            });
            let step = |way| {
                Some((
                    at + way,
                    (way, if way == last { length + 1 } else { 1 }),
                    costs[size.index_of(at + way)?],
                ))
            };
            ArrayVec::<_, 3>::from_iter(ways.filter_map(step))
        };
        let (start, is_goal) =
            ((Direction::Right, 0), |at, (_, length): Run| at == end && length >= shortest);
        let peer = || {
            let point = |(x, y): Cell| Point::new(x.into(), y.into());
            let moves = |&(at, run): &_| {
                moves(point(at), run).into_iter().map(|(to, run, cost)| ((cell(to), run), cost))
            };
            let estimate = |&(at, _): &_| point(at).manhattan_distance(end) as u32;
            f64::from(
                astar(&((0, 0), start), moves, estimate, |&(at, run)| is_goal(point(at), run))
                    .unwrap()
                    .1,
            )
        };
        let ours = || {
            let moves = |at, &run: &Run| {
                moves(at, run).into_iter().map(|(to, run, cost)| (to, run, cost.into()))
            };
            let estimate = |at: Point, _: &Run| at.manhattan_distance(end) as f64;
            solve_states(size, (Point::ZERO, start), moves, estimate, |at, &run| is_goal(at, run))
                .unwrap()
                .unwrap()
                .cost()
        };
        let name = format!("runs of {} to {longest}", shortest.max(1));
        table.compare(
            &name,
            |_| peer(),
            |cost, _| assert_eq!(ours(), *cost),
            |cost, _| assert_eq!(peer(), *cost),
        );
    }
}

fn main() {
    let mut bench = Bench::from_args();
    flat(&mut bench);
    straight_runs(&mut bench);
}
