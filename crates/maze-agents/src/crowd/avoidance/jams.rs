//! Clears the jams that stepping aside cannot, such as three units in a branching dead end.
//!
//! When a unit of one cell has got nowhere for a while, a [`Planner`] finds a joint plan for the
//! units in a window round it, and each then follows its script. Every attempt for the same unit
//! takes a larger window. The units stand still for as many ticks as the planning takes.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use grid_geometry::Point;

use super::scripts::{Script, Scripts};
use crate::crowd::budget::Work;
use crate::crowd::member::{Member, Progress};
use crate::crowd::navigation::nav_grid::NavGrid;
use crate::crowd::navigation::search_tree::SearchTree;
use crate::crowd::navigation::space::Space;
use crate::crowd::unit::Unit;
use crate::crowd::world::World;
use crate::pibt::Cell;
use crate::plan::{Graph, Outcome, Planner};

/// The ticks without progress before a unit's first attempt. Later ones wait longer.
const DELAY: u32 = 12;
/// How many times a unit waits for younger ones that are getting on.
const MOST_DEFERRALS: u32 = 8;
/// The cells in the first window, and in the largest.
pub(crate) const WINDOW: [usize; 2] = [32, 2048];
/// The most units in a window.
pub(crate) const MOST_UNITS: usize = 64;
/// The planner's budget for the first attempt, and for the largest.
pub(crate) const BUDGET: [usize; 2] = [20_000, 320_000];
/// The crowd's work in one unit of the planner's.
const PLANNER_WORK: Work = 6;

/// A jam, in the form that is saved. The planner is deterministic, so a replay restores it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Subproblem {
    /// The window's cells, and the moves among them, both in order.
    pub(crate) cells: Vec<Cell>,
    pub(crate) moves: Vec<(Cell, Cell)>,
    /// Each unit, its cell and where it is to get to.
    pub(crate) tasks: Vec<(Unit, Cell, Cell)>,
    pub(crate) seed: u32,
    pub(crate) budget: u64,
}

impl Subproblem {
    fn graph(&self, space: &Space) -> Graph {
        let moves = |from: Point| {
            let from = space.number(from);
            let rest = &self.moves[self.moves.partition_point(|it| it.0 < from)..];
            rest.iter().take_while(move |it| it.0 == from).map(|it| space.point(it.1))
        };
        Graph::new(self.cells.iter().map(|&cell| space.point(cell)), moves)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub(crate) subproblem: Subproblem,
    /// The slices of [`Attempt::SLICE`] that the planner has had.
    pub(crate) slices: u32,
    planner: Planner,
    /// Once there is a plan, the planner's work at which it stops improving it.
    enough: Option<u64>,
}

impl Attempt {
    const SLICE: u64 = 500;

    pub(crate) fn new(subproblem: Subproblem, space: &Space) -> Option<Self> {
        let graph = subproblem.graph(space);
        let local = |cell| graph.cell(space.point(cell));
        let ends = subproblem.tasks.iter().map(|&(_, start, goal)| local(start).zip(local(goal)));
        let (starts, goals) = ends.collect::<Option<_>>()?;
        let planner = Planner::on(graph, starts, goals).ok()?.seed(subproblem.seed.into());
        Some(Self { subproblem, slices: 0, planner, enough: None })
    }

