//! The layers of one maze: all those that are prepared, and the latest few that are not.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Deref;
use core::sync::atomic::{AtomicBool, Ordering};

use grid_core::Map;

use super::{Change, Ground, Layer};
use crate::SearchError;
use crate::movement::Agent;
use crate::prepared::Tables;
use crate::space::Profile;
use crate::sync::{Lazy, Lock};

/// The first kinds of agent get layers that are found with no lock. Later ones take turns in the rest.
const FIXED: usize = 4;
const SPARE: usize = 8;
/// A layer that no search uses is dropped once keeping it up to date has cost as many cells as making
/// it again would, or this many. One that is prepared is kept for as long as its tables are of any use.
const LEAST_IDLE_CELLS: usize = 1 << 12;

/// A layer, and how long it has gone unused.
#[derive(Debug)]
pub(crate) struct Cached {
    layer: Layer,
    /// Whether it has been used since the last edit, and the cells that edits have reached since it was.
    is_used: AtomicBool,
    idle_cells: usize,
}

impl Cached {
    fn new(map: &Map, agent: Agent<'_>) -> Result<Self, SearchError> {
        Ok(Self { layer: Layer::new(map, agent)?, is_used: true.into(), idle_cells: 0 })
    }

    /// Notes that it is used, if it is the agent's.
    #[inline]
    fn serves(&self, agent: Agent<'_>) -> bool {
        let is_agents = self.layer.space.profile.is_of(agent);
        if is_agents {
            self.used();
        }
        is_agents
    }

    /// Its layer, which it notes is used.
    #[inline]
    fn used(&self) -> &Layer {
        // Threads would fight over the cache line if each search wrote to it.
        if !self.is_used.load(Ordering::Relaxed) {
            self.is_used.store(true, Ordering::Relaxed);
        }
        &self.layer
    }

    /// Says whether it is worth keeping.
    #[inline]
    fn note(&mut self, ground: &Ground, change: Change) -> bool {
        let idle = if core::mem::take(self.is_used.get_mut()) { 0 } else { self.idle_cells };
        self.idle_cells = idle + self.layer.cells_reached_by(change);
        let is_idle = idle > LEAST_IDLE_CELLS.max(ground.map.size().area());
        !(is_idle && self.layer.tables.iter_mut().all(Tables::is_ruined))
            && self.layer.note(ground, change).is_ok()
    }
}

impl Clone for Cached {
    fn clone(&self) -> Self {
        let is_used = self.is_used.load(Ordering::Relaxed).into();
        Self { layer: self.layer.clone(), is_used, idle_cells: self.idle_cells }
    }
}

/// A kind of agent that the maze is prepared for.
#[derive(Clone, Debug)]
struct Prepared {
    profile: Profile,
    cached: Lazy<Cached>,
    /// The tables that its layer begins with, if that was dropped and is made again.
    empty_tables: Vec<Tables>,
}

impl Prepared {
    #[inline]
    fn cached(&self, map: &Map, agent: Agent<'_>) -> Result<&Cached, SearchError> {
        self.cached.or_try(|| {
            let mut cached = Cached::new(map, agent)?;
            cached.layer.tables.clone_from(&self.empty_tables);
            Ok(cached)
        })
    }

    #[inline]
    fn note(&mut self, ground: &Ground, change: Change) {
        if let Some(cached) = self.cached.get_mut()
            && !cached.note(ground, change)
        {
            let emptied = |tables: &Tables| tables.emptied(ground.history.count());
            self.empty_tables = cached.layer.tables.iter().map(emptied).collect();
            self.cached.reset();
        }
    }
}

pub(crate) enum LayerRef<'a> {
    Borrowed(&'a Layer),
    Spare(Arc<Cached>),
}

impl Deref for LayerRef<'_> {
    type Target = Layer;

    #[inline]
    fn deref(&self) -> &Layer {
        match self {
            Self::Borrowed(layer) => layer,
            Self::Spare(cached) => &cached.layer,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layers {
    prepared: Vec<Prepared>,
    fixed: [Lazy<Box<Cached>>; FIXED],
    /// The oldest first.
    spare: Lock<Vec<Arc<Cached>>>,
}

impl Layers {
    #[inline]
    pub(crate) fn of(&self, map: &Map, agent: Agent<'_>) -> Result<LayerRef<'_>, SearchError> {
        if let Some(prepared) = self.prepared.iter().find(|kind| kind.profile.is_of(agent)) {
            return Ok(LayerRef::Borrowed(prepared.cached(map, agent)?.used()));
        }
        match self.fixed.iter().filter_map(Lazy::get).find(|cached| cached.serves(agent)) {
            Some(cached) => Ok(LayerRef::Borrowed(&cached.layer)),
            None => self.find_or_make(map, agent),
        }
    }

    #[cold]
    fn find_or_make(&self, map: &Map, agent: Agent<'_>) -> Result<LayerRef<'_>, SearchError> {
        if let Some(cached) = self.spare.read().iter().find(|cached| cached.serves(agent)) {
            return Ok(LayerRef::Spare(Arc::clone(cached)));
        }
        // Another thread may fill a slot first, for this agent or another.
        for slot in &self.fixed {
            let cached = slot.or_try(|| Cached::new(map, agent).map(Box::new))?;
            if cached.serves(agent) {
                return Ok(LayerRef::Borrowed(&cached.layer));
            }
        }
        let (cached, mut spare) = (Arc::new(Cached::new(map, agent)?), self.spare.write());
        if spare.len() == SPARE {
            spare.remove(0);
        }
        spare.push(Arc::clone(&cached));
        Ok(LayerRef::Spare(cached))
    }

    /// Has the agent's layer kept for its tables.
    pub(crate) fn keep(&mut self, map: &Map, agent: Agent<'_>) -> Result<&mut Layer, SearchError> {
        let fixed =
            self.fixed.iter_mut().filter(|slot| slot.get().is_some_and(|it| it.serves(agent)));
        fixed.for_each(Lazy::reset);
        self.spare.get_mut().retain(|cached| !cached.serves(agent));
        let known = self.prepared.iter().position(|kind| kind.profile.is_of(agent));
        let at = known.unwrap_or(self.prepared.len());
        if known.is_none() {
            let (cached, empty_tables) = Default::default();
            self.prepared.push(Prepared { profile: Profile::of(agent)?, cached, empty_tables });
        }
        self.prepared[at].cached(map, agent)?.used();
        let cached = self.prepared[at].cached.get_mut();
        cached.map(|cached| &mut cached.layer).ok_or(SearchError::OutOfMemory)
    }

    /// Brings each layer up to date. One that lacks the memory for that is dropped.
    #[inline]
    pub(crate) fn note(&mut self, ground: &Ground, change: Change) {
        // A maze that is being filled cell by cell has no layers yet.
        let has_fixed = self.fixed.iter().any(|slot| slot.get().is_some());
        if has_fixed || !self.prepared.is_empty() || !self.spare.get_mut().is_empty() {
            self.note_in_each(ground, change);
        }
    }

    fn note_in_each(&mut self, ground: &Ground, change: Change) {
        self.prepared.iter_mut().for_each(|kind| kind.note(ground, change));
        for slot in &mut self.fixed {
            if slot.get_mut().is_some_and(|cached| !cached.note(ground, change)) {
                slot.reset();
            }
        }
        self.spare.get_mut().retain_mut(|cached| Arc::make_mut(cached).note(ground, change));
    }
}
