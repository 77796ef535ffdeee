//! Paths and marks as round-ended strokes, the one shape that every format has to draw.
//!
//! Lengths are in cells, from the scene's top left corner. Each mark has a shape or a letter of its
//! own, so none relies on its colour.

use grid_core::{Cell, Rgb, Role, Scene};
use grid_geometry::{Direction8, Offset, Point};

use crate::layout::Layout;

/// The least width of a route, as a share of the picture's longer side.
const THINNEST_PATH: f32 = 1.0 / 400.0;
/// The least width of a mark, likewise.
const SMALLEST_MARK: f32 = 1.0 / 48.0;

/// Letters as lines through points of a mark that is 1 across.
const LETTER_S: &[[f32; 2]] = &[
    [0.13, -0.18],
    [0.05, -0.23],
    [-0.06, -0.23],
    [-0.14, -0.16],
    [-0.13, -0.06],
    [0.13, 0.05],
    [0.14, 0.16],
    [0.06, 0.23],
    [-0.05, 0.23],
    [-0.14, 0.18],
];
const LETTER_E: &[[f32; 2]] = &[
    [0.14, -0.22],
    [-0.12, -0.22],
    [-0.12, 0.0],
    [0.1, 0.0],
    [-0.12, 0.0],
    [-0.12, 0.22],
    [0.14, 0.22],
];
const LETTER_V: &[[f32; 2]] = &[[-0.16, -0.18], [0.0, 0.23], [0.16, -0.18]];
const STALK: &[[f32; 2]] = &[[0.0, -0.2], [0.03, -0.33], [0.13, -0.41]];

/// Every point within half of `width` of the line between two points. A dot, if they are one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub(crate) from: [f32; 2],
    pub(crate) to: [f32; 2],
    pub(crate) width: f32,
    pub(crate) color: Rgb,
}

/// Hands `draw` every stroke of `scene`, the lowest first.
pub(crate) fn strokes(scene: &Scene, layout: Layout, draw: impl FnMut(Stroke)) {
    let mut pen = Pen { scene, side: layout.longest() as f32, draw };
    let cells = scene.cells().as_slice().iter().enumerate();
    let mut figures: Vec<(Cell, Point)> = cells
        .filter(|(_, cell)| cell.role() >= Role::Route)
        .filter_map(|(index, &cell)| Some((cell, layout.cells.point_at(index)?)))
        .collect();
    figures.sort_by_key(|&(cell, _)| cell);
    figures.iter().for_each(|&(_, spot)| pen.links(spot));
    figures.iter().for_each(|&(cell, spot)| pen.figure(cell, spot));
}

struct Pen<'a, Draw> {
    scene: &'a Scene,
    /// Cells on the picture's longer side.
    side: f32,
    draw: Draw,
}

impl<Draw: FnMut(Stroke)> Pen<'_, Draw> {
    /// Draws the links that leave `spot` forward in reading order, a straight run as one stroke.
    fn links(&mut self, spot: Point) {
        for way in self.scene.joins(spot) {
            let step = way.offset();
            let cell = self.link(spot, way);
            if (step.dy, step.dx) < (0, 0) || self.link(spot + step * -1, way) == cell {
                continue;
            }
            let mut end = spot + step;
            while self.link(end, way) == cell {
                end += step;
            }
            if let Some(cell) = cell {
                let width = self.path_width(cell.role());
                (self.draw)(Stroke {
                    from: centre(spot),
                    to: centre(end),
                    width,
                    color: cell.color(),
                });
            }
        }
    }

    /// How the link from `spot` looks, if there is one: as the lower of its two ends.
    fn link(&self, spot: Point, way: Direction8) -> Option<Cell> {
        self.scene.joins(spot).find(|&join| join == way)?;
        let cells = self.scene.cells();
        let lower = *cells.get(spot)?.min(cells.get(spot + way.offset())?);
        Some(if lower.role() > Role::Knot { Role::Route.into() } else { lower })
    }

    fn path_width(&self, role: Role) -> f32 {
        let width: f32 = match role {
            Role::Body => 0.7,
            Role::Knot => 0.26,
            _ => 0.46,
        };
        width.max(self.side * THINNEST_PATH)
    }

    fn figure(&mut self, cell: Cell, spot: Point) {
        let (at, color) = (centre(spot), cell.color());
        let across = (self.side * SMALLEST_MARK).max(0.92);
        let (dark, light) = (Cell::from(Role::Wall).color(), Layout::PAPER);
        match cell.role() {
            Role::Route | Role::Body if self.scene.joins(spot).next().is_some() => {}
            Role::Route | Role::Body => self.dot(at, self.path_width(cell.role()), color),
            Role::Knot => self.dot(at, (self.side * THINNEST_PATH * 2.0).max(0.72), color),
            Role::Food => {
                self.dot([at[0], at[1] + 0.05 * across], 0.72 * across, color);
                self.line(at, across, STALK, dark);
            }
            Role::Head => {
                self.dot(at, across, color);
                self.eyes(spot, across, dark);
            }
            role => {
                self.dot(at, across, color);
                match role {
                    Role::Start => self.line(at, across, LETTER_S, dark),
                    Role::End => self.line(at, across, LETTER_E, light),
                    _ => self.line(at, across, LETTER_V, dark),
                }
            }
        }
    }

    /// The eyes look away from the neck.
    fn eyes(&mut self, head: Point, across: f32, color: Rgb) {
        let neck = self.scene.joins(head).next().map_or(Offset::new(-1, 0), Direction8::offset);
        let reach = across / ((neck.dx * neck.dx + neck.dy * neck.dy) as f32).sqrt();
        let [ahead_x, ahead_y] = [-neck.dx, -neck.dy].map(|step| step as f32 * reach);
        let [x, y] = centre(head);
        for aside in [-0.2, 0.2] {
            let eye = [x + 0.15 * ahead_x - aside * ahead_y, y + 0.15 * ahead_y + aside * ahead_x];
            self.dot(eye, 0.18 * across, color);
        }
    }

    fn dot(&mut self, at: [f32; 2], width: f32, color: Rgb) {
        (self.draw)(Stroke { from: at, to: at, width, color });
    }

    /// A thin line through `points` of the mark at `at`.
    fn line(&mut self, at: [f32; 2], across: f32, points: &[[f32; 2]], color: Rgb) {
        let place = |[x, y]: [f32; 2]| [at[0] + x * across, at[1] + y * across];
        for pair in points.windows(2) {
            let (from, to) = (place(pair[0]), place(pair[1]));
            (self.draw)(Stroke { from, to, width: 0.1 * across, color });
        }
    }
}

fn centre(spot: Point) -> [f32; 2] {
    [spot.x as f32 + 0.5, spot.y as f32 + 0.5]
}
