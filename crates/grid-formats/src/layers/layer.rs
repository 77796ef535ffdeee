//! A level editor's layer, and what its name says of it.

use std::collections::BTreeMap;

use grid_geometry::Size;

use crate::choices::Format;
use crate::error::{FormatError, excerpt};
use crate::options::ReadOptions;

pub(crate) const MOST_LAYERS: usize = 4096;
const MOST_LISTED_IDS: usize = 5;

#[derive(Default)]
pub(crate) struct Layer {
    /// The names of the groups that it is in, and then its own.
    pub(crate) path: Vec<String>,
    /// One for each cell, row by row, with 0 for none. Empty if the layer holds nothing to read.
    pub(crate) ids: Vec<u32>,
    /// It holds shapes, which cover cells but have no ids of their own.
    pub(crate) is_shapes: bool,
    /// The names that the file gives to its ids.
    pub(crate) labels: BTreeMap<u32, String>,
}

impl Layer {
    pub(crate) fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    /// Whether `name` is its own, a group's that it is in, or its whole path. Case is ignored.
    pub(super) fn answers_to(&self, name: &str) -> bool {
        self.path.iter().chain([&self.path.join("/")]).any(|own| own.eq_ignore_ascii_case(name))
    }

    pub(super) fn is_named_like_walls(&self) -> bool {
        self.path.iter().any(|name| is_like_walls(name))
    }

    /// Whether the caller names it or, if they name none, its own name suggests walls.
    pub(crate) fn may_hold_walls(&self, options: &ReadOptions) -> bool {
        options.layer.iter().any(|name| self.answers_to(name))
            || options.layer.is_empty() && self.is_named_like_walls()
    }

    /// Its name and its commonest ids, each with how many cells hold it.
    pub(super) fn summary(&self) -> String {
        let mut counts = BTreeMap::<u32, usize>::new();
        for run in self.ids.chunk_by(u32::eq).filter(|run| run[0] != 0) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let ids =
            counts.iter().take(MOST_LISTED_IDS).map(|(id, count)| match self.labels.get(id) {
                Some(label) => format!("{id} {} ×{count}", excerpt(label, 20)),
                None => format!("{id} ×{count}"),
            });
        let content = match counts.len() {
            _ if self.is_shapes => "objects".to_owned(),
            0 => "empty".to_owned(),
            1..=MOST_LISTED_IDS => format!("ids {}", Vec::from_iter(ids).join(", ")),
            _ => format!("ids {}, …", Vec::from_iter(ids).join(", ")),
        };
        format!("{:?} ({content})", excerpt(self.name(), 40))
    }
}

/// Goes by whole words, so `MainCollisions` is, and `Wallpaper` and `wall shadows` are not.
pub(super) fn is_like_walls(name: &str) -> bool {
    const FOR: &str = "wall collision collide collider collidable obstacle solid blocked blocking \
                       barrier impassable";
    const AGAINST: &str = "no non not decor decoration shadow background bg";
    let mut spaced = String::new();
    for (before, letter) in [' '].into_iter().chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(letter.to_ascii_lowercase());
    }
    let has_any = |words: &str| {
        let mut own = spaced.split(|symbol: char| !symbol.is_alphabetic());
        own.any(|own| words.split(' ').any(|word| own.strip_suffix('s').unwrap_or(own) == word))
    };
    has_any(FOR) && !has_any(AGAINST)
}

/// Counts the cells that a file's layers ask for, before any is unpacked.
pub(crate) struct Budget {
    format: Format,
    spent: u64,
}

impl Budget {
    pub(crate) fn new(format: Format) -> Self {
        Self { format, spent: 0 }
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
