//! Routes and fields on flat maps with costs.

use gridtrail_benches::{Bench, Chance, Notes, Peer, Target};
use maze_search::{Diagonals, FieldQuery, Grid, Map, Maze, Searcher, limit_vector_width};

use crate::course::{Source, near_ends};
use crate::shaped_peer::ShapedPeer;
use crate::timing::{Ends, Times, race, router, timed};
use crate::{PEER, SIDE};

const QUERIES: usize = 100;
const FIELDS: usize = 3;
const NEAR: u32 = 32;

pub(crate) struct Row {
    source: Source,
    diagonals: Diagonals,
}

impl Row {
    pub(crate) fn all(sources: &[Source]) -> Vec<Self> {
        let rules = [Diagonals::NoCorners, Diagonals::Never];
        let rows =
            |source: &Source| rules.map(|diagonals| Self { source: source.clone(), diagonals });
        sources.iter().flat_map(rows).collect()
    }

    fn course(&self, side: u32, queries: usize) -> (Maze, Vec<Ends>) {
        let map = self.source.map(side);
        (Maze::new(map.clone()), self.source.far_ends(&Maze::new(map), queries))
    }

    fn against_peer(&self, maze: &Maze, ends: &[Ends], passes: [usize; 2]) -> Times {
        let peer = Peer::new(maze.map(), self.diagonals);
        race(
            ends,
            passes,
            [&mut router(maze, self.diagonals), &mut |ends| peer.route(ends).unwrap()],
        )
    }

    fn unprepared(&self, notes: &mut Notes) -> Times {
        let (maze, ends) = self.course(SIDE, QUERIES);
        let set_up = timed(|| router(&maze, self.diagonals)([ends[0][0]; 2])).0;
        let [ours, peer] = self.against_peer(&maze, &ends, [3, 1]);
        notes.text("at least 9×", verdict(peer >= 9 * ours));
        notes.text(
            "set-up in the peer's queries, at most 2",
            format_args!("{:.2}", set_up.div_duration_f64(peer)),
        );
        [ours, peer]
    }

    fn with_narrow_vectors(&self, _: &mut Notes) -> Times {
        let (maze, ends) = self.course(SIDE, QUERIES / 2);
        limit_vector_width(128);
        let times = self.against_peer(&maze, &ends, [3, 1]);
        limit_vector_width(u32::MAX);
        times
    }

    /// Each cost is scaled by its own factor from 1 to 1.1.
    fn with_fractions(&self, _: &mut Notes) -> Times {
        let ((maze, ends), mut chance) = (self.course(SIDE, QUERIES / 2), Chance::new(6));
        let mut map = maze.into_map();
        let costs = Grid::from_fn(map.size(), |point| {
            map.cost(point).unwrap() * (1.0 + f64::from(chance.below(1 << 30)) / 1e10)
        });
        map.set_costs(costs).unwrap();
        let (peer, maze) = (ShapedPeer::new(&map, self.diagonals), Maze::new(map));
        race(&ends, [3, 1], [&mut router(&maze, self.diagonals), &mut |ends| peer.route(ends)])
    }

    fn prepared(&self, notes: &mut Notes) -> Times {
        let (mut maze, ends) = self.course(SIDE, QUERIES);
        let (set_up, preparation) = timed(|| maze.prepare(self.diagonals).unwrap());
        let [ours, peer] = self.against_peer(&maze, &ends, [5, 1]);
        notes.text("at least 90×", verdict(peer >= 90 * ours));
        notes.time("set-up", set_up);
        notes.text(
            "in the peer's queries, at most 50",
            format_args!("{:.0}", set_up.div_duration_f64(peer)),
        );
        notes.text("bytes a cell", preparation.memory() / maze.size().area());
        let near = self.against_peer(
            &maze,
            &near_ends(&maze, self.diagonals.into(), NEAR, 5 * QUERIES),
            [3, 1],
        );
        notes.text(
            &format!("within {NEAR} cells"),
            format_args!("{:.1}×", near[1].div_duration_f64(near[0])),
        );
        [ours, peer]
    }

    fn field(&self, _: &mut Notes) -> Times {
        let ((maze, ends), mut searcher) = (self.course(SIDE, FIELDS), Searcher::new());
        let peer = Peer::new(maze.map(), self.diagonals);
        race(
            &ends,
            [3, 2],
            [&mut |ends| self.distance(&mut searcher, &maze, ends), &mut |ends| peer.field(ends)],
        )
    }

