//! A heavy-path decomposition of the dead ends, with each path's cells side by side in one list.
//!
//! Invariant: a path goes on into the child with the most cells below it. So a climb changes path at
//! most log₂ n times, and all the rest of it is copying.
//!
//! Daniel D. Sleator and Robert E. Tarjan, "A Data Structure for Dynamic Trees", Journal of Computer
//! and System Sciences 26(3), 1983, pages 362–391.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::Route;
use crate::cells::DirectionSet;
use crate::space::ConfigSpace;
use crate::uniform::DeadEnds;

#[derive(Clone, Copy, Debug)]
struct Path {
    /// The place in the list of its highest cell.
    top: u32,
    /// The cell that it hangs from: on an earlier path, in the core, or for a root its own top.
    parent: u32,
}

/// Where a cell of a dead end lies.
#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    path: u32,
    in_list: u32,
}

/// The stretches of the list that lead down to the end, the last first.
pub(super) type Descent = Vec<Range<u32>>;

#[derive(Clone, Debug, Default)]
pub(super) struct HeavyPaths {
    /// Each path from its top down. A path comes after the one that it hangs from.
    cells: Vec<u32>,
    paths: Vec<Path>,
    /// For every cell of the maze, unless there is no dead end.
    slots: Vec<Slot>,
}

impl HeavyPaths {
    pub(super) fn new(space: &ConfigSpace, dead_ends: &DeadEnds) -> Self {
        let numbering = &space.numbering;
        let parent =
            |cell| dead_ends.toward_parent(cell).map(|direction| numbering.step(cell, direction));
        let children = |cell| {
            let neighbors = space
                .moves_of(cell)
                .and(DirectionSet::STRAIGHT)
                .map(move |direction| numbering.step(cell, direction));
            neighbors.filter(move |&child| parent(child) == Some(cell))
        };
        let is_top = |&cell: &u32| match parent(cell) {
            Some(parent) => dead_ends.is_core(parent),
            None => !dead_ends.is_core(cell) && space.fits(numbering.spot(cell)),
        };
        let mut tops: Vec<u32> = (0..numbering.size.area() as u32).filter(is_top).collect();
        if tops.is_empty() {
            return Self::default();
        }

        let (mut downward, mut below) = (tops.clone(), vec![0_u32; numbering.size.area()]);
        let mut visited = 0;
        while let Some(&cell) = downward.get(visited) {
            downward.extend(children(cell));
            visited += 1;
        }
        for cell in downward.drain(..).rev() {
            if let Some(parent) = parent(cell) {
                below[parent as usize] += below[cell as usize] + 1;
            }
        }

        let (mut cells, mut paths) = (downward, Vec::new());
        let mut slots = vec![Slot::default(); numbering.size.area()];
        while let Some(top) = tops.pop() {
            let path = paths.len() as u32;
            paths.push(Path { top: cells.len() as u32, parent: parent(top).unwrap_or(top) });
            let mut next = Some(top);
            while let Some(cell) = next {
                slots[cell as usize] = Slot { path, in_list: cells.len() as u32 };
                cells.push(cell);
                next = children(cell).max_by_key(|&child| below[child as usize]);
                tops.extend(children(cell).filter(|&child| Some(child) != next));
            }
        }
        cells.shrink_to_fit();
        Self { cells, paths, slots }
    }

    /// Adds the climb from the start, on which `route` ends, and notes the way down to the end.
    ///
    /// The two cells must be joined. It gives the tops of their climbs: one cell, or two of the core.
    pub(super) fn append_ascent(
        &self,
        dead_ends: &DeadEnds,
        mut ends: [u32; 2],
        descent: &mut Descent,
        route: &mut Route,
    ) -> [u32; 2] {
        let slot = |cell: u32| (!dead_ends.is_core(cell)).then(|| self.slots[cell as usize]);
        let mut slots = ends.map(slot);
        descent.clear();
        route.cells.pop();
        let before = route.cells.len();
        while ends[0] != ends[1] {
            // Whichever lies later in the list cannot be above the other, so it is the one to climb.
            let side =
                usize::from(slots[1].map(|end| end.in_list) > slots[0].map(|start| start.in_list));
            let Some(lower) = slots[side] else { break };
            let Path { top, parent } = self.paths[lower.path as usize];
            let first = match slots[1 - side] {
                Some(upper) if upper.path == lower.path => {
                    ends[side] = ends[1 - side];
                    upper.in_list + 1
                }
                _ => {
                    (ends[side], slots[side]) = (parent, slot(parent));
                    top
                }
            };
            match side {
                0 => {
                    route.cells.extend(self.diagonal_cost(&(first..lower.in_list + 1)).iter().rev())
                }
                _ => descent.push(first..lower.in_list + 1),
            }
        }
        route.cost += (route.cells.len() - before) as f64;
        route.cells.push(ends[0]);
        ends
    }

    pub(super) fn append_descent(&self, descent: &Descent, route: &mut Route) {
        for diagonal_cost in descent.iter().rev() {
            route.cells.extend_from_slice(self.diagonal_cost(diagonal_cost));
            route.cost += diagonal_cost.len() as f64;
        }
    }

    fn diagonal_cost(&self, slots: &Range<u32>) -> &[u32] {
        &self.cells[slots.start as usize..slots.end as usize]
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.cells[..]) + size_of_val(&self.paths[..]) + size_of_val(&self.slots[..])
    }
}
