//! The one place where a shape becomes walls.
//!
//! Invariant: no move between the centres of two neighbouring cells passes through a shape. A cell
//! whose centre is covered is a wall. What lies between centres is a thin wall or, for a line or a
//! shape that covers no centre, a whole cell if it lies well inside that cell.

use grid_geometry::{Bounds, Offset, Point};
use kurbo::{Affine, Line, Rect, Vec2};

use super::Budget;
use super::lattice::Lattice;
use crate::error::FormatError;
use crate::memory::reserve;

/// Nearer to a cell's border than this share of the way between two centres is on the border.
const BORDER: f64 = 0.125;
/// Added to each centre, so that none lies on an edge, and shapes that abut share no cell.
pub(super) const NUDGE: Vec2 = Vec2::new(1e-5, 1.7e-5);
/// Points along an edge to the tile: enough to visit one of the two cells of each move it crosses.
const SAMPLES: f64 = 6.0;
/// What following an edge for one sample costs, in cells of the budget.
const SAMPLE_COST: u64 = 16;
/// The same among shoved cells, where the nearest of nine centres must be found.
const SHOVED_SAMPLE_COST: u64 = 48;
/// The same for each cell in the box around a shape.
const FILL_COST: usize = 2;
/// How many tiles beyond the cells an edge is followed.
const REACH: f64 = 4.0;

/// A polygon, filled by the even-odd rule, or a line through its vertices.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) vertices: Vec<kurbo::Point>,
    pub(crate) is_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hit {
    Cell(Point),
    Border(Point, Point),
}

impl Hit {
    pub(super) fn moved(self, by: Offset) -> Self {
        match self {
            Self::Cell(cell) => Self::Cell(cell + by),
            Self::Border(one, other) => Self::Border(one + by, other + by),
        }
    }
}

impl Shape {
    #[cfg_attr(not(feature = "tiled"), expect(dead_code, reason = "LDtk has only boxes"))]
    pub(crate) fn transformed(&self, by: Affine) -> Self {
        Self { vertices: self.vertices.iter().map(|&at| by * at).collect(), ..*self }
    }

    pub(crate) fn rectangle(Rect { x0, y0, x1, y1 }: Rect) -> Self {
        let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)];
        Self { vertices: corners.map(Into::into).into(), is_line: false }
    }

    /// The mean of its vertices.
    pub(crate) fn middle(&self) -> kurbo::Point {
        let sum = self.vertices.iter().fold(Vec2::ZERO, |sum, at| sum + at.to_vec2());
        (sum / self.vertices.len().max(1) as f64).to_point()
    }

    /// Reports what it blocks, once `to_tiles` has placed it. Only cells in `clip` are filled.
    pub(super) fn rasterise(
        &self,
        to_tiles: Affine,
        lattice: &Lattice,
        clip: Bounds,
        budget: &mut Budget,
        report: &mut dyn FnMut(Hit),
    ) -> Result<(), FormatError> {
        budget.spend(self.vertices.len() as u64)?;
        let vertices: Vec<_> = self.vertices.iter().map(|&at| to_tiles * at - NUDGE).collect();
        let next = vertices.iter().skip(1).chain(vertices.first().filter(|_| !self.is_line));
        let edges: Vec<_> =
            vertices.iter().zip(next).map(|(&from, &to)| Line::new(from, to)).collect();
        let is_thin = self.is_line || !fill(&edges, lattice, clip, budget, report)?;
        let [first, last] = [clip.top_left(), clip.bottom_right()].map(|at| lattice.center_of(at));
        let near = Rect::from_points(first, last).inflate(REACH, REACH);
        let crossings = crossings(&edges, lattice, near, budget)?;
        for run in crossings.chunk_by(|one, next| one.0 == next.0) {
            let (from, to) = run[0].0;
            let halfway = run[0].1.midpoint(run[run.len() - 1].1);
            // An odd count means that the move ends inside the shape, at a wall.
            match self.is_line {
                true => run.iter().for_each(|&(_, share)| report(hit_at(from, to, share))),
                false if run.len() % 2 == 1 => {}
                false if is_thin => report(hit_at(from, to, halfway)),
                false => report(Hit::Border(from, to)),
            }
        }
        let is_all_near = !vertices.is_empty() && vertices.iter().all(|&at| near.contains(at));
        if self.is_line {
            let inner = vertices.iter().filter_map(|&at| cell_well_around(at, lattice));
            inner.map(Hit::Cell).for_each(report);
        } else if is_thin && crossings.is_empty() && is_all_near {
            report(Hit::Cell(lattice.cell_at(to_tiles * self.middle())));
        }
        Ok(())
    }
}

/// What is blocked by something that lies `share` of the way between two centres.
fn hit_at(from: Point, to: Point, share: f64) -> Hit {
    match share - 0.5 {
        off if is_on_border(off.abs()) => Hit::Border(from, to),
        ..0.0 => Hit::Cell(from),
        _ => Hit::Cell(to),
    }
}

fn is_on_border(depth: f64) -> bool {
    depth < BORDER - 2.0 * NUDGE.y
}

