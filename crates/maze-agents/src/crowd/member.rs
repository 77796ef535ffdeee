//! What a crowd keeps for each unit.

use alloc::boxed::Box;

use super::navigation::nav_grid::NavGrid;
use super::navigation::space::KindId;
use super::path::Path;
use super::unit::{Status, Unit};
use crate::pibt::Cell;

/// The ticks without progress after which a unit is reported as stuck.
pub(super) const PATIENCE: u32 = 100;

/// The ticks at rest after which a unit's troubles are over.
const CALM: u32 = 32;

/// The attempts at a jam that take about [`PATIENCE`] ticks.
const MOST_ATTEMPTS: u32 = 4;

/// The state of a unit's path, the most urgent last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum PathState {
    Fresh,
    /// There may be a cheaper one.
    Stale,
    /// Something on it has changed, or it is running out. The unit follows it meanwhile.
    Suspect,
    /// There is none, and one has yet to be looked for.
    Missing,
}

/// Who has the right of way: the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Priority {
    pub(super) size: u8,
    pub(super) age: u32,
    /// Falls with the unit's number, to break ties.
    pub(super) seniority: u32,
    /// How many times it has been lent on. A unit that makes room outranks the one it makes it for.
    pub(super) inheritances: u32,
}

/// A unit's way out of another's path, and its wait there.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Retreat {
    /// It ends at the refuge.
    pub(super) path: Path,
    pub(super) passer: Unit,
    pub(super) priority: Priority,
    /// The moves that the passer has still to make.
    pub(super) moves_to_pass: u32,
    /// The ticks that it will wait for the passer's next move.
    pub(super) patience: u32,
}

/// How a unit has been getting on.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Progress {
    /// The ticks since it last rested, which are its priority.
    pub(super) age: u32,
    /// The ticks whose budget ran out before its search.
    pub(super) waited: u32,
    /// The moves in a row that it has made off its path.
    pub(super) shoves: u32,
    /// The moves that are left of a detour, which a fresh route would undo.
    pub(super) detour: u32,
    /// The ticks in a row for which a large or held unit has been in its way.
    pub(super) blocked: u32,
    /// The ticks that it has queued for the corridor ahead.
    pub(super) queued: u32,
    /// The fewest moves that it has had left, and the ticks since then.
    pub(super) nearest: u32,
    pub(super) stalled: u32,
    /// As `stalled`, but a short rest does not end it: two units may take turns to arrive.
    pub(super) trouble: u32,
    /// The ticks that it has rested.
    pub(super) calm: u32,
    /// How many times since its last progress a jam round it has been left to clear itself.
    pub(super) deferrals: u32,
    /// How many times a jam round it has been tackled.
    pub(super) attempts: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub(super) unit: Unit,
    pub(super) kind: KindId,
    pub(super) size: u8,
    pub(super) goal: Option<Cell>,
    /// Where it is to rest: its goal, or a place near it. Claimed when it gets near.
    pub(super) slot: Option<Cell>,
    pub(super) path: Path,
    pub(super) path_state: PathState,
    pub(super) retreat: Option<Box<Retreat>>,
    pub(super) progress: Progress,
    pub(super) is_held: bool,
    /// Whether the validation of changes that is under way has still to look at its path.
    pub(super) is_unvalidated: bool,
    /// Whether it is helping to clear a jam.
    pub(super) is_scripted: bool,
    /// Whether, on this tick, it waits for a corridor to clear.
    pub(super) is_queueing: bool,
}

impl Member {
    pub(super) fn new(unit: Unit, kind: KindId, size: u32) -> Self {
        Self {
            unit,
            kind,
            size: size as u8,
            goal: None,
            slot: None,
            path: Path::default(),
            path_state: PathState::Fresh,
            retreat: None,
            progress: Progress::default(),
            is_held: false,
            is_unvalidated: false,
            is_scripted: false,
            is_queueing: false,
        }
    }

    /// Where its path is to lead.
    pub(super) fn target(&self) -> Option<Cell> {
        self.slot.or(self.goal)
    }

    /// The path that it follows now.
    #[inline]
    pub(super) fn active_path(&self) -> &Path {
        self.retreat.as_ref().map_or(&self.path, |retreat| &retreat.path)
    }

    /// Whether a unit of one cell can push it.
    #[inline]
    pub(super) fn is_pushable(&self) -> bool {
        self.size == 1 && !self.is_held
    }

