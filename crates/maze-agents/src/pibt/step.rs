//! Priority inheritance with backtracking (PIBT).
//!
//! Agents choose their next cell in order of priority. One that chooses an occupied cell lends its
//! priority to the occupant, which must choose at once; if that cannot leave, the lender chooses
//! again. The invariant: the reservations made never share a cell, swap cells or cross.
//!
//! Keisuke Okumura, Manao Machida, Xavier Défago and Yasumasa Tamura, "Priority Inheritance with
//! Backtracking for Iterative Multi-agent Path Finding", IJCAI 2019, pages 535–542.

use alloc::vec::Vec;

use super::floor::{Cell, Floor};
use super::guide::Guide;
use super::swap;

/// An agent that is choosing. Its choices are the end of [`Pibt::choices`].
#[derive(Clone, Copy, Debug)]
struct Turn {
    agent: usize,
    first_choice: usize,
    tried: usize,
    /// The agent that it backs away from, and draws after it, so that they pass at a junction.
    partner: Option<usize>,
}

/// The chain of agents that are pushing one another, which may be as long as there are agents.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pibt {
    chain: Vec<Turn>,
    choices: Vec<Cell>,
}

impl Pibt {
    /// Reserves a cell for each agent of `order` that has none. It fails only if a reservation
    /// made beforehand leaves an agent nowhere to go.
    pub(crate) fn step(
        &mut self,
        guide: &mut impl Guide,
        floor: &mut Floor,
        order: &[u32],
    ) -> bool {
        order.iter().map(|&agent| agent as usize).all(|agent| {
            let cell = floor.now()[agent];
            if !floor.is_decided(agent) && guide.rests(agent, cell) && !floor.is_reserved(cell) {
                floor.reserve(agent, cell);
            }
            floor.is_decided(agent) || self.decide(guide, floor, agent)
        })
    }

    /// Reserves a cell for `agent`, and says whether it had its choice of any.
    pub(crate) fn decide(
        &mut self,
        guide: &mut impl Guide,
        floor: &mut Floor,
        agent: usize,
    ) -> bool {
        self.begin_turn(guide, floor, agent);
        while let Some(turn) = self.chain.last_mut() {
            let Some(&cell) = self.choices.get(turn.first_choice + turn.tried) else {
                floor.reserve(turn.agent, floor.now()[turn.agent]);
                self.choices.truncate(turn.first_choice);
                self.chain.pop();
                continue;
            };
            turn.tried += 1;
            if is_free(guide, floor, turn.agent, cell) {
                floor.reserve(turn.agent, cell);
                match floor.occupant(cell).filter(|&other| !floor.is_decided(other)) {
                    Some(other) => self.begin_turn(guide, floor, other),
                    None => {
                        self.end_turns(guide, floor);
                        return true;
                    }
                }
            }
        }
        false
    }

    fn begin_turn(&mut self, guide: &mut impl Guide, floor: &Floor, agent: usize) {
        let first_choice = self.choices.len();
        guide.rank(agent, self.chain.last().map(|turn| turn.agent), floor, &mut self.choices);
        let choices = &mut self.choices[first_choice..];
        let partner = swap::partner(guide, floor, agent, choices);
        if partner.is_some() {
            choices.reverse();
        }
        self.chain.push(Turn { agent, first_choice, tried: 0, partner });
    }

    /// Only the head of the chain leaves an empty cell for a partner to follow it into.
    fn end_turns(&mut self, guide: &impl Guide, floor: &mut Floor) {
        if let Turn { agent, partner: Some(partner), tried: 1, .. } = self.chain[0] {
            let left = floor.now()[agent];
            if !floor.is_decided(partner)
                && guide.can_follow(partner, floor.now()[partner], left)
                && is_free(guide, floor, partner, left)
            {
                floor.reserve(partner, left);
            }
        }
        self.chain.clear();
        self.choices.clear();
    }
}

#[inline(always)]
pub(crate) fn is_free(guide: &impl Guide, floor: &Floor, agent: usize, cell: Cell) -> bool {
    let is_crossed = |[a, b]: [Cell; 2]| floor.has_move(a, b) || floor.has_move(b, a);
    floor.admits(agent, cell) && !guide.crossing(floor.now()[agent], cell).is_some_and(is_crossed)
}
