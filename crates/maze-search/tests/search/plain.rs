//! The rules of movement, written as plainly as they can be, and Dijkstra's search over them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use maze_search::{Diagonals, Direction8, Map, Movement, Offset, Point, Route};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Agent {
    pub(crate) diagonals: Diagonals,
    pub(crate) diagonal_cost: f64,
    pub(crate) turn_cost: f64,
    pub(crate) facing: Option<Direction8>,
    pub(crate) size: u32,
}

/// Where an agent is, which way it last moved, and what getting there cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    pub(crate) point: Point,
    pub(crate) heading: Option<Direction8>,
    pub(crate) cost: f64,
}

impl Agent {
    pub(crate) fn new(diagonals: Diagonals) -> Self {
        Self { diagonals, diagonal_cost: SQRT_2, turn_cost: 0.0, facing: None, size: 1 }
    }

    pub(crate) fn movement(self) -> Movement {
        let movement = Movement::from(self.diagonals).diagonal_cost(self.diagonal_cost);
        let movement = movement.turn_cost(self.turn_cost).agent_size(self.size);
        self.facing.map_or(movement, |facing| movement.facing(facing))
    }

    pub(crate) fn at(self, point: Point) -> State {
        State { point, heading: self.facing, cost: 0.0 }
    }

    pub(crate) fn fits(self, map: &Map, point: Point) -> bool {
        let side = i64::from(self.size);
        (0..side * side).all(|at| map.is_open(point + Offset::new(at % side, at / side)))
    }

    /// The move, if it is on the map and the corners allow it, whether or not it ends on a wall.
    pub(crate) fn push(self, map: &Map, from: State, way: Direction8) -> Option<State> {
        let Offset { dx, dy } = way.offset();
        let sides = [Offset::new(dx, 0), Offset::new(0, dy)];
        let open_sides = sides.iter().filter(|&&side| self.fits(map, from.point + side)).count();
        let is_allowed = match self.diagonals {
            _ if !way.is_diagonal() => true,
            Diagonals::Never => false,
            Diagonals::NoCorners => open_sides == 2,
            Diagonals::OneCorner => open_sides >= 1,
            _ => true,
        };
        let point = from.point + way;
        let stretch = if way.is_diagonal() { self.diagonal_cost } else { 1.0 };
        let turn =
            if from.heading.is_some_and(|heading| heading != way) { self.turn_cost } else { 0.0 };
        let cost = from.cost + map.cost(point)? * stretch + turn;
        is_allowed.then_some(State { point, heading: Some(way), cost })
    }

    pub(crate) fn step(self, map: &Map, from: State, way: Direction8) -> Option<State> {
        self.push(map, from, way).filter(|to| self.fits(map, to.point))
    }

    /// Every state that can be reached from `seeds`, each at its least cost, cheapest first.
    pub(crate) fn reach(self, map: &Map, seeds: Vec<State>) -> Vec<State> {
        let (mut offered, mut reached) = (seeds, Vec::new());
        let mut is_settled = vec![false; map.size().area() * 9];
        let mut queue: BinaryHeap<_> = offered
            .iter()
            .enumerate()
            .map(|(at, seed)| Reverse((seed.cost.to_bits(), at)))
            .collect();
        while let Some(Reverse((_, at))) = queue.pop() {
            let state = offered[at];
            let heading =
                state.heading.filter(|_| self.turn_cost > 0.0).map_or(8, |way| way as usize);
            let slot = map.size().index_of(state.point).unwrap() * 9 + heading;
            if !std::mem::replace(&mut is_settled[slot], true) {
                reached.push(state);
                for next in Direction8::ALL.into_iter().filter_map(|way| self.step(map, state, way))
                {
                    queue.push(Reverse((next.cost.to_bits(), offered.len())));
                    offered.push(next);
                }
            }
        }
        reached
    }

    /// Walks `route` move by move, and checks its stated cost. Only its last cell may be a wall.
    pub(crate) fn walk(self, map: &Map, route: &Route) -> State {
        assert_eq!(route.directions().count(), route.moves(), "each cell touches the next");
        let mut state = self.at(route.points().next().unwrap());
        for (made, way) in (1..).zip(route.directions()) {
            state = self.push(map, state, way).expect("the corners allow the move");
            assert!(made == route.moves() || self.fits(map, state.point), "{state:?} is blocked");
        }
        assert_near(route.cost(), state.cost);
        state
    }
}

pub(crate) fn least_cost(states: &[State], point: Point) -> Option<f64> {
    states.iter().find(|state| state.point == point).map(|state| state.cost)
}

#[track_caller]
pub(crate) fn assert_near(got: f64, expected: f64) {
    assert!((got - expected).abs() <= expected * 1e-9, "got {got}, expected {expected}");
}
