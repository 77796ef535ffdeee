//! Times all the work on one prepared maze, and checks each answer.

use std::iter::repeat_with;
use std::time::{Duration, Instant};

use gridtrail_benches::{Chance, Peer};
use maze_search::{
    Diagonals, FieldQuery, Map, MapError, Maze, Movement, Outcome, Point, Query, Searcher,
};

use crate::course::{NEAR, Source, near_ends};

const PASSES: usize = 3;
const EDITS: usize = 1000;
const FIELDS: usize = 3;

/// Our time and the peer's.
pub(crate) type Times = [Duration; 2];

pub(crate) struct Trial {
    pub(crate) set_up: Duration,
    pub(crate) bytes_a_cell: f64,
    pub(crate) far: Times,
    pub(crate) near: Times,
    peer: Peer,
    /// The cost of each far route.
    right: Vec<f64>,
    maze: Maze,
    diagonals: Diagonals,
    ends: Vec<[Point; 2]>,
}

pub(crate) struct Edits {
    pub(crate) mean: Duration,
    pub(crate) worst: Duration,
    /// A route's time after them all, and on the same map prepared afresh.
    pub(crate) routes: Times,
}

impl Trial {
    pub(crate) fn new(source: &Source, map: Map, diagonals: Diagonals, queries: usize) -> Self {
        let (peer, area, mut maze) =
            (Peer::new(&map, diagonals), map.size().area(), Maze::new(map));
        let (set_up, preparation) = timed(|| maze.prepare(diagonals).unwrap());
        assert_eq!(preparation.over_budget(), None);
        let ends = source.far_ends(&maze, queries);
        let [(far, right), (near, _)] = [&ends, &near_ends(&maze, diagonals.into(), 5 * queries)]
            .map(|ends| {
                let (theirs, right) = each_timed(ends, 1, |ends| peer.route(ends).unwrap());
                let (ours, costs) = routes(&maze, diagonals.into(), ends, PASSES);
                assert_same(&costs, &right);
                ([ours, theirs], right)
            });
        let bytes_a_cell = preparation.memory() as f64 / area as f64;
        Self { set_up, bytes_a_cell, far, near, peer, right, maze, diagonals, ends }
    }

    pub(crate) fn unprepared(&self) -> Times {
        let maze = Maze::new(self.maze.map().clone());
        let (ours, costs) = routes(&maze, self.diagonals.into(), &self.ends, 1);
        assert_same(&costs, &self.right);
        [ours, self.far[1]]
    }

    pub(crate) fn field(&self) -> Times {
        let (ends, mut searcher) = (&self.ends[..FIELDS], Searcher::new());
        let ours = each_timed(ends, PASSES, |[start, end]| {
            let query = FieldQuery::outward_from([start]).movement(self.diagonals);
            searcher.field(&self.maze, &query).unwrap().distance(end).unwrap()
        });
        [ours, each_timed(ends, 1, |ends| self.peer.field(ends))].map(|(time, costs)| {
            assert_same(&costs, &self.right);
            time
        })
    }

    /// Makes the same random edits to two copies of the maze. Each edit's time includes the short
    /// route that has it repaired, and its least counts, so that no interruption passes for the worst.
    pub(crate) fn edit(&self) -> Edits {
        let (mut least, probe) = (vec![Duration::MAX; EDITS], self.probe());
        let query = Query::new(probe[0], probe[1]).movement(self.diagonals);
        let [_, maze] = [(); 2].map(|()| {
            let (mut maze, mut chance) = (self.maze.clone(), Chance::new(3));
            let mut searcher = Searcher::new();
            for least in &mut least {
                let edit = self.draw_edit(probe[0], &mut chance);
                let (time, outcome) = timed(|| {
                    edit(&mut maze).unwrap();
                    searcher.search(&maze, &query).unwrap()
                });
                assert_eq!((outcome, searcher.visited()), (Outcome::Found, 0));
                *least = time.min(*least);
            }
            maze
        });
        let mut fresh = Maze::new(maze.map().clone());
        fresh.prepare(self.diagonals).unwrap();
        let [(worn, costs), (new, right)] =
            [&maze, &fresh].map(|maze| routes(maze, self.diagonals.into(), &self.ends, PASSES));
        assert_same(&costs, &right);
        let mean = least.iter().sum::<Duration>() / EDITS as u32;
        Edits { mean, worst: least.into_iter().max().unwrap(), routes: [worn, new] }
    }

