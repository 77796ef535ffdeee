//! The rope: short moves against the `advent-of-code` crate, and long moves against smaller inputs.

use std::collections::HashSet;
use std::fmt::Write;
use std::time::{Duration, Instant};

use gridtrail_benches::{Bench, Chance, Target};
use rope_sim::{Commands, Direction, Rope, tail_visits};

const PUZZLES: usize = 100;
const TURNS: u32 = 12;

/// Line `i` has a count from 1 to `most(i)`, and no direction repeats the one before.
fn commands(seed: u64, lines: u32, most: impl Fn(u32) -> u32) -> String {
    let (mut chance, mut text, mut way) = (Chance::new(seed), String::new(), 0);
    for line in 0..lines {
        way = (way + 1 + chance.below(3) as usize) % 4;
        writeln!(text, "{} {}", Direction::ALL[way].letter(), 1 + chance.below(most(line)))
            .unwrap();
    }
    text
}

fn stepped(text: &str, knots: usize) -> u64 {
    let (commands, mut rope) = (text.parse::<Commands>().unwrap(), Rope::new(knots).unwrap());
    rope.knot_trail(knots - 1, commands.directions()).collect::<HashSet<_>>().len() as u64
}

fn short_moves(bench: &mut Bench) {
    let puzzle = |seed| {
        let text = commands(seed, 2000, |line| 2 + 18 * line / 2000);
        ([2, 10].map(|knots| stepped(&text, knots)), text)
    };
    let mut table = bench
        .table("rope short moves", "advent-of-code")
        .cases(PUZZLES)
        .target(Target::Faster(12.0));
    table.compare(
        "2,000 commands, 2 and 10 knots",
        |_| (0..PUZZLES as u64).map(puzzle).collect::<Vec<_>>(),
        |puzzles, case| {
            assert_eq!(
                [2, 10].map(|knots| tail_visits(&puzzles[case].1, knots).unwrap()),
                puzzles[case].0
            )
        },
        |puzzles, case| {
            let solve = |part| {
                advent_of_code::solve(2022, 9, part, &puzzles[case].1)
                    .unwrap()
                    .parse::<u64>()
                    .unwrap()
            };
            assert_eq!([1, 2].map(solve), puzzles[case].0);
        },
    );
}

/// Commands too long to step through. Their answer is checked against the same walk, turned a quarter.
struct Walk {
    text: String,
    knots: usize,
    visits: u64,
}

impl Walk {
    fn new(text: String, knots: usize) -> Self {
        let turn = |letter| {
            "URDLU".split_once(letter).and_then(|(_, next)| next.chars().next()).unwrap_or(letter)
        };
        let turned: Commands = text.chars().map(turn).collect::<String>().parse().unwrap();
        Self { text, knots, visits: turned.tail_trail(knots).unwrap().visits() }
    }

    fn long(lines: u32, most: u32) -> Self {
        Self::new(commands(1, lines, |_| most), 10)
    }

    fn run(&self) {
        assert_eq!(tail_visits(&self.text, self.knots), Ok(self.visits));
    }

    fn mean_time(&self, runs: u32) -> Duration {
        let began = Instant::now();
        (0..runs).for_each(|_| self.run());
        began.elapsed() / runs
    }
}

fn long_moves(bench: &mut Bench) {
    let base = || Walk::long(100_000, Commands::MAX_COUNT);
    bench.table("rope long counts", "counts to 10⁵").target(Target::Within(2.0)).compare(
        "100,000 commands, counts to 10⁹",
        |_| [base(), Walk::long(100_000, 100_000)],
        |walks, _| walks[0].run(),
        |walks, _| walks[1].run(),
    );
    bench.table("rope many commands", "100,000 commands").target(Target::Within(15.0)).record(
        "1,000,000 commands, counts to 10⁹",
        |_| {
            // A shared machine changes speed within seconds, so the sides take turns of like length.
            let (many, few) = (Walk::long(1_000_000, Commands::MAX_COUNT), base());
            let turns = (0..TURNS).map(|_| [many.mean_time(1), few.mean_time(10)]);
            let turns: Vec<_> = turns.collect();
            [0, 1].map(|side| turns.iter().map(|turn| turn[side]).sum::<Duration>() / TURNS)
        },
    );
    let short = || commands(1, 1_000_000, |_| 20);
    let mut table = bench.table("rope other shapes", "");
    table.measure("a million short moves", |_| Walk::new(short(), 10), |walk, _| walk.run());
    table.measure(
        "the same and one huge move",
        |_| Walk::new(short() + "R 1000000000\n", 10),
        |walk, _| walk.run(),
    );
    table.measure(
        "1,000 knots, a million short moves",
        |_| Walk::new(short(), 1000),
        |walk, _| walk.run(),
    );
    let long = |_: &mut _| Walk::new(commands(1, 100_000, |_| Commands::MAX_COUNT), 1000);
    table.measure("1,000 knots, 100,000 long moves", long, |walk, _| walk.run());
}

fn main() {
    let mut bench = Bench::from_args();
    short_moves(&mut bench);
    long_moves(&mut bench);
}
