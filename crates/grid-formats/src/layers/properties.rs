//! What custom properties say of a tile, an object or a layer.

use std::collections::BTreeSet;

use grid_core::Map;
use serde_json::Value;

use crate::error::excerpt;
use crate::legend::Meaning;
use crate::number::parse_number;
use crate::options::ReadOptions;

const BLOCKING: [&str; 6] = ["collides", "collide", "collision", "collidable", "solid", "blocked"];
const PASSING: [&str; 2] = ["walkable", "passable"];

/// Judges properties, and remembers what it has met for the messages.
pub(crate) struct Properties<'a> {
    wall_property: Option<&'a str>,
    /// The boolean properties that are true of something.
    pub(super) flags: BTreeSet<String>,
    pub(super) has_met_wall_property: bool,
    pub(super) has_bad_cost: bool,
}

impl<'a> Properties<'a> {
    pub(crate) fn new(options: &'a ReadOptions) -> Self {
        let wall_property = options.wall_property.as_deref();
        Self {
            wall_property,
            flags: BTreeSet::new(),
            has_met_wall_property: false,
            has_bad_cost: false,
        }
    }

    /// Any property that blocks makes a wall. A member of a class is named `class.member`.
    pub(crate) fn judge<'v>(
        &mut self,
        properties: impl IntoIterator<Item = (&'v str, &'v Value)>,
    ) -> Option<Meaning> {
        let (mut blocks, mut cost) = (None, None);
        for (path, value) in properties {
            let name = path.rsplit('.').next().unwrap_or(path);
            let is = |known: &&str| [name, path].iter().any(|own| own.eq_ignore_ascii_case(known));
            let number = match value {
                Value::Bool(flag) => Some(f64::from(*flag)),
                Value::String(text) => parse_number(text.trim()),
                _ => value.as_f64(),
            };
            if value == true || value == "true" {
                self.flags.insert(excerpt(path, 40));
            }
            let truth = number.map(|number| number != 0.0);
            let says = match self.wall_property {
                Some(named) if is(&named) => {
                    self.has_met_wall_property |= truth.is_some();
                    truth
                }
                None if BLOCKING.iter().any(is) => truth,
                None if PASSING.iter().any(is) => truth.map(|passes| !passes),
                // The cost in a class is as likely a price.
                _ if path.eq_ignore_ascii_case("cost") => {
                    cost = number.filter(|&cost| cost <= Map::MAX_COST || cost == f64::INFINITY);
                    self.has_bad_cost |= cost.is_none();
                    None
                }
                _ => None,
            };
            blocks = blocks.max(says);
        }
        match (blocks, cost) {
            (Some(true), _) | (_, Some(..=0.0 | f64::INFINITY)) => Some(Meaning::Wall),
            (_, Some(cost)) => Some(Meaning::Cost(cost)),
            (Some(false), None) => Some(Meaning::Open),
            (None, None) => None,
        }
    }

    /// Whether any of `properties` says that nothing blocks, which beats a collision shape.
    #[cfg(feature = "tiled")]
    pub(crate) fn lets_pass<'v>(
        &mut self,
        properties: impl IntoIterator<Item = (&'v str, &'v Value)>,
    ) -> bool {
        let flags = properties.into_iter().filter(|(name, _)| !name.eq_ignore_ascii_case("cost"));
        self.judge(flags) == Some(Meaning::Open)
    }
}
