//! Turns a struct of options into a table of them, and a setter by name.

use alloc::string::String;
use alloc::vec::Vec;

use super::error::OptionError;
use super::value::{OptionKind, OptionValue, Slot};

/// Options that are set by name, as a command, a binding or a settings file needs.
///
/// ```
/// use maze_search::{Maze, Options, Outcome, Point, Query, RouteOptions, Searcher, Spelling};
///
/// let mut options = RouteOptions::default();
/// options.set("diagonals", &"always".into(), Spelling::Camel)?;
/// options.set("diagonalCost", &1.5.into(), Spelling::Camel)?;
/// let query = options.apply(Query::new(Point::new(0, 0), Point::new(1, 1)), None)?;
///
/// let mut searcher = Searcher::new();
/// assert_eq!(searcher.search(&Maze::new("..\n..".parse()?), &query)?, Outcome::Found);
/// assert_eq!(searcher.route().cost(), 1.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// With the `serde` feature each also implements `Deserialize`, from one flat map with names in
/// snake case.
pub trait Options: Default {
    /// Every option, from which to generate flags or types. Those of the movement come last.
    fn declarations() -> Vec<Declaration>;

    /// Sets the option that is called `name` in this `spelling`.
    ///
    /// # Errors
    ///
    /// If there is no such option, or `value` is not of its [kind](OptionKind).
    fn set(
        &mut self,
        name: &str,
        value: &OptionValue,
        spelling: Spelling,
    ) -> Result<(), OptionError>;

    /// Reads one flat map of options, whose names have this `spelling`.
    ///
    /// # Errors
    ///
    /// If it is not a map, or as [`Options::set`].
    #[cfg(feature = "serde")]
    fn deserialize_spelled<'de, D: serde::Deserializer<'de>>(
        deserializer: D,
        spelling: Spelling,
    ) -> Result<Self, D::Error> {
        super::wire::read(deserializer, spelling)
    }
}

/// What there is to know of one option.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Declaration {
    /// In snake case.
    pub name: &'static str,
    /// What it does and its default, in plain text.
    pub doc: &'static str,
    /// The values that it takes.
    pub kind: OptionKind,
}

/// How a language writes an option's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spelling {
    /// `turn_cost`
    Snake,
    /// `turnCost`
    Camel,
    /// `--turn-cost`
    Flag,
}

impl Spelling {
    /// Respells a `name` that is in snake case.
    pub fn spell(self, name: &str) -> String {
        self.letters(name).map(char::from).collect()
    }

    fn letters(self, name: &str) -> impl Iterator<Item = u8> {
        let prefix = if self == Self::Flag { "--" } else { "" };
        let mut previous = 0;
        prefix.bytes().chain(name.bytes().filter_map(move |letter| {
            match (self, core::mem::replace(&mut previous, letter), letter) {
                (Self::Flag, _, b'_') => Some(b'-'),
                (Self::Camel, _, b'_') => None,
                (Self::Camel, b'_', _) => Some(letter.to_ascii_uppercase()),
                _ => Some(letter),
            }
        }))
    }
}

pub(super) fn set(
    slots: &mut [(&'static str, &mut dyn Slot)],
    name: &str,
    value: &OptionValue,
    spelling: Spelling,
) -> Result<(), OptionError> {
    match slots.iter_mut().find(|(known, _)| spelling.letters(known).eq(name.bytes())) {
        Some((_, slot)) => slot.fill(name, value),
        None => Err(OptionError::Unknown {
            name: name.into(),
            known: slots.iter().map(|(known, _)| spelling.spell(known)).collect(),
        }),
    }
}

/// Declares a struct with public fields, and implements [`Options`] for it. `with` adds a field
/// that is another such struct, whose options are set by name like this one's own.
///
/// A derive would not do: serde's `flatten` lets unknown names through and drops the option's name
/// from an error, and `rename_all` allows one spelling.
macro_rules! options {
    (
        $(#[$attribute:meta])*
        pub struct $options:ident $(with $shared:ident: $shared_type:ty)? {
            $($(#[doc = $doc:literal])+ $name:ident: $type:ty,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct $options {
            $($(#[doc = $doc])+ pub $name: $type,)+
            $(
                /// The options that it shares with other kinds of search.
                pub $shared: $shared_type,
            )?
        }

        impl $options {
            fn slots(&mut self) -> Vec<(&'static str, &mut dyn super::value::Slot)> {
                let own = [$((stringify!($name), &mut self.$name as &mut dyn super::value::Slot)),+];
                own.into_iter()$(.chain(self.$shared.slots()))?.collect()
            }
        }

        impl super::Options for $options {
            fn declarations() -> Vec<super::Declaration> {
                let own = [$(super::Declaration {
                    name: stringify!($name),
                    doc: concat!($($doc),+).trim(),
                    kind: <$type as super::value::Slot>::kind(),
                }),+];
                own.into_iter()$(.chain(<$shared_type>::declarations()))?.collect()
            }

            fn set(
                &mut self,
                name: &str,
                value: &super::OptionValue,
                spelling: Spelling,
            ) -> Result<(), OptionError> {
                super::declare::set(&mut self.slots(), name, value, spelling)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $options {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                super::wire::read(from, Spelling::Snake)
            }
        }
    };
}

pub(super) use options;
