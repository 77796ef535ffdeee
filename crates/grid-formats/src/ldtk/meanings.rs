//! What LDtk's values, tiles and entities are, by their names, groups, tags and fields.

use std::collections::BTreeMap;

use serde_json::Value;

use super::document::{Definition, Entity, Tileset};
use crate::error::excerpt;
use crate::layers::words::{has_word, is_class_of_walls, is_like_walls, words};
use crate::layers::{Piece, Properties};
use crate::legend::Meaning;

const MOST_NAMED_VALUES: usize = 1024;
/// These are no walls, even in a layer of walls.
const FLOORS: &str = "floor ladder stair path road bridge walkable passable empty air open";
/// These are walls in a layer of walls, even beside a value that is named so.
const SOLIDS: &str = "rock stone tree block brick pillar cliff fence";

/// An IntGrid's named values. A value's name comes first, then its group's, and then its layer's.
pub(super) fn values(definition: &Definition) -> BTreeMap<u32, Piece> {
    let text = |name: &Option<String>| excerpt(name.as_deref().unwrap_or_default(), 100);
    let groups = definition.int_grid_values_groups.iter().take(MOST_NAMED_VALUES);
    let groups: BTreeMap<_, _> =
        groups.map(|group| (group.group_uid, text(&group.identifier))).collect();
    let by_name = |name: &str| match name {
        _ if is_like_walls(name) => Some(Meaning::Wall),
        _ => has_word(name, FLOORS).then_some(Meaning::Open),
    };
    let mut pieces = BTreeMap::new();
    for (at, value) in (1..).zip(definition.int_grid_values.iter().take(MOST_NAMED_VALUES)) {
        let (name, class) =
            (text(&value.identifier), groups.get(&value.group_uid).cloned().unwrap_or_default());
        let meaning = by_name(&name).or_else(|| by_name(&class));
        pieces
            .insert(value.value.unwrap_or(at), Piece { name, class, meaning, ..Piece::default() });
    }
    // Beside a value that is named a wall, one with another name is something else.
    if pieces.values().any(|piece| piece.meaning == Some(Meaning::Wall)) {
        let others = pieces
            .values_mut()
            .filter(|piece| !piece.name.is_empty() && !has_word(&piece.name, SOLIDS));
        others.for_each(|piece| piece.meaning = piece.meaning.or(Some(Meaning::Open)));
    }
    pieces
}

/// The enum values that each of a tileset's tiles is tagged with.
pub(super) fn tags(tileset: &Tileset) -> BTreeMap<u32, Vec<&str>> {
    let mut tags = BTreeMap::<u32, Vec<&str>>::new();
    for tag in &tileset.enum_tags {
        tag.tile_ids.iter().for_each(|&id| tags.entry(id).or_default().push(&tag.enum_value_id));
    }
    tags
}

/// A tag is a property that is true, and a class too.
pub(super) fn tile(tags: &[&str], properties: &mut Properties<'_>) -> Piece {
    let by_class = tags.iter().any(|tag| is_class_of_walls(tag)).then_some(Meaning::Wall);
    let meaning = properties.judge(tags.iter().map(|&tag| (tag, &Value::Bool(true)))).or(by_class);
    Piece { class: excerpt(tags.first().unwrap_or(&""), 100), meaning, ..Piece::default() }
}

pub(super) fn entity(entity: &Entity, properties: &mut Properties<'_>) -> Piece {
    let tags = entity.tags.iter().map(|tag| (tag.as_str(), &Value::Bool(true)));
    // A cost among an entity's fields is more often a price.
    let fields = entity.field_instances.iter().filter_map(|field| {
        let is_true = field.value.as_ref()?.get().parse().ok()?;
        Some((field.name.as_str(), if is_true { &Value::Bool(true) } else { &Value::Bool(false) }))
    });
    // A `SecretWall` is there to be walked through.
    let is_wall = |name: &String| words(name).len() == 1 && is_like_walls(name);
    let by_name = entity.tags.iter().chain([&entity.name]).any(is_wall).then_some(Meaning::Wall);
    let meaning = properties.judge(tags.chain(fields)).or(by_name);
    Piece { name: excerpt(&entity.name, 200), meaning, ..Piece::default() }
}
