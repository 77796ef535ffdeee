//! Line of sight: shadowcasting cut down to the rays that fall on one cell.
//!
//! Those rays span less than a cell at every smaller depth, so a wall can narrow them but never
//! split them, and one sector is enough.

use grid_geometry::{Offset, Point};

use crate::error::SightError;
use crate::sector::{Quadrant, Sector, Slope};
use crate::world::{World, check_inside, check_viewpoint, wrap};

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
/// If a point is outside, or the map has hexagons or thin walls.
#[doc(alias = "los")]
pub fn line_of_sight(world: &impl World, from: Point, to: Point) -> Result<bool, SightError> {
    check_viewpoint(world, from)?;
    check_inside(world, to)?;
    let (size, gap, wrap) = (world.size(), to - from, wrap(world));
    // Round a wrapping map sight takes the short way, or both ways if they are equal.
    let shortest = move |gap: i64, side: u32, wraps: bool| {
        let side = i64::from(side);
        let is_taken = move |&way: &i64| if wraps { 2 * way.abs() <= side } else { way == gap };
        [gap, gap - side, gap + side].into_iter().filter(is_taken)
    };
    let mut offsets = shortest(gap.dx, size.width(), wrap.x()).flat_map(|dx| {
        shortest(gap.dy, size.height(), wrap.y()).map(move |dy| Offset::new(dx, dy))
    });
    let is_wall = |offset| world.is_wall(wrap.apply(size, from + offset));
    let is_seen =
        |offset| Quadrant::ALL.into_iter().any(|quadrant| is_lit(quadrant, offset, is_wall));
    Ok(from == to || offsets.any(is_seen))
}

fn is_lit(quadrant: Quadrant, target: Offset, is_wall: impl Fn(Offset) -> bool) -> bool {
    let (distance, column) = quadrant.locate(target);
    if column.abs() > distance {
        return false;
    }
    let mut sector = Sector::through(distance, column);
    for depth in 1..distance {
        let (first, last) = sector.columns(depth).into_inner();
        match [first, last].map(|column| is_wall(quadrant.offset(depth, column))) {
            [true, true] => return false,
            [true, false] => sector.start = Slope::before(depth, last),
            [false, true] => sector.end = Slope::before(depth, last),
            [false, false] => {}
        }
    }
    is_wall(target) || sector.holds_centre(distance, column)
}
