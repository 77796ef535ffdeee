//! A flag for each option that `maze-search` declares.

use std::collections::BTreeMap;
use std::ops::Deref;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use grid_formats::SavedOptions;
use maze_search::{Declaration, MovementOptions, OptionKind, OptionValue, Options, Spelling};
use serde_json::{Value, to_value};

use crate::failure::{Failure, note};

/// Flatten this into a subcommand's arguments. The movement's flags have a heading of their own.
#[derive(Debug)]
pub(crate) struct OptionFlags<T> {
    options: T,
    /// The flags that were given.
    given: BTreeMap<&'static str, OptionValue>,
}

impl<T> Deref for OptionFlags<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.options
    }
}

impl<T: Options> OptionFlags<T> {
    /// A map file's options, with the flags in place of those that they name.
    pub(crate) fn saved_over(&self, mut saved: SavedOptions) -> Result<SavedOptions, Failure> {
        for (&name, value) in &self.given {
            let hint = format!("leave out {}", Spelling::Flag.spell(name));
            let value = to_value(value).map_err(|error| Failure::new(error).hint(hint))?;
            saved.insert(name.into(), value);
        }
        Ok(saved)
    }

    /// The flags, and those of a map file's options that this subcommand has, which it tells of.
    pub(crate) fn over(&self, mut saved: SavedOptions) -> Result<T, Failure> {
        let declared = T::declarations();
        saved.retain(|name, _| {
            !self.given.contains_key(name.as_str())
                && declared.iter().any(|option| option.name == name)
        });
        if !saved.is_empty() {
            let flags = Vec::from_iter(saved.iter().map(as_flag)).join(" ");
            let text = format!("the map file adds {flags}; --no-options leaves that out");
            note(text);
        }
        let mut options = T::deserialize_spelled(saved, Spelling::Snake).map_err(Failure::new)?;
        for (name, value) in &self.given {
            options.set(name, value, Spelling::Snake)?;
        }
        Ok(options)
    }
}

fn as_flag((name, value): (&String, &Value)) -> String {
    let flag = Spelling::Flag.spell(name);
    match value {
        Value::Bool(true) => flag,
        _ => format!("{flag} {}", as_argument(value)),
    }
}

fn as_argument(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Object(table) => {
            let entries = table.iter().map(|(area, cost)| format!("{area}={}", as_argument(cost)));
            Vec::from_iter(entries).join(",")
        }
        _ => value.to_string(),
    }
}

impl<T: Options> Args for OptionFlags<T> {
    fn augment_args(command: Command) -> Command {
        let moving = MovementOptions::declarations();
        command.args(T::declarations().iter().map(|option| match moving.contains(option) {
            true => flag::<T>(option).help_heading("Moving"),
            false => flag::<T>(option),
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Options> FromArgMatches for OptionFlags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self { options: T::default(), given: BTreeMap::new() };
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for Declaration { name, kind, .. } in T::declarations() {
            let value = match kind {
                OptionKind::Flag => matches.get_flag(name).then_some(true.into()),
                _ => matches.get_one::<OptionValue>(name).cloned(),
            };
            if let Some(value) = value {
                self.given.insert(name, value.clone());
                self.options
                    .set(&Spelling::Flag.spell(name), &value, Spelling::Flag)
                    .map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, error))?;
            }
        }
        Ok(())
    }
}

fn flag<T: Options>(option: &Declaration) -> Arg {
    let long: &'static str = option.name.replace('_', "-").leak();
    let arg = Arg::new(option.name).long(long).help(option.doc.trim_end_matches('.'));
    let (name, wanted) = (option.name, format!("it must be {}", option.kind));
    // Checked as it is parsed, so that a refusal reads like that of any other flag.
    let parser = move |text: &str| {
        let value = text.trim().parse().map_or(text.into(), OptionValue::Number);
        T::default().set(name, &value, Spelling::Snake).map(|()| value).map_err(|_| wanted.clone())
    };
    let by_text = |arg: Arg, placeholder| arg.value_name(placeholder).value_parser(parser);
    match &option.kind {
        OptionKind::Flag => arg.action(ArgAction::SetTrue),
        OptionKind::Number => by_text(arg, "C").allow_negative_numbers(true),
        OptionKind::Count => by_text(arg, "N").allow_negative_numbers(true),
        OptionKind::Length => by_text(arg, "R").allow_hyphen_values(true),
        OptionKind::Table => by_text(arg, "AREA=C,..."),
        OptionKind::Choice(names) => arg
            .value_name("NAME")
            .value_parser(PossibleValuesParser::new(names).map(OptionValue::Text)),
    }
}
