//! How a map's cells are joined: hexagons, wrapping edges and portals.

use grid_geometry::{Direction8, HexLayout, Point, Wrap};

use super::{Edges, Lattice, Map, MapError, Portal, ThinWalls, costs};

impl Map {
    /// The most portals on a map: 2²⁰.
    pub const MAX_PORTALS: usize = 1 << 20;

    /// The layout of the hexagons, unless the cells are squares.
    #[inline]
    pub fn hex(&self) -> Option<HexLayout> {
        self.lattice.hex
    }

    /// The axes on which a move off one edge comes in at the opposite one.
    #[inline]
    pub fn wrap(&self) -> Wrap {
        self.lattice.wrap
    }

    /// Whether the map wraps on either axis.
    #[inline]
    pub fn wraps(&self) -> bool {
        self.wrap() != Wrap::None
    }

    /// Makes the cells hexagons or, with `None`, squares.
    ///
    /// ```
    /// use grid_core::{HexLayout, Map, Size};
    ///
    /// let mut globe = Map::new(Size::new(9, 6)?);
    /// globe.set_hex(Some(HexLayout::OddR))?;
    /// globe.set_wrap(true)?;
    /// # Ok::<(), grid_core::MapError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If shoved and unshoved rows or columns would not alternate across a seam or from floor to
    /// floor; the map has a cell size; or a thin wall or an edge would no longer be between
    /// neighbours.
    pub fn set_hex(&mut self, hex: Option<HexLayout>) -> Result<(), MapError> {
        self.reshape(Lattice { hex, ..self.lattice })
    }

    /// Joins edges to the opposite ones: on both axes with `true`, or as a [`Wrap`] says.
    ///
    /// # Errors
    ///
    /// If the map has floors; hexagons would not fit across the seam; or a thin wall or an edge
    /// would no longer be between neighbours.
    #[doc(alias = "torus", alias = "toroidal", alias = "cylinder")]
    pub fn set_wrap(&mut self, wrap: impl Into<Wrap>) -> Result<(), MapError> {
        self.reshape(Lattice { wrap: wrap.into(), ..self.lattice })
    }

    /// Moves the thin walls and the edges onto `lattice`, or changes nothing.
    pub(super) fn reshape(&mut self, lattice: Lattice) -> Result<(), MapError> {
        if lattice == self.lattice {
            return Ok(());
        }
        let Lattice { size, hex, wrap, floor_width } = lattice;
        if lattice.has_floors() && wrap != Wrap::None {
            return Err(MapError::FloorsWrap);
        }
        if let Some(layout) = hex {
            let (wraps, count) = match layout.shoves_rows() {
                true => (wrap.y(), size.height()),
                false => (wrap.x(), size.width()),
            };
            if wraps && count % 2 == 1 {
                return Err(MapError::OddHexWrap { layout, count });
            }
            if lattice.has_floors() && !layout.shoves_rows() && floor_width % 2 == 1 {
                return Err(MapError::OddHexFloors { layout, width: floor_width });
            }
            if self.cell_size.is_some() {
                return Err(MapError::CellSizeOnHexagons);
            }
        }
        let thin_walls = ThinWalls::new(lattice, self.placed_thin_walls())?;
        let mut edges = Edges::default();
        self.edges().try_for_each(|(a, b, cost)| edges.set(lattice, &[(a, b)], Some(cost)))?;
        (self.lattice, self.thin_walls, self.edges) = (lattice, thin_walls, edges);
        Ok(())
    }

    /// The cell one step from `point` in `direction`, across a seam if need be, walls aside.
    ///
    /// There is none off the map, on another floor, or where a hexagon has no such neighbour.
    #[inline]
    pub fn neighbor(&self, point: Point, direction: Direction8) -> Option<Point> {
        let next = self.lattice.step(point, direction)?;
        (self.size().contains(point) && !self.lattice.parts(point, next)).then_some(next)
    }

    /// The portals, in the order they were added.
    #[inline]
    pub fn portals(&self) -> &[Portal] {
        &self.portals
    }

    /// Adds a portal. It cannot be taken while either of its cells is a wall.
    ///
    /// # Errors
    ///
    /// If a cell is outside the map, the two are the same, the cost is not above 0 and at most
    /// [`Map::MAX_COST`], or the map has [`Map::MAX_PORTALS`] already.
    pub fn add_portal(&mut self, portal: Portal) -> Result<(), MapError> {
        let point = portal.entrance();
        if self.index_of(point)? == self.index_of(portal.exit())? {
            return Err(MapError::PortalToItself { point });
        }
        costs::check_positive(point, portal.cost())?;
        if self.portals.len() == Self::MAX_PORTALS {
            return Err(MapError::TooManyPortals { limit: Self::MAX_PORTALS });
        }
        self.portals.push(portal);
        Ok(())
    }

    /// Removes every portal that leads from `from` to `to`, and says whether there was one.
    ///
    /// A two-way portal goes whole, and its cells may be named in either order.
    ///
    /// # Errors
    ///
    /// If a cell is outside the map.
    pub fn remove_portal(&mut self, from: Point, to: Point) -> Result<bool, MapError> {
        self.index_of(from)?;
        self.index_of(to)?;
        let before = self.portals.len();
        self.portals.retain(|portal| !portal.leads(from, to));
        Ok(self.portals.len() < before)
    }
}
