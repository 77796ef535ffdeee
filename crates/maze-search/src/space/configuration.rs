//! A map as one kind of agent meets it: where it can stand, and the moves out of every cell.
//!
//! In this *configuration space* any agent is one cell large, so no search needs to know its shape.

use alloc::vec::Vec;
use core::array;
use core::mem::replace;

use grid_core::{BitGrid, Map};
use grid_geometry::{Direction8, Point};

use super::cell_costs;
use super::footprint::Footprint;
use super::graph::Flow;
use super::links::{Link, Links};
use super::moves::{self, hex_heading};
use super::profile::Profile;
use super::tiling::Tiling;
use crate::Diagonals;
use crate::cells::{DirectionSet, Numbering, Rect, Spot, between, flanks};
use crate::heuristic::Plane;
use crate::memory::{OutOfMemory, refill, zeros};
use crate::movement::AreaCosts;

#[derive(Clone, Debug)]
pub(crate) struct ConfigSpace {
    pub(crate) profile: Profile,
    pub(crate) numbering: Numbering,
    pub(crate) tiling: Tiling,
    pub(crate) plane: Plane,
    pub(crate) blocked: BitGrid,
    /// For every cell, blocked or not, the moves to open neighbours.
    pub(crate) moves: Vec<u8>,
    pub(crate) links: Links,
    pub(super) footprint: Footprint,
    /// The map's walls and the areas that block this agent, if any area does.
    walls: Option<BitGrid>,
    /// What each point costs, where that can differ from the map's own cost.
    costs: Option<Vec<f64>>,
    /// For each straight direction, the points from which a thin wall stops a large agent.
    fenced: Option<[BitGrid; 4]>,
    /// A bit for each cell with a portal or a move across the edge. Empty if there is none.
    irregular: Vec<u64>,
}

impl ConfigSpace {
    pub(crate) fn new(map: &Map, profile: Profile) -> Result<Self, OutOfMemory> {
        let (size, whole) = (map.size(), Rect::of(map.size()));
        let moves = zeros(size.area())?;
        let footprint = Footprint::new(map, profile.side, profile.clearance);
        let walls = profile.area_costs().filter(|areas| areas.blocks_any());
        let walls = walls.map(|areas| BitGrid::from_fn(size, |at| is_wall(map, Some(areas), at)));
        let (blocked, fenced) = if footprint.is_one_cell() {
            (walls.as_ref().unwrap_or(map.walls()).clone(), None)
        } else {
            let survey = footprint.survey(map, walls.as_ref().unwrap_or(map.walls()), whole);
            (survey.blocked, survey.fenced)
        };
        let mut space = Self {
            profile,
            numbering: Numbering::new(size),
            tiling: Tiling::of(map),
            plane: Plane::of(map),
            blocked,
            moves,
            links: Links::default(),
            footprint,
            walls,
            costs: None,
            fenced,
            irregular: Vec::new(),
        };
        moves::fill(&mut space.moves, &space.blocked, (map.hex(), space.profile.diagonals));
        space.refresh_exceptions(map);
        space.update_links(map)?;
        space.make_costs(map)?;
        Ok(space)
    }

    /// Mends the moves that [`moves::fill`] knows nothing of.
    fn refresh_exceptions(&mut self, map: &Map) {
        if self.has_step_limits(map) {
            return self.refresh(map, Rect::of(map.size()));
        }
        seams(map).for_each(|line| self.refresh(map, line));
        let Some(masks) = map.thin_wall_masks() else { return };
        let mut stale = BitGrid::new(map.size());
        for (cell, _) in (0..).zip(masks.as_slice()).filter(|&(_, &mask)| mask != 0) {
            let near = Rect::at(self.numbering.spot(cell)).grown(self.profile.side + 1, 2).spots();
            near.filter_map(|spot| inside(map, spot))
                .for_each(|spot| stale.set(spot.point(), true));
        }
        stale.points().for_each(|point| self.refresh(map, Rect::at(Spot::of(point))));
    }

