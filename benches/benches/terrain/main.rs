//! Mazes with costs against the `pathfinding` crate: routes, fields, shapes, set-up, memory and edits.

mod course;
mod easy;
mod edits;
mod flat;
mod shaped_peer;
mod shapes;
mod timing;

use gridtrail_benches::{Bench, Target, real_terrain};

use crate::course::Source;

const SIDE: u32 = 512;
const PEER: &str = "pathfinding's A*";

fn main() {
    let real = real_terrain().into_iter().map(Source::Real);
    let sources =
        Vec::from_iter([Source::Noise, Source::Patches, Source::Rivers].into_iter().chain(real));
    let mut bench = Bench::from_args();
    flat::run(&mut bench, &flat::Row::all(&sources));
    shapes::run(&mut bench);
    edits::run(&mut bench);

    let mut table = bench.table("terrain/easy", "unprepared").target(Target::Within(1.1));
    for case in easy::CASES {
        table.record(case.name, |notes| case.measure(notes));
    }
}
