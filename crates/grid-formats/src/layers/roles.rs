//! Which layers hold the walls, and what each tile and object on them means.

use super::Level;
use super::layer::{Body, Layer, Piece};
use crate::choices::{Format, Setting};
use crate::error::FormatError;
use crate::legend::{Legend, Meaning};

const MOST_LISTED: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Only its markers count.
    Ignored,
    /// What is on it is open unless something says otherwise.
    Floor,
    Walls,
}

/// What a piece makes of the cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    /// Of those under its body.
    pub(super) meaning: Option<Meaning>,
    /// Whether its collision shapes are walls.
    pub(super) collides: bool,
}

impl Level<'_> {
    pub(super) fn roles(&self, legend: &Legend<'_>) -> Result<Vec<Role>, FormatError> {
        let (options, log) = (legend.options(), legend.log());
        self.check_names(legend)?;
        let is_chosen = !options.layer.is_empty();
        let has_terrain = !options.terrain.is_empty() || !options.areas.is_empty();
        let read =
            || self.layers.iter().filter(|layer| !layer.is_decoration || layer.is_chosen(options));
        let has_named = read().any(|layer| layer.may_hold_walls(options));
        let has_traits = read().any(has_traits);
        if !has_named && !has_traits && !options.names_cells() && !has_terrain {
            return Err(self.nothing_says());
        }
        // Each LDtk layer numbers its own values.
        let is_narrowed =
            is_chosen || has_named && self.format == Format::Ldtk && options.names_cells();
        let goes_by_tiles = options.names_cells()
            || is_chosen && (!options.terrain.is_empty() || options.wall_property.is_some());
        let role = |layer: &Layer| match layer.may_hold_walls(options) {
            false if is_narrowed || layer.is_decoration => Role::Ignored,
            true if is_chosen && layer.tiles.is_empty() && options.wall_property.is_none() => {
                Role::Walls
            }
            // A layer with no gaps is the ground, if its tiles say which of them block.
            true if goes_by_tiles
                || self.format == Format::Tiled && layer.is_full() && has_traits =>
            {
                Role::Floor
            }
            true => Role::Walls,
            false => Role::Floor,
        };
        let roles: Vec<Role> = self.layers.iter().map(role).collect();
        let having = |wanted| {
            self.layers
                .iter()
                .zip(&roles)
                .filter(move |&(_, &role)| role == wanted)
                .map(|(layer, _)| layer)
        };
        let walls = || having(Role::Walls).filter(|layer| is_all_walls(layer));
        if !is_chosen && walls().next().is_some() {
            let setting = if self.layers.len() > 1 { Setting::Layer } else { Setting::Walls };
            log.guess(format_args!("all that is in {} is wall", list(walls())), setting);
        } else if self.format == Format::Tiled && walls().any(Layer::is_full) {
            let walls = list(walls());
            let text = format_args!("every cell is a wall, as {walls} has no gaps");
            log.guess(text, Setting::Walls);
        }
        if !options.names_cells() {
            let mixed = having(Role::Walls).filter(|layer| !is_all_walls(layer));
            mixed.for_each(|layer| tell_exceptions(layer, legend));
            if having(Role::Floor).any(self::has_traits) {
                log.guess("tiles are walls or costly as the file describes them", Setting::Walls);
            }
        }
        Ok(roles)
    }

    /// Refuses a layer or a property that the caller names and the file lacks.
    fn check_names(&self, legend: &Legend<'_>) -> Result<(), FormatError> {
        let (options, log) = (legend.options(), legend.log());
        [Setting::Layer, Setting::WallProperty].into_iter().for_each(|setting| log.honour(setting));
        let is_missing = |name: &&String| !self.layers.iter().any(|layer| layer.answers_to(name));
        if let Some(name) = options.layer.iter().find(is_missing) {
            let cause = format!("there is no such layer, only {}", list(self.layers.iter()));
            return Err(FormatError::option(Setting::Layer, name, cause));
        }
        match options.wall_property.as_ref().filter(|_| !self.properties.has_met_wall_property) {
            Some(name) => {
                let cause = format!(
                    "nothing has this property; the boolean properties are {}",
                    self.flags()
                );
                Err(FormatError::option(Setting::WallProperty, name, cause))
            }
            None => Ok(()),
        }
    }

    fn flags(&self) -> String {
        joined(self.properties.flags.iter().map(|flag| format!("{flag:?}")))
    }

    fn nothing_says(&self) -> FormatError {
        let cause = format!(
            "nothing says which tiles are walls; the layers are {}",
            list(self.layers.iter())
        );
        let layers = self.layers.iter().map(|layer| layer.name().to_owned()).collect();
        match self.properties.flags.is_empty() {
            true => FormatError::Option { setting: Setting::Layer, cause, layers },
            false => FormatError::Option {
                setting: Setting::WallProperty,
                cause: format!("{cause}; the boolean properties are {}", self.flags()),
                layers,
            },
        }
    }
}

