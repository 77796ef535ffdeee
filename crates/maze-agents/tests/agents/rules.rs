//! What must hold of every tick of a crowd whose units differ.

use std::collections::HashMap;

use maze_agents::{Crowd, Move, Point, Status, Unit};

use crate::at;

pub(crate) fn size_of(crowd: &Crowd, unit: Unit) -> i64 {
    let movement = crowd.movement_of(unit).unwrap();
    (1..=4).find(|&size| movement.agent_size(size) == movement).unwrap().into()
}

pub(crate) fn cells_of(crowd: &Crowd, unit: Unit) -> Vec<Point> {
    let (Point { x, y }, size) = (crowd.position(unit).unwrap(), size_of(crowd, unit));
    (0..size * size).map(|n| crowd.maze().size().wrap(at(x + n % size, y + n / size))).collect()
}

/// Makes a tick, holds it to the rules, and returns its moves.
pub(crate) fn checked_mixed_tick(crowd: &mut Crowd) -> Vec<Move> {
    let units: Vec<Unit> = crowd.units().collect();
    let before: Vec<_> = units.iter().map(|&it| (cells_of(crowd, it), crowd.status(it))).collect();
    let moves = crowd.tick().to_vec();
    let (mut owners, mut steps, mut moved) = (HashMap::new(), HashMap::new(), Vec::new());
    for ((&unit, (left, status)), position) in units.iter().zip(before).zip(crowd.positions()) {
        let (cells, movement) = (cells_of(crowd, unit), crowd.movement_of(unit).unwrap());
        assert_eq!((cells[0], crowd.maze().fits(position, movement)), (position, Ok(true)));
        if left[0] != position {
            assert_ne!(status, Ok(Status::Held));
            assert!(crowd.maze().neighbors(left[0], movement).unwrap().any(|it| it.0 == position));
            moved.push((unit, left[0], position));
        }
        for (from, to) in left.into_iter().zip(cells) {
            assert_eq!(*owners.entry(to).or_insert(unit), unit, "an overlap on {to}");
            steps.insert((from, to), unit);
        }
    }
    assert_eq!(moved, Vec::from_iter(moves.iter().map(|it| (it.unit, it.from, it.to))));
    for point in crowd.maze().size().points() {
        assert_eq!(crowd.unit_at(point), owners.get(&point).copied());
    }
    for (&(from, to), unit) in &steps {
        let is_diagonal = (from.x - to.x).abs() == 1 && (from.y - to.y).abs() == 1;
        let (a, b) = (at(from.x, to.y), at(to.x, from.y));
        let crossing = [(a, b), (b, a)]
            .into_iter()
            .filter(|_| is_diagonal && crowd.maze().map().hex().is_none());
        let mut met = crossing.chain([(to, from)]).filter_map(|step| steps.get(&step));
        assert!(met.all(|other| other == unit), "{unit} passes through another");
    }
    moves
}
