//! Where each agent is, and where it has reserved to be on the next tick.

use alloc::vec;
use alloc::vec::Vec;

/// A cell's number.
pub(crate) type Cell = u32;

/// No cell, or no agent.
pub(crate) const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Floor {
    /// Each agent's cell.
    now: Vec<Cell>,
    /// Each agent's cell on the next tick, or `NONE` while it is undecided.
    next: Vec<Cell>,
    /// For each cell, the agent that is on it.
    occupants: Vec<u32>,
    is_reserved: Vec<bool>,
}

impl Floor {
    pub(crate) fn new(cells: usize) -> Self {
        let (occupants, is_reserved) = (vec![NONE; cells], vec![false; cells]);
        Self { now: Vec::new(), next: Vec::new(), occupants, is_reserved }
    }

    pub(crate) fn now(&self) -> &[Cell] {
        &self.now
    }

    pub(crate) fn next(&self) -> &[Cell] {
        &self.next
    }

    #[inline]
    pub(crate) fn occupant(&self, cell: Cell) -> Option<usize> {
        let agent = self.occupants[cell as usize];
        (agent != NONE).then_some(agent as usize)
    }

    #[inline]
    pub(crate) fn is_decided(&self, agent: usize) -> bool {
        self.next[agent] != NONE
    }

    #[inline]
    pub(crate) fn is_reserved(&self, cell: Cell) -> bool {
        self.is_reserved[cell as usize]
    }

    /// Whether an agent has reserved the move from `from` to `to`.
    #[inline]
    pub(crate) fn has_move(&self, from: Cell, to: Cell) -> bool {
        self.occupant(from).is_some_and(|agent| self.next[agent] == to)
    }

    /// Whether `agent` can go to `cell` without sharing it, or swapping cells with another.
    #[inline]
    pub(crate) fn admits(&self, agent: usize, cell: Cell) -> bool {
        let from = self.now[agent];
        !self.is_reserved(cell) && (cell == from || !self.has_move(cell, from))
    }

    /// A cell that the agent reserved before stays reserved: its occupant could not leave it.
    #[inline]
    pub(crate) fn reserve(&mut self, agent: usize, cell: Cell) {
        self.next[agent] = cell;
        self.is_reserved[cell as usize] = true;
    }

    /// Keeps `cell` from every agent that has still to choose, or frees it.
    pub(crate) fn set_closed(&mut self, cell: Cell, is_closed: bool) {
        self.is_reserved[cell as usize] = is_closed;
    }

    /// Drops every reservation.
    pub(crate) fn release(&mut self) {
        for next in self.next.iter_mut().filter(|next| **next != NONE) {
            self.is_reserved[*next as usize] = false;
            *next = NONE;
        }
    }

    /// Moves every agent to the cell that it reserved. One that is undecided stays.
    pub(crate) fn advance(&mut self) {
        for (agent, (now, next)) in (0..).zip(self.now.iter_mut().zip(&mut self.next)) {
            if *next != NONE {
                // An earlier agent may have followed this one into its cell.
                let left = &mut self.occupants[*now as usize];
                *left = if *left == agent { NONE } else { *left };
                *now = core::mem::replace(next, NONE);
                self.occupants[*now as usize] = agent;
                self.is_reserved[*now as usize] = false;
            }
        }
    }

    /// Names the occupant of a cell. A large agent occupies more cells than its own.
    pub(crate) fn set_occupant(&mut self, cell: Cell, agent: Option<usize>) {
        self.occupants[cell as usize] = agent.map_or(NONE, |agent| agent as u32);
    }

    /// Replaces the agents with one on each of `cells`.
    pub(crate) fn arrange(&mut self, cells: &[Cell]) {
        self.release();
        self.now.drain(..).for_each(|cell| self.occupants[cell as usize] = NONE);
        self.next.clear();
        cells.iter().for_each(|&cell| self.push(cell));
    }

    pub(crate) fn push(&mut self, cell: Cell) {
        self.occupants[cell as usize] = self.now.len() as u32;
        self.now.push(cell);
        self.next.push(NONE);
    }

    /// Removes `agent`, whose number passes to the last agent.
    pub(crate) fn swap_remove(&mut self, agent: usize) {
        self.occupants[self.now.swap_remove(agent) as usize] = NONE;
        self.next.pop();
        if let Some(&cell) = self.now.get(agent) {
            self.occupants[cell as usize] = agent as u32;
        }
    }
}
