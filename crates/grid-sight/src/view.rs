//! Field of view: which cells shadowcasting scans, and the set of those that it sees.

use grid_core::Scene;
use grid_geometry::{Bounds, HexLayout, Offset, Point, Wrap};

use crate::error::SightError;
use crate::scan::Scan;
use crate::viewpoint::Viewpoint;
use crate::wedge::Wedge;
use crate::window::Window;
use crate::world::World;

/// The cells seen from `origin` within `radius`, as [`FieldOfView::compute`] finds them.
///
/// ```
/// use grid_sight::{Map, Point, field_of_view};
///
/// let map: Map = "..#.".parse()?;
/// assert_eq!(field_of_view(&map, Point::new(0, 0), f64::INFINITY)?.count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As [`FieldOfView::compute`].
#[doc(alias = "fov", alias = "shadowcasting")]
pub fn field_of_view(
    world: &impl World,
    origin: Point,
    radius: f64,
) -> Result<FieldOfView, SightError> {
    let mut view = FieldOfView::new();
    view.compute(world, origin, radius)?;
    Ok(view)
}

/// The cells seen from one cell. Computed again at no larger a radius, it allocates nothing, unless
/// thin walls or solid corners split the view more finely than ever before.
///
/// ```
/// use grid_sight::{FieldOfView, Map, Point, Size};
///
/// let map = Map::new(Size::new(100, 100)?);
/// let mut view = FieldOfView::new();
/// for x in 10..20 {
///     view.compute(&map, Point::new(x, 50), 1.5)?;
///     assert_eq!(view.points().next(), Some(Point::new(x - 1, 49)));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct FieldOfView {
    seen: Window,
    scan: Scan,
}

impl FieldOfView {
    /// A view of nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds the cells, walls among them, that are seen from `origin` with dx² + dy² ≤ `radius`².
    ///
    /// The radius may be infinite, and on hexagons it is a number of moves. The origin is always
    /// seen, and hides nothing even if it is a wall. Sight crosses a seam the short way round, and
    /// passes no thin wall, no portal and into no other floor.
    ///
    /// # Errors
    ///
    /// If `origin` is outside, or `radius` is negative or NaN. The view is then left as it was.
    pub fn compute(
        &mut self,
        world: &impl World,
        origin: Point,
        radius: f64,
    ) -> Result<(), SightError> {
        let viewpoint = Viewpoint::new(world, origin)?;
        if radius.is_nan() || radius < 0.0 {
            return Err(SightError::Radius { radius });
        }
        // No map is this wide, and the square of it cannot overflow.
        let radius = radius.min(f64::from(1 << 30));
        self.seen.reset(&viewpoint, radius as i64);
        self.seen.insert(Offset::ZERO);
        // A shadow at least a cell wide lies between any two sectors.
        self.scan.reserve(2 * self.seen.shorter_side() + 1);
        match viewpoint.hex {
            Some(layout) => self.scan_hexagons(&viewpoint, layout, radius as i64),
            None => self.scan_squares(&viewpoint, (radius * radius) as i64),
        }
        Ok(())
    }

    fn scan_squares(&mut self, viewpoint: &Viewpoint<'_, impl World>, squared_radius: i64) {
        let Self { seen, scan } = self;
        let &Viewpoint { world, origin, wrap, .. } = viewpoint;
        for wedge in Wedge::QUADRANTS {
            let [lowest, highest] = [-seen.reach(-wedge.aside), seen.reach(wedge.aside)];
            // The chord only shrinks with the depth, so counting down saves a square root for each row.
            let mut half_chord = highest.max(-lowest);
            let rows = (1..seen.reach(wedge.ahead) + 1).map(move |depth| {
                while half_chord > 0 && half_chord * half_chord + depth * depth > squared_radius {
                    half_chord -= 1;
                }
                [lowest.max(-half_chord), highest.min(half_chord)]
            });
            let see = |offset| seen.insert(offset);
            if wrap == Wrap::None {
                let cell = |offset: Offset| Point::new(origin.x + offset.dx, origin.y + offset.dy);
                scan.run(viewpoint, wedge, rows, |offset| world.is_wall(cell(offset)), see);
            } else {
                scan.run(viewpoint, wedge, rows, |offset| viewpoint.is_wall(offset), see);
            }
        }
    }

    fn scan_hexagons(
        &mut self,
        viewpoint: &Viewpoint<'_, impl World>,
        layout: HexLayout,
        radius: i64,
    ) {
        let extent = viewpoint.extent();
        // A line between two cells of the extent may pass a cell just outside it.
        let margin = Offset::new(2, 2);
        let room = Bounds::new(extent.top_left() + -margin, extent.bottom_right() + margin);
        for wedge in Wedge::sextants(layout) {
            let rows = (1..=radius).map(|depth| wedge.columns_within(room, depth));
            let see = |offset| {
                let cell = viewpoint.cell(offset).filter(|_| extent.contains(Point::ZERO + offset));
                cell.into_iter().for_each(|cell| self.seen.insert_cell(cell));
            };
            self.scan.run(viewpoint, wedge, rows, |offset| viewpoint.is_wall(offset), see);
        }
    }

    /// Whether `point` is seen.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.seen.contains(point)
    }

    /// The number of cells seen.
    pub fn count(&self) -> usize {
        self.seen.count()
    }

    /// Each cell that is seen, once, row by row from the top left of the view.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.seen.points()
    }

    /// Lights the cells that are seen, and leaves the rest in shadow.
    pub fn draw(&self, scene: &mut Scene) {
        scene.draw_seen(self.points());
    }
}
