//! Where a large agent, or one that keeps clear of walls, cannot stand: the Minkowski sum of the
//! walls and its shape.

use alloc::vec::Vec;

use grid_core::{BitGrid, Map};
use grid_geometry::{Direction8, Point, Size};

use crate::cells::{Rect, Spot};
use crate::heuristic::Plane;

#[derive(Clone, Debug)]
pub(super) struct Footprint {
    side: i32,
    /// The points that a wall at zero blocks, as runs in rows, for walls on even and on odd lines
    /// of hexagons.
    stencils: [Vec<Rect>; 2],
    /// The rectangle that holds both stencils.
    pub(super) extent: Rect,
}

/// Where the agent cannot stand or move in one window, counted from its top left.
pub(super) struct Survey {
    pub(super) blocked: BitGrid,
    /// For each straight direction, the points from which a thin wall stops a large agent.
    pub(super) fenced: Option<[BitGrid; 4]>,
}

impl Footprint {
    /// `clearance` is in the units of [`Plane::squared_gap`].
    pub(super) fn new(map: &Map, side: i32, clearance: u32) -> Self {
        let plane = Plane::flat(map.hex());
        let radius = (clearance / if plane.is_hex() { 3 } else { 4 }).isqrt() as i32;
        let extent = Rect::default().grown(side - 1 + radius, radius);
        let stencil = |wall: Spot| {
            let mut runs: Vec<Rect> = Vec::new();
            for offset in extent.spots() {
                let corner = wall.moved(offset.x, offset.y);
                let [low, high] = [0, side - 1].map(|far| plane.project(corner.moved(far, far)));
                if plane.squared_gap(plane.project(wall), Rect { low, high }) <= clearance.into() {
                    match runs.last_mut() {
                        Some(run) if run.high.moved(1, 0) == offset => run.high = offset,
                        _ => runs.push(Rect::at(offset)),
                    }
                }
            }
            runs
        };
        Self { side, stencils: [0, 1].map(|line| stencil(Spot { x: line, y: line })), extent }
    }

    /// Whether the agent is blocked by nothing but a wall in its own cell.
    pub(super) fn is_one_cell(&self) -> bool {
        self.extent == Rect::default()
    }

    /// The points that a run of so many `walls` blocks, from `first` to the right. They may be outside
    /// the map, but not on another floor.
    #[inline]
    pub(super) fn blocked_by(
        &self,
        map: &Map,
        first: Spot,
        walls: i32,
    ) -> impl Iterator<Item = Rect> {
        let line = if shoves_columns(map) { first.x } else { first.y };
        let floor = (map.floor_count() > 1).then(|| {
            let bounds = map.floor_bounds(first.point());
            Rect { low: Spot::of(bounds.top_left()), high: Spot::of(bounds.bottom_right()) }
        });
        self.stencils[line as usize & 1].iter().map(move |&Rect { low, high }| {
            let (low, high) = (first.moved(low.x, low.y), first.moved(high.x + walls - 1, high.y));
            floor.map_or(Rect { low, high }, |floor| Rect { low, high }.clipped(floor))
        })
    }

    /// `window` may reach outside the map, or round it.
    pub(super) fn survey(&self, map: &Map, walls: &BitGrid, window: Rect) -> Survey {
        let [width, height] = window.sides();
        let size = Size::new(width as u32, height as u32).unwrap_or(Size::ONE);
        let at = |spot: Spot| map.wrap().apply(map.size(), spot.point());
        let paint = |bits: &mut BitGrid, origin: Spot, rect: Rect| {
            let place = |spot: Spot| spot.moved(origin.x - window.low.x, origin.y - window.low.y);
            fill(bits, Rect { low: place(rect.low), high: place(rect.high) });
        };
        let mut blocked = BitGrid::new(size);
        let is_large = self.side > 1 && map.has_thin_walls();
        let mut fenced = is_large.then(|| [(); 4].map(|()| BitGrid::new(size)));
        let near = window.grown(self.extent.high.x + 1, 1 - self.extent.low.x);
        let floor_width = map.floor_size().width() as i32;
        for y in near.low.y..=near.high.y {
            let mut row =
                (near.low.x..=near.high.x).filter(|&x| walls.get(at(Spot { x, y }))).peekable();
            while let Some(x) = row.next() {
                let mut end = x + 1;
                while !shoves_columns(map)
                    && end % floor_width != 0
                    && row.next_if_eq(&end).is_some()
                {
                    end += 1;
                }
                self.blocked_by(map, Spot { x, y }, end - x)
                    .for_each(|rect| paint(&mut blocked, Spot::default(), rect));
            }
        }
        let body = Rect::default().grown(self.side - 1, 0);
        if let Some(fenced) = &mut fenced {
            let masks = map.thin_wall_masks();
            let has_any = |&spot: &Spot| masks.and_then(|masks| masks.get(at(spot))) > Some(&0);
            for spot in near.spots().filter(has_any) {
                for &direction in &Direction8::ALL[..4] {
                    let next = spot.step(direction, 1);
                    if !map.has_thin_wall(at(spot), at(next)) {
                        continue;
                    }
                    paint(&mut fenced[direction as usize], spot, body);
                    if spot < next && map.has_thin_wall(at(next), at(spot)) {
                        let across = Rect { low: body.low.step(direction, 1), ..body };
                        paint(&mut blocked, spot, across);
                        for (bits, toward) in fenced.iter_mut().zip(Direction8::ALL) {
                            paint(bits, spot.step(toward, -1), across);
                        }
                    }
                }
            }
        }
        let [x, y] =
            [map.size().width(), map.size().height()].map(|all| all as i32 - self.side + 1);
        let overhangs = [
            (map.wrap().x(), Spot { x, ..window.low }),
            (map.wrap().y(), Spot { y, ..window.low }),
        ];
        for (_, low) in overhangs.into_iter().filter(|&(wraps, _)| !wraps) {
            paint(&mut blocked, Spot::default(), Rect { low, high: window.high });
        }
        Survey { blocked, fenced }
    }
}

fn shoves_columns(map: &Map) -> bool {
    map.hex().is_some_and(|hex| !hex.shoves_rows())
}

/// Sets the part of `rect` that is inside.
fn fill(bits: &mut BitGrid, Rect { low, high }: Rect) {
    let last = Spot::of(bits.size().bounds().bottom_right());
    let right = high.x.min(last.x);
    for y in low.y.max(0)..=high.y.min(last.y) {
        for x in (low.x.max(0)..=right).step_by(64) {
            let first = Point::new(x.into(), y.into());
            bits.set_word(first, bits.word(first) | u64::MAX >> (63 - (right - x).min(63)));
        }
    }
}
