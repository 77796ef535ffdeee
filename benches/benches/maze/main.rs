//! Routes through mazes without costs, against the `pathfinding` crate's A*.

mod cliffs;
mod command;
mod course;
mod peer;

use std::time::{Duration, Instant};
use std::{fs, iter};

use gridtrail_benches::{Bench, Chance, Notes, Target};
use maze_search::{
    Diagonals, Direction, Generator, Maze, Offset, Outcome, Point, Query, Searcher, Size, Style,
};

use crate::course::{Course, Leg, QUERIES, Source, assert_cost};
use crate::peer::Peer;

const RULES: [(&str, Diagonals); 2] =
    [("no-corners", Diagonals::NoCorners), ("never", Diagonals::Never)];

fn run_peer(peer: &Peer, Leg { start, end, cost }: Leg) {
    assert_cost(peer.route(start, end).map(|route| route.cost()), cost);
}

/// The most that set-up holds at once, beside the map.
fn peak_memory(course: &Course, diagonals: Diagonals, prepare: bool) -> u64 {
    let (map, mut searcher) = (course.map.clone(), Searcher::new());
    let set_up = || {
        let mut maze = Maze::new(map);
        if prepare {
            maze.prepare(diagonals).unwrap();
        }
        searcher.warm_up_for(&maze, diagonals);
    };
    allocation_counter::measure(set_up).bytes_max
}

fn whole_maps(bench: &mut Bench, prepare: bool) {
    let (mode, target) = if prepare { ("prepared", 1500.0) } else { ("online", 100.0) };
    for ((set, courses), (rule, diagonals)) in
        course::sets().iter().flat_map(|set| RULES.map(|rule| (set, rule)))
    {
        let table = bench
            .table(&format!("maze {mode} {rule} {set}"), "pathfinding")
            .cases(QUERIES)
            .geometric_mean();
        // The target is stated for the seven public maps that the folder `bench` holds.
        let mut table = if set == "bench" { table.target(Target::Faster(target)) } else { table };
        let flags =
            [&["--diagonals", rule][..], if prepare { &["--prepare"] } else { &[] }].concat();
        for (name, source) in courses {
            let set_up = |notes: &mut Notes| {
                let course = Course::new(source, diagonals);
                notes.bytes("peak memory", peak_memory(&course, diagonals, prepare));
                (Peer::new(&course.map, diagonals), course)
            };
            let ours = |(_, course): &mut (Peer, Course), notes: &mut Notes| {
                let folder = tempfile::tempdir().unwrap();
                let run = command::scenarios(&course.write(folder.path(), 1), &flags);
                assert_cost(Some(run.total_cost), Some(course.total_cost()));
                notes.time("set-up", Duration::from_secs_f64(run.setup_ms / 1e3));
                Duration::from_secs_f64(run.mean_us / 1e6)
            };
            table.compare_self_timed(name, set_up, ours, |(peer, course), case| {
                run_peer(peer, course.legs[case])
            });
        }
    }
}

/// Where a search's fixed costs count most.
fn small_queries(bench: &mut Bench) {
    let blocks = |side, density| {
        Generator::new(Size::new(side, side).unwrap())
            .unwrap()
            .style(Style::Blocks)
            .density(density)
    };
    for (rule, diagonals) in RULES {
        let mut table =
            bench.table(&format!("maze small {rule}"), "pathfinding").target(Target::Faster(1.0));
        for (name, generator, reach) in [
            ("4 × 4", blocks(4, 25), 3),
            ("16 × 16", blocks(16, 25), 15),
            ("one step on 2,048²", blocks(2048, 10), 0),
            ("nearby in clutter on 2,048²", blocks(2048, 20), 6),
            ("nearby in the open on 2,048²", blocks(2048, 1), 12),
        ] {
            let set_up = |_: &mut Notes| {
                let (map, mut chance) = (generator.generate(), Chance::new(3));
                let pairs = iter::repeat_with(|| {
                    let (start, mut gap) = (chance.open_point(&map), || {
                        i64::from(chance.below(2 * reach + 1)) - i64::from(reach)
                    });
                    [
                        start,
                        if reach == 0 {
                            start + Direction::Right
                        } else {
                            start + Offset::new(gap(), gap())
                        },
                    ]
                });
                let pairs =
                    pairs.filter(|&[start, end]: &[Point; 2]| start != end && map.is_open(end));
                let mut course = Course::with_ends(map.clone(), diagonals, pairs.take(QUERIES));
                course.legs.retain(|leg| leg.cost.is_some());
                (Maze::new(map), Searcher::new(), Peer::new(&course.map, diagonals), course.legs)
            };
            table.compare(
                &format!("200 queries: {name}"),
                set_up,
                |(maze, searcher, _, legs), _| {
                    for leg in legs {
                        assert_eq!(
                            searcher
                                .search(maze, &Query::new(leg.start, leg.end).movement(diagonals)),
                            Ok(Outcome::Found)
                        );
                        assert_cost(Some(searcher.route().cost()), leg.cost);
                    }
                },
                |(_, _, peer, legs), _| legs.iter().for_each(|&leg| run_peer(peer, leg)),
            );
        }
    }
}

fn threads(bench: &mut Bench) {
    let mut table = bench.table("maze scale, two jobs", "one job").target(Target::Faster(1.7));
    table.record("4,000 queries in rooms", |_| {
        let generator =
            Generator::new(Size::new(512, 512).unwrap()).unwrap().style(Style::Rooms).spacing(15);
        let (course, folder) = (
            Course::new(&Source::Generated(generator), Diagonals::NoCorners),
            tempfile::tempdir().unwrap(),
        );
        let file = course.write(folder.path(), 20);
        let time = |jobs| {
            let run = command::scenarios(&file, &["--jobs", jobs]);
            assert_cost(Some(run.total_cost), Some(20.0 * course.total_cost()));
            Duration::from_secs_f64(run.mean_us / 1e6)
        };
        // The best of several, since two jobs need both cores to be free of other work.
        (0..15)
            .map(|_| ["2", "1"].map(time))
            .reduce(|best, next| [0, 1].map(|at| best[at].min(next[at])))
            .unwrap()
    });
}

fn large_mazes(bench: &mut Bench) {
    let mut table =
        bench.table("maze scale, a million cells", "at 1,501²").target(Target::Within(2.0));
    let solve = |side: u32| {
        let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(side, side).unwrap());
        let (file, map) =
            (folder.path().join("maze.txt"), Generator::new(size).unwrap().generate());
        fs::write(&file, map.to_string()).unwrap();
        let (maze, mut searcher) = (Maze::new(map.clone()), Searcher::new());
        let query = Query::new(map.start().unwrap(), map.ends()[0])
            .algorithm(maze_search::Algorithm::BreadthFirst);
        assert_eq!(searcher.search(&maze, &query), Ok(Outcome::Found));
        let time = |_| {
            let began = Instant::now();
            let printed = String::from_utf8(command::maze("solve", &file, &[])).unwrap();
            assert!(printed.contains(&format!(" in {} moves", searcher.route().moves())));
            began.elapsed().div_f64(size.area() as f64 / 1e6)
        };
        (0..3).map(time).min().unwrap()
    };
    table.record("maze solve at 4,751²", |_| [solve(4751), solve(1501)]);
}

fn main() {
    let mut bench = Bench::from_args();
    whole_maps(&mut bench, false);
    whole_maps(&mut bench, true);
    small_queries(&mut bench);
    threads(&mut bench);
    large_mazes(&mut bench);
    cliffs::options(&mut bench);
    cliffs::awkward_queries(&mut bench);
    cliffs::repairs(&mut bench);
}
