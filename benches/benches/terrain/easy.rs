//! Mazes with few costs or none, where a plain search is quick and preparing must not slow it.

use gridtrail_benches::{Chance, Notes};
use maze_search::{Diagonals, Generator, Maze, Movement, Size, Style};

use crate::SIDE;
use crate::course::{connected, near_ends};
use crate::timing::{Times, race, router};

const QUERIES: usize = 100;
const NEAR: u32 = 32;

pub(crate) struct Case {
    pub(crate) name: &'static str,
    style: Style,
    diagonals: Diagonals,
    agent_size: u32,
    /// How many cells cost 3, and how many walls are built after preparing.
    costly: usize,
    edits: usize,
}

const ROOMS: Case = Case {
    name: "rooms",
    style: Style::Rooms,
    diagonals: Diagonals::NoCorners,
    agent_size: 1,
    costly: 0,
    edits: 0,
};
const BLOCKS: Case = Case { style: Style::Blocks, ..ROOMS };

pub(crate) const CASES: [Case; 7] = [
    Case { name: "rooms, edited", edits: 100, ..ROOMS },
    Case { name: "rooms, cutting corners", diagonals: Diagonals::Always, ..ROOMS },
    Case { name: "rooms, 50 costly cells", costly: 50, ..ROOMS },
    Case { name: "blocks, 2 × 2 agent, edited", agent_size: 2, edits: 100, ..BLOCKS },
    Case { name: "blocks, 500 costly cells", costly: 500, ..BLOCKS },
    Case { name: "blocks, a quarter costly", costly: 75_000, ..BLOCKS },
    Case { name: "perfect maze, 500 costly cells", style: Style::Perfect, costly: 500, ..ROOMS },
];

impl Case {
    pub(crate) fn measure(&self, notes: &mut Notes) -> Times {
        let generator = Generator::new(Size::new(SIDE, SIDE).unwrap()).unwrap().style(self.style);
        let generator = match self.style {
            Style::Rooms => generator.spacing(15),
            Style::Blocks => generator.density(2),
            _ => generator,
        };
        let (mut maze, mut chance) = (Maze::new(generator.generate()), Chance::new(4));
        let movement = Movement::from(self.diagonals).agent_size(self.agent_size);
        (0..self.costly).for_each(|_| maze.set_cost(chance.open_point(maze.map()), 3.0).unwrap());
        maze.prepare(movement).unwrap();
        (0..self.edits).for_each(|_| maze.set_wall(chance.open_point(maze.map()), true).unwrap());

        let plain = Maze::new(maze.map().clone());
        let far = connected(&plain, movement, QUERIES, |_, chance| chance.open_point(plain.map()));
        let [near, far] = [near_ends(&plain, movement, NEAR, 5 * QUERIES), far].map(|ends| {
            race(&ends, [5, 5], [&mut router(&maze, movement), &mut router(&plain, movement)])
        });
        let ratio = near[0].div_duration_f64(near[1]);
        notes.text(&format!("within {NEAR} cells"), format_args!("{ratio:.2}×"));
        far
    }
}
