//! Pictures, with one cell for each pixel.

mod blobs;
mod enclosure;
mod frame;
mod inks;
mod outline;

use grid_core::Map;
use grid_geometry::Point;

use self::blobs::Blob;
use self::enclosure::Enclosure;
use self::inks::Inks;
use crate::{FormatError, ReadOptions};

pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Map, FormatError> {
    if options.costs || options.walls.is_some() {
        let cause = "its pixels are only dark or light, so it has no costs, and no walls to name";
        return Err(FormatError::Picture { cause: cause.to_owned() });
    }
    let Inks { dark, green, red } = Inks::decode(bytes, options.invert)?;
    let enclosure = Enclosure::find(&dark);
    let mut map = Map::from_walls(dark);
    options.mark(&mut map)?;
    let (mut start, mut ends) = (map.start(), map.ends().to_vec());
    start = start.or_else(|| blobs::only_mark(green));
    if ends.is_empty() {
        ends.extend(blobs::only_mark(red));
    }
    if let Some(enclosure) = enclosure {
        let gaps = &enclosure.gaps;
        match (start, &ends[..], &gaps[..]) {
            (None, [], [first, second]) => {
                (start, ends) = (Some(first.middle), vec![second.middle])
            }
            (Some(start), [], _) => ends.extend(other_gap(gaps, start)),
            (None, &[end], _) => start = other_gap(gaps, end),
            _ => {}
        }
        let marked: Vec<Point> = start.into_iter().chain(ends.iter().copied()).collect();
        if !marked.is_empty() && marked.iter().all(|&point| enclosure.holds(point)) {
            map = Map::from_walls(enclosure.close_margin(map.walls(), &marked));
        }
    }
    map.clear_marks();
    start.into_iter().try_for_each(|start| map.set_start(start))?;
    ends.into_iter().try_for_each(|end| map.add_end(end))?;
    Ok(map)
}

/// The one gap that `known` is not at, if there is just one.
fn other_gap(gaps: &[Blob], known: Point) -> Option<Point> {
    let mut others =
        gaps.iter().filter(|gap| gap.middle.chebyshev_distance(known) > gap.area as u64);
    others.next().filter(|_| others.next().is_none()).map(|gap| gap.middle)
}
