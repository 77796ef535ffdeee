//! Tiled's XML as the JSON that Tiled would write for the same map, tileset or template.

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value, json};

use super::document::{MOST_RECORDS, invalid};
use crate::choices::Format;
use crate::error::FormatError;
use crate::memory::check_room;
use crate::weight::Weight;

const DEEPEST: usize = 64;
const MOST_TAGS: u64 = 1 << 22;
/// The parser compares each attribute of an element with every other.
const MOST_ATTRIBUTE_PAIRS: u64 = 1 << 28;
/// What the parser keeps for an element, the text after it, or an attribute.
const NODE_BYTES: u64 = 80;
const NUMBERS: &str = "x y width height tilewidth tileheight hexsidelength offsetx offsety \
     skewx skewy parallaxx parallaxy rotation gid firstgid id";

/// Calls `meet` with the value of each attribute.
pub(super) fn to_json(text: &str, meet: &mut dyn FnMut(&str)) -> Result<Value, FormatError> {
    // Old maps name a DTD, which is harmless. An entity could expand without bound.
    if text.contains("<!ENTITY") {
        return Err(invalid("it declares XML entities, which Tiled never writes"));
    }
    let mut weight = weigh(text)?;
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(invalid)?;
    let attributes = || document.descendants().flat_map(|element| element.attributes());
    let points = attributes().filter(|attribute| attribute.name() == "points");
    let vertices: usize = points.map(|list| list.value().split_whitespace().count()).sum();
    weight.values += vertices as u64;
    weight.check(Format::Tiled, MOST_RECORDS)?;
    attributes().for_each(|attribute| meet(attribute.value()));
    convert(document.root_element(), 0).map(Value::Object).map_err(invalid)
}

/// Holds the text against the limits before the parser makes its tree, and gives the weight of what
/// [`convert`] keeps of that, which a layer's `<tile>` elements are not.
fn weigh(text: &str) -> Result<Weight, FormatError> {
    let length = text.len() as u64;
    // A layer's data is copied once, and again into a string that grows.
    let mut kept = Weight { bytes: 3 * length, ..Weight::default() };
    let (mut nodes, mut pairs) = (0, 0_u64);
    for (at, tag) in (0..).zip(text.split('<').skip(1)) {
        if at == MOST_TAGS {
            return Err(invalid(format_args!("it is past the limit of {MOST_TAGS} XML tags")));
        }
        let attributes = tag.matches('=').count() as u64;
        nodes += 2 + attributes;
        pairs = pairs.saturating_add(attributes * attributes);
        if !["/", "tile gid", "tile/", "tile /"].iter().any(|name| tag.starts_with(name)) {
            kept.records += 1;
            kept.values += attributes;
        }
    }
    kept.check(Format::Tiled, MOST_RECORDS)?;
    if pairs > MOST_ATTRIBUTE_PAIRS {
        return Err(invalid("its elements have too many attributes; the limit is 16384 on one"));
    }
    // The parser copies text that has a CR or an `&` in it.
    check_room(nodes * NODE_BYTES + 3 * length)?;
    Ok(kept)
}

fn convert(element: Node<'_, '_>, depth: usize) -> Result<Map<String, Value>, String> {
    if depth > DEEPEST {
        return Err(format!("it is past the limit of {DEEPEST} nested elements"));
    }
    let mut fields = Map::new();
    for attribute in element.attributes() {
        let (name, text) = (attribute.name(), attribute.value());
        let is_number = NUMBERS.split(' ').any(|known| known == name);
        let value = match name {
            "visible" => Some((text != "0").into()),
            _ if is_number => number(text),
            _ => None,
        };
        fields.insert(name.to_owned(), value.unwrap_or_else(|| text.into()));
    }
    let holds_data = matches!(element.tag_name().name(), "data" | "chunk");
    if holds_data && !element.children().any(|child| child.has_tag_name("chunk")) {
        fields.insert("data".to_owned(), data(element));
        return Ok(fields);
    }
    for child in element.children().filter(Node::is_element) {
        let (tag, mut inner) = (child.tag_name().name(), convert(child, depth + 1)?);
        let list = match (element.tag_name().name(), tag) {
            ("layer", "data") | (_, "properties") => {
                fields.append(&mut inner);
                continue;
            }
            ("tile", "image") => {
                fields.extend(
                    ["width", "height"]
                        .into_iter()
                        .filter_map(|side| Some((format!("image{side}"), inner.remove(side)?))),
                );
                continue;
            }
            ("tile", "objectgroup")
            | ("template", "object" | "tileset")
            | ("tileset", "tileoffset" | "grid") => {
                fields.insert(tag.to_owned(), inner.into());
                continue;
            }
            (_, "ellipse" | "capsule" | "point" | "text" | "polygon" | "polyline") => {
                fields.insert(
                    tag.to_owned(),
                    child.attribute("points").map_or(true.into(), vertices),
                );
                continue;
            }
            (_, "layer" | "objectgroup" | "group") => {
                inner.insert(
                    "type".to_owned(),
                    if tag == "layer" { "tilelayer" } else { tag }.into(),
                );
                "layers".to_owned()
            }
            (_, "tileset" | "tile" | "object" | "chunk") => format!("{tag}s"),
            (_, "property") => "properties".to_owned(),
            _ => continue,
        };
        if let Value::Array(items) = fields.entry(list).or_insert(json!([])) {
            items.push(inner.into());
        }
    }
    Ok(fields)
}

fn number(text: &str) -> Option<Value> {
    let (text, fraction) =
        (text.trim(), || serde_json::Number::from_f64(text.trim().parse().ok()?));
    text.parse::<i64>().ok().map(Into::into).or_else(fraction).map(Value::Number)
}

/// The text of a layer or a chunk or, in the oldest encoding, the ids of its `<tile>` elements.
fn data(element: Node<'_, '_>) -> Value {
    let tiles = element.children().filter(|child| child.has_tag_name("tile"));
    let mut text: String =
        tiles.flat_map(|tile| [tile.attribute("gid").unwrap_or("0"), ","]).collect();
    text.extend(element.children().filter(Node::is_text).filter_map(|child| child.text()));
    text.into()
}

fn vertices(points: &str) -> Value {
    let vertex = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or_default();
        json!([x.parse::<f64>().ok(), y.parse::<f64>().ok()])
    };
    points.split_whitespace().map(vertex).collect()
}
