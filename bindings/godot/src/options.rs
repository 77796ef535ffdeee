//! Reads a script's dictionary of options into the library's structs.

use godot::meta::GodotImmutable;
use godot::prelude::*;
use maze_search::{
    Diagonals, FieldOptions, MovementOptions, OptionError, OptionValue, Options, Overlay, Point,
    RouteOptions, Spelling,
};

use crate::error::{Result, refuse};
use crate::overlay::GridtrailOverlay;
use crate::state::State;

/// A dictionary that can be an argument's default.
#[derive(Clone, Debug, Default, GodotConvert)]
#[godot(transparent)]
pub(crate) struct Named(VarDictionary);

// SAFETY: the default is empty and read-only, so no caller can change it.
#[expect(unsafe_code, reason = "the crate allows no dictionary as a default")]
unsafe impl GodotImmutable for Named {
    fn into_runtime_immutable(self) -> Self {
        Self(self.0.into_read_only())
    }
}

/// The library's options, and those that hold ids.
#[derive(Default)]
pub(crate) struct Search<T> {
    pub(crate) options: T,
    pub(crate) overlay: Overlay,
    pub(crate) via: Vec<Point>,
}

pub(crate) trait SearchOptions: Options {
    const TAKES_VIA: bool;
    fn movement(&mut self) -> &mut MovementOptions;
}

impl SearchOptions for RouteOptions {
    const TAKES_VIA: bool = true;
    fn movement(&mut self) -> &mut MovementOptions {
        &mut self.movement
    }
}

impl SearchOptions for FieldOptions {
    const TAKES_VIA: bool = false;
    fn movement(&mut self) -> &mut MovementOptions {
        &mut self.movement
    }
}

impl Named {
    /// `options`, changed by these. The grid's properties fill in what is still unset.
    pub(crate) fn movement(
        &self,
        state: &State,
        mut options: MovementOptions,
    ) -> Result<MovementOptions> {
        self.each(|name, value| Ok(options.set(name, &option_value(value), Spelling::Snake)?))?;
        complete(&mut options, state)?;
        Ok(options)
    }

    pub(crate) fn search<T: SearchOptions>(&self, state: &State) -> Result<Search<T>> {
        let (frame, mut search) = (&state.world()?.frame, Search::<T>::default());
        self.each(|name, value| {
            match name {
                "overlay" if value.is_nil() => {}
                "overlay" => match value.try_to::<Gd<GridtrailOverlay>>() {
                    Ok(overlay) => search.overlay = overlay.bind().on(frame)?,
                    Err(_) => {
                        refuse!("overlay is {}; it must be a GridtrailOverlay", option_value(value))
                    }
                },
                "via" if T::TAKES_VIA => search.via = frame.points(&ids(name, value)?)?,
                _ => search.options.set(name, &option_value(value), Spelling::Snake).map_err(
                    |mut error| {
                        if let OptionError::Unknown { known, .. } = &mut error {
                            known.push("overlay".into());
                            known.extend(T::TAKES_VIA.then(|| "via".into()));
                        }
                        error
                    },
                )?,
            }
            Ok(())
        })?;
        complete(search.options.movement(), state)?;
        Ok(search)
    }

    fn each(&self, mut set: impl FnMut(&str, &Variant) -> Result) -> Result {
        self.0.iter_shared().try_for_each(|(name, value)| match option_value(&name) {
            OptionValue::Text(name) => set(&name, &value),
            other => refuse!("{other} is not an option's name"),
        })
    }
}

fn complete(options: &mut MovementOptions, state: &State) -> Result {
    let diagonals = *options.diagonals.get_or_insert(state.diagonal_mode.rule());
    for warning in options.warnings(state.world()?.map(), Spelling::Snake) {
        godot_warn!("Gridtrail: {warning}");
    }
    if diagonals != Diagonals::Never {
        options.diagonal_cost = options.diagonal_cost.or(state.compute_heuristic.diagonal_cost());
    }
    Ok(())
}

fn option_value(value: &Variant) -> OptionValue {
    let Ok(table) = value.try_to::<VarDictionary>() else { return scalar(value) };
    OptionValue::Table(
        table.iter_shared().map(|(key, value)| (scalar(&key), scalar(&value))).collect(),
    )
}

/// Anything else is shown by its type, since printing an object could run a script.
fn scalar(value: &Variant) -> OptionValue {
    match (value.get_type(), number(value)) {
        (_, Some(number)) => number.into(),
        (VariantType::NIL, _) => OptionValue::Unset,
        (VariantType::BOOL, _) => value.booleanize().into(),
        (VariantType::STRING | VariantType::STRING_NAME, _) => OptionValue::Text(value.to_string()),
        (kind, _) => {
            OptionValue::Other(format!("of type {}", godot::global::type_string(kind.ord().into())))
        }
    }
}

pub(crate) fn number(value: &Variant) -> Option<f64> {
    match value.get_type() {
        VariantType::INT | VariantType::FLOAT => value.try_to_relaxed().ok(),
        _ => None,
    }
}

/// One id, or an array of them, typed or not.
pub(crate) fn ids(name: &str, value: &Variant) -> Result<Vec<Vector2i>> {
    let id = |value: &Variant| match value.get_type() {
        VariantType::VECTOR2I => Ok(value.to()),
        _ => refuse!(
            "{name} must be a Vector2i or an array of them, and has a value {}",
            option_value(value)
        ),
    };
    match value.try_to::<AnyArray>() {
        Ok(array) => array.iter_shared().map(|value| id(&value)).collect(),
        Err(_) => Ok(vec![id(value)?]),
    }
}
