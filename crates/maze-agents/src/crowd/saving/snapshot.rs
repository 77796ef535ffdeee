//! What a crowd is in the middle of: its paths, its priorities and its unfinished searches.

use alloc::boxed::Box;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::soundness::{self, check_cells, ensure};
use super::stored::SavedSnapshot;
use crate::crowd::avoidance::jams::{Attempt, Subproblem};
use crate::crowd::avoidance::scripts::Script;
use crate::crowd::error::CrowdError;
use crate::crowd::flags::Flag;
use crate::crowd::member::{Member, PathState, Progress, Retreat};
use crate::crowd::navigation::search_tree::Node;
use crate::crowd::navigation::space::KindId;
use crate::crowd::path::Path;
use crate::crowd::roster::Crowd;
use crate::crowd::routing::flow_field::FlowField;
use crate::crowd::routing::validation::Validation;
use crate::crowd::unit::Unit;
use crate::crowd::world::World;
use crate::pibt::Cell;

/// Raise it whenever a type that [`Snapshot`] holds, or the planner of jams, changes. A crowd that
/// was saved with another revision opens without its snapshot, and its units find new paths.
const REVISION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(super) struct Snapshot {
    seed: u64,
    /// In the order of the saved units.
    members: Vec<MemberState>,
    changed: Vec<Cell>,
    validation: Validation,
    is_unsettled: bool,
    cursor: usize,
    debt: u32,
    field: Option<FieldState>,
    scripts: Vec<Script>,
    /// The jam that is being planned for, and the slices that its planner has had.
    jam: Option<(Subproblem, u32)>,
}

#[derive(Serialize, Deserialize)]
struct MemberState {
    slot: Option<Cell>,
    path: Path,
    path_state: PathState,
    is_unvalidated: bool,
    retreat: Option<Box<Retreat>>,
    progress: Progress,
}

#[derive(Serialize, Deserialize)]
struct FieldState {
    kind: KindId,
    goal: Cell,
    nodes: Vec<Node>,
    queues: [Vec<u32>; 2],
    bound: f64,
    is_outdated: bool,
}

impl Snapshot {
    pub(super) fn of(Crowd { world, ticker, seed, .. }: &Crowd) -> Self {
        Self {
            seed: *seed,
            members: world.members.iter().map(MemberState::of).collect(),
            changed: world.flags.changed.clone(),
            validation: ticker.validation.clone(),
            is_unsettled: world.slots.is_unsettled,
            cursor: ticker.router.cursor,
            debt: ticker.router.debt,
            field: ticker.router.field.as_ref().map(FieldState::of),
            scripts: ticker.jams.scripts.0.clone(),
            jam: ticker.jams.attempt.as_ref().map(|it| (it.subproblem.clone(), it.slices)),
        }
    }

    pub(super) fn encode(&self) -> SavedSnapshot {
        let bytes = postcard::to_allocvec(self).expect("every list knows its length");
        SavedSnapshot { revision: REVISION, bytes }
    }

    pub(super) fn decode(saved: &SavedSnapshot) -> Result<Option<Self>, CrowdError> {
        let snapshot = (saved.revision == REVISION).then(|| postcard::from_bytes(&saved.bytes));
        snapshot
            .transpose()
            .map_err(|_| CrowdError::Damaged { reason: "its snapshot cannot be read" })
    }

