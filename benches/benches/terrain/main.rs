//! Mazes with costs against the `pathfinding` crate: routes, fields, set-up, memory and edits.

mod course;
mod easy;
mod trial;

use std::cell::OnceCell;
use std::time::Duration;

use gridtrail_benches::{Bench, Notes, Target, real_terrain};
use maze_search::{Diagonals, Map, Point};

use crate::course::{NEAR, Source};
use crate::trial::{Edits, Times, Trial};

const SIDE: u32 = 512;
/// For ten times the cells.
const LARGE_SIDE: u32 = 1620;
const QUERIES: usize = 100;
const PEER: &str = "pathfinding's A*";

/// A map and a rule, whose work is timed when a table first wants it.
struct Row {
    name: String,
    source: Source,
    diagonals: Diagonals,
    trial: OnceCell<Trial>,
    edits: OnceCell<Edits>,
}

impl Row {
    fn new(source: &Source, diagonals: Diagonals) -> Self {
        let (name, source) = (format!("{}, {diagonals}", source.name()), source.clone());
        Self { name, source, diagonals, trial: OnceCell::new(), edits: OnceCell::new() }
    }

    fn on(&self, map: Map, queries: usize) -> Trial {
        Trial::new(&self.source, map, self.diagonals, queries)
    }

    fn trial(&self) -> &Trial {
        self.trial.get_or_init(|| self.on(self.source.map(SIDE), QUERIES))
    }

    fn edits(&self) -> &Edits {
        self.edits.get_or_init(|| self.trial().edit())
    }

    fn beside_peer(&self, ours: Duration) -> Times {
        [ours, self.trial().far[1]]
    }
}

fn main() {
    let real: Vec<_> = real_terrain().into_iter().map(Source::Real).collect();
    let sources = [&[Source::Noise, Source::Patches, Source::Rivers][..], &real].concat();
    let rules = [Diagonals::NoCorners, Diagonals::Never];
    let rows: Vec<_> =
        sources.iter().flat_map(|source| rules.map(|rule| Row::new(source, rule))).collect();
    let mut bench = Bench::from_args();

    let mut table =
        bench.table("terrain/prepared", PEER).target(Target::Faster(100.0)).geometric_mean();
    for row in &rows {
        table.record(&row.name, |notes| {
            let [ours, peer] = row.trial().far;
            notes.text("at least 40×", verdict(peer >= 40 * ours));
            [ours, peer]
        });
    }
    drop(table);

    let mut table =
        |name: &str, peer, target, rows: &[Row], measure: &dyn Fn(&Row, &mut Notes) -> Times| {
            let mut table = bench.table(&format!("terrain/{name}"), peer).target(target);
            rows.iter().for_each(|row| table.record(&row.name, |notes| measure(row, notes)));
        };
    table(&format!("within {NEAR} cells"), PEER, Target::Faster(4.0), &rows, &|row, _| {
        row.trial().near
    });
    table("unprepared", PEER, Target::Faster(6.0), &rows, &|row, _| row.trial().unprepared());
    table("field", "dijkstra_all", Target::Faster(9.0), &rows, &|row, _| row.trial().field());
    table("set-up", PEER, Target::Within(50.0), &rows, &|row, notes| {
        note_memory(row.trial(), notes);
        row.beside_peer(row.trial().set_up)
    });
    table("edit", PEER, Target::Faster(30.0), &rows, &|row, notes| {
        notes.time("worst", row.edits().worst);
        notes.text("at most one query", verdict(row.edits().worst <= row.trial().far[1]));
        row.beside_peer(row.edits().mean)
    });
    table("routes after the edits", "fresh tables", Target::Within(1.25), &rows, &|row, _| {
        row.edits().routes
    });
    // One huge cost takes the tables out of narrow numbers.
    table("wide numbers", PEER, Target::Faster(40.0), &rows[2..4], &|row, notes| {
        let mut map = row.source.map(SIDE);
        let corner = map.size().points().find(|&point: &Point| map.is_open(point)).unwrap();
        map.set_cost(corner, Map::MAX_COST).unwrap();
        let trial = row.on(map, QUERIES / 4);
        notes.time("worst search while widening", row.trial().widen());
        notes.text("bytes a cell", trial.bytes_a_cell.round());
        trial.far
    });
    table("ten times the cells", "ten set-ups", Target::Within(1.5), &rows[2..4], &larger);

    let mut table = bench.table("terrain/easy", "unprepared").target(Target::Within(1.1));
    for case in easy::CASES {
        table.record(case.name, |notes| case.measure(notes));
    }
}

fn larger(row: &Row, notes: &mut Notes) -> Times {
    let large = row.on(row.source.map(LARGE_SIDE), QUERIES / 10);
    let [ours, peer] = large.far;
    note_memory(&large, notes);
    notes.text("routes", format_args!("{:.0}× as fast", peer.div_duration_f64(ours)));
    [large.set_up, 10 * row.trial().set_up]
}

fn note_memory(trial: &Trial, notes: &mut Notes) {
    notes.text("bytes a cell", trial.bytes_a_cell.round());
    notes.text("at most 120", verdict(trial.bytes_a_cell <= 120.0));
}

const fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
