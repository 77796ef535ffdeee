//! A reader's errors and notes, told with the flags that answer them.

use std::path::Path;

use clap::{Args, Command};
use grid_formats::{Format, FormatError, MapError, Note, ReadOptions, Setting};

use crate::failure::{self, Failure, file_name, warn};

/// The flag for `setting`, and what stands for its value.
fn flag(setting: Setting) -> (String, String) {
    let flags = ReadOptions::augment_args(Command::new("read"));
    let blank = match flags.get_arguments().find(|flag| flag.get_id() == setting.name()) {
        Some(flag) if !flag.get_action().takes_values() => String::new(),
        Some(flag) => {
            flag.get_value_names().into_iter().flatten().map(|name| format!(" {name}")).collect()
        }
        None => " X,Y".to_owned(),
    };
    (format!("--{}", setting.name().replace('_', "-")), blank)
}

/// `value` as a shell takes it.
fn quoted(value: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "_-.,=/@".contains(symbol);
    match !value.is_empty() && value.chars().all(is_plain) {
        true => value.to_owned(),
        false => format!("'{}'", value.replace('\'', r"'\''")),
    }
}

/// The note in one line, with its flag.
pub(crate) fn worded(note: &Note) -> String {
    let Some(setting) = note.setting() else { return note.to_string() };
    let (flag, blank) = flag(setting);
    match note.value().filter(|_| !blank.is_empty()) {
        _ if note.is_warning() => format!("{flag}: {note}"),
        None => format!("{note}; {flag}{blank} changes that"),
        Some(value) => format!("{note}; {flag} {} changes that", quoted(value)),
    }
}

pub(crate) fn tell_note(note: &Note, path: &Path) {
    let text = format!("{}: {}", file_name(path), worded(note));
    if note.is_warning() { warn(text) } else { failure::note(text) }
}

/// `error`, with the flag that helps.
pub(crate) fn explain(error: &FormatError) -> Failure {
    let hint = match error {
        FormatError::UnknownSymbol { unknown, walls, .. } => name_the_symbols(unknown, walls),
        FormatError::UnexpectedCost { number, .. } => format!(
            "add --costs if the numbers are costs; if not, say what {number} is, with \
             --wall {number}, --open {number}, --start-mark {number} or --end-mark {number}"
        ),
        FormatError::Cost { cost, .. } if cost.is_nan() => "add --wall nan if it is a wall".into(),
        FormatError::Map(MapError::Cost { .. } | MapError::FreeCost { .. }) => {
            "if that number stands for no data, name it with --nodata".into()
        }
        FormatError::Misaligned { .. } => {
            "put both on one grid first, as with gdalwarp -t_srs, -te and -ts".into()
        }
        FormatError::SecondStart { .. } => {
            "mark only one, choose one with --start X,Y, or name another mark with --start-mark".into()
        }
        FormatError::Ambiguous { formats: [Format::Table], .. } => {
            "if these are cells, add --input-format table; if not, delete them".into()
        }
        FormatError::Ambiguous { .. } => {
            "say which with --input-format text or --input-format table".into()
        }
        FormatError::StartOutside { .. } => "--start is X,Y, and both count from 0".into(),
        FormatError::EndOutside { .. } => "--end is X,Y, and both count from 0".into(),
        FormatError::Invalid { format: Format::Classic, .. } => {
            r#"a request is JSON: {"maze": [[0, 0]], "start": [0, 0], "end": [1, 0], "heuristic": "breadthFirst"}"#.into()
        }
        FormatError::Invalid { format: Format::ThinWall, .. } => {
            "--input-format text reads each character as a cell".into()
        }
        FormatError::Option { setting: Setting::Layer, .. } => {
            "name the walls' layer with --layer NAME; every tile in it is then a wall, unless \
             --wall, --open or --terrain names the ids".into()
        }
        FormatError::Option { setting: Setting::WallProperty, .. } => {
            "name the walls' property with --wall-property NAME, or their layer with --layer NAME".into()
        }
        FormatError::Option { setting: Setting::Root, .. } => {
            "if you trust the file, name a folder that holds the picture with --root DIR".into()
        }
        FormatError::Option { setting, .. } => {
            format!("set it with {}{}", flag(*setting).0, flag(*setting).1)
        }
        _ => return Failure::new(error),
    };
    Failure::new(error).hint(hint)
}

/// Offers flags made of the file's own symbols. One that occurs once is likely a marker.
fn name_the_symbols(unknown: &[(String, u64)], walls: &str) -> String {
    let names = |is_wanted: fn(u64) -> bool| -> Vec<&str> {
        let found = unknown.iter().filter(|(name, count)| !name.is_empty() && is_wanted(*count));
        found.map(|(name, _)| name.as_str()).collect()
    };
    let (once, often) = (names(|count| count == 1), names(|count| count > 1));
    let doubtful = if often.is_empty() { &once } else { &often };
    let wall = |names: &[&str]| {
        let are_words = names.iter().any(|name| name.len() > 1 && name.is_ascii());
        let known = walls.split_terminator("").skip(1);
        let all: Vec<&str> = known.chain(names.iter().copied()).collect();
        format!("--wall {}", quoted(&all.join(if are_words { "," } else { "" })))
    };
    let mut ways: Vec<String> = match doubtful[..] {
        [] => return "fill in the empty cell".to_owned(),
        [one] => vec![format!("{} if {one} is a wall", wall(&[one]))],
        _ if walls.is_empty() => doubtful
            .iter()
            .take(3)
            .map(|&one| format!("{} if only {one} is a wall", wall(&[one])))
            .collect(),
        _ => vec![format!("{} if {} are walls", wall(doubtful), doubtful.join(" "))],
    };
    if !walls.is_empty() {
        ways.push(format!("{} if all else is open", wall(&[])));
    }
    let marks = match once[..] {
        [] => String::new(),
        [mark] => format!("; --start-mark or --end-mark {} takes it as a marker", quoted(mark)),
        [start, end, ..] => {
            format!(
                "; name markers as in --start-mark {} --end-mark {}",
                quoted(start),
                quoted(end)
            )
        }
    };
    format!("add {}{marks}", ways.join(", or "))
}
