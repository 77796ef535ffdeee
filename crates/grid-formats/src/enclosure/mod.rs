//! What a maze's outer wall implies: its gaps are the ends, and a route stays out of its margin.

mod frame;
mod outline;
mod wall;

use grid_core::{BitGrid, Map};
use grid_geometry::Point;

#[cfg(feature = "pictures")]
pub(crate) use self::outline::long_lines;
use self::wall::Enclosure;
use crate::choices::{Margin, Setting};
use crate::components::{Blob, Components};
use crate::error::FormatError;
use crate::note::Log;
use crate::options::ReadOptions;

/// In a text, the margin is closed unasked only if an end was taken from a gap.
pub(crate) fn settle_text(
    map: &mut Map,
    options: &ReadOptions,
    log: &Log,
) -> Result<(), FormatError> {
    log.honour(Setting::Margin);
    let wants_gaps = lacks_an_end(map) && !options.ignores_gaps;
    if wants_gaps || options.margin == Margin::Closed {
        let enclosure = Enclosure::find(map.walls());
        let gaps = enclosure.as_ref().filter(|_| wants_gaps).map_or(&[][..], |wall| &wall.gaps);
        if take_gaps(map, gaps, log)? || options.margin == Margin::Closed {
            close_margin(map, enclosure, options.margin, log)?;
        }
    }
    Ok(())
}

/// Returns whether there is an outer wall with two gaps, and all the marks on or inside it.
#[cfg(feature = "pictures")]
pub(crate) fn settle_picture(
    map: &mut Map,
    margin: Margin,
    log: &Log,
) -> Result<bool, FormatError> {
    log.honour(Setting::Margin);
    let enclosure = Enclosure::find(map.walls());
    take_gaps(map, enclosure.as_ref().map_or(&[], |wall| &wall.gaps), log)?;
    let holds = enclosure
        .as_ref()
        .is_some_and(|wall| wall.gaps.len() == 2 && marks(map).iter().all(|&at| wall.holds(at)));
    close_margin(map, enclosure, margin, log)?;
    Ok(holds)
}

pub(crate) fn lacks_an_end(map: &Map) -> bool {
    map.start().is_none() || map.ends().is_empty()
}

fn marks(map: &Map) -> Vec<Point> {
    map.start().into_iter().chain(map.ends().iter().copied()).collect()
}

fn is_at(gap: &Blob, point: Point) -> bool {
    gap.middle.chebyshev_distance(point) <= gap.area as u64
}

/// Marks a missing start or end at a gap, if the gaps leave no choice. Returns whether it did.
pub(crate) fn take_gaps(map: &mut Map, gaps: &[Blob], log: &Log) -> Result<bool, FormatError> {
    let other_gap = |known: Point| {
        let mut others = gaps.iter().filter(|gap| !is_at(gap, known));
        others.next().filter(|_| others.next().is_none()).map(|gap| gap.middle)
    };
    let (start, end) = match (map.start(), map.ends(), gaps) {
        (None, [], [first, second]) => (Some(first.middle), Some(second.middle)),
        (Some(start), [], _) => (None, other_gap(start)),
        (None, &[end], _) => (other_gap(end), None),
        _ => (None, None),
    };
    start.into_iter().try_for_each(|start| map.set_start(start))?;
    end.into_iter().try_for_each(|end| map.add_end(end))?;
    match (start, end) {
        (None, None) => return Ok(false),
        (None, _) => log.guess("the end is the gap in the outer wall", Setting::End),
        (_, None) => log.guess("the start is the gap in the outer wall", Setting::Start),
        _ => log.guess("the ends are the two gaps in the outer wall", Setting::Start),
    }
    Ok(true)
}

fn close_margin(
    map: &mut Map,
    enclosure: Option<Enclosure>,
    margin: Margin,
    log: &Log,
) -> Result<(), FormatError> {
    let marks = marks(map);
    let holds = |wall: &Enclosure| !marks.is_empty() && marks.iter().all(|&at| wall.holds(at));
    let enclosure = match margin {
        Margin::Auto => enclosure.filter(holds),
        Margin::Open => None,
        Margin::Closed => enclosure.or_else(|| Enclosure::around(map.walls())),
    };
    let Some(enclosure) = enclosure else { return Ok(()) };
    let closed = enclosure.close_margin(map.walls(), &marks);
    if closed == *map.walls() {
        return Ok(());
    }
    if margin == Margin::Auto {
        if is_corridor(&enclosure, map.walls(), &closed, &marks) {
            let text = "the margin outside the outer wall is left open, as the only way through";
            log.offer(text, Setting::Margin, Margin::Closed);
            return Ok(());
        }
        log.offer("the margin outside the outer wall is closed", Setting::Margin, Margin::Open);
    }
    Ok(closed.points().try_for_each(|point| map.set_wall(point, true))?)
}

/// Whether closing the margin parts what it joined. Between the doors of a maze that stands free,
/// that only shows that the maze has no route.
fn is_corridor(enclosure: &Enclosure, open: &BitGrid, closed: &BitGrid, marks: &[Point]) -> bool {
    let gaps = &enclosure.gaps;
    let is_at_a_door = |&mark: &Point| gaps.iter().any(|gap| is_at(gap, mark));
    if !enclosure.may_be_skirted()
        || enclosure.stands_free(open.size()) && marks.iter().all(is_at_a_door)
    {
        return false;
    }
    let [before, after] = [open, closed].map(Components::of_floor);
    let joins = |floor: &Components, to: Point| floor.label_of(to) == floor.label_of(marks[0]);
    let ends = || marks.iter().copied().filter(|&mark| mark != marks[0]);
    match ends().next() {
        Some(_) => ends().any(|end| joins(&before, end)) && !ends().any(|end| joins(&after, end)),
        // A lone mark is a field's source, which should reach all that it can.
        None => gaps.iter().any(|gap| joins(&before, gap.middle) && !joins(&after, gap.middle)),
    }
}
