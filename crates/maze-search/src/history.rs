//! A maze's latest edits, by which a paused search or a field catches up with it.

use alloc::collections::VecDeque;

use grid_core::Grid;
use grid_core::Map;
use grid_geometry::Point;

use crate::cells::Spot;
use crate::sync::Lazy;

const MOST_KEPT: usize = 1 << 14;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edit {
    stamp_before: u64,
    pub(crate) spot: Spot,
    /// Whether it may have made some route cheaper.
    pub(crate) eases: bool,
}

/// What an edit changed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Wall,
    Cost,
    Area,
    Height,
    ThinWall,
    Edge,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// A hash of the map and of every edit since. Until it is asked for, nobody needs the edits.
    stamp: Lazy<u64>,
    count: u64,
    edits: VecDeque<Edit>,
}

impl History {
    pub(crate) fn stamp(&self, map: &Map) -> u64 {
        *self.stamp.or_make(|| mix(hash(map), self.count))
    }

    /// How many edits there have been.
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// The `values` tell it from other edits of its kind at that place.
    #[inline]
    pub(crate) fn note(&mut self, spot: Spot, eases: bool, kind: Kind, values: &[u64]) {
        self.count += 1;
        if let Some(stamp) = self.stamp.get_mut() {
            if self.edits.len() == MOST_KEPT {
                self.edits.pop_front();
            }
            self.edits.push_back(Edit { stamp_before: *stamp, spot, eases });
            *stamp = [spot.x as u64, spot.y as u64, kind as u64]
                .iter()
                .chain(values)
                .copied()
                .fold(*stamp, mix);
        }
    }

    /// Notes an edit that nothing can catch up with.
    pub(crate) fn break_off(&mut self) {
        *self = Self { count: self.count + 1, ..Self::default() };
    }

    /// The edits since the maze had this stamp, if it ever had and they are all kept.
    pub(crate) fn since(
        &self,
        map: &Map,
        stamp: u64,
    ) -> Option<impl ExactSizeIterator<Item = &Edit> + Clone> {
        let first = match stamp == self.stamp(map) {
            true => self.edits.len(),
            false => self.edits.iter().rposition(|edit| edit.stamp_before == stamp)?,
        };
        Some(self.edits.range(first..))
    }
}

fn hash(map: &Map) -> u64 {
    let size = map.size();
    let shape =
        [size.width(), size.height(), map.wrap() as u32, map.hex().map_or(4, |hex| hex as u32)];
    let mut hash = shape.into_iter().map(u64::from).fold(0, mix);
    for y in 0..i64::from(size.height()) {
        let words =
            (0..size.width().into()).step_by(64).map(|x| map.walls().word(Point::new(x, y)));
        hash = words.fold(hash, mix);
    }
    let join = |hash, points: [Point; 2]| {
        points.iter().fold(hash, |hash, at| mix(mix(hash, at.x as u64), at.y as u64))
    };
    hash = map.thin_walls().map(<[Point; 2]>::from).fold(hash, join);
    for portal in map.portals() {
        hash = join(
            mix(hash, portal.cost().to_bits() ^ u64::from(portal.is_two_way())),
            [portal.entrance(), portal.exit()],
        );
    }
    for (from, to, edge) in map.edges() {
        hash = join(
            [edge.scale(), edge.extra()].map(f64::to_bits).into_iter().fold(hash, mix),
            [from, to],
        );
    }
    let cell_size = map.cell_size().into_iter().flat_map(|cell| [cell.width, cell.height]);
    hash = cell_size.map(f64::to_bits).fold(mix(hash, map.floor_count() as u64), mix);
    let [costs, heights] = [map.costs(), map.heights()].map(|grid| hash_cells(grid, f64::to_bits));
    [costs, heights, hash_cells(map.areas(), u64::from)].into_iter().fold(hash, mix)
}

/// Mixes the cells in eight chains, since each step of one waits for the step before.
fn hash_cells<T: Copy>(grid: Option<&Grid<T>>, bits: impl Fn(T) -> u64) -> u64 {
    let ((eights, rest), mut chains) =
        (grid.map_or(&[][..], Grid::as_slice).as_chunks::<8>(), [0; 8]);
    for eight in eights {
        (0..8).for_each(|at| chains[at] = mix(chains[at], bits(eight[at])));
    }
    rest.iter().map(|&cell| bits(cell)).chain(chains).fold(0, mix)
}

fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}
