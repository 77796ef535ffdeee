//! Checks on saved data for what a tick relies on, so that damage causes no panic and no collision.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use crate::crowd::avoidance::jams::{BUDGET, MOST_UNITS, Subproblem, WINDOW};
use crate::crowd::avoidance::scripts::Script;
use crate::crowd::error::CrowdError;
use crate::crowd::navigation::search_tree::{Node, SearchTree};
use crate::crowd::navigation::space::KindId;
use crate::crowd::world::World;
use crate::pibt::{Cell, NONE};

pub(super) fn ensure(holds: bool, reason: &'static str) -> Result<(), CrowdError> {
    holds.then_some(()).ok_or(CrowdError::Damaged { reason })
}

pub(super) fn check_cells(
    world: &World,
    cells: impl IntoIterator<Item = Cell>,
) -> Result<(), CrowdError> {
    let is_inside = |cell| (cell as usize) < world.space.area();
    ensure(cells.into_iter().all(is_inside), "a cell is outside the map")
}

pub(super) fn check_kind(world: &World, kind: KindId) -> Result<(), CrowdError> {
    ensure(usize::from(kind) < world.space.kinds.len(), "a movement is not listed")
}

/// The scripts' units must exist.
pub(super) fn check_scripts(world: &World, scripts: &[Script]) -> Result<(), CrowdError> {
    // For each tick and cell, the cell that a unit comes there from.
    let mut arrivals = BTreeMap::new();
    for Script { unit, cells } in scripts {
        check_cells(world, cells.iter().copied())?;
        let mut from = world.cell(world.indices[unit]);
        for (tick, &to) in cells.iter().rev().enumerate() {
            let is_swap = arrivals.get(&(tick, from)) == Some(&to);
            let is_shared = arrivals.insert((tick, to), from).is_some();
            ensure(!is_swap && !is_shared, "two units are to collide")?;
            from = to;
        }
    }
    Ok(())
}

/// The jam's units must exist.
pub(super) fn check_jam(
    world: &World,
    jam: &Subproblem,
    scripts: &[Script],
) -> Result<(), CrowdError> {
    let Subproblem { cells, moves, tasks, budget, .. } = jam;
    let mut goals: Vec<Cell> = tasks.iter().map(|task| task.2).collect();
    goals.sort_unstable();
    check_cells(world, cells.iter().chain(&goals).copied())?;
    let is_small = cells.len() <= WINDOW[1] && *budget <= BUDGET[1] as u64;
    ensure(is_small && (1..=MOST_UNITS).contains(&tasks.len()), "a jam is too large, or empty")?;
    let is_ordered = [cells, &goals].iter().all(|it| it.is_sorted_by(|a, b| a < b));
    ensure(is_ordered && moves.is_sorted(), "a jam is out of order")?;
    let is_inside = |cell: &Cell| cells.binary_search(cell).is_ok();
    let is_two_way = |&(a, b): &(Cell, Cell)| is_inside(&a) && moves.binary_search(&(b, a)).is_ok();
    ensure(moves.iter().all(is_two_way), "a jam has a one-way move")?;
    ensure(!scripts.iter().flat_map(|script| &script.cells).any(is_inside), "two jams overlap")?;
    let is_in_place =
        tasks.iter().all(|(unit, start, _)| world.cell(world.indices[unit]) == *start);
    ensure(is_in_place, "a jam's unit is elsewhere")
}

pub(super) fn checked_tree(world: &World, nodes: &[Node]) -> Result<SearchTree, CrowdError> {
    check_cells(world, nodes.iter().map(|node| node.cell))?;
    let mut tree = SearchTree::default();
    tree.clear(world.space.area());
    for (place, &node) in (0..).zip(nodes) {
        let has_parent = node.parent == NONE || (node.parent as usize) < nodes.len();
        let is_sound = has_parent && (0.0..f64::MAX).contains(&node.cost);
        ensure(is_sound && tree.offer(node) == Some(place), "a field's cell is not sound")?;
    }
    ensure(is_forest(nodes), "a field's steps do not lead to its goal")?;
    Ok(tree)
}

/// Whether every node leads to a root, and none costs less than its parent.
fn is_forest(nodes: &[Node]) -> bool {
    let mut first_walks = vec![usize::MAX; nodes.len()];
    (0..nodes.len()).all(|start| {
        let mut place = start;
        while first_walks.get(place) == Some(&usize::MAX) {
            first_walks[place] = start;
            place = nodes[place].parent as usize;
        }
        let parent = nodes.get(nodes[start].parent as usize);
        first_walks.get(place) != Some(&start)
            && parent.is_none_or(|it| it.cost <= nodes[start].cost)
    })
}
