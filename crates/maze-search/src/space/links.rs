//! The moves that are not to a neighbour: portals, by cell and by tile.

use alloc::vec::Vec;
use core::ops::Range;

use grid_core::Map;

use super::graph::Flow;
use super::tiling::{Local, SIDE, Tiling};
use crate::cells::{Numbering, Spot};
use crate::memory::{OutOfMemory, zeros};
use crate::sort::{sort_by_key, sort_stably};

/// One way through a portal, seen from the end where a search stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) near: u32,
    pub(crate) far: u32,
    pub(crate) cost: f64,
}

impl Link {
    /// Its near end and its far end, and its cost.
    #[inline]
    pub(crate) fn ends(&self, numbering: &Numbering) -> ([Spot; 2], f64) {
        ([self.near, self.far].map(|end| numbering.spot(end)), self.cost)
    }
}

/// Up to 16 cells of one tile that links begin or end on. To a search over tiles it is one more side.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub(crate) tile: u32,
    pub(crate) ends: Vec<Local>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    /// For each flow, in order of near end.
    by_cell: [Vec<Link>; 2],
    /// In order of tile.
    pub(crate) groups: Vec<Group>,
    /// Each tile's first group, and then the number of groups. Empty if there is no link.
    first_groups: Vec<u32>,
    /// The least cost of any.
    pub(crate) cheapest: Option<f64>,
}

impl Links {
    pub(super) fn new(map: &Map) -> Result<Self, OutOfMemory> {
        if map.portals().is_empty() {
            return Ok(Self::default());
        }
        let (numbering, tiling) = (Numbering::new(map.size()), Tiling::of(map));
        let (mut forward, mut ends) = (Vec::new(), Vec::new());
        for portal in map.portals() {
            let spots = [portal.entrance(), portal.exit()].map(Spot::of);
            let ([near, far], cost) = (spots.map(|end| numbering.cell(end)), portal.cost());
            forward.push(Link { near, far, cost });
            forward.extend(portal.is_two_way().then_some(Link { near: far, far: near, cost }));
            ends.extend(spots.map(|end| tiling.owner(end)));
        }
        let backward = forward.iter().map(|&link| Link { near: link.far, far: link.near, ..link });
        let backward = backward.collect();
        let mut by_cell: [Vec<Link>; 2] = [forward, backward];
        by_cell.iter_mut().for_each(|links| sort_stably(links, |link| link.near));

        sort_by_key(&mut ends, |&end| end);
        ends.dedup();
        let groups = ends.chunk_by(|one, other| one.0 == other.0).flat_map(|run| run.chunks(SIDE));
        let groups: Vec<_> = groups
            .map(|run| Group { tile: run[0].0, ends: run.iter().map(|end| end.1).collect() })
            .collect();
        let mut first_groups = zeros(tiling.len() + 1)?;
        groups.iter().for_each(|group| first_groups[group.tile as usize + 1] += 1);
        (1..first_groups.len()).for_each(|tile| first_groups[tile] += first_groups[tile - 1]);
        let cheapest = by_cell[0].iter().map(|link| link.cost).reduce(f64::min);
        Ok(Self { by_cell, groups, first_groups, cheapest })
    }

    pub(crate) fn all(&self, flow: Flow) -> &[Link] {
        &self.by_cell[flow as usize]
    }

    /// Those out of `cell`, or into it.
    #[inline]
    pub(crate) fn at(&self, cell: u32, flow: Flow) -> &[Link] {
        let all = self.all(flow);
        let rest = &all[all.partition_point(|link| link.near < cell)..];
        &rest[..rest.iter().take_while(|link| link.near == cell).count()]
    }

    #[inline]
    pub(crate) fn groups_of(&self, tile: u32) -> Range<usize> {
        match self.first_groups.get(tile as usize..tile as usize + 2) {
            Some(&[first, end]) => first as usize..end as usize,
            _ => 0..0,
        }
    }

    /// The group and the lane of a tile's cell, if a link ends on it.
    #[inline]
    pub(crate) fn find(&self, (tile, local): (u32, Local)) -> Option<(usize, usize)> {
        let lane = |group: usize| self.groups[group].ends.iter().position(|&end| end == local);
        self.groups_of(tile).find_map(|group| Some((group, lane(group)?)))
    }
}
