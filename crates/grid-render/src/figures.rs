//! Paths and marks as strokes. Each kind of mark has a shape or a letter of its own.

use grid_core::{Cell, Rgb, Role, Scene};
use grid_geometry::{Direction8, Point};

use crate::layout::Layout;
use crate::letters::{LETTER_E, LETTER_S, LETTER_V, STALK};
use crate::pen::{Nib, Pen, Stroke, between};
use crate::{key, overlays};

const DIAMOND: &[[f32; 2]] = &[[0.0, -0.4], [0.4, 0.0], [0.0, 0.4], [-0.4, 0.0], [0.0, -0.4]];

/// Every stroke of `scene`, the lowest first.
pub(crate) fn strokes(scene: &Scene, layout: Layout) -> Vec<Stroke> {
    let mut pen = Pen { layout, strokes: Vec::new() };
    let cells = scene.cells().as_slice().iter().enumerate();
    let mut figures: Vec<(Cell, Point)> = cells
        .filter(|(_, cell)| cell.role() >= Role::Route)
        .filter_map(|(index, &cell)| Some((cell, layout.cells.point_at(index)?)))
        .collect();
    figures.sort_by_key(|&(cell, _)| cell);
    let (paths, marks) =
        figures.split_at(figures.partition_point(|(cell, _)| cell.role() <= Role::Knot));

    overlays::draw_thin_walls(&mut pen, scene);
    overlays::draw_floor_boundaries(&mut pen, scene);
    figures.iter().for_each(|&(_, spot)| draw_links(&mut pen, scene, spot));
    paths.iter().for_each(|&(cell, spot)| draw_figure(&mut pen, scene, cell, spot));
    overlays::draw(&mut pen, scene);
    marks.iter().for_each(|&(cell, spot)| draw_figure(&mut pen, scene, cell, spot));
    key::draw(&mut pen, scene);
    pen.strokes
}

/// Draws the links that leave `spot` forward in reading order, a straight run as one stroke.
fn draw_links(pen: &mut Pen, scene: &Scene, spot: Point) {
    let layout = pen.layout;
    for way in scene.joins(spot) {
        let (step, from) = (way.offset(), layout.centre(spot));
        let nib = |cell: Cell| Nib {
            is_square: layout.is_fine() && !way.is_diagonal(),
            ..Nib::round(path_width(pen, cell.role()), cell.color())
        };
        let Some(cell) = link(scene, spot, way) else {
            // The path crosses the seam, so it runs off the edge.
            let own = scene.cells().get(spot).map_or(Role::Route.into(), |&cell| as_path(cell));
            pen.line(from, between(from, layout.centre(spot + way), 0.6), nib(own));
            continue;
        };
        // Among hexagons, steps with the same offset zigzag.
        let goes_on = |at| layout.hex.is_none() && link(scene, at, way) == Some(cell);
        if (step.dy, step.dx) > (0, 0) && !goes_on(spot + -step) {
            let mut end = spot + step;
            while goes_on(end) {
                end += step;
            }
            pen.line(from, layout.centre(end), nib(cell));
        }
    }
}

/// How the link from `spot` to the next cell looks, if there is one: as the lower of its two ends.
fn link(scene: &Scene, spot: Point, way: Direction8) -> Option<Cell> {
    scene.joins(spot).find(|&join| join == way)?;
    scene.joins(spot + way).find(|&join| join == way.opposite())?;
    let cells = scene.cells();
    Some(as_path(*cells.get(spot)?.min(cells.get(spot + way)?)))
}

fn as_path(cell: Cell) -> Cell {
    if cell.role() > Role::Knot { Role::Route.into() } else { cell }
}

fn path_width(pen: &Pen, role: Role) -> f32 {
    pen.visible(match role {
        Role::Body => 0.7,
        Role::Knot => 0.26,
        _ => 0.46,
    })
}

fn draw_figure(pen: &mut Pen, scene: &Scene, cell: Cell, spot: Point) {
    let (at, color, across) = (pen.layout.centre(spot), cell.color(), pen.mark_width());
    let (dark, light) = (Cell::from(Role::Wall).color(), Layout::PAPER);
    match cell.role() {
        Role::Route | Role::Body if scene.joins(spot).next().is_some() => {}
        Role::Route | Role::Body => pen.dot(at, path_width(pen, cell.role()), color),
        Role::Knot => pen.dot(at, 2.0 * pen.visible(0.36), color),
        // Agents come in thousands, so they keep near the size of their cells.
        Role::Agent => pen.dot(at, 2.0 * pen.visible(0.42), color),
        Role::Goal if pen.layout.is_fine() => pen.dot(at, pen.visible(0.5), color),
        Role::Goal => pen.write(at, 0.9, DIAMOND, color),
        Role::Food => {
            pen.dot([at[0], at[1] + 0.05 * across], 0.72 * across, color);
            pen.write(at, across, STALK, dark);
        }
        role => {
            pen.dot(at, across, color);
            match role {
                Role::Head => draw_eyes(pen, scene, spot, dark),
                Role::Start => pen.write(at, across, LETTER_S, dark),
                Role::End => pen.write(at, across, LETTER_E, light),
                _ => pen.write(at, across, LETTER_V, dark),
            }
        }
    }
}

/// The eyes look away from the neck.
fn draw_eyes(pen: &mut Pen, scene: &Scene, head: Point, color: Rgb) {
    let neck = head + scene.joins(head).next().unwrap_or(Direction8::Left);
    let ([x, y], [neck_x, neck_y]) = (pen.layout.centre(head), pen.layout.centre(neck));
    let (across, dx, dy) = (pen.mark_width(), x - neck_x, y - neck_y);
    let [ahead_x, ahead_y] = [dx, dy].map(|step| step * across / (dx * dx + dy * dy).sqrt());
    for aside in [-0.2, 0.2] {
        let eye = [x + 0.15 * ahead_x - aside * ahead_y, y + 0.15 * ahead_y + aside * ahead_x];
        pen.dot(eye, 0.18 * across, color);
    }
}
