//! The options that the libraries declare, as TypeScript interfaces with their docs.

use std::any::TypeId;
use std::path::PathBuf;

use clap::{Arg, ArgAction, Args, Command};
use grid_formats::{CellSize, ReadOptions, Zero};
use maze_search::{
    Declaration, FieldOptions, MovementOptions, OptionKind, Options, RouteOptions, SearchOptions,
    Spelling,
};

pub fn types() -> String {
    let reading = ReadOptions::augment_args(Command::new("reading"));
    [
        searching::<MovementOptions>("Movement"),
        searching::<RouteOptions>("Route"),
        searching::<SearchOptions>("Search"),
        searching::<FieldOptions>("Field"),
        interface("Read", reading.get_arguments().map(flag)),
    ]
    .concat()
}

fn searching<T: Options>(name: &str) -> String {
    interface(name, T::declarations().iter().map(declared))
}

fn declared(option: &Declaration) -> String {
    let kind = match &option.kind {
        OptionKind::Flag => "boolean".into(),
        OptionKind::Number | OptionKind::Count => "number".into(),
        OptionKind::Length => "number | `${number}m`".into(),
        OptionKind::Table => "Readonly<Record<number, number>> | string".into(),
        OptionKind::Choice(names) => union(names.iter().copied()),
    };
    field(option.name, option.doc, &kind)
}

/// A reading option, from its flag, which alone knows its doc and its choices.
fn flag(flag: &Arg) -> String {
    let (choices, parsed) = (flag.get_possible_values(), flag.get_value_parser().type_id());
    let numbers = [TypeId::of::<u8>(), TypeId::of::<u32>(), TypeId::of::<f64>()];
    let texts = [TypeId::of::<String>(), TypeId::of::<PathBuf>()];
    let kind = match flag.get_action() {
        ArgAction::SetTrue => "boolean".into(),
        ArgAction::Append => "string | readonly string[]".into(),
        _ if !choices.is_empty() => union(choices.iter().map(|choice| choice.get_name())),
        _ if numbers.iter().any(|number| parsed == *number) => "number".into(),
        _ if texts.iter().any(|text| parsed == *text) => "string".into(),
        _ if parsed == TypeId::of::<CellSize>() => "{ width: number; height: number }".into(),
        _ if parsed == TypeId::of::<Zero>() => union(Zero::ALL.iter().map(|zero| zero.name())),
        _ => panic!("give the option {} a TypeScript type", flag.get_id()),
    };
    let help = flag.get_help().map(ToString::to_string).unwrap_or_default();
    field(flag.get_id().as_str(), &help.replace("--", ""), &kind)
}

fn union<'a>(names: impl Iterator<Item = &'a str>) -> String {
    Vec::from_iter(names.map(|name| format!("{name:?}"))).join(" | ")
}

fn field(name: &str, doc: &str, kind: &str) -> String {
    format!("  /** {doc} */\n  {}?: {kind};\n", Spelling::Camel.spell(name))
}

fn interface(name: &str, fields: impl Iterator<Item = String>) -> String {
    format!("export interface {name} {{\n{}}}\n", String::from_iter(fields))
}