/// Whether the file itself says of anything on `layer` that it is a wall or has a cost.
fn has_traits(layer: &Layer) -> bool {
    let is_telling = |piece: &Piece| {
        !piece.colliders.is_empty() || piece.meaning.is_some_and(|meaning| meaning != Meaning::Open)
    };
    matches!(layer.meaning, Some(Meaning::Cost(_)))
        || layer.tiles.values().chain(&layer.objects).any(is_telling)
}

fn is_all_walls(layer: &Layer) -> bool {
    layer.tiles.values().all(|tile| tile.meaning.is_none_or(|own| own == Meaning::Wall))
}

/// Tells which tiles of a layer of walls are none.
fn tell_exceptions(layer: &Layer, legend: &Legend<'_>) {
    let open =
        layer.tiles.values().filter(|tile| tile.meaning.is_some_and(|own| own != Meaning::Wall));
    let mut names: Vec<String> = open
        .map(|tile| {
            if tile.name.is_empty() { tile.id.unwrap_or(0).to_string() } else { tile.name.clone() }
        })
        .collect();
    names.dedup();
    let text = format_args!(
        "all that is in {} is wall, except {}",
        layer.summary(),
        joined(names.into_iter())
    );
    legend.log().guess(text, Setting::Walls);
}

/// The caller's names come first, then the piece's own class and properties, and then its layer's.
pub(super) fn verdict(piece: &Piece, layer: &Layer, role: Role, legend: &Legend<'_>) -> Verdict {
    let options = legend.options();
    let is_tile = layer.objects.is_empty();
    let counts = |meaning: Meaning, is_by_number: bool| match meaning {
        Meaning::Start | Meaning::End => is_tile && (!layer.is_hidden || layer.is_chosen(options)),
        Meaning::Area { .. } => true,
        // Names, unlike numbers, mean the same in every LDtk layer.
        _ => {
            role != Role::Ignored
                || !is_by_number && options.layer.is_empty() && !layer.is_decoration
        }
    };
    let by_number = piece.id.filter(|_| !layer.is_decoration || layer.is_chosen(options));
    let by_number =
        by_number.and_then(|id| legend.named_if(&id.to_string(), |meaning| counts(meaning, true)));
    let by_name = |name: &String| legend.named_if(name, |meaning| counts(meaning, false));
    let named = by_number.or_else(|| by_name(&piece.name)).or_else(|| by_name(&piece.class));
    if role == Role::Ignored && named.is_none() {
        return Verdict::default();
    }
    let layers_cost = layer.meaning.filter(|meaning| meaning.cost().is_some());
    let own = piece.meaning.or(layers_cost);
    let own_cost = own.and_then(Meaning::cost).inspect(|_| legend.log().honour(Setting::Costs));
    let floor = is_tile.then_some(Meaning::Open);
    let meaning = match (named, own) {
        (Some(Meaning::Area { area, cost: 1.0 }), _) => {
            Some(Meaning::Area { area, cost: own_cost.unwrap_or(1.0) })
        }
        (Some(_), _) => named,
        (_, Some(Meaning::Cost(_))) if options.costs && options.open.is_none() => own,
        (_, Some(Meaning::Wall)) if options.wall_property.is_some() => own,
        _ if options.names_cells() && role != Role::Walls => floor.map(|_| legend.blank()),
        (_, Some(Meaning::Open)) => floor,
        (_, Some(_)) => own,
        (_, None) if role == Role::Walls => Some(Meaning::Wall),
        (_, None) => floor,
    };
    let has_shapes = !piece.colliders.is_empty();
    match meaning {
        // Only a picture that fits its cell can be taken for a wall as a whole.
        Some(Meaning::Wall) if has_shapes && !matches!(piece.body, Body::Cell) => {
            Verdict { meaning: floor, collides: true }
        }
        Some(Meaning::Wall) => Verdict { meaning, collides: false },
        _ => Verdict { meaning, collides: has_shapes && named.is_none() && !options.names_cells() },
    }
}

fn list<'a>(layers: impl Iterator<Item = &'a Layer>) -> String {
    joined(layers.map(Layer::summary))
}

fn joined(mut names: impl Iterator<Item = String>) -> String {
    let mut listed: Vec<String> = names.by_ref().take(MOST_LISTED).collect();
    listed.extend(names.next().map(|_| "…".to_owned()));
    if listed.is_empty() { "none".to_owned() } else { listed.join(", ") }
}
