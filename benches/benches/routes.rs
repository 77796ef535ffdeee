//! Weighted routes and whole-map fields, against the `pathfinding` crate.

use arrayvec::ArrayVec;
use gridtrail_benches::{Bench, Chance, Target};
use maze_search::{
    Diagonals, Direction8, FieldQuery, Generator, Maze, Outcome, Point, Query, Searcher, Size,
    Style,
};
use pathfinding::prelude::{astar, dijkstra_all};

const SIDE: i32 = 512;
const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;
const CASES: usize = 20;

type Cell = (i32, i32);

/// The same map for both sides. The peer has a flat list of whole costs, where 0 is a wall.
struct Terrain {
    maze: Maze,
    searcher: Searcher,
    costs: Vec<u32>,
    diagonals: Diagonals,
    ends: Vec<[Point; 2]>,
    /// For each case, what the first side to run it found.
    answers: Vec<Option<f64>>,
}

impl Terrain {
    /// Each square of `patch` cells a side has one cost from 1 to 9.
    fn new(patch: i64, diagonals: Diagonals) -> Self {
        let size = Size::new(SIDE as u32, SIDE as u32).unwrap();
        let mut map = Generator::new(size).unwrap().style(Style::Blocks).density(10).generate();
        let mut chance = Chance::new(1);
        let patches: Vec<u32> = size.points().map(|_| 1 + chance.below(9)).collect();
        let cost =
            |point: Point| patches[(point.y / patch * i64::from(SIDE) + point.x / patch) as usize];
        size.points().for_each(|point| map.set_cost(point, cost(point).into()).unwrap());
        let costs =
            size.points().map(|point| if map.is_open(point) { cost(point) } else { 0 }).collect();
        let ends = (0..CASES).map(|_| [chance.open_point(&map), chance.open_point(&map)]).collect();
        Self {
            maze: Maze::new(map),
            searcher: Searcher::new(),
            costs,
            diagonals,
            ends,
            answers: vec![None; CASES],
        }
    }

    fn cost(&self, (x, y): Cell) -> u32 {
        if (0..SIDE).contains(&x) && (0..SIDE).contains(&y) {
            self.costs[(y * SIDE + x) as usize]
        } else {
            0
        }
    }

    fn moves(&self, (x, y): Cell) -> ArrayVec<(Cell, u32), 8> {
        let mut moves = ArrayVec::new();
        for way in &Direction8::ALL[..if self.diagonals == Diagonals::Never { 4 } else { 8 }] {
            let next = (x + way.offset().dx as i32, y + way.offset().dy as i32);
            match self.cost(next) {
                0 => {}
                cost if !way.is_diagonal() => moves.push((next, cost * STRAIGHT)),
                cost if self.cost((next.0, y)) > 0 && self.cost((x, next.1)) > 0 => {
                    moves.push((next, cost * DIAGONAL))
                }
                _ => {}
            }
        }
        moves
    }

    fn agree(&mut self, case: usize, answer: f64) {
        let known = *self.answers[case].get_or_insert(answer);
        assert!((known - answer).abs() <= known * 1e-6, "{known} and {answer} differ");
    }

    fn our_route(&mut self, case: usize) {
        let [start, end] = self.ends[case];
        let outcome =
            self.searcher.search(&self.maze, &Query::new(start, end).movement(self.diagonals));
        assert_eq!(outcome, Ok(Outcome::Found));
        self.agree(case, self.searcher.route().cost());
    }

    fn peer_route(&mut self, case: usize) {
        let [start, end] = self.ends[case].map(cell);
        let diagonal = if self.diagonals == Diagonals::Never { 2 * STRAIGHT } else { DIAGONAL };
        let estimate = |&(x, y): &Cell| {
            let (across, down) = (x.abs_diff(end.0), y.abs_diff(end.1));
            across.abs_diff(down) * STRAIGHT + across.min(down) * diagonal
        };
        let (_, cost) =
            astar(&start, |&cell| self.moves(cell), estimate, |&cell| cell == end).unwrap();
        self.agree(case, f64::from(cost) / f64::from(STRAIGHT));
    }

    fn our_field(&mut self, case: usize) {
        let [start, end] = self.ends[case];
        let field = self
            .searcher
            .field(&self.maze, &FieldQuery::outward_from([start]).movement(self.diagonals));
        let distance = field.unwrap().distance(end).unwrap();
        self.agree(case, distance);
    }

    fn peer_field(&mut self, case: usize) {
        let [start, end] = self.ends[case].map(cell);
        let (_, distance) = dijkstra_all(&start, |&cell| self.moves(cell))[&end];
        self.agree(case, f64::from(distance) / f64::from(STRAIGHT));
    }
}

fn cell(point: Point) -> Cell {
    (point.x as i32, point.y as i32)
}

fn main() {
    type Side = fn(&mut Terrain, usize);
    let tables: [(&str, &str, f64, Side, Side); 2] = [
        ("routes weighted", "pathfinding astar", 3.0, Terrain::our_route, Terrain::peer_route),
        ("routes field", "pathfinding dijkstra_all", 5.0, Terrain::our_field, Terrain::peer_field),
    ];
    let mut bench = Bench::from_args();
    for (name, peer_name, target, ours, peer) in tables {
        let mut table = bench.table(name, peer_name).cases(CASES).target(Target::Faster(target));
        for (ground, patch) in [("noise", 1), ("patches", 16)] {
            for (rule, diagonals) in
                [("never", Diagonals::Never), ("no-corners", Diagonals::NoCorners)]
            {
                table.compare(
                    &format!("{ground}, {rule}"),
                    |_| Terrain::new(patch, diagonals),
                    ours,
                    peer,
                );
            }
        }
    }
}
