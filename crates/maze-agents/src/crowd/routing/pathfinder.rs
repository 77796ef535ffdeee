//! Finds one unit's path with `maze-search`: round held units, and round resting ones where
//! that is quicker than getting past them.

use alloc::vec::Vec;

use grid_geometry::Point;
use maze_search::{Maze, Movement, Outcome, Overlay, Query, Searcher};

use crate::crowd::budget::{Search, Work};
use crate::crowd::flags::Flag;
use crate::crowd::navigation::search_tree::SearchTree;
use crate::crowd::path::Path;
use crate::crowd::world::World;
use crate::pibt::Cell;

/// How many ways round resting units are tried.
const TRIES: usize = 3;
/// The most places under held units that are looked through for a way to approach a goal.
const MOST_COVERED: usize = 4096;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pathfinder {
    searcher: Searcher,
    /// Makes walls of the held units.
    overlay: Overlay,
    /// The last route found, and its cost.
    found: Path,
    cost: f64,
    /// Where the route may end.
    ends: Vec<Point>,
    /// The work done since it was last taken.
    work: Work,
    tree: SearchTree,
}

impl Pathfinder {
    pub(crate) fn set_blocked(&mut self, point: Point, is_blocked: bool) {
        _ = self.overlay.set(point, if is_blocked { f64::INFINITY } else { 0.0 });
    }

    /// Has the maze study its map for a movement, so that no tick need.
    pub(crate) fn warm_up(&mut self, maze: &Maze, movement: Movement) {
        self.searcher.warm_up_for(maze, movement);
    }

    /// Gives a member a path to its target, or none if there is no route. Returns the work done.
    pub(crate) fn route(&mut self, world: &mut World, index: usize) -> Work {
        self.aim(world, index);
        let is_found = self.search(world, index, None, f64::INFINITY)
            && (!crosses(world, index, &self.found, Flag::HELD)
                || self.search(world, index, Some(&[]), f64::INFINITY));
        world.members[index].path.clear();
        if is_found {
            core::mem::swap(&mut world.members[index].path, &mut self.found);
            self.avoid_blockers(world, index);
        }
        world.members[index].note_search();
        core::mem::take(&mut self.work)
    }

    /// Gives a member a path that avoids `cells`, if one is at most about `extra` moves longer
    /// than its own. Returns whether it did, and the work done.
    pub(crate) fn route_round(
        &mut self,
        world: &mut World,
        index: usize,
        cells: &[Cell],
        extra: u32,
    ) -> (bool, Work) {
        self.aim(world, index);
        let most = world.members[index].path.moves_left().saturating_add(extra);
        let is_found = self.search(world, index, Some(cells), f64::INFINITY)
            && self.found.moves_left() <= most;
        if is_found {
            let member = &mut world.members[index];
            core::mem::swap(&mut member.path, &mut self.found);
            member.note_search();
            member.progress.detour = member.path.moves_left();
        }
        (is_found, core::mem::take(&mut self.work))
    }

    fn aim(&mut self, world: &World, index: usize) {
        self.ends.clear();
        if let Some(target) = world.members[index].target() {
            let ends = approaches(world, index, target, &mut self.tree);
            self.ends.extend(ends.into_iter().map(|end| world.space.point(end)));
        }
    }

    /// Looks for a way round the units that rest in corridors on the member's path.
    fn avoid_blockers(&mut self, world: &mut World, index: usize) {
        let path = &world.members[index].path;
        let mut blockers = Vec::new();
        let waste = find_corridor_blockers(world, index, path, &mut blockers);
        if blockers.is_empty() {
            return;
        }
        let most = self.cost * (1.0 + waste / f64::from(path.moves_left()));
        for _ in 0..TRIES {
            if !self.search(world, index, Some(&blockers), most) {
                return;
            }
            if find_corridor_blockers(world, index, &self.found, &mut blockers) == 0.0 {
                return core::mem::swap(&mut world.members[index].path, &mut self.found);
            }
        }
    }

    /// With `avoided`, those cells and the held units are walls.
    fn search(&mut self, world: &World, index: usize, avoided: Option<&[Cell]>, most: f64) -> bool {
        let (space, start) = (&world.space, world.space.point(world.cell(index)));
        let query = match self.ends[..] {
            [end] => Query::new(start, end),
            _ => Query::any(start, self.ends.iter().copied()),
        };
        let mut query = query.movement(world.grid(index).kind.movement).max_cost(most);
        let avoided_points = || avoided.into_iter().flatten().map(|&cell| space.point(cell));
        if avoided.is_some() {
            avoided_points().for_each(|point| self.set_blocked(point, true));
            query = query.overlay(&self.overlay);
        }
        let is_found = self.searcher.search(&space.maze, &query) == Ok(Outcome::Found);
        drop(query);
        avoided_points().for_each(|point| self.set_blocked(point, false));
        let route = self.searcher.route();
        self.found.set(route.points().map(|point| space.number(point)));
        self.cost = route.cost();
        let is_prepared = space.maze.prepared().any(|it| it == world.grid(index).kind.movement);
        let search = Search { is_prepared, has_overlay: avoided.is_some(), cells: space.area() };
        self.work +=
            if is_found { search.work(route) } else { search.work_to_fail(space.maze.map()) };
        is_found
    }
}

/// Whether a member that followed `path` would cover a cell with this flag.
pub(crate) fn crosses(world: &World, index: usize, path: &Path, flag: Flag) -> bool {
    match world.members[index].size {
        1 => world.flags.any(path.cells(), flag),
        _ => path.cells().any(|cell| world.touches(index, cell, flag)),
    }
}

/// Where a member's path may end: on `target` or, if held units cover that, beside them.
pub(crate) fn approaches(
    world: &World,
    index: usize,
    target: Cell,
    tree: &mut SearchTree,
) -> Vec<Cell> {
    if !world.touches(index, target, Flag::HELD) {
        return [target].into();
    }
    let (mut ends, mut next) = (Vec::new(), 0);
    tree.reset_to(world.space.area(), target);
    while let Some(node) = tree.nodes.get(next).copied().filter(|_| next < MOST_COVERED) {
        if world.touches(index, node.cell, Flag::HELD) {
            world.grid(index).for_each_entrance(node.cell, |from, _| tree.branch(next, from));
        } else {
            ends.push(node.cell);
        }
        next += 1;
    }
    ends
}

/// Appends the cells of `path` on which a unit with another goal rests in a corridor. Returns the
/// moves that those units would waste in getting out of the way and back.
pub(crate) fn find_corridor_blockers(
    world: &World,
    index: usize,
    path: &Path,
    blockers: &mut Vec<Cell>,
) -> f64 {
    let (member, grid) = (&world.members[index], world.grid(index));
    let (mut waste, mut driven) = (0.0, 0.0);
    for cell in path.cells().skip(1).filter(|_| member.size == 1) {
        let is_foreign = |goal| Some(goal) != member.goal;
        if driven == 0.0 && !world.flags.has(cell, Flag::SLOT) {
            continue;
        }
        waste += 2.0 * driven;
        if !grid.is_corridor(cell) {
            driven = 0.0;
        } else if world.slots.taken_for(&world.flags, cell).is_some_and(is_foreign)
            && Some(cell) != path.end()
        {
            blockers.push(cell);
            (driven, waste) = (driven + 1.0, waste + 2.0);
        }
    }
    // A unit that is driven to the path's end is still on the wrong side.
    if driven > 0.0 { f64::INFINITY } else { waste }
}
