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
use crate::sync::{Lazy, Lock};

/// The first kinds of agent get layers that are found with no lock. Later ones take turns in the rest.
const FIXED: usize = 4;
const SPARE: usize = 8;
/// A layer that no search uses is dropped once keeping it up to date has cost as many cells as making
/// it again would, or this many.
const LEAST_IDLE_CELLS: usize = 1 << 12;

/// A layer that is not prepared.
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
        // Threads would fight over the cache line if each search wrote to it.
        if is_agents && !self.is_used.load(Ordering::Relaxed) {
            self.is_used.store(true, Ordering::Relaxed);
        }
        is_agents
    }

    /// Says whether it is worth keeping.
    #[inline]
    fn note(&mut self, ground: &Ground, change: Change) -> bool {
        let idle = if core::mem::take(self.is_used.get_mut()) { 0 } else { self.idle_cells };
        self.idle_cells = idle + self.layer.cells_reached_by(change);
        idle <= LEAST_IDLE_CELLS.max(ground.map.size().area())
            && self.layer.note(ground, change).is_ok()
    }
}

impl Clone for Cached {
    fn clone(&self) -> Self {
        let is_used = self.is_used.load(Ordering::Relaxed).into();
        Self { layer: self.layer.clone(), is_used, idle_cells: self.idle_cells }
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
    pub(crate) prepared: Vec<Layer>,
    fixed: [Lazy<Box<Cached>>; FIXED],
    /// The oldest first.
    spare: Lock<Vec<Arc<Cached>>>,
}

impl Layers {
    #[inline]
    pub(crate) fn of(&self, map: &Map, agent: Agent<'_>) -> Result<LayerRef<'_>, SearchError> {
        let prepared = self.prepared.iter().find(|layer| layer.space.profile.is_of(agent));
        let fixed = || self.fixed.iter().filter_map(Lazy::get).find(|cached| cached.serves(agent));
        match prepared.or_else(|| Some(&fixed()?.layer)) {
            Some(layer) => Ok(LayerRef::Borrowed(layer)),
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

    /// Has the agent's layer kept for good, and gives its place among those that are.
    pub(crate) fn keep(&mut self, map: &Map, agent: Agent<'_>) -> Result<usize, SearchError> {
        if let Some(at) = self.prepared.iter().position(|layer| layer.space.profile.is_of(agent)) {
            return Ok(at);
        }
        let fixed =
            self.fixed.iter_mut().filter(|slot| slot.get().is_some_and(|it| it.serves(agent)));
        fixed.for_each(Lazy::reset);
        self.spare.get_mut().retain(|cached| !cached.serves(agent));
        self.prepared.push(Layer::new(map, agent)?);
        Ok(self.prepared.len() - 1)
    }

    /// Brings each layer up to date. One that lacks the memory for that is dropped.
    #[inline]
    pub(crate) fn note(&mut self, ground: &Ground, change: Change) {
        self.prepared.retain_mut(|layer| layer.note(ground, change).is_ok());
        for slot in &mut self.fixed {
            if slot.get_mut().is_some_and(|cached| !cached.note(ground, change)) {
                slot.reset();
            }
        }
        self.spare.get_mut().retain_mut(|cached| Arc::make_mut(cached).note(ground, change));
    }
}
