//! Keeps a layer up to date with one edit of the map.

use super::{Ground, Layer};
use crate::Diagonals;
use crate::cells::Spot;
use crate::memory::OutOfMemory;
use crate::movement::Gait;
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
            Change::Wall(spot) => self.note_walls(ground, spot, false),
            Change::Cost { spot, before, is_first } => {
                if is_first {
                    self.cheapest.reset();
                }
                self.note_costs(ground, spot, before)?;
            }
            Change::Area(spot) => {
                self.note_costs(ground, spot, ground.map.cost(spot.point()).unwrap_or(1.0))?;
                if self.space.has_area_changed_wall(&ground.map, spot) {
                    self.note_walls(ground, spot, false);
                }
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

    fn note_walls(&mut self, ground: &Ground, spot: Spot, has_new_fence: bool) {
        let (Self { space, cheapest, index, components, tables }, map) = (self, &ground.map);
        space.update_walls(map, (spot, has_new_fence), |space, spot| {
            let (cell, is_open) = (space.numbering.cell(spot), space.fits(spot));
            tables.iter_mut().for_each(|tables| tables.note_edit(space, spot, is_open));
            // A cell that has opened frees the diagonals past its corners, each of which ends above or
            // below it. Its links may make a way through the tiles at their far ends.
            let flanks = [-1, 1].into_iter().filter_map(|dy| inside(map, spot.moved(0, dy)));
            let flanks = flanks.filter(|_| space.profile.diagonals != Diagonals::Never);
            let links = [Flow::Forward, Flow::Backward].map(|flow| space.links_at(cell, flow));
            let far_ends = links.into_iter().flatten().map(|link| space.numbering.spot(link.far));
            for tables in tables.iter_mut().filter(|_| is_open) {
                flanks
                    .clone()
                    .chain(far_ends.clone())
                    .for_each(|spot| tables.note_eased(space, spot));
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
            let is_kept = components.get_mut().is_some_and(|known| {
                let graph = topology(ground, space);
                if is_open { known.open(graph, spot) } else { known.close(graph, spot) }
            });
            if !is_kept {
                components.reset();
            }
        });
    }

    fn note_height(&mut self, ground: &Ground, spot: Spot) {
        if self.space.has_step_limits(&ground.map) {
            self.components.reset();
            self.space.update_moves(&ground.map, spot);
        }
        self.note_walls(ground, spot, false);
        self.spoil_tables_around(ground, spot, true);
    }

    fn note_thin_wall(&mut self, ground: &Ground, from: Spot, is_wall: bool) {
        if !self.space.is_one_cell() {
            self.components.reset();
        }
        if self.space.profile.side > 1 {
            self.index.reset();
            self.note_walls(ground, from, true);
        }
        self.space.update_moves(&ground.map, from);
        self.spoil_tables_around(ground, from, !is_wall);
        let (Some(known), graph) = (self.components.get_mut(), topology(ground, &self.space))
        else {
            return;
        };
        if !is_wall {
            known.join(graph, from);
        } else if !known.split(graph, from) {
            self.components.reset();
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
#[inline(never)]
fn topology<'a>(ground: &'a Ground, space: &'a ConfigSpace) -> MazeGraph<'a> {
    MazeGraph::new(&ground.map, space, &Gait::DEFAULT, ground.one_way)
}
