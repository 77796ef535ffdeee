//! Paints a layer's tiles and objects onto the cells.

use std::collections::BTreeMap;

use grid_geometry::{Bounds, Offset, Point};
use kurbo::{Affine, Vec2};

use super::canvas::Canvas;
use super::lattice::Lattice;
use super::layer::{Body, Budget, Layer, Piece};
use super::markers::is_marker;
use super::raster::{Hit, NUDGE};
use super::roles::{Role, Verdict, verdict};
use crate::error::{FormatError, excerpt};
use crate::legend::{Legend, Meaning};

/// What keeping one hit of a stamp costs, in cells of the budget.
const STAMP_COST: u64 = 48;
/// The same for the verdict on a kind of tile.
const VERDICT_COST: u64 = 32;

/// What a tile paints when it is in one cell. It paints the same around every cell like that one.
type Stamp = Vec<(Hit, Option<Meaning>)>;

pub(super) struct Painter<'a> {
    pub(super) canvas: Canvas,
    pub(super) lattice: &'a Lattice,
    pub(super) legend: &'a Legend<'a>,
    pub(super) budget: Budget,
}

impl Painter<'_> {
    pub(super) fn paint(&mut self, layer: &Layer, role: Role) -> Result<(), FormatError> {
        let mut verdicts = BTreeMap::new();
        for (&key, tile) in &layer.tiles {
            self.budget.keep(VERDICT_COST)?;
            verdicts.insert(key, (tile, self.judge(tile, layer, role)?));
        }
        self.paint_tiles(layer, &verdicts)?;
        for object in layer.objects.iter().filter(|object| !is_marker(object, layer, self.legend)) {
            let verdict = self.judge(object, layer, role)?;
            if verdict.meaning.is_some() || verdict.collides {
                let (clip, canvas) = (self.canvas.bounds, &mut self.canvas);
                let report = &mut |hit, meaning| canvas.paint(hit, meaning);
                trace(object, verdict, layer.offset, self.lattice, clip, &mut self.budget, report)?;
            }
        }
        Ok(())
    }

    /// The verdict on `piece`, with a note of whatever leaves its place in doubt.
    fn judge(&mut self, piece: &Piece, layer: &Layer, role: Role) -> Result<Verdict, FormatError> {
        let verdict = verdict(piece, layer, role, self.legend);
        verdict.meaning.into_iter().try_for_each(|meaning| self.canvas.prepare(meaning))?;
        let is_wall = verdict.meaning == Some(Meaning::Wall);
        if verdict.collides || is_wall && matches!(piece.body, Body::Shape(_)) {
            self.canvas.prepare_thin_walls()?;
        }
        let tell = |text: &str| {
            self.legend.log().remark(format_args!("in {:?}, {text}", excerpt(layer.name(), 40)));
        };
        if is_wall && matches!(piece.body, Body::Foot) {
            tell("a large tile with no collision shape blocks only the cell that it stands on");
        }
        if (is_wall || verdict.collides) && layer.has_parallax {
            tell("the walls are read where they lie without their parallax");
        }
        Ok(verdict)
    }

    fn paint_tiles(
        &mut self,
        layer: &Layer,
        verdicts: &BTreeMap<u32, (&Piece, Verdict)>,
    ) -> Result<(), FormatError> {
        // Shoved rows and columns repeat after two cells, and squares after one.
        let parity = i64::from(self.lattice.stagger.is_some());
        let (mut stamps, mut places) = (Vec::new(), BTreeMap::new());
        let (mut last, mut has_lost_walls) = (None, false);
        for (cell, key) in layer.patches.iter().flat_map(|patch| patch.cells()) {
            let model = Point::new(cell.x & parity, cell.y & parity);
            // Most tiles repeat the one before.
            let at = match last {
                Some((kind, at)) if kind == (key, model) => at,
                _ => *places.entry((key, model)).or_insert(stamps.len()),
            };
            if at == stamps.len() {
                stamps.push(self.stamp(verdicts[&key], model, layer.offset)?);
            }
            last = Some(((key, model), at));
            let stamp = &stamps[at];
            self.budget.spend(stamp.len() as u64 - 1)?;
            for &(hit, meaning) in stamp {
                self.canvas.paint(hit.moved(cell - model), meaning);
            }
            if let (Hit::Cell(spot), Some(Meaning::Wall)) = stamp[0] {
                has_lost_walls |= !self.canvas.bounds.contains(spot + (cell - model));
            }
        }
        if has_lost_walls {
            let name = excerpt(layer.name(), 40);
            self.legend.log().remark(format_args!(
                "in {name:?}, some walls lie outside the map, and are left out"
            ));
        }
        Ok(())
    }

    fn stamp(
        &mut self,
        (tile, verdict): (&Piece, Verdict),
        cell: Point,
        offset: Vec2,
    ) -> Result<Stamp, FormatError> {
        let center = self.lattice.from_view.inverse() * self.lattice.center_of(cell);
        let [across, down] =
            [Bounds::width, Bounds::height].map(|side| side(self.canvas.bounds) as i64);
        let clip =
            Bounds::new(cell + Offset::new(-across, -down), cell + Offset::new(across, down));
        let offset = offset + center.to_vec2();
        // Once to count the hits, which a huge shape has too many of to keep.
        let (mut count, mut stamp) = (0, Vec::new());
        trace(tile, verdict, offset, self.lattice, clip, &mut self.budget, &mut |_, _| {
            count += STAMP_COST
        })?;
        self.budget.keep(count)?;
        let keep = &mut |hit, meaning| stamp.push((hit, meaning));
        trace(tile, verdict, offset, self.lattice, clip, &mut self.budget, keep)?;
        Ok(stamp)
    }
}

/// Reports what `piece` paints once it is moved by `offset` pixels: its body first.
fn trace(
    piece: &Piece,
    verdict: Verdict,
    offset: Vec2,
    lattice: &Lattice,
    clip: Bounds,
    budget: &mut Budget,
    report: &mut dyn FnMut(Hit, Option<Meaning>),
) -> Result<(), FormatError> {
    let to_tiles = lattice.from_view * Affine::translate(offset);
    match &piece.body {
        Body::Cell | Body::Foot => {
            report(Hit::Cell(lattice.cell_at(to_tiles * piece.spot - NUDGE)), verdict.meaning);
        }
        Body::Shape(shape) if verdict.meaning.is_some() => {
            shape.rasterise(to_tiles, lattice, clip, budget, &mut |hit| {
                report(hit, verdict.meaning)
            })?;
        }
        Body::Shape(_) | Body::Nothing => {}
    }
    let mut colliders = piece.colliders.iter().filter(|_| verdict.collides);
    let report = &mut |hit| report(hit, Some(Meaning::Wall));
    colliders.try_for_each(|shape| shape.rasterise(to_tiles, lattice, clip, budget, report))
}
