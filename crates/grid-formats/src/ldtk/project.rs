//! Finds the level to read, and the definitions that its project has for it.

use super::document::{Definitions, Instance, Node, invalid, parse};
use crate::choices::Setting;
use crate::error::{FormatError, excerpt};
use crate::resolver::Resolver;

/// A level's layers from the top down, and their definitions unless the project cannot be had.
pub(super) fn open(
    text: &str,
    wanted: Option<&str>,
    resolver: &mut Resolver<'_>,
) -> Result<(Vec<Instance>, Option<Definitions>), FormatError> {
    let mut file = parse(text, "", resolver.files)?;
    let definitions = match file.layer_instances {
        Some(_) => definitions_above(&file.identifier, resolver),
        None => Some(file.defs.take().unwrap_or_default()),
    };
    let level = choose_level(file, wanted)?;
    let layers = match (level.layer_instances, level.external_rel_path) {
        (None, Some(path)) => resolver.parse(&path, "an LDtk level", |text, files| {
            parse(text, "./", files)?.layer_instances.ok_or(FormatError::Empty)
        })?,
        (layers, _) => layers.unwrap_or_default(),
    };
    Ok((layers.0, definitions))
}

/// LDtk saves the levels of `game.ldtk` in the folder `game` beside it.
fn definitions_above(level: &str, resolver: &mut Resolver<'_>) -> Option<Definitions> {
    let folder = resolver.files.folder_name()?;
    let mut project = ["ldtk", "json"].into_iter().find_map(|extension| {
        let path = format!("../{folder}.{extension}");
        resolver.parse(&path, "an LDtk project", |text, files| parse(text, "../", files)).ok()
    })?;
    let mut levels = project.worlds.iter().flat_map(|world| &world.levels).chain(&project.levels);
    levels.any(|own| own.identifier == level).then(|| project.defs.take())?
}

/// A level is named alone or, where two worlds share its name, as `World/Level`.
fn choose_level(mut project: Node, wanted: Option<&str>) -> Result<Node, FormatError> {
    let mut levels: Vec<(String, Node)> = Vec::new();
    for world in std::mem::take(&mut project.worlds) {
        let name = excerpt(&world.identifier, 100);
        levels.extend(
            world.levels.into_iter().map(|level| (format!("{name}/{}", level.identifier), level)),
        );
    }
    let own = std::mem::take(&mut project.levels)
        .into_iter()
        .chain(project.layer_instances.is_some().then_some(project));
    levels.extend(own.map(|level| (level.identifier.clone(), level)));
    let mut names: Vec<String> =
        levels.iter().take(40).map(|(name, _)| excerpt(name, 60)).collect();
    names.extend((levels.len() > names.len()).then(|| "…".to_owned()));
    levels.retain(|(path, level)| {
        wanted.is_none_or(|wanted| {
            [path, &level.identifier].iter().any(|name| name.eq_ignore_ascii_case(wanted))
        })
    });
    let cause = match (levels.pop(), wanted) {
        (Some((_, level)), _) if levels.is_empty() => return Ok(level),
        _ if names.is_empty() => return Err(invalid("it has no levels")),
        (None, Some(wanted)) => format!("there is no level {wanted:?}, only {}", names.join(", ")),
        _ => format!("the project has several levels: {}", names.join(", ")),
    };
    Err(FormatError::needs(Setting::LdtkLevel, cause))
}
