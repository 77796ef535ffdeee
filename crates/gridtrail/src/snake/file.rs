//! Games in files: the input of `snake run`, and recordings.

use std::fmt;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use grid_formats::strict_json;
use serde::Deserializer;
use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;
use snake_engine::Recording;

use super::animation;
use crate::failure::{Failure, file_name, note, warn};
use crate::input::parse_text;
use crate::output::print_json;
use crate::picture::PictureArgs;
use crate::save::{savable, save};

const FIELDS: [&str; 10] = [
    "version",
    "rows",
    "cols",
    "moves",
    "food",
    "wrap",
    "strict_tail",
    "start",
    "start_body",
    "walls",
];
const EXAMPLE: &str =
    r#"a game is written {"rows": 3, "cols": 4, "moves": "RRD", "food": [[0, 2]]}"#;
/// A file of nothing but stray fields should not flood the terminal.
const MOST_WARNINGS: usize = 5;

#[derive(Debug, Args)]
pub(super) struct RecordArgs {
    /// Save the game, for `snake replay` and `snake run`; - prints it instead of the result
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(record_path))]
    record: Option<PathBuf>,
}

fn record_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    if path == Path::new("-") { Ok(path) } else { savable(path) }
}

impl RecordArgs {
    pub(super) fn is_given(&self) -> bool {
        self.record.is_some()
    }

    /// Whether the recording takes the place of the result on standard output.
    pub(super) fn is_printed(&self) -> bool {
        self.record.as_deref() == Some(Path::new("-"))
    }

    pub(super) fn write(&self, recording: &Recording) -> Result<(), Failure> {
        match &self.record {
            None => Ok(()),
            Some(_) if self.is_printed() => print_json(recording),
            Some(path) => save(path, |out| {
                serde_json::to_writer(&mut *out, recording)?;
                writeln!(out)
            }),
        }
    }
}

/// Saves a game that was `shown` in the terminal, even if the terminal went away under it. A game
/// with no move is written to no file, where it could replace one that was worth keeping.
pub(super) fn keep(
    recording: &Recording,
    shown: Result<(), Failure>,
    record: &RecordArgs,
    picture: &PictureArgs,
) -> Result<(), Failure> {
    if !recording.moves().is_empty() {
        record.write(recording)?;
        animation::write(picture, recording)?;
        return shown;
    }
    shown?;
    if record.is_printed() {
        record.write(recording)?;
    }
    if record.is_given() && !record.is_printed() || picture.get().is_some() {
        note("no move was made, so no file was written");
    }
    Ok(())
}

pub(super) fn read_recording(path: &Path) -> Result<Recording, Failure> {
    parse_text(path, |text| parse_recording(text, path))
}

fn parse_recording(text: &str, path: &Path) -> Result<Recording, Failure> {
    let no_object = || Failure::new("there is no JSON object here").in_file(path).hint(EXAMPLE);
    let text = strict_json(text).ok_or_else(no_object)?;
    let failure = |error| Failure::new(error).in_file(path);
    let mut reader = serde_json::Deserializer::from_str(&text);
    let strays = reader.deserialize_map(Survey).map_err(|error| match error.is_data() {
        true => failure(error),
        false => failure(error).hint(EXAMPLE),
    })?;
    // Told even if the rest fails: a misspelt field may be why another is missing.
    for name in strays {
        let warning = format!("{}: the field {name:?} is unknown, and skipped", file_name(path));
        warn(warning);
    }
    serde_json::from_str(&text).map_err(failure)
}

/// A first look at a file, which finds the fields that will be skipped. It refuses an unknown
/// version wherever that stands, before any other field can be found wanting.
struct Survey;

impl<'de> Visitor<'de> for Survey {
    type Value = Vec<String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a game as a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Vec<String>, A::Error> {
        let mut strays = Vec::new();
        while let Some(name) = fields.next_key::<String>()? {
            if name == "version" {
                let version = fields.next_value::<&RawValue>()?.get();
                let (number, latest) =
                    (version.trim_matches('"').parse(), Recording::LATEST_VERSION);
                if !(1..=latest).any(|known| number == Ok(f64::from(known))) {
                    return Err(A::Error::custom(format_args!(
                        "recording version {version:.40} is unknown; only versions 1 to {latest} can be read"
                    )));
                }
                continue;
            }
            fields.next_value::<IgnoredAny>()?;
            if !FIELDS.contains(&name.as_str()) && strays.len() < MOST_WARNINGS {
                strays.push(name.chars().take(40).collect());
            }
        }
        Ok(strays)
    }
}
