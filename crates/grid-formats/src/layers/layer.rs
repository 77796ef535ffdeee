//! A level editor's layer, with all that is on it placed in the pixels of the editor's view.

use std::collections::BTreeMap;

use grid_geometry::{Bounds, Offset, Point, Size};
use kurbo::Vec2;

use super::raster::Shape;
use crate::choices::Format;
use crate::error::{FormatError, excerpt};
use crate::legend::Meaning;
use crate::memory::check_room;
use crate::options::ReadOptions;

pub(crate) const MOST_LAYERS: usize = 4096;
/// What keeping one kind of tile in one layer costs, in cells of the budget.
pub(crate) const KIND_COST: u64 = 128;
const MOST_LISTED_IDS: usize = 5;

#[derive(Default)]
pub(crate) struct Layer {
    /// The names of the groups that it is in, and then its own.
    pub(crate) path: Vec<String>,
    /// What its name, class or properties make of all that is on it.
    pub(crate) meaning: Option<Meaning>,
    pub(crate) is_hidden: bool,
    /// It only repeats or decorates another, so it counts only if the caller names it.
    pub(crate) is_decoration: bool,
    /// It moves with the camera, so it has no one place.
    pub(crate) has_parallax: bool,
    pub(crate) offset: Vec2,
    pub(crate) patches: Vec<Patch>,
    /// What each key in the patches stands for.
    pub(crate) tiles: BTreeMap<u32, Piece>,
    pub(crate) objects: Vec<Piece>,
}

/// A rectangle of a tile layer.
pub(crate) struct Patch {
    pub(crate) bounds: Bounds,
    /// Row by row, with 0 for no tile.
    pub(crate) keys: Vec<u32>,
}

/// An object, or a kind of tile. Its places count from the layer's offset and, for a tile, from
/// the centre of the cell that it is painted in.
#[derive(Clone, Default)]
pub(crate) struct Piece {
    /// The number of its tile or its value.
    pub(crate) id: Option<u32>,
    pub(crate) name: String,
    pub(crate) class: String,
    /// What its class or properties say that it is.
    pub(crate) meaning: Option<Meaning>,
    pub(crate) is_hidden: bool,
    /// Where it stands.
    pub(crate) spot: kurbo::Point,
    pub(crate) body: Body,
    /// Its collision shapes.
    pub(crate) colliders: Vec<Shape>,
}

/// What a piece covers.
#[derive(Clone, Default)]
pub(crate) enum Body {
    /// The cell at its spot.
    #[default]
    Cell,
    /// A picture that is larger than a cell, but stands on the one at its spot.
    #[cfg_attr(not(feature = "tiled"), expect(dead_code, reason = "LDtk's tiles fit their cells"))]
    Foot,
    Shape(Shape),
    /// It is a point or a text.
    #[cfg_attr(not(feature = "tiled"), expect(dead_code, reason = "an entity has a size"))]
    Nothing,
}

impl Patch {
    /// Each painted cell and its key.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Point, u32)> {
        let rows = (0..).zip(self.keys.chunks(self.bounds.width() as usize));
        rows.flat_map(move |(y, row)| {
            let painted = (0..).zip(row).filter(|&(_, &key)| key != 0);
            painted.map(move |(x, &key)| (self.bounds.top_left() + Offset::new(x, y), key))
        })
    }
}

impl Layer {
    pub(crate) fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    /// Whether `name` is its own, a group's that it is in, or its whole path. Case is ignored.
    pub(super) fn answers_to(&self, name: &str) -> bool {
        self.path.iter().chain([&self.path.join("/")]).any(|own| own.eq_ignore_ascii_case(name))
    }

    pub(crate) fn is_chosen(&self, options: &ReadOptions) -> bool {
        options.layer.iter().any(|name| self.answers_to(name))
    }

    /// Whether the caller names it or, if they name none, the file says that it is walls.
    pub(crate) fn may_hold_walls(&self, options: &ReadOptions) -> bool {
        self.is_chosen(options)
            || options.layer.is_empty()
                && !self.is_decoration
                && self.meaning == Some(Meaning::Wall)
    }

    pub(super) fn is_full(&self) -> bool {
        !self.tiles.is_empty() && self.patches.iter().all(|patch| !patch.keys.contains(&0))
    }

    /// How many cells hold each key.
    pub(crate) fn census(&self) -> BTreeMap<u32, usize> {
        let mut counts = BTreeMap::new();
        let runs = self.patches.iter().flat_map(|patch| patch.keys.chunk_by(u32::eq));
        runs.filter(|run| run[0] != 0)
            .for_each(|run| *counts.entry(run[0]).or_default() += run.len());
        counts
    }

    /// Its name and its commonest ids, each with how many cells hold it.
    pub(super) fn summary(&self) -> String {
        let mut counts = BTreeMap::<_, usize>::new();
        for (key, count) in self.census() {
            let Piece { id, name, .. } = &self.tiles[&key];
            *counts.entry((id.unwrap_or(key), name)).or_default() += count;
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let ids =
            counts.iter().take(MOST_LISTED_IDS).map(|((id, name), count)| match name.is_empty() {
                true => format!("{id} ×{count}"),
                false => format!("{id} {} ×{count}", excerpt(name, 20)),
            });
        let content = match counts.len() {
            _ if !self.objects.is_empty() => "objects".to_owned(),
            0 => "empty".to_owned(),
            1..=MOST_LISTED_IDS => format!("ids {}", Vec::from_iter(ids).join(", ")),
            _ => format!("ids {}, …", Vec::from_iter(ids).join(", ")),
        };
        format!("{:?} ({content})", excerpt(self.name(), 40))
    }
}

/// Counts the work that a file's layers ask for, in cells, before it is done.
pub(crate) struct Budget {
    format: Format,
    spent: u64,
    /// How much of that stays in memory, and up to how much there is known to be room.
    kept: u64,
    room: u64,
}

impl Budget {
    pub(crate) fn new(format: Format) -> Self {
        Self { format, spent: 0, kept: 0, room: 0 }
    }

    /// Spends on something that stays in memory, at up to 4 bytes for each of the `cells`.
    pub(crate) fn keep(&mut self, cells: u64) -> Result<(), FormatError> {
        self.spend(cells)?;
        self.kept += cells;
        if self.kept > self.room {
            // A list that grows may take as much again as it has.
            self.room = self.kept + self.kept / 4 + 4096;
            check_room(4 * self.room)?;
        }
        Ok(())
    }

    pub(crate) fn spend(&mut self, cells: u64) -> Result<(), FormatError> {
        self.spent = self.spent.saturating_add(cells);
        if self.spent <= Size::MAX_CELLS.into() {
            return Ok(());
        }
        let limit = Size::MAX_CELLS;
        let cause = format!("the layers are past the limit of {limit} cells in all");
        Err(FormatError::invalid(self.format, cause))
    }
}
