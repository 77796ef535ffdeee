//! Groups of pixels that touch.

use grid_core::BitGrid;
use grid_geometry::{Direction8, Point};

/// Beside a blob this many times its area, a blob is only noise.
const NOISE_RATIO: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Blob {
    /// Its pixel nearest to its centre of mass.
    pub(super) middle: Point,
    pub(super) area: usize,
}

/// The blobs of `pixels` in the order of their first pixels, without those that are only noise beside
/// the `expected` largest.
pub(super) fn find(pixels: &BitGrid, expected: usize) -> Vec<Blob> {
    let (mut left, mut blobs, mut members) = (pixels.clone(), Vec::<Blob>::new(), Vec::new());
    let size = pixels.size();
    for first in pixels.points() {
        if !left.get(first) {
            continue;
        }
        let point = |&cell: &u32| size.point_at(cell as usize).unwrap_or_default();
        let mut take = |point: Point| {
            let cell = size.index_of(point).filter(|_| left.get(point))?;
            left.set(point, false);
            Some(cell as u32)
        };
        members.clear();
        members.extend(take(first));
        let (mut area, mut sum) = (0, Point::ZERO);
        while let Some(member) = members.get(area).map(point) {
            members.extend(Direction8::ALL.into_iter().filter_map(|way| take(member + way)));
            (area, sum) = (area + 1, Point::new(sum.x + member.x, sum.y + member.y));
        }
        let centre = Point::new(sum.x / area as i64, sum.y / area as i64);
        let middle = members.iter().map(point).min_by_key(|member| member.squared_distance(centre));
        blobs.extend(middle.map(|middle| Blob { middle, area }));
    }
    let mut areas: Vec<usize> = blobs.iter().map(|blob| blob.area).collect();
    areas.sort_unstable();
    let least_expected = areas.get(areas.len().saturating_sub(expected)).copied().unwrap_or(0);
    blobs.retain(|blob| blob.area * NOISE_RATIO >= least_expected);
    blobs
}

/// The middle of the one mark in `ink`, if there is just one.
pub(super) fn only_mark(ink: BitGrid) -> Option<Point> {
    match find(&ink, 1)[..] {
        [mark] => Some(mark.middle),
        _ => None,
    }
}
