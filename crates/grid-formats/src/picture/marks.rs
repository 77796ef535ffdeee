//! Tells coloured marks from walls and floors of those colours.

use grid_core::BitGrid;
use grid_geometry::{Bounds, Direction, Offset, Point, Size};

use super::tones::Tones;
use crate::choices::Setting;
use crate::components::{Blob, Components};
use crate::note::Log;

/// A spot of at most this many pixels may be a stray.
const LARGEST_STRAY: usize = 4;
/// It is one beside a mark of this many times its area.
const STRAY_RATIO: usize = 16;
/// A lone pixel is one in a corridor that is this wide.
const WIDE: usize = 4;
const SMALL_PICTURE: usize = 32 * 32;

pub(super) struct Marks {
    /// The start and the end, if there is just one spot of its colour.
    pub(super) spots: [Option<Blob>; 2],
    /// The pixels that are open for their colour, whatever their grey.
    pub(super) opened: BitGrid,
}

impl Marks {
    pub(super) fn find(tones: &Tones, log: &Log) -> Self {
        let (size, mut opened) = (tones.size, BitGrid::new(tones.size));
        let spots = tones.inks.each_ref().map(|ink| {
            let count = ink.count();
            let other_dark = || {
                let dark = tones.below(128);
                dark.count() - ink.points().filter(|&point| dark.get(point)).count()
            };
            // Walls or a floor of this colour go by their grey, like any other.
            if count == 0
                || is_everywhere(ink) && count * 100 >= size.area() && count > other_dark()
            {
                return None;
            }
            ink.points().for_each(|point| opened.set(point, true));
            match Components::touching(ink).blobs(1)[..] {
                // A route that is already drawn in is no mark.
                [spot] if !spans(spot.bounds, size) => Some(spot),
                _ => None,
            }
        });
        let mut marks = Self { spots, opened };
        for (at, colour, setting) in [(0, "green", Setting::Start), (1, "red", Setting::End)] {
            if let Some(stray) =
                marks.spots[at].take_if(|&mut spot| is_stray(spot, spots[1 - at], tones))
            {
                log.guess(
                    format_args!("the {colour} at {} is too small to be a mark", stray.middle),
                    setting,
                );
                tones.inks[at].points().for_each(|point| marks.opened.set(point, false));
            }
        }
        marks
    }

    /// Opens one or two small spots of any other colour, which are marks and no walls.
    pub(super) fn open_other_colours(&mut self, tones: &Tones, log: &Log) {
        let (size, count) = (tones.size, tones.vivid.count());
        if count == 0 {
            return;
        }
        let dark = tones.below(128);
        let coloured = tones.vivid.points().filter(|&point| dark.get(point)).count();
        let is_small = |Blob { bounds, .. }: &Blob| {
            bounds.width() * 3 <= size.width().into() && bounds.height() * 3 <= size.height().into()
        };
        let spots = Components::touching(&tones.vivid).blobs(1);
        if coloured == 0
            || coloured * 2 >= dark.count()
            || spots.len() > 2
            || !spots.iter().all(is_small)
        {
            return;
        }
        let is_in_a_spot = |&point: &Point| spots.iter().any(|spot| spot.bounds.contains(point));
        tones.vivid.points().filter(is_in_a_spot).for_each(|point| self.opened.set(point, true));
        for spot in spots {
            let text = format_args!(
                "the mark at {} is open, but is neither green nor red, so it is no end",
                spot.middle
            );
            log.offer(text, Setting::Threshold, 128);
        }
    }

    /// Whether a dark corridor joins the marks, and one fills its end or its bend. In a straight run,
    /// a mark could as well be a door in a dark wall.
    pub(super) fn fill_a_corridor_of(&self, dark: &BitGrid) -> bool {
        let [Some(start), Some(end)] = self.spots else { return false };
        let around = [start, end].map(|spot| dark_around(spot.bounds, dark));
        let fills = |&([up, down, left, right], corners): &([bool; 4], usize)| {
            corners == 0 && (up != down || left != right || up && left)
        };
        let is_joined = || {
            let light = BitGrid::from_fn(dark.size(), |point| !dark.get(point));
            let floor = Components::of_floor(&self.open(light));
            floor.label_of(start.middle) == floor.label_of(end.middle)
        };
        around.iter().any(fills) && around.iter().all(|&(_, corners)| corners <= 2) && is_joined()
    }

    /// Whether there are both marks, and no floor touches them.
    pub(super) fn are_buried(&self, walls: &BitGrid) -> bool {
        let is_floor = |at| walls.size().contains(at) && !walls.get(at) && !self.opened.get(at);
        let touches_floor = |point| Direction::ALL.into_iter().any(|way| is_floor(point + way));
        self.spots.iter().all(Option::is_some) && !self.opened.points().any(touches_floor)
    }

    pub(super) fn open(&self, mut walls: BitGrid) -> BitGrid {
        self.opened.points().for_each(|point| walls.set(point, false));
        walls
    }
}

fn is_stray(spot: Blob, other: Option<Blob>, tones: &Tones) -> bool {
    let is_in_the_open = || {
        let (dark, size) = (tones.below(128), tones.size);
        let run = |step: Offset| {
            let along =
                (1..WIDE as i64).map(|far| spot.middle + Offset::new(step.dx * far, step.dy * far));
            along.take_while(|&at| size.contains(at) && !dark.get(at)).count()
        };
        [(1, 0), (0, 1)]
            .into_iter()
            .all(|(x, y)| run(Offset::new(x, y)) + 1 + run(Offset::new(-x, -y)) >= WIDE)
    };
    match other {
        Some(other) => spot.area <= LARGEST_STRAY && spot.area * STRAY_RATIO <= other.area,
        // A small picture is drawn a pixel to a cell.
        None => spot.area == 1 && tones.size.area() > SMALL_PICTURE && is_in_the_open(),
    }
}

/// Whether it is `dark` above, below, left and right of a mark, and at how many of its corners.
fn dark_around(mark: Bounds, dark: &BitGrid) -> ([bool; 4], usize) {
    // JPEG blurs the pixel beside a mark.
    let gap = if mark.width().min(mark.height()) < 8 { 1 } else { 2 };
    let (first, last) = (mark.top_left(), mark.bottom_right());
    let [left, right, top, bottom] = [first.x - gap, last.x + gap, first.y - gap, last.y + gap];
    let (x, y) = (first.x.midpoint(last.x), first.y.midpoint(last.y));
    let is_dark = |(x, y)| dark.size().contains(Point::new(x, y)) && dark.get(Point::new(x, y));
    let ways = [(x, top), (x, bottom), (left, y), (right, y)].map(is_dark);
    let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
    (ways, corners.into_iter().filter(|&corner| is_dark(corner)).count())
}

/// Whether `pixels` reach over more than half the picture, both ways.
pub(super) fn is_everywhere(pixels: &BitGrid) -> bool {
    Bounds::around(pixels.points()).is_some_and(|bounds| spans(bounds, pixels.size()))
}

fn spans(bounds: Bounds, size: Size) -> bool {
    bounds.width() * 2 > size.width().into() && bounds.height() * 2 > size.height().into()
}
