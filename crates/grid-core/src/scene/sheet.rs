//! A scene laid out as lines of characters.
//!
//! Each cell has a place on a lattice that follows its shape, and a thin wall stands halfway
//! between the places of its two cells.

use alloc::vec;
use alloc::vec::Vec;

use grid_geometry::{Direction8, HexLayout, Offset, Point};

use super::palette::{self, Rgb};
use super::{Cell, Overlay, Role, Scene, ThinWall};

/// One column of one line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Slot {
    pub(super) symbol: char,
    /// The background, unless the slot is outside the cells.
    pub(super) paper: Option<Rgb>,
    /// Whether the symbol is needed even beside the colour.
    pub(super) is_mark: bool,
}

const BLANK: Slot = Slot { symbol: ' ', paper: None, is_mark: false };

pub(super) struct Sheet {
    pub(super) lines: Vec<Vec<Slot>>,
    hex: Option<HexLayout>,
    /// The columns and lines from one cell to the next.
    pitch: Offset,
    /// The place of the first cell.
    corner: Point,
    /// The columns that a cell's glyph may use.
    glyph_width: usize,
}

impl Sheet {
    pub(super) fn of(scene: &Scene) -> Self {
        let mut sheet = Self::blank(scene);
        let size = scene.cells.size();
        let mut legs = Scene::new(size.bounds(), size);
        for overlay in &scene.overlays {
            if let Overlay::Leg { from, to, cell } = *overlay {
                legs.draw_segment(from, to, cell);
            }
        }
        let cells = scene.cells.as_slice().iter().zip(legs.cells.as_slice());
        for (spot, (&cell, &leg)) in size.points().zip(cells) {
            sheet.put_cell(spot, cell.max(leg), scene.is_hidden(spot));
        }
        for overlay in &scene.overlays {
            if let Overlay::Portal { spot, number, is_entrance } = *overlay
                && scene.cells.get(spot).is_some_and(|cell| cell.role() <= Role::Knot)
            {
                let glyph =
                    [(b'a' + (number % 26) as u8).into(), if is_entrance { '>' } else { ' ' }];
                sheet.put_glyph(spot, glyph.into_iter(), Rgb::distinct(number), true);
            }
        }
        for spot in size.points() {
            scene.thin_walls(spot).for_each(|(way, wall)| sheet.put_wall(spot, way, wall));
        }
        for overlay in scene.overlays.iter().rev() {
            if let Overlay::FloorBoundary { column } = *overlay {
                sheet.part_floors(column, scene.has_thin_walls());
            }
        }
        sheet
    }

    /// Opens a gutter before `column`, which moves all that is to its right.
    fn part_floors(&mut self, column: i64, has_thin_walls: bool) {
        // Among hexagons, the thin walls already make a zigzag line there.
        if has_thin_walls && self.hex.is_some() {
            return;
        }
        for y in 0..self.lines.len() {
            let at = (self.place(Point::new(column, y as i64)).x - self.corner.x) as usize;
            let line = &mut self.lines[y];
            let edge = if has_thin_walls { line[at] } else { BLANK };
            let rule = Slot { symbol: '‖', is_mark: true, ..BLANK };
            line.splice(at..at, [edge, if has_thin_walls { BLANK } else { rule }, BLANK]);
        }
    }

    fn blank(scene: &Scene) -> Self {
        let (hex, has_walls) = (scene.hex(), scene.has_thin_walls());
        let (pitch, corner) = match (hex.map(HexLayout::shoves_rows), has_walls) {
            (None | Some(true), false) => (Offset::new(2, 1), Point::ZERO),
            (Some(false), false) => (Offset::new(2, 2), Point::ZERO),
            (None, true) => (Offset::new(2, 2), Point::new(1, 1)),
            (Some(true), true) => (Offset::new(4, 2), Point::new(2, 1)),
            (Some(false), true) => (Offset::new(4, 4), Point::new(2, 2)),
        };
        let size = scene.cells.size();
        let [mut columns, mut lines] =
            [pitch.dx * i64::from(size.width()), pitch.dy * i64::from(size.height())];
        match hex.map(HexLayout::shoves_rows) {
            Some(true) => columns += pitch.dx / 2,
            Some(false) => lines += pitch.dy / 2,
            None => {}
        }
        let [columns, lines] =
            [columns, lines].map(|count| count as usize + usize::from(has_walls));
        let ground = Slot { paper: has_walls.then(|| Cell::default().color()), ..BLANK };
        let glyph_width = if has_walls { 1 } else { 2 };
        Self { lines: vec![vec![ground; columns]; lines], hex, pitch, corner, glyph_width }
    }

    fn place(&self, spot: Point) -> Point {
        let Offset { dx, dy } = self.pitch;
        let shove = match self.hex.filter(|hex| hex.is_shoved(spot)) {
            Some(hex) if hex.shoves_rows() => Offset::new(dx / 2, 0),
            Some(_) => Offset::new(0, dy / 2),
            None => Offset::ZERO,
        };
        self.corner + Offset::new(spot.x * dx, spot.y * dy) + shove
    }

    fn slot(&mut self, place: Point) -> Option<&mut Slot> {
        self.lines.get_mut(usize::try_from(place.y).ok()?)?.get_mut(usize::try_from(place.x).ok()?)
    }

    fn put_cell(&mut self, spot: Point, cell: Cell, is_hidden: bool) {
        if is_hidden && cell.role() < Role::Route {
            self.put_glyph(spot, "  ".chars(), palette::in_shadow(cell.color()), false);
        } else {
            self.put_glyph(spot, cell.glyph().chars(), cell.color(), cell.role() > Role::Knot);
        }
    }

    fn put_glyph(
        &mut self,
        spot: Point,
        glyph: impl Iterator<Item = char>,
        paper: Rgb,
        is_mark: bool,
    ) {
        // With no walls between them, cells fill all their lines with colour.
        let lines = if self.glyph_width == 2 { self.pitch.dy } else { 1 };
        for (dx, symbol) in (0..).zip(glyph.take(self.glyph_width)) {
            for dy in 0..lines {
                if let Some(slot) = self.slot(self.place(spot) + Offset::new(dx, dy)) {
                    let symbol = if dy == 0 { symbol } else { ' ' };
                    *slot = Slot { symbol, paper: Some(paper), is_mark };
                }
            }
        }
    }

    /// A one-way wall is an arrow that points the way that is open.
    fn put_wall(&mut self, spot: Point, way: Direction8, wall: ThinWall) {
        let Offset { dx, dy } = self.place(spot + way) - self.place(spot);
        let half = Offset::new(dx / 2, dy / 2);
        let open = if wall == ThinWall::OutOnly { half } else { -half };
        let symbol = match (wall, dx.signum(), dy.signum()) {
            (ThinWall::Solid, _, 0) => '|',
            (ThinWall::Solid, 0, _) => '-',
            (ThinWall::Solid, across, down) => {
                if across == down {
                    '/'
                } else {
                    '\\'
                }
            }
            _ if open.dx.abs() > open.dy.abs() => {
                if open.dx > 0 {
                    '>'
                } else {
                    '<'
                }
            }
            _ => {
                if open.dy > 0 {
                    'v'
                } else {
                    '^'
                }
            }
        };
        let (middle, along) = (self.place(spot) + half, Offset::new(half.dy, half.dx));
        let posts = self.hex.is_none().then_some([(middle + along, '+'), (middle + -along, '+')]);
        for (place, symbol) in posts.into_iter().flatten().chain([(middle, symbol)]) {
            if let Some(slot) = self.slot(place) {
                (slot.symbol, slot.is_mark) = (symbol, true);
            }
        }
    }
}