/// The cell that `at` is in, unless it is on its border.
fn cell_well_around(at: kurbo::Point, lattice: &Lattice) -> Option<Point> {
    let cell = lattice.cell_at(at);
    let center = lattice.center_of(cell);
    let is_near = |other| {
        let toward = lattice.center_of(other) - center;
        lattice.cell_at(at + toward * (BORDER - 2.0 * NUDGE.y)) != cell
    };
    (!lattice.neighbors(cell).any(is_near)).then_some(cell)
}

/// Reports the cells whose centres the `edges` enclose, by scan lines. Returns whether there is any.
fn fill(
    edges: &[Line],
    lattice: &Lattice,
    clip: Bounds,
    budget: &mut Budget,
    report: &mut dyn FnMut(Hit),
) -> Result<bool, FormatError> {
    let Some(near) = Bounds::around(edges.iter().map(|edge| lattice.cell_at(edge.p0))) else {
        return Ok(false);
    };
    // The cells just outside count too, or a large shape that is mostly out there would seem thin.
    let span = |axis: fn(Point) -> i64| {
        axis(near.top_left()).max(axis(clip.top_left())) - 2
            ..=axis(near.bottom_right()).min(axis(clip.bottom_right())) + 2
    };
    let (columns, mut is_any) = (span(|cell| cell.x), false);
    for y in span(|cell| cell.y) {
        budget.spend((columns.size_hint().0 * FILL_COST + edges.len()) as u64)?;
        // Shoved columns put a row's centres on two lines.
        let lines = [0, 1].map(|x| {
            let level = lattice.center_of(Point::new(x, y)).y;
            let crossed = edges.iter().filter(|edge| (edge.p0.y > level) != (edge.p1.y > level));
            let at = |Line { p0, p1 }: &Line| p0.x + (level - p0.y) / (p1.y - p0.y) * (p1.x - p0.x);
            let mut crossings: Vec<f64> = crossed.map(at).collect();
            crossings.sort_unstable_by(f64::total_cmp);
            crossings
        });
        for cell in columns.clone().map(|x| Point::new(x, y)) {
            let center = lattice.center_of(cell).x;
            if lines[(cell.x & 1) as usize].partition_point(|&x| x < center) % 2 == 1 {
                is_any = true;
                report(Hit::Cell(cell));
            }
        }
    }
    Ok(is_any)
}

/// Two neighbouring cells, and how far from the first's centre to the second's an edge crosses.
type Crossing = ((Point, Point), f64);

/// Every crossing of a move by an edge, in order, for the moves that lie well inside `near`.
fn crossings(
    edges: &[Line],
    lattice: &Lattice,
    near: Rect,
    budget: &mut Budget,
) -> Result<Vec<Crossing>, FormatError> {
    let cost = if lattice.stagger.is_some() { SHOVED_SAMPLE_COST } else { SAMPLE_COST };
    let (mut found, mut moves) = (Vec::new(), Vec::new());
    for &Line { p0, p1 } in edges {
        // This also refuses an edge so long that rounding would move it.
        budget.spend(p0.distance(p1) as u64)?;
        let Some(part) = cut(Line::new(p0, p1), near) else { continue };
        let samples = ((part.length() * SAMPLES).ceil() as u64).max(1);
        budget.spend(samples.saturating_mul(cost))?;
        let mut last = None;
        moves.clear();
        for sample in 0..=samples {
            let cell = lattice.cell_at(part.p0.lerp(part.p1, sample as f64 / samples as f64));
            if last.replace(cell) != Some(cell) {
                let room = moves.len() + 6;
                reserve(&mut moves, room)?;
                moves.extend(
                    lattice.neighbors(cell).map(|other| (cell.min(other), cell.max(other))),
                );
            }
        }
        moves.sort_unstable();
        moves.dedup();
        let room = found.len() + moves.len();
        reserve(&mut found, room)?;
        found.extend(moves.iter().filter_map(|&(from, to)| {
            let (origin, end) = (lattice.center_of(from), lattice.center_of(to));
            let [side0, side1] = [p0, p1].map(|at| (end - origin).cross(at - origin));
            let meeting =
                ((side0 > 0.0) != (side1 > 0.0)).then(|| p0.lerp(p1, side0 / (side0 - side1)))?;
            let share = (meeting - origin).dot(end - origin) / (end - origin).hypot2();
            (0.0..=1.0).contains(&share).then_some(((from, to), share))
        }));
    }
    found.sort_unstable_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
    Ok(found)
}

/// The part of a line that is in `frame`, by Liang and Barsky's method.
fn cut(Line { p0, p1 }: Line, frame: Rect) -> Option<Line> {
    let (mut from, mut to) = (0.0_f64, 1.0_f64);
    for (start, end, low, high) in
        [(p0.x, p1.x, frame.x0, frame.x1), (p0.y, p1.y, frame.y0, frame.y1)]
    {
        let [one, other] = [low, high].map(|side| (side - start) / (end - start));
        (from, to) = (from.max(one.min(other)), to.min(one.max(other)));
    }
    (from <= to).then(|| Line::new(p0.lerp(p1, from), p0.lerp(p1, to)))
}
