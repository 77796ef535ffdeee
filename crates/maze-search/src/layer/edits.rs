//! Keeps a layer up to date with one edit of the map.

use super::{Ground, Layer};
use crate::cells::Spot;
use crate::memory::OutOfMemory;
use crate::movement::Gait;
use crate::prepared::Components;
use crate::space::{ConfigSpace, Flow, MazeGraph, inside};

/// What has changed on the map.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    Wall(Spot),
    /// A cell's cost has changed: what it was, and whether it is the map's first cost other than 1.
    Cost {
        spot: Spot,
        before: f64,
        is_first: bool,
    },
    Area(Spot),
    Height(Spot),
    ThinWall {
        from: Spot,
        is_wall: bool,
    },
    Edge {
        from: Spot,
        eases: bool,
    },
    /// A portal between these cells has come or gone.
    Portal([Spot; 2]),
}

impl Layer {
    /// About how many cells [`Layer::note`] works through.
    #[inline]
    pub(super) fn cells_reached_by(&self, change: Change) -> usize {
        match change {
            Change::Cost { .. } => self.space.profile.side.pow(2) as usize,
            Change::Portal(_) => self.space.moves.len() / 64,
            _ => self.space.reach_of(Spot::default()).sides().iter().product(),
        }
    }

    #[inline]
    pub(super) fn note(&mut self, ground: &Ground, change: Change) -> Result<(), OutOfMemory> {
        match change {
            Change::Wall(spot) => self.note_walls(ground, spot),
            Change::Cost { spot, before, is_first } => {
                if is_first {
                    self.cheapest.reset();
                }
                self.note_costs(ground, spot, before)?;
            }
            Change::Area(spot) => {
                self.note_costs(ground, spot, ground.map.cost(spot.point()).unwrap_or(1.0))?;
                self.note_walls(ground, spot);
            }
            Change::Height(spot) => self.note_height(ground, spot),
            Change::ThinWall { from, is_wall } => self.note_thin_wall(ground, from, is_wall),
            Change::Edge { from, eases } => self.spoil_tables_around(ground, from, eases),
            Change::Portal(ends) => {
                self.space.update_links(&ground.map)?;
                self.components.reset();
                self.tables.iter_mut().for_each(|tables| tables.note_links(&self.space, ends));
            }
        }
        Ok(())
    }

    #[inline]
    fn note_costs(&mut self, ground: &Ground, spot: Spot, before: f64) -> Result<(), OutOfMemory> {
        let Self { space, cheapest, tables, .. } = self;
        let mut is_known = true;
        space.update_costs(&ground.map, (spot, before), |space, spot, [before, after]| {
            if before == after {
                return;
            }
            tables.iter_mut().for_each(|tables| tables.note_edit(space, spot, after < before));
            if let Some(cheapest) = cheapest.get_mut().filter(|_| is_known && space.fits(spot)) {
                cheapest.add(after);
                is_known = cheapest.remove(before);
            }
        })?;
        if !is_known {
            cheapest.reset();
        }
        Ok(())
    }

    fn note_walls(&mut self, ground: &Ground, spot: Spot) {
        let (Self { space, cheapest, index, components, tables }, map) = (self, &ground.map);
        space.update_walls(map, spot, |space, spot| {
            let (cell, is_open) = (space.numbering.cell(spot), space.fits(spot));
            tables.iter_mut().for_each(|tables| tables.note_edit(space, spot, is_open));
            // The link from a cell that has opened may make a way through the tile at its far end.
            let links = [Flow::Forward, Flow::Backward].map(|flow| space.links_at(cell, flow));
            for far in links.into_iter().flatten().filter(|_| is_open).map(|link| link.far) {
                tables
                    .iter_mut()
                    .for_each(|tables| tables.note_edit(space, space.numbering.spot(far), true));
            }
            if let (Some(known), Some(&cost)) =
                (cheapest.get_mut(), space.costs(map).get(cell as usize))
            {
                if is_open {
                    known.add(cost);
                } else if !known.remove(cost) {
                    cheapest.reset();
                }
            }
            match index.get_mut() {
                Some(_) if map.has_thin_walls() || space.has_step_limits(map) => index.reset(),
                Some(index) => index.update(space, spot),
                None => {}
            }
            let has_link = links.iter().any(|links| !links.is_empty());
            match components.get_mut() {
                Some(known) if is_open => known.open(topology(ground, space), spot),
                Some(known) if !has_link && !known.is_worn() => {
                    known.split(topology(ground, space), spot)
                }
                _ => components.reset(),
            }
        });
    }

    fn note_height(&mut self, ground: &Ground, spot: Spot) {
        if self.space.has_step_limits(&ground.map) {
            self.components.reset();
            self.space.update_moves(&ground.map, spot);
        }
        self.note_walls(ground, spot);
        self.spoil_tables_around(ground, spot, true);
    }

    fn note_thin_wall(&mut self, ground: &Ground, from: Spot, is_wall: bool) {
        if !self.space.is_one_cell() || self.components.get().is_some_and(Components::is_worn) {
            self.components.reset();
        }
        if self.space.profile.side > 1 {
            self.index.reset();
            self.note_walls(ground, from);
        }
        self.space.update_moves(&ground.map, from);
        self.spoil_tables_around(ground, from, !is_wall);
        match self.components.get_mut() {
            Some(known) if is_wall => known.split(topology(ground, &self.space), from),
            Some(known) => known.join(topology(ground, &self.space), from),
            None => {}
        }
    }

    fn spoil_tables_around(&mut self, ground: &Ground, spot: Spot, eases: bool) {
        for tables in &mut self.tables {
            let spots = self.space.reach_of(spot).grown(-1, -1).spots();
            let spots = spots.filter_map(|spot| inside(&ground.map, spot));
            spots.for_each(|spot| tables.note_edit(&self.space, spot, eases));
        }
    }
}

/// A graph whose moves are right, and whose costs are not to be used.
fn topology<'a>(ground: &'a Ground, space: &'a ConfigSpace) -> MazeGraph<'a> {
    MazeGraph::new(&ground.map, space, &Gait::DEFAULT, ground.one_way)
}
