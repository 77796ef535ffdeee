//! What a tick needs to know of the map, and of where each agent wants to go.

use alloc::vec::Vec;

use super::floor::{Cell, Floor};

pub(crate) trait Guide {
    /// The cells one move away, by the moves that the agent last ranked can make both ways.
    fn neighbors(&self, cell: Cell) -> impl Iterator<Item = Cell>;

    /// Whether `cell` is known at a glance to have room for two agents to pass.
    fn is_wide(&self, _cell: Cell) -> bool {
        false
    }

    /// Appends the agent's own cell and its neighbours to `choices`, best first. `pusher` has
    /// reserved the agent's cell.
    fn rank(&mut self, agent: usize, pusher: Option<usize>, floor: &Floor, choices: &mut Vec<Cell>);

    /// Whether the move from `from` to `to` takes the agent toward its goal. `from` is `lead`
    /// moves from the agent, give or take one.
    fn heads(&mut self, agent: usize, from: Cell, to: Cell, lead: usize) -> bool;

    /// Where the agent wants to be, unless anywhere will do.
    fn goal(&self, agent: usize) -> Option<Cell>;

    /// Whether the agent may be drawn from `from` to `to`, which are neighbours to another agent.
    fn can_follow(&self, _agent: usize, _from: Cell, _to: Cell) -> bool {
        true
    }

    /// The ends of the diagonal that this move crosses.
    fn crossing(&self, _from: Cell, _to: Cell) -> Option<[Cell; 2]> {
        None
    }

    /// Whether the agent is content to stay on `cell`.
    fn rests(&self, agent: usize, cell: Cell) -> bool {
        self.goal(agent).is_none_or(|goal| goal == cell)
    }
}