    /// `crowd` has its units and their goals, and has made no tick.
    pub(super) fn apply(self, crowd: &mut Crowd) -> Result<(), CrowdError> {
        let Crowd { world, ticker, seed, .. } = crowd;
        ensure(self.members.len() == world.members.len(), "its snapshot is of other units")?;
        self.members.into_iter().enumerate().try_for_each(|(index, it)| it.apply(world, index))?;

        check_cells(world, self.changed.iter().chain(&self.validation.cells).copied())?;
        self.changed.into_iter().for_each(|cell| world.flags.note_change(cell));
        for &cell in &self.validation.cells {
            world.flags.set(cell, Flag::IN_VALIDATION, true);
        }
        (*seed, ticker.validation) = (self.seed, self.validation);
        world.slots.is_unsettled = self.is_unsettled;
        (ticker.router.cursor, ticker.router.debt) = (self.cursor, self.debt);
        ticker.router.field = self.field.map(|field| field.build(world)).transpose()?;

        self.scripts.iter().try_for_each(|script| mark_scripted(world, script.unit))?;
        soundness::check_scripts(world, &self.scripts)?;
        if let Some((subproblem, slices)) = self.jam {
            subproblem.tasks.iter().try_for_each(|task| mark_scripted(world, task.0))?;
            soundness::check_jam(world, &subproblem, &self.scripts)?;
            let replay = |mut it: Attempt| (0..slices).all(|_| it.go_on()).then(|| Box::new(it));
            ticker.jams.attempt = Attempt::new(subproblem, &world.space).and_then(replay);
            ensure(ticker.jams.attempt.is_some(), "a jam's planning does not replay")?;
        }
        ticker.jams.scripts.0 = self.scripts;
        Ok(())
    }
}

fn mark_scripted(world: &mut World, unit: Unit) -> Result<(), CrowdError> {
    let member = world.indices.get(&unit).map(|&index| &mut world.members[index]);
    let member = member.filter(|it| it.is_pushable() && !it.is_scripted);
    member.ok_or(CrowdError::Damaged { reason: "a jam's unit cannot take part" })?.is_scripted =
        true;
    Ok(())
}

impl MemberState {
    fn of(member: &Member) -> Self {
        let Member { slot, path, path_state, is_unvalidated, retreat, progress, .. } =
            member.clone();
        Self { slot, path, path_state, is_unvalidated, retreat, progress }
    }

    fn apply(self, world: &mut World, index: usize) -> Result<(), CrowdError> {
        let Self { slot, path, path_state, is_unvalidated, retreat, progress } = self;
        for path in [&path].into_iter().chain(retreat.as_ref().map(|it| &it.path)) {
            check_cells(world, path.cells())?;
            let is_joined = path.ahead(0).is_none_or(|start| start == world.cell(index));
            ensure(is_joined, "a path does not begin at its unit")?;
        }
        check_cells(world, slot)?;
        let is_taken = |slot| world.touches(index, slot, Flag::SLOT);
        ensure(!slot.is_some_and(is_taken), "two units are to rest on one cell")?;
        let member = &mut world.members[index];
        let has_plans = slot.is_some() || !path.is_empty() || path_state > PathState::Fresh;
        let is_allowed = match member.is_held {
            true => !has_plans && retreat.is_none(),
            false => !has_plans || member.goal.is_some(),
        };
        ensure(is_allowed, "a unit that is held or idle has a path")?;
        (member.path, member.path_state, member.is_unvalidated) =
            (path, path_state, is_unvalidated);
        (member.retreat, member.progress) = (retreat, progress);
        world.set_slot(index, slot);
        Ok(())
    }
}

impl FieldState {
    fn of(field: &FlowField) -> Self {
        let FlowField { kind, goal, bound, is_outdated, .. } = *field;
        let (nodes, queues) =
            (field.tree.nodes.clone(), [field.round.clone(), field.later.clone()]);
        Self { kind, goal, nodes, queues, bound, is_outdated }
    }

    fn build(self, world: &World) -> Result<FlowField, CrowdError> {
        soundness::check_kind(world, self.kind)?;
        check_cells(world, [self.goal])?;
        let tree = soundness::checked_tree(world, &self.nodes)?;
        let is_queue = self.queues.iter().flatten().all(|&it| (it as usize) < self.nodes.len());
        ensure(is_queue, "a field's queue names no cell")?;
        let mut field = FlowField::new(self.kind, self.goal, tree, self.queues);
        (field.bound, field.is_outdated) = (self.bound, self.is_outdated);
        Ok(field)
    }
}
