//! Thin walls, floors, portals and any-angle legs as strokes.

use grid_core::{Cell, Overlay, Rgb, Role, Scene, ThinWall};
use grid_geometry::{Direction8, HexLayout, Point};

use crate::layout::{Layout, Place};
use crate::letters::digits;
use crate::pen::{Nib, Pen, between};

/// Draws each wall once: from its earlier cell, unless the other is outside the scene.
pub(crate) fn draw_thin_walls(pen: &mut Pen, scene: &Scene) {
    let layout = pen.layout;
    // At a pixel a cell they would hide all else, and a hexagon drawn as a square lacks two sides.
    if !scene.has_thin_walls() || layout.cell < 2 || layout.hex != scene.hex() {
        return;
    }
    for spot in layout.cells.points() {
        for (way, wall) in scene.thin_walls(spot) {
            let step = way.offset();
            if (step.dy, step.dx) > (0, 0) || !layout.cells.contains(spot + way) {
                draw_thin_wall(pen, spot, way, wall);
            }
        }
    }
}

/// A one-way wall is a thinner line in red, under an arrowhead that points the way that is open.
fn draw_thin_wall(pen: &mut Pen, spot: Point, way: Direction8, wall: ThinWall) {
    let layout = pen.layout;
    let (near, far) = (layout.centre(spot), layout.centre(spot + way));
    let [from, to] = if wall == ThinWall::InOnly { [far, near] } else { [near, far] };
    let place = |ahead: f32, aside: f32| {
        let [x, y] = between(from, to, 0.5 + ahead);
        [x + aside * (to[1] - from[1]), y - aside * (to[0] - from[0])]
    };
    let (width, role) =
        if wall == ThinWall::Solid { (0.12, Role::Wall) } else { (0.06, Role::End) };
    let nib = Nib::round(f32::max(width, 1.0 / layout.cell as f32), Cell::from(role).color());
    let half = layout.side() / 2.0;
    pen.line(place(0.0, -half), place(0.0, half), Nib { is_square: layout.hex.is_none(), ..nib });
    if wall != ThinWall::Solid && !layout.is_fine() {
        for aside in [-0.17, 0.17] {
            pen.line(place(0.0, aside), place(0.2, 0.0), nib);
        }
    }
}

/// Draws a gutter with dark edges between each two floors, which shows on walls and open cells.
pub(crate) fn draw_floor_boundaries(pen: &mut Pen, scene: &Scene) {
    let (layout, width) = (pen.layout, pen.visible(0.12));
    let last = i64::from(layout.cells.height()) - 1;
    let zigzags = layout.hex.is_some_and(HexLayout::shoves_rows);
    for overlay in scene.overlays() {
        let Overlay::FloorBoundary { column, .. } = *overlay else { continue };
        let side = |y: i64| {
            let [left, right] = [column - 1, column].map(|x| layout.centre(Point::new(x, y)));
            between(left, right, 0.5)
        };
        let rows = (-1..=last + 1).filter(|&y| zigzags || y < 0 || y > last);
        let corners: Vec<Place> = rows.map(side).collect();
        for (width, color) in
            [(3.0 * width, Cell::from(Role::Wall).color()), (width, Layout::PAPER)]
        {
            corners
                .windows(2)
                .for_each(|ends| pen.line(ends[0], ends[1], Nib::round(width, color)));
        }
    }
}

/// Draws the scene's overlays: lines first, and portals on top.
pub(crate) fn draw(pen: &mut Pen, scene: &Scene) {
    let layout = pen.layout;
    for overlay in scene.overlays() {
        match *overlay {
            Overlay::Leg { from, to, cell, .. } => {
                let ends = [from, to].map(|spot| layout.centre(spot));
                pen.line(ends[0], ends[1], Nib::round(pen.visible(0.22), cell.color()));
                ends.into_iter()
                    .for_each(|end| pen.dot(end, 2.2 * pen.visible(0.22), cell.color()));
            }
            Overlay::Jump { from, to, .. } => {
                draw_jump(pen, layout.centre(from), layout.centre(to))
            }
            _ => {}
        }
    }
    for overlay in scene.overlays() {
        if let Overlay::Portal { spot, number, is_entrance, .. } = *overlay {
            draw_portal(pen, layout.centre(spot), number, is_entrance);
        }
    }
}

/// A dotted line, since the path is on none of the cells between.
fn draw_jump(pen: &mut Pen, from: Place, to: Place) {
    let width = pen.visible(0.14);
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    let dots = ((dx * dx + dy * dy).sqrt() / (2.5 * width)) as u32;
    for dot in 1..dots {
        pen.dot(
            between(from, to, dot as f32 / dots as f32),
            width,
            Cell::from(Role::Route).color(),
        );
    }
}

/// The two ends share a colour and a number, counted from 1. One that is only an exit is hollow.
fn draw_portal(pen: &mut Pen, at: Place, number: usize, is_entrance: bool) {
    let (across, color) = (pen.mark_width(), Rgb::distinct(number));
    pen.dot(at, across, color);
    if !is_entrance {
        pen.dot(at, 0.78 * across, Layout::PAPER);
    }
    let ink = if is_entrance { color } else { Layout::PAPER }.ink();
    digits(number + 1).for_each(|digit| pen.write(at, 0.9 * across, &digit, ink));
}
