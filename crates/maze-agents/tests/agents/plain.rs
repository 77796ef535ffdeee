//! The rules, written plainly: moves, distances, collisions and an exhaustive search.

use std::collections::{HashMap, HashSet, VecDeque};

use grid_geometry::Direction8;
use maze_agents::{Agent, Diagonals, Map, Point};

/// The map may have thin walls only if no move is diagonal.
pub(crate) fn moves(map: &Map, from: Point, diagonals: Diagonals) -> Vec<Point> {
    let wrap = |point| map.wrap().apply(map.size(), point);
    let is_legal = |to: &Point| {
        let flanks = [Point::new(to.x, from.y), Point::new(from.x, to.y)];
        let open = flanks.iter().filter(|&&flank| map.is_open(wrap(flank))).count();
        let is_straight = to.x == from.x || to.y == from.y;
        is_straight
            || match diagonals {
                Diagonals::Always => true,
                Diagonals::OneCorner => open >= 1,
                Diagonals::NoCorners => open == 2,
                _ => false,
            }
    };
    let around: Vec<Point> = match map.hex() {
        Some(layout) => layout.neighbors(from).into(),
        None => Direction8::ALL.map(|way| from + way).into_iter().filter(is_legal).collect(),
    };
    let steps = around.into_iter().map(wrap).filter(|&to| !map.has_thin_wall(from, to));
    let ends = map.portals().iter().map(|portal| [portal.entrance(), portal.exit()]);
    let jumps = ends.flat_map(|[a, b]| [(a, b), (b, a)]).filter(|jump| jump.0 == from);
    steps.chain(jumps.map(|jump| jump.1)).filter(|&to| to != from && map.is_open(to)).collect()
}

/// The fewest moves to each cell that can be reached from `from`.
pub(crate) fn distances(map: &Map, from: Point, diagonals: Diagonals) -> HashMap<Point, usize> {
    let (mut found, mut queue) = (HashMap::from([(from, 0)]), VecDeque::from([(from, 0)]));
    while let Some((cell, distance)) = queue.pop_front() {
        for next in moves(map, cell, diagonals) {
            found.entry(next).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    found
}

/// The cells of the largest connected component, row by row.
pub(crate) fn mainland(map: &Map, diagonals: Diagonals) -> Vec<Point> {
    let (mut seen, mut largest) = (HashSet::new(), Vec::new());
    for point in map.size().points().filter(|&point| map.is_open(point)) {
        if !seen.contains(&point) {
            let part: Vec<Point> = distances(map, point, diagonals).into_keys().collect();
            seen.extend(part.iter().copied());
            largest = std::cmp::max_by_key(largest, part, Vec::len);
        }
    }
    largest.sort_by_key(|point| (point.y, point.x));
    largest
}

/// Whether two of the moves from `before` to `after` share a cell or swap cells.
pub(crate) fn collides(before: &[Point], after: &[Point]) -> bool {
    let clash =
        |i: usize, j: usize| after[i] == after[j] || (after[i], after[j]) == (before[j], before[i]);
    (0..after.len()).any(|i| (0..i).any(|j| clash(i, j)))
}

/// Tries every joint move from every arrangement that can be reached.
pub(crate) fn is_solvable(map: &Map, agents: &[Agent]) -> bool {
    let starts: Vec<Point> = agents.iter().map(|agent| agent.start()).collect();
    let goals: Vec<Point> = agents.iter().map(|agent| agent.goal()).collect();
    let (mut seen, mut stack) = (HashSet::from([starts.clone()]), vec![starts]);
    while let Some(before) = stack.pop() {
        if before == goals {
            return true;
        }
        let mut joint = vec![Vec::new()];
        for &from in &before {
            let choices = [moves(map, from, Diagonals::Never), vec![from]].concat();
            let longer =
                joint.iter().flat_map(|some| choices.iter().map(|&to| [some, &[to][..]].concat()));
            joint = longer.filter(|after| !collides(&before, after)).collect();
        }
        stack.extend(joint.into_iter().filter(|after| seen.insert(after.clone())));
    }
    false
}
