//! The form of a saved crowd. Users keep it, so it changes only with a new version.

use alloc::vec::Vec;

use grid_core::Map;
use grid_geometry::Point;
use maze_search::Movement;
use serde::{Deserialize, Serialize};

use crate::crowd::unit::Unit;

const VERSION: u32 = 1;

/// All that decides a [`Crowd`](crate::Crowd)'s future, its map included, for any serde format.
///
/// [`Crowd::save`](crate::Crowd::save) makes one, and [`Crowd::restore`](crate::Crowd::restore)
/// checks it. It has a version, and every later release reads it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Crowd", deny_unknown_fields)]
pub struct SavedCrowd {
    pub(super) version: Version,
    pub(super) map: Map,
    /// The crowd's own is first.
    pub(super) movements: Vec<Movement>,
    pub(super) prepared: Vec<Movement>,
    pub(super) budget: Option<u64>,
    pub(super) next_unit: u64,
    pub(super) units: Vec<SavedUnit>,
    pub(super) snapshot: SavedSnapshot,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Unit", deny_unknown_fields)]
pub(super) struct SavedUnit {
    pub(super) number: Unit,
    /// An index into [`SavedCrowd::movements`].
    pub(super) movement: u8,
    pub(super) position: Point,
    pub(super) goal: Option<Point>,
    pub(super) held: bool,
}

/// Bytes, so that a release that does not know the revision can skip them in any format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Snapshot", deny_unknown_fields)]
pub(super) struct SavedSnapshot {
    pub(super) revision: u32,
    pub(super) bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(super) struct Version;

#[derive(Debug, thiserror::Error)]
#[error("the crowd was saved in version {0} of the format, and this release reads up to {VERSION}")]
pub(super) struct UnknownVersion(u32);

impl TryFrom<u32> for Version {
    type Error = UnknownVersion;

    fn try_from(version: u32) -> Result<Self, UnknownVersion> {
        if version == VERSION { Ok(Self) } else { Err(UnknownVersion(version)) }
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}
