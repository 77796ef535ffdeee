//! A refused search, told with the user's own coordinates and the flag that helps.

use grid_core::Map;
use grid_geometry::Origin;
use maze_search::{MovementOptions, OptionError, Place, SearchError, Spelling};

use super::frame::Frame;
use crate::failure::{Failure, note, warn};

pub(super) fn explain(mut error: SearchError, frame: Frame) -> Failure {
    if let SearchError::Outside { point, .. }
    | SearchError::Blocked { point, .. }
    | SearchError::TooNear { point, .. }
    | SearchError::SourceValue { point, .. }
    | SearchError::DoesNotFit { point, .. } = &mut error
    {
        *point = frame.shown(*point);
    }
    let corner = if frame.origin == Origin::BottomLeft { "bottom left" } else { "top left" };
    let counting = format!("points are X,Y, from 0,0 at the {corner}");
    let hint = match &error {
        SearchError::Missing { place, .. } => return missing(*place),
        SearchError::Outside { .. } => counting,
        SearchError::Blocked { place, .. } => format!("{counting}; {}", way_round(*place)),
        SearchError::DoesNotFit { .. } => {
            "an agent's point is its top-left cell; move it, or lower --agent-size".to_owned()
        }
        SearchError::TooNear { place, .. } => {
            format!("move it, or lower --clearance; {}", way_round(*place))
        }
        SearchError::Clearance { .. } => "change --clearance".to_owned(),
        SearchError::OutOfMemory => "crop the map, or give it larger cells".to_owned(),
        SearchError::MaxCost { .. } => "change --max-cost".to_owned(),
        SearchError::Unsupported { .. } => "--algorithm auto honours every option".to_owned(),
        SearchError::NotPreparable { .. } => "leave out --prepare".to_owned(),
        SearchError::DiagonalCost { .. } => "change --diagonal-cost".to_owned(),
        SearchError::TurnCost { .. } | SearchError::TooLargeForTurns { .. } => {
            "change --turn-cost".to_owned()
        }
        SearchError::AreaCost { .. } => "change --area-costs".to_owned(),
        SearchError::MovementPoints { .. } => {
            "change --movement-points or --points-spent".to_owned()
        }
        SearchError::Conflict { option, .. } if option.ends_with("points spent") => {
            return Failure::new("--points-spent needs --movement-points");
        }
        SearchError::AgentSize { .. } => "change --agent-size".to_owned(),
        SearchError::Range { .. } => "change --range".to_owned(),
        SearchError::Smoothing(_) => "leave out --smooth".to_owned(),
        _ => return Failure::new(error),
    };
    Failure::new(error).hint(hint)
}

impl From<OptionError> for Failure {
    fn from(error: OptionError) -> Self {
        match error {
            OptionError::NoResolution => Self::new(error).hint(
                "count in cells, or give a ROS map's YAML file, or a raster with square cells",
            ),
            _ => Self::new(error),
        }
    }
}

pub(super) fn warn_of_idle_flags(movement: &MovementOptions, map: &Map) {
    movement.warnings(map, Spelling::Flag).into_iter().for_each(warn);
    // Only here is the map final. In a game, an edit may bring the area later.
    let mut priced = movement.area_costs.iter().flatten();
    if map.areas().is_none() && priced.any(|&(area, _)| area != 0) {
        warn("--area-costs names an area, but the map has none; --areas marks them");
    }
    if map.heights().is_some() && !movement.needs_heights() {
        let text =
            "heights change no cost without --slope, --climb-cost, --max-climb or --max-drop";
        note(text);
    }
}

/// Tells whoever brings a raster of costs how to get the numbers that they know, unless they have chosen.
pub(super) fn note_gis_flags(movement: &MovementOptions, map: &Map, frame: Frame) {
    let has_chosen = movement.step_cost.is_some() && movement.diagonals.is_some();
    if frame.raster().is_some() && map.costs().is_some() && !has_chosen {
        let text = "--diagonals always --step-cost mean gives the costs of scikit-image and GRASS";
        note(text);
    }
}

pub(super) fn missing(place: Place) -> Failure {
    Failure::new(format_args!("the maze has no {place}")).hint(match place {
        Place::Start => "give --start X,Y and --end X,Y, or mark them S and E (in a picture, one green and one red)",
        Place::End => "give --end X,Y, or mark it E (in a picture, red)",
        _ => "give --toward X,Y or --from X,Y",
    })
}

fn way_round(place: Place) -> &'static str {
    match place {
        Place::Start => "--leave-blocked-start allows it",
        Place::End => "--closest, --stop-beside-end or --enter-blocked-end allows it",
        Place::Source => "--blocked-sources allows it",
        _ => "--closest goes as near as it can",
    }
}