    /// Takes a wall away, builds one, or gives an open cell another cost, well clear of `spared`.
    fn draw_edit(
        &self,
        spared: Point,
        chance: &mut Chance,
    ) -> impl Fn(&mut Maze) -> Result<(), MapError> + use<> {
        let (map, size) = (self.maze.map(), self.maze.size());
        let mut points = repeat_with(|| {
            Point::new(chance.below(size.width()).into(), chance.below(size.height()).into())
        });
        let point = points.find(|point| point.chebyshev_distance(spared) > NEAR.into()).unwrap();
        let (cost, builds) = (map.cost(chance.open_point(map)).unwrap(), chance.below(4) == 0);
        move |maze| match maze.map().is_wall(point) {
            true => maze.set_wall(point, false),
            false if builds => maze.set_wall(point, true),
            false => maze.set_cost(point, cost + f64::from(maze.map().cost(point) == Some(cost))),
        }
    }

    /// The ends of the shortest near route that goes straight to the tables.
    fn probe(&self) -> [Point; 2] {
        let mut searcher = Searcher::new();
        let moves = |[start, end]: [Point; 2]| {
            let _ = searcher.search(&self.maze, &Query::new(start, end).movement(self.diagonals));
            (searcher.visited() == 0).then(|| (searcher.route().moves(), [start, end]))
        };
        let routes = near_ends(&self.maze, self.diagonals.into(), 200)
            .into_iter()
            .filter(|[start, end]| start != end);
        routes.filter_map(moves).min_by_key(|&(moves, _)| moves).unwrap().1
    }

    /// The longest that a search takes while one huge cost has the tables made again.
    pub(crate) fn widen(&self) -> Duration {
        let ([start, end], mut searcher) = (self.probe(), Searcher::new());
        let query = Query::new(start, end).movement(self.diagonals);
        let [one, other] = [(); 2].map(|()| {
            let mut maze = self.maze.clone();
            maze.set_cost(self.ends[0][0], Map::MAX_COST).unwrap();
            [(); 400].map(|()| timed(|| searcher.search(&maze, &query).unwrap()).0)
        });
        one.into_iter().zip(other).map(|(one, other)| one.min(other)).max().unwrap()
    }
}

/// The mean time of a route, and each one's cost. Where there is no route, that is 0.
pub(crate) fn routes(
    maze: &Maze,
    movement: Movement,
    ends: &[[Point; 2]],
    passes: usize,
) -> (Duration, Vec<f64>) {
    let mut searcher = Searcher::new();
    searcher.warm_up_for(maze, movement);
    each_timed(ends, passes, |[start, end]| {
        let _ = searcher.search(maze, &Query::new(start, end).movement(movement)).unwrap();
        searcher.route().cost()
    })
}

/// The mean of each pair's median time, and the answers. A pass takes every pair before any repeats.
fn each_timed(
    ends: &[[Point; 2]],
    passes: usize,
    mut route: impl FnMut([Point; 2]) -> f64,
) -> (Duration, Vec<f64>) {
    let passes: Vec<Vec<_>> =
        (0..passes).map(|_| ends.iter().map(|&ends| timed(|| route(ends))).collect()).collect();
    let median = |at: usize| {
        let mut times: Vec<_> = passes.iter().map(|pass| pass[at].0).collect();
        times.sort();
        times[times.len() / 2]
    };
    let mean = (0..ends.len()).map(median).sum::<Duration>() / ends.len() as u32;
    (mean, passes[0].iter().map(|&(_, cost)| cost).collect())
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let began = Instant::now();
    let result = work();
    (began.elapsed(), result)
}

pub(crate) fn assert_same(costs: &[f64], right: &[f64]) {
    for (cost, right) in costs.iter().zip(right) {
        assert!((cost - right).abs() <= right * 1e-6, "a route costs {cost}, not {right}");
    }
}
