//! A checked problem, and the order in which each of its agents prefers its moves.

use alloc::vec;
use alloc::vec::Vec;

use grid_geometry::Point;
use maze_search::{Diagonals, Maze, Place};

use super::agent::Agent;
use super::distances::Distances;
use super::error::PlanError;
use super::graph::Graph;
use crate::dice::Dice;
use crate::moves::{moves, one_way_move};
use crate::pibt::{Cell, Floor, Guide, NONE};

/// The most that agents times open cells may be: 2 GiB of distances.
pub(super) const MAX_TABLE: u64 = 1 << 33;

#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub(super) graph: Graph,
    pub(super) starts: Vec<Cell>,
    pub(super) goals: Vec<Cell>,
    pub(super) distances: Vec<Distances>,
    /// The ticks that each agent would need alone.
    pub(super) alone: Vec<u32>,
    pub(super) dice: Dice,
    /// The work done so far: choices of a move, and expansions.
    pub(super) work: u64,
    ranked: Vec<(u32, Cell)>,
}

impl Problem {
    pub(super) fn new(maze: &Maze, agents: &[Agent]) -> Result<Self, PlanError> {
        let open = || maze.size().points().filter(|&point| maze.map().is_open(point));
        let moves = |from| moves(maze, from, Diagonals::Never);
        if let Some((from, to)) = one_way_move(maze.map()) {
            return Err(PlanError::OneWay { from, to });
        }
        maze.fits(Point::ZERO, Diagonals::Never)?;
        let cells = open().count();
        if agents.len() as u64 * cells as u64 > MAX_TABLE {
            return Err(PlanError::TooLarge { agents: agents.len(), cells, limit: MAX_TABLE });
        }
        let costly = |from| moves(from).find(|&(_, cost)| cost != 1.0).map(|it| (from, it));
        if let Some((from, (to, cost))) = open().find_map(costly) {
            return Err(PlanError::Cost { from, to, cost });
        }
        let graph = Graph::new(open(), |from| moves(from).map(|(to, _)| to));
        let starts = ends(maze, &graph, agents, Place::Start)?;
        let goals = ends(maze, &graph, agents, Place::End)?;
        Self::on(graph, starts, goals)
    }

    /// No cell may come twice in `starts`, or twice in `goals`.
    pub(super) fn on(graph: Graph, starts: Vec<Cell>, goals: Vec<Cell>) -> Result<Self, PlanError> {
        let (mut distances, mut alone) = (Vec::new(), Vec::new());
        for (agent, (&start, &goal)) in starts.iter().zip(&goals).enumerate() {
            let mut table = Distances::new(&graph, start, goal);
            let distance = table.from(&graph, start);
            let (start, goal) = (graph.point(start), graph.point(goal));
            alone.push(distance.ok_or(PlanError::Unreachable { agent, start, goal })?);
            distances.push(table);
        }
        let (dice, ranked) = (Dice::new(0), Vec::new());
        Ok(Self { graph, starts, goals, distances, alone, dice, work: 0, ranked })
    }

    pub(super) fn lower_bound(&self) -> u64 {
        self.alone.iter().copied().map(u64::from).sum()
    }
}

/// Every agent's start, or every agent's goal.
fn ends(
    maze: &Maze,
    graph: &Graph,
    agents: &[Agent],
    place: Place,
) -> Result<Vec<Cell>, PlanError> {
    let (size, mut owners) = (maze.size(), vec![NONE; graph.len()]);
    let cell = |(agent, task): (usize, &Agent)| {
        let point = if place == Place::Start { task.start() } else { task.goal() };
        if !size.contains(point) {
            return Err(PlanError::Outside { agent, place, point, size });
        }
        let cell = graph.cell(point).ok_or(PlanError::Blocked { agent, place, point })?;
        match core::mem::replace(&mut owners[cell as usize], agent as u32) {
            NONE => Ok(cell),
            earlier => Err(PlanError::Shared { agent, earlier: earlier as usize, place, point }),
        }
    };
    agents.iter().enumerate().map(cell).collect()
}

impl Guide for Problem {
    #[inline]
    fn neighbors(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.graph.neighbors(cell).iter().copied()
    }

    /// Nearest the goal first; of equals, the one that is in the way of the fewest neighbours.
    #[inline]
    fn rank(&mut self, agent: usize, _: Option<usize>, floor: &Floor, choices: &mut Vec<Cell>) {
        const STEP: u32 = 1 << 28;
        const HINDRANCE: u32 = 1 << 8;
        let Self { graph, distances, dice, ranked, .. } = self;
        let here = floor.now()[agent];
        let neighbors = graph.neighbors(here);
        let (slope, mut chance) = (distances[agent].slopes(graph, here), dice.bits());
        ranked.clear();
        ranked.extend(neighbors.iter().map(|&next| {
            chance = chance.rotate_left(7);
            ((slope(next) + 1) as u32 * STEP + chance % HINDRANCE, next)
        }));
        drop(slope);
        for (cell, other) in neighbors.iter().filter_map(|&at| Some((at, floor.occupant(at)?))) {
            let slope = distances[other].slopes(graph, here);
            for (key, next) in ranked.iter_mut() {
                *key += u32::from(*next != cell && slope(*next) < 0) * HINDRANCE;
            }
        }
        ranked.push((STEP + HINDRANCE, here));
        ranked.sort_unstable();
        choices.extend(ranked.iter().map(|&(_, cell)| cell));
        self.work += 1;
    }

    #[inline]
    fn heads(&mut self, agent: usize, from: Cell, to: Cell, _lead: usize) -> bool {
        self.distances[agent].slopes(&self.graph, from)(to) < 0
    }

    #[inline]
    fn goal(&self, agent: usize) -> Option<Cell> {
        Some(self.goals[agent])
    }
}