    fn distance(&self, searcher: &mut Searcher, maze: &Maze, [start, end]: Ends) -> f64 {
        let query = FieldQuery::outward_from([start]).movement(self.diagonals);
        searcher.field(maze, &query).unwrap().distance(end).unwrap()
    }

    /// A field's time for a million cells, on a map of this `side`. One route checks it.
    fn field_by_cell(&self, side: u32) -> std::time::Duration {
        let ((maze, ends), mut searcher) = (self.course(side, 1), Searcher::new());
        let mut field = |ends| self.distance(&mut searcher, &maze, ends);
        race(&ends, [2, 1], [&mut field, &mut router(&maze, self.diagonals)])[0]
            .div_f64(maze.size().area() as f64 / 1e6)
    }

    /// The routes' time with one more cell of this `cost`, over their time without. No route needs it.
    fn with_outlier(&self, cost: f64, prepares: bool) -> Times {
        let (plain, mut ends) = self.course(SIDE, QUERIES);
        let mut map = plain.map().clone();
        map.set_cost(ends.pop().unwrap()[0], cost).unwrap();
        [map, plain.into_map()].map(|map| {
            let (mut maze, right) = (Maze::new(map.clone()), Maze::new(map));
            prepares.then(|| maze.prepare(self.diagonals).unwrap());
            let mut searcher = Searcher::new();
            let mut by_a_star = |[start, end]: Ends| {
                let query = maze_search::Query::new(start, end).movement(self.diagonals);
                let _outcome =
                    searcher.search(&right, &query.algorithm(maze_search::Algorithm::AStar));
                searcher.route().cost()
            };
            race(&ends, [5, 1], [&mut router(&maze, self.diagonals), &mut by_a_star])[0]
        })
    }

    fn past_the_budget(&self, notes: &mut Notes) -> Times {
        let (mut maze, ends) = self.course(4096, 12);
        let (set_up, preparation) = timed(|| maze.prepare(self.diagonals).unwrap());
        notes.time("set-up", set_up);
        notes.bytes("memory", preparation.memory() as u64);
        notes.bytes("for all tables", preparation.over_budget().unwrap());
        let plain = Maze::new(maze.map().clone());
        race(
            &ends,
            [2, 2],
            [&mut router(&maze, self.diagonals), &mut router(&plain, self.diagonals)],
        )
    }

    fn name(&self) -> String {
        format!("{}, {}", self.source.name(), self.diagonals)
    }
}

/// The first rows are the seeded maps'.
pub(crate) fn run(bench: &mut Bench, rows: &[Row]) {
    type Measure = fn(&Row, &mut Notes) -> Times;
    for (name, peer, target, measure) in [
        ("unprepared", PEER, 20.0, Row::unprepared as Measure),
        ("unprepared, 128-bit vectors", PEER, 12.0, Row::with_narrow_vectors),
        ("unprepared, any fractions", PEER, 10.0, Row::with_fractions),
        ("field", "dijkstra_all", 18.0, Row::field),
        ("prepared", PEER, 200.0, Row::prepared),
    ] {
        let mut table = bench
            .table(&format!("terrain/{name}"), peer)
            .target(Target::Faster(target))
            .geometric_mean();
        rows.iter().for_each(|row| table.record(&row.name(), |notes| measure(row, notes)));
    }
    let (noise, patches) = (&rows[0], &rows[2]);

    let mut table =
        bench.table("terrain/one outlying cost", "without it").target(Target::Within(1.5));
    for (cost, prepares) in
        [1e-9, Map::MAX_COST].into_iter().flat_map(|cost| [(cost, false), (cost, true)])
    {
        let name = format!("{cost:e}, {}", if prepares { "prepared" } else { "unprepared" });
        table.record(&name, |_| patches.with_outlier(cost, prepares));
    }
    drop(table);

    let mut table = bench
        .table("terrain/large field, for a million cells", "on 1000²")
        .target(Target::Within(1.5));
    for side in [4090, 4110, 10_000] {
        table
            .record(&format!("{side}²"), |_| [side, 1000].map(|side| patches.field_by_cell(side)));
    }
    drop(table);

    let mut table =
        bench.table("terrain/large map, 4096² in 1 GiB", "unprepared").target(Target::Faster(3.0));
    [noise, patches]
        .into_iter()
        .for_each(|row| table.record(&row.name(), |notes| row.past_the_budget(notes)));
}

const fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
