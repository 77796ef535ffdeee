//! Random maps and agents for the property tests.

use maze_search::{Diagonals, Direction8, Generator, Map, Maze, Offset, Point, Size, Style};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::plain::Agent;

pub(crate) struct Chance(Pcg32);

impl Chance {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 1))
    }

    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    pub(crate) fn one_in(&mut self, times: u32) -> bool {
        self.below(times) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    pub(crate) fn point(&mut self, size: Size) -> Point {
        Point::new(self.below(size.width()).into(), self.below(size.height()).into())
    }

    /// An open cell, unless there are very few.
    pub(crate) fn open_point(&mut self, map: &Map) -> Point {
        (0..20)
            .map(|_| self.point(map.size()))
            .find(|&point| map.is_open(point))
            .unwrap_or_default()
    }

    /// One side is often near a multiple of the bits that a scan or a word holds.
    pub(crate) fn size(&mut self, most_across: u32) -> Size {
        let near = self.pick(&[2, 9, 20, 54, 62, 110, 126]);
        let size = Size::new(near + self.below(5), 1 + self.below(most_across)).unwrap();
        if self.one_in(2) { size } else { size.transposed() }
    }

    pub(crate) fn walls(&mut self, size: Size) -> Map {
        let generator = Generator::new(size).unwrap().seed(self.below(u32::MAX).into());
        match self.below(4) {
            0 => {
                let style = self.pick(&[Style::Perfect, Style::Braided, Style::Rooms]);
                generator.style(style).spacing(self.pick(&[1, 1, 2, 5])).generate()
            }
            1 => {
                let mut map = Map::new(size);
                for _ in 0..self.below(14) {
                    let (first, way) = (self.point(size), self.pick(&Direction8::ALL));
                    for along in 0..self.below(30) {
                        map.set_wall(first + way.offset() * along.into(), true).ok();
                    }
                }
                map
            }
            _ => {
                let percent = self.pick(&[1, 4, 10, 20, 30, 42]);
                Map::from_fn(size, |_| self.below(100) < percent)
            }
        }
    }

    pub(crate) fn cost(&mut self) -> f64 {
        self.pick(&[1.0, 1.0, 2.0, 3.0, 9.0, 0.3, 1.7, 400.0])
    }

    /// A small map, which has costs half of the time.
    pub(crate) fn terrain(&mut self) -> Map {
        let size = self.size(7);
        let mut map = self.walls(size);
        if self.one_in(2) {
            size.points().for_each(|point| map.set_cost(point, self.cost()).unwrap());
        }
        map
    }

    pub(crate) fn agent(&mut self) -> Agent {
        use Diagonals::{Always, Never, NoCorners, OneCorner};
        let plain = Agent::new(self.pick(&[Never, NoCorners, OneCorner, Always]));
        if self.one_in(4) {
            return plain;
        }
        Agent {
            diagonal_cost: self.pick(&[plain.diagonal_cost, plain.diagonal_cost, 1.0, 0.4, 2.5]),
            turn_cost: self.pick(&[0.0, 0.0, 0.001, 0.5, 7.0]),
            facing: self.one_in(2).then(|| self.pick(&Direction8::ALL)),
            size: self.pick(&[1, 1, 1, 2, 3]),
            ..plain
        }
    }

    /// Opens and blocks a few cells, near one another so that their effects meet.
    pub(crate) fn edit_walls(&mut self, maze: &mut Maze) {
        let centre = self.point(maze.size());
        for _ in 0..self.below(8) {
            let point = centre + Offset::new(self.below(5).into(), self.below(5).into());
            maze.set_wall(point, self.one_in(2)).ok();
        }
    }
}
