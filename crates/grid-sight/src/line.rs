//! Line of sight: shadowcasting cut down to the rays that fall on one cell.
//!
//! It follows a single ray, nudged toward the higher columns. The mirrored wedge nudges it the
//! other way.

use grid_geometry::{Offset, Point};

use crate::error::SightError;
use crate::sector::{Sector, Slope};
use crate::viewpoint::Viewpoint;
use crate::wedge::Wedge;
use crate::world::{World, check_inside};

/// Whether `to` is in the field of view from `from`, at any radius that reaches it.
///
/// Between open cells the answer is the same both ways. It takes time by the distance, and
/// allocates nothing.
///
/// ```
/// use grid_sight::{Map, Point, line_of_sight};
///
/// let map: Map = "..#.".parse()?;
/// assert!(line_of_sight(&map, Point::new(0, 0), Point::new(2, 0))?);
/// assert!(!line_of_sight(&map, Point::new(0, 0), Point::new(3, 0))?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If a point is outside.
#[doc(alias = "los")]
pub fn line_of_sight(world: &impl World, from: Point, to: Point) -> Result<bool, SightError> {
    let viewpoint = Viewpoint::new(world, from)?;
    check_inside(world, to)?;
    let wedges: &[Wedge] = match viewpoint.hex {
        Some(layout) => &Wedge::sextants(layout),
        None => &Wedge::QUADRANTS,
    };
    let is_seen = |target| wedges.iter().any(|&wedge| is_lit(&viewpoint, wedge, target));
    Ok(from == to || viewpoint.offsets_of(to).any(is_seen))
}

fn is_lit(viewpoint: &Viewpoint<'_, impl World>, wedge: Wedge, target: Offset) -> bool {
    let Some((distance, column)) = wedge.locate(target) else { return false };
    if !wedge.is_sextant && viewpoint.is_wall(target) {
        let rays = Sector::through(distance, column).overlap(wedge.rays());
        return rays.is_some_and(|rays| has_clear_ray(viewpoint, wedge, distance, rays));
    }
    [wedge, wedge.mirrored()].into_iter().any(|wedge| {
        // On the last column, the nudge would leave the wedge.
        wedge.locate(target).filter(|&(_, column)| column < distance).is_some_and(|(_, column)| {
            let centre = Slope::toward(distance, column);
            has_clear_ray(viewpoint, wedge, distance, Sector { start: centre, end: centre })
        })
    })
}

/// Whether the first of `rays`, or a later one but the last, gets to the row at `distance`.
fn has_clear_ray(
    viewpoint: &Viewpoint<'_, impl World>,
    wedge: Wedge,
    distance: i64,
    rays: Sector,
) -> bool {
    let (mut ray, mut depth) = (rays.start, 1);
    // A ray in shadow moves to the shadow's end, and must then pass every row again.
    let mut rows_to_pass = distance;
    while rows_to_pass > 0 {
        let (column, mut next) = (ray.column(depth), ray);
        if viewpoint.has_barriers() {
            viewpoint.barrier_shadows(wedge, depth, column..=column, |shadow| {
                if !ray.is_below(shadow.start) && next.is_below(shadow.end) {
                    next = shadow.end;
                }
            });
        }
        if depth < distance && viewpoint.is_wall(wedge.offset(depth, column)) {
            next = Slope::before(depth, column + 1);
        }
        if !ray.is_below(next) {
            (depth, rows_to_pass) =
                (if depth < distance { depth + 1 } else { 1 }, rows_to_pass - 1);
        } else if next.is_below(rays.end) {
            (ray, rows_to_pass) = (next, distance);
        } else {
            return false;
        }
    }
    true
}