    /// Gives the planner one more slice, and says whether it wants another.
    pub(crate) fn go_on(&mut self) -> bool {
        let (planner, budget) = (&mut self.planner, self.subproblem.budget);
        self.slices += 1;
        if let Some(enough) = self.enough {
            return planner.improve(Self::SLICE) > Some(planner.lower_bound())
                && planner.work() < enough;
        }
        let outcome = planner.solve(Self::SLICE);
        if outcome == Outcome::Solved {
            let more = planner.work().saturating_mul(4).clamp(budget / 8, budget / 2);
            self.enough = Some(planner.work() + more);
        }
        self.enough.is_some() || outcome == Outcome::OutOfBudget && planner.work() < budget
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Jams {
    pub(crate) scripts: Scripts,
    pub(crate) attempt: Option<Box<Attempt>>,
    /// The member that is next in line: how overdue it is, its age and its index.
    most_troubled: Option<(u32, u32, usize)>,
    tree: SearchTree,
}

impl Jams {
    /// Notes how long a small member that is on its way has got nowhere.
    #[inline]
    pub(crate) fn survey(&mut self, member: &Member, index: usize) {
        let Progress { trouble, attempts, blocked, age, .. } = member.progress;
        if let Some(overdue) = trouble.checked_sub(DELAY.saturating_mul(attempts.saturating_add(1)))
            && blocked == 0
            && !member.is_scripted
            && member.retreat.is_none()
        {
            self.most_troubled = self.most_troubled.max(Some((overdue, age, index)));
        }
    }

    /// Plans for about `allowed` work. Then reserves the moves of the units that are in a jam, and
    /// closes the cells that they will need.
    pub(crate) fn direct(&mut self, world: &mut World, allowed: Work) {
        self.scripts.prepare(world);
        if let (Some((.., stuck)), None) = (self.most_troubled.take(), &self.attempt) {
            self.attempt = begin(world, stuck, &mut self.tree);
        }
        if let Some(mut attempt) = self.attempt.take() {
            let indices = members_of(&attempt.subproblem, world);
            let slices = 1 + allowed / (PLANNER_WORK * Attempt::SLICE as Work);
            if (0..slices).all(|_| attempt.go_on()) {
                attempt.subproblem.cells.iter().for_each(|&cell| world.close(cell));
                indices.iter().for_each(|&index| world.floor.reserve(index, world.cell(index)));
                self.attempt = Some(attempt);
            } else {
                self.conclude(&attempt, &indices, world);
            }
        }
        self.scripts.play(world);
    }

    /// Takes a member out of any jam that it is helping to clear.
    pub(crate) fn release(&mut self, world: &mut World, index: usize) {
        if !core::mem::take(&mut world.members[index].is_scripted) {
            return;
        }
        let unit = world.members[index].unit;
        self.scripts.0.retain(|script| script.unit != unit);
        if let Some(attempt) =
            self.attempt.take_if(|it| it.subproblem.tasks.iter().any(|task| task.0 == unit))
        {
            members_of(&attempt.subproblem, world)
                .into_iter()
                .for_each(|it| world.members[it].is_scripted = false);
        }
    }

    fn conclude(&mut self, attempt: &Attempt, indices: &[usize], world: &mut World) {
        let plan = attempt.planner.plan();
        indices.iter().for_each(|&index| world.members[index].is_scripted = plan.is_some());
        for (&index, path) in indices.iter().zip(plan.iter().flat_map(|plan| plan.paths())) {
            let cells = path[1..].iter().rev().map(|&point| world.space.number(point)).collect();
            world.members[index].progress.trouble = 0;
            self.scripts.0.push(Script { unit: world.members[index].unit, cells });
        }
        world.reopen();
        self.scripts.prepare(world);
    }
}

fn members_of(subproblem: &Subproblem, world: &World) -> Vec<usize> {
    subproblem.tasks.iter().filter_map(|(unit, ..)| world.indices.get(unit).copied()).collect()
}

/// Poses the subproblem round the member `stuck`, unless it is better left alone.
fn begin(world: &mut World, stuck: usize, tree: &mut SearchTree) -> Option<Box<Attempt>> {
    let Progress { age, deferrals, attempts, .. } = world.members[stuck].progress;
    world.members[stuck].progress.trouble = 0;
    let grown = |[first, most]: [usize; 2]| most.min(first << attempts.min(8));
    let (mut cells, mut inside) = window(world, stuck, grown(WINDOW), tree);
    // While others nearby get on, the unit is probably only queueing, and a script would slow all.
    let gets_on = |other: &Member| {
        let it = other.progress;
        let is_advancing = other.path.moves_left() > 0 && it.stalled.max(it.trouble) < DELAY / 2;
        is_advancing && (it.age > age || deferrals < MOST_DEFERRALS)
    };
    let mut others = inside.iter().filter(|&&it| it != stuck).map(|&it| &world.members[it]);
    if cells.iter().any(|&cell| world.floor.is_reserved(cell))
        || others.any(|other| gets_on(other) || other.is_scripted || other.retreat.is_some())
    {
        world.members[stuck].progress.deferrals = deferrals.saturating_add(1);
        return None;
    }
    world.members[stuck].progress.attempts = attempts.saturating_add(1);

    cells.sort_unstable();
    let moves = common_moves(world, &cells, &inside);
    let (seed, budget) = (world.dice.bits(), grown(BUDGET) as u64);
    let mut subproblem = Subproblem { cells, moves, tasks: Vec::new(), seed, budget };
    // Each unit is to go as far along its path as the window allows. Those that end there, and
    // the stuck one, choose first.
    let is_inside = |cell: &Cell| subproblem.cells.binary_search(cell).is_ok();
    let ends_inside = |it: &Member| it.target().filter(|to| is_inside(to) && !it.path.is_empty());
    inside.sort_by_key(|&index| {
        let member = &world.members[index];
        (index != stuck, ends_inside(member).is_none(), member.path.is_empty())
    });
    let (graph, space) = (subproblem.graph(&world.space), &world.space);
    let (mut is_taken, mut tasks) = (vec![false; graph.len()], Vec::new());
    for &index in &inside {
        let (member, start) = (&world.members[index], world.cell(index));
        let wish = ends_inside(member).or(member.path.cells().take_while(is_inside).last());
        let wish = graph.cell(space.point(wish.unwrap_or(start)))?;
        let goal = take_nearest(&graph, &mut is_taken, wish, tree, space.area())?;
        tasks.push((member.unit, start, space.number(graph.point(goal))));
    }
    subproblem.tasks = tasks;
    let attempt = Attempt::new(subproblem, space)?;
    inside.iter().for_each(|&index| world.members[index].is_scripted = true);
    Some(Box::new(attempt))
}

/// Up to `count` cells round a member, and the members on them. Large and held units are walls.
fn window(
    world: &World,
    center: usize,
    count: usize,
    tree: &mut SearchTree,
) -> (Vec<Cell>, Vec<usize>) {
    let (mut cells, mut inside) = (Vec::new(), Vec::new());
    let is_open =
        |&cell: &Cell| world.floor.occupant(cell).is_none_or(|it| world.members[it].is_pushable());
    tree.reset_to(world.space.area(), world.cell(center));
    while let Some(node) = tree.nodes.get(cells.len()).copied()
        && cells.len() < count
        && inside.len() < MOST_UNITS
    {
        let moves = uncrossed_moves(world, world.grid(center), node.cell);
        moves.filter(is_open).for_each(|to| tree.branch(cells.len(), to));
        inside.extend(world.floor.occupant(node.cell));
        cells.push(node.cell);
    }
    (cells, inside)
}

/// The moves among `cells` that all these members can make both ways, in order.
fn common_moves(world: &World, cells: &[Cell], members: &[usize]) -> Vec<(Cell, Cell)> {
    let mut kinds: Vec<_> = members.iter().map(|&index| world.members[index].kind).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let is_common = |&(from, to): &(Cell, Cell)| {
        let mut grids = kinds.iter().map(|&kind| world.space.of(kind));
        cells.binary_search(&to).is_ok()
            && grids.all(|it| it.has_move(from, to) && it.has_move(to, from))
    };
    let from = |&cell: &Cell| {
        uncrossed_moves(world, world.grid(members[0]), cell).map(move |to| (cell, to))
    };
    let mut moves: Vec<_> = cells.iter().flat_map(from).filter(is_common).collect();
    moves.sort_unstable();
    moves
}

/// The cells one move away and back, by moves that no other such move crosses.
fn uncrossed_moves<'a>(
    world: &'a World,
    grid: NavGrid<'a>,
    from: Cell,
) -> impl Iterator<Item = Cell> {
    let is_crossed = move |[a, b]: [Cell; 2]| {
        // A unit of another kind may have a script that takes it across.
        let is_scripted = world.floor.is_reserved(a) || world.floor.is_reserved(b);
        is_scripted || grid.has_move(a, b) || grid.has_move(b, a)
    };
    grid.two_way_moves(from)
        .filter(move |&to| !world.space.flanks(from, to).is_some_and(is_crossed))
}

fn take_nearest(
    graph: &Graph,
    is_taken: &mut [bool],
    wish: Cell,
    tree: &mut SearchTree,
    area: usize,
) -> Option<Cell> {
    tree.reset_to(area, wish);
    for next in 0.. {
        let cell = tree.nodes.get(next)?.cell;
        if !core::mem::replace(&mut is_taken[cell as usize], true) {
            return Some(cell);
        }
        graph.neighbors(cell).iter().for_each(|&to| tree.branch(next, to));
    }
    None
}
