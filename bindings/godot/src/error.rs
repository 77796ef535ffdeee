//! Bad input becomes an error in Godot's log, and an empty result.

use godot::prelude::*;
use maze_search::{MapError, OptionError, Point, SearchError, SightError, SizeError};

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

pub(crate) enum Error {
    /// Ready to show.
    Plain(String),
    /// From a library, which counts points from the corner of its map.
    InPoints(String),
}

/// Returns an error, with the arguments of `format!`.
macro_rules! refuse {
    ($($message:tt)+) => { return Err($crate::error::Error::Plain(format!($($message)+))) };
}
pub(crate) use refuse;

impl Error {
    /// Replaces each `(x, y)` of a library's message with the id that the script knows it by.
    #[cold]
    pub(crate) fn in_ids(self, id: impl Fn(Point) -> Vector2i) -> Self {
        let Self::InPoints(message) = self else { return self };
        let respell = |part: &str| {
            let (before, pair) = part.strip_suffix(')')?.rsplit_once('(')?;
            let (x, y) = pair.split_once(", ")?;
            Some(format!("{before}{}", id(Point::new(x.parse().ok()?, y.parse().ok()?))))
        };
        let parts = message.split_inclusive(')');
        Self::Plain(parts.map(|part| respell(part).unwrap_or_else(|| part.into())).collect())
    }

    #[cold]
    fn log(self) {
        let (Self::Plain(message) | Self::InPoints(message)) = self;
        godot_error!("Gridtrail: {message}");
    }
}

macro_rules! convert {
    ($variant:ident: $($source:ty),+) => {$(
        impl From<$source> for Error {
            fn from(error: $source) -> Self {
                Self::$variant(error.to_string())
            }
        }
    )+};
}
convert!(Plain: OptionError, SizeError, godot::meta::error::CallError);
convert!(InPoints: MapError, SearchError, SightError, maze_agents::CrowdError);

pub(crate) trait Report<T> {
    /// The value, or `empty` once the error is logged.
    fn or_report_as(self, empty: T) -> T;

    fn or_report(self) -> T
    where
        T: Default;
}

impl<T> Report<T> for Result<T> {
    fn or_report_as(self, empty: T) -> T {
        self.map_err(Error::log).unwrap_or(empty)
    }

    #[inline]
    fn or_report(self) -> T
    where
        T: Default,
    {
        self.map_err(Error::log).unwrap_or_default()
    }
}
