//! All that a maze keeps for one kind of agent. Each part is made by the first search that needs it,
//! and kept up to date from then on.

mod cache;
mod edits;
mod patches;
mod view;

use alloc::vec::Vec;

use grid_core::Map;

pub(crate) use self::cache::{LayerRef, Layers};
pub(crate) use self::edits::Change;
pub(crate) use self::patches::Patches;
pub(crate) use self::view::View;
use crate::SearchError;
use crate::history::History;
use crate::movement::Agent;
use crate::prepared::{Components, Tables};
use crate::space::{Cheapest, ConfigSpace, Profile};
use crate::sync::Lazy;
use crate::uniform::Index;

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) space: ConfigSpace,
    cheapest: Lazy<Cheapest>,
    pub(crate) index: Lazy<Index>,
    components: Lazy<Components>,
    /// For each formula that the maze was prepared for.
    pub(crate) tables: Vec<Tables>,
}

impl Layer {
    fn new(map: &Map, agent: Agent<'_>) -> Result<Self, SearchError> {
        let space = ConfigSpace::new(map, Profile::of(agent)?)?;
        let (cheapest, index, components, tables) = Default::default();
        Ok(Self { space, cheapest, index, components, tables })
    }

    /// Drops the parts that depend on the edits that came before, and not on the map alone.
    pub(crate) fn forget_history(&mut self) {
        self.index.reset();
        self.components.reset();
    }
}

/// A map, with what is known of it whatever the agent.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    pub(crate) map: Map,
    /// The thin walls and the portals that are one-way.
    pub(crate) one_way: usize,
    /// The least scale of any edge, or 1 if that is less, and how many edges have it.
    pub(crate) least_scale: Lazy<(f64, usize)>,
    pub(crate) history: History,
}

impl Ground {
    pub(crate) fn new(map: Map) -> Self {
        let (least_scale, history) = Default::default();
        let one_way = map.thin_walls().filter(|&(from, to)| !map.has_thin_wall(to, from)).count()
            + one_way_portals(&map);
        Self { map, one_way, least_scale, history }
    }

    pub(crate) fn stamp(&self) -> u64 {
        self.history.stamp(&self.map)
    }

    #[inline]
    fn least_scale(&self) -> f64 {
        let least = || self.map.edges().map(|(.., edge)| edge.scale()).fold((1.0, 0), with_scale);
        if self.map.has_edge_costs() { self.least_scale.or_make(least).0 } else { 1.0 }
    }

    /// Takes in that one edge's scale has gone from `before` to `after`.
    pub(crate) fn exchange_scale(&mut self, before: f64, after: f64) {
        if let Some(least) = self.least_scale.get_mut() {
            *least = with_scale(*least, after);
            least.1 -= usize::from(before == least.0 && before < 1.0);
            if least.1 == 0 && least.0 < 1.0 {
                self.least_scale.reset();
            }
        }
    }
}

pub(crate) fn one_way_portals(map: &Map) -> usize {
    map.portals().iter().filter(|portal| !portal.is_two_way()).count()
}

fn with_scale((least, count): (f64, usize), scale: f64) -> (f64, usize) {
    if scale < least { (scale, 1) } else { (least, count + usize::from(scale == least)) }
}
