//! Field of view by symmetric shadowcasting.
//!
//! Each quadrant is scanned outward a row at a time, keeping the sectors that no wall has shaded.
//! A wall is seen if a sector touches it, and an open cell only if a sector holds its centre, so
//! an open cell sees another exactly when it is seen by it.
//!
//! Albert Ford, "Symmetric Shadowcasting", <https://www.albertford.com/shadowcasting/>.

use alloc::vec::Vec;
use core::mem;

use grid_core::Scene;
use grid_geometry::{Offset, Point, Wrap};

use crate::error::SightError;
use crate::sector::{Quadrant, Sector, Slope};
use crate::window::Window;
use crate::world::{World, check_viewpoint, wrap};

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

/// The cells seen from one cell. Computed again at no larger a radius, it allocates nothing.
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
    /// The lit sectors at one depth, and at the next.
    sectors: [Vec<Sector>; 2],
}

impl FieldOfView {
    /// A view of nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds the cells, walls among them, that are seen from `origin` with dx² + dy² ≤ `radius`².
    ///
    /// The radius may be infinite. The origin is always seen, and hides nothing even if it is a
    /// wall. Sight crosses a seam the short way round, and does not pass through portals.
    ///
    /// # Errors
    ///
    /// If `origin` is outside, `radius` is negative or NaN, or the map has hexagons or thin walls.
    /// The view is then left as it was.
    pub fn compute(
        &mut self,
        world: &impl World,
        origin: Point,
        radius: f64,
    ) -> Result<(), SightError> {
        check_viewpoint(world, origin)?;
        if radius.is_nan() || radius < 0.0 {
            return Err(SightError::Radius { radius });
        }
        // No map is this wide, and the square of it cannot overflow.
        let radius = radius.min(f64::from(1 << 30));
        let (size, wrap) = (world.size(), wrap(world));
        self.seen.reset(size, wrap, origin, radius as i64);
        self.seen.insert(Offset::ZERO);
        for sectors in &mut self.sectors {
            sectors.clear();
            // A shadow at least a cell wide lies between any two sectors.
            sectors.reserve(2 * self.seen.shorter_side() + 1);
        }
        let squared = (radius * radius) as i64;
        for quadrant in Quadrant::ALL {
            if wrap != Wrap::None {
                self.scan(quadrant, squared, |offset| world.is_wall(size.wrap(origin + offset)));
            } else {
                let cell = |offset: Offset| Point::new(origin.x + offset.dx, origin.y + offset.dy);
                self.scan(quadrant, squared, |offset| world.is_wall(cell(offset)));
            }
        }
        Ok(())
    }

    /// Cells past the radius or the window are skipped, since they shade only others that are.
    fn scan(&mut self, quadrant: Quadrant, squared_radius: i64, is_wall: impl Fn(Offset) -> bool) {
        let (seen, [lit, next]) = (&mut self.seen, &mut self.sectors);
        let [mut lowest, mut highest] = [-seen.reach(-quadrant.aside), seen.reach(quadrant.aside)];
        lit.clear();
        lit.push(Sector::QUADRANT);
        for depth in 1..=seen.reach(quadrant.ahead) {
            let half_chord = (squared_radius - depth * depth).isqrt();
            (lowest, highest) = (lowest.max(-half_chord), highest.min(half_chord));
            for mut sector in lit.drain(..) {
                let (first, last) = sector.columns(depth).into_inner();
                let mut was_wall = None;
                for column in first.max(lowest)..last.min(highest) + 1 {
                    let offset = quadrant.offset(depth, column);
                    let is_wall = is_wall(offset);
                    if is_wall || sector.holds_centre(depth, column) {
                        seen.insert(offset);
                    }
                    match (was_wall.replace(is_wall), is_wall) {
                        (Some(true), false) => sector.start = Slope::before(depth, column),
                        (Some(false), true) => {
                            next.push(Sector { end: Slope::before(depth, column), ..sector })
                        }
                        _ => {}
                    }
                }
                if was_wall == Some(false) {
                    next.push(sector);
                }
            }
            mem::swap(lit, next);
            if lit.is_empty() {
                break;
            }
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
