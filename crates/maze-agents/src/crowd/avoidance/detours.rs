//! A short way round the units that stand on a path, and back on to it.

use alloc::vec::Vec;

use crate::crowd::budget::Work;
use crate::crowd::navigation::search_tree::{Node, Problem, SearchTree};
use crate::crowd::world::World;
use crate::pibt::Cell;

/// How many moves ahead a detour may rejoin the path.
const REACH: usize = 24;
/// The most moves that a detour may add.
const SLACK: f64 = 16.0;
/// The most places that are tried.
const LIMIT: usize = 400;

struct Detour<'a> {
    world: &'a World,
    index: usize,
    /// The first place on the path that is past the obstacle, and those after it.
    merge_points: Vec<Cell>,
    /// What a move costs hereabouts.
    move_cost: f64,
    max_cost: f64,
}

impl Detour<'_> {
    /// Small units are left to get out of the way, but for those at rest in a large one's.
    fn is_blocked(&self, cell: Cell) -> bool {
        let (world, own_size) = (self.world, self.world.members[self.index].size);
        world.others_at(self.index, cell).map(|other| &world.members[other]).any(|other| {
            !other.is_pushable()
                || own_size > 1 && other.slot.is_some() && other.active_path().moves_left() == 0
        })
    }
}

impl Problem for Detour<'_> {
    fn moves(&mut self, node: Node, moves: &mut Vec<(Cell, f64)>) {
        let grid = self.world.grid(self.index);
        let all = grid.moves(node.cell).map(|(to, cost)| (to, f64::from(cost)));
        moves.extend(all.filter(|&(to, cost)| {
            node.cost + cost <= self.max_cost && grid.has_move(to, node.cell)
        }));
    }

    fn penalty(&self, cell: Cell) -> Option<f64> {
        (!self.is_blocked(cell)).then_some(0.0)
    }

    fn is_end(&mut self, node: Node) -> bool {
        self.merge_points.contains(&node.cell)
    }

    fn estimate(&self, cell: Cell) -> f64 {
        let offset = self.world.space.point(cell) - self.world.space.point(self.merge_points[0]);
        self.move_cost * offset.dx.abs().max(offset.dy.abs()) as f64
    }
}

/// Bends a member's path round what is next on it, if it can. Returns the work done.
pub(crate) fn detour(world: &mut World, index: usize, tree: &mut SearchTree) -> Work {
    let (path, grid) = (&world.members[index].path, world.grid(index));
    let mut problem =
        Detour { world, index, merge_points: Vec::new(), move_cost: 0.0, max_cost: 0.0 };
    let ahead = || path.cells().take(REACH);
    let Some(past) = ahead().skip(2).position(|cell| !problem.is_blocked(cell)).map(|it| it + 2)
    else {
        return REACH as Work;
    };
    let moves = ahead().zip(ahead().skip(1)).take(past);
    let cost: f64 = moves.filter_map(|(from, to)| grid.cost(from, to)).map(f64::from).sum();
    problem.merge_points = ahead().skip(past).collect();
    problem.move_cost = cost / past as f64;
    problem.max_cost = cost + SLACK * problem.move_cost;
    tree.reset_to(world.space.area(), world.cell(index));
    let found = tree.search(&mut problem, LIMIT);
    let work = tree.nodes.len() as Work * (4 + Work::from(grid.kind.size));
    let Some(end) = found else { return work };
    let merge_point =
        problem.merge_points.iter().position(|&cell| cell == tree.nodes[end].cell).unwrap_or(0);
    let member = &mut world.members[index];
    member.path.splice(past + merge_point, tree.path(end));
    member.progress.detour = member.progress.detour.max(tree.path(end).count() as u32);
    work
}