    pub(super) fn priority(&self) -> Priority {
        let (size, age, seniority) = (self.size, self.progress.age, !(self.unit.number() as u32));
        let own = Priority { size, age, seniority, inheritances: 0 };
        self.retreat.as_ref().map_or(own, |retreat| retreat.priority)
    }

    /// Goes to the back of the units of its size.
    pub(super) fn stand_down(&mut self) {
        self.progress.age = 0;
    }

    /// Forgets how it has been getting on, and drops its path.
    pub(super) fn start_afresh(&mut self) {
        self.progress = Progress::default();
        self.reroute();
    }

    /// Drops its path, and asks for another if it has anywhere to go.
    pub(super) fn reroute(&mut self) {
        self.path.clear();
        self.path_state = PathState::Fresh;
        self.request_path(PathState::Missing);
    }

    pub(super) fn request_path(&mut self, path_state: PathState) {
        if self.goal.is_some() && !self.is_held {
            self.path_state = self.path_state.max(path_state);
        }
    }

    /// Notes that its path has just been found, or found not to exist.
    pub(super) fn note_search(&mut self) {
        if self.path_state > PathState::Stale {
            self.progress.nearest = self.path.moves_left().saturating_add(1);
        }
        (self.path_state, self.is_unvalidated) = (PathState::Fresh, false);
        (self.progress.waited, self.progress.detour) = (0, 0);
    }

    /// Exchanges slots with the peer on the next cell of its path. That is no progress.
    pub(super) fn exchange(&mut self, peer: &mut Self) {
        let before = [&*self, &*peer].map(|member| member.path.moves_left());
        core::mem::swap(&mut self.slot, &mut peer.slot);
        self.path.exchange(&mut peer.path);
        peer.progress.age = peer.progress.age.max(self.progress.age);
        for (member, before) in [self, peer].into_iter().zip(before) {
            let nearest = member.progress.nearest.saturating_add(member.path.moves_left());
            member.progress.nearest = nearest.saturating_sub(before);
            member.request_path(PathState::Stale);
        }
    }

    /// Notes its move to `to`.
    #[inline]
    pub(super) fn note_move(&mut self, grid: NavGrid<'_>, to: Cell) {
        if let Some(retreat) = &mut self.retreat {
            retreat.path.follow(grid, to);
        }
        self.progress.detour = self.progress.detour.saturating_sub(1);
        let had_path = !self.path.is_empty();
        if self.path.follow(grid, to) {
            self.progress.shoves = 0;
            return;
        }
        self.progress.shoves = self.progress.shoves.saturating_add(1);
        if had_path && self.path.is_empty() {
            self.reroute();
        } else if had_path && self.progress.shoves > 1 {
            self.request_path(PathState::Stale);
        }
    }

    /// Notes the end of a tick, whether or not it moved.
    #[inline]
    pub(super) fn note_tick(&mut self) {
        let (left, it) = (self.path.moves_left(), &mut self.progress);
        if left == 0 {
            (it.age, it.nearest, it.stalled, it.calm) = (0, 0, 0, it.calm.saturating_add(1));
            if it.calm >= CALM {
                (it.trouble, it.deferrals, it.attempts) = (0, 0, 0);
            }
        } else if self.is_queueing {
            it.queued = it.queued.saturating_add(1);
        } else {
            (it.age, it.calm) = (it.age.saturating_add(1), 0);
            if left < it.nearest {
                (it.nearest, it.stalled, it.trouble, it.deferrals) = (left, 0, 0, 0);
            } else {
                it.stalled = it.stalled.saturating_add(1);
                it.trouble = it.trouble.saturating_add((!self.is_scripted).into());
            }
        }
    }

    pub(super) fn status(&self, cell: Cell) -> Status {
        let Progress { waited, stalled, nearest, attempts, .. } = self.progress;
        match self.goal {
            _ if self.is_held => Status::Held,
            None => Status::Idle,
            Some(goal) if goal == cell => Status::Arrived,
            _ if self.slot == Some(cell) => Status::Settled,
            _ if self.path_state == PathState::Missing && waited > 0 => Status::Waiting,
            _ if self.path_state == PathState::Missing => Status::Moving,
            _ if self.path.is_empty() => Status::Unreachable,
            _ if stalled >= PATIENCE => Status::Stuck,
            // It keeps arriving, and being driven off again by a unit that it cannot pass.
            _ if nearest == 0 && attempts >= MOST_ATTEMPTS => Status::Stuck,
            _ => Status::Moving,
        }
    }
}