    /// Takes in that the map has other portals.
    pub(crate) fn update_links(&mut self, map: &Map) -> Result<(), OutOfMemory> {
        self.links = Links::new(map)?;
        if map.wraps() || !map.portals().is_empty() {
            self.irregular = zeros(map.size().area().div_ceil(64))?;
        }
        let seams = seams(map).flat_map(Rect::spots).map(|spot| self.numbering.cell(spot));
        let links = self.links.all(Flow::Forward).iter();
        for cell in seams.chain(links.flat_map(|link| [link.near, link.far])) {
            self.irregular[cell as usize / 64] |= 1 << (cell % 64);
        }
        Ok(())
    }

    /// Makes the table of costs, if the map's own will not do.
    fn make_costs(&mut self, map: &Map) -> Result<(), OutOfMemory> {
        let (areas, side) = (self.profile.area_costs(), self.profile.side as usize);
        if side > 1 && map.costs().is_some() || areas.is_some_and(AreaCosts::changes_any_cost) {
            self.costs = Some(cell_costs::survey(map, areas, side, Rect::of(map.size()))?);
        }
        Ok(())
    }

    /// What each point costs. Empty if all cost 1.
    #[inline]
    pub(crate) fn costs<'a>(&'a self, map: &'a Map) -> &'a [f64] {
        self.costs.as_deref().or(map.costs().map(|costs| costs.as_slice())).unwrap_or_default()
    }

    /// The cells that are walls to this agent, before its size and its clearance.
    pub(super) fn walls<'a>(&'a self, map: &'a Map) -> &'a BitGrid {
        self.walls.as_ref().unwrap_or(map.walls())
    }

    /// Up to `count` open cells from all over the maze, which depend on nothing but where it is open.
    #[inline]
    pub(crate) fn sample(&self, count: usize) -> impl Iterator<Item = u32> {
        /// 2⁶⁴ over the golden ratio, whose multiples spread evenly.
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        (1..=count as u64).filter_map(|at| {
            let cell = (((at.wrapping_mul(GOLDEN) >> 32) * self.moves.len() as u64) >> 32) as u32;
            let spot = self.numbering.spot(cell);
            let walls = self.blocked.word(spot.point()).trailing_ones();
            (walls < u64::BITS && spot.x as u32 + walls < self.numbering.size.width())
                .then_some(cell + walls)
        })
    }

    /// Whether the heights block any move.
    #[inline]
    pub(crate) fn has_step_limits(&self, map: &Map) -> bool {
        map.heights().is_some() && self.profile.limits_steps()
    }

    fn refresh(&mut self, map: &Map, rect: Rect) {
        for spot in rect.spots().filter_map(|spot| inside(map, spot)) {
            let fits = |spot| self.fits(spot);
            let is_legal = |direction| self.passes(map, spot, direction, fits).is_some_and(fits);
            self.moves[self.numbering.cell(spot) as usize] = DirectionSet::ALL.keep(is_legal).0;
        }
    }

    /// The diagonal moves that pass a corner of the neighbour which lies `toward` from their start.
    pub(super) fn diagonals_past(&self, toward: Direction8) -> DirectionSet {
        if toward.is_diagonal() || self.profile.diagonals == Diagonals::Never {
            return DirectionSet::default();
        }
        let [one, other] = flanks(toward).map(|side| between(toward, side));
        DirectionSet::default().with(one).with(other)
    }

    /// Takes in that the agent now fits at `spot`, or no longer does. That bears only on the moves into
    /// it, and those past its corners.
    fn refresh_beside(&mut self, map: &Map, spot: Spot) {
        let is_open = self.fits(spot);
        for inward in Direction8::ALL {
            let Some(from) = inside(map, spot.step(inward, -1)) else { continue };
            let (cell, stale) =
                (self.numbering.cell(from), self.diagonals_past(inward).with(inward));
            let (moves, fits) = (self.moves_of(cell), |spot| self.fits(spot));
            let may_be_legal = match self.profile.diagonals {
                _ if is_open => stale,
                Diagonals::Never | Diagonals::NoCorners => DirectionSet::default(),
                _ => stale.and(moves).without(inward),
            };
            let legal =
                may_be_legal.keep(|way| self.passes(map, from, way, fits).is_some_and(fits));
            self.moves[cell as usize] = moves.0 & !stale.0 | legal.0;
        }
    }

