//! The tilesets and templates that a map uses, each read once.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use super::document::{Object, Template, parse};
use super::tilesets::{ID_BITS, Tileset};
use crate::error::FormatError;
use crate::resolver::{Resolver, joined};

/// A tile, as one that is painted or is an object.
#[derive(Clone, Default)]
pub(super) struct TileRef {
    pub(super) tileset: Rc<Tileset>,
    /// Its id within its tileset.
    pub(super) local: u32,
    /// Its id in the map, unless only a template uses its tileset.
    pub(super) id: Option<u32>,
    /// Its global id where it was found, for the flags that flip it.
    pub(super) gid: u32,
}

/// A template's object, and its tile.
pub(super) type Base = Rc<(Object, Option<TileRef>)>;

pub(super) struct Library<'r> {
    resolver: Resolver<'r>,
    /// The map's own, by their first ids.
    tilesets: BTreeMap<u32, Rc<Tileset>>,
    /// By path, with the first id that the map gives to it.
    external: BTreeMap<String, (Rc<Tileset>, Option<u32>)>,
    templates: BTreeMap<String, Result<Base, FormatError>>,
    /// Why the first tileset that could not be had could not.
    pub(super) failure: Option<FormatError>,
}

impl<'r> Library<'r> {
    pub(super) fn new(entries: Vec<Value>, resolver: Resolver<'r>) -> Result<Self, FormatError> {
        let (tilesets, external, templates) = Default::default();
        let mut library = Self { resolver, tilesets, external, templates, failure: None };
        for entry in entries {
            let first = first_id(&entry);
            let tileset = match entry["source"].as_str() {
                Some(path) => library.external(path, Some(first)).0,
                None => Tileset::new(entry)?.into(),
            };
            library.tilesets.insert(first, tileset);
        }
        Ok(library)
    }

    fn external(&mut self, path: &str, first: Option<u32>) -> (Rc<Tileset>, Option<u32>) {
        let load = || {
            let read = self
                .resolver
                .parse(path, "a tileset", |text, files| Tileset::new(parse(text, path, files)?));
            let tileset = read.map_err(|failure| self.failure.get_or_insert(failure));
            (tileset.unwrap_or_default().into(), first)
        };
        self.external.entry(joined("", path)).or_insert_with(load).clone()
    }

    pub(super) fn tile(&self, gid: u32) -> TileRef {
        let id = gid & ID_BITS;
        let found = self.tilesets.range(..=id).next_back();
        let (local, tileset) =
            found.map(|(first, tileset)| (id - first, tileset.clone())).unwrap_or_default();
        TileRef { tileset, local, id: Some(id), gid }
    }

    pub(super) fn template(&mut self, path: &str) -> Result<Base, FormatError> {
        if let Some(known) = self.templates.get(path) {
            return known.clone();
        }
        let read = self.resolver.parse(path, "a template", |text, files| parse(text, path, files));
        let base = read.map(|Template { object, tileset }| {
            // A template numbers its tile by a tileset of its own, found from its own folder.
            let tile = object.gid.filter(|&gid| gid != 0).map(|gid| {
                let source = tileset["source"].as_str().map(|source| joined(path, source));
                let local = (gid & ID_BITS).saturating_sub(first_id(&tileset));
                let (tileset, first) =
                    source.map(|source| self.external(&source, None)).unwrap_or_default();
                TileRef { tileset, local, id: first.map(|first| first + local), gid }
            });
            Rc::new((object, tile))
        });
        self.templates.insert(path.to_owned(), base.clone());
        base
    }
}

fn first_id(entry: &Value) -> u32 {
    entry["firstgid"].as_u64().unwrap_or(1).min(ID_BITS.into()) as u32
}
