//! A Tiled map, in the shape of its JSON form, which the XML form is converted to.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use serde_json::value::RawValue;

use super::pieces::LONGEST_NAME;
use super::xml;
use crate::choices::Format;
use crate::error::{FormatError, excerpt};
use crate::named_files::{mention, mention_all};
use crate::resolver::Files;
use crate::weight::Weight;

/// Of XML elements or JSON objects.
pub(super) const MOST_RECORDS: u64 = 1 << 19;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Document {
    pub(super) orientation: String,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) hexsidelength: f64,
    pub(super) skewx: f64,
    pub(super) skewy: f64,
    pub(super) staggeraxis: String,
    pub(super) staggerindex: String,
    pub(super) layers: Vec<Node>,
    /// These have changed shape between versions of Tiled.
    pub(super) tilesets: Vec<Value>,
}

/// A layer of any kind, a group of layers, or a chunk of an infinite layer.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub(super) name: String,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) class: String,
    pub(super) visible: Option<bool>,
    pub(super) properties: PropertyList,
    pub(super) parallaxx: Option<f64>,
    pub(super) parallaxy: Option<f64>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    pub(super) encoding: String,
    pub(super) compression: String,
    /// A list of numbers or a string, left as text until its size is known to be within the limit.
    pub(super) data: Option<Box<RawValue>>,
    pub(super) chunks: Vec<Node>,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Node>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub(super) name: String,
    #[serde(rename = "type")]
    kind: String,
    /// What Tiled 1.9 called the type.
    class: String,
    pub(super) template: Option<String>,
    pub(super) gid: Option<u32>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) rotation: Option<f64>,
    pub(super) visible: Option<bool>,
    pub(super) properties: PropertyList,
    pub(super) ellipse: bool,
    pub(super) capsule: bool,
    pub(super) point: bool,
    pub(super) text: Option<IgnoredAny>,
    pub(super) polygon: Option<Vec<Vertex>>,
    pub(super) polyline: Option<Vec<Vertex>>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Vertex {
    pub(super) x: f64,
    pub(super) y: f64,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub(super) object: Object,
    #[serde(default)]
    pub(super) tileset: Value,
}

/// Custom properties by name, with the members of a class as `class.member`.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct PropertyList(Vec<(String, Value)>);

impl From<Value> for PropertyList {
    fn from(json: Value) -> Self {
        let mut list = Self::default();
        list.add("", json);
        list
    }
}

impl PropertyList {
    /// Properties are a list of names and values or, in a class and before Tiled 1.2, an object.
    fn add(&mut self, path: &str, json: Value) {
        let inner =
            |name: &str| excerpt(format!("{path}.{name}").trim_start_matches('.'), LONGEST_NAME);
        match json {
            Value::Object(members) => {
                members.into_iter().for_each(|(name, value)| self.add(&inner(&name), value))
            }
            Value::Array(items) => {
                for mut item in items.into_iter().filter(Value::is_object) {
                    let key = if item.get("properties").is_some() { "properties" } else { "value" };
                    self.add(&inner(item["name"].as_str().unwrap_or_default()), item[key].take());
                }
            }
            value => self.0.push((path.to_owned(), value)),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Of two lists that have a name, the first holds.
    pub(super) fn merged<'a>(lists: &[&'a Self]) -> BTreeMap<&'a str, &'a Value> {
        let mut merged = BTreeMap::new();
        merged.extend(
            lists.iter().rev().flat_map(|list| &list.0).map(|(name, value)| (name.as_str(), value)),
        );
        merged
    }
}

impl Document {
    /// Every layer and group, at any depth.
    pub(super) fn nodes(&self) -> impl Iterator<Item = &Node> {
        let mut waiting = Vec::from_iter(&self.layers);
        std::iter::from_fn(move || waiting.pop().inspect(|node| waiting.extend(&node.layers)))
    }
}

impl Node {
    pub(super) fn holds_tiles(&self) -> bool {
        !matches!(&*self.kind, "group" | "imagelayer" | "objectgroup")
    }

    /// Its chunks or, in a finite map, itself.
    pub(super) fn patches(&self) -> &[Self] {
        if self.chunks.is_empty() { std::slice::from_ref(self) } else { &self.chunks }
    }
}

impl Object {
    pub(super) fn class(&self) -> &str {
        if self.class.is_empty() { &self.kind } else { &self.class }
    }

    /// With what it leaves to its template, as `MapObject::syncWithTemplate` has it. The tile and the
    /// properties are left to the caller.
    pub(super) fn inheriting(&self, base: &Self) -> Self {
        let text = |own: &str, base| excerpt(if own.is_empty() { base } else { own }, LONGEST_NAME);
        let has_shape = self.ellipse
            || self.capsule
            || self.point
            || self.polygon.is_some()
            || self.polyline.is_some();
        let shaped = if has_shape || self.template.is_none() { self } else { base };
        let sized =
            if self.size().min_side() > 0.0 || base.size().max_side() == 0.0 { self } else { base };
        Self {
            name: text(&self.name, &base.name),
            kind: text(self.class(), base.class()),
            class: String::new(),
            template: None,
            width: sized.width,
            height: sized.height,
            rotation: self.rotation.or(base.rotation),
            visible: self.visible.or(base.visible),
            properties: self.properties.clone(),
            ellipse: shaped.ellipse,
            capsule: shaped.capsule,
            point: shaped.point,
            text: self.text.or(base.text),
            polygon: shaped.polygon.clone(),
            polyline: shaped.polyline.clone(),
            ..*self
        }
    }
}

/// Reads a map, a tileset or a template, from XML or JSON, and tells `files` of those that it names.
/// `path` is its own from the map's folder, and is empty for the map.
pub(super) fn parse<T: DeserializeOwned>(
    text: &str,
    path: &str,
    files: &mut dyn Files,
) -> Result<T, FormatError> {
    let text = text.trim_start();
    if text.starts_with('<') {
        let json = xml::to_json(text, &mut |value| mention(value, path, files))?;
        return serde_json::from_value(json).map_err(invalid);
    }
    // A map keeps its layers' data as text.
    let is_data = |keys: &[&str]| {
        let is_layers = |key: &&str| matches!(*key, "" | "layers" | "chunks");
        matches!(keys, [outer @ .., "data"] if path.is_empty() && outer.iter().all(is_layers))
    };
    Weight::of_json(text, |keys| is_data(keys).then_some(0)).check(Format::Tiled, MOST_RECORDS)?;
    mention_all(text, path, files);
    serde_json::from_str(text).map_err(invalid)
}

pub(super) fn invalid(cause: impl std::fmt::Display) -> FormatError {
    FormatError::invalid(Format::Tiled, format_args!("cannot read the Tiled map: {cause}"))
}
