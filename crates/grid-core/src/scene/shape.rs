//! What a scene knows of its world's shape: hexagons, a seam and thin walls.

use grid_geometry::{Direction8, HexLayout, Point, Size, Wrap};

use super::{Overlay, Scene, ThinWall};

impl Scene {
    /// Makes the world's cells hexagons or, with `None`, squares. [`Map::draw`](crate::Map::draw)
    /// does this itself. It must come before any path is drawn.
    pub fn set_hex(&mut self, hex: Option<HexLayout>) {
        self.hex = hex;
    }

    pub(crate) fn set_wrap(&mut self, wrap: Wrap, size: Size) {
        self.wrap = (wrap, size);
    }

    /// The layout of [`Scene::cells`], if they are hexagons. A scene that is scaled down has squares.
    pub fn hex(&self) -> Option<HexLayout> {
        let world = self.hex.filter(|_| self.scale == 1)?;
        // A scene that starts on an odd row or column swaps odd and even.
        let first = (world.shoves_rows(), world.is_shoved(self.world.top_left()));
        HexLayout::ALL
            .into_iter()
            .find(|hex| (hex.shoves_rows(), hex.is_shoved(Point::ZERO)) == first)
    }

    /// The thin walls round `spot`, a point of [`Scene::cells`], each by the way to the cell behind
    /// it. A scene that is scaled down has none.
    pub fn thin_walls(&self, spot: Point) -> impl Iterator<Item = (Direction8, ThinWall)> + use<> {
        let beneath = self.beneath.get(spot).copied().unwrap_or_default();
        directions(beneath.no_exit | beneath.no_entry).map(move |way| {
            let wall = match [beneath.no_exit, beneath.no_entry].map(|set| set & bit(way) != 0) {
                [true, true] => ThinWall::Solid,
                [true, false] => ThinWall::InOnly,
                [false, _] => ThinWall::OutOnly,
            };
            (way, wall)
        })
    }

    /// Whether any cell has a thin wall.
    pub fn has_thin_walls(&self) -> bool {
        self.has_thin_walls
    }

    /// Draws a wall that blocks the move from `from` to `to`, in a scene of full size.
    pub(crate) fn draw_thin_wall(&mut self, from: Point, to: Point) {
        for way in self.directions_between(from, to) {
            for (point, exit, entry) in [(from, bit(way), 0), (to, 0, bit(way.opposite()))] {
                if let Some(cell) = self.spot_of(point).and_then(|spot| self.beneath.get_mut(spot))
                {
                    cell.no_exit |= exit;
                    cell.no_entry |= entry;
                    self.has_thin_walls = true;
                }
            }
        }
    }

    /// Parts the floor that starts at the world's column `x` from the one before.
    pub(crate) fn draw_floor_boundary(&mut self, x: i64) {
        let spot = self.spot_of(Point::new(x, self.world.top_left().y)).filter(|spot| spot.x > 0);
        let boundary = spot.map(|spot| Overlay::FloorBoundary { column: spot.x });
        // Scaled down, several floors may share a column.
        self.overlays.extend(boundary.filter(|boundary| self.overlays.last() != Some(boundary)));
    }

    /// The directions in which the world's `point` has a neighbour.
    pub(crate) fn directions_from(&self, point: Point) -> impl Iterator<Item = Direction8> + use<> {
        let hex = self.hex;
        let is_neighbor = move |&way: &Direction8| {
            hex.is_none_or(|hex| hex.neighbors(point).contains(&(point + way)))
        };
        Direction8::ALL.into_iter().filter(is_neighbor)
    }

    /// The single steps that lead from `from` to `to`, across the seam if there is one.
    pub(super) fn directions_between(
        &self,
        from: Point,
        to: Point,
    ) -> impl Iterator<Item = Direction8> + use<> {
        let (wrap, size) = self.wrap;
        let is_to = move |next| to == wrap.apply(size, next);
        self.directions_from(from).filter(move |&way| is_to(from + way))
    }
}

/// The place of `way` in a set of directions.
pub(super) fn bit(way: Direction8) -> u8 {
    1 << way as u8
}

pub(super) fn directions(mut set: u8) -> impl Iterator<Item = Direction8> {
    core::iter::from_fn(move || {
        let way = *Direction8::ALL.get(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(way)
    })
}