    #[inline]
    pub(crate) fn fits(&self, spot: Spot) -> bool {
        self.numbering.size.contains(spot.point()) && !self.blocked.get(spot.point())
    }

    #[inline]
    pub(crate) fn moves_of(&self, cell: u32) -> DirectionSet {
        DirectionSet(self.moves[cell as usize])
    }

    #[inline]
    pub(crate) fn is_irregular(&self, cell: u32) -> bool {
        self.irregular.get(cell as usize / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    /// The portals out of `cell` or into it.
    #[inline]
    pub(crate) fn links_at(&self, cell: u32, flow: Flow) -> &[Link] {
        if self.is_irregular(cell) { self.links.at(cell, flow) } else { &[] }
    }

    /// Where a move leads if the map's shape, its thin walls, its heights and the corner rule allow
    /// it, whether or not the agent `fits` at either end.
    pub(super) fn passes(
        &self,
        map: &Map,
        from: Spot,
        direction: Direction8,
        fits: impl Fn(Spot) -> bool,
    ) -> Option<Spot> {
        // On a map that wraps in one cell, a step may lead nowhere.
        let to = inside(map, from.step(direction, 1)).filter(|&to| to != from)?;
        let is_fenced = |from: Spot, direction: Direction8, to: Spot| match &self.fenced {
            Some(fenced) => fenced[direction as usize].get(from.point()),
            None => map.has_thin_wall(from.point(), to.point()),
        };
        let is_allowed = match map.hex() {
            Some(hex) => {
                hex_heading(hex, from, direction).is_some() && !is_fenced(from, direction, to)
            }
            None if !direction.is_diagonal() => !is_fenced(from, direction, to),
            None => {
                let [one, other] = flanks(direction);
                let [one, other] = [(one, other), (other, one)].map(|(first, then)| {
                    let middle = inside(map, from.step(first, 1)).unwrap_or(from);
                    let is_fenced = is_fenced(from, first, middle) || is_fenced(middle, then, to);
                    (is_fenced, !is_fenced && fits(middle))
                });
                // Squeezing past the end of a thin wall needs the other side open, under any rule.
                self.profile.diagonals.passes(one.1, other.1)
                    && (one.1 | other.1 | !(one.0 | other.0))
            }
        };
        (is_allowed && !self.is_too_steep(map, from, direction)).then_some(to)
    }

    #[inline]
    fn is_too_steep(&self, map: &Map, corner: Spot, direction: Direction8) -> bool {
        let Profile { side, max_climb, max_drop, .. } = self.profile;
        let height = |spot| inside(map, spot).and_then(|spot| map.height_at(spot.point()));
        let rise = |part: Spot| Some(height(part.step(direction, 1))? - height(part)?);
        let mut rises = Rect::at(corner).grown(0, side - 1).spots().filter_map(rise);
        self.has_step_limits(map) && rises.any(|rise| rise > max_climb || -rise > max_drop)
    }

    /// The points whose moves or costs an edit of the cell at `spot` may change. Some may be outside.
    pub(crate) fn reach_of(&self, spot: Spot) -> Rect {
        let Rect { low, high } = self.footprint.extent;
        Rect::at(spot).grown(2 - low.x, 2 + high.x)
    }

    /// Whether the cell at `spot` has been put in an area that blocks this agent, or taken out of one.
    pub(crate) fn has_area_changed_wall(&self, map: &Map, spot: Spot) -> bool {
        let is_wall = is_wall(map, self.profile.area_costs(), spot.point());
        self.walls.as_ref().is_some_and(|walls| walls.get(spot.point()) != is_wall)
    }

    /// Takes in that the cell at `spot` may have become a wall or stopped being one, or, if it
    /// `has_new_fence`, that a thin wall has changed there. `each` sees every point that this opens or
    /// blocks, one at a time, with the moves as they then are.
    pub(crate) fn update_walls(
        &mut self,
        map: &Map,
        (spot, has_new_fence): (Spot, bool),
        mut each: impl FnMut(&Self, Spot),
    ) {
        let is_wall = is_wall(map, self.profile.area_costs(), spot.point());
        self.walls.iter_mut().for_each(|walls| walls.set(spot.point(), is_wall));
        let mut set = |space: &mut Self, spot: Spot, is_blocked: bool| {
            if space.blocked.get(spot.point()) != is_blocked {
                space.blocked.set(spot.point(), is_blocked);
                space.refresh_beside(map, spot);
                each(space, spot);
            }
        };
        if self.footprint.is_one_cell() {
            return set(self, spot, is_wall);
        } else if is_wall && !has_new_fence {
            let runs = Vec::from_iter(self.footprint.blocked_by(map, spot, 1));
            let spots = runs.into_iter().flat_map(Rect::spots).filter_map(|spot| inside(map, spot));
            return spots.for_each(|spot| set(self, spot, true));
        }
        let window = self.reach_of(spot).grown(-1, -1);
        let survey = self.footprint.survey(map, self.walls(map), window);
        let points = || {
            let both = window.spots().zip(survey.blocked.size().points());
            both.filter_map(|(spot, point)| Some((inside(map, spot)?, point)))
        };
        match &survey.fenced {
            Some(found) => {
                let blank = || array::from_fn(|_| BitGrid::new(map.size()));
                for (ours, found) in self.fenced.get_or_insert_with(blank).iter_mut().zip(found) {
                    points().for_each(|(spot, point)| ours.set(spot.point(), found.get(point)));
                }
            }
            None => self.fenced = None,
        }
        points().for_each(|(spot, point)| set(self, spot, survey.blocked.get(point)));
    }

    /// Takes in that a thin wall or a height at `spot` has changed.
    pub(crate) fn update_moves(&mut self, map: &Map, spot: Spot) {
        self.refresh(map, self.reach_of(spot));
    }

    /// Takes in that the cell at `spot`, whose own cost was `before`, has another cost or area. `each`
    /// sees every point whose cost changes, with the old cost and the new.
    pub(crate) fn update_costs(
        &mut self,
        map: &Map,
        (spot, before): (Spot, f64),
        mut each: impl FnMut(&Self, Spot, [f64; 2]),
    ) -> Result<(), OutOfMemory> {
        let (areas, side) = (self.profile.area_costs(), self.profile.side);
        if side == 1 {
            let (cell, cost) = (self.numbering.cell(spot), cell_costs::own_cost(map, areas, spot));
            let kept = self.costs.as_mut().map(|costs| replace(&mut costs[cell as usize], cost));
            each(self, spot, [kept.unwrap_or(before), cost]);
            return Ok(());
        } else if self.costs.is_none() && map.costs().is_none() {
            return Ok(());
        }
        let window = Rect::at(spot).grown(side - 1, 0);
        for (spot, cost) in
            window.spots().zip(cell_costs::survey(map, areas, side as usize, window)?)
        {
            let Some(spot) = inside(map, spot) else { continue };
            let costs = self.costs.get_or_insert_default();
            if costs.is_empty() {
                refill(costs, map.size().area(), 1.0)?;
            }
            let before = replace(&mut costs[self.numbering.cell(spot) as usize], cost);
            each(self, spot, [before, cost]);
        }
        Ok(())
    }

    pub(crate) fn is_one_cell(&self) -> bool {
        self.footprint.is_one_cell()
    }
}

fn is_wall(map: &Map, areas: Option<&AreaCosts>, point: Point) -> bool {
    map.is_wall(point) || areas.zip(map.area(point)).is_some_and(|(areas, area)| areas.blocks(area))
}

/// The lines of cells that have a move across the edge of the map.
fn seams(map: &Map) -> impl Iterator<Item = Rect> + use<> {
    let Rect { low, high } = Rect::of(map.size());
    let (right, bottom) = (Spot { x: high.x, y: 0 }, Spot { x: 0, y: high.y });
    let columns = map.wrap().x().then_some([(low, bottom), (right, high)]);
    let rows = map.wrap().y().then_some([(low, right), (bottom, high)]);
    columns.into_iter().chain(rows).flatten().map(|(low, high)| Rect { low, high })
}

/// `spot` if it is on the map, or where it wraps to.
#[inline]
pub(crate) fn inside(map: &Map, spot: Spot) -> Option<Spot> {
    if map.size().contains(spot.point()) {
        return Some(spot);
    }
    let wrapped = map.wrap().apply(map.size(), spot.point());
    map.size().contains(wrapped).then(|| Spot::of(wrapped))
}
