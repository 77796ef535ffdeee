//! Other shapes, a caller's own rule and states, and every best cell, against the `pathfinding` crate.

use std::collections::HashSet;
use std::iter::repeat_with;

use arrayvec::ArrayVec;
use gridtrail_benches::{Bench, Chance, Target};
use maze_search::{
    Diagonals, Direction, Generator, HexLayout, Map, Maze, Outcome, Point, Portal, Query, Rule,
    Searcher, Size, Style, solve_states,
};
use pathfinding::prelude::astar;

const SIDE: i32 = 512;
const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;
const CASES: usize = 12;

type Cell = (i32, i32);
type Moves = ArrayVec<(Cell, u32), 9>;

/// The same map for both sides. The peer has flat lists: whole costs, where 0 is a wall, and exits.
struct World {
    maze: Maze,
    searcher: Searcher,
    costs: Vec<u8>,
    exits: Vec<Option<Cell>>,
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
    fn new(diagonals: Diagonals, shape: fn(&mut Map, &mut Chance)) -> Self {
        let (size, mut chance) = (Size::new(SIDE as u32, SIDE as u32).unwrap(), Chance::new(1));
        let mut map = Generator::new(size).unwrap().style(Style::Blocks).density(10).generate();
        size.points().for_each(|point| map.set_cost(point, (1 + chance.below(9)).into()).unwrap());
        let ends =
            Vec::from_iter((0..CASES).map(|_| [chance.open_point(&map), chance.open_point(&map)]));
        shape(&mut map, &mut chance);
        let costs = size
            .points()
            .map(|point| map.cost(point).unwrap() as u8 * u8::from(map.is_open(point)))
            .collect();
        let mut exits = vec![None; size.area()];
        for portal in map.portals() {
            let [one, other] = [portal.entrance(), portal.exit()].map(cell);
            (exits[index(one)], exits[index(other)]) = (Some(other), Some(one));
        }
        let mut world = Self {
            maze: Maze::new(map),
            searcher: Searcher::new(),
            costs,
            exits,
            ends,
            answers: Vec::new(),
            diagonals,
        };
        world.answers = (0..CASES).map(|case| world.peer_cost(case)).collect();
        world
    }

    fn moves(&self, (x, y): Cell, hex: bool, wraps: bool) -> Moves {
        let cost = |(x, y): Cell| {
            match wraps {
                true => Some((x.rem_euclid(SIDE), y.rem_euclid(SIDE))),
                false => ((0..SIDE).contains(&x) && (0..SIDE).contains(&y)).then_some((x, y)),
            }
            .map(|next| (next, u32::from(self.costs[index(next)])))
            .filter(|&(_, cost)| cost > 0)
        };
        let mut moves = Moves::from_iter(self.exits[index((x, y))].map(|exit| (exit, STRAIGHT)));
        let sides = [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)].map(cost);
        moves.extend(sides.into_iter().flatten().map(|(next, cost)| (next, cost * STRAIGHT)));
        if hex {
            let others = [y - 1, y + 1].map(|row| cost((x + 2 * (y & 1) - 1, row)));
            moves.extend(others.into_iter().flatten().map(|(next, cost)| (next, cost * STRAIGHT)));
        } else if self.diagonals == Diagonals::NoCorners {
            for (vertical, horizontal) in [(0, 2), (0, 3), (1, 2), (1, 3)] {
                let next = sides[vertical]
                    .zip(sides[horizontal])
                    .and_then(|(row, column)| cost((column.0.0, row.0.1)));
                moves.extend(next.map(|(next, cost)| (next, cost * DIAGONAL)));
            }
        }
        moves
    }

    /// Its estimate is the distance on open ground or, if less, to the portal nearest the end.
    fn peer_cost(&self, case: usize) -> f64 {
        let ([start, end], map) = (self.ends[case].map(cell), self.maze.map());
        let (hex, wraps) = (map.hex().is_some(), map.wraps());
        let diagonal = if self.diagonals == Diagonals::Never { 2 * STRAIGHT } else { DIAGONAL };
        let distance = |(x, y): Cell| {
            let gap =
                |gap: u32, period: i32| if wraps { gap.min(period as u32 - gap) } else { gap };
            let down = gap(y.abs_diff(end.1), SIDE);
            if hex {
                let across = gap((2 * x + (y & 1)).abs_diff(2 * end.0 + (end.1 & 1)), 2 * SIDE);
                return down.max((across + down) / 2) * STRAIGHT;
            }
            let across = gap(x.abs_diff(end.0), SIDE);
            across.abs_diff(down) * STRAIGHT + across.min(down) * diagonal
        };
        let exits = map.portals().iter().flat_map(|portal| [portal.entrance(), portal.exit()]);
        let by_portal = exits.map(|exit| STRAIGHT + distance(cell(exit))).min().unwrap_or(u32::MAX);
        let found = astar(
            &start,
            |&at| self.moves(at, hex, wraps),
            |&at| distance(at).min(by_portal),
            |&at| at == end,
        );
        f64::from(found.unwrap().1) / f64::from(STRAIGHT)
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
        self.check(case, self.peer_cost(case));
    }

    fn search(&mut self, case: usize, all_best: bool) {
        let query = self.query(case).all_best(all_best);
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

fn hexagons(map: &mut Map, _: &mut Chance) {
    map.set_hex(Some(HexLayout::OddR)).unwrap();
}

fn wrap(map: &mut Map, _: &mut Chance) {
    map.set_wrap(true).unwrap();
}

/// No two share a cell, since the peer has one exit for each.
fn portals<const COUNT: usize>(map: &mut Map, chance: &mut Chance) {
    let mut taken = HashSet::new();
    let cells = repeat_with(|| chance.open_point(map)).filter(|&cell| taken.insert(cell));
    for ends in Vec::from_iter(cells.take(2 * COUNT)).chunks(2) {
        map.add_portal(Portal::two_way(ends[0], ends[1])).unwrap();
    }
}

fn shapes(bench: &mut Bench) {
    type Shape = fn(&mut Map, &mut Chance);
    let all: Shape =
        |map, chance| [hexagons, wrap, portals::<20>].iter().for_each(|shape| shape(map, chance));
    let mut table =
        bench.table("worlds shapes", "pathfinding").cases(CASES).target(Target::Faster(5.0));
    for (name, diagonals, shape) in [
        ("hexagons", Diagonals::Never, hexagons as Shape),
        ("wrap", Diagonals::NoCorners, wrap),
        ("20 portals", Diagonals::NoCorners, portals::<20>),
        ("200 portals", Diagonals::NoCorners, portals::<200>),
        ("all three", Diagonals::Never, all),
    ] {
        table.compare(
            name,
            |_| World::new(diagonals, shape),
            |world, case| world.search(case, false),
            World::peer,
        );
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
        ("worlds every best cell", "one route", Target::Within(3.0), all, one),
    ] {
        let mut table = bench.table(name, peer_name).cases(CASES).target(target);
        for diagonals in [Diagonals::Never, Diagonals::NoCorners] {
            table.compare(diagonals.name(), |_| World::new(diagonals, |_, _| {}), ours, peer);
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
    shapes(&mut bench);
    flat(&mut bench);
    straight_runs(&mut bench);
}
