//! A level's named objects and entities, as its start and its ends.

use std::collections::BTreeSet;

use grid_core::Map;
use grid_geometry::{Offset, Point};

use super::Level;
use super::layer::{Body, Layer, Piece};
use crate::choices::Setting;
use crate::error::{FormatError, excerpt};
use crate::legend::{Legend, Meaning};

/// In order of preference, and without case, spaces or underscores.
const STARTS: [&str; 8] =
    ["start", "s", "playerstart", "startpoint", "playerspawn", "spawn", "spawnpoint", "player"];
const ENDS: [&str; 6] = ["end", "e", "goal", "finish", "exit", "endpoint"];

/// The objects that mark the start, or the ends.
#[derive(Default)]
pub(super) struct Marks {
    /// The usual name that they have, unless the caller gave one.
    guess: Option<&'static str>,
    /// In the editor's coordinates.
    pub(super) cells: Vec<Point>,
}

/// Whether `object` has the name of a start or an end, and so is no wall.
pub(super) fn is_marker(object: &Piece, layer: &Layer, legend: &Legend<'_>) -> bool {
    STARTS.iter().chain(&ENDS).any(|usual| has_usual_name(object, layer, usual, legend))
        || [Meaning::Start, Meaning::End]
            .into_iter()
            .any(|meaning| is_named(object, meaning, legend))
}

fn is_named(object: &Piece, meaning: Meaning, legend: &Legend<'_>) -> bool {
    let id = object.id.map(|id| id.to_string());
    let mut names = [&object.name, &object.class].into_iter().chain(&id);
    names.any(|name| legend.named_if(name, |named| named == meaning).is_some())
}

fn has_usual_name(object: &Piece, layer: &Layer, usual: &str, legend: &Legend<'_>) -> bool {
    let is_spelling = |name: &String| {
        let letters = name.chars().filter(|symbol| symbol.is_alphanumeric());
        letters.map(|letter| letter.to_ascii_lowercase()).eq(usual.chars())
    };
    // Among walls, S and E are points of the compass.
    let is_side =
        || matches!(object.body, Body::Shape(_)) && layer.may_hold_walls(legend.options());
    [&object.name, &object.class].into_iter().any(is_spelling) && (usual.len() > 1 || !is_side())
}

impl Level<'_> {
    /// The objects that mark the start, and those that mark the ends.
    pub(super) fn marks(&self, legend: &Legend<'_>) -> [Marks; 2] {
        let options = legend.options();
        [
            self.find(Meaning::Start, Setting::StartMark, &options.start_mark, &STARTS, legend),
            self.find(Meaning::End, Setting::EndMark, &options.end_mark, &ENDS, legend),
        ]
    }

    fn find(
        &self,
        meaning: Meaning,
        setting: Setting,
        given: &Option<String>,
        usual: &[&'static str],
        legend: &Legend<'_>,
    ) -> Marks {
        let log = legend.log();
        let objects = || {
            self.layers.iter().flat_map(|layer| layer.objects.iter().map(move |one| (one, layer)))
        };
        let cells = |is_wanted: &dyn Fn(&Piece, &Layer) -> bool| {
            let mut cells = Vec::new();
            for (object, layer) in objects().filter(|(object, layer)| is_wanted(object, layer)) {
                let cell =
                    self.lattice.cell_at(self.lattice.from_view * (object.spot + layer.offset));
                let why = match () {
                    () if object.is_hidden || layer.is_hidden => "hidden",
                    () if !self.is_infinite && !self.bounds.contains(cell) => "outside the map",
                    () => {
                        cells.push(cell);
                        continue;
                    }
                };
                log.remark(format_args!(
                    "a marker in {:?} is {why}, and is left out",
                    excerpt(layer.name(), 40)
                ));
            }
            cells
        };
        let Some(given) = given else {
            let named = |&usual: &&'static str| Marks {
                guess: Some(usual),
                cells: cells(&|object, layer| has_usual_name(object, layer, usual, legend)),
            };
            return usual
                .iter()
                .map(named)
                .find(|marks| !marks.cells.is_empty())
                .unwrap_or_default();
        };
        let cells = cells(&|object, _| is_named(object, meaning, legend));
        let names = objects().flat_map(|(object, _)| [&object.name, &object.class]);
        let names: BTreeSet<_> = names.filter(|name| !name.is_empty()).collect();
        if cells.is_empty() && !names.is_empty() && given.parse::<u32>().is_err() {
            let names: Vec<_> = names.iter().take(12).map(|name| excerpt(name, 40)).collect();
            log.warn(format_args!("the objects are {}", names.join(", ")), setting);
        }
        Marks { guess: None, cells }
    }
}

/// Marks whichever of the start and the ends neither the caller nor a tile has.
pub(super) fn mark(
    map: &mut Map,
    [starts, ends]: &[Marks; 2],
    shift: Offset,
    legend: &Legend<'_>,
) -> Result<(), FormatError> {
    let (options, log) = (legend.options(), legend.log());
    match (starts.guess, &starts.cells[..]) {
        _ if options.start.is_some() || map.start().is_some() => {}
        (_, []) => {}
        (guess, &[start]) => {
            map.set_start(start + shift)?;
            if let Some(name) = guess {
                log.guess(format_args!("the start is the object named {name}"), Setting::StartMark);
            }
        }
        (Some(name), _) => {
            log.guess(
                format_args!("several objects are named {name}, so none is the start"),
                Setting::Start,
            );
        }
        (None, several) => {
            let mark = options.start_mark.as_deref().unwrap_or_default();
            let cause =
                format!("{} objects have this name, and a maze has one start", several.len());
            return Err(FormatError::option(Setting::Start, mark, cause));
        }
    }
    if options.ends.is_empty() {
        ends.cells.iter().try_for_each(|&end| map.add_end(end + shift))?;
        if let Some(name) = ends.guess {
            log.guess(format_args!("each object named {name} is an end"), Setting::EndMark);
        }
    }
    Ok(())
}
